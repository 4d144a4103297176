"""A player's finished games."""

import datetime
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from cowsbulls.lists.recipe import Recipe
from cowsbulls.play.game import Game, Hint, Mode

# A recipe's game and length. Results are compared only within one kind.
Kind = tuple[str, int]


def kind_of(game: Game) -> Kind:
    recipe = Recipe.of(game.position.words)
    return recipe.game, recipe.length


@dataclass(frozen=True)
class Result:
    """One finished game. A daily or a challenge keeps its words and hints, to be shown again.

    `kind` is None if it was stored without one.
    """

    id: str
    mode: Mode
    won: bool
    guesses: int
    hints: tuple[Hint, ...] = ()
    day: datetime.date | None = None
    played: tuple[str, ...] = ()
    kind: Kind | None = None
    hard: bool = False
    late: bool = False

    @classmethod
    def of(cls, game: Game) -> "Result":
        played, hints = tuple(turn.guess for turn in game.position.turns), tuple(game.hints)
        if game.mode not in ("daily", "challenge"):
            played, hints = (), tuple(hint._replace(text="") for hint in hints)
        return cls(
            id=game.id,
            mode=game.mode,
            won=game.won,
            guesses=len(game.position.turns),
            hints=hints,
            day=game.day,
            played=played,
            kind=kind_of(game),
            hard=game.hard,
            late=game.late,
        )

    def restore(self, game: Game) -> Game:
        """A game that has had no guess, made to end as this one did."""
        score = game.position.rules.score
        for guess in self.played:
            game.position = game.position.after(guess, *score(guess, game.secret))
        game.id, game.hints = self.id, list(self.hints)
        game.hard, game.late = self.hard, self.late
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

    def by_kind(self) -> dict[Kind | None, "Stats"]:
        """The results of each kind of game, the most played first."""
        kinds = Counter(result.kind for result in self.results).most_common()
        return {kind: Stats(tuple(r for r in self.results if r.kind == kind)) for kind, _ in kinds}

    def streak(self, today: datetime.date, unfinished: Collection[datetime.date] = ()) -> int:
        """Daily words found on consecutive days, each begun on its day.

        Today's counts against it only once lost, and so do the `unfinished` ones.
        """
        return self._streaks([today, *unfinished])[today.toordinal()]

    def best_streak(self, unfinished: Collection[datetime.date] = ()) -> int:
        return max(self._streaks(unfinished).values(), default=0)

    def _streaks(self, open_days: Iterable[datetime.date]) -> dict[int, int]:
        """The streak at the end of each day that was played or is still open."""
        won = {r.day.toordinal(): r.won for r in self.results if r.day and not r.late}
        streaks: dict[int, int] = {}
        for day in sorted({*won, *(day.toordinal() for day in open_days)}):
            streaks[day] = streaks.get(day - 1, 0) + (day in won) if won.get(day, True) else 0
        return streaks
