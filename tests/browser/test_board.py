"""Typing on the Game's board, in Chromium."""

from playwright.sync_api import expect

import cowsbulls as cb
from tests.browser.player import PHONE, Player

PASTE = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", text);
  const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
  document.activeElement.dispatchEvent(event);
}"""


def test_keys_paste_and_an_input_method_reach_the_row(browser, server):
    with Player(browser, f"{server}#{cb.challenge_code(cb.word_list(), 'bond')}") as player:
        page, game = player.ready().page, player.panel("Game")
        row = game.locator(".cb-typed .cb-word")
        expect(game).to_contain_text("You are challenged")
        page.evaluate("window.actions = 0; addEventListener('cb:action', () => actions++)")
        page.evaluate("document.activeElement.blur()")
        page.keyboard.type("xq")
        page.keyboard.press("ArrowLeft")
        page.keyboard.type("zvv")
        expect(row).to_have_text("XQZV")
        assert page.evaluate("actions") == 0  # typing needs no round trip
        page.keyboard.press("Enter")
        expect(game).to_contain_text("XQZV is not in the word list")
        expect(row).to_have_text("XQZV")
        page.keyboard.press("Backspace")
        expect(row).to_have_text("XQZ")
        for _ in range(3):
            page.keyboard.press("Backspace")

        page.get_by_role("tab", name="Game").focus()
        page.evaluate(PASTE, " Cold\n")
        page.keyboard.press("Enter")
        player.expect_turns("Game", 1)

        devtools = player.context.new_cdp_session(page)
        composing = {"text": "min", "selectionStart": 3, "selectionEnd": 3}
        devtools.send("Input.imeSetComposition", composing)
        expect(row).to_have_text("MIN")
        devtools.send("Input.insertText", {"text": "mint"})
        page.keyboard.press("Enter")
        player.expect_turns("Game", 2)
        assert player.board("Game") == [("cold", (2, 0)), ("mint", (1, 0))]

        player.tab("Solver")
        player.tab("Solver")  # the focus is now on the tab
        page.keyboard.type("13")
        page.keyboard.press("Backspace")
        page.keyboard.type("2\n")
        player.expect_turns("Solver", 1)
        assert player.board("Solver")[0][1] == (1, 2)

        # Keys that follow a click on a tab wait for that tab.
        page.evaluate("""() => {
            [...document.querySelectorAll("[role=tab]")][1].click();
            for (const key of [..."fish", "Enter"]) {
                const event = new KeyboardEvent("keydown", { key, bubbles: true });
                document.activeElement.dispatchEvent(event);
            }
        }""")
        player.expect_turns("Game", 3)

        for place in ("data", "compare", "game", "solver"):
            page.goto(f"{server}#{place}")
            expect(player.panel(place.title())).to_be_visible()
        expect(page.get_by_role("img", name="Candidates left")).to_be_visible()
        page.set_viewport_size({"width": 800, "height": 720})
        expect(page.locator(".cb-side")).to_have_count(0)


def test_greek_digits_and_hebrew_by_taps(browser, server):
    greek = cb.WordList(["φως", "σοκ", "ζωή"], cb.Rules(3))
    with Player(browser, f"{server}#{cb.challenge_code(greek, 'φως')}", **PHONE) as player:
        game = player.ready().panel("Game")
        expect(game).to_contain_text("three-letter")
        for guess in ("σοκ", "φωσ"):
            player.guess(guess)
        assert [reply for _, reply in player.board("Game")] == [(0, 1), (3, 0)]

        player.page.goto(f"{server}#{cb.challenge_code(cb.word_list('digits'), '0917')}")
        expect(game).to_contain_text("a code of four")
        for guess in ("1234", "0917"):
            player.guess(guess)
        expect(game).to_contain_text("You got it in 2!")

        hebrew = cb.WordList(["שלום", "ספרד", "חתול"])
        player.page.goto(f"{server}#{cb.challenge_code(hebrew, 'שלום')}")
        expect(game).to_contain_text("3 words")
        player.guess("ספרד")
        player.page.get_by_role("button", name="ח", exact=True).tap()
        played, typed = (game.locator(f"{row} .cb-tile") for row in (".turn", ".typing"))
        expect(typed.first).to_have_text("ח")
        places = [[tile.bounding_box()["x"] for tile in row.all()] for row in (played, typed)]
        assert places[0] == places[1] == sorted(places[0], reverse=True)
