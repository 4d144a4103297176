"""Telling the caller how far a comparison has come."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from html import escape
from typing import Any

from cowsbulls.core.errors import RulesError

Progress = Callable[[str, int, int], object]  # the strategy, secrets done, secrets in all
Show = Callable[[str, int], object]  # the strategy, and the games played by all so far

QUIET_SECONDS = 2.0  # a run that ends sooner shows no bar
_INTERVAL = 0.1


class Reporter:
    """Passes on each strategy's start and end, and a few reports a second between them."""

    def __init__(self, listener: Progress, total: int) -> None:
        self._listener, self._total = listener, total
        self._name: str | None = None
        self._due = 0.0

    def __call__(self, name: str, done: int) -> None:
        now = time.monotonic()
        if now >= self._due or name != self._name or done == self._total:
            self._name, self._due = name, now + _INTERVAL
            self._listener(name, done, self._total)


@contextmanager
def reporting(listener: Progress | None, names: list[str], total: int) -> Iterator[Reporter]:
    """A reporter to `listener`, or without one to a bar that goes when the run ends."""
    if listener is not None and not callable(listener):
        raise RulesError(f"For progress, give a function, not {type(listener).__name__}.")
    started = time.monotonic()
    bar: Show | None = None

    def show(name: str, done: int, _: int) -> None:
        nonlocal bar
        played = names.index(name) * total + done
        if bar is None:
            if time.monotonic() - started < QUIET_SECONDS or sys.stderr is None:
                return
            bar = stack.enter_context(_bar(name, played, len(names) * total))
        bar(name, played)

    with ExitStack() as stack:
        yield Reporter(show if listener is None else listener, total)


def _bar(name: str, played: int, games: int) -> AbstractContextManager[Show]:
    ipython = sys.modules.get("IPython")
    in_kernel = ipython and hasattr(ipython.get_ipython(), "kernel")
    return _notebook_bar(games) if in_kernel else _terminal_bar(name, played, games)


@contextmanager
def _terminal_bar(name: str, played: int, games: int) -> Iterator[Show]:
    from tqdm import tqdm

    def show(name: str, played: int) -> None:
        bar.set_description_str(name, refresh=False)
        bar.update(played - bar.n)

    with tqdm(
        desc=name, total=games, initial=played, unit=" games", leave=False, miniters=0
    ) as bar:
        yield show


@contextmanager
def _notebook_bar(games: int) -> Iterator[Show]:
    """A notebook would keep what is written to standard error, as an empty pink strip."""
    from IPython.display import DisplayHandle

    def show(name: str, played: int) -> None:
        html = f'<progress value="{played}" max="{games}"></progress> {escape(name)}'
        place.update({"text/html": html}, raw=True)

    place: Any = DisplayHandle()  # type: ignore[no-untyped-call]
    place.display({"text/html": ""}, raw=True)
    try:
        yield show
    finally:
        place.update({"text/html": ""}, raw=True)
