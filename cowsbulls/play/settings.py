"""What a visitor has chosen."""

from dataclasses import dataclass, replace

from cowsbulls.core.rules import Repeats
from cowsbulls.lists.recipe import OWN, Setup

THEMES = ("auto", "light", "dark")


@dataclass(frozen=True)
class Settings:
    """`own` is the last list uploaded, and `added` holds (list, word) pairs.

    Both outlast a change of rules, so that coming back to a list finds it as it was left.
    """

    setup: Setup
    classic: bool = False
    theme: str = "auto"
    own: Setup | None = None
    added: tuple[tuple[str, str], ...] = ()

    @property
    def added_here(self) -> tuple[str, ...]:
        """The words added to the list in force."""
        return tuple(
            word
            for name, word in self.added
            if name == self._list_name and len(self.setup.rules.spell(word)) == self.setup.length
        )

    @property
    def _list_name(self) -> str:
        return f"{self.setup.game} {self.setup.name}".strip()

    def recipe(self, repeats: Repeats | None = None) -> Setup:
        """The list in force with its added words, under its own rule or another."""
        setup = self.setup
        return replace(setup, repeats=repeats or setup.repeats, extra=setup.extra + self.added_here)

    def choosing(self, setup: Setup) -> "Settings":
        return replace(self, setup=setup, own=setup if setup.game == OWN else self.own)

    def adding(self, word: str) -> "Settings":
        return replace(self, added=tuple(sorted({*self.added, (self._list_name, word)})))

    def without(self, word: str) -> "Settings":
        return replace(self, added=tuple(p for p in self.added if p != (self._list_name, word)))
