"""Any strategy as a tree, and walking one."""

import itertools
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup

import cowsbulls as cb
from tests import naive
from tests.treesearch.brute import random_list

WORDS = cb.WordList(cb.word_list().secrets[::25], accepted=["taes"])


@pytest.mark.parametrize("strategy", ["simple", "advanced", "entropy", "minimax"])
@pytest.mark.parametrize("repeats", ["no", "once", "every"])
def test_a_tree_has_the_naive_players_games(strategy, repeats):
    words = random_list(1, 30, repeats=repeats)
    games = {word: tuple(naive.play(strategy, list(words), word, repeats)) for word in words}
    assert cb.tree_of(strategy, words).paths == games


def last(position):
    return position.candidates[-1]


@pytest.mark.parametrize("strategy", ["entropy", "best", last, cb.stateless(last)])
def test_a_tree_from_a_position_plays_on_from_there(strategy):
    position = cb.start(WORDS).after("taes", 0, 1)
    tree = cb.tree_of(strategy, position)
    assert tree.start == position and tuple(tree.paths) == position.candidates
    for secret, path in tree.paths.items():
        assert path == tuple(t.guess for t in cb.play_out(strategy, secret, position).turns[1:])


def test_a_tree_that_guesses_off_the_list_can_be_saved(tmp_path):
    tree = cb.tree_of(cb.with_opener("taes"), WORDS)
    for part in (tree, tree.after(0, 1)):
        cb.save_tree(part, tmp_path / "tree.json")
        assert cb.load_tree(tmp_path / "tree.json") == part


def test_the_shipped_trees_need_nothing_heavy():
    program = """
import sys, cowsbulls as cb
best, surest = cb.tree_of("best"), cb.tree_of("surest")
part = cb.tree_of("best", cb.start().after("pats", 0, 2))
print(best.total, surest.worst, part == best.after(0, 2), bool(part._repr_html_()))
print(*{"numba", "pandas", "matplotlib"} & set(sys.modules))
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout.split() == ["9314", "6", "True", "True"], run.stderr


def test_a_strategy_that_varies_has_no_tree():
    moves = itertools.count()

    def restless(position):
        return position.candidates[next(moves) % len(position.candidates)]

    with pytest.raises(cb.StrategyError, match="restless does not always answer"):
        cb.tree_of(restless, WORDS)
    with pytest.raises(cb.StrategyError, match="random plays by chance"):
        cb.tree_of("random", WORDS)


def test_every_subtree_agrees_with_its_row_among_the_branches():
    whole = cb.tree_of("advanced", WORDS)
    trees = [whole]
    for tree in trees:
        *rows, won = tree.branches.itertuples(index=False)
        assert won == (4, 0, 1, "", 0, 0)
        assert tree.total == tree.branches[["words", "total"]].to_numpy().sum()
        for cows, bulls, *rest in rows:
            part = tree.after(cows, bulls)
            assert rest == [len(part.paths), part.guess, part.total, part.worst]
            assert part == tree.after((cows, bulls)) == cb.tree_of(whole, part.start)
            trees.append(part)
    assert len(trees) == len(whole.to_frame())


@pytest.mark.parametrize(
    ("reply", "error", "cause"),
    [
        ((4, 0), cb.TreeError, "won after band=4/0"),
        ((0, 0), cb.NoCandidates, "No word fits band=0/0"),
        ((3, 1), cb.ImpossibleReply, "3"),
    ],
)
def test_a_reply_with_no_subtree_is_named(reply, error, cause):
    with pytest.raises(error, match=cause):
        cb.tree_of("simple", cb.WordList(["band", "bond"])).after(*reply)


def test_a_tree_shows_each_reply_in_a_cell_and_text_stays_text():
    words = cb.WordList(["<b>$", "<i>$", "<u>$"])
    page = BeautifulSoup(cb.tree_of("simple", words)._repr_html_(), "html.parser")
    assert [[cell.text for cell in row("td")] for row in page.tbody("tr")] == [
        ["3", "0", "2", "<I>$", "3", "2", "<i>$, <u>$"],
        ["4", "0", "1", "found", "0", "0", "<b>$"],
    ]
    assert "<B>$ is the guess for 3 words." in page.text and "6 in all" in page.text


def test_a_tree_from_an_account_can_be_walked_and_writes_no_unreadable_file(tmp_path):
    game = cb.account(cb.start().after("sate", 0, 2).after("rein", 1, 2).after("near", 2, 1))
    tree = cb.tree_of("entropy", game)
    assert tree(game) == tree.guess
    assert tree.branches["words"].sum() == len(game.candidates)
    for row in tree.branches.query("cows < 4").itertuples():
        assert tree.after(row.cows, row.bulls).total == row.total
    with pytest.raises(cb.TreeError, match="wrong reply"):
        cb.save_tree(tree, tmp_path / "tree.json")
    assert not list(tmp_path.iterdir())
