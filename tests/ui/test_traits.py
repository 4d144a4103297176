"""The panels as ipywidgets: each trait from Python and from the browser."""

import pickle
import threading

import ipywidgets
import pytest
import traitlets

import cowsbulls as cb
from cowsbulls.ui import App, ComparePanel, DataPanel, GamePanel, SolverPanel
from tests.ui.screen import Screen, Visit

WORDS = cb.WordList(["bond", "cold", "cord", "fish", "mint"])
PUBLIC = {"position", "strategy", "guess", "over", "table", "strategies", "results"}


def last(position):
    return position.candidates[-1]


def heard(panel, name):
    values = []
    panel.observe(lambda change: values.append(change.new), name)
    return values


def test_the_example_of_the_design():
    solver = SolverPanel(cb.start().after("sate", 0, 2), strategy=last)
    data, left = DataPanel(solver), ipywidgets.IntText()
    ipywidgets.dlink((solver, "position"), (left, "value"), lambda p: len(p.candidates))
    assert left.value == 257 and solver.guess == last(solver.position)
    Screen(solver).reply(0, 1)
    assert left.value == len(solver.position.candidates) == data.table["after"].iloc[-1] < 257


def test_the_solvers_traits_fire_once_for_each_change_from_either_side():
    solver = SolverPanel(WORDS, strategy="simple")
    screen, twin = Screen(solver), Screen(SolverPanel(solver))
    positions, strategies, guesses = (heard(solver, n) for n in ("position", "strategy", "guess"))
    screen.reply(2, 0)
    screen.press("My own guess")
    assert (len(positions), strategies, guesses) == (1, [], ["cold"])
    solver.strategy = last
    solver.strategy = last
    assert twin.asked == "cord"
    screen.submit("strategy", strategy="simple")
    assert strategies == [last, "simple"]
    solver.position = won = solver.position.after("cold", 4, 0)
    solver.position = won
    assert positions[1:] == [won] and guesses == ["cold", "cord", "cold", None]
    assert "Found in 2" in twin.text


def test_a_link_works_both_ways():
    solver, menu = SolverPanel(WORDS), ipywidgets.Dropdown(options=["simple", "entropy", last])
    ipywidgets.link((menu, "value"), (solver, "strategy"))
    menu.value = last
    assert solver.guess == "mint"
    Screen(solver).submit("strategy", strategy="entropy")
    assert menu.value == "entropy"


def test_an_observer_sees_every_panel_up_to_date_and_may_play_on():
    solver = SolverPanel(WORDS, strategy="simple")
    data, seen = DataPanel(solver, _shown=False), []

    def answer(change):
        seen.append(len(data.table) == len(solver.position.turns))
        if guess := solver.guess:
            solver.position = solver.position.after(guess, *cb.score(guess, "mint"))

    solver.observe(answer, "position")
    answer(None)
    assert solver.position.solved and seen == [True] * (len(solver.position.turns) + 1)


def test_an_observer_that_fails_costs_no_move():
    visit = Visit()
    visit.app.solver.observe(lambda change: 1 / 0, "position")
    screen = visit.tab("Solver")
    with pytest.raises(ZeroDivisionError):
        screen.reply(0, 2)
    assert len(screen.rows) == 1 and "solver" in screen.answer["store"]


@pytest.mark.parametrize(
    ("panel", "name", "value", "cause"),
    [
        (SolverPanel, "strategy", "entropi", "Did you mean entropy"),
        (SolverPanel, "strategy", 3, "not int"),
        (SolverPanel, "position", "sate=0/2", "Expected a Position"),
        (ComparePanel, "strategies", ["simple", None], "not NoneType"),
    ],
)
def test_a_bad_value_names_the_cause_and_changes_nothing(panel, name, value, cause):
    made = panel(WORDS, **({"strategy": "simple"} if panel is SolverPanel else {}))
    before, changes = getattr(made, name), heard(made, name)
    for error in (cb.CowsBullsError, traitlets.TraitError):
        with pytest.raises(error, match=cause):
            setattr(made, name, value)
    with pytest.raises(cb.CowsBullsError, match=cause):
        panel(made, **{name: value})
    assert getattr(made, name) == before and changes == []


def test_a_refused_constructor_leaves_the_shared_game_alone():
    solver = SolverPanel(WORDS, strategy="simple")
    with pytest.raises(cb.CowsBullsError):
        SolverPanel(solver, position=solver.position.after("cold", 0, 0), strategy="none")
    assert solver.position.turns == ()


@pytest.mark.parametrize(
    ("panel", "name"),
    [
        (SolverPanel, "guess"),
        (GamePanel, "position"),
        (GamePanel, "over"),
        (DataPanel, "position"),
        (DataPanel, "table"),
        (ComparePanel, "results"),
    ],
)
def test_read_only_traits(panel, name):
    with pytest.raises(traitlets.TraitError, match="read-only"):
        setattr(panel(_shown=False), name, None)
    with pytest.raises(cb.CowsBullsError, match=name):
        panel(**{name: None})


