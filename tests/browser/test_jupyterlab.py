"""The app, and a panel alone in a cell, in real JupyterLab."""

import sys

import nbformat
import pytest
from playwright.sync_api import expect

import cowsbulls as cb
from cowsbulls.storage.paths import app_notebook
from tests import serving
from tests.browser.player import Player

# The page says "idle" a moment before cells can run.
KERNEL_READY = """() => {
    const session = window.jupyterapp?.shell.currentWidget?.sessionContext;
    return session?.isReady && session.kernelDisplayStatus === "idle" && !session.pendingInput;
}"""
TALL = {"width": 1300, "height": 4000}
LINKED = """
import ipywidgets
from cowsbulls.ui import DataPanel, SolverPanel

def my_strategy(position):
    return position.candidates[-1]

solver = SolverPanel(cb.start().after("sate", 0, 2), strategy=my_strategy)
data = DataPanel(solver)
left = ipywidgets.IntText(description="Left")
ipywidgets.dlink((solver, "position"), (left, "value"), lambda p: len(p.candidates))
ipywidgets.HBox([solver, data, left])
"""
DOLLARS = """
from IPython.display import HTML
results = cb.compare({"from $5 to $10": "simple"}, cb.WordList(["cold", "warm"]))
display(results, results.games.head(1), results.paths("cold"), HTML("<p>$x$</p>"))
"""


def lab_in(folder, home):
    """`with lab_in(...) as lab`: `cowsbulls lab` on a free port."""
    places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR")
    command = [
        *(sys.executable, "-m", "cowsbulls", "lab", folder, "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", "--port=8899", "--ServerApp.port_retries=200"),
        *("--IdentityProvider.token=", "--LabApp.expose_app_in_browser=True"),
        # Each of these would otherwise ask another host.
        *("--LabApp.extension_manager=readonly", "--LabApp.news_url=None"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    return serving.running(command, env=dict.fromkeys(places, str(home)))


@pytest.mark.slow
def test_jupyterlab(browser, tmp_path):
    notebook = nbformat.read(app_notebook(), 4)
    alone = (
        "import cowsbulls as cb\n"
        "from cowsbulls.ui import GamePanel\n"
        "GamePanel(cb.WordList(['cold', 'warm']))"
    )
    notebook.cells[0].source = notebook.cells[0].source.replace("App()", "(app := App())")
    notebook.cells += map(nbformat.v4.new_code_cell, [alone, LINKED, "app.compare", DOLLARS])
    nbformat.write(notebook, tmp_path / "app.ipynb")
    with (
        lab_in(tmp_path, tmp_path / "home") as lab,
        Player(browser, f"{lab.url}/tree/app.ipynb", viewport=TALL) as player,
    ):
        page = player.page
        page.wait_for_function(KERNEL_READY)
        page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")

        # A digit is also JupyterLab's shortcut for turning a cell into a heading.
        app, game, linked, compare = (page.locator(".jp-CodeCell").nth(n) for n in range(4))
        expect(compare).to_contain_text("Which strategy wins?")  # a tab that the app has hidden
        expect(app.get_by_role("region", name="Compare")).to_have_count(0)
        app.locator(".cb-word.big").click()
        page.keyboard.type("11\n")
        expect(app.locator("tr.turn")).to_have_count(1)
        expect(page.locator(".jp-CodeCell")).to_have_count(5)
        app.get_by_role("tab", name="Data").click()
        expect(app.locator(".cb-chart img").first).to_be_visible()

        expect(linked.get_by_label("Left", exact=True)).to_have_value("257")
        linked.locator(".cb-word.big").click()
        page.keyboard.type("01\n")
        position = cb.start().after("sate", 0, 2)
        left = len(position.after(position.candidates[-1], 0, 1).candidates)
        expect(linked.get_by_label("Left", exact=True)).to_have_value(str(left))
        expect(linked).to_contain_text(f"{left} words left of")

        # A, D and M are JupyterLab's shortcuts too.
        game.get_by_label("Type a guess").click()
        player.find_the_word(["cold", "warm"])
        expect(page.locator(".jp-CodeCell")).to_have_count(5)

        # Nor does it get the keys for which a panel has no use.
        page.keyboard.type("mint")
        linked.locator(".cb-word.big").click()
        page.keyboard.type("1dd")
        game.locator(".cb-card.win h2").click()
        for key in ("x", "b", "ArrowDown", "Shift+M"):
            page.keyboard.press(key)
        expect(page.locator(".jp-CodeCell")).to_have_count(5)

        dollars = page.locator(".jp-CodeCell").last
        expect(dollars.locator("mjx-container")).to_have_count(1)  # the x alone
        expect(dollars.locator("td", has_text="from $5 to $10")).to_have_count(3)

        assert page.evaluate("jupyterapp.shell.currentWidget.context.model.dirty")
        assert game.evaluate("cell => cell.querySelector('.cb').contains(document.activeElement)")
        page.keyboard.press("Control+s")
        serving.wait_until(
            lambda: "widget-view" in (tmp_path / "app.ipynb").read_text("utf-8"), "the save"
        )

        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        for cell in (app, game):
            expect(cell.get_by_role("alert").filter(has_text="Run this cell again")).to_be_visible()
        page.wait_for_function(KERNEL_READY)
        game.get_by_role("alert").click()
        page.keyboard.press("Shift+Enter")
        expect(game.get_by_label("Type a guess")).to_be_attached()
        expect(game).not_to_contain_text("Run this cell again")
