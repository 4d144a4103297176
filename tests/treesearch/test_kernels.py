"""The vector scans against a plain count, and the cache of compiled code."""

import os
import subprocess
import sys
from collections import Counter

import llvmlite.binding
import numpy as np
import pytest

from cowsbulls.treesearch.engine import Engine, Fact
from cowsbulls.treesearch.kernels.bounds import BOUND, BOUNDS, assess
from cowsbulls.treesearch.kernels.scan import count_parts, measure_guesses
from cowsbulls.treesearch.kernels.shortlist import FLOOR, best_listed, make_shortlist
from cowsbulls.treesearch.kernels.state import remember
from cowsbulls.treesearch.layout import FIRST_BUCKETS, NEVER, WIN
from cowsbulls.treesearch.problem import Node, Problem
from tests import naive
from tests.treesearch.brute import random_list


@pytest.mark.parametrize("n", [3, 15, 16, 255, 256])
@pytest.mark.parametrize(("length", "repeats"), [(4, "no"), (4, "every"), (7, "once")])
def test_scans_agree_with_a_plain_count(n, length, repeats):
    words = random_list(n, 260, length, repeats, symbols=8)
    solver = Engine(Problem(words.letters, len(words), words.rules), 64).solver()
    members, left = solver._place(Node(list(range(n)), (), 4)), words.secrets[:n]
    solver._set(branches=9, reach=8, hinge=8)
    count_parts(solver._me, members, n, 255)
    measure_guesses(solver._me, members, n, 4, 1)
    for column, guess in list(enumerate(words.secrets))[::7]:
        sizes = Counter(naive.score(guess, s, repeats) for s in left if s != guess).values()
        bound = n + sum(size + max(size - 1, 0) + max(size - 8, 0) for size in sizes)
        hopeless = max(sizes) > min(1 + 8 * 9, n - 1)
        assert solver._arrays["parts"][column] == len(sizes)
        assert solver._arrays["bounds"].view(np.int32)[column] == (NEVER if hopeless else bound)


@pytest.mark.parametrize("n", [16, 45, 110])
@pytest.mark.parametrize(("length", "repeats"), [(3, "once"), (4, "no"), (4, "every"), (6, "no")])
def test_bounds_from_merit_hold_for_every_part(n, length, repeats):
    words = random_list(n, 400, length, repeats, symbols=4 * length)
    problem = Problem(words.letters, len(words), words.rules)
    solver, plain = (Engine(problem, 64).solver() for _ in range(2))
    node, shortlist = Node(list(range(0, 3 * n, 3)), (), 9), np.zeros(1 << 17, np.uint8)
    assess(solver._me, solver._place(node), n, 9, NEVER - 1, BOUNDS)
    make_shortlist(solver._me, solver._place(node), n, 0, 200, shortlist.ctypes.data)
    bounds, floor = solver._arrays["bounds"].view(np.int32), shortlist.view(np.int64)[FLOOR]
    room = solver._work["knee"][0]
    for guess in range(0, len(words), 5):
        parts = node.children(problem, guess)
        merits = []
        for part in parts:
            members, size = plain._place(part), len(part.members)
            count_parts(plain._me, members, size, 255)
            made = plain._arrays["parts"]
            merits.append(max(int(made.max()), int(made[part.members].max()) + 2))
            found = best_listed(solver._me, shortlist.ctypes.data, members, size, 0, 0)
            assert found == max(merits[-1], floor)
        if len(parts) > 1:
            sizes = [len(part.members) for part in parts]
            fourth = sum(max(size - room, 0) for size in sizes)
            assert bounds[guess] <= n + 3 * sum(sizes) - sum(merits) + fourth


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("repeats", ["no", "every"])
def test_three_guesses_are_refused_only_where_a_part_outgrows_two(repeats, hard):
    words = random_list(repeats, 300, 4, repeats, symbols=20)
    problem = Problem(words.letters, len(words), words.rules, hard=hard)
    solver, refused = Engine(problem, 64).solver(), set()
    for n in (20, 40, 50, 60, 70, 130):
        node = Node(list(range(0, 2 * n, 2)), (), 3)
        quick, full = (
            Fact.unpack(assess(solver._me, solver._place(node), n, 3, NEVER, wanted)).total
            for wanted in (BOUND, BOUNDS)
        )
        bounds = solver._arrays["bounds"].view(np.int32)
        sizes = {
            guess: [len(part) for part in problem.split(node.members, guess)]
            for guess in (node.members if hard else problem.everything)
        }
        reach = max(len(parts) + (guess in node.members) for guess, parts in sizes.items())
        fitting = [guess for guess, parts in sizes.items() if max(parts) <= reach]
        assert all(bounds[guess] < NEVER for guess in fitting)
        assert quick <= full
        assert (full == NEVER) == (not fitting)
        refused.add(quick == NEVER)
    assert refused == {False, True}


def merit_and_savings(replies, hinge):
    """Of every guess, from its column of replies."""
    sizes = np.stack([(replies == code).sum(axis=0) for code in np.unique(replies) if code != WIN])
    wins = (replies == WIN).sum(axis=0)
    merits = (sizes > 0).sum(axis=0) + 2 * wins
    return merits, merits + wins + np.minimum(sizes, hinge).sum(axis=0)


