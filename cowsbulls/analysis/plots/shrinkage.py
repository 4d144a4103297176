"""Charts of how the candidates shrink under each strategy."""

import math
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from numpy.typing import NDArray

from cowsbulls.analysis.plots import style
from cowsbulls.analysis.result import Comparison
from cowsbulls.analysis.summary import Score
from cowsbulls.analysis.walk import Record
from cowsbulls.core.text import plural

_LIMIT = 7  # the guesses that are said to be always enough; this turn always has a tick
_KEY_ROW = 16  # the height of a row of the legend


def left_by_turn(record: Record) -> NDArray[np.intp]:
    """`[turn, figure]`: over all games, the 10th, 50th, 90th and 100th percentile of the
    candidates left. A finished game counts as 1."""
    moves = [(walk, walk.lines()) for walk in record.walks]
    turns = np.concatenate([walk.turn[at] for walk, at in moves])
    sizes = np.concatenate([walk.size[at] for walk, at in moves])
    figures = []
    for turn in range(1, turns.max() + 2):
        left = sizes[turns == turn]
        left = np.pad(left, (0, record.lengths.size - len(left)), constant_values=1)
        figures.append(np.percentile(left, [10, 50, 90, 100], method="nearest"))
    return np.array(figures)


def _turn_ticks(last: int, pixels: float) -> range:
    step = math.ceil(last * (20 if last < 20 else 28) / max(pixels, 1))
    return range(_LIMIT % step if last >= _LIMIT else 0, last + 1, step)


def _median(figures: NDArray[np.intp]) -> NDArray[np.intp]:
    """It ends where it first has one word left."""
    median = figures[:, 1]
    return median[: np.argmax(median == 1) + 1]


def _halving(ax: Axes, size: int, theme: style.Theme) -> Line2D:
    ends = [0, math.log2(size)], [size, 1]
    return ax.plot(*ends, "--", color=theme.muted, linewidth=0.9, zorder=1, label="Halving")[0]


def _finding(rows: list[Score]) -> str:
    """What the chart shows, from the rows in order of their worst."""
    first, last = rows[0], rows[-1]
    guesses = plural(first.worst, "guess", "guesses")
    if len(rows) > 1 and first.worst == last.worst:
        return f"The longest game takes {guesses} with each of these"
    contrast = f", and {last.worst} with {style.shorten(last.strategy, 30)}" * (len(rows) > 1)
    return f"The longest game takes {guesses} with {style.shorten(first.strategy, 30)}{contrast}"


def together(results: Comparison, ax: Axes | None) -> Axes:
    """A line for each strategy's worst case, where they differ most, with the two extremes in
    bold. Their medians lie close together, and make one band."""
    ax, theme = style.prepare(ax, 330)
    colours = style.strategy_colours(results, theme)
    rows = sorted(results.scores, key=lambda row: row.worst)
    figures = {name: left_by_turn(record) for name, record in results.records.items()}
    size, last, width = len(results.words), rows[-1].worst, style.width_of(ax) - 70
    key: list[Artist] = []
    for row, marker in zip(rows, cycle(style.MARKERS)):
        bold = row in (rows[0], rows[-1])
        # Games of one length end at one point: there, each mark is smaller than the last.
        alike = [other for other in rows if other.worst == row.worst]
        key += ax.plot(
            figures[row.strategy][:, 3],
            color=colours[row.strategy],
            linewidth=theme.stroke * (1.9 if bold else 0.8),
            marker=marker,
            markevery=[row.worst],
            markersize=theme.scale * max(4, 6 + 1.5 * len(alike) - 3 * alike.index(row)),
            zorder=3,
            clip_on=False,
            label=f"{style.shorten(row.strategy, width / 9)}: {row.worst}",
        )
    key.reverse()  # as the lines lie
    medians = [_median(each) for each in figures.values()]
    turns = max(map(len, medians))
    typical = np.array([np.pad(m, (0, turns - len(m)), constant_values=1) for m in medians])
    low, high = typical.min(axis=0), typical.max(axis=0)
    shade = to_rgba(theme.text, 0.16)
    band = ax.fill_between(range(turns), low, high, fc=shade, ec=shade, lw=2, label="Typical game")
    key += [band, _halving(ax, size, theme)]
    style.count_on_log_scale(ax, size * 1.5)
    ax.set(xlim=(0, last * 1.04), xticks=_turn_ticks(last, width), xlabel="Turn")
    ax.set_ylabel(f"{results.words.noun.title()}s left (log scale)")
    above = _add_key(ax, key, width)
    style.add_heading(ax, _finding(rows), above)
    note = (
        f"A line is the most {results.words.noun}s that a strategy can have left, and ends with "
        "its longest game. The band holds every strategy's median."
    )
    return style.finish(ax, results, note)


