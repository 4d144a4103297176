"""A player's finished games."""

import datetime
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from cowsbulls.play.game import Game, Hint, Mode


@dataclass(frozen=True)
class Result:
    """One finished game. A daily or a challenge keeps its words and hints, to be shown again."""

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
        if game.mode not in ("daily", "challenge"):
            hints = tuple(hint._replace(text="") for hint in game.hints)
            return cls(game.id, game.mode, game.won, len(played), hints)
        return cls(game.id, game.mode, game.won, len(played), tuple(game.hints), game.day, played)

    def restore(self, game: Game) -> Game:
        """A game that has had no guess, made to end as this one did."""
        score = game.position.rules.score
        for guess in self.played:
            game.position = game.position.after(guess, *score(guess, game.secret))
        game.id, game.hints = self.id, list(self.hints)
        game.give_up()
        return game


@dataclass(frozen=True)
class Stats:
    """One result a game and one a day. The first stands, whatever is played or imported later."""

    results: tuple[Result, ...] = ()

    def including(self, results: Iterable[Result]) -> "Stats":
        merged: dict[str | datetime.date, Result] = {}
        for result in (*self.results, *results):
            merged.setdefault(result.day or result.id, result)
        return Stats(tuple(sorted(merged.values(), key=lambda result: result.id)))

    def of(self, game: Game) -> Result | None:
        """How this game, or this day's puzzle, ended."""
        return next((r for r in self.results if (r.day or r.id) == (game.day or game.id)), None)

    def daily(self, day: datetime.date) -> Result | None:
        return next((result for result in self.results if result.day == day), None)

    @property
    def distribution(self) -> dict[int, int]:
        """How many games were won in each number of guesses."""
        return dict(sorted(Counter(r.guesses for r in self.results if r.won).items()))

    def streak(self, today: datetime.date) -> int:
        """Daily words found on consecutive days. Today's counts against it only once lost."""
        return self._streaks().get(today.toordinal() - (self.daily(today) is None), 0)

    @property
    def best_streak(self) -> int:
        return max(self._streaks().values(), default=0)

    def _streaks(self) -> dict[int, int]:
        """The streak at the end of each day that was won."""
        streaks: dict[int, int] = {}
        for day in sorted(r.day.toordinal() for r in self.results if r.day and r.won):
            streaks[day] = streaks.get(day - 1, 0) + 1
        return streaks
