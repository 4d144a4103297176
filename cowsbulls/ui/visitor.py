"""Everything that one visitor's panels share."""

import datetime
import threading
from collections.abc import Callable
from dataclasses import replace

from cowsbulls.coach.forgive import play_on
from cowsbulls.core.errors import CowsBullsError
from cowsbulls.core.position import Position
from cowsbulls.core.rules import Repeats
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import or_default
from cowsbulls.lists.recipe import Setup
from cowsbulls.play.game import Game
from cowsbulls.play.match import Match
from cowsbulls.play.settings import Settings
from cowsbulls.play.stats import Result, Stats
from cowsbulls.strategies.registry import ask, find_strategy
from cowsbulls.ui.jobs import Job, Later

DEFAULT_STRATEGY = "best"


class Visitor:
    """Settings, statistics and both games. Change them under `lock`, then call `changed`."""

    def __init__(self, words: WordList | None = None) -> None:
        self.lock = threading.RLock()
        self.later = Later(self.changed)
        self._observers: list[Callable[[], None]] = []

        self.home_words = or_default(words)
        self.home = Setup.of(self.home_words)
        self.settings = Settings(self.home)
        self.stats = Stats()

        self.solver = Match(Position.replay(self.home_words))
        self.strategy = DEFAULT_STRATEGY
        self.playing_on = False
        self.own_guess = ""
        self.game = Game(self.home_words)
        self.followed = "solver"

        # What the browser last said of itself.
        self.today = datetime.date.today()
        self.address = ""
        self.dark = False

    def observe(self, observer: Callable[[], None]) -> None:
        self._observers.append(observer)

    def changed(self) -> None:
        with self.lock:
            for observer in self._observers:
                observer()

    def words(self, repeats: Repeats | None = None) -> WordList:
        """The list that the settings give, under their own rule or another."""
        setup = self.settings.recipe(repeats)
        return self.home_words if setup == self.home else setup.words()

    def wider(self, repeats: Repeats) -> WordList | None:
        """The Solver's list under a rule, if it is still the one that the settings give."""
        try:
            words, playing = self.words(repeats), self.solver.position.words
        except CowsBullsError:
            return None
        same_rules = replace(playing.rules, repeats=repeats) == words.rules
        return words if same_rules and words.name == playing.name else None

    @property
    def games_in_progress(self) -> bool:
        position = self.solver.position
        return self.game.in_progress or (bool(position.turns) and not position.solved)

    def change_rules(self, setup: Setup) -> None:
        """Start both games afresh. A setup that gives no list changes nothing."""
        settings = self.settings.choosing(setup)
        settings.recipe().words()
        self.settings = settings
        words = self.words()
        self.restart_solver(Position.replay(words))
        self.start_game(Game(words))

    def restart_solver(self, position: Position) -> None:
        self.solver.restart(position)
        self.playing_on, self.own_guess = False, ""

    def start_game(self, game: Game) -> None:
        """A game left in progress counts as given up."""
        if self.game.in_progress:
            self.game.give_up()
            self.record_game()
        self.game = game

    def record_game(self) -> None:
        if self.game.over:
            self.stats = self.stats.including([Result.of(self.game)])

    def next_guess(self) -> Job[str] | None:
        """The Solver's guess, or None when it has none to make."""
        position = self.solver.position
        stuck = not len(position.indices)
        if position.solved or (stuck and not self.playing_on and not self.own_guess):
            return None
        if own := self.own_guess:
            return self.later.get("own guess", own, lambda: own, grace=1)
        name = "play on" if stuck else self.strategy
        # A slot for each strategy, so that a quick one never queues behind a search.
        return self.later.get(
            f"guess by {name}",
            position,
            lambda: ask(play_on if stuck else find_strategy(name), position),
            grace=0.06,
        )
