"""Charts of how many guesses the strategies need."""

import math
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from cowsbulls.analysis import style
from cowsbulls.analysis.walk import Walk

if TYPE_CHECKING:
    from cowsbulls.analysis.comparison import Comparison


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
        for guesses, height in zip(used, heights, strict=True) if fits >= 6 else ():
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
    style.set_height(ax, 80 + rows * cell)
    colours = style.strategy_colours(list(results.walks), theme)
    size, last = len(results.words), max(row.worst for row in results.scores)
    for number, (name, walk) in enumerate(results.walks.items()):
        row, column = divmod(number, columns)
        box = column / columns, 1 - (row + 1) / rows, 0.92 / columns, (1 - 44 / cell) / rows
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
    """A dot a strategy. Dots crowd, so their names stand in a column at the side."""
    scores = sorted(results.scores, key=lambda row: (row.mean, -row.worst))
    ax, theme = style.prepare(ax, max(280, 80 + 26 * len(scores)))
    colours = style.strategy_colours(list(results.walks), theme)
    least, most = scores[0].mean, scores[-1].mean
    margin = max(0.08 * (most - least), 0.02)
    low, high = least - margin, most + margin
    gap = min(0.075, 0.9 / len(scores))
    floor = 0.0
    for number, row in enumerate(scores):
        ceiling = 1 - gap * (len(scores) - number - 0.5)
        height = min(max((row.mean - low) / (high - low), floor), ceiling)
        floor = height + gap
        colour = colours[row.strategy]
        ax.plot(row.worst, row.mean, "o", color=colour, markersize=7, zorder=3)
        name = row.strategy.replace("-candidates", " (c.)") if style.is_narrow(ax) else row.strategy
        ax.annotate(
            style.shorten(name, style.width_of(ax) / 17),
            (row.worst, row.mean),
            (1.04, height),
            textcoords="axes fraction",
            va="center",
            size=style.SMALL,
            color=theme.text,
            arrowprops={"arrowstyle": "-", "color": colour, "linewidth": 0.8, "relpos": (0, 0.5)},
        )
    worsts = [row.worst for row in scores]
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    ax.set(
        xlim=(min(worsts) - 0.6, max(worsts) + 0.6),
        ylim=(low, high),
        xlabel="Guesses at worst",
        ylabel="Guesses on average",
    )
    ax.grid(axis="x", color=theme.grid)
    return style.finish(ax)
