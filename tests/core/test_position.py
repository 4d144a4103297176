import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cowsbulls as cb
from cowsbulls.core.errors import IllegalGuess, RulesError, WordListError
from cowsbulls.core.table import reply_table
from tests import naive
from tests.games import word_lists


@given(word_lists())
def test_every_vectorised_scorer_agrees_with_the_reference(words):
    rules = words.rules
    expected = [
        [rules.code(naive.score(guess, secret, rules.repeats)) for guess in words.secrets]
        for secret in words.secrets
    ]
    assert words.rows(np.arange(len(words))).tolist() == expected
    assert np.array([words.replies(guess) for guess in words.secrets]).T.tolist() == expected


@given(word_lists(), st.data())
def test_honest_replies_never_eliminate_the_secret(words, data):
    word, repeats = st.sampled_from(words.secrets), words.rules.repeats
    secret, position = data.draw(word), cb.start(words)
    for guess in data.draw(st.lists(word.filter(secret.__ne__), max_size=4 * (len(words) > 1))):
        position = position.after(guess, *naive.score(guess, secret, repeats))
        assert secret in position.candidates
        assert list(position.candidates) == naive.candidates(words.secrets, position.turns, repeats)


@pytest.mark.parametrize("length", [4, 6])  # with a kept table, and with rows scored on demand
def test_part_sizes_over_many_blocks(length):
    words = cb.word_list(length=length, repeats="every")
    secrets, guesses = np.arange(0, 1800, 3), np.arange(0, len(words), 400)
    sizes = words.part_sizes(secrets, guesses)
    left = [words.secrets[row] for row in secrets]
    for row, guess in zip(sizes, guesses, strict=True):
        assert sorted(row[row > 0]) == sorted(naive.sizes(words.secrets[guess], left, "every"))


def test_the_longest_words_fit_their_codes():
    words = cb.WordList(["a" * 15, "a" * 14 + "b", "b" * 15], cb.Rules(15, "every"))
    table = reply_table(words.letters, words.letters, "every")
    assert [words.rules.reply(code) for code in table[1]] == [(14, 1), (15, 0), (1, 14)]


def test_the_filter_scores_the_guess_against_the_candidate():
    words = cb.WordList(["bond", "book", "cold"], cb.Rules(repeats="every"))
    assert cb.start(words).after("bond", 2, 0).candidates == ("book", "cold")


def test_a_guess_may_have_letters_that_the_list_lacks():
    position = cb.start(cb.WordList(["cold", "cord", "ward"]))
    assert position.partition("wxyz") == {(0, 0): ("cold", "cord"), (1, 0): ("ward",)}


def test_a_position_never_changes():
    start = cb.start()
    after = start.after("SATE", cows=0, bulls=2)
    assert start.turns == () and len(start.candidates) == len(start.words)
    assert after == cb.start().after("sate", 0, 2) != start
    with pytest.raises(ValueError, match="read-only"):
        after.indices[0] = 0


@pytest.mark.parametrize(
    ("guess", "reason"), [("eels", "repeats E"), ("colder", "6 letters"), ("c0ld", "not a letter")]
)
def test_illegal_guesses(guess, reason):
    with pytest.raises(IllegalGuess, match=reason):
        cb.start().after(guess, 0, 0)


def test_a_board_in_a_notebook_escapes_its_words():
    html = cb.start(cb.WordList(["<b>x", "cold"])).after("cold", 0, 0)._repr_html_()
    assert "&lt;b&gt;x" in html and "<b>x" not in html


def test_a_list_is_one_word_whatever_its_case():
    assert cb.WordList(["Cold", "COLD", " cold "]).secrets == ("cold",)


@pytest.mark.parametrize("words", [[], "cold", ["colder"], ["book"], [None]])
def test_lists_that_make_no_game(words):
    with pytest.raises(WordListError):
        cb.WordList(words)


def test_presets():
    digits, mastermind = cb.word_list("digits"), cb.word_list("mastermind")
    assert (len(digits), digits.secrets[0], digits.secrets[-1]) == (5040, "0123", "9876")
    assert (len(mastermind), mastermind.secrets[-1]) == (1296, "6666")
    assert mastermind.rules.repeats == "once"
    with pytest.raises(IllegalGuess, match="only 123456"):
        mastermind.check_guess("1237")


@pytest.mark.parametrize(
    ("game", "options", "reason"),
    [
        ("mastermind", {"length": 15, "symbols": 10}, "the limit is 50,000"),
        ("digits", {"length": 5, "symbols": 4}, "without a repeat"),
        ("digits", {"symbols": 10**9}, "2 to 10"),
        ("words", {"length": 7}, "3 to 6"),
        ("words", {"symbols": 6}, "Only digits and mastermind"),
        ("chess", {}, "words, digits or mastermind"),
    ],
)
def test_presets_refuse_before_building(game, options, reason):
    with pytest.raises(RulesError, match=reason):
        cb.word_list(game, **options)


def test_a_reply_may_come_as_a_pair():
    position = cb.start().after("sate", cb.score("sate", "near"))
    assert (
        position
        == cb.start().after("sate", 0, 2)
        == cb.start().after(guess="sate", bulls=2, cows=0)
    )
    assert 2**position.bits == pytest.approx(len(position.candidates))
    with pytest.raises(cb.ImpossibleReply, match="not 1 alone"):
        cb.start().after("sate", 1)


def test_a_guess_may_repeat_a_letter_only_once_no_word_fits():
    start = cb.start(cb.WordList(["bond", "fish"]))
    with pytest.raises(IllegalGuess, match="repeats"):
        start.after("tree", 0, 0)
    assert len(start.after("bond", 1, 0).after("tree", 3, 1).history()) == 3


@pytest.mark.parametrize("guesses", ["", "sate", "sate rein", "sate rein cold", "rein cold"])
def test_going_on_to_other_turns_gives_what_a_replay_does(guesses):
    def played(text):
        turns = [(guess, cb.score(guess, "bond")) for guess in text.split()]
        return cb.Position.replay(cb.word_list(), turns)

    wanted = played(guesses)
    reached = played("sate rein").at(wanted.turns)
    assert (reached.turns, reached.candidates) == (wanted.turns, wanted.candidates)
