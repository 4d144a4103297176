"""An action does what it showed when it was pressed, or says that it did not."""

import json
import re

import pytest

import cowsbulls as cb
from cowsbulls.lists.recipe import Recipe
from tests.ui.screen import Visit

SMALL = cb.WordList(["bond", "cold", "cord", "fish", "mint"])


def after_a_pause(visit, tab, tap, words=None):
    """The tap reaches a new kernel, with the stored games, before any tab is opened."""
    again = Visit(dict(visit.storage), words)
    again.screens[tab].act(**tap)
    return again.tab(tab.title())


def solver(*turns):
    visit = Visit()
    screen = visit.tab("Solver")
    screen.submit("strategy", strategy="simple")
    for word, cows, bulls in turns:
        screen.reply(cows, bulls, own=word)
    screen.act("drawer")
    return visit, screen


def test_an_offer_to_swap_goes_with_the_guess_that_it_was_for():
    screen = Visit().tab("Solver")
    screen.reply(3, 1)
    offer = screen.button("Names the other way round")
    screen.press("My own guess")
    screen.submit("own", word="mind")
    assert "other way round" not in screen.text
    screen.act(**offer)
    assert "Nothing was done" in screen.text and (screen.rows, screen.asked) == ([], "mind")


def test_an_offer_to_swap_goes_when_python_changes_the_guess():
    visit = Visit()
    screen = visit.tab("Solver")
    screen.reply(3, 1)
    visit.app.solver.strategy = "simple"
    assert "other way round" not in screen.text


def swap():
    visit, screen = solver()
    screen.reply(3, 1)
    return visit, screen, screen.button("Names the other way round")


def repair():
    visit, screen = solver(("cats", 3, 0), ("bats", 0, 0))
    screen.press("Repairs")
    return visit, screen, screen.button("If ")


def accept():
    visit, screen = solver(("cats", 0, 0))
    screen.press("My word was")
    screen.submit("reveal", word="zorp")
    return visit, screen, screen.button("Add ZORP")


def edit():
    visit, screen = solver(("cats", 0, 0), ("lord", 0, 1))
    return visit, screen, screen.button("Correct the reply to CATS")


def correct(cows, bulls):
    visit, screen, tap = edit()
    screen.act(**tap)
    return visit, screen, screen.form("reply", cows=cows, bulls=bulls)


def bad_own_guess():
    visit, screen = solver()
    screen.press("My own guess")
    return visit, screen, screen.form("own", word="toolong")


def in_game(opener, action, word):
    visit = Visit()
    screen = visit.tab("Game")
    screen.play("cats")
    screen.press(opener)
    return visit, screen, screen.form(action, word=word)


def offer():
    visit = Visit()
    screen = visit.tab("Game")
    screen.play("cats" if visit.secret != "cats" else "bond")
    screen.press("More", "Evil")
    return visit, screen, screen.button("End it and start")


def in_data():
    visit, _ = solver(("cats", 0, 0))
    screen = visit.tab("Data")
    return visit, screen, screen.button("Show")


@pytest.mark.parametrize(
    "prepare",
    [
        swap,
        repair,
        accept,
        edit,
        lambda: correct(1, 0),
        lambda: correct(3, 1),
        bad_own_guess,
        lambda: in_game("Why not", "why_not", "bond"),
        lambda: in_game("More", "make_link", "bond"),
        offer,
        in_data,
    ],
)
def test_a_new_kernel_does_what_the_old_one_would_have(prepare):
    visit, screen, tap = prepare()
    before = screen.text
    new = after_a_pause(visit, screen.panel._line["panel"], tap)
    screen.act(**tap)
    old, new = (re.sub(r"challenge=\S+", "", each.text) for each in (screen, new))  # salted
    assert before != old == new and "Nothing was done" not in new


@pytest.mark.parametrize("prepare", [swap, repair, accept, edit, bad_own_guess, in_data])
def test_an_action_on_a_game_that_another_tab_has_moved_says_so(prepare):
    visit, screen, tap = prepare()
    other = Visit(visit.storage).tab("Solver")
    other.reply(0, 0, own="jump")
    stored = dict(visit.storage)
    screen.act(**tap)
    assert "Nothing was done" in screen.text and visit.storage == stored


def test_a_double_tap_is_done_once_and_keeps_its_message():
    _, screen, tap = swap()
    screen.act(**tap)
    screen.act(**tap)
    assert len(screen.rows) == 1 and "now swapped" in screen.text


def test_a_reply_is_not_played_on_another_list():
    visit = Visit()
    screen, other = visit.tab("Solver"), Visit(visit.storage)
    tap = screen.form("reply", cows=0, bulls=0)
    other.visitor.change_rules(Recipe(repeats="every"))
    other.header.act("seen")
    screen.act(**tap)
    assert "Nothing was done" in screen.text and not screen.rows


def test_yes_starts_only_the_game_that_was_offered():
    visit, screen, tap = offer()
    other = Visit(visit.storage).tab("Game")
    other.press("Keep playing", "More", "A new random game")
    screen.act(**tap)
    assert "Nothing was done" in screen.text and len(screen.rows) == 1


def test_a_download_of_the_solvers_words_takes_no_hint_in_the_game():
    visit, screen, tap = in_data()
    screen.act(**tap)
    download = screen.button("Download the candidates")
    Visit(visit.storage).tab("Game").play("cats")
    screen.act(**download)
    assert "Nothing was done" in screen.text and not visit.visitor.game.hints


def test_compare_says_that_its_results_have_gone():
    visit = Visit(words=SMALL)
    screen = visit.tab("Compare")
    run = screen.form("run", simple="on")
    screen.act(**run)
    download = screen.button("Download")
    assert "Nothing was downloaded" in after_a_pause(visit, "compare", download, SMALL).text
    assert "already ended" in after_a_pause(visit, "compare", {"action": "cancel"}, SMALL).text
    assert "Download" in after_a_pause(visit, "compare", run, SMALL).text
    assert "word list had changed" in after_a_pause(Visit(), "compare", run).text


def test_only_the_unreadable_data_that_was_shown_is_discarded():
    visit = Visit({"stats": "{"})
    tap = visit.header.button("Discard it")
    visit.storage["stats"] = newer = json.dumps({"version": 99})
    visit.header.act(**tap)
    assert "Nothing was done" in visit.header.text and visit.storage["stats"] == newer
