"""Going from one game to the next, so that each counts once and none ends unasked."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from cowsbulls.core.errors import RulesError
from cowsbulls.core.words import WordList
from cowsbulls.play.daily import daily_game
from cowsbulls.play.game import Game
from cowsbulls.play.shelf import Shelf
from cowsbulls.play.stats import Result, Stats


@dataclass(frozen=True)
class Playing:
    """The games at hand, and the results of those that have ended."""

    shelf: Shelf
    stats: Stats

    def shelving(self, **changes: Any) -> "Playing":
        return replace(self, shelf=replace(self.shelf, **changes))

    def starting(self, game: Game) -> "Playing":
        """With `game` on show. A game in progress whose place it takes is given up."""
        stats = self.stats
        if game.mode != "daily" and (other := self.shelf.other).in_progress:
            other.give_up()
            stats = stats.including([Result.of(other)])
        return Playing(self.shelf.playing(game), stats)

    def offering(self, game: Game) -> "Playing":
        """Start a game, or only offer it if that would end one that is under way."""
        asking = self.shelving(offer=self._as_it_ended(game), on_daily=False, followed="game")
        return asking if self.shelf.other.under_way else asking.answered(True)

    def answered(self, take: bool) -> "Playing":
        offer = self.shelf.offer
        return self.starting(offer) if take and offer else self.shelving(offer=None)

    def on_day(self, day: datetime.date, today: datetime.date) -> "Playing":
        """With that day's puzzle on show, as it was left."""
        game = self.shelf.dailies.get(day)
        if not (game and (game.in_progress or game.over or day == today)):
            game = daily_game(day)
            game.late = day < today
            game = self._as_it_ended(game)
        # A traveller's clock can go back, and a game that was begun stays theirs.
        if day > today and not (game.in_progress or game.over):
            raise RulesError(f"The puzzle for {day.day} {day:%B %Y} is not out yet.")
        return self.starting(game)

    def greeting(self, today: datetime.date) -> "Playing":
        """With today's puzzle on show, unless it is done or the game on show is under way."""
        busy = self.shelf.current.under_way or self.stats.daily(today)
        return self if busy else self.on_day(today, today)

    def after_a_move(self) -> "Playing":
        """A game that is over is counted, and playing on declines an offer to end it."""
        shelf, game = self.shelf, self.shelf.current
        stats = self.stats.including([Result.of(game)]) if game.over and game.secret else self.stats
        offer = shelf.offer if shelf.on_daily else None
        return Playing(replace(shelf, offer=offer, followed="game"), stats)

    def settled(self, words: Callable[[], WordList]) -> "Playing":
        """A game that has a result cannot be played again, whatever copy of it comes back."""
        daily, other, offer = self.shelf.daily, self.shelf.other, self.shelf.offer
        result = daily and self.stats.of(daily)
        if daily and result and not (daily.over and Result.of(daily) == result):
            daily = result.restore(daily_game(daily.day))
        if other.mode == "daily" or (not (other.over or other.room) and self.stats.of(other)):
            other = self.shelf.deal(words())
        if offer and not offer.over and self.stats.of(offer):
            offer = None
        unfinished = tuple(game for game in self.shelf.unfinished if not self.stats.of(game))
        return self.shelving(daily=daily, other=other, offer=offer, unfinished=unfinished)

    def _as_it_ended(self, game: Game) -> Game:
        result = self.stats.of(game)
        return result.restore(game) if result else game
