import errno
import json
import pickle
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cowsbulls import Rules, WordList, word_list
from cowsbulls.core.errors import TreeError
from cowsbulls.core.tree import Tree
from cowsbulls.lists.shipped import data_dir
from cowsbulls.storage.trees import (
    Proof,
    load_tree,
    parse_tree,
    proof_of,
    save_tree,
    shipped_path,
    shipped_tree,
    surest_tree,
)
from tests.treesearch.brute import replayed_total

SAMPLE = Path(__file__).parents[1] / "samples" / "tree-1.json"
CONSTRAINED = SAMPLE.with_name("tree-2.json")
TEXT = SAMPLE.read_text("utf-8")
SUREST = [(word_list(), 9451, 6), (word_list("mastermind"), 5626, 5)]
SHIPPED = [
    (word_list(), 9314, 7),
    (word_list(repeats="once"), 11783, 7),
    (word_list(repeats="every"), 11680, 7),
    (word_list("digits"), 26274, 7),
    (word_list("mastermind"), 5625, 6),
]


def test_the_sample_of_version_1_loads():
    tree = load_tree(SAMPLE)
    assert (tree.total, tree.worst, tree.guesses) == (replayed_total(tree), 3, "secrets")
    assert tree.words is word_list("mastermind", length=2, symbols=3)


def test_the_sample_with_constraints_is_written_back_whole(tmp_path):
    tree = load_tree(CONSTRAINED)
    assert (tree.guesses, tree.opener, tree.start.describe()) == ("accepted", "chum", "quit=0/0")
    assert tree.total == replayed_total(tree)
    save_tree(load_tree(CONSTRAINED, WordList(tree.words.secrets)), tmp_path / "tree.json")
    assert (tmp_path / "tree.json").read_bytes() == SAMPLE.with_name("tree-3.json").read_bytes()
    assert load_tree(tmp_path / "tree.json").constraints == tree.constraints


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"guesses": "secrets"}, "not listed"),
        ({"accepted": ["chum"]}, "not listed"),
        ({"opener": "band"}, "opens with"),
        ({"guesses": "candidates"}, "hard mode"),
        ({"after": []}, "no path for"),
        ({"after": [["quit", 0, 0], ["band", 3, 0]]}, "ruled out"),
    ],
    ids=str,
)
def test_a_tree_that_breaks_its_constraints_is_refused(change, reason):
    document = json.loads(CONSTRAINED.read_bytes())
    document["constraints"].update(change)
    with pytest.raises(TreeError, match=reason):
        parse_tree(json.dumps(document).encode())


def test_hard_mode_is_checked_at_every_turn():
    tree = shipped_tree(word_list("mastermind"))
    with pytest.raises(TreeError, match="cannot be the secret there"):
        Tree(tree.words, tree.paths, guesses="candidates")


def test_a_file_that_cannot_be_read_is_our_error_and_the_systems(tmp_path):
    with pytest.raises(FileNotFoundError, match="cannot be read") as caught:
        load_tree(tmp_path / "none.json")
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert isinstance(error, TreeError)
        assert (error.errno, error.filename) == (errno.ENOENT, str(tmp_path / "none.json"))


def test_writing_to_a_link_changes_its_target_and_an_error_names_the_file(tmp_path):
    link, target, tree = tmp_path / "link.json", tmp_path / "target.json", load_tree(SAMPLE)
    target.touch(0o600)
    link.symlink_to(target.name)
    save_tree(tree, link)
    assert (link.is_symlink(), load_tree(target)) == (True, tree)
    assert target.stat().st_mode & 0o777 == 0o600
    with pytest.raises(FileNotFoundError) as caught:
        save_tree(tree, tmp_path / "nowhere" / "tree.json")
    assert caught.value.filename == str(tmp_path / "nowhere" / "tree.json")


def test_a_file_carries_its_own_list(tmp_path):
    words = WordList(["ёж", "уж"], Rules(2), name="звери")
    tree = Tree(words, {"ёж": ["ёж"], "уж": ["ёж", "уж"]})
    save_tree(tree, tmp_path / "tree.json")
    assert load_tree(tmp_path / "tree.json") == tree


