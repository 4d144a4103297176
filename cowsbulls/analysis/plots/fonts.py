"""Showing a user's words as they are: never as mathtext, and in a font that has the letters."""

from functools import cache

from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text


def _has(path: str, char: str) -> bool:
    try:
        return bool(FT2Font(path).get_char_index(ord(char)))
    except (OSError, RuntimeError):  # removed or damaged since matplotlib listed it
        return False


@cache
def _family_with(char: str) -> str | None:
    """An installed font for a letter that the usual font lacks, upright and sans if possible."""
    if _has(font_manager.findfont(font_manager.FontProperties()), char):
        return None
    fonts = sorted(
        font_manager.fontManager.ttflist,
        key=lambda font: (font.style != "normal", "Sans" not in font.name, font.name, font.fname),
    )
    # The Last Resort fonts answer every letter with a box.
    real = (font for font in fonts if "lastresort" not in font.name.replace(" ", "").lower())
    return next((font.name for font in real if _has(font.fname, char)), None)


def keep_literal(artist: Artist, family: str | None = None) -> None:
    """Treat every text under `artist` as plain, with fallback fonts where it needs them.

    `family` replaces the font of the user's settings.
    """
    for text in artist.findobj(Text):
        content = text.get_text()
        # The rest may become mathematics: a title that the user adds later, or a tick's number.
        if "$" in content:
            text.set_parse_math(False)
        if content or family:
            text.set_usetex(False)
        if family:
            text.set_fontfamily(family)
        if not content.isascii():
            found = {_family_with(char) for char in content if not char.isascii()}
            text.set_fontfamily([*text.get_fontfamily(), *sorted(filter(None, found))])
