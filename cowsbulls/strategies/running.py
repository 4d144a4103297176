"""Running a strategy that may raise, cheat, go round in circles or hang."""

import contextvars
import ctypes
import math
import os
import reprlib
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import TypeVar

from cowsbulls.core.errors import (
    Cancelled,
    CowsBullsError,
    IllegalGuess,
    NoCandidates,
    StrategyError,
)
from cowsbulls.core.position import Position, Strategy, check_position
from cowsbulls.core.rules import score
from cowsbulls.core.text import plural, quote
from cowsbulls.strategies.greedy import Greedy

Result = TypeVar("Result")

MOVE_SECONDS = 60.0
MOVE_SECONDS_VARIABLE = "COWSBULLS_MOVE_SECONDS"

# The list is finite, so a game without end must repeat guesses. A few repeats may be bad luck.
MAX_REPEATS = 20

_PACKAGE = Path(__file__).parents[1]
_TURNS_SHOWN = 8


def name_of(strategy: Strategy) -> str:
    """What tables and messages call a strategy."""
    if isinstance(strategy, partial):
        return name_of(strategy.func)
    name = getattr(strategy, "name", None)
    if isinstance(name, str) and name:
        return name
    name = str(getattr(strategy, "__name__", type(strategy).__name__))
    return name.replace("_", "-") if is_ours(strategy) else name


def is_ours(strategy: object) -> bool:
    """Whether a strategy is all our own code, which needs no watching."""
    code = strategy.metric if isinstance(strategy, Greedy) else strategy
    return str(getattr(code, "__module__", "")).startswith("cowsbulls.")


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
    for frame in traceback.extract_tb(error.__traceback__)[::-1]:
        file = Path(frame.filename)
        library = {"site-packages", "importlib"} & set(file.parts) or frame.filename[:1] == "<"
        if not library and not file.is_relative_to(_PACKAGE):
            return f"{text} ({file.name}, line {frame.lineno})"
    return text


def ask(
    strategy: Strategy,
    position: Position,
    *,
    name: str = "",
    move_seconds: float | None = None,
    cancel: threading.Event | None = None,
) -> str:
    """The strategy's guess, which is one of the list's secrets; or a `StrategyError`."""
    limit = math.inf
    if not is_ours(strategy):
        position.require_candidates()
        limit = move_limit(move_seconds)
    try:
        guess = (
            strategy(position) if limit == math.inf else _watch(strategy, position, limit, cancel)
        )
    except Cancelled:
        raise
    except (Exception, SystemExit) as error:
        if isinstance(error, NoCandidates) and not len(position.indices):
            raise
        raise failure(name or name_of(strategy), position, explain(error)) from error
    try:
        return _legal(guess, position)
    except IllegalGuess as error:
        raise failure(name or name_of(strategy), position, str(error)) from None


def failure(name: str, position: Position, cause: str) -> StrategyError:
    turns = [str(turn) for turn in position.turns]
    if len(turns) > _TURNS_SHOWN:
        turns[_TURNS_SHOWN - 2 : -2] = ["…"]
    where = f"after {' '.join(turns)}" if turns else "at the start"
    left = plural(len(position.indices), "candidate")
    return StrategyError(f"The strategy {name} failed {where} ({left}): {cause}")


def check_progress(name: str, position: Position) -> None:
    """Raise `StrategyError` if the game is going round in circles."""
    turns = position.turns
    if len(turns) > MAX_REPEATS and len(turns) - len({t.guess for t in turns}) > MAX_REPEATS:
        cause = f"it never finishes, but keeps repeating guesses such as {quote(turns[-1].guess)}."
        raise failure(name, position, cause)


def play_out(strategy: Strategy, secret: str, position: Position) -> Position:
    """Play on from `position` until the strategy has found `secret`."""
    check_position(position)
    secret = position.words.check_word(secret)
    if secret not in position.words:
        raise IllegalGuess(f"{quote(secret)} is not one of the list's secrets.")
    if position.words.index(secret) not in position.indices:
        raise IllegalGuess(f"{quote(secret)} does not fit {position.describe()}.")
    while not position.solved:
        check_progress(name_of(strategy), position)
        guess = ask(strategy, position)
        position = position.after(guess, *score(guess, secret, position.rules.repeats))
    return position


def _legal(guess: object, position: Position) -> str:
    if not isinstance(guess, str):
        raise IllegalGuess(f"it returned {reprlib.repr(guess)}, which is not a word.")
    if guess in position.words:
        return str(guess)
    if not guess.strip():
        raise IllegalGuess("it returned an empty word.")
    try:
        word = position.words.check_word(guess)
    except IllegalGuess as error:
        raise IllegalGuess(f"it played an illegal word. {error}") from None
    if word not in position.words:
        raise IllegalGuess(f"it played {quote(word)}, which is not one of the list's secrets.")
    return word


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


def _watch(
    strategy: Strategy, position: Position, limit: float, cancel: threading.Event | None
) -> object:
    """Call the strategy in a thread of its own, so that we can stop waiting for it."""
    deadline = time.monotonic() + limit
    thread, outcome = in_background(lambda: strategy(position))
    try:
        while True:
            thread.join(min(limit, 0.05))
            if outcome.done():
                return outcome.result()
            if cancel is not None and cancel.is_set():
                raise Cancelled("Cancelled.")
            if time.monotonic() > deadline:
                raise StrategyError(
                    f"it did not finish a move in {limit:g} s. If it needs longer, set "
                    f"{MOVE_SECONDS_VARIABLE}."
                )
    finally:
        if not outcome.done() and thread.ident is not None:
            # This ends a Python loop at once, and a call into C when it returns.
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit)
            )
