"""The panels as ipywidgets: each trait from Python and from the browser."""

import inspect
import io
import pickle
import re
import threading

import anywidget
import ipywidgets
import pytest
import traitlets
from ipywidgets.embed import embed_minimal_html

import cowsbulls as cb
from cowsbulls.play.shelf import Shelf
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


def test_a_subclass_observes_with_a_decorator_and_may_play_on_from_its_keywords():
    class Playing(SolverPanel):
        guesses = ()

        @traitlets.observe("guess")
        def _note(self, change):
            self.guesses += (change.new,)

        @traitlets.observe("position")
        def _answer(self, change):
            if self.guess:
                self.position = change.new.after(self.guess, *cb.score(self.guess, "mint"))

    panel = Playing(WORDS, strategy="simple")
    Screen(panel).reply(*cb.score("bond", "mint"))
    assert panel.position.solved and panel.guesses == ("mint", None)
    given = Playing(WORDS, strategy="simple", position=cb.start(WORDS).after("cold", 0, 0))
    assert "Found in 3" in Screen(given).text and given.position.solved


class Strict(SolverPanel):
    @traitlets.validate("position")
    def _one_turn(self, proposal):
        if len(proposal.value.turns) > 1:
            raise traitlets.TraitError("One turn is all.")
        return proposal.value

    @traitlets.validate("strategy")
    def _never_entropy(self, proposal):
        return {"entropy": "minimax", "random": None}.get(proposal.value, proposal.value)


def test_a_validator_refuses_from_either_side():
    panel = Strict(WORDS, strategy="simple")
    screen, twin, positions = Screen(panel), SolverPanel(panel), heard(panel, "position")
    screen.reply(2, 0)
    far = panel.position.after("cold", 3, 0)
    screen.reply(3, 0)
    assert "One turn is all." in screen.text and len(screen.rows) == 1
    with pytest.raises(traitlets.TraitError, match="One turn"):
        panel.position = far
    with pytest.raises(traitlets.TraitError, match="One turn"), panel.hold_trait_notifications():
        panel.strategy, panel.position = last, far
    with pytest.raises(traitlets.TraitError, match="One turn"):
        Strict(panel, strategy=last, position=far)
    with pytest.raises(cb.CowsBullsError, match="Expected a Position"):
        panel.position = "bond=2/0"
    assert positions == [panel.position] == [twin.position]
    assert panel.strategy == twin.strategy == "simple"
    twin.position = far
    assert panel.position == far and len(screen.rows) == 2


def test_a_validator_changes_a_value_for_the_visitor_too():
    panel = Strict(WORDS, strategy="entropy")
    screen, twin = Screen(panel), SolverPanel(panel)
    assert panel.strategy == twin.strategy == "minimax"
    panel.strategy = "simple"
    screen.submit("strategy", strategy="entropy")
    with pytest.raises(cb.CowsBullsError, match="not NoneType"):
        panel.strategy = "random"
    assert panel.strategy == twin.strategy == screen.form("strategy")["strategy"] == "minimax"


def test_a_subclass_may_have_its_own_default():
    class Simple(SolverPanel):
        @traitlets.default("strategy")
        def _simple(self):
            return "simple"

    panel = Simple(WORDS)
    assert SolverPanel(panel).strategy == "simple"
    panel.strategy = last
    assert panel.strategy is last and panel.guess == "mint"


def test_held_changes_arrive_together():
    solver = SolverPanel(WORDS, strategy="simple")
    changes = [heard(solver, name) for name in ("position", "strategy", "guess")]
    with solver.hold_trait_notifications():
        solver.position = solver.position.after("fish", 0, 0)
        solver.position = position = solver.position.after("bond", 2, 0)
        solver.strategy = last
        solver._switchboard.refresh()  # as the end of a job does
        assert changes == [[], [], []]
    assert changes == [[position], [last], ["cord"]] and Screen(solver).asked == "cord"


def test_the_table_is_the_one_on_show_and_is_never_behind():
    solver = SolverPanel(cb.start().after("sate", 0, 2), strategy="simple")
    data = DataPanel(solver)
    screen = Screen(data)
    assert "257" in screen.text
    data.table.loc[0, "before"] = 98_765
    screen.act("seen")
    assert "98,765" in screen.text
    solver.position = solver.position.after("lord", 0, 0)
    assert data.table.equals(cb.turn_table(solver.position))


@pytest.mark.parametrize("kind", [SolverPanel, GamePanel, DataPanel, ComparePanel, App])
def test_an_unknown_keyword_is_refused(kind):
    with pytest.raises(cb.CowsBullsError, match="no trait 'foo'"):
        kind(foo=1)


def test_no_private_name_of_a_widget_is_overridden():
    app, plain = App(WORDS), anywidget.AnyWidget()
    theirs = {name for name in dir(plain) if name.startswith("_") and not name.startswith("__")}
    for widget in (app, *app.children):
        ours = [cls for cls in type(widget).__mro__[1:] if cls.__module__.startswith("cowsbulls")]
        source = "".join(map(inspect.getsource, [*ours, App]))
        names = re.findall(r"^    (?:def )?(_\w+)|self\.(_\w+)", source, re.MULTILINE)
        assert theirs.intersection(map("".join, names)) <= {"_esm", "_css"}


def test_widgets_can_be_embedded_while_an_app_is_alive_and_no_secret_goes_with_them():
    visit = Visit(words=cb.WordList(["bond", "zyqx"]))
    visit.visitor.restore({"game": Shelf(cb.Game(visit.visitor.words(), "zyqx"))})
    visit.tab("Solver").reply(4, 0, own="bond")
    visit.tab("Game").play("bond")
    for views in (ipywidgets.IntSlider(), visit.app):
        embed_minimal_html(page := io.StringIO(), views)
        assert "Guesses so far" in page.getvalue() and "zyqx" not in page.getvalue().lower()
