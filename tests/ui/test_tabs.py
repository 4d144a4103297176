"""Several tabs over one browser's storage."""

import json

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import cowsbulls as cb
from cowsbulls.storage import saved
from tests.ui.screen import Visit

LINK = cb.challenge_code(cb.word_list(), "bond")


def two_games(mode="Random"):
    a = Visit()
    a.tab("Game").press(mode)
    b = Visit(a.storage)
    return a, a.tab("Game"), b.tab("Game")


def results(visit):
    return [(r["won"], r["guesses"]) for r in json.loads(visit.storage["stats"])["results"]]


def export(visit):
    screen = visit.tab("Settings")
    screen.press("Export")
    return screen.download[1]


def take_import(visit, content):
    screen = visit.tab("Settings")
    screen.upload("import", "mine.json", content)
    if "Import everything" in screen.text:
        screen.press("Import everything")


def test_a_daily_given_up_in_one_tab_cannot_be_won_in_another():
    visit, a, b = two_games("Daily")
    a.give_up()
    b.play(visit.secret)
    assert "The word was" in b.text and results(visit) == [(False, 0)]


def test_a_tap_in_a_tab_that_is_behind_leaves_the_daily_alone():
    visit, a, b = two_games()
    b.press("Daily")
    b.play("cats", "dogs", "hens")
    a.press("Hint")
    assert "no longer on show" in a.text
    assert len(a.rows) == len(Visit(visit.storage).tab("Game").rows) == 3
    assert visit.visitor.game.hints == []


def test_the_first_win_stands():
    visit, a, b = two_games()
    a.play("cats", "dogs", "hens", visit.secret)
    b.play(visit.secret)
    assert results(visit) == [(True, 4)] and "You got it in 4" in b.text


def test_new_rules_ask_about_a_game_in_another_tab():
    a = Visit()
    b = Visit(a.storage).tab("Settings")
    b.submit("draft", length=3)
    a.tab("Game").play("cats")
    b.press("Apply")
    assert "New rules end the game" in b.text and len(Visit(a.storage).tab("Game").rows) == 1


def test_moves_made_at_the_same_moment_both_count():
    visit, a, b = two_games()
    tap = b.form("guess", word="dogs")
    b.deliver(b.message(**tap))
    a.play("cats")  # so the browser drops the answer to the other tab, and asks again
    b.act(**tap)
    assert [row[0] for row in Visit(visit.storage).tab("Game").rows] == ["CATS", "DOGS"]


def test_an_import_does_not_reopen_a_finished_game():
    for mode in ("Daily", "Random"):
        visit, game, _ = two_games(mode)
        game.play("cats")
        content, secret = export(visit), visit.secret
        visit.tab("Game").give_up()
        take_import(visit, content)
        assert f"The word was {secret.upper()}" in visit.tab("Game").text
        game.press("New game")
        take_import(visit, content)
        assert visit.visitor.game.over or not visit.app.game.position.turns
        assert results(visit) == [(False, 1)]


def test_an_import_leaves_a_different_try_at_the_daily_alone():
    theirs, game, _ = two_games("Daily")
    game.play("cats", "dogs", "hens")
    for played, after in [(["owls"], 1), (["cats"], 3)]:
        ours, game, _ = two_games("Daily")
        game.play(*played)
        take_import(ours, export(theirs))
        assert len(ours.app.game.position.turns) == after


def test_a_solver_that_is_behind_changes_nothing():
    a = Visit()
    screen, other = a.tab("Solver"), Visit(a.storage).tab("Solver")
    other.reply(0, 0)
    screen.press("Allow repeated letters")
    other.press("My own guess")
    other.submit("own", word="mold")
    screen.reply(0, 0)
    assert len(screen.rows) == 1 and screen.asked == "mold"


def test_the_daily_waits_through_new_rules_and_other_games():
    visit, game, _ = two_games("Daily")
    game.play("cats")
    game.press("Random")
    screen = visit.tab("Settings")
    screen.submit("draft", game="digits")
    screen.press("Apply")
    game = Visit(visit.storage).tab("Game")
    game.play("0123")
    game.press("Daily")
    assert [row[0] for row in game.rows] == ["CATS"] and not game.panel.over
    game.press("Random")
    assert [row[0] for row in game.rows] == ["0123"]


def test_a_link_opened_again_carries_on_or_shows_how_it_went():
    visit = Visit(link=LINK)
    visit.screens["game"].play("cats")
    game = Visit(visit.storage, link=LINK).screens["game"]
    game.play("bond")
    game.press("New game")
    game = Visit(visit.storage, link=f"http://localhost/#{LINK}").screens["game"]
    assert "You got it in 2" in game.text
    game.press("New game")
    game.play("cats")
    game = Visit(visit.storage, link=LINK).screens["game"]
    assert "found its word in 2 guesses" in game.text and len(game.rows) == 1
    assert results(visit) == [(True, 2)]


def test_a_link_that_waits_for_an_answer_outlasts_a_reload():
    visit, game, _ = two_games()
    game.play("cats")
    visit.open(LINK)
    again = Visit(visit.storage)
    again.tab("Game").press("Daily", "Random", "End it and start")
    assert again.secret == "bond"


def test_data_follows_the_same_side_after_a_reload():
    visit = Visit()
    visit.tab("Game").play("cats")
    visit.tab("Solver").reply(0, 0)
    visit.tab("Data").press("Game")
    assert Visit(visit.storage).app.data.position.turns[0].guess == "cats"


