"""The app, and a panel alone in a cell, in real JupyterLab."""

import shutil
import sys

import nbformat
from playwright.sync_api import expect

from cowsbulls.storage.paths import app_notebook
from tests import serving
from tests.browser.player import Player

# The page says "idle" a moment before cells can run.
KERNEL_READY = """() => {
    const session = window.jupyterapp?.shell.currentWidget?.sessionContext;
    return session?.isReady && session.kernelDisplayStatus === "idle" && !session.pendingInput;
}"""
TALL = {"width": 1100, "height": 2400}


def test_jupyterlab(browser, tmp_path):
    notebook = nbformat.read(shutil.copy(app_notebook(), tmp_path), 4)
    alone = (
        "import cowsbulls as cb\n"
        "from cowsbulls.ui import GamePanel\n"
        "GamePanel(cb.WordList(['cold', 'warm']))"
    )
    notebook.cells.append(nbformat.v4.new_code_cell(alone))
    nbformat.write(notebook, tmp_path / "app.ipynb")
    settings = tmp_path / "home"
    places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR")
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *("--port=8899", "--ServerApp.port_retries=200", f"--ServerApp.root_dir={tmp_path}"),
        *("--IdentityProvider.token=", "--LabApp.expose_app_in_browser=True"),
        # Each of these would otherwise ask another host.
        *("--LabApp.extension_manager=readonly", "--LabApp.news_url=None"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with (
        serving.running(command, env=dict.fromkeys(places, str(settings))) as lab,
        Player(browser, f"{lab.url}/tree/app.ipynb", viewport=TALL) as player,
    ):
        page = player.page
        page.wait_for_function(KERNEL_READY)
        page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")

        # A digit is also JupyterLab's shortcut for turning a cell into a heading.
        player.panel("Solver").locator(".cb-word.big").click()
        page.keyboard.type("11\n")
        player.expect_turns("Solver", 1)
        expect(page.locator(".jp-CodeCell")).to_have_count(2)
        player.tab("Data")
        expect(page.get_by_role("img", name="Candidates left")).to_be_visible()

        page.get_by_label("Type a guess").click()
        player.find_the_word(["cold", "warm"])
