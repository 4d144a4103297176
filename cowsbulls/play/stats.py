"""A player's finished games."""

import datetime
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from cowsbulls.play.game import Game, Hint, Mode


@dataclass(frozen=True)
class Result:
    """One finished game. A daily game keeps its day, words and hints, to be shown again."""

    id: str
    mode: Mode
    won: bool
    guesses: int
    hints: tuple[Hint, ...] = ()
    day: datetime.date | None = None
    played: tuple[str, ...] = ()

    @classmethod
    def of(cls, game: Game) -> "Result":
        played = tuple(turn.guess for turn in game.position.turns)
        if game.mode != "daily":
            hints = tuple(hint._replace(text="") for hint in game.hints)
            return cls(game.id, game.mode, game.won, len(played), hints)
        return cls(game.id, game.mode, game.won, len(played), tuple(game.hints), game.day, played)


@dataclass(frozen=True)
class Stats:
    """Results merge as a set, so two tabs or an import never lose a game or count it twice."""

    results: tuple[Result, ...] = ()

    def including(self, results: Iterable[Result]) -> "Stats":
        # One result a game and one a day. Every tab keeps the same one, and a win over the
        # copy of that game that another tab abandoned.
        merged: dict[str | datetime.date, Result] = {}
        for result in sorted({*self.results, *results}, key=lambda r: (not r.won, r.id, repr(r))):
            merged.setdefault(result.day or result.id, result)
        return Stats(tuple(sorted(merged.values(), key=lambda result: result.id)))

    def daily(self, day: datetime.date) -> Result | None:
        return next((result for result in self.results if result.day == day), None)

    @property
    def distribution(self) -> dict[int, int]:
        """How many games were won in each number of guesses."""
        return dict(sorted(Counter(r.guesses for r in self.results if r.won).items()))

    def streak(self, today: datetime.date) -> int:
        """Daily words found on consecutive days. Today's counts against it only once lost."""
        won = {result.day.toordinal() for result in self.results if result.day and result.won}
        last = today.toordinal() - (self.daily(today) is None)
        count = 0
        while last - count in won:
            count += 1
        return count
