"""Second tabs, second taps and a full storage, in Chromium."""

import pytest
from playwright.sync_api import expect

import cowsbulls as cb
from tests.browser.player import PHONE, Player

pytestmark = pytest.mark.slow

FILL = """() => {
  for (let size = 1 << 22, n = 0; size >= 1; ) {
    try { localStorage.setItem(`filler ${n++}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""
# The page hears nothing of other tabs, as if the browser had frozen it.
FREEZE = "Object.defineProperty(document, 'hidden', { get: () => true })"


def test_two_tabs_show_one_truth(browser, server):
    with Player(browser, f"{server}#daily") as a:
        expect(a.ready().panel("Game")).to_contain_text("The puzzle for")
        b = a.another_tab().ready()
        b.guess("cats")
        a.expect_turns("Game", 1)

        b.page.evaluate(FREEZE)
        a.button("Give up")
        a.button("Show me the word")
        word = a.panel("Game").locator(".cb-end .cb-word").get_attribute("aria-label")
        b.page.keyboard.type(f"{word}\n")
        expect(b.panel("Game")).to_contain_text("The word was")
        b.button("Statistics")
        expect(b.panel("Game")).to_contain_text("0 won")

        a.button("Random")
        a.expect_turns("Game", 0)
        a.guess("dogs")
        link = f"{server}#{cb.challenge_code(cb.word_list(), 'bond')}"
        a.page.goto(link)
        expect(a.panel("Game")).to_contain_text("End this game")
        a.reload().button("End it and start")
        a.expect_turns("Game", 0)
        a.guess("cold")
        a.page.goto(link)
        a.guess("bond")
        expect(a.panel("Game")).to_contain_text("You got it in 2!")
        assert a.errors == b.errors == []


def test_a_second_tap_lands_on_nothing_new(browser, server):
    with Player(browser, server, **PHONE) as player:
        page = player.ready().page

        def tap_twice(name, then):
            """The second tap comes just after the answer to the first is drawn."""
            button = page.locator(".cb").get_by_role("button", name=name).first
            button.scroll_into_view_if_needed()
            page.wait_for_timeout(600)
            box = button.bounding_box()
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            # With the clock stopped, a slow machine cannot make the second tap a late one.
            page.evaluate("(now => { performance.now = () => now; })(performance.now())")
            page.touchscreen.tap(x, y)
            expect(then).to_be_visible()
            under = page.evaluate(
                f"document.elementFromPoint({x}, {y}).closest('button')?.textContent"
            )
            page.evaluate("window.actions = 0; addEventListener('cb:action', () => actions++)")
            page.touchscreen.tap(x, y)
            page.wait_for_timeout(100)
            assert page.evaluate("actions") == 0
            page.evaluate("delete performance.now")
            player.point = (x, y)
            return under

        solver = player.panel("Solver")
        for reply in [(0, 0), (2, 1), (1, 0)]:
            player.reply(*reply)
        for name, count in [("cows", 2), ("bulls", 1)]:
            player.press(solver.locator(f"[name={name}][value='{count}']"))
        tap_twice("Confirm", solver.locator("tr.turn").nth(3))
        assert (
            len(player.board("Solver")) == 4 and not solver.locator(":checked[type=radio]").count()
        )

        game = player.tab("Game")
        player.button("Random")
        expect(game).to_contain_text("I’m thinking")
        for guess in ("cats", "dogs", "hens", "owls", "pigs"):
            player.guess(guess)
        settings = player.tab("Settings")
        settings.get_by_label("Length").select_option("5")
        under = tap_twice("Apply", settings.get_by_role("alertdialog"))
        assert under in (None, "End it and apply")
        player.button("Keep playing")

        player.tab("Game")
        player.button("Give up")
        tap_twice("Show me the word", game.get_by_text("The word was"))
        expect(game).to_contain_text("The word was")


def test_a_full_storage_warns_until_there_is_room(browser, server):
    with Player(browser, f"{server}#game") as player:
        page = player.ready().page
        page.evaluate(FILL)
        warning = page.get_by_role("alert")
        for guess in ("cats", "dogs"):
            player.guess(guess)
            expect(warning).to_contain_text("storage is full")
        player.tab("Solver")
        player.tab("Game")
        expect(warning).to_be_visible()
        page.evaluate("localStorage.removeItem('filler 0')")
        expect(warning).to_have_count(0)
        page.keyboard.type("he")
        player.reload().expect_turns("Game", 2)
        expect(page.get_by_label("Type a guess")).to_have_value("he")
