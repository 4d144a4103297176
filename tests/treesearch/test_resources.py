"""A search on a computer that is short of memory or of disk."""

import os
import subprocess
import sys
import tracemalloc
from types import SimpleNamespace

import psutil
import pytest
from click.testing import CliRunner

from cowsbulls import RulesError, WordList, compare, search, word_list
from cowsbulls.cli import main
from cowsbulls.core import table
from cowsbulls.treesearch import memory, pools, problem

DIGITS = word_list("digits")


def test_too_little_memory_is_refused_before_any_work(tmp_path):
    run = tmp_path / "run.json"
    line = ["search", "--game", "digits", "--length", "5", "--memory", "50", "--checkpoint", run]
    result = CliRunner().invoke(main, list(map(str, line)))
    assert (result.exit_code, result.stdout, run.exists()) == (2, "", False)
    assert "30,240 secrets and 30,240 guesses needs 1,018 MB" in result.stderr
    assert "Use --memory 1018." in result.stderr


def test_the_memory_that_is_asked_for_is_enough_and_is_kept_to():
    with pytest.raises(RulesError) as refused:
        search(DIGITS, width=1, memory=29)
    [needed] = refused.value.choices
    tracemalloc.start()  # it counts what is asked for, so the figure is the same on any machine
    try:
        least = memory.cache_bytes(len(DIGITS), len(DIGITS), needed)
        made = problem.Problem(DIGITS.letters, len(DIGITS), DIGITS.rules)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert made.table.nbytes + least < needed << 20
    assert peak < needed << 20
    assert search(DIGITS, width=1, memory=needed).total == search(DIGITS, width=1).total


def spare(monkeypatch, size):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=size))
    monkeypatch.setattr(psutil, "swap_memory", lambda: SimpleNamespace(free=0))


def test_the_default_is_enough_for_the_longest_list(monkeypatch):
    spare(monkeypatch, 8 << 30)
    assert memory.cache_bytes(50_000, 65_000, None) >= 64 << 20


def no_memory(*args):
    raise MemoryError


def test_a_computer_with_no_room_for_the_table_says_what_it_needs(monkeypatch):
    with monkeypatch.context() as patch:
        spare(patch, 20 << 20)
        with pytest.raises(RulesError, match="needs 41 MB, and this computer has less"):
            search(DIGITS)
    monkeypatch.setattr(problem, "aligned", no_memory)
    result = CliRunner().invoke(main, ["search", "--game", "digits"])
    assert result.exit_code == 2
    assert "needs 41 MB, and this computer has less" in result.stderr


def test_a_cache_that_is_not_granted_is_made_smaller(monkeypatch):
    real = pools.Engine
    monkeypatch.setattr(
        pools,
        "Engine",
        lambda game, size, n: (no_memory if size > 9 << 20 else real)(game, size, n),
    )
    assert search(word_list("mastermind", length=3, symbols=4), exact=True).total == 206


def test_a_comparison_goes_on_without_its_table(monkeypatch):
    secrets, real = word_list().secrets[::6], table.reply_table
    expected = compare("minimax", WordList(secrets)).rows()
    monkeypatch.setattr(
        table,
        "reply_table",
        lambda rows, *more: (no_memory if len(rows) == len(secrets) else real)(rows, *more),
    )
    assert compare("minimax", WordList(secrets)).rows() == expected


def test_a_full_disk_compiles_in_memory_and_spoils_no_cache(tmp_path):
    pytest.importorskip("resource")
    (tmp_path / "twice.py").write_text("""
import resource, sys
from cowsbulls.treesearch.jit import kernel
if sys.argv[1] == "full":
    resource.setrlimit(resource.RLIMIT_FSIZE, (2048, 2048))
@kernel("int64(int64)")
def twice(n):
    return 2 * n
print(twice(21), len(twice.stats.cache_hits))
""")

    def run(disk):
        line = [sys.executable, "-B", tmp_path / "twice.py", disk]
        env = {**os.environ, "COWSBULLS_CACHE": str(tmp_path / "cache")}
        done = subprocess.run(line, capture_output=True, text=True, env=env, check=True)
        return done.stdout.split(), "compiled in memory" in done.stderr

    assert run("full") == (["42", "0"], True)
    assert run("roomy") == (["42", "0"], False)
    assert run("full") == (["42", "0"], True)
    assert run("roomy") == (["42", "1"], False)
