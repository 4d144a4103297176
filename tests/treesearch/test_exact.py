"""Soundness: exact search against brute force, and against published optima."""

import random

import pytest

from cowsbulls import Rules, WordList, start, word_list
from cowsbulls.core.constraints import GUESSES, Constraints
from cowsbulls.treesearch import anytime, complete, known
from cowsbulls.treesearch.driver import search
from cowsbulls.treesearch.engine import Engine
from cowsbulls.treesearch.layout import EVERY, NEVER
from cowsbulls.treesearch.problem import Node, Problem, Space
from tests.treesearch.brute import least_total, random_list, replayed_total

RULES = ("no", "once", "every")


def check_against_brute_force(words, limit, **constraints):
    expected = least_total(words, limit, **constraints)
    result = search(words, exact=True, max_guesses=limit, jobs=1, **constraints)
    assert (result.total, result.lower_bound, result.proved) == (expected, expected, True)
    narrow = search(words, width=1, max_guesses=limit, jobs=1, **constraints)
    if expected is None:
        assert narrow.tree is None
        return None
    assert replayed_total(result.tree) == expected
    assert result.worst <= (limit or NEVER)
    if result.worst > 1:  # of the trees with that total, it is one with the least worst case
        assert least_total(words, result.worst - 1, **constraints) != expected
    assert narrow.lower_bound <= expected <= (narrow.total or NEVER)
    assert not narrow.proved or narrow.total == expected
    return result.worst


def check_as_the_limit_tightens(words, **constraints):
    worst = check_against_brute_force(words, None, **constraints)
    while worst and worst > 1:
        worst = check_against_brute_force(words, worst - 1, **constraints)


@pytest.mark.parametrize("repeats", RULES)
@pytest.mark.parametrize("length", [3, 4, 5, 6])
@pytest.mark.parametrize("size", [7, 13, 24, 38])
def test_exact_search_equals_brute_force_as_the_limit_tightens(size, length, repeats):
    words = random_list(f"{size}{length}{repeats}", size, length, repeats)
    check_as_the_limit_tightens(words)


@pytest.mark.parametrize("repeats", RULES)
@pytest.mark.parametrize("guesses", GUESSES)
@pytest.mark.parametrize("fixed_opener", [False, True])
@pytest.mark.parametrize("midgame", [False, True])
@pytest.mark.parametrize(("size", "length"), [(9, 3), (22, 4)])
def test_constraints_against_brute_force(size, length, midgame, fixed_opener, guesses, repeats):
    seed = f"{size}{midgame}{fixed_opener}{guesses}{repeats}"
    rng = random.Random(seed)
    wide = random_list(seed, size * (3 if midgame else 2), length, repeats, symbols=length + 5)
    secrets = rng.sample(wide.secrets, size * (2 if midgame else 1))
    position = start(WordList(secrets, wide.rules, accepted=wide))
    if midgame:
        first = rng.choice(wide.secrets)
        parts = position.partition(first)
        position = position.after(first, max(parts, key=lambda reply: len(parts[reply])))
    opener = rng.choice(position.candidates if guesses == "candidates" else wide.secrets)
    check_as_the_limit_tightens(position, guesses=guesses, opener=opener if fixed_opener else None)


@pytest.mark.parametrize("guesses", ["secrets", "candidates"])
@pytest.mark.parametrize("opener", [None, "132"])
@pytest.mark.parametrize("repeats", ["once", "every"])
def test_symmetry_loses_nothing_under_constraints(guesses, opener, repeats):
    codes = word_list("mastermind", length=3, symbols=5, repeats=repeats)
    position = start(codes).after("112", codes.rules.score("112", "132"))
    check_as_the_limit_tightens(position, guesses=guesses, opener=opener)


def test_an_opener_that_tells_nothing_costs_each_secret_a_guess():
    words = WordList(["band"], accepted=["quit"])
    assert search(words, opener="quit").tree.paths == {"band": ("quit", "band")}
    assert search(words, opener="quit", max_guesses=1).tree is None


@pytest.mark.parametrize("guesses", GUESSES)
def test_the_bounds_for_large_sets_lose_nothing(guesses):
    """Too large for brute force. A search by width neither sharpens nor makes a shortlist."""
    secrets = word_list().secrets
    words = WordList(random.Random(guesses).sample(secrets, 200), accepted=secrets[::9])
    problem = Problem.of(Constraints.of(words, guesses, None), lambda: None)
    root = Node(problem.everything, (), 9)
    widest = Engine(problem, 1 << 24).solver().solve(root, EVERY - 1).total
    assert Engine(problem, 1 << 24).solver().solve(root, EVERY, widest + 1).total == widest


