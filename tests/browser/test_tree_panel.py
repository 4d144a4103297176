"""The panel that walks a tree, under plain Voila."""

import pytest
from playwright.sync_api import expect

from tests import serving
from tests.browser.player import PHONE, Player

CELL = """
import cowsbulls as cb
from cowsbulls.ui import TreePanel
TreePanel(cb.tree_of("best"))
"""


@pytest.mark.slow
def test_a_tree_is_walked_under_voila_on_a_phone(browser, tmp_path):
    notebook = serving.write_notebook(tmp_path / "tree.ipynb", CELL)
    with (
        serving.serving_with_voila(notebook) as voila,
        Player(browser, voila.url, **PHONE) as player,
    ):
        page, chart = player.page, player.page.locator(".widget-image")
        expect(page.get_by_text("The tree plays PATS")).to_be_visible()
        first = chart.get_attribute("src")
        page.get_by_role("button", name="0/2").tap()
        expect(page.get_by_text("The tree plays TEAM")).to_be_visible()
        expect(page.get_by_role("cell", name="serf", exact=True)).to_be_visible()
        expect(chart).not_to_have_attribute("src", first)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        page.get_by_role("button", name="Back").tap()
        expect(page.get_by_text("The tree plays PATS")).to_be_visible()
        page.get_by_placeholder("Type a word").press_sequentially("spat\n")
        expect(page.get_by_text("The tree finds SPAT with guess 2")).to_be_visible()
