"""Public traits that are read from the visitor, and so are never behind it."""

from collections.abc import Callable
from typing import Any

import traitlets

from cowsbulls.core.errors import CowsBullsError, RulesError


class BadValue(RulesError, traitlets.TraitError):
    """A value that a trait cannot take."""


class Live(traitlets.TraitType[Any, Any]):
    """Use as `property`. A setter comes with a `check`, which gives the value to set or raises."""

    def __init__(self, read: Callable[[Any], Any]) -> None:
        super().__init__(read_only=True, help=read.__doc__)
        self._read = read
        self._check: Callable[[object], Any] = lambda value: value
        self._write: Callable[[Any, Any], None] = lambda panel, value: None

    def setter(self, check: Callable[[object], Any]) -> Callable[[Callable[..., None]], "Live"]:
        def decorate(write: Callable[..., None]) -> "Live":
            self._check, self._write, self.read_only = check, write, False
            return self

        return decorate

    def checked(self, value: object) -> Any:
        try:
            return self._check(value)
        except CowsBullsError as error:
            raise BadValue(f"The {self.name} cannot be set. {error}") from error

    def get(self, obj: traitlets.HasTraits, cls: type[Any] | None = None) -> Any:
        return self._read(obj)

    def set(self, obj: traitlets.HasTraits, value: object) -> None:
        self._write(obj, self.checked(value))
