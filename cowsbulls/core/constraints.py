"""What a tree must keep to: where it starts, which words it may guess, and its first guess."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

from cowsbulls.core.errors import IllegalGuess, RulesError
from cowsbulls.core.position import Position
from cowsbulls.core.words import WordList, as_word_list

Guesses = Literal["secrets", "candidates", "accepted"]
GUESSES: tuple[Guesses, ...] = get_args(Guesses)


@dataclass(frozen=True)
class Constraints:
    start: Position
    guesses: Guesses = "secrets"
    opener: str | None = None

    @classmethod
    def of(cls, source: WordList | Position, guesses: Guesses, opener: str | None) -> "Constraints":
        """A caller's arguments, checked. But for hard mode, any accepted word may open."""
        start = source if isinstance(source, Position) else Position.replay(as_word_list(source))
        words = start.words
        # An account's candidates will do, but a tree takes each further reply to be right.
        start = start if type(start) is Position else Position(words, start.turns, start.indices)
        start.require_candidates()
        if start.solved:
            raise RulesError(f"The game ended with {words.capitals(start.turns[-1].guess)}.")
        if not isinstance(guesses, str) or guesses not in GUESSES:
            raise RulesError(f"{guesses!r} is no kind of guess.", "guesses", GUESSES)
        if opener is not None:
            opener = words.check_guess(opener)
            if guesses == "candidates" and opener not in start.candidates:
                raise IllegalGuess(
                    f"{words.quote(opener)} cannot be the secret, so it cannot open in hard mode.",
                    "guesses",
                    ["secrets"],
                )
        return cls(start, guesses, opener)

    @property
    def words(self) -> WordList:
        return self.start.words

    @cached_property
    def wider(self) -> tuple[str, ...]:
        """The words that may be guessed though they are no secrets."""
        allowed = self.words.accepted if self.guesses == "accepted" else {self.opener} - {None}
        return tuple(sorted(word for word in allowed if word and word not in self.words))

    @cached_property
    def pool(self) -> tuple[str, ...]:
        """Every word that the search may need, the candidates first. Checkpoints use this order."""
        return (*dict.fromkeys((*self.start.candidates, *self.words)), *self.wider)

    def describe(self) -> str:
        """Those that differ from the usual, as a phrase; empty if none does."""
        kinds = {"candidates": "guessing candidates only", "accepted": "guessing any accepted word"}
        phrases = (
            self.start.turns and f"after {self.start.describe()}",
            self.opener and f"opening with {self.words.capitals(self.opener)}",
            kinds.get(self.guesses),
        )
        return ", ".join(phrase for phrase in phrases if isinstance(phrase, str))
