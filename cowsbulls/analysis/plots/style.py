"""The look that every chart shares, and turning a chart into bytes.

On a user's axes or a new figure, a chart follows matplotlib's settings. Through `render`, for the
app and for saved files, it has our own look. Either way it is laid out in units that are CSS pixels
when its text is `TEXT` points high, so larger text is the same as a narrower chart.
"""

import io
import math
import re
import textwrap
import threading
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from typing import Any, Literal, NamedTuple

import matplotlib.style
import numpy as np
from matplotlib import rcParams, rcParamsDefault
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.ticker import NullLocator
from matplotlib.transforms import Bbox

from cowsbulls.analysis import colours
from cowsbulls.analysis.plots.fonts import keep_literal
from cowsbulls.analysis.result import Comparison
from cowsbulls.analysis.summary import Score
from cowsbulls.core.errors import RulesError
from cowsbulls.core.text import plural, printable
from cowsbulls.core.tree import Tree
from cowsbulls.core.words import WordList
from cowsbulls.strategies.registry import STRATEGIES

Format = Literal["svg", "png"]

PIXELS = 96  # CSS pixels in an inch
TITLE, TEXT, SMALL = 10.5, 9.0, 8.0  # points: 14, 12 and about 11 pixels

MARKERS = "osD^vPX<>p*h"

_WIDTH, _HEIGHT = 640, 300
_NARROW = 460
_FONT = "DejaVu Sans"  # comes with matplotlib
# These mark a figure that we made, and so may resize: for a user, and for `render`.
_NEW, _RENDERED = "cowsbulls-new", "cowsbulls"
_UNNAMED = re.compile(r"_(child|container)\d+|_nolegend_")
_DRAWING = threading.RLock()  # matplotlib's caches and settings are shared by all threads


class Theme(NamedTuple):
    dark: bool
    page: str
    text: str
    muted: str
    grid: str
    series: tuple[str, ...]  # the accent first
    scale: float = 1.0  # of everything that is measured in points
    stroke: float = 1.5  # the width of an ordinary line
    cycles: bool = False  # whether `series` are the user's colours, for the strategies too

    @property
    def normal(self) -> float:
        """The size of text."""
        return TEXT * self.scale

    @property
    def small(self) -> float:
        return SMALL * self.scale


