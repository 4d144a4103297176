import json
import os
import subprocess
import sys

import pandas as pd
import pytest
from click.testing import CliRunner

import cowsbulls as cb
from cowsbulls.analysis.result import CHARTS
from cowsbulls.cli import main

SMALL = ["--game", "digits", "--length", "3", "--symbols", "5"]

IDEAS = """
import time
import cowsbulls as cb

def chatty(position):
    print("thinking")
    return position.candidates[0]

@cb.greedy
def largest(sizes):
    return sizes.max(axis=-1)

def broken(position):
    return position.candidates[0] if not position.turns else {}["key"]

def asleep(position):
    time.sleep(3600)

number = 3
"""


def run(*arguments):
    return CliRunner().invoke(main, ["compare", *arguments])


def run_apart(*arguments, **environment):
    command = [sys.executable, "-m", "cowsbulls", "compare", *arguments]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=120, env=os.environ | environment
    )


@pytest.fixture
def ideas(tmp_path, monkeypatch):
    (tmp_path / "ideas.py").write_text(IDEAS, "utf-8")
    (tmp_path / "typo.py").write_text("def pick(:", "utf-8")
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry not in ("", ".")])
    yield
    sys.modules.pop("ideas", None)


def test_json_and_text():
    knuth = "--game", "mastermind", "--strategy", "minimax"
    assert json.loads(run(*knuth, "--json").stdout) == [
        {"strategy": "minimax", "opener": "1122", "total": 5801, "mean": 5801 / 1296, "worst": 5}
    ]
    assert run(*knuth).stdout.splitlines()[-1].split() == ["minimax", "1122", "5801", "4.476", "5"]


def test_the_default_is_the_eight_main_strategies():
    rows = {row["strategy"]: row for row in json.loads(run("--json").stdout)}
    assert len(rows) == 8
    assert rows["best"]["total"] == min(row["total"] for row in rows.values())


def test_own_strategies_from_the_current_folder(ideas):
    names = "ideas:chatty", "simple", "ideas:largest", "minimax"
    result = run(*SMALL, "--json", *(f"--strategy={name}" for name in names))
    rows = json.loads(result.stdout)
    assert tuple(row.pop("strategy") for row in rows) == names
    assert (rows[0], rows[2]) == (rows[1], rows[3])
    assert "thinking" in result.stderr


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("--strategy=ideas:broken", "ideas:broken failed after 012=2/0 (6 candidates): KeyError"),
        ("--strategy=ideas:missing", "no attribute 'missing'"),
        ("--strategy=ideas:number", "is int, not a function"),
        ("--strategy=typo:pick", "SyntaxError"),
        ("--strategy=no_such_module:pick", "No module named 'no_such_module'"),
        ("--strategy=ideas:", "as module:function"),
        ("--strategy=class/ann.py:pick", "there is no Python file class/ann.py"),
        ("--strategy=no/folder", "there is no Python file no/folder"),
        ("--strategy=empty", "The folder empty has no strategy"),
        ("--strategy=clever", "There is no strategy 'clever'"),
        ("--move-seconds=nan", "above 0"),
        ("--out=ideas.py", "is a file"),
    ],
)
def test_bad_input(ideas, argument, cause):
    result = run(*SMALL, argument)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_strategy_that_hangs_does_not_hang_the_command(ideas):
    result = run_apart(*SMALL, "--strategy=ideas:asleep", "--move-seconds=0.2")
    assert result.returncode == 2
    assert "ideas:asleep failed at the start" in result.stderr


def test_out_writes_the_same_files_on_each_run(tmp_path):
    arguments = *SMALL, "--strategy=entropy", "--out"
    first, second = tmp_path / "new" / "one", tmp_path / "two"
    assert run(*arguments, str(first)).exit_code == 0
    assert run_apart(*arguments, str(second), PYTHONHASHSEED="7").returncode == 0
    files = {path.name: path.read_bytes() for path in first.iterdir()}
    assert files == {path.name: path.read_bytes() for path in second.iterdir()}
    assert all(files[f"{name}.png"].startswith(b"\x89PNG") for name in CHARTS)
    assert all(b"<svg" in files[f"{name}.svg"] for name in CHARTS)
    games = pd.read_csv(first / "games.csv", dtype={"secret": str})
    assert (len(games), games["secret"][0]) == (60, "012")


def test_chance_is_one_row_that_follows_the_seed():
    arguments = *SMALL, "--strategy=random", "--strategy=simple", "--json", "--trials=4"
    first, again, other = (run(*arguments, f"--seed={seed}").stdout for seed in (1, 1, 2))
    assert first == again != other
    random, simple = json.loads(first)
    assert random["mean_low"] < random["mean"] < random["mean_high"]
    assert simple["mean_low"] == simple["mean"] == simple["mean_high"]
    assert json.loads(run(*arguments, "--trials=1").stdout)[0]["mean_low"] is None
    assert "varies" in run(*SMALL, "--strategy=random", "--trials=1").stdout