def test_a_failed_write_keeps_the_old_file(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError("disk full")

    old = CONSTRAINED.read_text("utf-8")
    (tmp_path / "tree.json").write_text(old, "utf-8")
    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(OSError, match="disk full"):
        save_tree(load_tree(SAMPLE), tmp_path / "tree.json")
    assert [path.read_text("utf-8") for path in tmp_path.iterdir()] == [old]


@pytest.mark.parametrize(("words", "total", "worst"), SHIPPED, ids=str)
def test_shipped_trees(words, total, worst):
    tree = shipped_tree(words)
    assert (replayed_total(tree), tree.worst) == (total, worst)


@pytest.mark.parametrize(("words", "total", "worst"), [*SUREST, SHIPPED[3]], ids=str)
def test_the_surest_trees(words, total, worst):
    tree = surest_tree(words)
    assert (replayed_total(tree), max(map(len, tree.paths.values()))) == (total, worst)


def test_which_trees_are_proved():
    records = [proof_of(shipped_tree(words)) for words, _, _ in SHIPPED]
    assert records == [Proof(None), Proof(7), Proof(7), Proof(None), Proof(None)]
    assert [proof_of(surest_tree(words)) for words, _, _ in SUREST] == [Proof(6), Proof(5)]


def test_nothing_else_is_shipped():
    expected = {shipped_path(words).name for words, _, _ in SHIPPED}
    expected |= {f"{w.name}-{w.rules.repeats}-within-{worst}.json" for w, _, worst in SUREST}
    assert {path.name for path in (data_dir() / "trees").glob("*.json")} == expected
    assert shipped_tree(word_list(length=3)) is surest_tree(word_list(length=3)) is None


def edited(change):
    document = json.loads(TEXT)
    change(document)
    return json.dumps(document)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (TEXT[:-30], "cut short"),
        ("", "cut short"),
        ("[" * 100_000, "cut short"),
        ("{}", "not data of this kind"),
        (TEXT.replace('"total"', '"worst": 1, "total"'), "same name twice"),
        (edited(lambda d: d.update(version=4)), "newer version"),
        (edited(lambda d: d.update(total=9)), "claims a total of 9"),
        (edited(lambda d: d.update(worst=2)), "claims a worst of 2"),
        (edited(lambda d: d["paths"].pop("33")), "names 9 secrets, but has paths for 8"),
        (edited(lambda d: d["rules"].update(repeats="every")), "not those of the list"),
        (edited(lambda d: d["paths"].update({"33": ["33"]})), "guesses both"),
        (edited(lambda d: d["paths"]["33"].pop()), "does not end"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_tree_is_refused_with_the_reason(text, reason):
    with pytest.raises(TreeError, match=reason):
        parse_tree(text.encode())


def test_a_tree_for_another_game_is_refused():
    with pytest.raises(TreeError, match=r"\(repeats: once\), not for 9 codes .*every"):
        load_tree(SAMPLE, word_list("mastermind", length=2, symbols=3, repeats="every"))


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("12a\ud800\0", max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("123"), inner, max_size=3),
    max_leaves=4,
)


@settings(max_examples=300)
@given(st.data())
def test_any_value_anywhere_gives_a_right_tree_or_our_error(data):
    document = parent = json.loads(data.draw(st.sampled_from([SAMPLE, CONSTRAINED])).read_bytes())
    while True:
        key = data.draw(
            st.sampled_from(list(parent if type(parent) is dict else range(len(parent))))
        )
        if not isinstance(parent[key], dict | list) or not data.draw(st.integers(0, 3)):
            break
        parent = parent[key]
    parent[key] = data.draw(VALUES)
    with suppress(TreeError):
        tree = parse_tree(json.dumps(document).encode())
        assert replayed_total(tree) == tree.total


@settings(max_examples=300)
@given(st.integers(0, len(TEXT)), st.integers(0, 8), st.binary(max_size=4))
def test_any_bytes_anywhere_give_a_right_tree_or_our_error(at, cut, new):
    with suppress(TreeError):
        tree = parse_tree(TEXT.encode()[:at] + new + TEXT.encode()[at + cut :])
        assert replayed_total(tree) == tree.total
