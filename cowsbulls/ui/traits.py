"""Keeping a panel's public traits and its visitor in agreement."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, ClassVar

import traitlets

from cowsbulls.core.errors import CowsBullsError, RulesError
from cowsbulls.ui.switchboard import Switchboard


class BadValue(RulesError, traitlets.TraitError):
    """A value that a trait cannot take."""


class Checked(traitlets.TraitType[Any, Any]):
    """A trait whose `check` gives the value to keep, or raises.

    A trait has room for one `@validate` method, and that is left to a subclass.
    """

    def __init__(self, check: Callable[[Any], Any], help: str) -> None:
        super().__init__(help=help)
        self.check = check

    def validate(self, obj: object, value: object) -> Any:
        try:
            return self.check(value)
        except CowsBullsError as error:
            raise BadValue(f"The {self.name} cannot be set. {error}") from error


def check_keywords(cls: type[traitlets.HasTraits], names: Iterable[str]) -> None:
    """Refuse a keyword that traitlets would only warn of."""
    traits = cls.class_traits()
    for name in names:
        if name not in traits or traits[name].read_only:
            raise RulesError(f"{cls.__name__} has no trait {name!r} that can be set.")


class Follower(traitlets.HasTraits):
    """Each trait `x` in `_followed` has `_read_x` as its default, and is set again as that changes.

    A `Checked` one also has `_write_x`, which takes a new value to the visitor. The others get no
    value until they are read or observed, so a player loads no pandas for `DataPanel.table`.
    """

    _followed: ClassVar[tuple[str, ...]] = ()
    _switchboard: Switchboard
    _observed: frozenset[object] = frozenset()
    _following = False

    def __init__(self, **kwargs: Any) -> None:
        # What trait and visitor last agreed on, which tells the side that has changed since.
        self._agreed = {name: self._read(name) for name in self._followed if self._can_set(name)}
        super().__init__(**kwargs)
        self._hand_over()  # a subclass may have defaults of its own
        self._work_out_observed()

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        """Call `handler` whenever one of the traits `names` changes."""
        super().observe(handler, names, type)
        self._observed |= (
            {names} if isinstance(names, str) or names is traitlets.All else set(names)
        )
        if hasattr(self, "_agreed"):  # a class's observers are added before __init__
            self._work_out_observed()

    def notify_change(self, change: Any) -> None:
        """Observers hear of a change once the visitor and all its panels have it."""
        if change["name"] not in self._followed:
            return super().notify_change(change)
        visitor = self._switchboard.visitor
        with visitor.lock:
            self._switchboard.untold.append(partial(super().notify_change, change))
            if not self._following:
                with visitor.changing():
                    self._hand_over()

    def _follow(self) -> None:
        """Set each trait that the visitor has changed. That is a fact, so no validator is asked."""
        for name in filter(self.trait_has_value, self._followed):
            value = self._read(name)
            if value is not self._agreed.get(name, getattr(self, name)):
                self._agreed[name], self._following = value, True
                try:
                    with self.cross_validation_lock:
                        self.set_trait(name, value)
                finally:
                    self._following = False

    def _hand_over(self) -> None:
        """Give the visitor every trait that was set, since several may have been held."""
        for name in filter(self._can_set, self._followed):
            if (value := getattr(self, name)) is not self._agreed[name]:
                self._agreed[name] = value
                # What a validator returns has not been checked yet.
                getattr(self, f"_write_{name}")(getattr(type(self), name).validate(self, value))

    def _work_out_observed(self) -> None:
        for name in self._followed:
            if self._observed & {name, traitlets.All}:
                getattr(self, name)

    def _can_set(self, name: str) -> bool:
        return hasattr(self, f"_write_{name}")

    def _read(self, name: str) -> Any:
        return getattr(self, f"_read_{name}")()
