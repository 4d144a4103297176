"""The look that every chart shares, and turning a chart into bytes.

A chart reads its theme and its room from the axes that it is given, not from matplotlib's
global settings, so that threads can draw light and dark charts side by side.
"""

import io
import math
import re
import textwrap
import threading
from collections.abc import Callable, Sequence
from itertools import cycle
from typing import Any, Literal, NamedTuple

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator
from matplotlib.transforms import Bbox

from cowsbulls.analysis import colours
from cowsbulls.analysis.plots.fonts import keep_literal
from cowsbulls.analysis.result import Comparison
from cowsbulls.analysis.summary import Score
from cowsbulls.core.errors import RulesError
from cowsbulls.core.text import plural, printable
from cowsbulls.core.words import WordList
from cowsbulls.strategies.registry import STRATEGIES

Format = Literal["svg", "png"]

PIXELS = 96  # CSS pixels in an inch
TITLE, TEXT, SMALL = 10.5, 9.0, 8.0  # points: 14, 12 and about 11 pixels

_WIDTH, _HEIGHT = 640, 300
_NARROW = 460
_OURS = "cowsbulls"  # marks a figure that we made, and so may resize
_UNNAMED = re.compile(r"_(child|container)\d+|_nolegend_")
_DRAWING = threading.RLock()  # matplotlib's caches and settings are shared by all threads


class Theme(NamedTuple):
    dark: bool
    page: str
    text: str
    muted: str
    grid: str
    series: tuple[str, ...]  # the accent first


# For series that have no colour of their own: in a light chart, and in a dark one.
_SPARE = (
    ("#d98200", "#f0a330"),
    ("#7a5cc4", "#a98df0"),
    ("#56a8dc", "#3d8fd0"),
    ("#a8325e", "#ee7fa5"),
    ("#8a8a8a", "#9a9a9a"),
)
# A user's strategies get the text's colour, then these, then what the others leave unused.
_OWN = (("#ee3377", "#ee3377"), ("#7a5cc4", "#a98df0"), ("#666633", "#eedd88"))


def _theme(dark: bool) -> Theme:
    app = colours.DARK if dark else colours.LIGHT
    series = app.accent, *(pair[dark] for pair in _SPARE)
    return Theme(dark, app.page if dark else app.card, app.text, app.soft, f"{app.text}22", series)


LIGHT, DARK = _theme(False), _theme(True)

_REPEATS = {
    "no": "no repeats",
    "once": "repeats counted once",
    "every": "every repeat counted",
}


def theme_of(ax: Axes) -> Theme:
    """Dark if the axes' labels are light."""
    return DARK if sum(to_rgb(ax.xaxis.label.get_color())) > 1.5 else LIGHT


def strategy_colours(results: Comparison, theme: Theme) -> dict[str, str]:
    """A built-in strategy has one colour everywhere; a user's get theirs in the order compared."""
    fixed = {name: e.colours[theme.dark] for name, e in results.entries.items() if e.colours}
    pairs = *_OWN, *(entry.colours for entry in STRATEGIES.values() if entry.colours)
    free = cycle(
        [theme.text, *(p[theme.dark] for p in pairs if p[theme.dark] not in fixed.values())]
    )
    every = {name: fixed.get(name) or next(free) for name in results.entries}
    return {name: every[name] for name in results.records}


def width_of(ax: Axes) -> float:
    """The CSS pixels across the axes' share of their figure, labels included."""
    cell = ax.get_subplotspec()
    share = len(cell.colspan) / cell.get_gridspec().ncols if cell else ax.get_position().width
    return float(ax.figure.bbox.width / ax.figure.dpi * PIXELS * share)


def height_of(ax: Axes) -> float:
    cell = ax.get_subplotspec()
    share = len(cell.rowspan) / cell.get_gridspec().nrows if cell else ax.get_position().height
    return float(ax.figure.bbox.height / ax.figure.dpi * PIXELS * share)


def is_narrow(ax: Axes) -> bool:
    return width_of(ax) < _NARROW


def wrap(ax: Axes, text: str, size: float = TEXT, margin: float = 16) -> str:
    """`text` broken into lines that fit across the chart."""
    return textwrap.fill(text, max(12, int((width_of(ax) - margin) / (0.75 * size))))


def shorten(text: str, most: float) -> str:
    return text if len(text) <= most else f"{text[: max(4, int(most) - 1)]}…"


def mean_text(row: Score) -> str:
    reach = f" ± {row.interval[1] - row.mean:.2f}" if row.interval else ""
    return f"mean {row.mean:.2f}{reach}"


def fold(text: str, most: float, lines: int) -> str:
    """A name on at most so many lines of `most` characters."""
    broken = textwrap.wrap(text, max(4, int(most))) or [""]
    if len(broken) > lines:
        broken[lines - 1 :] = [shorten(" ".join(broken[lines - 1 :]), most)]
    return "\n".join(broken) if lines > 1 else shorten(text, most)


def prepare(ax: Axes | None, height: float | None = None) -> tuple[Axes, Theme]:
    """The axes to draw on, in our style. A figure of our own gets `height` in CSS pixels."""
    if ax is None:
        from matplotlib import pyplot

        size = _WIDTH / PIXELS, _HEIGHT / PIXELS
        figure, ax = pyplot.subplots(figsize=size, layout="constrained")
        figure.set_gid(_OURS)
    elif not isinstance(ax, Axes):
        raise RulesError(f"Expected one matplotlib Axes to draw on, not {type(ax).__name__}.")
    if height:
        set_height(ax, height)
    theme = theme_of(ax)
    dress(ax, theme)
    return ax, theme


