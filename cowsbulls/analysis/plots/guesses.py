"""Charts of how many guesses the strategies need."""

import math
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

from cowsbulls.analysis.plots import style
from cowsbulls.analysis.walk import Walk

if TYPE_CHECKING:
    from cowsbulls.analysis.result import Comparison


def distribution(results: "Comparison", ax: Axes | None) -> Axes:
    """A histogram a strategy, one under another, all on one scale."""
    ax, theme = style.prepare(ax, 50 + 70 * len(results.walks))
    colours = style.strategy_colours(list(results.walks), theme)
    worst = max(row.worst for row in results.scores)
    counts = [np.bincount(walk.lengths)[1:] for walk in results.walks.values()]
    tallest = max(count.max() for count in counts)
    room = (style.width_of(ax) - 12) / worst
    fits = room / (len(str(tallest)) * 0.88)  # the font size at which counts just touch
    for place, (row, count) in enumerate(zip(results.scores, counts, strict=True)):
        used = np.flatnonzero(count)
        heights = np.maximum(0.52 * count[used] / tallest, 0.016)  # a lone secret still shows
        ax.bar(used + 1, heights, 0.86, bottom=-place, color=colours[row.strategy])
        ax.axhline(-place, color=theme.grid, linewidth=1)
        for guesses, height in zip(used.tolist(), heights, strict=True) if fits >= 6 else ():
            ax.text(
                guesses + 1,
                height - place + 0.02,
                str(count[guesses]),
                ha="center",
                va="bottom",
                size=min(style.SMALL, fits),
                color=theme.muted,
            )
        figures = f"mean {row.mean:.2f}, worst {row.worst}"
        name = style.shorten(row.strategy, (style.width_of(ax) - 140) / 7)
        ax.text(0.5, 0.76 - place, name, size=style.TEXT, color=theme.text, weight="bold")
        ax.text(worst + 0.5, 0.76 - place, figures, ha="right", size=style.SMALL, color=theme.text)
    ax.set(
        xlim=(0.5, worst + 0.5),
        ylim=(1 - len(counts), 0.95),
        xticks=range(1, worst + 1, math.ceil(18 / room)),
        yticks=[],
        xlabel=f"Guesses needed, for {len(results.words):,} secrets",
    )
    ax.spines["left"].set_visible(False)
    return style.finish(ax)


def left_by_turn(walk: Walk) -> NDArray[np.intp]:
    """`[turn, figure]`: over all secrets, the 10th, 50th, 90th and 100th percentile of the
    candidates left. A finished game counts as 1."""
    figures = []
    for turn in range(1, walk.turn.max() + 2):
        sizes = walk.size[walk.turn == turn]
        left = np.concatenate([sizes.repeat(sizes), np.ones(len(walk.won) - sizes.sum(), np.intp)])
        figures.append(np.percentile(left, [10, 50, 90, 100], method="nearest"))
    return np.array(figures)


