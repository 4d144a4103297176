"""The one owner of a visitor's settings, statistics and games."""

import datetime
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cowsbulls.coach.explain import WordCheck
from cowsbulls.core.errors import CowsBullsError
from cowsbulls.core.position import Position, Strategy
from cowsbulls.core.rules import Repeats
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import or_default
from cowsbulls.lists.recipe import OWN, Recipe
from cowsbulls.play.game import Game, HintKind, Mode
from cowsbulls.play.playing import Playing
from cowsbulls.play.settings import Settings
from cowsbulls.play.shelf import Shelf, Side
from cowsbulls.play.solving import Solving
from cowsbulls.play.stats import Result, Stats
from cowsbulls.rooms.desk import Desk
from cowsbulls.rooms.file import served_rooms
from cowsbulls.rooms.game import RoomGame
from cowsbulls.rooms.room import Room
from cowsbulls.storage.links import open_challenge
from cowsbulls.strategies.registry import STRATEGIES
from cowsbulls.ui.changing import Changing, change


class Visitor(Changing):
    """Holds the values of `play`. Every change is a method, which swaps one for its successor."""

    def __init__(self, source: WordList | Position | Game | None = None) -> None:
        super().__init__()
        given = source.position if isinstance(source, Game) else source
        self.home_words = words = given.words if isinstance(given, Position) else or_default(given)
        self.home = Recipe.of(words)
        self.desk = Desk(served_rooms())
        self._settings = Settings(self.home)
        self._solving = Solving(source if isinstance(source, Position) else Position.replay(words))
        self._playing = Playing(Shelf(Game(words)), Stats())
        if isinstance(source, Game):
            self._playing = self._playing.starting(source).shelving(followed="game")
            self._settings = replace(self._settings, hard=source.hard)
            source.watch(self._played)

    @property
    def settings(self) -> Settings:
        return self._settings

    @property
    def stats(self) -> Stats:
        return self._playing.stats

    @property
    def solving(self) -> Solving:
        return self._solving

    @property
    def shelf(self) -> Shelf:
        return self._playing.shelf

    @property
    def game(self) -> Game:
        return self.shelf.current

    @property
    def would_lose_a_game(self) -> bool:
        """Whether new rules would end a game. They leave the day's puzzle alone."""
        return self.shelf.other.under_way or self._solving.in_progress

    @property
    def is_new(self) -> bool:
        """Whether they have neither played nor seen how to."""
        games = (self.shelf.other, *self.shelf.dailies.values())
        played = self.stats.results or self._solving.can_undo or any(g.in_progress for g in games)
        return not (played or self._settings.taught)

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

    @change
    def set_look(self, classic: bool, theme: str) -> None:
        self._settings = replace(self._settings, classic=classic, theme=theme)

    @change
    def set_taught(self) -> None:
        self._settings = replace(self._settings, taught=True)

    @change
    def set_hard(self, hard: bool) -> None:
        """A game that has had a guess can leave hard mode, but not enter it."""
        self._settings = replace(self._settings, hard=hard)
        if not (hard or self.game.over):
            self.game.hard = False
        self._open(self._playing)

    @change
    def change_rules(self, recipe: Recipe) -> None:
        """Start both sides afresh. A recipe that gives no list changes nothing."""
        settings = self._settings.choosing(recipe)
        settings.with_added().words()
        self._settings = settings
        self._restart_solver()
        self._open(self._playing.starting(self.shelf.deal(self.words())))

    @change
    def remove_word(self, word: str) -> None:
        self._settings = self._settings.without(word)
        if not self._solving.position.turns:
            self._restart_solver()

    # The Solver

    @change
    def choose_strategy(self, strategy: str | Strategy) -> None:
        self._solving = replace(self._solving, strategy=strategy)

    @change
    def set_own_guess(self, word: str) -> None:
        position = self._solving.position
        # Once the search is wider, a guess may repeat a letter.
        own = position.words.check_word(word, any_repeats=not len(position.indices))
        self._solving = self._solving.asking(own)

    @change
    def move_solver(self, position: Position) -> None:
        if position != self._solving.position:
            self._solving = self._solving.at(position)
            self.follow("solver")

    @change
    def accept(self, check: WordCheck) -> None:
        """Mend the game to fit a named word, and keep that word if the list lacks it."""
        added = check.word if self.lacks(check) else ""
        self._solving = self._solving.at(check.position, added)
        if added:
            self._settings = self._settings.adding(added)

    def lacks(self, check: WordCheck) -> bool:
        words = self.wider(check.repeats)
        return words is not None and check.word not in words

    @change
    def undo(self) -> None:
        self._solving, added = self._solving.undone()
        if added:
            self._settings = self._settings.without(added)
        self.follow("solver")

    def _restart_solver(self) -> None:
        self._solving = Solving(Position.replay(self.words()), self._solving.strategy)

    # The Game

    @change
    def follow(self, side: Side) -> None:
        self._playing = self._playing.shelving(followed=side)

    @change
    def guess(self, word: str) -> None:
        self.game.guess(word)
        self._played()

    @change
    def give_up(self) -> None:
        self.game.give_up()
        self._played()

    @change
    def take_hint(self, kind: HintKind, text: str = "") -> None:
        self.game.take_hint(kind, text)

    @change
    def mark(self, letter: str, column: int) -> None:
        self.game.mark(letter, column)

    @change
    def open_daily(self, day: datetime.date, today: datetime.date) -> None:
        self._open(self._playing.on_day(day, today).shelving(followed="game"))

    @change
    def greet(self, today: datetime.date) -> None:
        """Put the daily first, unless a list of someone's own is what they came to play."""
        if self.home == Recipe() and self._settings.recipe.game != OWN:
            self._open(self._playing.greeting(today))

    @change
    def open_game(self, mode: Mode) -> None:
        self._open(self._playing.offering(self.shelf.deal(self.words(), mode)))

    @change
    def show_other(self) -> None:
        self._open(self._playing.shelving(on_daily=False, followed="game"))

    @change
    def open_link(self, link: str) -> Result | None:
        """Take up a challenge, once. If showing it again would end a game, returns its result."""
        game, other = open_challenge(link, self.words(), self.home_words), self.shelf.other
        same_word = (other.mode, other.secret) == (game.mode, game.secret)
        if same_word and not other.over and other.position.words == game.position.words:
            self.show_other()
        elif other.under_way and (result := self.stats.of(game)):
            return result
        else:
            self._open(self._playing.offering(game))
        return None

    @change
    def enter_room(self, room: Room) -> None:
        if self.shelf.other.room != room.code:
            self._playing = self._playing.starting(RoomGame.of(self.desk, room))
        self.catch_up_with_room()
        self.show_other()

    @change
    def catch_up_with_room(self) -> None:
        """A room's game is what the server says it is, whatever the browser has stored."""
        if not (game := self.shelf.other).room:
            return
        game = game if isinstance(game, RoomGame) else RoomGame.resumed(self.desk, game)
        game.catch_up()
        self._playing = self._playing.shelving(other=game)
        if game.has_result and not self.stats.of(game):
            self._playing = replace(self._playing, stats=self.stats.including([Result.of(game)]))

    @change
    def answer_offer(self, take: bool) -> None:
        self._open(self._playing.answered(take))

    def _open(self, playing: Playing) -> None:
        """Go on to the game that `playing` shows. Before a guess, it follows the settings."""
        self._playing = playing
        if not (self.game.position.turns or self.game.over):
            self.game.hard = self._settings.hard

    @change
    def _played(self) -> None:
        self._playing = self._playing.after_a_move()

    # All of it, by the kinds of `storage.saved`

    def values(self) -> dict[str, Any]:
        return {
            "settings": self._settings,
            "stats": self.stats,
            "solver": self._solving,
            "game": self.shelf,
        }

    @change
    def restore(self, values: Mapping[str, Any]) -> None:
        """Replace the kinds that are given; None stands for a fresh one."""
        if "settings" in values:
            self._settings = values["settings"] or Settings(self.home)
        if solving := values.get("solver"):
            ours = self._solving.strategy  # a function of the user's stays, since none is stored
            keep = callable(ours) or solving.strategy not in STRATEGIES
            self._solving = replace(solving, strategy=ours) if keep else solving
        elif "solver" in values:
            self._restart_solver()
        shelf = values.get("game", self.shelf) or Shelf(Game(self.words()))
        stats = values.get("stats", self.stats) or Stats()
        self._open(Playing(shelf, stats).settled(self.words))

    @change
    def take_import(self, values: Mapping[str, Any]) -> None:
        """Statistics are added. The rest replaces ours, but takes back no turn of one game."""
        taken = {**values, "stats": self.stats.including(values["stats"].results)}
        if theirs := values.get("game"):
            taken["game"] = self.shelf.merged(theirs)
        self.restore(taken)
        self.catch_up_with_room()
