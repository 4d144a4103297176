"""State that threads share, and whose observers hear once of each group of changes."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

import traitlets


class Changing(traitlets.HasTraits):
    """`revision` rises after a change, or after the last of a group."""

    revision = traitlets.Int(0, read_only=True)

    def __init__(self) -> None:
        super().__init__()
        self.lock = threading.RLock()
        self._depth = 0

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


C = TypeVar("C", bound=Changing)
P = ParamSpec("P")
T = TypeVar("T")


def change(method: Callable[Concatenate[C, P], T]) -> Callable[Concatenate[C, P], T]:
    """Run a method within `changing`."""

    @wraps(method)
    def changing(self: C, /, *args: P.args, **kwargs: P.kwargs) -> T:
        with self.changing():
            return method(self, *args, **kwargs)

    return changing
