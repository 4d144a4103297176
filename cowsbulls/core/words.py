"""A word list: the secrets, and the further words accepted from a person."""

import hashlib
import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from numbers import Real
from types import MappingProxyType

import numpy as np

from cowsbulls.core.errors import IllegalGuess, RulesError, WordListError
from cowsbulls.core.letters import normalise, spell
from cowsbulls.core.rules import Rules
from cowsbulls.core.table import (
    BLOCK,
    Codes,
    Indices,
    Letters,
    Sizes,
    count_parts,
    reply_codes,
    reply_row,
    reply_table,
)
from cowsbulls.core.text import plural, quote

MAX_WORDS = 50_000

# Past this many words, play scores rows as it needs them and keeps no table (16 MB here).
_KEEP_TABLE = 4_000


class WordList:
    """The sorted secrets of a game under its rules. Treat it as immutable.

    Strategies guess only `secrets`. A person may also guess the `accepted` words, and a host
    picks its secret among the `familiar` ones (by default, all).
    """

    def __init__(
        self,
        secrets: Iterable[str],
        rules: Rules | None = None,
        *,
        accepted: Iterable[str] = (),
        familiar: Iterable[str] = (),
        name: str = "custom",
        weights: Mapping[str, float] | None = None,
    ) -> None:
        self.rules = rules or Rules()
        self.name = name
        self.secrets = tuple(sorted(self._checked(secrets)))
        if not self.secrets:
            raise WordListError("The word list is empty.")
        if len(self.secrets) > MAX_WORDS:
            raise WordListError(
                f"The list has {len(self.secrets):,} words; the limit is {MAX_WORDS:,}."
            )
        self._rows = {word: row for row, word in enumerate(self.secrets)}
        self.accepted = frozenset(self._checked(accepted)).union(self.secrets)
        self.familiar = tuple(sorted(self._checked(familiar) & self._rows.keys())) or self.secrets
        self._weights = None if weights is None else self._checked_weights(weights)

    @property
    def weights(self) -> Mapping[str, float] | None:
        """How likely each secret is, in the order of `secrets`; None if all are alike."""
        return None if self._weights is None else MappingProxyType(self._weights)

    def _checked_weights(self, weights: Mapping[str, float]) -> dict[str, float]:
        if not hasattr(weights, "items"):
            raise WordListError("The weights map each word to a count, as in {'cold': 3}.")
        totals = dict.fromkeys(self.secrets, 0.0)
        for word, weight in weights.items():
            if not isinstance(weight, Real) or not 0 <= float(weight) < math.inf:
                raise WordListError(f"The weight of {word!r} must be 0 or more, not {weight!r}.")
            if isinstance(word, str) and (secret := normalise(word)) in totals:
                totals[secret] += float(weight)
        if not any(totals.values()):
            raise WordListError("The weights give no secret of the list a count above 0.")
        return totals

    def _checked(self, words: Iterable[str]) -> set[str]:
        if isinstance(words, str):
            raise WordListError("Give the words as a list, not as one string.")
        try:
            return {self.rules.check_word(word) for word in words}
        except IllegalGuess as error:
            raise WordListError(f"The word list breaks its rules: {error}") from None

    def __len__(self) -> int:
        return len(self.secrets)

    def __iter__(self) -> Iterator[str]:
        return iter(self.secrets)

    def __contains__(self, word: object) -> bool:
        return word in self._rows

    def __eq__(self, other: object) -> bool:
        """Lists are equal when every strategy plays them alike: same secrets, same scoring."""
        return isinstance(other, WordList) and self.fingerprint == other.fingerprint

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __repr__(self) -> str:
        return (
            f"<WordList {self.name!r}: {plural(len(self), self.noun)} of length "
            f"{self.rules.length}, repeats={self.rules.repeats!r}>"
        )

    @property
    def noun(self) -> str:
        return "code" if self.rules.alphabet else "word"

    @cached_property
    def fingerprint(self) -> str:
        """A SHA-256 of the scoring rule and the secrets. Stored files rely on this recipe."""
        text = "\n".join((self.rules.repeats, *self.secrets))
        return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()

    @cached_property
    def alphabet(self) -> tuple[str, ...]:
        """The letters that the secrets use, sorted."""
        return tuple(sorted({letter for word in self.secrets for letter in spell(word)}))

    @cached_property
    def _letter_numbers(self) -> dict[str, int]:
        return {letter: number for number, letter in enumerate(self.alphabet)}

    @cached_property
    def letters(self) -> Letters:
        """`[secret, place]`: each letter as its place in `alphabet`."""
        text = "".join(self.secrets)
        if not text.isascii():
            return self.encode(self.secrets)
        # The first move waits for this, and a loop over the letters would be a tenth of it.
        points = np.frombuffer(text.encode("ascii"), np.uint8)
        numbers = np.cumsum(np.bincount(points) > 0, dtype=np.int32) - np.int32(1)
        return numbers[points].reshape(-1, self.rules.length)

    @cached_property
    def table(self) -> Codes:
        """Every reply code, `[secret, guess]`. It takes a byte a pair and stays with the list."""
        return reply_table(self.letters, self.letters, self.rules.repeats)

    def index(self, word: str) -> int:
        """The row of a secret."""
        return self._rows[word]

    def encode(self, words: Iterable[str]) -> Letters:
        """Words as rows of letter numbers; a letter that no secret has becomes -1."""
        number = self._letter_numbers.get
        flat = [number(letter, -1) for word in words for letter in spell(word)]
        return np.array(flat, np.int32).reshape(-1, self.rules.length)

    def check_word(self, text: str) -> str:
        """The word in its normal spelling if the rules allow it, whether it is listed or not."""
        word = self.rules.check_word(text)
        if not self.rules.alphabet:
            for letter in spell(word):
                if not letter[0].isalpha() and letter not in self._letter_numbers:
                    raise IllegalGuess(f"{quote(word)} has a character that is not a letter.")
        return word

    def check_guess(self, text: str) -> str:
        """The word in its normal spelling if a person may guess it."""
        word = self.check_word(text)
        if word not in self.accepted:
            raise IllegalGuess(f"{quote(word)} is not in the word list.")
        return word

    def with_secrets(self, *words: str) -> "WordList":
        """This list with more secrets."""
        new = [word for word in map(self.check_word, words) if word not in self]
        if not new:
            return self
        return WordList(
            (*self.secrets, *new),
            self.rules,
            accepted=self.accepted,
            familiar=self.familiar,
            name=self.name,
            weights=self.weights,
        )

    def replies(self, guess: str, secrets: Indices | None = None) -> Codes:
        """The reply code that each of `secrets` (by default, all) gives to a checked word."""
        letters = self.letters if secrets is None else self.letters[secrets]
        return reply_row(self.encode([guess])[0], letters, self.rules.repeats)

    def rows(self, secrets: Indices, guesses: Indices | None = None) -> Codes:
        """The reply codes `[secret, guess]` for some secrets and guesses (by default, all)."""
        if len(self) <= _KEEP_TABLE:
            rows = self.table[secrets]
            return rows if guesses is None or len(guesses) == len(self) else rows.take(guesses, 1)
        played = self.letters if guesses is None else self.letters[guesses]
        return reply_table(self.letters[secrets], played, self.rules.repeats)

    def part_sizes(self, secrets: Indices, guesses: Indices | None = None) -> Sizes:
        """How each guess (sorted rows; by default, all) splits `secrets`: `[guess, reply]`.

        The columns follow `rules.replies`.
        """
        starts = range(0, len(secrets), BLOCK)
        blocks = (self.rows(secrets[start : start + BLOCK], guesses) for start in starts)
        width = len(self if guesses is None else guesses)
        if len(secrets) == width == len(self) <= _KEEP_TABLE:
            # The first move needs the whole table, and so no copy of its rows.
            blocks = (self.table[start : start + BLOCK] for start in starts)
        return count_parts(blocks, width, reply_codes(self.rules))


def as_word_list(words: object) -> WordList:
    if not isinstance(words, WordList):
        raise RulesError(
            f"Expected a WordList, not {type(words).__name__}. Make one with word_list(...), "
            "load_words(path) or WordList([...])."
        )
    return words
