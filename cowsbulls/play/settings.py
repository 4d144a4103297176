"""What a visitor has chosen."""

from dataclasses import dataclass, replace

from cowsbulls.core.rules import Repeats
from cowsbulls.lists.recipe import OWN, Recipe

THEMES = ("auto", "light", "dark")


@dataclass(frozen=True)
class Settings:
    """`own` is the last list uploaded, and `added` holds (list, word) pairs.

    Both outlast a change of rules, so that coming back to a list finds it as it was left.
    `hard` is for the games still to begin, and `taught` says that How to play has been seen.
    """

    recipe: Recipe
    classic: bool = False
    theme: str = "auto"
    own: Recipe | None = None
    added: tuple[tuple[str, str], ...] = ()
    hard: bool = False
    taught: bool = False

    @property
    def added_here(self) -> tuple[str, ...]:
        """The words added to the list in force."""
        return tuple(
            word
            for name, word in self.added
            if name == self._list_name and len(self.recipe.rules.spell(word)) == self.recipe.length
        )

    @property
    def _list_name(self) -> str:
        return f"{self.recipe.game} {self.recipe.name}".strip()

    def with_added(self, repeats: Repeats | None = None) -> Recipe:
        """The list in force with its added words, under its own rule or another."""
        recipe = self.recipe
        return replace(
            recipe, repeats=repeats or recipe.repeats, extra=recipe.extra + self.added_here
        )

    def choosing(self, recipe: Recipe) -> "Settings":
        return replace(self, recipe=recipe, own=recipe if recipe.game == OWN else self.own)

    def adding(self, word: str) -> "Settings":
        return replace(self, added=tuple(sorted({*self.added, (self._list_name, word)})))

    def without(self, word: str) -> "Settings":
        return replace(self, added=tuple(p for p in self.added if p != (self._list_name, word)))
