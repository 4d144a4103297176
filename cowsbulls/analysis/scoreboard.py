"""The figures of a comparison. It loads pandas only when a table is wanted."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property, reduce
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from cowsbulls.analysis.walk import Record
from cowsbulls.core.errors import IllegalGuess, StrategyError
from cowsbulls.core.position import Position, Strategy, Turn
from cowsbulls.core.words import WordList
from cowsbulls.strategies.traits import name_of

if TYPE_CHECKING:
    from pandas import DataFrame

Chosen = Iterable[str | Strategy] | str | Strategy | None


class Score(NamedTuple):
    """A row of the summary. With chance, `total` is that of the average trial, rounded."""

    strategy: str
    opener: str  # empty if it varies
    total: int
    mean: float
    worst: int
    # A 95% interval for the mean. With no chance it is the mean; one trial gives none.
    mean_low: float | None
    mean_high: float | None
    weighted_mean: float | None

    @property
    def interval(self) -> tuple[float, float] | None:
        """The interval, if it has any width."""
        low, high = self.mean_low, self.mean_high
        return None if low is None or high is None or low == high else (low, high)


def student_95(freedom: int) -> float:
    """The half-width, in standard errors, of a 95% interval by Student's t."""
    # With t = sqrt(freedom) * tan(angle), the angle's density is cos(angle) ** (freedom - 1).
    angles = np.linspace(0, math.pi / 2, 20_001)
    mass = np.cumsum(np.cos((angles[1:] + angles[:-1]) / 2) ** (freedom - 1))
    return math.sqrt(freedom) * math.tan(np.interp(0.95 * mass[-1], mass, angles[1:]))


def _score(name: str, record: Record, words: WordList) -> Score:
    lengths, trials = record.lengths, len(record.walks)
    total = int(lengths.sum())
    mean = total / lengths.size
    low, high = (None, None) if record.chance else (mean, mean)
    if trials > 1:
        # Games may share draws, but trials do not.
        error = float(lengths.mean(axis=1).std(ddof=1)) / math.sqrt(trials)
        reach = student_95(trials - 1) * error
        low, high = max(1.0, mean - reach), mean + reach
    weighted = None
    if words.weights is not None:
        weights = np.array([words.weights[secret] for secret in words.secrets])
        weighted = float(np.average(lengths.mean(axis=0), weights=weights / weights.max()))
    openers = {guess for walk in record.walks for guess in walk.guess[walk.turn == 1]}
    opener = openers.pop() if len(openers) == 1 else ""
    return Score(name, opener, round(total / trials), mean, int(lengths.max()), low, high, weighted)


class Scoreboard:
    """How each strategy fared against every secret of `words`."""

    def __init__(self, words: WordList, records: Mapping[str, Record]) -> None:
        self.words = words
        self.records = dict(records)
        self.entries = {name: record.badge for name, record in records.items()}
        self.scores = [_score(name, record, words) for name, record in records.items()]

    @property
    def notes(self) -> list[str]:
        """What a reader of these figures should know."""
        return [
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

    def ranked(self, strategies: Chosen = None) -> "Scoreboard":
        """These strategies alone (by default, all), the least mean first."""
        if strategies is None:
            strategies = self.records
        elif isinstance(strategies, str) or not isinstance(strategies, Iterable):
            strategies = [strategies]
        wanted = set(map(self._label, strategies))
        if not wanted:
            raise StrategyError("Choose at least one strategy.")
        order = (row.strategy for row in sorted(self.scores, key=lambda row: row.mean))
        board = Scoreboard(self.words, {n: self.records[n] for n in order if n in wanted})
        board.entries = self.entries  # so that each keeps its colour
        return board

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

        frame = DataFrame(self.rows())
        return frame.astype(dict.fromkeys(frame.columns[5:], float))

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
        games = {}
        for name, record in self.records.items():
            guesses = record.walks[0].path(words.index(secret))
            turns = [Turn(guess, words.rules.score(guess, secret)) for guess in guesses]
            games[name] = reduce(Position.with_turn, turns, Position.replay(words))
        return games
