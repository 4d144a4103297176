import functools
import random

import pytest

from cowsbulls.coach.account import account
from cowsbulls.coach.explain import check_word
from cowsbulls.coach.forgive import play_on
from cowsbulls.coach.repairs import repairs
from cowsbulls.core.errors import NoCandidates
from cowsbulls.core.position import Position
from cowsbulls.core.rules import Rules
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import unsaid_words, word_list
from cowsbulls.lists.recipe import Recipe
from cowsbulls.strategies.greedy import entropy
from tests import naive

FOUR = WordList(["bond", "cold", "fish", "mint"])
FIRST = functools.cache(entropy)


def play(game, strategy, secret, *, stop_when_stuck):
    while not game.solved and (game.candidates or not stop_when_stuck):
        assert len(game.turns) < 25
        guess = strategy(game)
        game = game.after(guess, *naive.score(guess, secret, game.rules.repeats))
    return game


@pytest.mark.parametrize(
    ("rules", "games"),
    [
        ({}, 50),
        ({"repeats": "every", "length": 3}, 40),
        ({"game": "mastermind", "length": 3}, 40),
    ],
)
def test_one_wrong_reply_is_always_repaired_and_survived(rules, games):
    words, rng = word_list(**rules), random.Random(5)
    strategy = functools.cache(entropy)
    for _ in range(games):
        secret = rng.choice(words.secrets)
        clean = play(Position.replay(words), strategy, secret, stop_when_stuck=True)
        turn = rng.randrange(len(clean.turns))
        guess, right = clean.turns[turn]
        wrong = rng.choice([reply for reply in words.rules.replies[:-1] if reply != right])
        game = Position.replay(words, [*clean.turns[:turn], (guess, wrong)])
        game = play(game, strategy, secret, stop_when_stuck=True)
        (repair,) = [r for r in repairs(game) if (r.turn, r.reply) == (turn + 1, right)]
        assert secret in repair.candidates
        game = play(game, play_on, secret, stop_when_stuck=False)
        (slip,) = check_word(game, secret).slips
        assert (slip.turn, slip.given, slip.right) == (turn + 1, wrong, right)


def find(words, secret, rule, slip=None, wider=None):
    """Play to the end, with a wrong reply on the turn `slip` (from 0)."""
    game = Position.replay(words)
    while not game.solved:
        assert len(game.turns) < 14
        guess = FIRST(game) if game.candidates else play_on(game, wider=wider)
        assert guess not in unsaid_words()
        reply = naive.score(guess, secret, rule)
        if len(game.turns) == slip:
            reply = (0, 1) if reply != (0, 1) else (1, 0)
        game = game.after(guess, reply)
    assert account(game, wider=wider).candidates == (secret,)
    return game


@pytest.mark.parametrize("rule", ["once", "every"])
@pytest.mark.parametrize(
    ("rules", "secrets"),
    [
        ({}, "tree grey brie tech vlog tutu"),
        ({"repeats": "every"}, "tree grey eels"),
        ({"game": "digits"}, "0000 1213"),
        ({"game": "mastermind"}, "1122 6663"),
    ],
)
def test_it_finds_any_word_within_reach_and_the_check_names_the_cause(rules, secrets, rule):
    for secret in secrets.split():
        for slip in None, 0, 2:
            check = check_word(find(word_list(**rules), secret, rule, slip), secret)
            assert len(check.unexplained) <= (slip is not None)


def test_a_list_of_ones_own_gets_its_repeats_from_wider():
    whole = WordList([*FOUR, "book", "boss"], Rules(repeats="once"))
    assert find(FOUR, "book", "once", 0, wider=lambda rule: whole).turns[-1].guess == "book"


def test_a_list_with_spare_words_needs_no_wider():
    assert find(Recipe("own", extra=(*FOUR, "book")).words(), "book", "every").solved


def test_the_likelier_explanation_is_asked_first():
    words = Recipe("own", extra=("cord", "wood"), accepted=("bond",)).words()
    game = Position.replay(words, [("cold", (2, 0))])
    assert (account(game).candidates, play_on(game)) == (("bond", "cord", "wood"), "wood")
    assert play_on(game.after("wood", 2, 0)) == "bond"


def test_it_does_not_ask_again_while_a_likelier_word_is_left():
    words, asked = word_list(), ["pats", "read", "tide", "sire", "true"]
    turns = [(guess, naive.score(guess, "tree", "once")) for guess in asked]
    assert play_on(Position.replay(words, turns)) == "tree"


def test_it_asks_a_word_again():
    game = Position.replay(FOUR, [("bond", (0, 0)), ("cold", (2, 0)), ("mint", (1, 0))])
    assert play_on(game) == "fish"
    assert play_on(game.after("fish", 0, 0)) == "bond"


def test_it_plays_an_honest_game_from_the_start():
    game = play(Position.replay(word_list()), play_on, "bond", stop_when_stuck=True)
    assert game.solved
    assert play_on(game) == "bond"


def test_two_slips_are_too_many():
    game = Position.replay(FOUR, [("bond", (0, 3)), ("cold", (0, 3))])
    with pytest.raises(NoCandidates, match="even if one reply was wrong"):
        play_on(game)
