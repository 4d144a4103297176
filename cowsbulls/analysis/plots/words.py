"""Charts of the words: which open well, and which are hard to find."""

from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from cowsbulls.analysis.plots import style
from cowsbulls.core.letters import capitals

if TYPE_CHECKING:
    from cowsbulls.analysis.result import Comparison

OPENERS_SHOWN = 6  # at each end
HARDEST_SHOWN = 10
FAMILIES_NAMED = 5

_MARKERS = "osD^vPX<>p*h"


def _name_rows(ax: Axes, labels: list[str]) -> None:
    ax.set_yticks(range(len(labels)), labels)
    ax.set_ylim(len(labels) - 0.5, -0.5)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)


def openers(results: "Comparison", ax: Axes | None) -> Axes:
    """A bar an opener, and beside it a mark for each strategy that plays it."""
    table = results.openers
    played = table["guess"].isin([row.opener for row in results.scores])
    ends = (table.index < OPENERS_SHOWN) | (table.index >= len(table) - OPENERS_SHOWN)
    shown = table[played | ends]
    ax, theme = style.prepare(ax)
    colours = style.strategy_colours(list(results.walks), theme)
    guesses, bits = shown["guess"].tolist(), shown["expected_bits"].to_numpy()
    bars = ax.barh(range(len(shown)), bits, 0.72, color=theme.muted, alpha=0.22)
    ax.bar_label(bars, fmt="%.2f", padding=3, color=theme.text, size=style.SMALL)
    top = max(bits.max(), 1) * 1.16
    step = top * 13 / (style.width_of(ax) - 110)
    taken = dict.fromkeys(guesses, 0)
    for row, marker in zip(results.scores, cycle(_MARKERS)):
        taken[row.opener] += 1
        place = step * (taken[row.opener] - 0.2), guesses.index(row.opener)
        ax.plot(*place, marker, color=colours[row.strategy], label=row.strategy)
    for gap in np.flatnonzero(np.diff(shown.index) > 1).tolist():
        ax.axhline(gap + 0.5, color=theme.muted, linewidth=0.6, linestyle=":")
    _name_rows(ax, [f"{r:,}. {capitals(g)}" for r, g in zip(shown["rank"], guesses, strict=True)])
    label = "Expected information (bits)"
    if len(table) > 1 and table["rank"].max() == 1:
        label += "\nAll openers are equal here."
    ax.set(xlim=(0, top), xlabel=label)
    style.set_height(ax, 56 + 20 * len(shown) + style.add_legend(ax))
    return style.finish(ax)


def hardest(results: "Comparison", ax: Axes | None) -> Axes:
    """A row a secret, with a mark for each strategy."""
    shown = results.hardest.head(HARDEST_SHOWN)
    ax, theme = style.prepare(ax)
    colours = style.strategy_colours(list(results.walks), theme)
    rows = [results.words.index(secret) for secret in shown["secret"]]
    lengths = np.array([walk.lengths[rows] for walk in results.walks.values()])
    for number, (name, marker) in enumerate(zip(results.walks, cycle(_MARKERS))):
        # Strategies that tie on a secret stand side by side, in rows of three.
        ties = lengths == lengths[number]
        tier, place = np.divmod(ties[:number].sum(axis=0), 3)
        tiers, beside = np.ceil(ties.sum(axis=0) / 3), np.minimum(ties.sum(axis=0) - 3 * tier, 3)
        pixel = (np.ptp(lengths) + 1.4) / (style.width_of(ax) - 90)
        x = lengths[number] + (tier - (tiers - 1) / 2) * 8 * pixel
        y = np.arange(len(rows)) + (place - (beside - 1) / 2) * 0.25
        ax.plot(x, y, marker, color=colours[name], markersize=5.5, label=name)
    for place in range(len(rows) - 1):
        ax.axhline(place + 0.5, color=theme.grid, linewidth=0.8)
    between = "\n" if style.is_narrow(ax) else ", "
    _name_rows(
        ax,
        [
            capitals(secret) + (f"{between}1 of {size} {capitals(family)}" if size > 1 else "")
            for secret, family, size in zip(
                shown["secret"], shown["family"], shown["family_size"], strict=True
            )
        ],
    )
    ax.tick_params(axis="y", labelsize=style.SMALL)
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    ax.set(xlim=(lengths.min() - 0.7, lengths.max() + 0.7), xlabel="Guesses needed")
    ax.grid(axis="x", color=theme.grid)
    style.set_height(ax, 50 + 35 * max(3, len(rows)) + style.add_legend(ax))
    return style.finish(ax)


def families(results: "Comparison", ax: Axes | None) -> Axes:
    """A line a strategy: the mean guesses for the secrets of each family size."""
    ax, theme = style.prepare(ax)
    colours = style.strategy_colours(list(results.walks), theme)
    table = results.hardest.set_index("secret").loc[list(results.words.secrets)]
    sizes, group = np.unique(table["family_size"], return_inverse=True)
    for (name, walk), marker in zip(results.walks.items(), cycle(_MARKERS)):
        means = np.bincount(group, walk.lengths) / np.bincount(group)
        ax.plot(sizes, means, marker=marker, markersize=4.5, color=colours[name], label=name)
    largest = table.sort_values(["family_size", "family"], ascending=[False, True])
    named = largest[largest["family_size"] > 1].drop_duplicates("family").head(FAMILIES_NAMED)
    if len(named):
        pairs = zip(named["family"], named["family_size"], strict=True)
        lines = ["Largest families:", *(f"{capitals(family)} ({size})" for family, size in pairs)]
        ax.text(
            0.03,
            0.98,
            style.wrap(ax, " ".join(line.replace(" ", "\xa0") for line in lines), margin=90),
            transform=ax.transAxes,
            va="top",
            size=style.SMALL,
            color=theme.muted,
        )
    low, high = ax.get_ylim()
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    ax.set(
        xlim=(sizes[0] - 0.6, sizes[-1] + 0.6),
        ylim=(low, high + 0.2 * (high - low)),
        xlabel=style.wrap(
            ax, f"Family size: {results.words.noun}s that differ in just one place", margin=50
        ),
        ylabel="Guesses on average",
    )
    style.set_height(ax, 310 + style.add_legend(ax))
    return style.finish(ax)
