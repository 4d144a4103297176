"""What `compare` returns: a scoreboard that can draw and save itself.

The plots read only the scoreboard, and load matplotlib when one is wanted.
"""

import os
from collections.abc import Callable, Iterator
from functools import partial
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cowsbulls.analysis.scoreboard import Chosen, Scoreboard
from cowsbulls.core.errors import RulesError
from cowsbulls.core.text import plural
from cowsbulls.storage.paths import write_atomically

if TYPE_CHECKING:
    from matplotlib.axes import Axes

TABLES = ("summary", "games", "turns", "openers", "hardest")


class Comparison(Scoreboard):
    """How each strategy fared against every secret of `words`.

    Each `plot_` method draws on `ax`, or on a new figure, and returns the axes. `strategies`
    picks some of those compared.
    """

    def __repr__(self) -> str:
        size = plural(len(self.words), self.words.noun)
        return f"<Comparison of {', '.join(self.records)} on {size}>"

    def _repr_html_(self) -> str:
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        return self.summary.to_html(index=False) + notes

    def plot_distribution(self, ax: "Axes | None" = None, *, strategies: Chosen = None) -> "Axes":
        """How many secrets take each number of guesses."""
        from cowsbulls.analysis.plots.guesses import distribution

        return distribution(self.ranked(strategies), ax)

    def plot_shrinkage(
        self, ax: "Axes | None" = None, *, strategies: Chosen = None, panels: bool = False
    ) -> "Axes":
        """The candidates left after each turn, at the median and at worst. With `panels`, each
        strategy has its own, which also shows the spread."""
        from cowsbulls.analysis.plots.shrinkage import apart, together

        return (apart if panels else together)(self.ranked(strategies), ax)

    def plot_mean_worst(self, ax: "Axes | None" = None, *, strategies: Chosen = None) -> "Axes":
        """Each strategy's mean against its worst case."""
        from cowsbulls.analysis.plots.guesses import mean_worst

        return mean_worst(self.ranked(strategies), ax)

    def plot_openers(self, ax: "Axes | None" = None, *, strategies: Chosen = None) -> "Axes":
        """The most and least informative first guesses, and those of the strategies."""
        from cowsbulls.analysis.plots.words import openers

        return openers(self.ranked(strategies), self.openers, ax)

    def plot_hardest(self, ax: "Axes | None" = None, *, strategies: Chosen = None) -> "Axes":
        """The secrets that take the most guesses, and how many each strategy needs for them."""
        from cowsbulls.analysis.plots.words import hardest

        return hardest(self.ranked(strategies), ax)

    def plot_families(self, ax: "Axes | None" = None, *, strategies: Chosen = None) -> "Axes":
        """How many more guesses each strategy needs for a secret in a large family."""
        from cowsbulls.analysis.plots.words import families

        return families(self.ranked(strategies), ax)

    def plot_tree(
        self, ax: "Axes | None" = None, *, strategy: str | None = None, strategies: Chosen = None
    ) -> "Axes":
        """The first three guesses of `strategy`; by default, of the one with the least mean."""
        from cowsbulls.analysis.plots.tree import tree

        return tree(self.ranked(strategies).ranked(strategy), ax)

    def files(self, *, by_place: bool = False) -> Iterator[tuple[str, bytes]]:
        """Each table as CSV and each chart as PNG and SVG, by file name. With `by_place`, the
        columns `cows` and `bulls` are headed `right_place` and `wrong_place`."""
        from cowsbulls.analysis.game_tables import csv_file
        from cowsbulls.analysis.plots.style import render

        for name in TABLES:
            yield f"{name}.csv", csv_file(getattr(self, name), by_place=by_place)
        for name, (title, plot) in CHARTS.items():
            for format in ("png", "svg"):
                image = render(partial(plot, self), format=format, title=title, opaque=True)
                yield f"{name}.{format}", image

    def save(self, folder: str | os.PathLike[str]) -> list[Path]:
        """Write `files()` into `folder`, which is made if need be. Returns the paths."""
        if not isinstance(folder, str | os.PathLike):
            raise RulesError(f"The folder is a path, not {type(folder).__name__}.")
        Path(folder).mkdir(parents=True, exist_ok=True)
        written = []
        for name, content in self.files():
            written.append(Path(folder, name))
            write_atomically(written[-1], content)
        return written


class Chart(NamedTuple):
    title: str
    plot: Callable[[Comparison, "Axes"], "Axes"]


CHARTS = {
    "shrinkage": Chart("How fast the candidates shrink", Comparison.plot_shrinkage),
    "distribution": Chart("How many guesses each secret takes", Comparison.plot_distribution),
    "mean-worst": Chart("Mean against worst case", Comparison.plot_mean_worst),
    "openers": Chart("Openers, by what the first reply tells", Comparison.plot_openers),
    "hardest": Chart("The hardest secrets", Comparison.plot_hardest),
    "families": Chart("What a large family costs", Comparison.plot_families),
    "tree": Chart("The top of the leading strategy's tree", Comparison.plot_tree),
}
