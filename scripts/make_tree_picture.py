"""Take the README's picture of a tree being walked, in JupyterLab."""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.browser.player import Player  # noqa: E402
from tests.browser.test_jupyterlab import KERNEL_READY, lab_in  # noqa: E402
from tests.serving import launch_chromium, write_notebook  # noqa: E402

CELL = 'import cowsbulls as cb\nfrom cowsbulls.ui import TreePanel\n\nTreePanel(cb.tree_of("best"))'
SCREEN = {"viewport": {"width": 1420, "height": 1100}, "device_scale_factor": 1.25}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_notebook(Path(folder, "tree.ipynb"), CELL)
        with (
            lab_in(folder, Path(folder, "home")) as lab,
            Player(launch_chromium(playwright), f"{lab.url}/tree/tree.ipynb", **SCREEN) as player,
        ):
            page = player.page
            page.wait_for_function(KERNEL_READY)
            page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
            page.get_by_role("button", name="0/2").click()
            expect(page.get_by_text("The tree plays TEAM")).to_be_visible()
            page.mouse.move(0, 0)
            page.wait_for_timeout(2000)  # the chart arrives last
            picture = Image.open(io.BytesIO(page.locator(".jp-CodeCell").first.screenshot()))
    ImageOps.expand(picture, 2, "#999999").save(ROOT / "docs" / "tree-panel.png", optimize=True)


if __name__ == "__main__":
    main()
