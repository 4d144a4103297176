"""Charts of the words that are hard to find."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_rgba
from matplotlib.ticker import MaxNLocator

from cowsbulls.analysis.plots import style
from cowsbulls.analysis.result import Comparison
from cowsbulls.core.text import plural
from cowsbulls.core.words import WordList

HARDEST_SHOWN = 10


def _name_rows(ax: Axes, labels: list[str]) -> None:
    ax.set_yticks(range(len(labels)), labels)
    ax.set_ylim(len(labels) - 0.5, -0.5)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)


def _example(words: WordList, secrets: pd.DataFrame) -> str:
    """The first of these secrets that has a family, with another of its members."""
    for secret in secrets["secret"][secrets["family_size"] > 1]:
        differs = words.letters != words.letters[words.index(secret)]
        kin = differs & (differs.sum(axis=1, keepdims=True) == 1)
        other = words.secrets[int(kin[:, kin.sum(axis=0).argmax()].argmax())]
        return f", like {words.capitals(secret)} and {words.capitals(other)}"
    return ""


def hardest(results: Comparison, ax: Axes | None) -> Axes:
    """A row a secret and a column a strategy, with the guesses needed in each cell."""
    words, shown = results.words, results.hardest.head(HARDEST_SHOWN)
    ax, theme = style.prepare(ax)
    rows = [words.index(secret) for secret in shown["secret"]]
    middles = [
        np.percentile(record.lengths[:, rows], 50, axis=0, method="higher")
        for record in results.records.values()
    ]
    cells = np.array(middles).T
    shades = [to_rgba(theme.series[0], alpha) for alpha in (0.04, 0.5)]
    ax.pcolormesh(
        np.arange(cells.shape[1] + 1) - 0.5,
        np.arange(cells.shape[0] + 1) - 0.5,
        cells,
        cmap=LinearSegmentedColormap.from_list("guesses", shades),
    )
    for (row, column), guesses in np.ndenumerate(cells):
        ax.text(
            column, row, str(guesses), ha="center", va="center", color=theme.text, size=theme.normal
        )
    narrow = style.is_narrow(ax)
    labels = [
        words.capitals(secret)
        + ("\n" if narrow else ", ") * (size > 1)
        + plural(size - 1, "look-alike") * (size > 1)
        for secret, size in zip(shown["secret"], shown["family_size"], strict=True)
    ]
    _name_rows(ax, labels)
    room = (style.width_of(ax) - (100 if narrow else 140)) / len(middles) / 6.4
    upright = room < 8
    names = [
        style.fold(name, 15 if upright else room, (1 + (room > 4)) if upright else 3)
        for name in results.records
    ]
    ax.set_xticks(range(len(names)), names, rotation=90 if upright else 0)
    ax.tick_params(labelsize=theme.small, length=0, labeltop=True, labelbottom=False)
    ax.spines["bottom"].set_visible(False)
    ax.set_xlabel("Guesses needed")
    style.set_height(ax, (130 if upright else 70) + (32 if narrow else 25) * len(rows))
    note = "Hardest on average over these strategies."
    note += f" Look-alikes differ in one and the same place{_example(words, shown)}."
    if any(record.chance for record in results.records.values()):
        note += " With chance, a cell is the median of the trials."
    return style.finish(ax, results, note)


def _more_or_fewer(cost: float) -> str:
    shown = round(cost, 2)
    return f"{abs(shown):.2f} {'fewer' if shown < 0 else 'more'}" if shown else "no more"


def families(results: Comparison, ax: Axes | None) -> Axes:
    """A row a strategy, from its mean on small families to its mean on large ones."""
    words = results.words
    ax, theme = style.prepare(ax)
    colours = style.strategy_colours(results, theme)
    sizes = results.hardest.set_index("secret")["family_size"].loc[list(words.secrets)].to_numpy()
    # Large is about the top quarter, and never all.
    large = sizes >= max(np.percentile(sizes, 75, method="higher"), sizes.min() + 1)
    groups = [group for group in (~large, large) if group.any()]
    means = np.array([[r.lengths[:, g].mean() for g in groups] for r in results.records.values()])
    costs = means[:, -1] - means[:, 0]
    places, shades = np.arange(len(means)), list(colours.values())
    ax.hlines(places, means[:, 0], means[:, -1], shades, linewidth=2)
    key = []
    for group, column, filled in zip(groups, means.T, (False, True), strict=False):
        ax.scatter(
            column, places, 42, shades if filled else theme.page, edgecolors=shades, zorder=3
        )
        low, high = sizes[group].min(), sizes[group].max()
        span = f"{low} to {high}" if low < high else str(low)
        label = f"Family of {span} ({plural(int(group.sum()), words.noun)})"
        key += ax.plot([], "o", color=theme.text, mfc=theme.text if filled else "none", label=label)
    names = list(results.records)
    if large.any():
        for place, cost in enumerate(costs):
            ax.annotate(
                f"{cost:+z.2f}",
                (means[place].max(), place),
                (7, 0),
                textcoords="offset points",
                va="center",
                size=theme.small,
                color=theme.text,
            )
        claims = [
            f"{_more_or_fewer(costs[i])} guesses for {style.shorten(names[i], 30)}"
            for i in dict.fromkeys((costs.argmax(), costs.argmin()))
        ]
        message = f"A large family means {', and '.join(claims)}"
    else:
        message = "All families are the same size here"
    _name_rows(ax, [style.fold(name, style.width_of(ax) / 22, 2) for name in names])
    spread = max(np.ptp(means), 0.5)
    ax.set_xlim(means.min() - 0.08 * spread, means.max() + spread * 130 / style.width_of(ax))
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    ax.set_xlabel("Guesses on average")
    ax.grid(axis="x", color=theme.grid)
    legend = style.add_legend(ax, key)
    style.set_height(ax, 70 + 28 * len(names) + legend)
    style.add_heading(ax, message, legend)
    largest = results.hardest.sort_values("family_size", ascending=False, kind="stable")
    note = f"A family is the {words.noun}s that differ in just one place"
    return style.finish(ax, results, f"{note}{_example(words, largest)}.")
