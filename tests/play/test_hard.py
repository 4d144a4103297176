import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cowsbulls as cb
from cowsbulls.coach.hints import polite_hint
from cowsbulls.coach.outlook import Outlook
from cowsbulls.coach.review import review_game, rival_line
from tests import naive
from tests.games import word_lists

# Off hard mode, one word that cannot win tells these rhymes apart.
RHYMES = cb.WordList(["bays", "days", "hays", "jays", "lays", "pays", "ways", "held", "plod"])


def test_a_guess_that_does_not_fit_names_its_turn_and_costs_none():
    game = cb.Game(cb.word_list(), "bond", hard=True)
    game.guess("cold")
    game.guess("word")
    with pytest.raises(cb.IllegalGuess, match="FORD does not fit the reply to guess 2, WORD"):
        game.guess("ford")
    assert len(game.position.turns) == 2 and "hard mode" in game.share()


@settings(max_examples=40)
@given(word_lists(), st.randoms(use_true_random=False), st.sampled_from(["random", "evil"]))
def test_a_guess_is_taken_exactly_when_it_could_be_the_secret(words, random, mode):
    game = cb.Game(words, random.choice(words.secrets), mode=mode, hard=True)
    for guess in random.sample(words.secrets, len(words)):
        if naive.candidates([guess], game.position.turns, words.rules.repeats):
            game.guess(guess)
        else:
            with pytest.raises(cb.IllegalGuess):
                game.guess(guess)
    assert game.won


@settings(max_examples=25)
@given(word_lists(), st.randoms(use_true_random=False))
def test_hints_and_best_can_be_played_in_hard_mode(words, random):
    secret = random.choice(words.secrets)
    hinted, copied = (cb.Game(words, secret, hard=True) for _ in range(2))
    while not hinted.over:
        hinted.guess(polite_hint(hinted.account, (), hard=True))
    for guess, _ in rival_line(hinted).turns:
        copied.guess(guess)
    assert copied.won


def test_a_review_blames_nobody_for_a_guess_that_hard_mode_forbids():
    def rows(hard):
        game = cb.Game(RHYMES, "days", hard=hard)
        for guess in ("bays", "hays", "days"):
            game.guess(guess)
        return review_game(game)

    usual, hard = rows(False)[1], rows(True)[1]
    assert usual.best_guess in ("held", "plod") and usual.skill < 100
    assert hard.best_guess.endswith("ays") and hard.skill == 100


def test_the_outlook_plays_out_in_hard_mode_too():
    left = cb.start(RHYMES).after("bays", 3, 0)
    assert Outlook(RHYMES, left.indices, hard=True).expected("days") == 3.5  # one by one
