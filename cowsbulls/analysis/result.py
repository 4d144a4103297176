"""What `compare` returns. It loads pandas and matplotlib only when a table or chart is wanted."""

import os
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cowsbulls.analysis.walk import Walk
from cowsbulls.core.errors import IllegalGuess, StrategyError
from cowsbulls.core.position import Position
from cowsbulls.core.rules import score
from cowsbulls.core.text import plural, quote
from cowsbulls.core.words import WordList
from cowsbulls.storage.paths import write_atomically

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

TABLES = ("summary", "games", "turns", "openers", "hardest")


class Score(NamedTuple):
    """A row of the summary."""

    strategy: str
    opener: str
    total: int
    mean: float
    worst: int


class Comparison:
    """How each strategy fared against every secret of `words`."""

    def __init__(self, words: WordList, walks: Mapping[str, Walk]) -> None:
        self.words = words
        self.walks = dict(walks)
        self.scores = [
            Score(
                name,
                words.secrets[walk.guess[0]],
                total := int(walk.lengths.sum()),
                total / len(words),
                int(walk.lengths.max()),
            )
            for name, walk in walks.items()
        ]

    def __repr__(self) -> str:
        return (
            f"<Comparison of {', '.join(self.walks)} on {plural(len(self.words), self.words.noun)}>"
        )

    def _repr_html_(self) -> str:
        return self.summary.to_html(index=False)

    @cached_property
    def summary(self) -> "DataFrame":
        """A row a strategy: its opener, and the total, mean and worst number of guesses."""
        from pandas import DataFrame

        return DataFrame(self.scores)

    @cached_property
    def games(self) -> "DataFrame":
        """A row for each strategy and secret: how many guesses, and which."""
        from cowsbulls.analysis.result_tables import games

        return games(self.words, self.walks)

    @cached_property
    def turns(self) -> "DataFrame":
        """A row for each turn of each game: guess, reply, and the candidates before and after."""
        from cowsbulls.analysis.result_tables import turns

        return turns(self.words, self.walks)

    @cached_property
    def openers(self) -> "DataFrame":
        """Every word as a first guess, the most informative first."""
        from cowsbulls.analysis.result_tables import openers

        return openers(self.words)

    @cached_property
    def hardest(self) -> "DataFrame":
        """Every secret with its family, the one that takes the most guesses on average first."""
        from cowsbulls.analysis.result_tables import hardest

        return hardest(self.words, self.walks)

    def paths(self, secret: str) -> dict[str, Position]:
        """How each strategy finds `secret`, as a finished game."""
        words = self.words
        secret = words.check_word(secret)
        if secret not in words:
            raise IllegalGuess(f"{quote(secret)} is not one of the list's secrets.")
        games = {}
        for name, walk in self.walks.items():
            guesses = [words.secrets[row] for row in walk.guess[walk.line(words.index(secret))]]
            turns = [(guess, score(guess, secret, words.rules.repeats)) for guess in guesses]
            games[name] = Position.replay(words, turns)
        return games

    def plot_distribution(self, ax: "Axes | None" = None) -> "Axes":
        """How many secrets take each number of guesses."""
        from cowsbulls.analysis.plots.guesses import distribution

        return distribution(self, ax)

    def plot_shrinkage(self, ax: "Axes | None" = None) -> "Axes":
        """The candidates left after each turn: the median, the spread and the worst case."""
        from cowsbulls.analysis.plots.guesses import shrinkage

        return shrinkage(self, ax)

    def plot_mean_worst(self, ax: "Axes | None" = None) -> "Axes":
        """Each strategy's mean against its worst case."""
        from cowsbulls.analysis.plots.guesses import mean_worst

        return mean_worst(self, ax)

    def plot_openers(self, ax: "Axes | None" = None) -> "Axes":
        """The most and least informative first guesses, and those of the strategies."""
        from cowsbulls.analysis.plots.words import openers

        return openers(self, ax)

    def plot_hardest(self, ax: "Axes | None" = None) -> "Axes":
        """The secrets that take the most guesses, and their families."""
        from cowsbulls.analysis.plots.words import hardest

        return hardest(self, ax)

    def plot_families(self, ax: "Axes | None" = None) -> "Axes":
        """The guesses that a secret takes, against the size of its family."""
        from cowsbulls.analysis.plots.words import families

        return families(self, ax)

    def plot_tree(self, ax: "Axes | None" = None, *, strategy: str | None = None) -> "Axes":
        """The first three guesses of a strategy; by default, of the one with the least total."""
        from cowsbulls.analysis.plots.tree import tree

        name = (
            min(self.scores, key=lambda row: row.total).strategy if strategy is None else strategy
        )
        if name not in self.walks:
            raise StrategyError(f"This comparison has {', '.join(self.walks)}, but no {name!r}.")
        return tree(self, name, ax)

    def files(self, *, by_place: bool = False) -> Iterator[tuple[str, bytes]]:
        """Each table as CSV and each chart as PNG and SVG, by file name."""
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
    "distribution": Chart("How many guesses each secret takes", Comparison.plot_distribution),
    "shrinkage": Chart("How fast the candidates shrink", Comparison.plot_shrinkage),
    "mean-worst": Chart("Mean against worst case", Comparison.plot_mean_worst),
    "openers": Chart("The best and worst openers", Comparison.plot_openers),
    "hardest": Chart("The hardest secrets and their families", Comparison.plot_hardest),
    "families": Chart("What a large family costs", Comparison.plot_families),
    "tree": Chart("The top of the leading strategy's tree", Comparison.plot_tree),
}
