"""A regular's first days, by taps on a small phone."""

import datetime

from playwright.sync_api import expect

import cowsbulls as cb
from tests.browser.player import PHONE, Player

SIDEWAYS = {"width": 640, "height": 360}
CONTROLS = ".cb :is(button, select, input, summary, a):visible"
# As many as each first screen had in 0.1.0.
MOST_CONTROLS = {"Solver": 19, "Game": 41}


def arrive(browser, url, moment):
    player = Player(browser, "about:blank", **PHONE, timezone_id="UTC", reduced_motion="reduce")
    player.context.grant_permissions(["clipboard-read", "clipboard-write"])
    player.page.clock.set_fixed_time(moment)
    player.page.goto(url)
    return player.ready()


def all_in_view(player, selector, count):
    parts = player.panel("Game").locator(selector)
    expect(parts).to_have_count(count)
    for part in parts.all():
        expect(part).to_be_in_viewport(ratio=0.98)
    assert player.page.evaluate("[scrollX, scrollY]") == [0, 0]


def test_from_the_example_to_a_daily_of_eight_guesses(browser, server):
    with arrive(browser, server, "2026-03-10T21:30Z") as player:
        page, game, how = player.page, player.panel("Game"), player.panel("How to play")
        expect(how).to_be_in_viewport(ratio=1)
        expect(how).to_contain_text("never tell which letters")
        player.asked()
        assert (
            page.locator(CONTROLS).count() - how.locator("button").count()
            <= MOST_CONTROLS["Solver"]
        )
        player.button("You guess mine")
        expect(game).to_contain_text("10 March 2026")
        all_in_view(player, ".typing, .blank", 8)
        assert page.locator(CONTROLS).count() <= MOST_CONTROLS["Game"]

        for word in ("sort", "mind", "lake", "cups", "wavy", "heal", "deal", "meal"):
            player.guess(word)
        for button in ("Hint", "K: no mark", "K: in"):
            player.button(button)
        expect(game.locator(".placed")).to_have_text(["K", "K"])  # the tile and the key
        for size in (SIDEWAYS, PHONE["viewport"]):
            page.set_viewport_size(size)
            all_in_view(player, ".turn, .typing, .cb-keys", 10)

        player.guess("veal")
        expect(game).to_contain_text(f"You 9, Best {len(cb.play_out('best', 'veal').turns)}")
        expect(game).to_contain_text("Next daily in 2:30:00")
        all_in_view(player, ".turn, .cb-end", 10)
        player.button("Share")
        expect(game).to_contain_text("Copied")
        shared = page.evaluate("navigator.clipboard.readText()")
        assert "daily 2026-03-10" in shared and shared.endswith("🟢🟢🟢⬜\n🟢🟢🟢🟢")
        assert player.errors == []


def test_a_past_daily_hard_mode_and_midnight(browser, server):
    with arrive(browser, f"{server}#daily=2026-03-09.", "2026-03-10T23:50Z") as player:
        page, game = player.page, player.panel("Game")
        expect(game).to_contain_text("9 March 2026")
        player.guess(cb.daily_game(datetime.date(2026, 3, 9)).secret)
        page.goto(f"{server}#daily=2026-03-11")
        expect(game).to_contain_text("11 March 2026 is not out yet")

        player.button("More")
        player.press(page.get_by_label("Hard mode"))
        page.get_by_label("Date of a past daily").fill("2026-03-10")
        player.button("Play that day")
        expect(game).to_contain_text("10 March 2026")
        player.guess("meal")
        player.enter("fish")
        expect(game).to_contain_text("FISH does not fit the reply to guess 1, MEAL")

        page.clock.set_fixed_time("2026-03-11T00:01Z")
        expect(game.get_by_role("button", name="10 Mar")).to_be_visible()
        player.reload().expect_turns("Game", 1)
        expect(game.locator(".cb-typed .cb-word")).to_have_text("")  # gone with its reason
        player.button("Daily")
        expect(game).to_contain_text("11 March 2026")
        player.button("10 Mar")
        player.expect_turns("Game", 1)
        player.guess("veal")
        assert "hard mode" in page.get_by_label("Your result").input_value()
        player.button("Statistics")
        expect(game.locator(".cb-figures")).to_contain_text("1 daily streak")
        expect(game).to_contain_text("2 played, 2 won")


def test_a_first_visit_by_a_link_has_the_example_and_the_keys_in_view(browser, server):
    with arrive(browser, f"{server}#daily", "2026-03-10T21:30Z") as player:
        expect(player.panel("How to play")).to_be_in_viewport(ratio=1)
        all_in_view(player, ".cb-modes, .typing, .cb-keys", 3)
        player.guess("sort")
        all_in_view(player, ".cb-intro, .turn, .typing, .blank, .cb-keys", 10)
