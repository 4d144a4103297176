import random

import numpy as np
import pytest

import cowsbulls as cb
from cowsbulls.core.errors import StrategyError
from cowsbulls.core.table import BLOCK
from cowsbulls.strategies.greedy import entropy, expected_size, minimax, most_parts
from tests import naive

FAMILY = cb.WordList(["bays", "days", "hays", "lays", "bald", "quit"])
ONLY_THE_FAMILY = cb.start(FAMILY).after("rays", 3, 0)


def largest(sizes):
    return sizes.max(axis=-1)


def test_a_metric_may_choose_an_outsider_unless_restricted():
    restricted = cb.greedy(candidates_only=True)(lambda sizes: sizes[:, -1])
    assert cb.greedy(lambda sizes: sizes[:, -1])(ONLY_THE_FAMILY) == "bald"
    assert restricted(ONLY_THE_FAMILY) == "bays"
    assert cb.greedy(largest).name == "largest"


@pytest.mark.parametrize(
    "metric",
    [
        lambda sizes: -largest(sizes),
        lambda sizes: np.full(len(sizes), np.inf),
        lambda s: s[:, 0] > 0,
    ],
)
def test_even_a_perverse_metric_finishes(metric):
    assert cb.compare([cb.greedy(metric)], FAMILY).scores[0].worst <= len(FAMILY)


def test_scores_within_the_tolerance_tie_and_go_to_a_candidate():
    assert cb.greedy(lambda sizes: 1e-10 * sizes[:, -1])(ONLY_THE_FAMILY) == "bays"
    assert cb.greedy(lambda sizes: 1e-8 * sizes[:, -1])(ONLY_THE_FAMILY) == "bald"


@pytest.mark.parametrize(
    ("metric", "cause"),
    [
        (lambda sizes: sizes.max(), "axis=-1"),
        (lambda sizes: sizes, "one score a guess"),
        (lambda sizes: None, "not NoneType"),
        (lambda sizes: ["low"] * len(sizes), "real numbers"),
        (lambda sizes: np.where(largest(sizes) > 0, np.nan, 0), "NaN"),
    ],
)
def test_a_bad_score_is_explained(metric, cause):
    with pytest.raises(StrategyError, match=cause):
        cb.greedy(metric)(ONLY_THE_FAMILY)


@pytest.mark.parametrize("strategy", [minimax, expected_size, most_parts, entropy])
def test_leaders_come_in_order_and_start_with_the_move(strategy):
    words = cb.word_list()
    position = cb.start().after("sate", 2, 1)
    leaders = strategy.leaders(position, 8)
    metric = naive.METRICS[strategy.name]
    scores = {
        guess: round(metric(naive.sizes(guess, position.candidates, "no")), 9)
        for guess in words.secrets
    }
    assert [scores[guess] for guess in leaders] == sorted(scores.values())[:8]
    assert len(set(leaders)) == 8
    assert leaders[0] == strategy(position)


@pytest.mark.parametrize("size", [BLOCK, BLOCK + 1])
@pytest.mark.parametrize("strategy", [minimax, expected_size, most_parts, entropy])
def test_counting_in_bytes_does_not_overflow(strategy, size):
    # The outsider sorts first and leaves every candidate in one part.
    some = [word for word in cb.word_list().secrets if not set(word) & set("abcd")]
    chosen = random.Random(size).sample(some, size)
    position = cb.start(cb.WordList([*chosen, "abcd"])).after("abcd", 0, 0)
    assert strategy(position) == strategy.leaders(position, 2)[0] != "abcd"