def shrinkage(results: "Comparison", ax: Axes | None) -> Axes:
    """A small panel a strategy, since their bands would hide one another."""
    ax, theme = style.prepare(ax)
    width, count = style.width_of(ax), len(results.walks)
    columns = min(count, max(1, min(4, int((width - 40) / 125))))
    rows = math.ceil(count / columns)
    columns = math.ceil(count / rows)
    cell = 160 if columns > 2 or rows > 1 else 220
    tall = rows * cell - 26  # a cell holds a panel, its name, and the ticks of the one above
    style.set_height(ax, 80 + tall)
    colours = style.strategy_colours(list(results.walks), theme)
    size, last = len(results.words), max(row.worst for row in results.scores)
    for number, (name, walk) in enumerate(results.walks.items()):
        row, column = divmod(number, columns)
        bottom = (rows - 1 - row) * cell / tall
        box = column / columns, bottom, 0.92 / columns, (cell - 44) / tall
        panel = ax.inset_axes(box)
        style.dress(panel, theme)
        low, median, high, worst = left_by_turn(walk).T
        colour = colours[name]
        panel.plot([0, math.log2(size)], [size, 1], "--", color=theme.muted, linewidth=0.9)
        panel.fill_between(range(len(low)), low, high, color=colour, alpha=0.3, linewidth=0)
        panel.plot(median, color=colour, linewidth=2.2)
        panel.plot(worst, color=colour, linewidth=0.9, marker="o", markersize=2.5)
        style.count_on_log_scale(panel, size * 1.5)
        panel.set_xlim(0, last + 0.3)
        panel.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 4, 5, 10]))
        panel.tick_params(labelsize=style.SMALL, labelleft=column == 0)
        room = (width - 60) / columns / 7
        title = name.replace("-candidates", "\n-candidates") if len(name) > room else name
        title = "\n".join(style.shorten(line, room) for line in title.splitlines())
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
    ax.set_ylabel(f"{results.words.noun.title()}s left", labelpad=10 + 5 * len(f"{size:,}"))
    key = [
        Line2D([], [], color=theme.text, linewidth=2.2, label="Median"),
        Patch(color=theme.text, alpha=0.25, linewidth=0, label="Middle 80%"),
        Line2D([], [], color=theme.text, linewidth=0.9, marker="o", markersize=2.5, label="Worst"),
        Line2D([], [], color=theme.muted, linewidth=0.9, linestyle="--", label="Halving"),
    ]
    style.add_legend(ax, key)
    return style.finish(ax)


def mean_worst(results: "Comparison", ax: Axes | None) -> Axes:
    """A named dot a strategy."""
    scores = sorted(results.scores, key=lambda row: row.mean)
    ax, theme = style.prepare(ax, max(300, 90 + 32 * len(scores)))
    colours = style.strategy_colours(list(results.walks), theme)
    points = np.array([(row.worst, row.mean) for row in scores])
    margin = np.maximum(np.ptp(points, axis=0) * (0.22, 0.08), (0.8, 0.03))
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    room = np.array([style.width_of(ax) - 60, style.height_of(ax) - 50])
    names = [style.shorten(row.strategy, room[0] / 9) for row in scores]
    dots = (points - low) / (high - low) * room
    offsets = _label_offsets(dots, [6.2 * len(name) for name in names], room)
    for row, name, (right, up) in zip(scores, names, offsets, strict=True):
        colour = colours[row.strategy]
        ax.plot(row.worst, row.mean, "o", color=colour, markersize=7, zorder=3)
        leader = {"arrowstyle": "-", "color": colour, "lw": 0.7, "relpos": (right < 0, 0.5)}
        ax.annotate(
            name,
            (row.worst, row.mean),
            (0.75 * right, 0.75 * up),
            textcoords="offset points",
            ha="left" if right > 0 else "right",
            va="center",
            size=style.SMALL,
            color=theme.text,
            arrowprops={**leader, "shrinkA": 2, "patchA": None} if up else None,
        )
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    ax.set(
        xlim=(low[0], high[0]),
        ylim=(low[1], high[1]),
        xlabel="Guesses at worst",
        ylabel="Guesses on average",
    )
    return style.finish(ax)


def _label_offsets(
    dots: NDArray[np.float64], widths: list[float], room: NDArray[np.float64]
) -> list[tuple[int, int]]:
    """For each dot, the nearest place for its label that is free, in pixels right and up."""
    taken = [Bbox.from_bounds(x - 5, y - 5, 10, 10) for x, y in dots]
    places = [(9, 0), (-9, 0)]
    places += [(side, way * up) for up in range(4, 160, 4) for side in (18, -18) for way in (1, -1)]
    offsets = []
    for (x, y), width in zip(dots, widths, strict=True):
        boxes = {
            (right, up): Bbox.from_bounds(x + right - width * (right < 0), y + up - 7, width, 14)
            for right, up in places
        }
        free = (
            place
            for place, box in boxes.items()
            if min(box.min) >= 0 and (room >= box.max).all() and not box.count_overlaps(taken)
        )
        offsets.append(next(free, places[0]))
        taken.append(boxes[offsets[-1]])
    return offsets
