"""The app under real Voila, in Chromium."""

import csv
import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from cowsbulls import score
from tests.browser.player import PHONE, Player

# The Game never holds a plain plural.
NEVER_SECRETS = "cats dogs hens owls pigs rams bats figs huts jaws kids mops".split()  # noqa: SIM905


def test_a_solver_game_and_a_game_to_the_win_with_their_data(browser, server):
    with Player(browser, server) as player:
        player.hold("bond")
        expect(player.panel("Solver")).to_contain_text("Found in")
        turns = player.board("Solver")
        assert turns[-1] == ("bond", (4, 0))

        data = player.tab("Data")
        expect(data.get_by_label("Turn by turn").locator("tbody tr")).to_have_count(len(turns))
        chart = data.get_by_role("img", name="Candidates left")
        expect(chart).to_be_visible()
        assert chart.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
        with player.page.expect_download() as download:
            player.button("Download CSV")
        rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
        assert [row["guess"] for row in rows] == [guess for guess, _ in turns]

        player.tab("Game")
        secret = player.find_the_word()
        expect(player.tab("Data").locator("tbody tr").last).to_contain_text(secret.upper())

        assert player.errors == []
        assert [url for url in player.requests if not url.startswith((server, "blob:"))] == []


def test_a_slip_is_repaired_and_both_games_survive_a_reload(browser, server):
    with Player(browser, server) as player:
        solver = player.panel("Solver")
        player.choose_strategy("simple")
        expect(solver.locator(".cb-ask .cb-word")).to_have_accessible_name("ABED")
        player.reply(0, 0)  # BOND gives 1/1
        while "looking further" not in solver.inner_text():
            player.reply(*score(player.asked(), "bond"))
        before = player.board("Solver")
        player.tab("Game")
        player.guess("cats")
        game = player.board("Game")

        player.reload()
        player.expect_turns("Game", 1)
        assert player.board("Game") == game
        player.find_the_word()
        player.tab("Solver")
        assert player.board("Solver") == before
        player.button("Repairs")
        expect(solver).to_contain_text("Pick what happened")
        if solver.get_by_role("button", name="More").count():
            player.button("More")
        player.button("If ABED was 1 cow, 1 bull")
        expect(solver).not_to_contain_text("looking further")
        player.hold("bond")
        expect(solver.locator(".win")).to_contain_text("BOND")


def test_a_challenge_link_is_opened_by_a_second_visitor(browser, server):
    with Player(browser, server) as host:
        host.tab("Game")
        host.button("More games")
        host.page.get_by_label("Your secret").fill("jowl")
        host.button("Make a link")
        link = host.page.get_by_label("Challenge link").input_value()
        with Player(browser, link) as friend:
            expect(friend.panel("Game")).to_contain_text("You are challenged")
            friend.guess("howl")
            assert friend.board("Game") == [("howl", (3, 0))] and host.board("Game") == []
            stored = friend.page.evaluate("JSON.stringify(localStorage)")
            seen = [link, stored, friend.page.content(), *map(str, friend.frames)]
            assert "howl" in str(friend.frames) and "jowl" not in "".join(seen).lower()
            friend.guess("jowl")
            expect(friend.panel("Game")).to_contain_text("You got it in 2!")


@pytest.mark.slow
def test_whole_games_by_touch_at_360_pixels(browser, server):
    with Player(browser, server, **PHONE) as player:
        page = player.page

        def fits():
            assert page.evaluate("[document.documentElement.scrollWidth, innerWidth]") == [360, 360]
            heights = page.locator(
                ".cb :is(button:not(.cb-tile), select, .cb-pad input):visible"
            ).evaluate_all("all => all.map(control => control.offsetHeight)")
            assert min(heights) >= 44

        player.hold("jays")
        expect(player.panel("Solver").locator(".win")).to_be_in_viewport()
        fits()
        game = player.tab("Game")
        keys = game.get_by_role("group", name="Keyboard")
        place = keys.bounding_box()
        for guess in NEVER_SECRETS:
            player.guess(guess)
            expect(game.locator("tr.turn").last).to_be_in_viewport(ratio=0.99)
            expect(keys).to_be_in_viewport(ratio=0.99)
            assert keys.bounding_box() == place
            expect(game.get_by_role("status").filter(has_text=f"{guess.upper()}: ")).to_have_count(
                1
            )
        expect(page.get_by_label("Type a guess")).to_have_attribute("inputmode", "none")
        fits()
        assert (
            game.evaluate("e => getComputedStyle(e.closest('.cb')).touchAction") == "manipulation"
        )
        player.find_the_word()
        for name in ("Game", "Data", "Compare", "Settings"):
            expect(player.tab(name)).not_to_contain_text("Counting")
            fits()


