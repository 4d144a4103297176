"""The package on the lowest version of each dependency that pyproject.toml allows.

This needs the package index. What the dependencies themselves need comes at its newest.
"""

import json
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.browser.player import Player
from tests.serving import running

pytestmark = pytest.mark.install

ROOT = Path(__file__).resolve().parents[2]
FILES = ROOT / "tests" / "lists" / "files"
WORDS = ["bold", "bolt", "cold", "colt", "fold", "gold", "hold", "sold", "warm", "word"]


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """The start of a command line, and its environment."""
    folder = tmp_path_factory.mktemp("lowest")
    python = Path(sysconfig.get_path("scripts", "venv", {"base": folder / "venv"}), "python")
    uv = (sys.executable, "-m", "uv", "--quiet")
    subprocess.run([*uv, "venv", "--python", sys.executable, folder / "venv"], check=True)
    # On a newer Python, the lowest that has a wheel for it.
    lowest = ("--resolution", "lowest-direct", "--only-binary", ":all:")
    wanted = ("--requirements", ROOT / "pyproject.toml", "--extra", "cluster")
    subprocess.run([*uv, "pip", "install", "--python", python, *lowest, *wanted], check=True)
    env = {"PYTHONPATH": str(ROOT), "COWSBULLS_CACHE": str(folder / "cache")}
    return [python, "-m", "cowsbulls"], {**env, "PYTHONDONTWRITEBYTECODE": ""}


@pytest.fixture
def ask(start, monkeypatch, tmp_path):
    """Runs a command, and gives its answer."""
    program, env = start
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_text("\n".join(WORDS), encoding="utf-8")

    def ask(*arguments):
        done = subprocess.run([*program, *arguments, "--json"], capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return json.loads(done.stdout)

    return ask


@pytest.mark.parametrize("name", ["russian-koi8.txt", "escaped-return.xlsx"])
def test_a_list_loads(ask, name):
    answers = json.loads((FILES / "answers.json").read_text(encoding="utf-8"))
    loaded = ask("words", FILES / name, "--repeats", "every")
    assert loaded["words"] == sorted(answers[name]["words"])


def test_a_conjunct_is_one_letter(ask):
    Path("hindi.txt").write_text("नमस्ते\nकमल\n", encoding="utf-8")
    assert ask("words", "hindi.txt", "--length", "3")["words"] == ["कमल", "नमस्ते"]


def test_the_app_plays_and_draws(start, browser, tmp_path):
    program, env = start
    command = [*program, "serve", "--no-browser", "--no-warm-up", "--port", "0"]
    with running(command, env=env, cwd=tmp_path) as server, Player(browser, server.url) as player:
        player.hold("word")
        assert player.board("Solver")[-1] == ("word", (4, 0))
        player.tab("Data").locator(".cb-chart img").first.wait_for()
        player.tab("Game")
        player.guess("pats")
        player.reload().expect_turns("Game", 1)
        assert player.errors == []
        # Matplotlib says so if that takes it more than a few seconds.
        assert [line for line in server.complaints if "font cache" not in line] == []


def test_a_search_finds_the_best_tree(ask):
    found = ask("search", "--game", "mastermind", "--exact", "--out", "tree.json")
    assert (found["total"], found["proved"]) == (5625, True)  # Koyama and Lai, 1993
    assert ask("verify", "tree.json", "--game", "mastermind")["total"] == 5625


def test_a_comparison_writes_its_tables_and_charts(ask):
    (row,) = ask("compare", "--words", "words.txt", "--strategy", "simple", "--out", "results")
    assert row["opener"] == WORDS[0]
    assert {".csv", ".png"} <= {path.suffix for path in Path("results").iterdir()}
