"""The one owner of a visitor's settings, statistics and games."""

import datetime
import hashlib
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import traitlets

from cowsbulls.coach.explain import WordCheck
from cowsbulls.core.errors import CowsBullsError
from cowsbulls.core.position import Position, Strategy
from cowsbulls.core.rules import Repeats
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import or_default
from cowsbulls.lists.recipe import Recipe
from cowsbulls.play.daily import daily_game
from cowsbulls.play.game import Game, HintKind, Mode
from cowsbulls.play.settings import Settings
from cowsbulls.play.shelf import Shelf, Side
from cowsbulls.play.solving import Solving
from cowsbulls.play.stats import Result, Stats
from cowsbulls.storage.links import open_challenge
from cowsbulls.strategies.registry import STRATEGIES

P = ParamSpec("P")
T = TypeVar("T")


def _change(
    method: Callable[Concatenate["Visitor", P], T],
) -> Callable[Concatenate["Visitor", P], T]:
    @wraps(method)
    def changing(self: "Visitor", /, *args: P.args, **kwargs: P.kwargs) -> T:
        with self.changing():
            return method(self, *args, **kwargs)

    return changing


class Visitor(traitlets.HasTraits):
    """Every change is a method. `revision` rises after it, or after the last of a group."""

    revision = traitlets.Int(0, read_only=True)

    def __init__(self, source: WordList | Position | Game | None = None) -> None:
        super().__init__()
        self.lock = threading.RLock()
        self._depth = 0
        given = source.position if isinstance(source, Game) else source
        self.home_words = words = given.words if isinstance(given, Position) else or_default(given)
        self.home = Recipe.of(words)
        self._settings = Settings(self.home)
        self._stats = Stats()
        self._solving = Solving(source if isinstance(source, Position) else Position.replay(words))
        self._shelf = Shelf(Game(words))
        if isinstance(source, Game):
            self._shelf = replace(self._shelf.playing(source), followed="game")
            source.watch(self._played)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Hold the lock, and tell the observers once, at the end."""
        with self.lock:
            self._depth += 1
            try:
                yield
            finally:
                self._depth -= 1
                if not self._depth:
                    self.set_trait("revision", self.revision + 1)

    @property
    def settings(self) -> Settings:
        return self._settings

    @property
    def stats(self) -> Stats:
        return self._stats

    @property
    def solving(self) -> Solving:
        return self._solving

    @property
    def shelf(self) -> Shelf:
        return self._shelf

    @property
    def game(self) -> Game:
        return self._shelf.current

    @property
    def would_lose_a_game(self) -> bool:
        """Whether new rules would end a game. They leave the day's puzzle alone."""
        return self._shelf.other.in_progress or self._solving.in_progress

    def words(self, repeats: Repeats | None = None) -> WordList:
        """The list that the settings give, under their own rule or another."""
        recipe = self._settings.with_added(repeats)
        return self.home_words if recipe == self.home else recipe.words()

    def wider(self, repeats: Repeats) -> WordList | None:
        """The Solver's list under a rule, if it is still the one that the settings give."""
        playing = self._solving.position.words
        with suppress(CowsBullsError):
            ours = self.words(playing.rules.repeats)
            if ours is playing or (ours.rules == playing.rules and all(w in playing for w in ours)):
                return self.words(repeats)
        return None

    # The settings

    @_change
    def set_look(self, classic: bool, theme: str) -> None:
        self._settings = replace(self._settings, classic=classic, theme=theme)

    @_change
    def change_rules(self, recipe: Recipe) -> None:
        """Start both sides afresh. A recipe that gives no list changes nothing."""
        settings = self._settings.choosing(recipe)
        settings.with_added().words()
        self._settings = settings
        self._restart_solver()
        self._start(self._shelf.deal(self.words()))

    @_change
    def remove_word(self, word: str) -> None:
        self._settings = self._settings.without(word)
        if not self._solving.position.turns:
            self._restart_solver()

    # The Solver

    @_change
    def choose_strategy(self, strategy: str | Strategy) -> None:
        self._solving = replace(self._solving, strategy=strategy)

    @_change
    def set_own_guess(self, word: str) -> None:
        position = self._solving.position
        # Once the search is wider, a guess may repeat a letter.
        own = position.words.check_word(word, any_repeats=not len(position.indices))
        self._solving = self._solving.asking(own)

    @_change
    def move_solver(self, position: Position) -> None:
        if position != self._solving.position:
            self._solving = self._solving.at(position)
            self.follow("solver")

    @_change
    def accept(self, check: WordCheck) -> None:
        """Mend the game to fit a named word, and keep that word if the list lacks it."""
        added = check.word if self.lacks(check) else ""
        self._solving = self._solving.at(check.position, added)
        if added:
            self._settings = self._settings.adding(added)

    def lacks(self, check: WordCheck) -> bool:
        words = self.wider(check.repeats)
        return words is not None and check.word not in words

    @_change
    def undo(self) -> None:
        self._solving, added = self._solving.undone()
        if added:
            self._settings = self._settings.without(added)
        self.follow("solver")

    def _restart_solver(self) -> None:
        self._solving = Solving(Position.replay(self.words()), self._solving.strategy)

    # The Game

    @_change
    def follow(self, side: Side) -> None:
        self._shelf = replace(self._shelf, followed=side)

    @_change
    def guess(self, word: str) -> None:
        self.game.guess(word)
        self._played()

    @_change
    def give_up(self) -> None:
        self.game.give_up()
        self._played()

    @_change
    def take_hint(self, kind: HintKind, text: str = "") -> None:
        self.game.take_hint(kind, text)

    @_change
    def mark(self, letter: str) -> None:
        self.game.mark(letter)

    @_change
    def open_daily(self, day: datetime.date) -> None:
        daily = self._shelf.daily
        self._start(daily if daily and daily.day == day else self._as_it_ended(daily_game(day)))
        self.follow("game")

    @_change
    def open_game(self, mode: Mode) -> None:
        self._offer(self._shelf.deal(self.words(), mode))

    @_change
    def show_daily(self, today: datetime.date) -> None:
        """Today's puzzle, unless an older one is still in progress."""
        daily = self._shelf.daily
        self.open_daily(daily.day if daily and daily.day and daily.in_progress else today)

    @_change
    def show_other(self) -> None:
        self._shelf = replace(self._shelf, on_daily=False, followed="game")

    @_change
    def open_link(self, link: str) -> Result | None:
        """Take up a challenge, once. If showing it again would end a game, returns its result."""
        game, other = open_challenge(link, self.words(), self.home_words), self._shelf.other
        game.id = hashlib.sha256(link.rpartition("#")[2].encode()).hexdigest()[:12]
        same_word = (other.mode, other.secret) == (game.mode, game.secret)
        if same_word and not other.over and other.position.words == game.position.words:
            self.show_other()
        elif other.in_progress and (result := self._stats.of(game)):
            return result
        else:
            self._offer(self._as_it_ended(game))
        return None

    @_change
    def answer_offer(self, take: bool) -> None:
        if take and self._shelf.offer:
            self._start(self._shelf.offer)
        self._shelf = replace(self._shelf, offer=None)

    def _offer(self, game: Game) -> None:
        """Start a game, asking first if that would end one in progress."""
        self._shelf = replace(self._shelf, offer=game, on_daily=False, followed="game")
        if not self._shelf.other.in_progress:
            self._start(game)

    def _start(self, game: Game) -> None:
        if game.mode != "daily" and (other := self._shelf.other).in_progress:
            other.give_up()
            self._stats = self._stats.including([Result.of(other)])
        self._shelf = self._shelf.playing(game)

    @_change
    def _played(self) -> None:
        if self.game.over:
            self._stats = self._stats.including([Result.of(self.game)])
        shelf = self._shelf
        self._shelf = replace(shelf, offer=shelf.offer if shelf.on_daily else None, followed="game")

    def _as_it_ended(self, game: Game) -> Game:
        result = self._stats.of(game)
        return result.restore(game) if result else game

    # All of it, by the kinds of `storage.saved`

    def values(self) -> dict[str, Any]:
        return {
            "settings": self._settings,
            "stats": self._stats,
            "solver": self._solving,
            "game": self._shelf,
        }

    @_change
    def restore(self, values: Mapping[str, Any]) -> None:
        """Replace the kinds that are given; None stands for a fresh one."""
        if "settings" in values:
            self._settings = values["settings"] or Settings(self.home)
        if "stats" in values:
            self._stats = values["stats"] or Stats()
        if solving := values.get("solver"):
            ours = self._solving.strategy  # a function of the user's stays, since none is stored
            keep = callable(ours) or solving.strategy not in STRATEGIES
            self._solving = replace(solving, strategy=ours) if keep else solving
        elif "solver" in values:
            self._restart_solver()
        if "game" in values:
            self._shelf = values["game"] or Shelf(Game(self.words()))
        self._let_results_stand()

    @_change
    def take_import(self, values: Mapping[str, Any]) -> None:
        """Statistics are added. The rest replaces ours, but takes back no turn of one game."""
        taken = {**values, "stats": self._stats.including(values["stats"].results)}
        if theirs := values.get("game"):
            taken["game"] = self._shelf.merged(theirs)
        self.restore(taken)

    def _let_results_stand(self) -> None:
        """A game that has a result cannot be played again, whatever copy of it comes back."""
        shelf = self._shelf
        daily, other = shelf.daily, shelf.other
        result = daily and self._stats.of(daily)
        if daily and result and not (daily.over and Result.of(daily) == result):
            daily = result.restore(daily_game(daily.day))
        if other.mode == "daily" or (not other.over and self._stats.of(other)):
            other = shelf.deal(self.words())
        if shelf.offer and not shelf.offer.over and self._stats.of(shelf.offer):
            shelf = replace(shelf, offer=None)
        self._shelf = replace(shelf, daily=daily, other=other)
