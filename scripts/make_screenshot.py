"""Take the README's screenshot: play the real app in Chromium, and set three tabs side by side."""

import io
import sys
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from cowsbulls import score  # noqa: E402
from tests.browser.player import Player  # noqa: E402
from tests.serving import launch_chromium, serving  # noqa: E402

SCREEN = {"viewport": {"width": 400, "height": 810}, "device_scale_factor": 1.5}
GAP = 24


def snap(player: Player) -> Image.Image:
    player.page.mouse.move(0, 0)
    player.page.wait_for_timeout(1000)  # tiles and charts settle
    return ImageOps.expand(Image.open(io.BytesIO(player.page.screenshot())), 2, "#999999")


def play(player: Player) -> list[Image.Image]:
    player.tab("Solver")
    for _ in range(3):
        player.reply(*score(player.asked(), "bond"))
    solver = snap(player)
    expect(player.tab("Data").get_by_role("img").first).to_be_visible()
    data = snap(player)
    player.tab("Game")
    for word in ("sate", "rind", "loam", "curb"):
        player.guess(word)
    return [solver, snap(player), data]


def main() -> None:
    with serving() as server, sync_playwright() as playwright:
        shots = play(Player(launch_chromium(playwright), server.url, **SCREEN))
    step = shots[0].width + GAP
    sheet = Image.new("RGBA", (step * len(shots) - GAP, shots[0].height))
    for place, shot in enumerate(shots):
        sheet.paste(shot, (place * step, 0))
    sheet.save(ROOT / "docs" / "screenshot.png", optimize=True)


if __name__ == "__main__":
    main()
