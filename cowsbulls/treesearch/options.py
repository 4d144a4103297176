"""The checks of `search`'s arguments, some of which `compare` shares."""

import os
from collections.abc import Iterable
from numbers import Real
from typing import Any

from cowsbulls.core.constraints import Constraints, Guesses
from cowsbulls.core.errors import RulesError
from cowsbulls.core.position import Position
from cowsbulls.core.rules import check_flag, is_whole
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import or_default

_MOST_GUESSES = 65_000  # the kernels number them in 16 bits


def check_counts(**counts: object) -> None:
    for name, value in counts.items():
        if value is not None and not (is_whole(value) and value >= 1):  # type: ignore[operator]
            raise RulesError(f"{name} must be a whole number from 1 up, not {value!r}.", rule=name)


def check_mode(width: int | None, seconds: object, exact: bool) -> None:
    check_flag("exact", exact)
    if seconds is not None and (
        isinstance(seconds, bool) or not isinstance(seconds, Real) or not float(seconds) > 0
    ):
        raise RulesError(f"seconds must be a number above 0, not {seconds!r}.", rule="seconds")
    if (width is not None) + (seconds is not None) + bool(exact) > 1:
        raise RulesError("Choose one of width, seconds and exact.", rule="mode")


def check_hooks(progress: object, cancel: object, client: object = None) -> None:
    for name, value, method, kind in (
        ("progress", progress, "__call__", "a function"),
        ("cancel", cancel, "is_set", "a threading.Event"),
        ("client", client, "get_executor", "a Dask Client"),
    ):
        if value is not None and not hasattr(value, method):
            raise RulesError(f"{name} must be {kind}, not {value!r}.", rule=name)


def constraints_of(
    source: WordList | Position | None, guesses: Guesses | None, opener: str | None, accept: Any
) -> Constraints:
    start = source if isinstance(source, Position) else Position.replay(or_default(source))
    if accept is not None:
        if guesses not in (None, "accepted"):
            raise RulesError("More words to accept go with wider guesses.", "guesses", ["accepted"])
        if isinstance(accept, str | os.PathLike):
            from cowsbulls.lists.reader.reading import load_words

            accept = load_words(accept, length=start.rules.length, repeats=start.rules.repeats)
        if not isinstance(accept, Iterable):
            raise RulesError(f"accept must be words or a file, not {accept!r}.", rule="accept")
        start, guesses = Position.replay(start.words.but(accepted=accept), start.turns), "accepted"
    constraints = Constraints.of(start, "secrets" if guesses is None else guesses, opener)
    if len(constraints.pool) > _MOST_GUESSES:
        raise RulesError(
            f"That makes {len(constraints.pool):,} words to guess; the limit is {_MOST_GUESSES:,}."
        )
    return constraints
