"""What `compare` returns. It loads pandas only for a table, and matplotlib only for a chart."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from cowsbulls.analysis.summary import score_of
from cowsbulls.analysis.walk import Record
from cowsbulls.core.deadline import check_time
from cowsbulls.core.display import cell, line, table
from cowsbulls.core.errors import IllegalGuess, StrategyError
from cowsbulls.core.position import Position, Strategy, Turn
from cowsbulls.core.rules import check_flag
from cowsbulls.core.text import plural
from cowsbulls.core.words import WordList
from cowsbulls.storage.outputs import check_apart, check_target, comparison_kind
from cowsbulls.storage.paths import as_path, write_atomically
from cowsbulls.strategies.traits import name_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

    from cowsbulls.analysis.plots.style import Format

Chosen = Iterable[str | Strategy] | str | Strategy | None

TABLES = ("summary", "games", "turns", "openers", "hardest")
_FORMATS: "tuple[Format, ...]" = ("png", "svg")


class Paths(dict[str, Position]):
    """Each strategy's game against one secret."""

    def _repr_html_(self) -> str:
        def turns(game: Position) -> Iterator[str]:
            return (f"{game.words.capitals(guess)}\xa0{reply}" for guess, reply in game.turns)

        rows = ((name, len(game.turns), " → ".join(turns(game))) for name, game in self.items())
        return cell(
            table(["strategy", "guesses", "each guess, and its cows/bulls"], rows, len(self))
        )