# For series that have no colour of their own: in a light chart, and in a dark one.
_SPARE = (
    ("#7a5cc4", "#a98df0"),
    ("#d98200", "#f0a330"),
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
    """Dark if the axes' labels are light; and outside `render`, as the user's settings say."""
    text = to_hex(ax.xaxis.label.get_color())
    theme = DARK if sum(to_rgb(text)) > 1.5 else LIGHT
    if _is_rendered(ax):
        return theme
    if _is_set("axes.prop_cycle") and (own := rcParams["axes.prop_cycle"].by_key().get("color")):
        theme = theme._replace(series=tuple(map(to_hex, own)), cycles=True)
    return theme._replace(
        text=to_hex(rcParams["text.color"]) if _is_set("text.color") else text,
        page=to_hex(ax.get_facecolor()) if _is_set("axes.facecolor") else theme.page,
        grid=to_hex(rcParams["grid.color"]) if rcParams["axes.grid"] else theme.grid,
        scale=rcParams["font.size"] / TEXT,
        stroke=rcParams["lines.linewidth"],
    )


def _is_set(setting: Any) -> bool:
    return bool(rcParams[setting] != rcParamsDefault[setting])


def _is_rendered(ax: Axes) -> bool:
    return ax.figure.get_gid() == _RENDERED


def strategy_colours(results: Comparison, theme: Theme) -> dict[str, str]:
    """A built-in strategy has one colour everywhere; a user's get theirs in the order compared."""
    if theme.cycles:
        theirs = dict(zip(results.entries, cycle(theme.series)))
        return {name: theirs[name] for name in results.records}
    fixed = {name: e.colours[theme.dark] for name, e in results.entries.items() if e.colours}
    pairs = *_OWN, *(entry.colours for entry in STRATEGIES.values() if entry.colours)
    free = cycle(
        [theme.text, *(p[theme.dark] for p in pairs if p[theme.dark] not in fixed.values())]
    )
    every = {name: fixed.get(name) or next(free) for name in results.entries}
    return {name: every[name] for name in results.records}


def _units_per_inch(ax: Axes) -> float:
    return PIXELS / theme_of(ax).scale


def width_of(ax: Axes) -> float:
    """The units across the axes' share of their figure, labels included."""
    cell = ax.get_subplotspec()
    share = len(cell.colspan) / cell.get_gridspec().ncols if cell else ax.get_position().width
    return float(ax.figure.bbox.width / ax.figure.dpi * _units_per_inch(ax) * share)


def height_of(ax: Axes) -> float:
    cell = ax.get_subplotspec()
    share = len(cell.rowspan) / cell.get_gridspec().nrows if cell else ax.get_position().height
    return float(ax.figure.bbox.height / ax.figure.dpi * _units_per_inch(ax) * share)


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
    """The axes to draw on, in our style. A figure of our own gets `height`."""
    if ax is None:
        from matplotlib import pyplot

        figure, ax = pyplot.subplots(layout="constrained")
        figure.set_gid(_NEW)
        height = height or _HEIGHT
    elif not isinstance(ax, Axes):
        raise RulesError(f"Expected one matplotlib Axes to draw on, not {type(ax).__name__}.")
    if height:
        set_height(ax, height)
    theme = theme_of(ax)
    dress(ax, theme)
    return ax, theme


def set_height(ax: Axes, height: float) -> None:
    if isinstance(ax.figure, Figure) and ax.figure.get_gid() in (_NEW, _RENDERED):
        ax.figure.set_figheight(height / _units_per_inch(ax))


def dress(ax: Axes, theme: Theme) -> None:
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_axisbelow(True)
    if not _is_rendered(ax):
        return
    ax.spines[["left", "bottom"]].set(color=theme.muted, linewidth=0.8, visible=True)
    ax.tick_params(color=theme.muted, labelcolor=theme.text, labelsize=TEXT, length=3)
    ax.grid(False)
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


def legend_size(ax: Axes) -> float:
    if _is_set("legend.fontsize") and not _is_rendered(ax):
        return FontProperties(size=rcParams["legend.fontsize"]).get_size_in_points()
    return theme_of(ax).small


def add_legend(ax: Axes, handles: Sequence[Artist] | None = None, inside: bool = False) -> int:
    """A legend above the axes, where it hides nothing, or `inside` their top right corner.
    Returns the height that it takes above them."""
    # Left to itself, matplotlib would drop a label that starts with an underscore.
    named: list[Any] = [*ax.lines, *ax.containers]
    handles = handles or [each for each in named if not _UNNAMED.fullmatch(each.get_label())]
    # The legend starts where the axes do, after the tick labels.
    ticks = max(
        (len(line) for tick in ax.get_yticklabels() for line in tick.get_text().split("\n")),
        default=0,
    )
    size = legend_size(ax)
    zoom = size / theme_of(ax).small
    room = (width_of(ax) - max(60, 16 + 7 * ticks)) / zoom
    labels = [shorten(str(handle.get_label()), (room - 36) / 6.2) for handle in handles]
    for rows in range(1, len(labels) + 1):
        columns = np.array_split(list(map(len, labels)), math.ceil(len(labels) / rows))
        if sum(36 + 6.2 * column.max() for column in columns) <= room:
            break
    legend = ax.legend(
        handles,
        ["-"] * len(labels),
        loc="upper right" if inside else "lower left",
        bbox_to_anchor=(1, 1) if inside else (0, 1),
        ncols=1 if inside else len(columns),
        frameon=False,
        fontsize=size,
        labelcolor=theme_of(ax).text,
        borderpad=0,
        borderaxespad=0.5,
        columnspacing=1.0,
        handlelength=1.5,
        handletextpad=0.5,
    )
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set_text(label)
    return 0 if inside else round(16 * rows * zoom)


def add_heading(ax: Axes, text: str, above: float = 0) -> None:
    """What a chart says, at its top left, clear of a legend `above` units high."""
    size = theme_of(ax).normal
    _add_margin_text(ax, wrap(ax, text, TEXT * 1.1), 1, 0.75 * above + 6, weight="bold", size=size)


def finish(ax: Axes, results: Comparison | Tree | None = None, note: str = "") -> Axes:
    """A chart of results gets a footer: how to read it, and the list and rules it is about."""
    if results is not None:
        text = "\n".join(wrap(ax, line, SMALL) for line in (note, _about(results.words)))
        theme = theme_of(ax)
        _add_margin_text(ax, text, 0, -7, size=theme.small, color=theme.muted)
    keep_literal(ax, _FONT if _is_rendered(ax) else None)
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

    # A line runs the way of its first letter, and ours are English even around a Hebrew word.
    if {"R", "AL"}.intersection(map(unicodedata.bidirectional, text)):
        text = "\n".join(f"\u200e{line}" for line in text.splitlines())
    ax.annotate(
        text,
        (0, side),
        (0, offset * theme_of(ax).scale),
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
    with _DRAWING, _own_settings():
        figure = Figure(figsize=(width / PIXELS, _HEIGHT / PIXELS), layout="constrained")
        figure.set_gid(_RENDERED)
        ax = figure.add_subplot()
        dress(ax, theme)
        draw(ax)
        if title:
            lines = wrap(ax, title, TITLE)
            heading = figure.suptitle(lines, x=0.01, ha="left", size=TITLE, color=theme.text)
            keep_literal(heading, _FONT)
            set_height(ax, figure.get_figheight() * PIXELS + 20 * len(lines.splitlines()))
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


@contextmanager
def _own_settings() -> Iterator[None]:
    """Matplotlib's defaults, whatever the user has set.

    The settings are global. A panel's thread draws while the user's cells run, and would take
    their style from them. So it changes only how files are saved, and relies on `dress`.
    """
    saving: dict[Any, Any] = {
        "svg.hashsalt": _RENDERED,
        "svg.fonttype": "path",
        "savefig.bbox": None,
    }
    if threading.current_thread() is threading.main_thread():
        with matplotlib.style.context(["default", saving]):
            yield
        return
    theirs = {name: rcParams[name] for name, ours in saving.items() if rcParams[name] != ours}
    rcParams.update({name: saving[name] for name in theirs})
    try:
        yield
    finally:
        rcParams.update(theirs)