@pytest.mark.parametrize(("length", "symbols"), [(1, 9), (2, 6), (10, 3), (12, 14), (15, 2)])
@pytest.mark.parametrize("repeats", ["once", "every"])
def test_the_shortest_and_longest_words(length, symbols, repeats):
    words = random_list(length, 30, length, repeats, symbols)
    check_against_brute_force(words, check_against_brute_force(words, None) - 1)


@pytest.mark.parametrize("size", [1, 2, 3])
@pytest.mark.parametrize("limit", [1, 2, None])
def test_tiny_lists(size, limit):
    check_against_brute_force(random_list(0, size), limit)


@pytest.mark.parametrize(
    ("length", "symbols", "repeats"),
    [(2, 5, "once"), (3, 3, "once"), (3, 3, "every"), (5, 2, "every"), (2, 6, "no"), (4, 4, "no")],
)
def test_symmetry_loses_nothing(length, symbols, repeats):
    words = word_list("mastermind", length=length, symbols=symbols, repeats=repeats)
    check_against_brute_force(words, check_against_brute_force(words, None) - 1)


@pytest.mark.parametrize(("symbols", "repeats"), [(6, "no"), (4, "once"), (4, "every")])
def test_symmetry_agrees_with_a_search_without_it(symbols, repeats, monkeypatch):
    words = word_list("digits", symbols=symbols, repeats=repeats)
    with_symmetry = search(words, exact=True).total
    monkeypatch.setattr(Space, "of", lambda letters: None)
    assert search(words, exact=True).total == with_symmetry


def test_only_a_complete_space_is_symmetric():
    codes = word_list("mastermind", length=3, symbols=3)
    assert Space.of(codes.letters).symbols == 3
    assert Space.of(codes.letters[:-1]) is None
    assert Space.of(WordList(["ab", "ba"], Rules(2)).letters).distinct


@pytest.mark.parametrize(
    ("words", "limit", "total"),
    [
        (word_list("mastermind", length=3, symbols=4), None, 206),
        (word_list("mastermind", symbols=4), None, 905),
        (word_list("digits", symbols=6), None, 1446),
        # Koyama and Lai (1993)
        (word_list("mastermind"), None, 5625),
        (word_list("mastermind"), 5, 5626),
        (word_list("mastermind"), 4, None),
        (word_list("digits"), None, 26274),
    ],
    ids=str,
)
def test_known_optima(words, limit, total, monkeypatch):
    monkeypatch.setattr(known, "shipped_trees", lambda words: ())  # it must find them itself
    result = search(words, exact=True, max_guesses=limit)
    assert (result.total, result.proved) == (total, True)


@pytest.mark.parametrize("limit", [None, 4, 5])
def test_spreading_every_set_over_the_pool_changes_nothing(limit, monkeypatch):
    words = word_list("mastermind", symbols=5)
    expected = search(words, exact=True, max_guesses=limit).total
    monkeypatch.setattr(complete, "_BRIEF", 0)
    monkeypatch.setattr(anytime, "_LONGEST_WARM_UP", 0)
    assert search(words, exact=True, max_guesses=limit, jobs=3).total == expected


def test_words_that_differ_in_one_place_are_told_apart_by_other_words():
    # A cut-off that is right for Wordle's colours calls this impossible.
    words = word_list()
    rhymes = [i for i, word in enumerate(words.secrets) if word.endswith("ats")]
    solver = Engine(Problem(words.letters, len(words), words.rules), 1 << 20).solver()
    assert len(rhymes) >= 10
    assert solver.solve(Node(rhymes, (), 4), EVERY).guess is not None


def test_a_deep_tree_outgrows_the_first_stack():
    letters = [chr(0x4E00 + i) for i in range(600)]
    words = WordList(map("".join, zip(letters[::2], letters[1::2], strict=True)), Rules(2))
    result = search(words, width=1)
    assert (result.total, result.worst) == (300 * 301 // 2, 300)


@pytest.mark.parametrize("cache_bytes", [64, 4096])
def test_a_full_cache_changes_nothing(cache_bytes):
    words = random_list(1, 90, symbols=14)
    problem = Problem(words.letters, len(words), words.rules)
    solver, root = Engine(problem, cache_bytes).solver(), Node(problem.everything, (), 9)
    total, guess = solver.solve(root, EVERY)
    assert total == solver.plan(root, EVERY, guess, False)[0] == search(words, exact=True).total