def _add_key(ax: Axes, key: list[Artist], width: float) -> int:
    """A legend in the corner that the lines leave empty, if it fits, or else above the axes.
    Returns the height that it takes there."""
    zoom = style.legend_size(ax) / style.theme_of(ax).small
    across = zoom * (36 + 6.2 * max(len(str(entry.get_label())) for entry in key))
    down = zoom * _KEY_ROW * len(key)
    if across / width + down / max(style.height_of(ax) - 60, 1) < 1:
        ax.grid(False)  # it would run through the names
        return style.add_legend(ax, key, inside=True)
    above = style.add_legend(ax, key)
    style.set_height(ax, style.height_of(ax) + above)
    return above


def apart(results: Comparison, ax: Axes | None) -> Axes:
    """A small panel a strategy, with the band that would hide the others."""
    ax, theme = style.prepare(ax)
    width, count = style.width_of(ax), len(results.records)
    columns = min(count, max(1, min(4, int((width - 40) / 125))))
    rows = math.ceil(count / columns)
    columns = math.ceil(count / rows)
    cell = 160 if columns > 2 or rows > 1 else 220
    tall = rows * cell - 26  # a cell holds a panel, its name, and the ticks of the one above
    style.set_height(ax, 80 + tall)
    colours = style.strategy_colours(results, theme)
    size, last = len(results.words), max(row.worst for row in results.scores)
    median_look: dict[str, Any] = {"linewidth": 1.5 * theme.stroke, "label": "Median"}
    worst_look: dict[str, Any] = {"linewidth": 1, "marker": ".", "label": "Worst case"}
    for number, (name, record) in enumerate(results.records.items()):
        row, column = divmod(number, columns)
        bottom = (rows - 1 - row) * cell / tall
        panel = ax.inset_axes((column / columns, bottom, 0.92 / columns, (cell - 44) / tall))
        style.dress(panel, theme)
        figures = left_by_turn(record)
        low, _, high, worst = figures.T
        panel.plot(_median(figures), color=colours[name], **median_look)
        panel.plot(worst, color=colours[name], **worst_look)
        panel.fill_between(range(len(low)), low, high, color=colours[name], alpha=0.3, linewidth=0)
        halving = _halving(panel, size, theme)
        style.count_on_log_scale(panel, size * 1.5)
        room = (width - 60) / columns
        panel.set(xlim=(0, last + 0.3), xticks=_turn_ticks(last, room * 0.8))
        panel.tick_params(labelsize=theme.small, labelleft=column == 0)
        title = style.fold(name, room / 7, 2)
        panel.text(
            1,
            1.01,
            title,
            transform=panel.transAxes,
            ha="right",
            color=theme.text,
            size=theme.small,
            weight="bold",
            va="center" if "\n" in title else "bottom",
        )
    ax.spines[:].set_visible(False)
    ax.set(xticks=[], yticks=[])
    ax.set_xlabel("Turn", labelpad=20 * theme.scale)
    label = f"{results.words.noun.title()}s left (log scale)"
    ax.set_ylabel(label, labelpad=(10 + 5 * len(f"{size:,}")) * theme.scale)
    band = Patch(color=theme.text, alpha=0.25, linewidth=0, label="Middle 80%")
    key = [Line2D([], [], color=theme.text, **look) for look in (median_look, worst_look)]
    ax.patch.set_visible(False)
    style.add_legend(ax, [*key, halving, band])
    return style.finish(ax, results, f"A finished game counts as one {results.words.noun} left.")
