"""What each first guess tells, against the games that follow it."""

from itertools import cycle
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from cowsbulls.analysis.plots import style
from cowsbulls.analysis.result import Comparison
from cowsbulls.core.errors import RulesError
from cowsbulls.core.position import Position
from cowsbulls.core.text import plural
from cowsbulls.core.words import WordList

# The lesson is among the leaders, which the far worse would squeeze into a corner.
MOST_SHOWN = 200


def openers(results: Comparison, table: pd.DataFrame, ax: Axes | None) -> Axes:
    """A dot for each leader of a `table` of openers, and a mark for each strategy's own."""
    words, start = results.words, Position.replay(results.words)
    _check(table, words)
    # Rounded, so that equal splits tie on every machine.
    table = table.assign(bits=start.split(table["opener"].tolist()).expected_bits.round(9))
    # What the table is ranked by.
    weighted = words.weights is not None and "weighted_mean" in table
    figure = "weighted_mean" if weighted else "total"
    table = table.assign(cost=table[figure].round(9))
    table = table.sort_values(["cost", "bits"], ascending=[True, False], ignore_index=True)
    best, telling = table.iloc[0], table.iloc[int(table["bits"].argmax())]
    shown = table[(table.index < MOST_SHOWN) | (table["bits"] == telling.bits)]
    ax, theme = style.prepare(ax, 340)
    ax.scatter(shown["bits"], shown["cost"], 16 * theme.scale**2, theme.muted, alpha=0.45, lw=0)

    colours, unseen = style.strategy_colours(results, theme), []
    ceiling = shown["cost"].max()
    for row, marker in zip(results.scores, cycle(style.MARKERS)):
        cost = round(getattr(row, figure), 9)
        if not row.opener or cost > ceiling:
            unseen.append(row.strategy)
            continue
        label = f"{row.strategy}: {words.capitals(row.opener)}"
        told = start.split([row.opener]).expected_bits.item()
        colour = colours[row.strategy]
        ax.plot(told, cost, marker, color=colour, ms=6 * theme.scale, label=label)
    # The best is never right of the most telling, so its label leans left, clear of the other.
    for dot, right in {best.opener: (best, -22), telling.opener: (telling, 0)}.values():
        ax.annotate(
            words.capitals(dot.opener),
            (dot.bits, dot.cost),
            (right * theme.scale, -12 * theme.scale),
            textcoords="offset points",
            ha="center",
            va="top",
            size=theme.small,
            weight="bold",
            color=theme.text,
            arrowprops={"arrowstyle": "-", "color": theme.text, "lw": 0.7, "shrinkA": 0},
        )
    ax.margins(0.06, 0.14)
    ax.yaxis.set_major_locator(MaxNLocator(6, integer=not weighted, min_n_ticks=1))
    ax.yaxis.set_major_formatter("{x:.3f}" if weighted else "{x:,.0f}")
    ax.xaxis.set_major_locator(MaxNLocator(4 if style.is_narrow(ax) else 7))
    ax.set_xlabel("Information from the first reply (bits)")
    ax.set_ylabel("Guesses on average, by weight" if weighted else "Guesses in all")
    above = style.add_legend(ax) if ax.lines else 0
    style.set_height(ax, 340 + above)
    style.add_heading(ax, _finding(words, best, telling, weighted), above)
    played, rough = table.attrs.get("strategy"), table.attrs.get("rough")
    chosen = "best" if len(shown) < len(table) else table.attrs.get("chosen")
    count = f"the {len(shown):,} {chosen}" if chosen else f"{len(shown):,}"
    noun = "mean" if weighted else "total"
    notes = [
        f"A dot is a first guess{f', played on by {played}' if played else ''}: "
        f"{count} of {plural(len(words), words.noun)}. Lower is better.",
        f"The leaders got more search, and a {noun} is the least found." if rough else "",
        f"A mark is a strategy's own opener and {noun}." if ax.lines else "",
        f"Off the chart: {style.shorten(', '.join(unseen), 120)}." if unseen else "",
    ]
    return style.finish(ax, results, " ".join(filter(None, notes)))


def _finding(
    words: WordList, best: "pd.Series[Any]", telling: "pd.Series[Any]", weighted: bool
) -> str:
    first, other = words.capitals(str(telling.opener)), words.capitals(str(best.opener))
    if best.opener == telling.opener:
        return f"None of these tells more than {first}, or needs fewer guesses"
    gap = telling.cost - best.cost
    saved = f"{gap:.2g} guesses" if weighted else plural(int(gap), "guess", "guesses")
    over = "a game" if weighted else "in all"
    return f"{first} tells the most, yet {other} needs {saved} fewer {over}"


def _check(table: object, words: WordList) -> None:
    if not isinstance(table, pd.DataFrame) or not {"opener", "total"} <= set(table.columns):
        raise RulesError(f"Expected a table from opener_table, not {type(table).__name__}.")
    if table.empty:
        raise RulesError("The table of openers has no rows.")
    if table.attrs.get("list", words.fingerprint) != words.fingerprint or not all(
        opener in words for opener in table["opener"]
    ):
        raise RulesError("The table of openers was made for another list than this comparison.")
