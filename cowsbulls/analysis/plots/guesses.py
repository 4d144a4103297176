"""Charts of how many guesses the strategies need."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

from cowsbulls.analysis.plots import style
from cowsbulls.analysis.result import Comparison
from cowsbulls.analysis.summary import Score


def _whisker(ax: Axes, row: Score, x: float, y: float, along: str, **look: Any) -> None:
    """The interval of a strategy with chance, along "x" or "y"."""
    if row.interval:
        look[f"{along}err"] = np.abs(np.subtract(row.interval, row.mean))[:, None]
        ax.errorbar(x, y, linewidth=1.2, **look)


def distribution(results: Comparison, ax: Axes | None) -> Axes:
    """A histogram a strategy, one under another, all on one log scale, which shows the tail."""
    ax, theme = style.prepare(ax, 50 + 74 * len(results.scores))
    colours = style.strategy_colours(results, theme)
    width, worst = style.width_of(ax), max(row.worst for row in results.scores)
    counts = [np.bincount(r.lengths.ravel())[1:] / len(r.walks) for r in results.records.values()]
    tallest = max(count.max() for count in counts)
    room = (width - 12) / worst
    fits = room / (max(3, len(f"{tallest:.0f}")) * 0.88)  # the font size at which counts touch
    for place, (row, count) in enumerate(zip(results.scores, counts, strict=True)):
        used = np.flatnonzero(count)
        heights = 0.48 * np.log1p(count[used]) / math.log1p(tallest)
        ax.bar(used + 1, heights, 0.86, bottom=-place, color=colours[row.strategy])
        ax.axhline(-place, color=theme.grid, linewidth=1)
        for guesses, height in zip(used.tolist(), heights, strict=True) if fits >= 6 else ():
            ax.text(
                guesses + 1,
                height - place + 0.02,
                f"{count[guesses]:.0f}" if count[guesses] > 0.9 else f"{count[guesses]:.1g}",
                ha="center",
                va="bottom",
                size=min(style.SMALL, fits),
                color=theme.muted,
            )
        _whisker(ax, row, row.mean, -place, "x", color=theme.text, capsize=3)
        ax.plot(row.mean, -place, "o", ms=5, color=theme.text, mec=theme.page, zorder=4)
        figures = f"{style.mean_text(row)}, worst {row.worst}"
        name = style.shorten(row.strategy, (width - 20 - 6.2 * len(figures)) / 7.4)
        ax.text(0.5, 0.76 - place, name, size=style.TEXT, color=theme.text, weight="bold")
        ax.text(worst + 0.5, 0.76 - place, figures, ha="right", size=style.SMALL, color=theme.text)
    ax.set(
        xlim=(0.5, worst + 0.5),
        ylim=(0.92 - len(counts), 0.95),
        xticks=range(1, worst + 1, math.ceil(18 / room)),
        yticks=[],
        xlabel="Guesses needed",
    )
    ax.spines["left"].set_visible(False)
    note = "Bars count secrets, on a log scale. The dot is the mean."
    if any(record.chance for record in results.records.values()):
        note += " With chance, counts are per trial, and ± is a 95% interval for the mean."
    return style.finish(ax, results, note)


def mean_worst(results: Comparison, ax: Axes | None) -> Axes:
    """A named dot a strategy, on a whisker if it has chance."""
    scores = results.scores
    ax, theme = style.prepare(ax, max(300, 90 + 32 * len(scores)))
    colours = style.strategy_colours(results, theme)
    for row in scores:
        _whisker(ax, row, row.worst, row.mean, "y", color=colours[row.strategy], capsize=7)
    ends = [(row.worst, end) for row in scores for end in row.interval or ()]
    points = np.array([(row.worst, row.mean) for row in scores] + ends)
    margin = np.maximum(np.ptp(points, axis=0) * (0.22, 0.08), (0.8, 0.03))
    low, high = np.maximum(points.min(axis=0) - margin, 0), points.max(axis=0) + margin
    room = np.array([style.width_of(ax) - 60, style.height_of(ax) - 50])
    names = [style.shorten(row.strategy, room[0] / 9) for row in scores]
    dots = (points[: len(scores)] - low) / (high - low) * room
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
    ax.xaxis.set_major_locator(MaxNLocator(max(1, int(room[0] / 20)), integer=True, min_n_ticks=1))
    ax.set(
        xlim=(low[0], high[0]),
        ylim=(low[1], high[1]),
        xlabel="Guesses at worst",
        ylabel="Guesses on average",
    )
    note = " Whiskers are 95% intervals; the worst is over all trials." if ends else ""
    return style.finish(ax, results, f"Lower and further left is better.{note}")


def _label_offsets(
    dots: NDArray[np.float64], widths: list[float], room: NDArray[np.float64]
) -> list[tuple[int, int]]:
    """For each dot, the nearest place for its label that is free, in pixels right and up."""
    taken = [Bbox.from_bounds(x - 5, y - 5, 10, 10) for x, y in dots]
    places = [(9, 0), (-9, 0)]
    places += [(side, way * up) for up in range(4, 160, 4) for side in (18, -18) for way in (1, -1)]
    offsets = {}
    # A long name has the fewest places to choose from, so it goes first.
    for number in np.argsort(np.negative(widths), kind="stable").tolist():
        (x, y), width = dots[number], widths[number]
        boxes = {
            (right, up): Bbox.from_bounds(x + right - width * (right < 0), y + up - 7, width, 14)
            for right, up in places
        }
        free = (
            place
            for place, box in boxes.items()
            if min(box.min) >= 0 and (room >= box.max).all() and not box.count_overlaps(taken)
        )
        offsets[number] = next(free, places[0])
        taken.append(boxes[offsets[number]])
    return [offsets[number] for number in range(len(dots))]
