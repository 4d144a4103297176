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
from typing import Any, Literal, NamedTuple

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator

from cowsbulls.analysis.plots.fonts import keep_literal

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


LIGHT = Theme(
    False,
    "#ffffff",
    "#1d2125",
    "#5d646b",
    "#1d212520",
    ("#0b6e63", "#d98200", "#7a5cc4", "#56a8dc", "#a8325e", "#8a8a8a"),
)
DARK = Theme(
    True,
    "#15181c",
    "#e9ebee",
    "#a5acb5",
    "#e9ebee26",
    ("#5fd4c4", "#f0a330", "#a98df0", "#3d8fd0", "#ee7fa5", "#9a9a9a"),
)

# Light and dark shades from the colour-blind-safe palettes of Okabe and Ito, and of Paul Tol.
_STRATEGY_COLOURS = {
    "simple": ("#e69f00", "#e69f00"),
    "advanced": ("#56b4e9", "#88ccee"),
    "best": ("#009e73", "#1fbf92"),
    "first-clash": ("#999999", "#999999"),
    "minimax": ("#d55e00", "#e56a10"),
    "expected-size": ("#cc79a7", "#cc79a7"),
    "most-parts": ("#332288", "#f0e442"),
    "entropy": ("#0072b2", "#3d8fe0"),
    "minimax-candidates": ("#882255", "#ffaabb"),
    "expected-size-candidates": ("#aa4499", "#aa66dd"),
    "most-parts-candidates": ("#999933", "#aaaa00"),
    "entropy-candidates": ("#225555", "#cceeff"),
}
_OWN_COLOURS = (("#000000", "#ffffff"), ("#ee3377", "#ee3377"), ("#666633", "#eedd88"))


def theme_of(ax: Axes) -> Theme:
    """Dark if the axes' labels are light."""
    return DARK if sum(to_rgb(ax.xaxis.label.get_color())) > 1.5 else LIGHT


def strategy_colours(names: Sequence[str], theme: Theme) -> dict[str, str]:
    """A built-in strategy has one colour everywhere; a user's get theirs in order."""
    own = [name for name in names if name not in _STRATEGY_COLOURS]
    pairs = {name: _OWN_COLOURS[i % len(_OWN_COLOURS)] for i, name in enumerate(own)}
    return {name: (pairs | _STRATEGY_COLOURS)[name][theme.dark] for name in names}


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


def prepare(ax: Axes | None, height: float | None = None) -> tuple[Axes, Theme]:
    """The axes to draw on, in our style. A figure of our own gets `height` in CSS pixels."""
    if ax is None:
        from matplotlib import pyplot

        size = _WIDTH / PIXELS, _HEIGHT / PIXELS
        figure, ax = pyplot.subplots(figsize=size, layout="constrained")
        figure.set_gid(_OURS)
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
    ax.yaxis.set_major_locator(LogLocator(subs=(1.0,) if top > 60 else (1, 2, 5), numticks=12))
    ax.yaxis.set_major_formatter(FuncFormatter(lambda n, _: f"{n:,.0f}" if n >= 1 else ""))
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


def finish(ax: Axes) -> Axes:
    keep_literal(ax)
    return ax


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
