"""Charts of how the candidates shrink under each strategy."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from numpy.typing import NDArray

from cowsbulls.analysis.plots import style
from cowsbulls.analysis.result import Comparison
from cowsbulls.analysis.walk import Record

_LIMIT = 7  # the guesses that are said to be always enough; this turn always has a tick
_LABEL_ROW = 15  # pixels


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
    step = math.ceil(last * (16 if last < 20 else 28) / max(pixels, 1))
    return range(_LIMIT % step if last >= _LIMIT else 0, last + 1, step)


def _key(theme: style.Theme) -> list[Line2D]:
    return [
        Line2D([], [], color=theme.text, linewidth=2.2, label="Median"),
        Line2D([], [], color=theme.text, lw=1, marker="o", markersize=2.5, label="Worst case"),
        Line2D([], [], color=theme.muted, linewidth=0.9, linestyle="--", label="Halving"),
    ]


def _lines(ax: Axes, record: Record, colour: str, rank: int = 0) -> NDArray[np.intp]:
    """Where lines coincide, that of the better `rank` lies on top."""
    figures = left_by_turn(record)
    _, median, _, worst = figures.T
    layer = 2 + 1 / (rank + 1)
    # The median ends where it first has one word left.
    ax.plot(median[: np.argmax(median == 1) + 1], color=colour, linewidth=2.2, zorder=layer + 1)
    ax.plot(worst, color=colour, linewidth=1, marker="o", markersize=2.5, zorder=layer)
    return figures


def _halving(ax: Axes, size: int, theme: style.Theme) -> None:
    ax.plot([0, math.log2(size)], [size, 1], "--", color=theme.muted, linewidth=0.9, zorder=1)


def together(results: Comparison, ax: Axes | None) -> Axes:
    """All on one pair of axes. Each name hangs from the end of that strategy's longest game."""
    rows = _LABEL_ROW * (len(results.scores) + 0.6)
    ax, theme = style.prepare(ax, 330 + rows)
    colours = style.strategy_colours(results, theme)
    size, last = len(results.words), max(row.worst for row in results.scores)
    for rank, (name, record) in enumerate(results.records.items()):
        _lines(ax, record, colours[name], rank)
    _halving(ax, size, theme)
    top = size * 1.5
    bottom = top ** -(rows / max(style.height_of(ax) - 70 - rows, rows))
    width = style.width_of(ax) - 70
    # The shorter the game, the higher its name: then no line runs through a name.
    for place, row in enumerate(sorted(results.scores, key=lambda row: row.worst), 1):
        level = bottom ** (place * _LABEL_ROW / rows)
        ax.vlines(row.worst, level, 1, color=theme.muted, linewidth=0.7, linestyle=":")
        ax.scatter(row.worst, level, 22, colours[row.strategy], zorder=4)
        before = width * row.worst / (last * 1.03)
        leftward = before > min(width / 3, 6.5 * len(row.strategy))
        room = (before + 30 if leftward else width - before) / 6.2
        full = f"{row.strategy}, {style.mean_text(row)}"
        ax.annotate(
            style.shorten(row.strategy, room) if style.is_narrow(ax) or len(full) > room else full,
            (row.worst, level),
            (-6 if leftward else 6, 0),
            textcoords="offset points",
            ha="right" if leftward else "left",
            va="center",
            size=style.SMALL,
            color=theme.text,
        )
    style.count_on_log_scale(ax, top, bottom)
    ax.spines["left"].set_bounds(1, top)
    ax.set(xlim=(0, last * 1.03), xticks=_turn_ticks(last, width), xlabel="Turn")
    ax.set_ylabel(f"{results.words.noun.title()}s left (log scale)")
    ax.tick_params(labelsize=style.SMALL)
    style.add_legend(ax, _key(theme))
    return style.finish(ax, results, "A name marks that strategy's longest game.")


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
    for number, (name, record) in enumerate(results.records.items()):
        row, column = divmod(number, columns)
        bottom = (rows - 1 - row) * cell / tall
        panel = ax.inset_axes((column / columns, bottom, 0.92 / columns, (cell - 44) / tall))
        style.dress(panel, theme)
        low, _, high, _ = _lines(panel, record, colours[name]).T
        panel.fill_between(range(len(low)), low, high, color=colours[name], alpha=0.3, linewidth=0)
        _halving(panel, size, theme)
        style.count_on_log_scale(panel, size * 1.5)
        room = (width - 60) / columns
        panel.set(xlim=(0, last + 0.3), xticks=_turn_ticks(last, room * 0.8))
        panel.tick_params(labelsize=style.SMALL, labelleft=column == 0)
        title = style.fold(name, room / 7, 2)
        panel.text(
            1,
            1.01,
            title,
            transform=panel.transAxes,
            ha="right",
            color=theme.text,
            size=style.SMALL,
            weight="bold",
            va="center" if "\n" in title else "bottom",
        )
    ax.spines[:].set_visible(False)
    ax.set(xticks=[], yticks=[])
    ax.set_xlabel("Turn", labelpad=20)
    label = f"{results.words.noun.title()}s left (log scale)"
    ax.set_ylabel(label, labelpad=10 + 5 * len(f"{size:,}"))
    band = Patch(color=theme.text, alpha=0.25, linewidth=0, label="Middle 80%")
    style.add_legend(ax, [*_key(theme), band])
    return style.finish(ax, results, f"A finished game counts as one {results.words.noun} left.")
