"""No command and no function writes over an input, a file of another kind, or a better tree."""

import json
import os
import shutil
import signal
from pathlib import Path

import matplotlib.figure
import pytest
from click.testing import CliRunner

import cowsbulls as cb
from cowsbulls.analysis.result import check_folder
from cowsbulls.cli import compare, main, search
from cowsbulls.cli.keeping import Targets

SAMPLES = Path(__file__).parents[1] / "samples"
LIST = "bats\ncats\nhats\nmats\nrats\nchum\nherb\n"
OWN = "--words w.txt"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    Path("w.txt").write_text(LIST)
    return tmp_path


def run(line):
    return CliRunner().invoke(main, line.split())


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def refused(monkeypatch):
    """Run a command that must end with 2 before any work, and with every file as it was."""

    def check(line, reason):
        before = files()
        with monkeypatch.context() as patch:
            patch.setattr(search, "search", None)
            patch.setattr(compare, "compare", None)
            result = run(line)
        assert (result.exit_code, result.stdout) == (2, "")
        assert reason in result.stderr
        assert files() == before

    return check


@pytest.mark.parametrize("output", ["--out", "--sheet", "--checkpoint"])
@pytest.mark.parametrize(
    "given",
    ["--words w.txt", "--words ~/w.txt", "--accept w.txt", "--weights w.txt", "--weights w.txt!n"],
)
@pytest.mark.parametrize("path", ["w.txt", "sub/../w.txt", "soft", "hard", "here/w.txt"])
def test_search_writes_over_no_input(refused, given, output, path):
    Path("w.txt").write_text("word,n\nbats,2\ncats,1\n")
    Path("sub").mkdir()
    Path("soft").symlink_to("w.txt")
    Path("hard").hardlink_to("w.txt")
    Path("here").symlink_to(".")
    refused(f"search {given} {output} {path}", "this command reads it")


def test_two_results_need_two_files(refused):
    Path("link").symlink_to("new")
    refused(f"search {OWN} --out new --sheet link", "a file each")
    assert run(f"search {OWN} --out {os.devnull} --sheet {os.devnull}").exit_code == 0


def test_search_writes_over_no_other_kind(refused):
    assert run(f"search {OWN} --out tree --sheet sheet --checkpoint run").exit_code == 0
    Path("notes").write_text('{"format": "mine"}')
    for option, kind in ("--out", "tree"), ("--sheet", "sheet"):
        for name in {"tree", "sheet", "run", "notes"} - {kind}:
            refused(f"search {OWN} {option} {name}", "that Cows and Bulls wrote")
    before = files()
    for name in "tree", "sheet", "notes":
        assert run(f"search {OWN} --checkpoint {name}").exit_code == 2
    assert files() == before


def test_a_read_only_result_stays(refused, monkeypatch):
    run(f"search {OWN} --out tree --checkpoint run")
    before, real = files(), os.access
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK and real(path, mode))
    refused("search --out tree", "read-only")
    assert "Permission denied" in run(f"search {OWN} --checkpoint run").stderr
    assert files() == before


@pytest.mark.parametrize("version", [1, 2, 3])
def test_our_own_results_are_written_over(version):
    shutil.copyfile(SAMPLES / f"tree-{version}.json", "tree")
    Path("sheet").write_text(cb.load_tree("tree").cheat_sheet(), "utf-8")
    assert run(f"search {OWN} --out tree --sheet sheet").exit_code == 0
    assert cb.load_tree("tree").words == cb.load_words("w.txt")
    assert Path("sheet").read_text() == cb.load_tree("tree").cheat_sheet()


def test_save_tree_writes_over_a_tree_or_an_empty_file_only():
    tree = cb.tree_of("simple", cb.load_words("w.txt"))
    with pytest.raises(cb.CowsBullsError, match="not a tree"):
        cb.save_tree(tree, "w.txt")
    assert Path("w.txt").read_text() == LIST
    for content in "", '{\n"format": "cowsbulls-tree",\n"ver':
        Path("tree").write_text(content)
        cb.save_tree(tree, "tree")
        assert cb.load_tree("tree") == tree


SOME = "--game mastermind --length 3 --symbols 6"


@pytest.fixture
def good():
    """A proved tree and its sheet, and what a narrower search finds."""
    best = json.loads(run(f"search {SOME} --exact --json --out tree --sheet sheet").stdout)
    worse = json.loads(run(f"search {SOME} --width 1 --json").stdout)
    assert best["total"] < worse["total"]
    return best, worse


@pytest.mark.parametrize("targets", ["--out tree", "--sheet sheet", "--out tree --sheet sheet"])
def test_the_better_tree_is_kept(good, targets):
    before = files()
    result = run(f"search {SOME} --width 1 {targets}")
    assert (result.exit_code, files()) == (0, before)
    assert f"which is better: total {good[0]['total']} " in result.stderr
    assert f"this search's total {good[1]['total']} " in result.stderr