class Comparison:
    """How each strategy fared against every secret of `words`.

    Each `plot_` method draws on `ax`, or on a new figure, and returns the axes. `strategies`
    picks some of those compared.
    """

    def __init__(
        self,
        words: WordList,
        records: Mapping[str, Record],
        failures: Mapping[str, str] | None = None,
    ) -> None:
        self.words = words
        self.records = dict(records)
        self.failures = dict(failures or {})  # why each that was left out failed
        self.entries = {name: record.badge for name, record in records.items()}
        self.scores = [score_of(name, record, words) for name, record in records.items()]

    @property
    def notes(self) -> list[str]:
        """What a reader of these figures should know."""
        return [*self.failures.values()] + [
            f"{name} did not always answer the same replies with the same guess, so these figures "
            "are for one pass over the list. If it plays by chance, let it draw from "
            "cowsbulls.chance(), to get an interval and a seed."
            for name, record in self.records.items()
            if not record.chance and not record.is_tree
        ]

    def rows(self) -> list[dict[str, Any]]:
        """The summary as plain data, without the columns that have no meaning here."""
        chance = any(record.chance for record in self.records.values())
        unused = [] if chance else ["mean_low", "mean_high"]
        if self.words.weights is None:
            unused.append("weighted_mean")
        return [{k: v for k, v in row._asdict().items() if k not in unused} for row in self.scores]

    def ranked(self, strategies: Chosen = None) -> "Comparison":
        """These strategies alone (by default, all), the least mean first."""
        if strategies is None:
            strategies = self.records
        elif isinstance(strategies, str) or not isinstance(strategies, Iterable):
            strategies = [strategies]
        wanted = set(map(self._label, strategies))
        if not wanted:
            raise StrategyError("Choose at least one strategy.")
        order = (row.strategy for row in sorted(self.scores, key=lambda row: row.mean))
        chosen = Comparison(self.words, {n: self.records[n] for n in order if n in wanted})
        chosen.entries = self.entries  # so that each keeps its colour
        return chosen

    def _label(self, strategy: object) -> str:
        """A label itself; or the one label of a strategy, given by its name or as a callable."""
        name = name_of(strategy) if callable(strategy) else strategy
        if isinstance(strategy, str) and strategy in self.records:
            return strategy
        found = [label for label, record in self.records.items() if record.badge.name == name]
        if len(found) != 1:
            fault = "several named" if found else "no"
            raise StrategyError(
                f"This comparison has {', '.join(self.records)}, but {fault} {name!r}."
            )
        return found[0]

    @cached_property
    def summary(self) -> "DataFrame":
        """A row a strategy: its opener, and the total, mean and worst number of guesses."""
        from pandas import DataFrame

        from cowsbulls.core.frames import literal

        frame = DataFrame(self.rows())
        return literal(frame.astype(dict.fromkeys(frame.columns[5:], float)))

    @cached_property
    def games(self) -> "DataFrame":
        """A row for each strategy, trial and secret: how many guesses, and which."""
        from cowsbulls.analysis.result_tables import games

        return games(self.words, self.records)

    @cached_property
    def turns(self) -> "DataFrame":
        """A row for each turn of each game: guess, reply, and the candidates before and after."""
        from cowsbulls.analysis.result_tables import turns

        return turns(self.words, self.records)

    @cached_property
    def openers(self) -> "DataFrame":
        """Every secret as a first guess, the most informative first."""
        from cowsbulls.analysis.result_tables import openers

        return openers(self.words)

    @cached_property
    def hardest(self) -> "DataFrame":
        """Every secret with its family, the one that takes the most guesses on average first."""
        from cowsbulls.analysis.result_tables import hardest

        return hardest(self.words, self.records)

    def paths(self, secret: str) -> dict[str, Position]:
        """How each strategy finds `secret`, as a finished game; with chance, in the first trial."""
        words = self.words
        secret = words.check_word(secret)
        if secret not in words:
            raise IllegalGuess(f"{words.quote(secret)} is not one of the list's secrets.")
        games = Paths()
        for name, record in self.records.items():
            guesses = record.walks[0].path(words.index(secret))
            turns = tuple(Turn(guess, words.rules.score(guess, secret)) for guess in guesses)
            games[name] = Position.replay(words).at(turns)
        return games

    def __repr__(self) -> str:
        size = plural(len(self.words), self.words.noun)
        return f"<Comparison of {', '.join(self.records)} on {size}>"

    def _repr_html_(self) -> str:
        rows = self.rows()
        summary = table(list(rows[0]), (list(row.values()) for row in rows), len(rows), decimals=4)
        return cell(summary, *map(line, self.notes))

    def plot_distribution(self, ax: "Axes | None" = None, *, strategies: Chosen = None) -> "Axes":
        """How many secrets take each number of guesses."""
        from cowsbulls.analysis.plots.guesses import distribution

        return distribution(self.ranked(strategies), ax)

    def plot_shrinkage(
        self, ax: "Axes | None" = None, *, strategies: Chosen = None, panels: bool = False
    ) -> "Axes":
        """The most candidates that each strategy can have left after each turn, and a band for
        their medians. With `panels`, each has its own, with its median and its spread."""
        from cowsbulls.analysis.plots.shrinkage import apart, together

        check_flag("panels", panels)
        return (apart if panels else together)(self.ranked(strategies), ax)

    def plot_mean_worst(self, ax: "Axes | None" = None, *, strategies: Chosen = None) -> "Axes":
        """Each strategy's mean against its worst case."""
        from cowsbulls.analysis.plots.guesses import mean_worst

        return mean_worst(self.ranked(strategies), ax)

    def plot_openers(
        self,
        ax: "Axes | None" = None,
        *,
        strategies: Chosen = None,
        table: "DataFrame | None" = None,
    ) -> "Axes":
        """The total after each first guess, against what that guess tells. `table` is from
        `opener_table`; without it, `entropy` plays on from the most informative few."""
        from cowsbulls.analysis.plots.openers import openers

        return openers(self.ranked(strategies), self._few_openers if table is None else table, ax)

    @cached_property
    def _few_openers(self) -> "DataFrame":
        from cowsbulls.analysis.openers import most_informative

        return most_informative(self.words, self.openers["guess"].tolist())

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
        from cowsbulls.analysis.plots.tree import leading_tree

        return leading_tree(self.ranked(strategies).ranked(strategy), ax)

    def files(self, *, by_place: bool = False) -> Iterator[tuple[str, bytes]]:
        """Each table as CSV and each chart as PNG and SVG, by file name. With `by_place`, the
        columns `cows` and `bulls` are headed `right_place` and `wrong_place`."""
        from cowsbulls.analysis.game_tables import csv_file
        from cowsbulls.analysis.plots.style import render

        check_flag("by_place", by_place)
        for name in TABLES:
            yield f"{name}.csv", csv_file(getattr(self, name), by_place=by_place)
        for name, (title, plot) in CHARTS.items():
            for format in _FORMATS:
                check_time()
                image = render(partial(plot, self), format=format, title=title, opaque=True)
                yield f"{name}.{format}", image

    def save(self, folder: str | os.PathLike[str]) -> list[Path]:
        """Write `files()` into `folder`, which is made if need be. Returns the paths.

        If one of them would replace a file that no comparison wrote, none is written.
        """
        check_folder(folder := as_path(folder))
        folder.mkdir(parents=True, exist_ok=True)
        written = []
        for name, content in self.files():
            written.append(folder / name)
            write_atomically(written[-1], content)
        return written


def check_folder(folder: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a folder where `Comparison.save` would write over an input or someone else's file."""
    paths = [folder / f"{name}.csv" for name in TABLES]
    paths += [folder / f"{name}.{format}" for name in CHARTS for format in _FORMATS]
    check_apart(paths, inputs)
    for path in paths:
        check_target(path, comparison_kind(path))


class Chart(NamedTuple):
    title: str
    plot: Callable[[Comparison, "Axes"], "Axes"]


CHARTS = {
    "shrinkage": Chart("How fast the candidates shrink", Comparison.plot_shrinkage),
    "distribution": Chart("How many guesses each secret takes", Comparison.plot_distribution),
    "mean-worst": Chart("Mean against worst case", Comparison.plot_mean_worst),
    "openers": Chart("What an opener tells, and what it costs", Comparison.plot_openers),
    "hardest": Chart("The hardest secrets", Comparison.plot_hardest),
    "families": Chart("What a large family costs", Comparison.plot_families),
    "tree": Chart("The top of the leading strategy's tree", Comparison.plot_tree),
}
