"""Running a strategy that may raise, cheat, go round in circles or hang."""

import contextvars
import ctypes
import math
import os
import reprlib
import sysconfig
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from cowsbulls.core.deadline import check_time
from cowsbulls.core.errors import (
    Cancelled,
    CowsBullsError,
    IllegalGuess,
    NoCandidates,
    StrategyError,
)
from cowsbulls.core.position import Position, Strategy, Turn
from cowsbulls.core.text import plural
from cowsbulls.core.words import WordList
from cowsbulls.strategies.traits import is_ours, is_stateless, name_of

Result = TypeVar("Result")

MOVE_SECONDS = 60.0
MOVE_SECONDS_VARIABLE = "COWSBULLS_MOVE_SECONDS"

# The list is finite, so a game without end must repeat guesses. A few repeats may be bad luck.
MAX_REPEATS = 20

_PACKAGE = Path(__file__).parents[1]
_TURNS_SHOWN = 8

# Where `ask` left each strategy, by its id. Holding the strategy keeps that id its own.
_LAST_ASKED: dict[int, tuple[Strategy, WordList, tuple[Turn, ...]]] = {}
_STRATEGIES_FOLLOWED = 8


def move_limit(seconds: float | None = None) -> float:
    """The time allowed for one move: `seconds`, else the environment's, else a minute."""
    given = os.environ.get(MOVE_SECONDS_VARIABLE) or MOVE_SECONDS if seconds is None else seconds
    try:
        limit = float(given)
    except (TypeError, ValueError):
        limit = math.nan
    if not limit > 0:
        source = MOVE_SECONDS_VARIABLE if seconds is None else "The time limit for a move"
        raise StrategyError(f"{source} must be a number of seconds above 0, or inf, not {given!r}.")
    return limit


def explain(error: BaseException) -> str:
    """An exception in one line, with the last place in the user's code that it passed."""
    if isinstance(error, CowsBullsError):
        return str(error)
    text = f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
    standard = Path(sysconfig.get_path("stdlib"))
    for frame in traceback.extract_tb(error.__traceback__)[::-1]:
        file = Path(frame.filename)
        library = "site-packages" in file.parts or frame.filename[:1] == "<"
        if not library and not any(map(file.is_relative_to, (_PACKAGE, standard))):
            return f"{text} ({file.name}, line {frame.lineno})"
    return text


class Player:
    """A strategy at play. Each move is a legal word, or a `StrategyError` that names the cause."""

    def __init__(
        self,
        strategy: Strategy,
        name: str = "",
        move_seconds: float | None = None,
        cancel: threading.Event | None = None,
    ) -> None:
        self.strategy, self.name, self._cancel = strategy, name or name_of(strategy), cancel
        self._trusted = is_ours(strategy)
        self._limit = math.inf if self._trusted else move_limit(move_seconds)

    def move(self, position: Position) -> str:
        if not self._trusted:
            position.require_candidates()
            _LAST_ASKED.pop(id(self.strategy), None)
        try:
            move = partial(self.strategy, position)
            guess: object = within(self._limit, move, "a move", self._cancel)
        except Cancelled:
            raise
        except (Exception, SystemExit) as error:
            if isinstance(error, NoCandidates) and not len(position.indices):
                raise
            raise self._failure(position, explain(error)) from error
        if not isinstance(guess, str):
            raise self._failure(
                position, f"it returned {reprlib.repr(guess)}, which is not a word."
            )
        # Ours may know better than the list: a tree has checked its own words.
        if self._trusted or guess in position.words:
            return str(guess)
        if not guess.strip():
            raise self._failure(position, "it returned an empty word.")
        try:
            return position.words.check_guess(str(guess))
        except IllegalGuess as error:
            raise self._failure(position, f"it played an illegal word. {error}") from None

    def check_progress(self, position: Position) -> None:
        """Raise `StrategyError` if the game is going round in circles."""
        turns = position.turns
        if len(turns) > MAX_REPEATS and len(turns) - len({t.guess for t in turns}) > MAX_REPEATS:
            again = position.words.quote(turns[-1].guess)
            cause = f"it never finishes, but keeps repeating guesses such as {again}."
            raise self._failure(position, cause)

    def _failure(self, position: Position, cause: str) -> StrategyError:
        turns = [str(turn) for turn in position.turns]
        if len(turns) > _TURNS_SHOWN:
            turns[_TURNS_SHOWN - 2 : -2] = ["…"]
        where = f"after {' '.join(turns)}" if turns else "at the start"
        left = plural(len(position.indices), "candidate")
        return StrategyError(f"The strategy {self.name} failed {where} ({left}): {cause}")


def ask(
    strategy: Strategy,
    position: Position,
    *,
    name: str = "",
    move_seconds: float | None = None,
    cancel: threading.Event | None = None,
) -> str:
    """One move, in a game that a person steers; or a `StrategyError`.

    A person may undo, correct, or change strategy in mid-game. So a strategy that may have a
    memory, and whose last move was not the turn before, is first shown the game from its start.
    """
    player = Player(strategy, name, move_seconds, cancel)
    if is_ours(strategy) or is_stateless(strategy):
        return player.move(position)
    position.require_candidates()
    _, words, turns = _LAST_ASKED.get(id(strategy), (None, None, None))
    if (words, turns) != (position.words, position.turns[:-1]):
        # Only a failure on the move that is wanted counts.
        with suppress(StrategyError, NoCandidates):
            for earlier in position.history()[:-1]:
                player.move(earlier)
    guess = player.move(position)
    _LAST_ASKED[id(strategy)] = strategy, position.words, position.turns
    for old in list(_LAST_ASKED)[:-_STRATEGIES_FOLLOWED]:
        _LAST_ASKED.pop(old, None)
    return guess


def in_background(work: Callable[[], Result]) -> tuple[threading.Thread, Future[Result]]:
    """Start `work` in a daemon, which unlike a pool's thread lets the process end."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=contextvars.copy_context().run, args=(run,), daemon=True)
    thread.start()
    return thread, outcome


def within(
    limit: float, work: Callable[[], Result], what: str, cancel: threading.Event | None
) -> Result:
    """Run a user's code in a thread of its own, so that we can stop waiting for it."""
    if limit == math.inf:
        return work()
    deadline = time.monotonic() + limit
    thread, outcome = in_background(work)
    try:
        while True:
            thread.join(min(limit, 0.05))
            if outcome.done():
                return outcome.result()
            check_time()
            if cancel is not None and cancel.is_set():
                raise Cancelled("Cancelled.")
            if time.monotonic() > deadline:
                raise StrategyError(
                    f"it did not finish {what} in {limit:g} s. If it needs longer, set "
                    f"{MOVE_SECONDS_VARIABLE}."
                )
    finally:
        if not outcome.done() and thread.ident is not None:
            # This ends a Python loop at once, and a call into C when it returns.
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit)
            )
