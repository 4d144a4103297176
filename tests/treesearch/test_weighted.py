"""The search on lists with weights, against a naive twin."""

import math
import random
import shutil
import threading
from pathlib import Path

import pytest

import cowsbulls as cb
from cowsbulls.core.constraints import GUESSES
from cowsbulls.treesearch import complete
from tests.treesearch.brute import least_total, least_weighted, random_list, replayed_total

SAMPLES = Path(__file__).parents[1] / "samples"
KINDS = {
    "ties": lambda rng, place: rng.choice([1, 1, 2, 3]),
    "zeros": lambda rng, place: rng.choice([0, 0, 1, 5]) if place > 1 else 2,
    "zipf": lambda rng, place: 1 / place,
    "vast": lambda rng, place: 10 ** rng.uniform(-9, 9),
    "even": lambda rng, place: 1 + rng.random() / 10,
}


def zipf(size, seed=1):
    drawn = random.Random(seed).sample(cb.word_list().secrets, size)
    return cb.WordList(drawn, weights={word: 1 / place for place, word in enumerate(drawn, 1)})


def case(seed):
    rng = random.Random(seed)
    length, repeats = rng.choice([2, 3, 4, 4, 5]), rng.choice(["no", "once", "every"])
    wide = random_list(seed, rng.randint(6, 36), length, repeats)
    drawn = rng.sample(wide.secrets, max(3, len(wide) * 2 // 3))
    weight = KINDS[rng.choice(sorted(KINDS))]
    weights = {word: weight(rng, place) for place, word in enumerate(drawn, 1)}
    position = cb.start(cb.WordList(drawn, wide.rules, accepted=wide, weights=weights))
    if rng.random() < 0.2:
        parts = position.partition(first := rng.choice(wide.secrets))
        parts.pop(wide.rules.win, None)
        position = position.after(first, max(parts, key=lambda reply: len(parts[reply])))
    guesses = rng.choice(GUESSES)
    opener = rng.choice(position.candidates if guesses == "candidates" else wide.secrets)
    return position, {"guesses": guesses, "opener": opener if rng.random() < 0.25 else None}


def check(position, limit, jobs=1, **constraints):
    expected = least_weighted(position, limit, **constraints)
    result = cb.search(position, exact=True, max_guesses=limit, jobs=jobs, **constraints)
    assert result.proved
    assert result.weighted_mean == result.lower_bound == pytest.approx(expected, abs=1e-9)
    if expected is None:
        return None
    assert result.total == replayed_total(result.tree)
    assert result.worst <= (limit or math.inf)
    narrow = cb.search(position, width=2, max_guesses=limit, jobs=jobs, **constraints)
    assert narrow.lower_bound - 1e-9 <= expected <= (narrow.weighted_mean or math.inf) + 1e-9
    assert not narrow.proved or narrow.weighted_mean == pytest.approx(expected)
    return result.worst


def check_as_the_limit_tightens(seed, jobs=1):
    position, constraints = case(seed)
    worst = check(position, None, jobs, **constraints)
    while worst and worst > 1:
        worst = check(position, worst - 1, jobs, **constraints)


@pytest.mark.parametrize("first", range(0, 240, 40))
def test_exact_search_equals_the_twin(first):
    for seed in range(first, first + 40):
        check_as_the_limit_tightens(seed)


def test_so_does_a_search_that_is_spread_over_threads(monkeypatch):
    monkeypatch.setattr(complete, "_BRIEF", 0)
    for seed in range(1000, 1012):
        check_as_the_limit_tightens(seed, jobs=3)


def test_a_width_gives_one_mean_whatever_the_threads_and_memory():
    words = zipf(300)
    for limit in None, 6:
        found = {
            cb.search(words, width=3, max_guesses=limit, jobs=jobs, memory=memory).weighted_mean
            for jobs, memory in [(1, 64), (2, 1), (5, 64)]
        }
        assert max(found) == pytest.approx(min(found), abs=1e-9)


def test_even_no_time_matches_likely_and_the_bounds_hold_throughout():
    words, seen = zipf(200, seed=2), []
    likely = cb.compare("likely", words).scores[0].weighted_mean
    assert cb.search(words, seconds=1e-6).weighted_mean <= likely + 1e-9
    result = cb.search(words, seconds=60, progress=seen.append)
    assert result.proved and result.weighted_mean < likely
    for now in (now for now in seen if now.total):
        assert (now.lower_bound or 0) - 1e-9 <= result.weighted_mean <= now.weighted_mean + 1e-9
    assert seen[-1].total == result.total


def test_secrets_of_no_weight_are_found_in_good_time():
    result = cb.search(cb.word_list().with_weights({"cold": 1, "bond": 1}))
    assert (result.weighted_mean, result.proved) == (1.5, True)
    assert len(result.tree.paths) == 1854 and result.tree.mean < 5.25 and result.worst <= 8


def test_a_tree_that_only_just_fits_is_fitted_to_the_weights():
    words = cb.word_list().with_weights(lambda word: 20 if "e" in word else 1)
    shipped, cancel = cb.tree_of("surest", words), threading.Event()

    def note(now):
        if now.total and now.weighted_mean < shipped.weighted_mean - 0.01:
            cancel.set()

    result = cb.search(words, max_guesses=6, seconds=60, progress=note, cancel=cancel)
    assert result.cancelled and (result.tree.opener, result.worst) == ("lots", 6)


def test_where_no_candidate_has_weight_they_count_alike():
    position = cb.start(random_list(1, 30))
    parts = position.partition(first := position.candidates[0])
    reply = max(parts, key=lambda reply: len(parts[reply]))
    weighted = cb.start(position.words.with_weights({first: 1})).after(first, reply)
    result = cb.search(weighted, exact=True)
    assert result.total == least_total(position.after(first, reply))
    assert result.weighted_mean == result.lower_bound == result.tree.mean


def test_cancel_keeps_the_best_tree():
    cancel = threading.Event()
    result = cb.search(
        zipf(1200), exact=True, cancel=cancel, progress=lambda now: now.total and cancel.set()
    )
    assert result.cancelled and not result.proved
    assert 1 < result.lower_bound < result.weighted_mean < result.tree.mean


def test_a_checkpoint_serves_only_its_own_weights(tmp_path):
    words, path, plain = zipf(60), tmp_path / "weighted.json", tmp_path / "plain.json"
    first = cb.search(words, exact=True, checkpoint=path)
    cb.search(words.with_weights(None), exact=True, checkpoint=plain)
    for other, file, reason in (
        (words.with_weights({words.secrets[0]: 1}), path, "with other weights"),
        (words.with_weights(None), path, "with weights, and this search has none"),
        (words, plain, "without weights"),
    ):
        before = file.read_bytes()
        with pytest.raises(cb.SavedDataError, match=reason):
            cb.search(other, exact=True, checkpoint=file)
        assert file.read_bytes() == before
    doubled = words.with_weights(lambda word: 2 * words.weights[word])
    again = cb.search(doubled, width=1, checkpoint=path)
    assert again.proved and again.weighted_mean == first.weighted_mean


def test_the_sample_tree_and_checkpoint_open(tmp_path):
    tree = cb.load_tree(SAMPLES / "tree-3-weights.json")
    assert tree.weighted_mean == pytest.approx(least_weighted(tree.start))
    path = shutil.copy(SAMPLES / "checkpoint-3-weights.json", tmp_path)
    result = cb.search(tree.words, width=1, checkpoint=path)
    assert result.proved and result.weighted_mean == pytest.approx(tree.weighted_mean)


def test_a_file_keeps_its_weights_unless_the_list_has_others(tmp_path):
    words, path = zipf(30), tmp_path / "tree.json"
    tree = cb.search(words, exact=True).tree
    cb.save_tree(tree, path)
    assert cb.load_tree(path) == cb.load_tree(path, words.with_weights(None)) == tree
    other = words.with_weights({(last := words.secrets[-1]): 1})
    assert cb.load_tree(path, other).weighted_mean == len(tree.paths[last])
    assert cb.search(other, exact=True, start_from=path).weighted_mean == 1
    path.write_text(path.read_text().replace('"weighted_mean": ', '"weighted_mean": 1'))
    with pytest.raises(cb.TreeError, match="claims a weighted mean"):
        cb.load_tree(path)


def test_a_cluster_gets_the_weights():
    distributed = pytest.importorskip("distributed")
    words = zipf(80)
    with distributed.Client(processes=False, n_workers=1, dashboard_address=None) as client:
        result = cb.search(words, exact=True, client=client)
    assert result.weighted_mean == pytest.approx(cb.search(words, exact=True).weighted_mean)
