"""Best, hints, reviews and the tables of a game follow a list's weights."""

import math
import random
from collections import Counter

import numpy as np
import pytest

import cowsbulls as cb
from cowsbulls.coach.outlook import Outlook
from cowsbulls.core.weights import fair_sample
from cowsbulls.strategies.registry import STRATEGIES
from tests import naive
from tests.treesearch.brute import least_weighted, random_list

TWO = cb.word_list().with_weights({"cold": 3, "bond": 1})
BEST, SUREST = STRATEGIES["best"], STRATEGIES["surest"]


def weighted(seed, size=40):
    rng = random.Random(seed)
    return random_list(seed, size, symbols=10).with_weights(lambda _: rng.choice([0, 1, 2, 30]))


def odds(words, guess):
    """The chance of each reply."""
    found = Counter()
    for secret, weight in words.weights.items():
        found[naive.score(guess, secret, "no")] += weight / sum(words.weights.values())
    return found


def entropy(chances):
    return -sum(p * math.log2(p) for p in chances if p)


@pytest.mark.parametrize("length", [4, 5])
def test_adding_weights_keeps_the_rest_of_the_list(length):
    words = cb.word_list(length=length)
    made = words.with_weights(lambda word: word.count("e"))
    assert made.weights == words.with_weights({word: word.count("e") for word in words}).weights
    for part in ("secrets", "accepted", "familiar", "rules", "name"):
        assert getattr(made, part) == getattr(words, part)
    assert words.weights is None is made.with_weights(None).weights


@pytest.mark.parametrize("weights", [3, "cold", [1], {}, {"cold": -1}, lambda word: None])
def test_bad_weights_are_refused(weights):
    with pytest.raises(cb.WordListError):
        cb.word_list().with_weights(weights)


def test_each_weighting_gets_its_own_answers():
    words = random_list(1, 30)
    for word in words.secrets[:3]:
        position = cb.start(words.with_weights({word: 1}))
        assert BEST.play(position) == cb.guess_hint(position) == word
        assert position.likeliest[word] == 1 and position != cb.start(words)
        lost = position.after(word, 0, 0).after(word, 1, 0)
        assert cb.account(lost).history()[0] == position


@pytest.mark.parametrize("seed", range(3))
def test_on_a_small_list_best_has_the_least_weighted_mean(seed):
    words = weighted(seed, 25)
    assert cb.tree_of("best", words).weighted_mean == pytest.approx(least_weighted(cb.start(words)))


def test_best_promises_only_what_holds_under_the_weights():
    start = cb.start(TWO)
    assert [len(cb.play_out("best", word, start).turns) for word in ("cold", "bond")] == [1, 2]
    assert BEST.guarantee(start) is None
    assert SUREST.guarantee(start) == 6 and SUREST.play(start) == "lots"
    # No word with a weight is left here, so Best is back on its tree.
    rest = start.after("pats", 1, 1)
    assert BEST.guarantee(rest) == BEST.guarantee(cb.start().after("pats", 1, 1)) is not None


def test_where_weights_hardly_differ_best_keeps_the_shipped_opener():
    words = cb.word_list().with_weights(lambda word: 1 + ("z" in word) / 100)
    assert BEST.play(cb.start(words)) == "pats"


def test_a_sample_keeps_the_likeliest_words_and_their_chances():
    chances = np.ones(1000)
    chances[[7, 500]] = 1000
    rows, kept = fair_sample(np.arange(1000), chances / chances.sum(), 20)
    assert len(rows) == 20 and kept[np.isin(rows, [7, 500])] == pytest.approx([1000 / 2998] * 2)


@pytest.mark.parametrize("seed", range(4))
def test_the_outlook_is_that_of_likely(seed):
    words = weighted(seed)
    outlook = Outlook(words, np.arange(len(words)))
    for guess in words.secrets[::8]:
        tree = cb.tree_of(cb.with_opener(guess, "likely"), words)
        assert outlook.expected(guess) == pytest.approx(tree.weighted_mean)


def test_a_review_rewards_the_likely_word():
    first, second = cb.review("bond", ["cold", "bond"], TWO)
    assert (first.skill, second.skill, first.best_guess) == (100, 100, "cold")
    assert (first.luck, first.actual_bits) == (12.5, 2)
    assert first.expected_bits == pytest.approx(entropy([0.75, 0.25]))
    assert "0% of games would leave more, and 75% fewer" in first.luck_reason
    assert cb.review("bond", ["bond"], TWO)[0].skill == pytest.approx(50)
    # A secret of weight 0 is still judged, and in finite figures.
    rows = cb.review("fish", ["cold", "fish"], TWO)
    assert rows[0].actual_bits == math.log2(1854 / rows[0].after)
    assert all(math.isfinite(row.luck + row.skill + row.expected_bits) for row in rows)


def test_the_tables_count_each_reply_by_its_chance():
    words = weighted(5)
    position = cb.start(words)
    table = cb.guess_table(position, count=None)
    assert sorted(table["guess"]) == list(words) and table["chance"].sum() == pytest.approx(1)
    assert table["expected_bits"].round(9).is_monotonic_decreasing
    for row in table.itertuples():
        chances, split = odds(words, row.guess), cb.split_table(position, row.guess)
        shares = [chances[reply] for reply in zip(split["cows"], split["bulls"], strict=True)]
        assert split["share"].tolist() == pytest.approx(shares)
        assert row.expected_left == pytest.approx(split["words"] @ shares)
        assert row.expected_bits == pytest.approx(entropy(shares))
        assert row.expected_bits == pytest.approx(split["bits"] @ shares)
    assert cb.guess_table(cb.start(TWO), count=2)["guess"].tolist() == ["cold", "bond"]
    assert cb.guess_table(position, []).empty and cb.guess_table(position, count=0).empty
    turn = cb.turn_table(cb.start(TWO).after("cold", cb.score("cold", "bond"))).iloc[0]
    assert (turn["expected_bits"], turn["actual_bits"]) == (pytest.approx(entropy([0.75, 0.25])), 2)


def test_the_tables_take_a_game_that_no_word_fits():
    position = cb.start(TWO).after("cold", 0, 0).after("cold", 1, 0)
    assert cb.guess_table(position).empty and cb.split_table(position, "bond").empty
    assert len(cb.turn_table(position)) == 2


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", [np.float32, np.uint8, np.bool_])
def test_numpy_values_are_weights(kind):
    words = cb.WordList(["bond", "cold"]).with_weights(lambda word: kind(word == "cold"))
    assert words.weights == {"bond": 0, "cold": 1}
