import re
import threading

import pytest

import cowsbulls as cb
from cowsbulls.strategies import best
from cowsbulls.ui import SolverPanel, switchboard
from tests import naive
from tests.ui.screen import Screen, Visit


def solver(words=None, strategy="advanced"):
    return Screen(SolverPanel(cb.WordList(words.split()) if words else None, strategy=strategy))


def hold(screen, secret, repeats="every"):
    while screen.page.select_one(".cb-ask"):
        screen.reply(*naive.score(screen.asked, secret, repeats))


@pytest.fixture
def slipped():
    """The word is BOND, and MINT should have been 1/0."""
    screen = solver("bond cold fish mint")
    for guess, cows in [("cold", 2), ("fish", 0), ("mint", 0)]:
        screen.reply(cows, 0, own=guess)
    return screen


def test_best_is_the_default_and_keeps_its_promise():
    screen = Screen(SolverPanel())
    assert "no letter twice" in screen.text and "Never more than 7" in screen.text
    first = [option.text for option in screen.page.select("select > option")]
    assert first == ["Simple", "Advanced", "Best", "Surest"]
    assert "Entropy" in screen.page.select_one("optgroup[label=More]").text
    hold(screen, "jays")
    assert screen.rows[-1][:3] == ["JAYS", "4", "0"] and len(screen.rows) <= 7


@pytest.mark.parametrize(
    ("position", "strategy", "claim"),
    [
        (cb.start(), "best", "Proved optimal"),
        (cb.start().after("pats", 1, 1), "best", "Proved optimal"),
        (cb.start(cb.word_list().with_weights(lambda word: 2)), "best", "Proved optimal"),
        (cb.start(cb.word_list(repeats="every")), "best", "Proved optimal within 7 guesses"),
        (cb.start(cb.word_list("mastermind")), "surest", "Proved optimal within 5 guesses"),
        (cb.start(), "surest", "Proved optimal within 6 guesses"),
        (cb.start(), "advanced", None),
        (cb.start().after("jinx", 3, 0), "best", None),
        (cb.start(cb.WordList(["bond", "cold"])), "best", None),
        # No word with a weight is left here, so Best is back on its tree.
        (cb.start(cb.word_list().with_weights({"cold": 1})).after("pats", 1, 1), "best", None),
    ],
    ids=str,
)
def test_the_solver_claims_just_what_the_trees_record_proves(position, strategy, claim):
    said = re.search("Proved[^:]*", Screen(SolverPanel(position, strategy=strategy)).text)
    assert (said and said[0]) == claim


def test_no_promise_off_the_tree():
    screen = Screen(SolverPanel())
    screen.reply(0, 0, own="quiz")
    assert "Never more" not in screen.text


