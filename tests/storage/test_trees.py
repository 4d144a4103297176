import json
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
    load_tree,
    parse_tree,
    save_tree,
    shipped_is_optimal,
    shipped_path,
    shipped_tree,
    surest_tree,
)
from tests.treesearch.brute import replayed_total

SAMPLE = Path(__file__).parents[1] / "samples" / "tree-1.json"
TEXT = SAMPLE.read_text("utf-8")
SUREST = [(word_list(), 9501, 6), (word_list("mastermind"), 5626, 5)]
SHIPPED = [
    (word_list(), 9314, 7),
    (word_list(repeats="once"), 11783, 7),
    (word_list(repeats="every"), 11680, 7),
    (word_list("digits"), 26274, 7),
    (word_list("mastermind"), 5625, 6),
]


def test_the_sample_loads_and_is_written_back_the_same(tmp_path):
    tree = load_tree(SAMPLE)
    assert (tree.total, tree.worst) == (replayed_total(tree), 3)
    assert tree.words is word_list("mastermind", length=2, symbols=3)
    save_tree(tree, tmp_path / "tree.json")
    assert (tmp_path / "tree.json").read_text("utf-8") == TEXT


def test_a_file_carries_its_own_list(tmp_path):
    words = WordList(["ёж", "уж"], Rules(2), name="звери")
    tree = Tree(words, {"ёж": ["ёж"], "уж": ["ёж", "уж"]})
    save_tree(tree, tmp_path / "tree.json")
    assert load_tree(tmp_path / "tree.json") == tree


def test_a_failed_write_keeps_the_old_file(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError("disk full")

    (tmp_path / "tree.json").write_text("old")
    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(OSError, match="disk full"):
        save_tree(load_tree(SAMPLE), tmp_path / "tree.json")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(("words", "total", "worst"), SHIPPED, ids=str)
def test_shipped_trees(words, total, worst):
    tree = shipped_tree(words)
    assert (replayed_total(tree), tree.worst) == (total, worst)


@pytest.mark.parametrize(("words", "total", "worst"), [*SUREST, SHIPPED[3]], ids=str)
def test_the_surest_trees(words, total, worst):
    tree = surest_tree(words)
    assert (replayed_total(tree), max(map(len, tree.paths.values()))) == (total, worst)


def test_which_trees_are_proved():
    assert [shipped_is_optimal(words) for words, _, _ in SHIPPED] == [1, 0, 0, 1, 1]
    assert not shipped_is_optimal(word_list().with_secrets("zyxw"))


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
        (edited(lambda d: d.update(version=2)), "newer version"),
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
    document = parent = json.loads(TEXT)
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
