"""Reading what a person types, against the words that they may guess."""

from dataclasses import replace
from functools import cached_property

from cowsbulls.core.errors import IllegalGuess
from cowsbulls.core.letters import bare, capitals, fold, normalise
from cowsbulls.core.rules import Rules
from cowsbulls.core.text import quote


class Vocabulary:
    """The side of a `WordList` that faces a person: its `accepted` words, typed and shown."""

    def __init__(self, accepted: frozenset[str], rules: Rules, turkish: bool) -> None:
        self.accepted = accepted
        self.rules = rules
        self.turkish = turkish

    def capitals(self, word: str) -> str:
        """A word or a letter in the capitals of this list's language."""
        return capitals(word, self.turkish)

    def quote(self, word: str) -> str:
        """A person's word as a message about this list shows it."""
        return quote(self.capitals(word))

    def check_word(self, text: str, *, any_repeats: bool = False) -> str:
        """The word in its normal spelling if the rules allow it, whether it is listed or not.

        Typed without its accents, it is the one listed word that it spells, if there is but one.
        """
        meant = self._meanings(text)
        return meant[0] if len(meant) == 1 else self.as_typed(text, any_repeats=any_repeats)

    def check_guess(self, text: str) -> str:
        """The word in its normal spelling if a person may guess it."""
        meant = self._meanings(text)
        if len(meant) > 1:
            raise IllegalGuess(
                f"{self.quote(text.strip())} could be {' or '.join(map(self.quote, meant[:6]))}. "
                "Type it with its accents."
            )
        if not meant:
            raise IllegalGuess(f"{self.quote(self.as_typed(text))} is not in the word list.")
        return meant[0]

    def as_typed(self, text: str, *, any_repeats: bool = False) -> str:
        """`check_word`, but no accent is put in."""
        rules = replace(self.rules, repeats="every") if any_repeats else self.rules
        word = rules.check_word(text, self.turkish)
        if not rules.alphabet:
            for letter in rules.fold(word):
                if not letter[0].isalpha() and letter not in self._used_letters:
                    raise IllegalGuess(f"{self.quote(word)} has a character that is not a letter.")
        return word

    def _meanings(self, text: str) -> list[str]:
        """The accepted words that this may be: itself, or else those whose accents it omits."""
        if not isinstance(text, str):
            raise IllegalGuess(f"A word is text, not {type(text).__name__}.")
        word = normalise(text, self.turkish)
        if word in self.accepted:
            return [word]
        alike = self._by_bare.get(bare(word), [])
        # A keyboard with no İ has only I for both of the Turkish letters.
        typed = fold(normalise(text))
        return [other for other in alike if fold(other) == fold(word)] or [
            other
            for other in alike
            if all(a in (b, bare(b)) for a, b in zip(typed, fold(other), strict=False))
        ]

    @cached_property
    def _by_bare(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for word in sorted(word for word in self.accepted if self.turkish or not word.isascii()):
            index.setdefault(bare(word), []).append(word)
        return index

    @cached_property
    def _used_letters(self) -> set[str]:
        return {letter for word in self.accepted for letter in self.rules.fold(word)}