def test_whole_games_by_keyboard_alone(browser, server):
    with Player(browser, server) as player:
        keys = player.page.keyboard

        def reply(cows, bulls):
            turns = len(player.board("Solver"))
            keys.type(f"{cows}{bulls}\n")
            player.expect_turns("Solver", turns + 1)

        player.asked()
        keys.type("1\n")
        expect(player.panel("Solver")).to_contain_text("Choose both counts")
        expect(player.page.locator(".cb-ask")).to_be_focused()
        player.hold("fish", reply)
        expect(player.panel("Solver")).to_contain_text("Found in")
        tab = player.page.get_by_role("tab", name="Game")
        for _ in range(20):
            keys.press("Shift+Tab")
            if tab.evaluate("tab => tab === document.activeElement"):
                break
        keys.press("Enter")

        field = player.page.get_by_label("Type a guess")
        expect(field).to_be_focused()
        keys.type("cats\nowls\nxqzv\n")  # faster than the kernel answers
        expect(player.panel("Game")).to_contain_text("XQZV is not in the word list")
        assert [guess for guess, _ in player.board("Game")] == ["cats", "owls"]
        player.page.get_by_role("button", name="Hint").focus()
        keys.type("hens\n")
        player.expect_turns("Game", 3)
        player.find_the_word()
        for _ in ("Share", "Review", "New game"):
            keys.press("Tab")
        keys.press("Enter")
        player.expect_turns("Game", 0)
        expect(field).to_be_focused()


def test_one_date_is_one_word_in_any_time_zone(browser, server):
    seen = []
    # 11 March in both places, at moments that are different dates in Greenwich.
    for zone, moment in [
        ("Asia/Tokyo", "2026-03-10T16:00Z"),
        ("America/Lima", "2026-03-12T03:00Z"),
    ]:
        with Player(browser, server, timezone_id=zone) as player:
            player.page.clock.set_fixed_time(moment)
            game = player.tab("Game")
            player.button("Daily")
            expect(game).to_contain_text("puzzle for 11 March 2026")
            player.button("Give up")
            player.button("Show me the word")
            seen.append(game.locator(".cb-end .cb-word").get_attribute("aria-label"))
    assert seen[0] == seen[1]


def test_an_upload_past_a_megabyte_and_damaged_storage(browser, server):
    with Player(browser, server) as player:
        player.asked()
        player.page.evaluate("localStorage['cowsbulls:stats'] = '<img src=x onerror=alert(1)>'")
        player.reload()
        expect(player.page.get_by_role("alert")).to_contain_text("It is kept as it is")
        settings = player.tab("Settings")
        content = ("wochenende\n" * 120_000 + "Käse\nweiß\n").encode()
        settings.get_by_label("Load a word list").set_input_files(
            {"name": "wörter.txt", "mimeType": "text/plain", "buffer": content}
        )
        expect(settings).to_contain_text("KÄSE, WEIß")
        player.button("Apply")
        player.tab("Game")
        player.find_the_word(["käse", "weiß"])
        stored = json.loads(player.page.evaluate("JSON.stringify(localStorage)"))
        assert stored["cowsbulls:stats"].startswith("<img") and "cowsbulls:game" in stored


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.slow
def test_axe_finds_nothing_serious(browser, server, theme):
    with Player(browser, server, color_scheme=theme, reduced_motion="reduce") as player:
        found = []

        def audit(sign):
            expect(player.page.locator(".cb:visible").last).to_contain_text(sign)
            expect(player.page.locator(".cb-wait:visible")).to_have_count(0)
            results = Axe().run(player.page, ".cb-app").response
            assert results["passes"]
            found.extend(
                (sign, violation["id"], [node["html"] for node in violation["nodes"]])
                for violation in results["violations"]
                if violation["impact"] in ("serious", "critical")
            )

        player.reply(0, 2)
        expect(player.page.locator(".cb").first).to_have_attribute("data-theme", theme)
        audit("Guess 2")
        player.tab("Data")
        audit("The next guess")
        player.tab("Solver")
        player.choose_strategy("advanced")
        while "looking further" not in player.panel("Solver").inner_text():
            player.reply(0, 0)
        player.button("My word was")
        player.page.get_by_label("Your word").fill("bond")
        player.button("Check")
        audit("scores")
        player.tab("Game")
        player.guess("cabs")
        for button in ("Hint", "A: ", "B: ", "B: ", "S: ", "How to play"):
            player.button(button)
        expect(player.panel("How to play")).to_be_visible()
        audit("Enter")
        for button in ("Close How to play", "More games"):
            player.button(button)
        audit("Past dailies")
        for button in ("Back to the keys", "Give up", "Keep playing"):
            player.button(button)
        player.find_the_word()
        audit("Next daily")
        player.button("Statistics")
        audit("daily streak")
        compare = player.tab("Compare")
        compare.get_by_label("Entropy", exact=True).uncheck()
        player.button("Run")
        audit("Opener")
        player.tab("Settings")
        audit("Your data")
        assert found == []