def set_height(ax: Axes, height: float) -> None:
    if isinstance(ax.figure, Figure) and ax.figure.get_gid() == _OURS:
        ax.figure.set_figheight(height / PIXELS)


def dress(ax: Axes, theme: Theme) -> None:
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(theme.muted)
    ax.tick_params(color=theme.muted, labelcolor=theme.text, labelsize=TEXT, length=3)
    ax.set_axisbelow(True)
    ax.patch.set_visible(False)
    for axis in (ax.xaxis, ax.yaxis):
        axis.label.set(color=theme.text, fontsize=TEXT)


def count_on_log_scale(ax: Axes, top: float, bottom: float = 0.75) -> None:
    """A vertical axis for counts, labelled in plain numbers."""
    ax.set_yscale("log")
    ax.set_ylim(bottom, top)
    steps = (1,) if top > 60 else (1, 2, 5)
    ticks = [tick for power in range(7) for step in steps if (tick := step * 10**power) <= top]
    ax.set_yticks(ticks, [f"{tick:,}" for tick in ticks])
    ax.yaxis.set_minor_locator(NullLocator())
    ax.grid(axis="y", color=theme_of(ax).grid)


def add_legend(ax: Axes, handles: Sequence[Artist] | None = None) -> int:
    """A legend above the axes, where it hides nothing. Returns its height in pixels."""
    # Left to itself, matplotlib would drop a label that starts with an underscore.
    named: list[Any] = [*ax.lines, *ax.containers]
    handles = handles or [each for each in named if not _UNNAMED.fullmatch(each.get_label())]
    # The legend starts where the axes do, after the tick labels.
    ticks = max(
        (len(line) for tick in ax.get_yticklabels() for line in tick.get_text().split("\n")),
        default=0,
    )
    room = width_of(ax) - max(60, 16 + 7 * ticks)
    labels = [shorten(str(handle.get_label()), (room - 36) / 6.2) for handle in handles]
    for rows in range(1, len(labels) + 1):
        columns = np.array_split(list(map(len, labels)), math.ceil(len(labels) / rows))
        if sum(36 + 6.2 * column.max() for column in columns) <= room:
            break
    legend = ax.legend(
        handles,
        ["-"] * len(labels),
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=len(columns),
        frameon=False,
        fontsize=SMALL,
        labelcolor=theme_of(ax).text,
        borderpad=0,
        borderaxespad=0.5,
        columnspacing=1.0,
        handlelength=1.5,
        handletextpad=0.5,
    )
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set_text(label)
    return 16 * rows


def add_heading(ax: Axes, text: str, above: float = 0) -> None:
    """What a chart says, at its top left, clear of a legend `above` pixels high."""
    _add_margin_text(ax, wrap(ax, text, TEXT * 1.1), 1, 0.75 * above + 6, weight="bold", size=TEXT)


def finish(ax: Axes, results: Comparison | None = None, note: str = "") -> Axes:
    """A comparison's chart gets a footer: how to read it, and the list and rules it is about."""
    if results is not None:
        text = "\n".join(wrap(ax, line, SMALL) for line in (note, _about(results.words)))
        _add_margin_text(ax, text, 0, -7, size=SMALL, color=theme_of(ax).muted)
    keep_literal(ax)
    return ax


def _about(words: WordList) -> str:
    rules = words.rules
    length = plural(rules.length, "symbol" if rules.alphabet else "letter")
    size = plural(len(words), words.noun)
    return f"List “{printable(words.name)}”: {size} of {length}, {_REPEATS[rules.repeats]}."


def _add_margin_text(ax: Axes, text: str, side: int, offset: float, **look: Any) -> None:
    """Text under (side 0) or over (1) the axes and their labels, flush with their left edge."""

    def labelled(renderer: Any) -> Bbox:
        boxes = (axis.get_tightbbox(renderer) for axis in (ax.xaxis, ax.yaxis))
        return Bbox.union([ax.bbox, *filter(None, boxes)])

    ax.annotate(
        text,
        (0, side),
        (0, offset),
        xycoords=labelled,
        textcoords="offset points",
        va="bottom" if side else "top",
        **{"color": theme_of(ax).text, **look},
    )
    set_height(ax, height_of(ax) + 14 * len(text.splitlines()))


def render(
    draw: Callable[[Axes], object],
    *,
    dark: bool = False,
    width: int = _WIDTH,
    format: Format = "svg",
    title: str = "",
    opaque: bool = False,
) -> bytes:
    """A chart as an image to show `width` CSS pixels wide. A PNG has twice that many.

    It may be called from any thread, and the same chart always gives the same bytes.
    """
    theme = DARK if dark else LIGHT
    image = io.BytesIO()
    with _DRAWING:
        figure = Figure(figsize=(width / PIXELS, _HEIGHT / PIXELS), layout="constrained")
        figure.set_gid(_OURS)
        ax = figure.add_subplot()
        dress(ax, theme)
        draw(ax)
        if title:
            lines = wrap(ax, title, TITLE)
            keep_literal(figure.suptitle(lines, x=0.01, ha="left", size=TITLE, color=theme.text))
            set_height(ax, figure.get_figheight() * PIXELS + 20 * len(lines.splitlines()))
        with matplotlib.rc_context({"svg.hashsalt": _OURS, "savefig.bbox": "standard"}):
            figure.savefig(
                image,
                format=format,
                dpi=2 * PIXELS,
                facecolor=theme.page if opaque else "none",
                metadata={"Date": None, "Creator": None} if format == "svg" else {"Software": None},
            )
        # A figure is full of cycles; emptying it frees most of its memory now.
        figure.clear()
    return image.getvalue()