@pytest.mark.parametrize("n", [130, 250, 600])
@pytest.mark.parametrize(("length", "repeats"), [(3, "once"), (4, "no"), (4, "every"), (5, "no")])
def test_bounds_from_savings_hold_for_every_large_part(n, length, repeats):
    words = random_list(n, 640, length, repeats, symbols=5 * length)
    problem = Problem(words.letters, len(words), words.rules)
    table = problem.table.swapaxes(0, 1).reshape(len(words), -1)
    solver = Engine(problem, 64).solver()
    node, shortlist = Node(list(range(n)), (), 9), np.zeros(1 << 19, np.uint8)
    assess(solver._me, solver._place(node), n, 9, NEVER, BOUNDS)
    make_shortlist(solver._me, solver._place(node), n, 1, 250, shortlist.ctypes.data)
    floor, knee = shortlist.view(np.int64)[FLOOR], solver._work["knee"][0]
    tight = 0
    for guess in range(0, len(words), 9):
        part = max(node.children(problem, guess), key=lambda part: len(part.members))
        replies, size = table[part.members], len(part.members)
        hinge = int(merit_and_savings(replies, size)[0].max()) - 1
        merits, savings = merit_and_savings(replies, hinge)
        found = best_listed(solver._me, shortlist.ctypes.data, solver._place(part), size, 0, hinge)
        assert found >= savings.max()
        assert knee >= (savings - merits).max()
        tight += found == max(savings.max(), floor)
    assert tight


def test_the_cache_grows_to_its_cap_and_keeps_its_entries():
    words = random_list(0, 5)
    engine = Engine(Problem(words.letters, 5, words.rules), 3 * 64 * FIRST_BUCKETS)
    me = engine.solver()._me
    for home, key in (
        np.random.default_rng(0).integers(1 << 62, size=(5 * FIRST_BUCKETS, 2)).tolist()
    ):
        remember(me, home, key, 1 << 40)
    assert engine.mask[0] + 1 == engine.buckets == 2 * FIRST_BUCKETS
    checks, facts = engine.cache.view(np.int64).reshape(-1, 2).T
    held = np.flatnonzero(facts)
    assert len(held) > 4 * FIRST_BUCKETS
    assert np.array_equal((checks ^ facts)[held] & FIRST_BUCKETS, held // 4 & FIRST_BUCKETS)


def python(code, **environment):
    done = subprocess.run(
        [sys.executable, "-c", code],
        env={**os.environ, **environment},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_a_fresh_process_searches_from_the_warm_cache():
    code = """
from cowsbulls.treesearch.compiled import search_is_compiled
print(search_is_compiled())
from cowsbulls import word_list
from cowsbulls.treesearch.driver import search
from cowsbulls.treesearch.kernels.solve import solve
print(search(word_list("digits", symbols=6), exact=True).total, len(solve.stats.cache_misses))
"""
    assert python(code) == ["True", "1446", "0"]


def test_a_damaged_stale_or_unwritable_cache_is_survived(tmp_path):
    (tmp_path / "callee.py").write_text("STEP = 1\n")
    (tmp_path / "caller.py").write_text("""
from callee import STEP
from cowsbulls.treesearch.jit import kernel
@kernel("int64(int64)")
def climb(n):
    return 0 if n == 0 else STEP + climb(n - 1)
""")
    code = f"""
import sys; sys.path.insert(0, {str(tmp_path)!r}); sys.dont_write_bytecode = True
import numba
from caller import climb
assert numba.config.CACHE_DIR == {str(tmp_path / "theirs")!r}
print(climb(5), len(climb.stats.cache_hits))
"""
    cache = {"COWSBULLS_CACHE": str(tmp_path / "cache"), "NUMBA_CACHE_DIR": f"{tmp_path}/theirs"}
    assert python(code, **cache) == ["5", "0"]
    [entry] = (tmp_path / "cache").rglob("*.zip")
    content = bytearray(entry.read_bytes())
    content[len(content) // 3] ^= 1
    entry.write_bytes(content)
    assert python(code, **cache) == ["5", "0"]
    assert python(code, **cache) == ["5", "1"]
    (tmp_path / "callee.py").write_text("STEP = 2\n")
    assert python(code, **cache) == ["10", "0"]
    cache["COWSBULLS_CACHE"] = str(entry / "not a folder")
    assert python(code, **cache) == ["10", "0"]
    assert {path.name for path in tmp_path.iterdir()} == {"cache", "callee.py", "caller.py"}


@pytest.mark.parametrize("features", ["", "+avx2"])
def test_lookups_on_an_older_processor(features, tmp_path):
    if features and not llvmlite.binding.get_host_cpu_features().get("avx2"):
        pytest.skip("needs AVX2")
    code = """
import numba, numpy as np
from cowsbulls.treesearch.kernels import lanes
from cowsbulls.treesearch.kernels.machine import u8
table = lanes.lookup([0, 16, 0, 128, 1])
@numba.njit
def apply(address):
    lanes.store(u8(address), 0, table(lanes.load(u8(address), 0)))
codes = np.array([0, 1, 2, 3, 4, 5, 15, 255] * 7 + [4] * 8, np.uint8)
apply(codes.ctypes.data)
print(*codes, "pshufb" in apply.inspect_asm(apply.signatures[0]))
"""
    expected = [*map(str, [0, 16, 0, 128, 1, 0, 0, 0] * 7 + [1] * 8), str(bool(features))]
    processor = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": features}
    assert python(code, **processor, COWSBULLS_CACHE=str(tmp_path)) == expected