def test_ctrl_c_over_and_over_still_keeps_the_better_tree(monkeypatch):
    def pressing(method):
        def pressed(self, found, *more):
            method(self, found, *more)
            if found.total:
                signal.raise_signal(signal.SIGINT)

        return pressed

    cb.save_tree(cb.tree_of("best"), "good.json")
    monkeypatch.setattr(search.Reporter, "__call__", pressing(search.Reporter.__call__))
    monkeypatch.setattr(Targets, "save", pressing(Targets.save))
    monkeypatch.setattr("cowsbulls.cli.stopping._ONE_PRESS_SECONDS", 600)
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    result = run("search --seconds 60 --out good.json")
    assert signal.signal(signal.SIGINT, inherited) is signal.default_int_handler
    assert "Stopped early" in result.stderr
    assert (result.exit_code, cb.load_tree("good.json").total) == (0, 9314)


def test_a_tree_is_improved_in_place(good):
    run(f"search {SOME} --width 1 --out start")
    assert cb.load_tree("start").total == good[1]["total"]
    run(f"search {SOME} --exact --start-from start --out start")
    assert cb.load_tree("start").total == good[0]["total"]


def test_a_new_sheet_is_that_of_the_tree_that_is_kept(good):
    run(f"search {SOME} --width 1 --out tree --sheet new")
    assert Path("new").read_text() == Path("sheet").read_text()


@pytest.mark.parametrize("other", ["--guesses candidates", "--opener 111", "--repeats every"])
def test_a_tree_for_another_search_is_replaced(good, other):
    result = run(f"search {SOME} --width 1 {other} --out tree --sheet sheet --json")
    assert "better" not in result.stderr
    assert cb.load_tree("tree").total == json.loads(result.stdout)["total"]
    assert Path("sheet").read_text() == cb.load_tree("tree").cheat_sheet()


def test_the_better_tree_is_kept_when_the_accepted_words_have_grown():
    words = cb.load_words("w.txt")
    cb.save_tree(cb.search(words, accept=["crab"]).tree, "tree")
    before, grown = files(), words.but(accepted=["crab", "pend"])
    worse = cb.Tree(grown, cb.tree_of("simple", words).paths, guesses="accepted")
    Targets(Path("tree"), None).save(worse, None)
    assert files() == before


def test_on_a_weighted_list_the_weighted_mean_decides():
    Path("w.txt").write_text("word,n\n" + LIST.replace("\n", ",1\n").replace("rats,1", "rats,99"))
    weighted = cb.load_words("w.txt", weights="n")
    least = cb.search(cb.load_words("w.txt"), exact=True).tree
    cb.save_tree(least, "tree")
    assert "better" not in run(f"search {OWN} --weights n --exact --out tree").stderr
    likeliest = cb.load_tree("tree")
    assert likeliest.opener == "rats" != least.opener
    assert likeliest.total > least.total
    Targets(Path("tree"), None).save(cb.Tree(weighted, least.paths), None)
    assert cb.load_tree("tree") == likeliest


def test_a_better_total_does_not_excuse_a_game_that_is_too_long():
    run("search --game mastermind --exact --out tree")
    run("search --game mastermind --exact --max-guesses 5 --out tree")
    assert cb.load_tree("tree").total == 5626
    run("search --game mastermind --exact --out tree")
    assert cb.load_tree("tree").total == 5625


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A comparison with every optional column, and the folder that it wrote."""
    words = cb.WordList(LIST.split()).with_weights({"bats": 2, "cats": 1})
    results, folder = cb.compare("random", words, trials=2), tmp_path_factory.mktemp("saved")
    results.save(folder)
    return results, folder


def test_a_comparison_may_write_over_its_own_files_and_the_released_ones(saved):
    check_folder(saved[1])
    heads = json.loads((SAMPLES / "comparison-heads.json").read_text())
    for name, head in heads.items():
        Path(name).write_bytes(head.encode("latin-1"))
    assert run(f"compare {OWN} --strategy simple --out .").exit_code == 0
    assert all(Path(name).read_bytes() != head.encode("latin-1") for name, head in heads.items())
    check_folder(Path())


def test_compare_writes_over_no_input(refused, saved):
    shutil.copytree(saved[1], "res")
    refused("compare --words res/games.csv --column secret --out res", "this command reads it")
    refused("compare --weights res/hardest.csv!mean --out res/.", "this command reads it")


@pytest.mark.parametrize(
    "name", ["summary.csv", "games.csv", "turns.csv", "tree.png", "tree.svg", "hardest.csv"]
)
def test_a_comparison_writes_over_nothing_of_the_users(refused, saved, name):
    Path("res").mkdir()
    path = Path("res", name)
    if name == "turns.csv":
        Path("mine.py").write_text("def pick(position):\n    return position.candidates[0]\n")
        path.symlink_to("../mine.py")
    elif name == "hardest.csv":  # ours, with a column added
        path.write_text((saved[1] / name).read_text().replace("\n", ',"notes"\n'))
    elif path.suffix == ".csv":
        path.write_text("strategy,opener,total,mean,worst\nmine,cold,1,2,3\n")
    else:
        matplotlib.figure.Figure().savefig(path)
    refused(f"compare {OWN} --out res", f"{path} would be overwritten")
    before = files()
    with pytest.raises(cb.CowsBullsError, match="would be overwritten"):
        saved[0].save("res")
    assert files() == before
