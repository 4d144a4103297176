"""Take the README's screenshot and the tour's picture of its panels, in Chromium."""

import base64
import io
import sys
import tempfile
from pathlib import Path

import nbformat
from PIL import Image, ImageOps
from playwright.sync_api import Browser, expect, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

import cowsbulls as cb  # noqa: E402
from tests.browser.player import Player  # noqa: E402
from tests.serving import launch_chromium, serving, write_notebook  # noqa: E402

HEIGHT, GAP = 760, 24
TOUR = ROOT / "notebooks" / "tour.ipynb"


def screen(width: int) -> dict[str, object]:
    return {"viewport": {"width": width, "height": HEIGHT}, "device_scale_factor": 1.25}


def snap(player: Player) -> Image.Image:
    player.page.mouse.move(0, 0)
    player.page.evaluate("scrollTo(0, 0)")
    player.page.wait_for_timeout(1000)  # tiles and charts settle
    return ImageOps.expand(Image.open(io.BytesIO(player.page.screenshot())), 2, "#999999")


def readme(browser: Browser) -> None:
    with serving() as server:
        with Player(browser, "about:blank", **screen(380)) as player:
            player.page.clock.set_fixed_time("2026-03-10T12:00Z")
            player.page.goto(f"{server.url}#daily")
            player.ready()
            expect(player.panel("Game")).to_contain_text("10 March")
            for word in ("sort", "mind", "lake", "heal"):
                player.guess(word)
            for tile in ("L: no mark", "E: no mark"):
                player.button(tile)
            player.press(player.panel("Game").get_by_label("E: in").last)
            player.page.keyboard.type("ve")
            game = snap(player)
        with Player(browser, server.url, **screen(1060)) as player:
            for _ in range(3):
                player.ready().reply(*cb.score(player.asked(), "bond"))
            player.page.keyboard.type("{}{}".format(*cb.score(player.asked(), "bond")))
            player.page.evaluate("document.activeElement.blur()")
            solver = snap(player)
    sheet = Image.new("RGBA", (game.width + GAP + solver.width, game.height))
    sheet.paste(game, (0, 0))
    sheet.paste(solver, (game.width + GAP, 0))
    sheet.save(ROOT / "docs" / "screenshot.png", optimize=True)


def tour(browser: Browser) -> None:
    """A reader with no kernel would see no panel, so its cell keeps a picture of it."""
    notebook = nbformat.read(TOUR, 4)
    (cell,) = [cell for cell in notebook.cells if "panel" in cell.metadata.get("tags", ())]
    with tempfile.TemporaryDirectory() as folder:
        alone = write_notebook(Path(folder, "panel.ipynb"), "import cowsbulls as cb", cell.source)
        with (
            serving(notebook=alone) as server,
            Player(browser, server.url, viewport={"width": 1040, "height": HEIGHT}) as player,
        ):
            expect(player.page.locator(".cb-chart img")).to_have_count(2)
            player.page.wait_for_timeout(1500)  # they are drawn again once the width is known
            expect(player.page.locator(".cb-wait")).to_have_count(0)
            picture = io.BytesIO()
            snap(player).quantize(128).save(picture, "PNG", optimize=True)
    data = {"image/png": base64.b64encode(picture.getvalue()).decode(), "text/plain": "VBox()"}
    cell.outputs = [nbformat.v4.new_output("display_data", data)]
    nbformat.write(notebook, TOUR)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        readme(chromium)
        tour(chromium)