def test_weights_add_a_mean_and_a_strategy(tmp_path):
    (file := tmp_path / "counts.csv").write_text("word,count\nband,1\nbond,1\nfond,8\n", "utf-8")
    rows = json.loads(run("--words", str(file), "--weights", "count", "--json").stdout)
    means = {row["strategy"]: row["weighted_mean"] for row in rows}
    assert (means["simple"], means["likely"]) == pytest.approx((1.9, 1.2))


FIRST = "def strategy(position):\n    return position.candidates[0]\n"
CLASS = {
    "ann.py": f"import os\nos.chdir(os.path.dirname(__file__))\n{FIRST}",
    "bo b.py": "from _aid import pick as strategy",
    "_aid.py": "import cowsbulls\npick = cowsbulls.find_strategy('minimax')",
    "random.py": f"import dataclasses\n@dataclasses.dataclass\nclass A: x: 'int'\n{FIRST}",
    "notes.txt": "",
    "._ann.py": "\0",
}
FAULTY = {
    "asks.py": ("while True: pass", "did not finish loading in 1 s"),
    "cheats.py": ("strategy = lambda position: '999'", "illegal word"),
    "empty.py": ("", "has no attribute 'strategy'"),
    "exits.py": ("raise SystemExit(0)", "SystemExit"),
    "draws.py": ("import random\nstrategy = lambda _: random.choice([])", "(draws.py, line 2)"),
    "raises.py": ("def strategy(position):\n    1 / 0", "by zero (raises.py, line 2)"),
    "typo.py": ("def strategy(:", "SyntaxError"),
}


def write(folder, files):
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    return folder


def totals(result):
    return {row["strategy"]: row["total"] for row in json.loads(result.stdout)}


def test_a_folder_and_its_files_one_by_one(ideas, tmp_path):
    write(tmp_path / "class", CLASS)
    simple, minimax = totals(
        run(*SMALL, "--json", "--strategy=simple", "--strategy=minimax")
    ).values()
    assert simple < minimax
    for folder in ("class", "class/", "./class:strategy", str(tmp_path / "class")):
        found = totals(run(*SMALL, "--json", "--strategy", folder))
        assert list(found.items()) == [
            ("ann.py", simple),
            ("bo b.py", minimax),
            ("random.py", simple),
        ]
    files = {"class/ann.py": simple, "class/_aid.py:pick": minimax, "ideas.py:largest": minimax}
    files["minimax"] = minimax  # the very function that _aid.py has
    assert totals(run(*SMALL, "--json", *(f"--strategy={name}" for name in [*files] * 2))) == files


def test_each_folder_has_its_own_neighbours(tmp_path):
    one = write(tmp_path / "one", CLASS)
    two = write(tmp_path / "two", CLASS | {"_aid.py": FIRST.replace("strategy", "pick")})
    words = cb.word_list("digits", length=3, symbols=5)
    found = {row.strategy: row.total for row in cb.compare([one, two], words).scores}
    assert found[f"{two / 'bo b.py'}:strategy"] == found["ann.py"] != found["bo b.py"]
    assert str(one) not in sys.path and "_aid" not in sys.modules


def test_a_folder_hides_neither_a_built_in_name_nor_a_package(ideas, tmp_path):
    write(tmp_path / "simple", CLASS)
    write(tmp_path / "a_package", {"__init__.py": FIRST})
    names = "simple", "a_package:strategy"
    assert tuple(totals(run(*SMALL, "--json", *(f"--strategy={name}" for name in names)))) == names
    del sys.modules["a_package"]


def test_keep_going_names_each_failure_and_keeps_the_rest(tmp_path):
    folder = write(tmp_path / "class", CLASS | {name: code for name, (code, _) in FAULTY.items()})
    arguments = *SMALL, f"--strategy={folder}", "--strategy=clever", "--move-seconds=1"
    result = run(*arguments, "--keep-going", "--out", str(tmp_path / "out"))
    assert result.exit_code == 2
    for name, (_, cause) in [*FAULTY.items(), ("clever", ("", "There is no strategy"))]:
        assert any(name in line and cause in line for line in result.stderr.splitlines())
    assert [line[:6] for line in result.stdout.splitlines()[3:]] == ["ann.py", "random", "bo b.p"]
    saved = pd.read_csv(tmp_path / "out" / "summary.csv")["strategy"].tolist()
    assert saved == ["ann.py", "bo b.py", "random.py"]


def test_keep_going_from_python():
    words = cb.WordList(["bond", "cold"])
    field = {"good": "simple", "bad": lambda position: 1 / 0}
    results = cb.compare(field, words, keep_going=True)
    assert results.summary["strategy"].tolist() == ["good"] and list(results.failures) == ["bad"]
    assert "bad failed at the start" in results._repr_html_()
    with pytest.raises(cb.StrategyError, match="bad failed"):
        cb.compare(field, words)
    with pytest.raises(cb.StrategyError, match=r"No strategy finished.\n.*ZeroDivisionError"):
        cb.compare(field["bad"], words, keep_going=True)
    assert run(*SMALL, "--strategy=simple", "--keep-going").exit_code == 0
