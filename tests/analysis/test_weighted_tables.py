"""The tables on lists with weights."""

import random

import pytest
from matplotlib.figure import Figure

import cowsbulls as cb
from cowsbulls.analysis import openers
from tests.treesearch.brute import least_weighted, random_list


def weighted(words, seed=0):
    rng = random.Random(seed)
    return words.with_weights(lambda word: rng.choice([0, 1, 2, 30]))


WORDS = weighted(random_list(2, 24, symbols=10))
CODES = weighted(cb.word_list("mastermind", length=2, symbols=4))


@pytest.mark.parametrize("strategy", ["entropy", "simple", "likely", lambda p: p.candidates[-1]])
def test_openers_are_ranked_by_the_weighted_mean_of_their_games(strategy):
    table = cb.opener_table(WORDS, strategy)
    assert table["weighted_mean"].round(9).is_monotonic_increasing
    for row in table.itertuples():
        tree = cb.tree_of(cb.with_opener(row.opener, strategy), WORDS)
        assert (row.total, row.weighted_mean) == (tree.total, pytest.approx(tree.weighted_mean))


@pytest.mark.parametrize("words", [WORDS, CODES], ids=["words", "codes"])
def test_searched_openers_have_their_least_weighted_means(words):
    for row in cb.opener_table(words, "best").itertuples():
        least = least_weighted(cb.start(words), opener=row.opener)
        assert row.weighted_mean == pytest.approx(least)


def test_on_a_long_list_the_leading_opener_beats_likely(monkeypatch):
    monkeypatch.setattr(openers, "EXACT_WORDS", 0)
    first = cb.opener_table(WORDS, "best")["weighted_mean"][0]
    assert first <= cb.tree_of("likely", WORDS).weighted_mean + 1e-9


@pytest.mark.parametrize("words", [WORDS, CODES], ids=["words", "codes"])
def test_regret_adds_up_to_the_distance_from_the_least_weighted_mean(words):
    table = cb.regret_table("entropy", words)
    gap = cb.tree_of("entropy", words).weighted_mean - least_weighted(cb.start(words))
    assert gap > 0 and table["cost"].sum() == pytest.approx(gap) and table["proved"].all()
    assert cb.regret_table("best", words).empty


def test_the_openers_chart_follows_the_weights():
    words = cb.WordList(cb.word_list().secrets[::60]).with_weights(lambda w: 30 if "o" in w else 1)
    table, results = cb.opener_table(words), cb.compare(["likely"], words)
    ax = results.plot_openers(Figure().add_subplot(), table=table)
    assert ax.collections[0].get_offsets()[:, 1].tolist() == pytest.approx(table["weighted_mean"])
    assert ax.lines[0].get_ydata() == pytest.approx(results.summary["weighted_mean"].item())
