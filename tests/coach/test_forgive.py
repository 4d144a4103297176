import functools
import random

import pytest

from cowsbulls.coach.explain import check_word
from cowsbulls.coach.forgive import play_on, suspects
from cowsbulls.coach.repairs import repairs
from cowsbulls.core.errors import NoCandidates
from cowsbulls.core.position import Position
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import word_list
from cowsbulls.strategies.greedy import entropy
from tests import naive

FOUR = WordList(["bond", "cold", "fish", "mint"])


def play(game, strategy, secret, *, stop_when_stuck):
    while not game.solved and (game.candidates or not stop_when_stuck):
        assert len(game.turns) < 25
        guess = strategy(game)
        game = game.after(guess, *naive.score(guess, secret, game.rules.repeats))
    return game


@pytest.mark.parametrize(
    ("rules", "games"),
    [
        ({}, 1000),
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


def test_suspects_miss_at_most_one_reply():
    words = word_list()
    turns = [("sate", (0, 2)), ("rein", (2, 0)), ("cold", (1, 1))]
    misses = {w: sum(naive.score(g, w, "no") != r for g, r in turns) for w in words.secrets}
    expected = tuple(word for word, count in misses.items() if count <= 1)
    assert suspects(Position.replay(words, turns)) == expected
    assert suspects(Position.replay(FOUR)) == FOUR.secrets


def test_it_asks_a_word_again():
    game = Position.replay(FOUR, [("bond", (0, 0)), ("cold", (2, 0)), ("mint", (1, 0))])
    assert play_on(game) == "bond"


def test_it_plays_an_honest_game_from_the_start():
    game = play(Position.replay(word_list()), play_on, "bond", stop_when_stuck=True)
    assert game.solved
    assert play_on(game) == "bond"


def test_two_slips_are_too_many():
    game = Position.replay(FOUR, [("bond", (0, 3)), ("cold", (0, 3))])
    with pytest.raises(NoCandidates, match="even if one reply was wrong"):
        play_on(game)
