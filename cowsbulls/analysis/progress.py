"""Telling the caller how far a comparison has come."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

Progress = Callable[[str, int, int], object]  # the strategy, secrets done, secrets in all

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
    """A reporter to `listener`, or without one to a bar on standard error."""
    started = time.monotonic()
    bar: Any = None

    def show(name: str, done: int, _: int) -> None:
        nonlocal bar
        played = names.index(name) * total + done
        if bar is None:
            if time.monotonic() - started < QUIET_SECONDS or sys.stderr is None:
                return
            from tqdm import tqdm

            games = len(names) * total
            bar = stack.enter_context(
                tqdm(desc=name, total=games, initial=played, unit=" games", leave=False, miniters=0)
            )
        bar.set_description_str(name, refresh=False)
        bar.update(played - bar.n)

    with ExitStack() as stack:
        yield Reporter(listener or show, total)