def test_opening_a_tab_writes_nothing():
    visit = Visit()
    visit.tab("Game").play("cats")
    visit.tab("Solver").reply(0, 0)
    assert Visit(visit.storage).header.answer["store"] == {}


TABS = st.integers(0, 1)
NEVER_SECRETS = ["cats", "dogs", "hens", "owls", "pigs", "rams"]
FAULTS = st.sampled_from(["none", "answer lost", "doubled", "dropped", "reload"])


class TwoTabs(RuleBasedStateMachine):
    """Each tab acts on what it last drew. Everything is judged by what the browser stores."""

    def __init__(self):
        super().__init__()
        self.storage = {}
        self.tabs = [self.load(), self.load()]
        self.dropped = {}  # by tab: the screen and the action that it must send again
        self.exports = []
        self.turns = {}  # by game or day: every guess that has been stored
        self.results = {}
        self.replies = 0

    def load(self):
        visit = Visit(self.storage)
        for screen in (visit.screens["game"], visit.screens["solver"]):
            screen.act("seen", alone=True)
        visit.app.solver.strategy = "simple"
        visit.header.act("seen")
        return visit

    def stored(self, kind):
        return saved.loads(kind, self.storage[kind]) if kind in self.storage else None

    def settle(self, tab):
        """A tab sends its next action only when the last has been answered."""
        if tab in self.dropped:
            screen, values = self.dropped.pop(tab)
            screen.act(**values)
            self.check_taken(screen, values)

    def send(self, tab, name, values, fault):
        self.settle(tab)
        screen = self.tabs[tab].screens[name]
        message = screen.message(**values)
        # A message that is lost on the way there is sent again, and so arrives once.
        answer = screen.deliver(message)
        if fault in ("answer lost", "doubled"):
            assert screen.deliver(message) == answer
        if fault == "reload":
            self.tabs[tab] = self.load()
            screen = self.tabs[tab].screens[name]
            screen.act(**values)
            self.check_taken(screen, values)
        elif fault == "dropped":
            self.dropped[tab] = screen, values
        else:
            screen.keep(answer)
            self.check_taken(screen, values)

    def check_taken(self, screen, values):
        if values["action"] == "guess" and not screen.answer["refused"]:
            games = self.stored("game")
            (game,) = [g for g in (games.other, games.daily) if g and g.id == values["step"]]
            assert [guess for guess, _ in game.position.turns].count(values["word"]) == 1
        self.nothing_is_lost()

    @rule(tab=TABS, word=st.sampled_from([*NEVER_SECRETS, ""]), fault=FAULTS)
    def guess(self, tab, word, fault):
        game = self.tabs[tab].visitor.game
        self.send(
            tab, "game", {"action": "guess", "word": word or game.secret, "step": game.id}, fault
        )

    @rule(tab=TABS, fault=FAULTS)
    def give_up(self, tab, fault):
        self.send(tab, "game", {"action": "give_up", "step": self.tabs[tab].visitor.game.id}, fault)

    @rule(tab=TABS, label=st.sampled_from(["Daily", "Random", "New game", "End it"]), fault=FAULTS)
    def press(self, tab, label, fault):
        screen = self.tabs[tab].screens["game"]
        if label in screen.text:
            self.send(tab, "game", screen.button(label), fault)

    @rule(tab=TABS, fault=FAULTS)
    def reply(self, tab, fault):
        screen = self.tabs[tab].screens["solver"]
        if screen.page.select_one(".cb-ask"):
            self.send(tab, "solver", screen.form("reply", cows=0, bulls=1), fault)

    @rule(tab=TABS, repeats=st.sampled_from(["no", "once"]))
    def new_rules(self, tab, repeats):
        self.settle(tab)
        screen = self.tabs[tab].tab("Settings")
        screen.submit("draft", repeats=repeats)
        if "Apply" in screen.text:
            screen.press("Apply")
            if "End it and apply" in screen.text:
                screen.press("End it and apply")
                self.replies = 0

    @rule(tab=TABS)
    def export(self, tab):
        self.settle(tab)
        self.exports.append(export(self.tabs[tab]))

    @precondition(lambda self: self.exports)
    @rule(tab=TABS)
    def take_import(self, tab):
        self.settle(tab)
        replaced = self.stored("game").other
        take_import(self.tabs[tab], self.exports[0])
        self.replies = 0
        if self.stored("game").other.id != replaced.id:  # the person agreed to that
            self.turns.pop(replaced.id, None)
            self.turns.pop(self.stored("game").other.id, None)

    @rule(tab=TABS)
    def reload(self, tab):
        self.settle(tab)
        self.tabs[tab] = self.load()

    @invariant()
    def nothing_is_lost(self):
        games, stats, solving = map(self.stored, ("game", "stats", "solver"))
        results = {result.day or result.id: result for result in (stats.results if stats else ())}
        assert self.results.items() <= results.items(), "a finished result changed"
        self.results = results

        held = {game.day or game.id: game for game in (games.other, games.daily) if game}
        for key, game in held.items():
            played, before = [guess for guess, _ in game.position.turns], self.turns.get(key, [])
            assert played[: len(before)] == before, "a turn was lost"
            assert game.over == (key in results), "a finished game is open again"
            self.turns[key] = played
        for key, played in self.turns.items():
            assert key in held or not played or results[key].guesses == len(played)

        assert len(solving.position.turns) >= self.replies, "a reply was lost"
        self.replies = len(solving.position.turns)


TestTwoTabs = TwoTabs.TestCase
TestTwoTabs.settings = settings(max_examples=15, stateful_step_count=25)
