"""Draw the page's SVG icon as the PNG files that home screens want, in Chromium."""

import sys
from pathlib import Path

import jinja2
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from cowsbulls.analysis.colours import DARK  # noqa: E402
from cowsbulls.server.homescreen import APPLE_SIZE, ICONS, SIZES  # noqa: E402
from tests.serving import launch_chromium  # noqa: E402


def main() -> None:
    template = jinja2.Template((ICONS.parent / "icon.svg").read_text("utf-8"))
    svg, ground = template.render(colours={"dark": DARK}), DARK.page
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        for size in (APPLE_SIZE, *SIZES):
            page = browser.new_page(viewport={"width": size, "height": size})
            # Each system cuts its own shape, so the ground fills the square and the marks keep to
            # its middle. iOS would show transparent corners as black.
            page.set_content(f'<body style="margin: 8vw; background: {ground}">{svg}')
            page.screenshot(path=ICONS / f"{size}.png")


if __name__ == "__main__":
    main()
