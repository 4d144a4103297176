import json

import pytest
from click.testing import CliRunner

from cowsbulls.cli import main

SMALL = "--game mastermind --length 3 --symbols 4"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line):
    return CliRunner().invoke(main, line.split())


def test_search_then_verify(tmp_path):
    result = run(f"search {SMALL} --exact --json --out tree.json --sheet sheet.txt")
    found = json.loads(result.stdout)
    assert list(found) == ["total", "worst", "lower_bound", "proved", "seconds", "paths"]
    assert (found["total"], found["lower_bound"], found["proved"]) == (206, 206, True)
    assert sum(map(len, found["paths"].values())) == 206
    assert "total 206" in result.stderr
    for rules in ("", SMALL):
        verified = json.loads(run(f"verify tree.json {rules} --json").stdout)
        assert verified == {"total": 206, "worst": found["worst"]}
    assert run("verify tree.json --sheet").stdout == (tmp_path / "sheet.txt").read_text("utf-8")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["sheet.txt", "tree.json"]


def test_a_list_of_ones_own(tmp_path):
    (tmp_path / "list.txt").write_text("bats\ncats\nhats\nchub\n")
    assert "Total 8 (proved" in run("search --words list.txt --out tree.json").stdout
    assert "right for all 4 words" in run("verify tree.json").stdout
    (tmp_path / "list.txt").write_text("bats\ncats\nhats\nclub\n")
    result = run("verify tree.json --words list.txt")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "a different list" in result.stderr


def test_constraints(tmp_path):
    (tmp_path / "list.txt").write_text("bats\ncats\nhats\nmats\nrats\n")
    (tmp_path / "more.txt").write_text("chub\nherb\nbook\nmock\n")
    own = "search --words list.txt --exact"
    hard = run(f"{own} --guesses candidates")
    assert "Total 15 (proved the least, guessing candidates" in hard.stdout
    result = run(f"{own} --accept more.txt --opener HERB --out tree.json")
    assert "Total 12 (proved the least, opening with HERB, guessing any" in result.stdout
    assert "left out 1" in result.stderr
    for rules in ("", "--words list.txt"):
        assert "5 words, opening with HERB" in run(f"verify tree.json {rules}").stdout


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8"])
def test_accepted_words_follow_the_encoding(tmp_path, encoding):
    (tmp_path / "list.txt").write_bytes("ЗИМА\nЛЕТО\n".encode(encoding))
    (tmp_path / "more.txt").write_bytes("РЕКА\n".encode("cp1251"))
    own = "search --words list.txt --accept more.txt --opener река --exact"
    assert "--encoding cp1251" in run(own).stderr
    assert "opens with РЕКА" in run(f"{own} --encoding cp1251").stdout


def test_the_encoding_may_be_for_the_accepted_words_alone(tmp_path):
    (tmp_path / "more.txt").write_bytes("ЁЖИ\n".encode("cp1251"))
    result = run("search --length 3 --accept more.txt --opener ёжи --width 1 --encoding cp1251")
    assert "opens with ЁЖИ" in result.stdout


def test_a_checkpoint_that_cannot_be_written_costs_no_result(tmp_path):
    result = run(f"search {SMALL} --exact --checkpoint nowhere/run.json --out tree.json")
    assert (result.exit_code, result.stderr.count("Warning: The checkpoint nowhere")) == (0, 1)
    assert "total 206" in run("verify tree.json").stdout


def test_no_tree_fits(tmp_path):
    result = run(f"search {SMALL} --exact --max-guesses 3 --json --out tree.json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["total"], found["proved"]) == (1, None, True)
    assert not (tmp_path / "tree.json").exists()
    assert "may still exist" in run("search --width 1 --max-guesses 6").stdout


def test_a_truncated_tree_is_wrong_and_a_missing_one_is_bad_input(tmp_path):
    assert run("verify tree.json").exit_code == 2
    (tmp_path / "tree.json").write_text('{"format": "cowsbulls-tree", "ver')
    result = run("verify tree.json")
    assert result.exit_code == 1
    assert "cut short" in result.stderr


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--width 2 --exact", "Choose one"),
        ("--width 0", "--width"),
        ("--seconds -1", "above 0"),
        ("--seconds nan", "above 0"),
        ("--out nowhere/tree.json", "cannot be written"),
        ("--out a.json --checkpoint a.json", "a file each"),
        ("--opener 99", "99"),
        ("--accept none.txt", "none.txt"),
        ("--scheduler nonsense://", "No Dask scheduler"),
    ],
)
def test_bad_options(options, reason):
    result = run(f"search {SMALL} {options}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert reason in result.stderr


def test_a_search_with_weights_and_a_start(tmp_path):
    (tmp_path / "list.csv").write_text("word,count\nbond,1\ncold,3\nfish,0\nmint,0\n")
    rules = "--words list.csv --weights count"
    found = json.loads(run(f"search {rules} --json --out tree.json").stdout)
    assert (found["weighted_mean"], found["lower_bound"], found["proved"]) == (1.25, 1.25, True)
    assert found["total"] == sum(map(len, found["paths"].values()))
    again = run(f"search {rules} --start-from tree.json --out tree.json")
    assert "Weighted mean 1.2500 (proved the least), total" in again.stdout
    refused = run(f"search {rules} --start-from tree.json --opener bond")
    assert refused.exit_code == 2 and "cannot start from that tree" in refused.stderr
