"""Drawers and the real keyboard."""

from playwright.sync_api import expect

from tests.browser.player import PHONE, Player


def test_escape_closes_every_drawer(browser, server):
    with Player(browser, server) as player:
        page = player.ready().page
        player.reply(0, 1)
        opened = page.locator("[aria-expanded=true], [role=alertdialog], tr.editing")
        for tab, buttons in {
            "Solver": ["My own guess", "My word was", "Correct the reply", "How to play"],
            "Game": ["Why not", "Statistics", "More games", "Give up"],
        }.items():
            player.tab(tab)
            if tab == "Game":
                player.guess("vlog")  # accepted, and never a secret
            for button in buttons:
                player.button(button)
                expect(opened.first).to_be_attached()
                page.keyboard.press("Escape")
                expect(opened).to_have_count(0)


def test_a_guess_that_arrives_leaves_the_typing_alone(browser, server):
    with Player(browser, server) as player:
        page, solver = player.ready().page, player.panel("Solver")
        other = player.another_tab().ready()
        page.bring_to_front()
        player.button("My own guess")
        field = solver.get_by_label("Your guess")
        expect(field).to_be_focused()
        page.keyboard.type("cold\n")
        expect(solver.locator(".cb-ask")).to_contain_text("Your guess 1")
        page.keyboard.type("mi")  # a letter finds the field, wherever the focus is
        expect(field).to_have_value("mi")

        # The reply comes from the other tab, so that the next guess surely arrives mid-word.
        expect(other.panel("Solver").locator(".cb-ask")).to_contain_text("Your guess 1")
        other.reply(0, 1)
        page.bring_to_front()
        expect(solver.locator(".cb-ask")).to_contain_text("Guess 2")
        expect(field).to_be_focused()
        page.keyboard.type("nt\n")
        expect(solver.locator(".cb-ask")).to_contain_text("Your guess 2")
        assert player.asked() == "mint"


def test_the_answer_to_a_file_comes_into_view(browser, server):
    with Player(browser, f"{server}#settings", **PHONE) as player:
        damaged = {"name": "games.json", "mimeType": "application/json", "buffer": b"{"}
        player.ready().page.get_by_label("Import").set_input_files(damaged)
        expect(player.panel("Settings").locator(".refused")).to_be_in_viewport(ratio=1)
