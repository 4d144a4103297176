import pytest

from cowsbulls import Rules, WordList, start
from cowsbulls.core.errors import NoCandidates, StrategyError, TreeError
from cowsbulls.core.tree import Tree

WORDS = WordList(["bat", "cat", "cot", "dog", "hat"], Rules(3))
PATHS = {
    "bat": ["cat", "bat"],
    "cat": ["cat"],
    "cot": ["cat", "bat", "cot"],
    "dog": ["cat", "dog"],
    "hat": ["cat", "bat", "hat"],
}
TREE = Tree(WORDS, PATHS)


def test_totals():
    assert (TREE.total, TREE.worst, TREE.mean, TREE.opener) == (11, 3, 2.2, "cat")
    assert TREE.paths["cot"] == ("cat", "bat", "cot")


def test_a_tree_is_a_strategy():
    position = start(WORDS).after("cat", 2, 0)
    assert [TREE(start(WORDS)), TREE(position), TREE(position.after("bat", 1, 0))] == PATHS["cot"]
    assert TREE.worst_from(position) == 3
    assert TREE.worst_from(start(WORDS).after("cat", 0, 0)) == 2


def test_off_the_tree():
    position = start(WORDS).after("dog", 0, 0)
    assert TREE.worst_from(position) is None
    with pytest.raises(StrategyError, match="no guess after dog=0/0"):
        TREE(position)
    with pytest.raises(StrategyError, match="another list"):
        TREE(start())
    with pytest.raises(NoCandidates):
        TREE(start(WORDS).after("cat", 0, 3))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"hat": []}, "no path for"),
        ({"rat": ["cat", "rat"]}, "not listed"),
        ({"dog": ["cat", "fog", "dog"]}, "not listed"),
        ({"hat": ["cat", "bat"]}, "does not end"),
        ({"cat": ["cat", "cat"]}, "does not end"),
        ({"hat": ["cat", "hat"]}, "After cat=2/0 the tree guesses both"),
        ({"dog": ["dog"]}, "guesses both"),
    ],
)
def test_wrong_paths_are_refused(change, reason):
    with pytest.raises(TreeError, match=reason):
        Tree(WORDS, {**PATHS, **change})


def test_cheat_sheet():
    assert TREE.cheat_sheet().splitlines()[4:] == [
        "CAT (5)",
        "    0/0 DOG",
        "    2/0 BAT (3)",
        "        1/0 COT",
        "        2/0 HAT",
    ]


def test_frame():
    frame = TREE.to_frame()
    assert len(frame) == 5
    assert frame.iloc[2].to_dict() == {
        "turn": 2,
        "after": "cat=2/0",
        "guess": "bat",
        "candidates": 3,
        "total": 8,
        "worst": 3,
    }
