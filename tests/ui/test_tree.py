"""The panel that walks a tree, driven through its widgets."""

import ipywidgets
import pytest
import traitlets
from bs4 import BeautifulSoup

import cowsbulls as cb
from cowsbulls.ui import DataPanel, GamePanel, SolverPanel, TreePanel

WORDS = cb.WordList(["best", "nest", "rest", "vest", "barn", "cold", "<i>$"])
TREE = cb.tree_of(cb.with_opener("best"), WORDS)


def widgets(box, kind):
    found = [box] if isinstance(box, kind) else []
    return found + [w for child in getattr(box, "children", ()) for w in widgets(child, kind)]


def press(panel, label):
    next(b for b in widgets(panel, ipywidgets.Button) if b.description == label).click()


def enabled(panel):
    return [b.description for b in widgets(panel, ipywidgets.Button) if not b.disabled]


def type_word(panel, word):
    widgets(panel, ipywidgets.Text)[0].value = word


def page(panel):
    return BeautifulSoup("".join(w.value for w in widgets(panel, ipywidgets.HTML)), "html.parser")


def shown(panel):
    rows = [[cell.text for cell in row("td")] for row in page(panel)("tbody")[-1]("tr")]
    return rows, widgets(panel, ipywidgets.Image)[0].value


def test_the_table_and_the_chart_follow_a_reply_and_go_back():
    panel = TreePanel(TREE)
    first = shown(panel)
    assert enabled(panel) == [f"{row.cows}/{row.bulls}" for row in TREE.branches.itertuples()]
    press(panel, "3/0")
    rows, chart = shown(panel)
    assert panel.position == TREE.after(3, 0).start
    assert rows == TREE.after(3, 0).branches.astype(str).to_numpy().tolist()
    assert chart != first[1] and shown(TreePanel(TREE.after(3, 0))) == (rows, chart)
    press(panel, "0/0")  # no word gives it
    press(panel, "Back")
    press(panel, "Back")
    assert (panel.position, shown(panel)) == (TREE.start, first)


def test_a_typed_word_shows_its_path_as_often_as_it_is_typed():
    panel = TreePanel(TREE)
    for _ in range(2):
        type_word(panel, " VEST ")
        assert tuple(turn.guess for turn in panel.position.turns) == TREE.paths["vest"]
        assert f"finds VEST with guess {len(TREE.paths['vest'])}" in page(panel).text
        assert enabled(panel) == ["Start", "Back"]
        press(panel, "Start")
        assert panel.position == TREE.start


@pytest.mark.parametrize(
    ("word", "cause"), [("<u>x", "<U>X is not one of"), ("cold", "COLD does not fit"), ("ab", "4")]
)
def test_a_word_with_no_path_is_refused_and_the_walk_stays(word, cause):
    panel = TreePanel(TREE.after(3, 0))
    type_word(panel, word)
    assert cause in page(panel).find(role="alert").text
    assert panel.position == TREE.after(3, 0).start and "Back" not in enabled(panel)


def test_a_listed_word_stays_text():
    panel = TreePanel(TREE)
    type_word(panel, "<i>$")
    assert "finds <I>$" in page(panel).text and not page(panel).i


def test_a_linked_solver_follows_and_may_leave_the_tree():
    panel, solver = TreePanel(TREE), SolverPanel(WORDS, strategy=TREE, _shown=False)
    ipywidgets.link((panel, "position"), (solver, "position"))
    press(panel, "3/0")
    assert solver.position == TREE.after(3, 0).start
    for position in (TREE.start.after("cold", 0, 0), TREE.start.after("cold", 4, 0)):
        solver.position = position
        assert "off the tree" in page(panel).text and enabled(panel) == ["Start", "Back"]
        press(panel, "Back")
        assert solver.position == TREE.start
    solver.position = cb.start()
    assert "off the tree" in page(panel).text and enabled(panel) == ["Start"]


def test_data_follows_a_link_unless_it_shows_a_game():
    panel, data = TreePanel(TREE), DataPanel(_shown=False)
    ipywidgets.dlink((panel, "position"), (data, "position"))
    type_word(panel, "vest")
    assert tuple(data.table["guess"]) == TREE.paths["vest"]
    game = GamePanel(WORDS, _shown=False)
    data = DataPanel(game, _shown=False)
    with pytest.raises(traitlets.TraitError, match="follows a Game"):
        data.position = panel.position
    assert data.position == game.position


def test_it_starts_where_it_is_told_and_only_with_a_tree():
    assert "Back" in enabled(TreePanel(TREE, position=TREE.after(3, 0).start))
    with pytest.raises(cb.RulesError, match="tree_of"):
        TreePanel("best")
