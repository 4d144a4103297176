"""Strategies as a trait takes them, and as a menu offers them."""

from collections.abc import Iterable

from cowsbulls.core.position import Strategy
from cowsbulls.strategies.registry import STRATEGIES, Entry, entry_of

Choice = str | Strategy


def as_choice(value: object) -> Choice:
    """A built-in strategy's usual name, or the callable itself."""
    entry = entry_of(value)
    return entry.name if isinstance(value, str) else entry.play


class Menu:
    """The built-in strategies, and each of the user's that the panel has been given.

    The browser knows them by these keys alone, so it can name no function to import.
    """

    def __init__(self) -> None:
        self.entries: dict[str, Entry] = dict(STRATEGIES)

    def add(self, choices: Iterable[Choice]) -> None:
        """A function that was defined again takes the place of its old self."""
        entries = [entry_of(choice) for choice in choices]
        for entry in entries:
            if self.key(entry.play) is None:
                key, number = f"own {entry.name}", 1
                while (old := self.entries.get(key)) and any(old.play is e.play for e in entries):
                    number += 1
                    key = f"own {entry.name} {number}"
                self.entries[key] = entry

    def key(self, choice: Choice) -> str | None:
        play = entry_of(choice).play
        return next((key for key, entry in self.entries.items() if entry.play is play), None)

    def choice(self, key: str) -> Choice:
        return key if key in STRATEGIES else self.entries[key].play

    @property
    def own(self) -> list[str]:
        return [key for key in self.entries if key not in STRATEGIES]
