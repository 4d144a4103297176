"""What lets the page be added to a home screen, where Safari does not clear its saved games."""

from pathlib import Path
from typing import Any

from tornado import web

from cowsbulls.analysis.colours import LIGHT

ICONS = Path(__file__).with_name("template") / "icons"  # drawn by scripts/make_icons.py
SIZES = (192, 512)
APPLE_SIZE = 180


class Manifest(web.RequestHandler):
    """Its addresses are relative, so they hold under any prefix and behind any proxy."""

    def get(self) -> None:
        icon = {"type": "image/png", "purpose": "any maskable"}
        self.write(
            {
                "name": "Cows and Bulls",
                "short_name": "Cows & Bulls",
                "start_url": ".",
                "scope": ".",
                "display": "standalone",
                "background_color": LIGHT.page,
                "theme_color": LIGHT.page,
                "icons": [{"src": f"icons/{n}.png", "sizes": f"{n}x{n}", **icon} for n in SIZES],
            }
        )
        self.set_header("Content-Type", "application/manifest+json")


def routes(prefix: str) -> list[Any]:
    """Tornado's routes, under a prefix that is a regular expression."""
    return [
        (prefix + r"manifest\.json", Manifest),
        (prefix + r"icons/(\d+\.png)", web.StaticFileHandler, {"path": str(ICONS)}),
    ]
