import random

import pytest

from cowsbulls.coach.hints import LetterHint, guess_hint, letter_hint, polite_hint
from cowsbulls.core.errors import NoCandidates
from cowsbulls.core.position import Position
from cowsbulls.core.rules import Rules
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import unsaid_words, word_list
from tests import naive


def all_hints(position):
    hints = {}
    while hint := letter_hint(position, hints):
        assert hint.letter not in hints
        hints[hint.letter] = hint.present
    return hints


@pytest.mark.parametrize("repeats", ["no", "once", "every"])
def test_letter_hints_are_true_of_every_candidate(repeats):
    words, rng = word_list(repeats=repeats), random.Random(1)
    kinds = set()
    for _ in range(20):
        secret, *guesses = rng.sample(words.secrets, 4)
        game = Position.replay(words, [(g, naive.score(g, secret, repeats)) for g in guesses])
        for letter, present in all_hints(game).items():
            assert {letter in word for word in game.candidates} == {present}
            kinds.add(present)
    assert kinds == {True, False}


def test_no_letter_is_certain_at_the_start():
    assert letter_hint(Position.replay(word_list())) is None


def test_the_most_telling_letter_comes_first():
    words = WordList(["bond", "cold", "fish", "mint", "pond"])
    game = Position.replay(words, [("cold", (2, 0))])
    assert letter_hint(game, "ODN") == LetterHint("i", False)
    assert letter_hint(game.after("bump", 1, 0)) == LetterHint("b", True)


def test_obvious_letters_are_no_hint():
    start = Position.replay(word_list())
    assert not set("sate") & set(all_hints(start.after("sate", 0, 0)))
    assert all_hints(start.after("sate", 1, 3)) == {}


def test_a_full_count_with_a_repeated_letter_leaves_the_others_open():
    game = Position.replay(word_list(repeats="every")).after("noon", 2, 2)
    hints = all_hints(game)
    assert hints
    assert not {"n", "o"} & set(hints)


def test_another_alphabet():
    game = Position.replay(WordList(["дом", "кот", "кит"], Rules(3)), [("дом", (1, 0))])
    assert all_hints(game) == dict.fromkeys("кот", True) | dict.fromkeys("дим", False)


@pytest.mark.parametrize("rules", [{}, {"game": "digits"}, {"length": 6, "repeats": "once"}])
def test_following_the_hints_wins(rules):
    words = word_list(**rules)
    secret, game = words.secrets[700], Position.replay(words)
    while not game.solved:
        guess = guess_hint(game)
        assert guess in words
        game = game.after(guess, *naive.score(guess, secret, words.rules.repeats))
        assert len(game.turns) <= 8


def test_a_hint_may_be_a_word_that_cannot_win():
    rhymes = ["bake", "cake", "fake", "lake", "make"]
    words = WordList([*rhymes, "bclx"])
    game = Position.replay(words, [("take", (3, 0))])
    assert guess_hint(game) == "bclx"


@pytest.mark.parametrize("hint", [letter_hint, guess_hint])
def test_no_hint_without_candidates(hint):
    with pytest.raises(NoCandidates):
        hint(Position.replay(WordList(["cold"]), [("cold", (0, 0))]))


def test_a_polite_hint_never_says_a_blocked_word():
    words = WordList(word_list().accepted)
    for blocked in sorted(unsaid_words() & words.accepted)[:6]:
        game = Position.replay(words, [("sate", naive.score("sate", blocked, "no"))])
        while guess := polite_hint(game, unsaid_words()):
            assert guess not in unsaid_words()
            game = game.after(guess, *naive.score(guess, blocked, "no"))
        assert blocked in game.candidates and set(game.candidates) <= unsaid_words()
