"""`compare` against games played one by one: with a memory, with chance and with weights."""

import functools
import itertools
import random
from collections import defaultdict

import pytest
from hypothesis import given, settings

import cowsbulls as cb
from cowsbulls.analysis.summary import student_95
from cowsbulls.strategies.likely import WIN_BITS
from tests import naive
from tests.games import word_lists

ENTROPY = cb.find_strategy("entropy")
SMALL = cb.WordList(cb.word_list().secrets[::90], accepted=["taes"])


class Counting:
    def __call__(self, position):
        self.moves = self.moves + 1 if position.turns else 1
        return ENTROPY(position) if self.moves <= 3 else position.candidates[0]


def across_games():
    count = itertools.count()
    return lambda position: position.candidates[next(count) % len(position.candidates)]


def disguised():
    inner = naive.OwnCandidates()
    return functools.wraps(cb.find_strategy("simple"))(lambda position: inner(position))


@settings(max_examples=15)
@given(word_lists(most=14))
def test_compare_equals_playing_each_secret(words):
    for make in (
        Counting,
        naive.OwnCandidates,
        across_games,
        disguised,
        lambda: cb.with_opener(words.secrets[0], naive.OwnCandidates()),
        lambda: cb.stateless(lambda position: position.candidates[-1]),
        lambda: cb.greedy(lambda sizes: sizes[:, 0]),
        lambda: "best",
        lambda: "likely",
    ):
        results, strategy = cb.compare({"it": make()}, words), make()
        games = [cb.play_out(strategy, secret, cb.start(words)) for secret in words]
        assert [results.paths(secret)["it"] for secret in words] == games
        lengths = [len(game.turns) for game in games]
        assert (results.scores[0].total, results.scores[0].worst) == (sum(lengths), max(lengths))


def test_the_tables_follow_a_strategy_that_changes_its_opener():
    results, strategy = cb.compare(across_games(), SMALL), across_games()
    games = [cb.play_out(strategy, secret, cb.start(SMALL)) for secret in SMALL]
    assert results.games["path"].tolist() == [" ".join(t.guess for t in g.turns) for g in games]
    columns = ["turn", "guess", "cows", "bulls", "before", "after"]
    expected = [row for game in games for row in cb.turn_table(game)[columns].values.tolist()]
    assert results.turns[columns].values.tolist() == expected
    assert results.scores[0].opener == "" and "cowsbulls.chance()" in results.notes[0]


def test_a_memory_on_the_default_list():
    row = cb.compare(Counting(), move_seconds=float("inf")).scores[0]
    assert (row.total, row.worst) == (9945, 11)


def expected_by_chance(left):
    """The exact mean of playing any candidate."""
    total = 0
    for guess in left:
        parts = defaultdict(list)
        for secret in set(left) - {guess}:
            parts[naive.score(guess, secret, "no")].append(secret)
        total += sum(len(part) * expected_by_chance(part) for part in parts.values())
    return 1 + total / len(left) ** 2


def test_the_interval_holds_the_true_mean_19_times_in_20():
    truth = expected_by_chance(SMALL.secrets)
    rows = [cb.compare("random", SMALL, trials=3, seed=seed).scores[0] for seed in range(150)]
    assert 135 <= sum(row.mean_low <= truth <= row.mean_high for row in rows) <= 148


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.706), (2, 4.303), (9, 2.262), (1000, 1.962)])
def test_students_t(freedom, t):
    assert student_95(freedom) == pytest.approx(t, abs=1e-3)


def test_a_users_chance_follows_the_seed_whatever_else_is_compared():
    def mine(position):
        return cb.chance().choice(position.candidates)

    results = cb.compare(mine, SMALL, trials=3, seed=5)
    assert results.scores[0] == cb.compare(["random", mine], SMALL, trials=3, seed=5).scores[1]
    assert results.scores[0] != cb.compare(mine, SMALL, trials=3, seed=6).scores[0]
    assert results.games.groupby("trial").size().tolist() == [len(SMALL)] * 3
    assert results.games["guesses"].mean() == pytest.approx(results.summary["mean"].item())
    assert not results.notes


def test_chance_of_a_strategys_own_is_noted_or_tried_again():
    draws = random.Random(0)

    def mine(position):
        return draws.choice(position.candidates)

    assert len(cb.compare(mine, SMALL).notes) == 1
    row = cb.compare(mine, SMALL, trials=3).scores[0]
    assert row.mean_low < row.mean < row.mean_high


def test_progress_never_goes_back_over_the_trials():
    done = []
    cb.compare("random", SMALL, progress=lambda name, count, total: done.append(count))
    assert done == sorted(done) and done.index(len(SMALL)) == len(done) - 1


def zipf(size, seed):
    secrets = random.Random(seed).sample(cb.word_list().secrets, size)
    return cb.WordList(secrets, weights={word: 1 / rank for rank, word in enumerate(secrets, 1)})


def test_weighted_means_equal_a_naive_sum_and_change_nothing_else():
    words = zipf(40, 0)
    summary = cb.compare(["simple", "entropy"], words).summary
    for name, mean in zip(summary["strategy"], summary.pop("weighted_mean"), strict=True):
        lengths = {secret: len(naive.play(name, words.secrets, secret, "no")) for secret in words}
        total = sum(lengths[secret] * weight for secret, weight in words.weights.items())
        assert mean == pytest.approx(total / sum(words.weights.values()))
    assert summary.equals(cb.compare(["simple", "entropy"], cb.WordList(words)).summary)


def test_likely_plays_for_the_weights():
    words = zipf(500, 0)
    entropy, likely = cb.compare(["entropy", "likely"], words).scores
    assert likely.weighted_mean <= 0.88 * entropy.weighted_mean
    position = cb.start(words).after("sate", 0, 2)
    values = naive.likely(words.secrets, position.candidates, words.weights, "no", WIN_BITS)
    assert values[cb.find_strategy("likely")(position)] == pytest.approx(max(values.values()))


def test_likely_finds_words_that_weigh_nothing():
    words = cb.WordList(SMALL, weights={SMALL.secrets[3]: 1e300})
    row = cb.compare("likely", words).scores[0]
    assert row.weighted_mean == 1 and row.worst <= 5


def test_an_opener_may_be_any_word_that_a_person_may_guess():
    def mine(position):
        return ENTROPY(position) if position.turns else "TAES"

    results = cb.compare([cb.with_opener("TAES", "entropy"), mine], SMALL)
    first, second = results.scores
    assert first == second._replace(strategy="entropy from TAES") and first.opener == "taes"
    assert results.paths(SMALL.secrets[1])["mine"] == cb.play_out(
        mine, SMALL.secrets[1], cb.start(SMALL)
    )
    with pytest.raises(cb.StrategyError, match="ZYXW is not in the word list"):
        cb.compare(cb.with_opener("zyxw"), SMALL)
