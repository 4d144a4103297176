"""Today's puzzle, past ones, and the streak."""

import datetime

import pytest

import cowsbulls as cb
from tests.ui.screen import Visit
from tests.ui.test_tabs import export, take_import


def on(day, storage, **options):
    """A new visit on that day of March, on the Game's tab."""
    visit = Visit(storage, today=f"2026-03-{day:02}", **options)
    visit.screens["game"].act("greet")
    return visit.tab("Game")


def word(day):
    return cb.daily_game(datetime.date(2026, 3, day)).secret


def streak(game):
    game.press("Statistics")
    count = int(game.page.select_one(".cb-figures b").text)
    game.press("Back to the")
    return count


def test_a_visit_opens_on_todays_puzzle_unless_a_game_is_under_way():
    storage = {}
    on(10, storage).play(word(10))
    game = on(11, storage)
    assert "11 March" in game.text and not game.rows
    game.press("Random")
    game.play("cats")
    assert "I’m thinking" in on(12, storage).text


def test_a_played_daily_and_a_served_list_are_left_as_they_are():
    storage = {}
    game = on(10, storage)
    game.play(word(10))
    assert "Next daily in" in game.text
    game.press("New game")
    assert "I’m thinking" in on(10, storage).text
    assert "I’m thinking" in on(10, {}, words=cb.WordList(["cold", "fish"])).text


def test_midnight_costs_neither_the_daily_nor_the_streak():
    storage = {}
    on(9, storage).play(word(9))
    on(10, storage).play("cats")
    game = on(11, storage)
    assert "10 March" in game.text and streak(game) == 1
    game.press("Daily")
    game.play(word(11))
    game = on(11, storage)
    game.press("10 Mar")
    game.play(word(10))
    assert len(game.rows) == 2 and streak(game) == 3


def test_a_past_daily_counts_as_played_but_not_for_the_streak():
    storage = {}
    on(8, storage).play(word(8))
    on(9, storage)  # looked at, but not begun
    game = on(10, storage)
    game.play(word(10))
    for day, play in [(9, lambda: game.play(word(9))), (7, game.give_up)]:
        game.press("More")
        game.submit("daily", day=f"2026-03-{day:02}")
        play()
    game = on(10, storage)
    game.act("daily", day="2026-03-09")
    assert "You got it in 1" in game.text and "played later" in game.page.textarea.text
    game.press("Statistics")
    assert "1 daily streak 1 best streak Words, 4 letters 4 played, 3 won" in game.text


@pytest.mark.parametrize(
    ("day", "reason"),
    [("2026-03-11", "11 March 2026 is not out yet"), ("2026-02-30", "not a date")],
)
def test_a_day_that_has_no_puzzle_is_refused(day, reason):
    game = on(10, {})
    game.play("cats")
    game.act("daily", day=day)
    assert reason in game.text and len(game.rows) == 1


def test_every_unfinished_daily_outlasts_a_reload_and_an_import():
    theirs, ours = Visit(), Visit()
    for visit, days in [(theirs, (1, 2)), (ours, (3, 4))]:
        for day in days:
            visit.tab("Game").act("daily", day=f"2026-03-0{day}")
            visit.tab("Game").play("cats")
    take_import(ours, export(theirs))
    game = on(10, ours.storage)
    for day in (1, 2, 3, 4):
        game.press("More", f"{day} March 2026")
        assert f"for {day} March" in game.text and len(game.rows) == 1
