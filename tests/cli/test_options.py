"""Every option is heeded or refused."""

import json
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

import cowsbulls as cb
from cowsbulls.cli import main

# Each command with what it needs, so that only the option on trial can be at fault.
COMMANDS = [
    "serve --no-browser --port 0",
    "score cold clod",
    "solve",
    "words",
    "compare --strategy simple",
    "search --width 1",
    "verify tree.json",
    "review cold cold",
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("cowsbulls.server.address.listen", None)  # no case may get so far
    Path("w.csv").write_text("word,n\ncafé,1\ncold,2\nfish,9\n", "utf-8")


def run(line):
    return CliRunner().invoke(main, line.split())


def refused(line, reason):
    result = run(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert reason in result.stderr


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--words none.txt --length 9", "none.txt"),
        ("--column 2", "--column"),
        ("--encoding cp1252", "--encoding"),
        ("--skip-capitalised", "--skip-capitalised"),
        ("--symbols 5", "symbols"),
        ("--words w.csv --symbols 5", "--symbols"),
        ("--words w.csv --game digits", "--game"),
        ("--words w.csv --column 7", "7"),
        ("--words w.csv --encoding nonsense", "nonsense"),
        ("--game digits --symbols 11", "2 to 10"),
        ("--length 99", "length"),
        ("--words none.txt --words=w.csv", "takes one --words"),
    ],
)
def test_the_rules_options(command, options, reason):
    refused(f"{command} {options}", reason)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("solve --weights none.txt", "none.txt"),
        ("score cold clod --length 9", "it needs 9"),
        ("score cold clod --words w.csv --weights n", "--weights"),
        ("score 1234 1237 --game mastermind --symbols 6", "7"),
        ("search --jobs 2 --scheduler nonsense://", "--jobs"),
        ("search --accept w.csv --guesses candidates", "--guesses accepted"),
        ("search --out a --out b", "takes one --out"),
        ("words w.csv --column 1 --column 2", "takes one --column"),
        ("compare --trials 3", "--trials goes with"),
        ("compare --strategy simple --seed 0", "--seed goes with"),
        ("compare --strategy random --move-seconds 5", "--move-seconds goes with"),
        ("verify tree.json --sheet --json", "Choose one"),
    ],
)
def test_an_option_that_could_do_nothing_is_refused(line, reason):
    refused(line, reason)


@pytest.mark.parametrize(
    ("line", "cows", "bulls"),
    [
        ("cold clod --length 4", 2, 2),
        ("planets stapler --length 7", 1, 5),
        ("cafe café", 3, 0),
        ("cafe café --words w.csv", 4, 0),
        ("eels sale --words w.csv --repeats once", 1, 2),
        ("12345678 12345687 --game mastermind --symbols 8", 6, 2),
    ],
)
def test_score_heeds_the_rules(line, cows, bulls):
    assert json.loads(run(f"score {line} --json").stdout) == {"cows": cows, "bulls": bulls}


def test_verify_rates_a_tree_by_the_weights():
    words = cb.load_words("w.csv")
    paths = {"café": ["café"], "cold": ["café", "cold"], "fish": ["café", "fish"]}
    cb.save_tree(cb.Tree(words, paths), "tree.json")
    result = run("verify tree.json --words w.csv --weights n --json")
    assert json.loads(result.stdout)["weighted_mean"] == pytest.approx((1 + 2 * 2 + 9 * 2) / 12)


def test_an_encoding_given_for_a_workbook_is_not_passed_over_in_silence():
    book = openpyxl.Workbook()
    book.active.append(["cold"])
    book.save("w.xlsx")
    refused("words w.xlsx --encoding nonsense", "nonsense")
    assert "cp1251 was not used" in run("words w.xlsx --encoding cp1251").stderr


def test_solve_shows_the_likeliest_first():
    assert "FISH COLD CAFÉ" in run("solve --words w.csv --weights n --strategy simple").stdout


def test_only_a_run_can_tell_that_a_strategy_of_ones_own_has_no_chance():
    Path("steady.py").write_text("def pick(position):\n    return position.candidates[0]\n")
    line = "compare --words w.csv --trials 2 --seed 1 --strategy"
    assert "--trials changed nothing" in run(f"{line} steady.py:pick").stderr
    result = run(f"{line} random")
    assert (result.exit_code, "changed nothing" in result.stderr) == (0, False)
