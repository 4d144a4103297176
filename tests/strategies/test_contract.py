"""What every strategy must do, on random small lists under every rule."""

import itertools
import random

import pytest

import cowsbulls as cb
from cowsbulls.core.errors import NoCandidates
from cowsbulls.core.rules import REPEATS
from cowsbulls.strategies.registry import STRATEGIES
from tests import naive


def random_lists(repeats):
    chance = random.Random(repeats)
    for size, length, letters in [
        (1, 4, 4),
        (2, 2, 3),
        (5, 1, 6),
        (12, 3, 4),
        (45, 4, 7),
        (30, 5, 6),
    ]:
        pool = map("".join, itertools.product("abcdefg"[:letters], repeat=length))
        legal = [word for word in pool if repeats != "no" or len(set(word)) == length]
        yield cb.WordList(chance.sample(legal, size), cb.Rules(length, repeats))


@pytest.mark.parametrize("repeats", REPEATS)
@pytest.mark.parametrize("name", STRATEGIES)
def test_finds_every_secret_with_legal_words(name, repeats):
    strategy = cb.find_strategy(name)
    for words in random_lists(repeats):
        for secret in words.secrets:
            position = cb.start(words)
            while not position.solved:
                guess = strategy(position)
                assert guess in words.secrets
                assert guess not in [turn.guess for turn in position.turns]
                position = position.after(guess, *naive.score(guess, secret, repeats))
            assert position.turns[-1].guess == secret


@pytest.mark.parametrize("repeats", REPEATS)
@pytest.mark.parametrize(
    "name", [n for n in STRATEGIES if n not in ("best", "surest", "likely", "random")]
)
def test_plays_as_the_naive_reference_does(name, repeats):
    for words in random_lists(repeats):
        compared = cb.compare([name], words)
        for secret in words.secrets[::4]:
            alone = cb.play_out(cb.find_strategy(name), secret, cb.start(words))
            assert [t.guess for t in alone.turns] == naive.play(
                name, words.secrets, secret, repeats
            )
            assert compared.paths(secret)[name] == alone


@pytest.mark.parametrize("name", STRATEGIES)
def test_says_when_no_word_fits(name):
    stuck = cb.start(cb.WordList(["bond", "band"])).after("bond", 0, 0)
    with pytest.raises(NoCandidates):
        cb.find_strategy(name)(stuck)
