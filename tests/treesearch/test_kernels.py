"""The vector scans against a plain count, and the cache of compiled code."""

import os
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from cowsbulls.treesearch.engine import Engine
from cowsbulls.treesearch.kernels.scan import count_parts, measure_guesses
from cowsbulls.treesearch.kernels.state import remember
from cowsbulls.treesearch.layout import FIRST_BUCKETS, NEVER
from cowsbulls.treesearch.problem import Node, Problem
from tests import naive
from tests.treesearch.brute import random_list


@pytest.mark.parametrize("n", [3, 15, 16, 255, 256])
@pytest.mark.parametrize(("length", "repeats"), [(4, "no"), (4, "every"), (7, "once")])
def test_scans_agree_with_a_plain_count(n, length, repeats):
    words = random_list(n, 260, length, repeats, symbols=8)
    solver = Engine(Problem(words.letters, len(words), words.rules), 64).solver()
    members, left = solver._place(Node(list(range(n)), (), 4)), words.secrets[:n]
    solver._set(branches=9, reach=8)
    count_parts(solver._me, members, n, 255)
    measure_guesses(solver._me, members, n, 4, 1)
    for column, guess in list(enumerate(words.secrets))[::7]:
        sizes = Counter(naive.score(guess, s, repeats) for s in left if s != guess).values()
        bound = n + sum(size + max(size - 1, 0) + max(size - 8, 0) for size in sizes)
        hopeless = max(sizes) > min(1 + 8 * 9, n - 1)
        assert solver._arrays["parts"][column] == len(sizes)
        assert solver._arrays["bounds"].view(np.int32)[column] == (NEVER if hopeless else bound)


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
from cowsbulls.strategies.best import is_compiled
print(is_compiled())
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


def test_lookups_on_a_processor_without_avx2(tmp_path):
    code = """
import numba, numpy as np
from cowsbulls.treesearch.kernels import lanes
from cowsbulls.treesearch.kernels.machine import u8
table = lanes.lookup([0, 16, 0, 128, 1])
@numba.njit
def apply(address):
    lanes.store(u8(address), 0, table(lanes.load(u8(address), 0)))
codes = np.array([0, 1, 2, 3, 4, 5, 15, 255] * 4, np.uint8)
apply(codes.ctypes.data)
print(*codes, "pshufb" in apply.inspect_asm(apply.signatures[0]))
"""
    expected = [*map(str, [0, 16, 0, 128, 1, 0, 0, 0] * 4), "False"]
    assert python(code, NUMBA_CPU_NAME="generic", COWSBULLS_CACHE=str(tmp_path)) == expected