@pytest.mark.parametrize("panel", [SolverPanel, GamePanel, DataPanel, ComparePanel, App])
def test_widget_keywords_and_bad_sources(panel):
    made = panel(layout={"width": "50%"})
    assert made.layout.width == "50%" and not PUBLIC & set(made.get_state())
    with pytest.raises(cb.CowsBullsError, match="not str"):
        panel("words.txt")


def test_a_users_strategy_is_in_the_menu_and_its_failure_keeps_the_game():
    def best(position):
        raise ValueError("<b>no idea</b>")

    screen = Screen(SolverPanel(cb.start().after("sate", 0, 2), strategy=best))
    assert screen.page.select_one("option[selected]").text == "best"
    assert "ValueError: <b>no idea</b>" in screen.text and len(screen.rows) == 1
    assert screen.panel.guess is None
    screen.submit("strategy", strategy="simple")
    screen.submit("strategy", strategy="own best")
    assert screen.panel.strategy is best


def test_a_slow_strategys_guess_arrives_later():
    ready = threading.Event()
    solver = SolverPanel(WORDS, strategy=lambda position: ready.wait(30) and "fish")
    guesses = heard(solver, "guess")
    assert solver.guess is None
    ready.set()
    assert Screen(solver).asked == "fish" and guesses == ["fish"]


def test_a_game_panel_plays_the_game_that_it_is_given_and_data_follows_from_the_start():
    game = cb.Game(WORDS, "bond")
    game.guess("fish")
    panel = GamePanel(game)
    data, solver = DataPanel(panel, _shown=False), SolverPanel(panel, strategy="simple")
    positions, overs, tables = heard(panel, "position"), heard(panel, "over"), heard(data, "table")
    assert data.position is game.position
    solver.position = solver.position.after("mint", 0, 0)
    screen = Screen(panel)
    screen.play("xxxx", "cold")
    screen.press("Hint")
    screen.play("bond")
    assert game.won and len(positions) == len(tables) == 2 and overs == [True]
    assert data.table["guess"].tolist() == ["fish", "cold", "bond"]


def test_data_on_an_app_follows_the_side_last_played():
    visit = Visit()
    data = DataPanel(visit.app, _shown=False)
    positions = heard(data, "position")
    visit.tab("Game").play("cats")
    visit.tab("Solver").reply(0, 0, own="mint")
    assert [position.turns[0].guess for position in positions] == ["cats", "mint"]


def test_compare_takes_callables_and_gives_its_results():
    chosen = ("simple", last, lambda p: p.candidates[0], lambda p: p.candidates[-1])
    panel = ComparePanel(WORDS, strategies=chosen)
    screen, results, ticks = Screen(panel), heard(panel, "results"), heard(panel, "strategies")
    ticked = {box["name"]: "on" for box in screen.page.select("[checked]")}
    assert len(ticked) == 4 and panel.results is None
    screen.submit("run", **ticked)
    assert "last" in screen.text and results == [panel.results] and ticks == []
    assert panel.results.summary.equals(cb.compare(chosen, WORDS).summary)
    screen.submit("tick", entropy="on")
    panel.strategies = "minimax"
    assert ticks == [("entropy",), ("minimax",)]
    assert [box["name"] for box in screen.page.select("[checked]")] == ["minimax"]


def test_a_closed_panel_stops_observing():
    solver = SolverPanel(WORDS, strategy="simple")
    data = DataPanel(solver, _shown=False)
    positions = heard(data, "position")
    data.close()
    solver.position = solver.position.after("cold", 0, 0)
    assert positions == []


def test_a_hidden_tab_is_drawn_once_it_has_a_view_of_its_own():
    game = Visit().screens["game"]
    assert game.text == ""
    game.act("seen", alone=True)
    game.play("cats")
    assert len(game.rows) == 1


def test_what_python_sets_is_saved_and_loses_no_stored_game():
    storage = {}
    visit = Visit(storage)
    visit.app.solver.position = position = cb.start().after("sate", 0, 2)
    assert visit.screens["solver"].sent[-1][0] == {"fetch": True}
    visit.header.act("seen")
    app = App()
    app.solver.strategy = last
    Visit(storage, app=app)
    assert (app.solver.position, app.solver.strategy) == (position, last)


def test_a_users_strategy_stays_while_another_tab_plays():
    visit = Visit(words=WORDS)
    visit.app.solver.strategy = last
    other = Visit(visit.storage, WORDS)
    other.tab("Solver").submit("strategy", strategy="simple")
    other.tab("Solver").reply(2, 0)
    assert visit.tab("Solver").asked == "cord" and visit.header.answer["store"] == {}


def test_a_move_made_on_the_game_itself_reaches_the_panel():
    game = cb.Game(WORDS, "bond")
    screen = Screen(GamePanel(game))
    overs = heard(screen.panel, "over")
    game.guess("bond")
    assert overs == [True] and "You got it in 1" in screen.text
    assert pickle.loads(pickle.dumps(game)).won
