"""A word list: the secrets, and the further words accepted from a person."""

import hashlib
import math
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import chain
from numbers import Real
from types import MappingProxyType
from typing import Any, cast

import numpy as np

from cowsbulls.core.errors import IllegalGuess, RulesError, WordListError
from cowsbulls.core.letters import LETTERING, bare, capitals, fold, is_turkish, normalise
from cowsbulls.core.rules import Rules
from cowsbulls.core.table import (
    Codes,
    Indices,
    Letters,
    ReplyTable,
    Sizes,
    count_parts,
    reply_codes,
    reply_row,
)
from cowsbulls.core.text import plural, quote

MAX_WORDS = 50_000


class WordList:
    """The sorted secrets of a game under its rules. Treat it as immutable.

    Strategies guess only `secrets`, which must obey `rules` (by default, four letters and none
    twice). A person may also guess the `accepted` words, and a host picks its secret among the
    `familiar` ones (by default, all). `weights` maps words to how often people pick them; a
    secret that it leaves out counts 0. `name` is for display.

    >>> from cowsbulls import WordList
    >>> words = WordList(["Cold", "café"], accepted=["bond"], weights={"cold": 3})
    >>> list(words), words.check_guess("BOND"), words.check_guess("cafe")
    (['café', 'cold'], 'bond', 'café')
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
        if not isinstance(rules, Rules | None):
            raise RulesError(f"The rules are a Rules, as in Rules(length=5), not {rules!r}.")
        if not isinstance(name, str):
            raise WordListError(f"The name of a list is text, not {type(name).__name__}.")
        self.rules = rules or Rules()
        self.name = name
        given = _texts(secrets)
        self.turkish = is_turkish("".join(given))
        self.secrets = tuple(sorted(self._distinct(self._checked(given))))
        if not self.secrets:
            raise WordListError("The word list is empty.")
        if len(self.secrets) > MAX_WORDS:
            raise WordListError(
                f"The list has {len(self.secrets):,} words; the limit is {MAX_WORDS:,}."
            )
        self._rows = {word: row for row, word in enumerate(self.secrets)}
        self.accepted = frozenset(self._distinct(self._checked(accepted), self.secrets))
        self.familiar = tuple(sorted(self._checked(familiar) & self._rows.keys())) or self.secrets
        self._weights = None if weights is None else self._checked_weights(weights)
        # The words of its source that the rules keep out, with their weights. A Recipe sets them.
        self.dropped: Mapping[str, float] = {}

    @property
    def weights(self) -> Mapping[str, float] | None:
        """How likely each secret is, in the order of `secrets`; None if all are alike."""
        return None if self._weights is None else MappingProxyType(self._weights)

    def _checked_weights(self, weights: Mapping[str, float]) -> dict[str, float]:
        if not hasattr(weights, "items"):
            raise WordListError("The weights map each word to a count, as in {'cold': 3}.")
        totals = dict.fromkeys(self.secrets, 0.0)
        for word, weight in weights.items():
            if not isinstance(weight, Real) or not 0 <= cast(float, weight) <= sys.float_info.max:
                raise WordListError(f"The weight of {word!r} must be 0 or more, not {weight!r}.")
            if isinstance(word, str) and (secret := normalise(word, self.turkish)) in totals:
                totals[secret] += float(weight)
        if not any(totals.values()):
            raise WordListError("The weights give no secret of the list a count above 0.")
        if sum(totals.values()) == math.inf:
            raise WordListError("The weights are too large to add up.")
        return totals

    def _checked(self, words: Iterable[str]) -> set[str]:
        check, turkish = self.rules.check_word, self.turkish
        try:
            return {check(word, turkish) for word in _texts(words)}
        except IllegalGuess as error:
            raise WordListError(f"The word list breaks its rules: {error}") from None

    def _distinct(self, words: set[str], first: Iterable[str] = ()) -> set[str]:
        """`first` and `words`, less second spellings that no guess could tell apart."""
        every = words.union(first)
        if "".join(every).isascii():
            return every
        # A final form sorts before its letter, so the spelling that has it wins.
        ranked = [*first, *sorted(words)]
        return set({self.rules.fold(word): word for word in reversed(ranked)}.values())

    def __len__(self) -> int:
        return len(self.secrets)

    def __iter__(self) -> Iterator[str]:
        return iter(self.secrets)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and word in self._rows

    def __eq__(self, other: object) -> bool:
        """Lists are equal when every strategy plays them alike: same secrets, same scoring."""
        if not isinstance(other, WordList) or self.fingerprint != other.fingerprint:
            return False
        same_lettering = self.rules.lettering == other.rules.lettering
        return same_lettering or np.array_equal(self.letters, other.letters)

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
        """A SHA-256 of the repeats rule and the secrets. Stored files rely on this recipe."""
        text = "\n".join((self.rules.repeats, *self.secrets))
        return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()

    @cached_property
    def alphabet(self) -> tuple[str, ...]:
        """The letters that the secrets use, sorted, as `Rules.fold` gives them."""
        text = "".join(self.secrets)
        letters = text if text.isascii() else chain.from_iterable(map(self.rules.fold, self))
        return tuple(sorted(set(letters)))

    def capitals(self, word: str) -> str:
        """A word or a letter in the capitals of this list's language."""
        return capitals(word, self.turkish)

    def quote(self, word: str) -> str:
        """A person's word as a message about this list shows it."""
        return quote(self.capitals(word))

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
    def table(self) -> ReplyTable:
        """The reply codes among the secrets."""
        return ReplyTable(self.letters, self.rules.repeats)

    def index(self, word: str) -> int:
        """The row of a secret."""
        return self._rows[word]

    def encode(self, words: Iterable[str]) -> Letters:
        """Words as rows of letter numbers; a letter that no secret has becomes -1."""
        number = self._letter_numbers.get
        flat = [number(letter, -1) for word in words for letter in self.rules.fold(word)]
        return np.array(flat, np.int32).reshape(-1, self.rules.length)

    def check_word(self, text: str, *, any_repeats: bool = False) -> str:
        """The word in its normal spelling if the rules allow it, whether it is listed or not.

        Typed without its accents, it is the one listed word that it spells, if there is but one.
        """
        # Under the first lettering, a stored turn such as "cafe" was scored as it was typed.
        meant = self.meanings(text) if self.rules.lettering == LETTERING else []
        return meant[0] if len(meant) == 1 else self._as_typed(text, any_repeats)

    def check_guess(self, text: str) -> str:
        """The word in its normal spelling if a person may guess it."""
        meant = self.meanings(text)
        if len(meant) > 1:
            raise IllegalGuess(
                f"{self.quote(text.strip())} could be {' or '.join(map(self.quote, meant[:6]))}. "
                "Type it with its accents."
            )
        if not meant:
            raise IllegalGuess(f"{self.quote(self._as_typed(text))} is not in the word list.")
        return meant[0]

    def meanings(self, text: str) -> list[str]:
        """The accepted words that this may be: itself, or else those whose accents it omits."""
        if not isinstance(text, str):
            return []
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

    def _as_typed(self, text: str, any_repeats: bool = False) -> str:
        rules = replace(self.rules, repeats="every") if any_repeats else self.rules
        word = rules.check_word(text, self.turkish)
        if not self.rules.alphabet:
            for letter in self.rules.fold(word):
                if not letter[0].isalpha() and letter not in self._letter_numbers:
                    raise IllegalGuess(f"{self.quote(word)} has a character that is not a letter.")
        return word

    def with_secrets(self, *words: str) -> "WordList":
        """This list with more secrets, spelt as they are given."""
        new = [word for word in map(self._as_typed, words) if word not in self]
        return self.but(secrets=(*self.secrets, *new)) if new else self

    def with_weights(self, weights: Mapping[str, float]) -> "WordList":
        """This list with these weights."""
        made = self.but(weights=weights)
        made.dropped = {word: weights.get(word, 0.0) for word in self.dropped}
        return made

    def but(self, **changes: Any) -> "WordList":
        """This list with other values for some arguments of `WordList`."""
        parts = ("secrets", "rules", "accepted", "familiar", "name", "weights")
        made = WordList(**{part: getattr(self, part) for part in parts} | changes)
        made.dropped = {word: weight for word, weight in self.dropped.items() if word not in made}
        return made

    def replies(self, guess: str, secrets: Indices | None = None) -> Codes:
        """The reply code that each of `secrets` (by default, all) gives to a checked word."""
        letters = self.letters if secrets is None else self.letters[secrets]
        return reply_row(self.encode([guess])[0], letters, self.rules.repeats)

    def rows(self, secrets: Indices, guesses: Indices | None = None) -> Codes:
        """The reply codes `[secret, guess]` for some secrets and guesses (by default, all)."""
        return self.table.rows(secrets, guesses)

    def part_sizes(self, secrets: Indices, guesses: Indices | None = None) -> Sizes:
        """How each guess (sorted rows; by default, all) splits `secrets`: `[guess, reply]`.

        The columns follow `rules.replies`.
        """
        width = len(self if guesses is None else guesses)
        return count_parts(self.table.blocks(secrets, guesses), width, reply_codes(self.rules))


def _texts(words: Iterable[str]) -> list[str]:
    if isinstance(words, str):
        raise WordListError("Give the words as a list, not as one string.")
    if isinstance(words, bytes) or not isinstance(words, Iterable):
        raise WordListError(
            f"Give the words as a list, not as {type(words).__name__}; load_words reads a file."
        )
    texts = list(words)
    if others := [word for word in texts if not isinstance(word, str)]:
        raise WordListError(f"A word is text, not {type(others[0]).__name__}.")
    return texts


def as_word_list(words: object) -> WordList:
    if not isinstance(words, WordList):
        raise RulesError(
            f"Expected a WordList, not {type(words).__name__}. Make one with word_list(...), "
            "load_words(path) or WordList([...])."
        )
    return words
