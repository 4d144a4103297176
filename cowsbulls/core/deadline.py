"""A limit on the time that one piece of work may take.

Long loops call `check_time`, so work stops between two steps and leaves nothing half done.
"""

import math
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain, islice
from typing import TypeVar

T = TypeVar("T")

_END: ContextVar[float] = ContextVar("end", default=math.inf)


class OutOfTime(BaseException):
    """No `Exception`, so that code on the way cannot take it for a bad file or a failed move."""


@contextmanager
def within(seconds: float) -> Iterator[None]:
    """Let `check_time` raise `OutOfTime` in this block, once it has run so long."""
    token = _END.set(time.monotonic() + seconds)
    try:
        yield
    finally:
        _END.reset(token)


@contextmanager
def off_the_clock() -> Iterator[None]:
    """For what is done once for everybody, and would never get done if it were cut short."""
    left = _END.get() - time.monotonic()
    _END.set(math.inf)
    try:
        yield
    finally:
        _END.set(time.monotonic() + left)


def check_time() -> None:
    if time.monotonic() > _END.get():
        raise OutOfTime


def in_time(items: Iterable[T]) -> Iterator[T]:
    """The items of a long loop of short steps, with a check now and then."""
    rest = iter(items)

    def runs() -> Iterator[Iterable[T]]:
        for first in rest:
            check_time()
            yield (first,)
            yield islice(rest, 1023)  # at no cost for each item

    return chain.from_iterable(runs())
