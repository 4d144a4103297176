"""The Game's side of a visit. The day's puzzle is kept apart, so that no other game ends it."""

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
    if game.day != later.day:
        return not game.in_progress
    turns = game.position.turns
    same_start = later.position.turns[: len(turns)] == turns
    return same_start and set(game.hints) <= set(later.hints) and not game.over


@dataclass(frozen=True)
class Shelf:
    """`offer` is a game that would end `other`, and waits for a yes or a no.

    `dealt` are the random secrets of late, oldest first. `followed` is the side that Data shows.
    """

    other: Game
    daily: Game | None = None
    on_daily: bool = False
    offer: Game | None = None
    dealt: tuple[str, ...] = ()
    followed: Side = "solver"

    @classmethod
    def of(cls, game: Game) -> "Shelf":
        """Just this game, on show. A daily stands in for `other` until that is dealt."""
        return cls(game, game, True) if game.mode == "daily" else cls(game)

    @property
    def current(self) -> Game:
        return self.daily if self.daily and self.on_daily else self.other

    def deal(self, words: WordList, mode: Mode = "random") -> Game:
        """A new game, whose secret comes back only once all the others have had their turn."""
        recent = self._dealt()
        spent = set(recent).issuperset(words.familiar)
        return Game(words, random_secret(words, recent[-1:] if spent else recent), mode=mode)

    def playing(self, game: Game) -> "Shelf":
        """With `game` on show, in its own place."""
        if game.mode == "daily":
            return replace(self, daily=game, on_daily=True)
        dealt = self._dealt()
        if game.mode == "random" and game.secret in dealt:  # a new round has begun
            dealt = tuple(word for word in dealt if word not in game.position.words)
        return replace(self, other=game, on_daily=False, offer=None, dealt=dealt)

    def merged(self, theirs: "Shelf") -> "Shelf":
        """Imported games in place of ours, but never in place of a later or different try."""
        daily = self.daily
        if daily is None or theirs.daily is None:
            daily = daily or theirs.daily
        elif _carries_on(theirs.daily, daily) and str(theirs.daily.day) >= str(daily.day):
            daily = theirs.daily
        keep = self.other.id == theirs.other.id and not _carries_on(theirs.other, self.other)
        return replace(theirs, daily=daily, other=self.other if keep else theirs.other, offer=None)

    def _dealt(self) -> tuple[str, ...]:
        game = self.other
        seen = game.mode == "random" and (game.over or game.in_progress)
        return (*self.dealt, game.secret)[-MOST_DEALT:] if seen else self.dealt
