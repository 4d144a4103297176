"""A word list: the secrets, and the further words accepted from a person."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cowsbulls.core.display import cell, facts, line, some, strong
from cowsbulls.core.errors import IllegalGuess, RulesError, WordListError
from cowsbulls.core.letters import is_turkish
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
from cowsbulls.core.text import plural
from cowsbulls.core.vocabulary import Vocabulary
from cowsbulls.core.weights import Chances, chances_of, totals_of, weigh

MAX_WORDS = 50_000
_LONGEST_NAME = 1_000
# Python keeps the undecodable bytes of a file's name as these. No text format can store them.
_SURROGATES = re.compile("[\ud800-\udfff]")


class WordList(Vocabulary):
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
        rules = rules or Rules()
        self.name = _SURROGATES.sub("\ufffd", name[:_LONGEST_NAME])
        given = _texts(secrets)
        turkish = is_turkish("".join(given))
        self.secrets = tuple(sorted(_distinct(_checked(given, rules, turkish), rules)))
        if not self.secrets:
            raise WordListError("The word list is empty.")
        if len(self.secrets) > MAX_WORDS:
            raise WordListError(
                f"The list has {len(self.secrets):,} words; the limit is {MAX_WORDS:,}."
            )
        self._rows = {word: row for row, word in enumerate(self.secrets)}
        further = _checked(_texts(accepted), rules, turkish)
        super().__init__(frozenset(_distinct(further, rules, self.secrets)), rules, turkish)
        known = _checked(_texts(familiar), rules, turkish) & self._rows.keys()
        self.familiar = tuple(sorted(known)) or self.secrets
        self._weights = None if weights is None else weigh(self.secrets, weights, turkish)
        # The words of its source that the rules keep out, with their weights. A Recipe sets them.
        self.dropped: Mapping[str, float] = {}

    @property
    def weights(self) -> Mapping[str, float] | None:
        """How likely each secret is, in the order of `secrets`; None if all are alike."""
        return None if self._weights is None else MappingProxyType(self._weights)

    @cached_property
    def _weight_row(self) -> NDArray[np.float64]:
        return np.array(list((self._weights or {}).values()))

    @cached_property
    def weights_key(self) -> bytes:
        """What tells apart equal lists with other weights, for the key of a cache."""
        return hashlib.sha256(self._weight_row.tobytes()).digest()

    def chances(self, secrets: Indices) -> Chances | None:
        """The chance of each of these secrets, given that it is one of them; None if all alike."""
        return None if self._weights is None else chances_of(self._weight_row[secrets])

    def __len__(self) -> int:
        return len(self.secrets)

    def __iter__(self) -> Iterator[str]:
        return iter(self.secrets)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and word in self._rows

    def __eq__(self, other: object) -> bool:
        """Lists are equal when a tree for one fits the other: same secrets, same scoring."""
        if not isinstance(other, WordList) or self.fingerprint != other.fingerprint:
            return False
        same_cut = self.rules.letters == other.rules.letters
        return same_cut or np.array_equal(self.letters, other.letters)

    def plays_like(self, other: "WordList | None") -> bool:
        """Whether every strategy plays the two alike: they are equal, with the same weights."""
        return other is not None and self == other and self.weights_key == other.weights_key

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __repr__(self) -> str:
        return (
            f"<WordList {self.name!r}: {plural(len(self), self.noun)} of length "
            f"{self.rules.length}, repeats={self.rules.repeats!r}>"
        )

    def _repr_html_(self) -> str:
        figures = facts(
            ("secrets", len(self)),
            ("familiar", len(self.familiar) if len(self.familiar) < len(self) else None),
            ("accepted as guesses", len(self.accepted)),
            ("length", self.rules.length),
            ("repeats", self.rules.repeats),
            ("symbols", self.rules.alphabet),
            ("weights", self.weights is not None),
        )
        return cell(line("List ", strong(self.name)), figures, line(some(self.secrets)))

    @property
    def noun(self) -> str:
        return "code" if self.rules.alphabet else "word"

    @cached_property
    def fingerprint(self) -> str:
        """A SHA-256 of the repeats rule and the secrets. Stored files rely on this recipe."""
        text = "\n".join((self.rules.repeats, *self.secrets))
        return hashlib.sha256(text.encode("utf-8")).hexdigest()

    @cached_property
    def alphabet(self) -> tuple[str, ...]:
        """The letters that the secrets use, sorted, as `Rules.fold` gives them."""
        text = "".join(self.secrets)
        letters = text if text.isascii() else chain.from_iterable(map(self.rules.fold, self))
        return tuple(sorted(set(letters)))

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

    def with_secrets(self, *words: str) -> "WordList":
        """This list with more secrets, spelt as they are given."""
        new = [word for word in map(self.as_typed, _texts(words)) if word not in self]
        return self.but(secrets=(*self.secrets, *new)) if new else self

    def with_weights(
        self, weights: Mapping[str, float] | Callable[[str], float] | None
    ) -> "WordList":
        """This list, with all else kept, and `weights` for how often people pick each secret.

        Give a mapping, in which a missing secret counts 0; a function of a word; or None for none.

        >>> import cowsbulls as cb
        >>> words = cb.word_list().with_weights(lambda word: 20 if "e" in word else 1)
        >>> words.weights["sate"], words.accepted == cb.word_list().accepted
        (20.0, True)
        """
        if callable(weights):
            weights = {word: weights(word) for word in (*self.secrets, *self.dropped)}
        made = self.but(weights=weights)
        kept_out = {} if weights is None else totals_of(self.dropped, weights, self.turkish)
        made.dropped = dict.fromkeys(self.dropped, 0.0) | kept_out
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
    if _SURROGATES.search("".join(texts)):
        raise WordListError("A word has bytes that are no text. Read it in its own encoding.")
    return texts


def _checked(words: list[str], rules: Rules, turkish: bool) -> set[str]:
    try:
        return {rules.check_word(word, turkish) for word in words}
    except IllegalGuess as error:
        raise WordListError(f"The word list breaks its rules: {error}") from None


def _distinct(words: set[str], rules: Rules, first: Iterable[str] = ()) -> set[str]:
    """`first` and `words`, less second spellings that no guess could tell apart."""
    every = words.union(first)
    if "".join(every).isascii():
        return every
    # A final form sorts before its letter, so the spelling that has it wins.
    ranked = [*first, *sorted(words)]
    return set({rules.fold(word): word for word in reversed(ranked)}.values())


def as_word_list(words: object) -> WordList:
    if not isinstance(words, WordList):
        raise RulesError(
            f"Expected a WordList, not {type(words).__name__}. Make one with word_list(...), "
            "load_words(path) or WordList([...])."
        )
    return words