def test_the_app_says_when_best_is_compiling(monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr(best, "search_is_compiled", compiled.is_set)
    monkeypatch.setattr(switchboard, "ask", lambda *_: compiled.wait() and "cold")
    screen = Screen(SolverPanel(cb.word_list().with_secrets("zqyx")))
    waiting = screen.panel._html
    compiled.set()
    assert "Compiling the search" in waiting
    assert screen.asked == "cold"


def test_the_strategy_can_change_mid_game():
    screen = solver()
    screen.reply(0, 2)
    screen.submit("strategy", strategy="simple")
    assert screen.asked == screen.panel.position.candidates[0] and len(screen.rows) == 1


def test_the_browser_cannot_name_a_function_to_import():
    screen = solver()
    screen.submit("strategy", strategy="os:getcwd")
    assert "Choose one of the strategies" in screen.text


@pytest.mark.parametrize(
    ("reply", "reason"),
    [((3, 1), "no other place"), ((3, 2), "only 4"), ((-1, 0), "below"), ((1, ""), "both counts")],
)
def test_an_impossible_reply_is_refused_and_costs_no_turn(reply, reason):
    screen = solver()
    screen.reply(*reply)
    assert reason in screen.text and screen.rows == []


def test_a_double_tap_answers_one_guess():
    screen = solver()
    tap = screen.form("reply", cows=0, bulls=1)
    for _ in range(2):
        screen.act(**tap)
    assert len(screen.rows) == 1


def test_one_tap_allows_repeats_and_says_how_they_count():
    screen = solver()
    screen.press("Allow repeated letters")
    assert "Repeats count every time" in screen.text
    hold(screen, "book")
    assert "Found in" in screen.text and screen.rows[-1][0] == "BOOK"


def test_a_slip_is_explained_and_repaired_in_one_tap(slipped):
    assert "looking further" in slipped.text and len(slipped.rows) == 3
    slipped.press("Repairs", "If MINT was 1 cow, 0 bulls, your word is BOND")
    assert slipped.asked == "bond"
    assert "looking further" not in slipped.text
    slipped.press("Undo")
    assert "looking further" in slipped.text


def test_an_earlier_reply_can_be_corrected(slipped):
    slipped.press("Correct the reply to COLD")
    slipped.reply(0, 0)
    assert [row[1] for row in slipped.rows] == ["0", "0", "0"]


def test_only_three_repairs_show_until_more_is_pressed():
    screen = solver()
    while "looking further" not in screen.text:
        screen.reply(0, 1)
    screen.press("Repairs")
    assert len(screen.page.select("[data-action=repair]")) == 3
    screen.press("More")
    assert len(screen.page.select("[data-action=repair]")) > 3


def test_playing_on_finds_the_word_and_points_at_the_slip(slipped):
    hold(slipped, "bond")
    assert "Found in" in slipped.text
    assert "Guess 3, MINT, scores 1 cow, 0 bulls; you said 0 cows, 0 bulls" in slipped.text
    assert "N: right place" in slipped.text


@pytest.mark.parametrize("guess", ["sate", "cold"])  # only the first leaves a word
def test_an_impossible_reply_offers_the_swap(guess):
    screen = solver()
    screen.reply(3, 1, own=guess)
    screen.press("Names the other way round")
    assert screen.rows[0][:3] == [guess.upper(), "1", "3"]


@pytest.mark.parametrize("secret", ["grub", "stop", "vlog"])
def test_an_honest_win_is_not_questioned(secret):
    screen = solver(strategy="best")
    hold(screen, secret)
    assert "Found in" in screen.text and "other way round" not in screen.text


@pytest.mark.parametrize(
    ("secret", "rule", "said"),
    [
        ("tree", "every", "TREE repeats a letter"),
        ("tree", "once", "TREE repeats a letter"),
        ("grey", "every", "GREY is a rarer word"),
        ("brie", "every", "BRIE is a rarer word"),
    ],
)
def test_it_goes_on_by_itself_and_names_what_happened(secret, rule, said):
    storage = {}
    screen = Visit(storage).tab("Solver")
    while screen.page.select_one(".cb-ask"):
        screen.reply(*naive.score(screen.asked, secret, rule))
        screen = Visit(storage).tab("Solver")  # a reload at every turn
    assert screen.rows[-1][:4] == [secret.upper(), "4", "0", "1"]
    assert said in screen.text and "off" not in screen.page.select_one("[role=status] h3").text


def test_my_word_was_names_swapped_names_and_blames_no_reply():
    screen = solver()
    for guess in ("cold", "mint"):
        screen.reply(*naive.score(guess, "bond", "every")[::-1], own=guess)
    screen.press("My word was")
    screen.submit("reveal", word="bond")
    assert "the names were swapped" in screen.text and "you said" not in screen.text


def test_when_nothing_is_within_reach_it_asks_for_the_word():
    screen = solver("cold cord")
    for guess in ("cold", "cord"):
        screen.reply(0, 0, own=guess)
    assert screen.panel.guess is None and "No word fits" in screen.text
    screen.submit("reveal", word="mint")
    assert "Every reply was right for MINT" in screen.text


def test_an_unlisted_word_is_checked_added_and_remembered():
    words, storage = cb.WordList(["cold", "cord", "ward", "word"]), {}
    screen = Visit(storage, words).tab("Solver")
    screen.reply(0, 0, own="cold")
    screen.press("My word was")
    screen.submit("reveal", word="Wart")
    assert "Every reply was right for WART" in screen.text
    screen.press("Add WART")
    assert screen.asked == "wart"
    screen = Visit(storage, words).tab("Solver")
    screen.press("Start again")
    assert "wart" in screen.panel.position.candidates


def test_adding_a_word_says_that_the_promise_ends_and_undo_takes_it_back():
    visit = Visit()
    screen = visit.tab("Solver")
    hold(screen, "grey")
    screen.press("Add GREY")
    assert "Best no longer promises 7 guesses" in screen.text
    screen.press("Undo", "Think of another")
    assert visit.visitor.settings.added == () and "Never more than 7" in screen.text


def test_my_own_guess_waits_through_a_correction_and_a_reload():
    storage = {}
    screen = Visit(storage).tab("Solver")
    screen.reply(0, 0)
    screen.press("My own guess")
    screen.submit("own", word="mold")
    screen.press("Correct the reply to")
    screen.reply(0, 1)
    assert screen.asked == Visit(storage).tab("Solver").asked == "mold"


def test_a_wide_screen_has_the_figures_beside_the_board_and_a_narrow_one_none():
    for width, curves in [(1000, 1), (360, 0)]:
        screen = Visit(width=width).tab("Solver")
        screen.reply(0, 2, own="sate")
        labels = [curve["aria-label"] for curve in screen.page.select(".cb-side svg")]
        assert labels == ["Candidates left after each guess: 1854, 257"] * curves


def test_starting_again_can_be_undone(slipped):
    slipped.press("Start again")
    assert slipped.rows == []
    slipped.press("Undo")
    assert len(slipped.rows) == 3


def test_undo_takes_back_the_latest_change_and_leaves_my_own_guess():
    screen = solver()
    screen.reply(0, 0)
    screen.press("My own guess")
    screen.submit("own", word="mold")
    screen.press("Correct the reply to")
    screen.reply(0, 1)
    screen.press("Undo")
    assert (screen.rows[0][2], screen.asked) == ("0", "mold")
    screen.press("Undo")
    assert len(screen.rows) == 1 and screen.asked != "mold"


def test_undo_takes_back_an_added_word_after_a_reload():
    visit = Visit(words=cb.WordList(["cold", "cord"]))
    screen = visit.tab("Solver")
    screen.reply(4, 0, own="mint")
    screen.press("Add MINT")
    visit = Visit(visit.storage, cb.WordList(["cold", "cord"]))
    visit.tab("Solver").press("Undo")
    assert visit.visitor.settings.added == () and len(visit.app.solver.position.turns) == 1


def test_allowing_repeats_keeps_a_list_that_python_set():
    screen = solver()
    screen.panel.position = cb.start(cb.WordList(["bread", "water"], cb.Rules(5)))
    screen.press("Allow repeated letters")
    assert screen.panel.position.candidates == ("bread", "water")
    assert screen.panel.position.rules.repeats == "every"
