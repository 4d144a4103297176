"""The Game's side of a visit. The dailies are kept apart, so that no other game ends one."""

import datetime
from dataclasses import dataclass, replace
from typing import Literal

from cowsbulls.core.words import WordList
from cowsbulls.play.game import Game, Mode
from cowsbulls.play.hosts import random_secret

Side = Literal["solver", "game"]

# So many secrets are remembered, which keeps the saved games small.
MOST_DEALT = 1_000


def _carries_on(later: Game, game: Game) -> bool:
    """Whether `later` can take the place of `game` with no turn, hint or ending lost."""
    turns = game.position.turns
    same_start = later.position.turns[: len(turns)] == turns
    return same_start and set(game.hints) <= set(later.hints) and not game.over


@dataclass(frozen=True)
class Shelf:
    """`offer` is a game that would end `other`, and waits for a yes or a no.

    `dealt` are the random secrets of late, oldest first. `followed` is the side that Data shows.
    `daily` is the one last shown, and `unfinished` are those of other days that are in progress.
    """

    other: Game
    daily: Game | None = None
    on_daily: bool = False
    offer: Game | None = None
    dealt: tuple[str, ...] = ()
    followed: Side = "solver"
    unfinished: tuple[Game, ...] = ()

    @classmethod
    def of(cls, game: Game) -> "Shelf":
        """Just this game, on show. A daily stands in for `other` until that is dealt."""
        return cls(game, game, True) if game.mode == "daily" else cls(game)

    @property
    def current(self) -> Game:
        return self.daily if self.daily and self.on_daily else self.other

    @property
    def dailies(self) -> dict[datetime.date, Game]:
        """Every daily at hand, by its date, the latest first."""
        games = {game.day: game for game in (*self.unfinished, self.daily) if game and game.day}
        return dict(sorted(games.items(), reverse=True))

    @property
    def open_days(self) -> list[datetime.date]:
        """The days whose daily is in progress, and would still count towards a streak."""
        return [day for day, game in self.dailies.items() if game.in_progress and not game.late]

    def deal(self, words: WordList, mode: Mode = "random") -> Game:
        """A new game, whose secret comes back only once all the others have had their turn."""
        recent = self._dealt()
        spent = set(recent).issuperset(words.familiar)
        return Game(words, random_secret(words, recent[-1:] if spent else recent), mode=mode)

    def playing(self, game: Game) -> "Shelf":
        """With `game` on show, in its own place."""
        if game.mode == "daily":
            return replace(self._holding(game, self.dailies), on_daily=True)
        dealt = self._dealt()
        if game.mode == "random" and game.secret in dealt:  # a new round has begun
            dealt = tuple(word for word in dealt if word not in game.position.words)
        return replace(self, other=game, on_daily=False, offer=None, dealt=dealt)

    def merged(self, theirs: "Shelf") -> "Shelf":
        """Imported games in place of ours, but never in place of a later or different try."""
        dailies = self.dailies
        for day, game in theirs.dailies.items():
            if day not in dailies or _carries_on(game, dailies[day]):
                dailies[day] = game
        keep = self.other.id == theirs.other.id and not _carries_on(theirs.other, self.other)
        shelf = replace(theirs, other=self.other if keep else theirs.other, offer=None)
        last = max(
            (game.day for game in (self.daily, theirs.daily) if game and game.day), default=None
        )
        return shelf._holding(dailies[last], dailies) if last else shelf

    def _holding(self, daily: Game, dailies: dict[datetime.date, Game]) -> "Shelf":
        rest = (game for game in dailies.values() if game.in_progress and game.day != daily.day)
        return replace(self, daily=daily, unfinished=tuple(rest))

    def _dealt(self) -> tuple[str, ...]:
        game = self.other
        seen = game.mode == "random" and (game.over or game.in_progress)
        return (*self.dealt, game.secret)[-MOST_DEALT:] if seen else self.dealt
