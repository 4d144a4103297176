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
    """A histogram a strategy, one under another, all on one linear scale.

    The tail's bars are too low to compare, so it is given in figures.
    """
    ax, theme = style.prepare(ax, 50 + 84 * len(results.scores))
    colours = style.strategy_colours(results, theme)
    width, worst = style.width_of(ax), max(row.worst for row in results.scores)
    counts = [np.bincount(r.lengths.ravel())[1:] / len(r.walks) for r in results.records.values()]
    tallest = max(count.max() for count in counts)
    room = (width - 12) / worst
    fits = room / (max(3, len(f"{tallest:.0f}")) * 0.88)  # the font size at which counts touch
    surest = min(results.scores, key=lambda row: row.worst)
    enough = surest.worst
    if enough < worst:
        ax.axvspan(enough + 0.5, worst + 0.5, color=theme.text, alpha=0.05, linewidth=0)
    for place, (row, count) in enumerate(zip(results.scores, counts, strict=True)):
        used, colour = np.flatnonzero(count), colours[row.strategy]
        heights = 0.58 * count[used] / tallest
        ax.axhline(-place, color=theme.grid, linewidth=1, zorder=0.5)
        # The outline keeps a bar of one game in sight.
        ax.bar(used + 1, heights, 0.82, bottom=-place, color=colour, edgecolor=colour, lw=0.8)
        for guesses, height in zip(used.tolist(), heights, strict=True) if fits >= 6 else ():
            ax.text(
                guesses + 1,
                height - place + 0.02,
                _count(count[guesses]),
                ha="center",
                va="bottom",
                size=min(style.SMALL, fits) * theme.scale,
                color=theme.text if guesses >= enough else theme.muted,
            )
        _whisker(ax, row, row.mean, -place, "x", color=theme.text, capsize=3)
        ax.plot(row.mean, -place, "o", ms=5, color=theme.text, mec=theme.page, zorder=4)
        figures = f"{style.mean_text(row)}, worst {row.worst}"
        if row.worst > enough and not style.is_narrow(ax):
            figures += f"; over {enough}: {_count(count[enough:].sum())}"
        name = style.shorten(row.strategy, (width - 20 - 6.2 * len(figures)) / 7.4)
        ax.text(0.5, 0.79 - place, name, size=theme.normal, color=theme.text, weight="bold")
        ax.text(worst + 0.5, 0.79 - place, figures, ha="right", size=theme.small, color=theme.text)
    ax.set(
        xlim=(0.5, worst + 0.5),
        ylim=(0.92 - len(counts), 0.95),
        xticks=range(1, worst + 1, math.ceil(20 / room)),
        yticks=[],
        xlabel="Guesses needed",
    )
    ax.spines["left"].set_visible(False)
    note = "Bars count secrets. The dot is the mean."
    if enough < worst:
        note += f" Shaded: more guesses than {style.shorten(surest.strategy, 30)} ever needs."
    if any(record.chance for record in results.records.values()):
        note += " With chance, counts are per trial, and ± is a 95% interval for the mean."
    return style.finish(ax, results, note)


def _count(games: float) -> str:
    """With chance, a count is a mean over the trials, and may be below 1."""
    return f"{games:.0f}" if games > 0.9 else f"{games:.1g}"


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
            (0.75 * right * theme.scale, 0.75 * up * theme.scale),
            textcoords="offset points",
            ha="left" if right > 0 else "right",
            va="center",
            size=theme.small,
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
