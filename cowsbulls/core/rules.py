"""The rules, and the plain scorer that everything faster must agree with."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from operator import eq
from typing import Literal, NamedTuple, get_args

from cowsbulls.core.errors import IllegalGuess, ImpossibleReply, RulesError
from cowsbulls.core.letters import (
    OwnLetters,
    capitals,
    fold,
    is_turkish,
    normalise,
    spell,
)
from cowsbulls.core.text import plural, quote

Repeats = Literal["no", "once", "every"]
REPEATS: tuple[Repeats, ...] = get_args(Repeats)

# The longest word whose reply codes all fit in a byte.
MAX_LENGTH = 15


class Reply(NamedTuple):
    """`cows` are right letters in the right place; `bulls`, right letters in the wrong place.

    >>> from cowsbulls import Reply
    >>> str(Reply(cows=1, bulls=2)), Reply(1, 2) == (1, 2)
    ('1/2', True)
    """

    cows: int
    bulls: int

    def __str__(self) -> str:
        return f"{self.cows}/{self.bulls}"


def is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def check_flag(name: str, value: object) -> None:
    # Taken by its truth, the text "no" would mean yes.
    if not isinstance(value, Hashable) or value not in (True, False):
        raise RulesError(f"{name} is True or False, not {value!r}.", rule=name)


def _check_repeats(repeats: str) -> None:
    if not isinstance(repeats, str) or repeats not in REPEATS:
        raise RulesError(f"The repeats rule is no, once or every, not {repeats!r}.")


@dataclass(frozen=True)
class Rules:
    """What a word may be, and how it is scored.

    `length` is from 1 to 15. `repeats` is `no` (no word has a letter twice), `once` or `every`,
    as in `score`. `alphabet` is a string of the symbols allowed, or None for any letters.
    `letters` are set only on a stored list whose words would be cut otherwise today.

    >>> from cowsbulls import Rules
    >>> rules = Rules(length=3, repeats="once", alphabet="123")
    >>> rules.win, len(rules.replies)
    (Reply(cows=3, bulls=0), 9)
    """

    length: int = 4
    repeats: Repeats = "no"
    alphabet: str | None = None
    letters: OwnLetters = field(default=None, kw_only=True, repr=False)

    def __post_init__(self) -> None:
        if not is_whole(self.length) or not 1 <= self.length <= MAX_LENGTH:
            raise RulesError(f"The length must be from 1 to {MAX_LENGTH}, not {self.length!r}.")
        _check_repeats(self.repeats)
        if not isinstance(self.alphabet, str | None):
            raise RulesError(f"The alphabet is one string, as in '0123', not {self.alphabet!r}.")
        if not isinstance(self.letters, frozenset | None):
            raise RulesError(f"The letters are a frozenset, not {self.letters!r}.")
        object.__setattr__(self, "length", int(self.length))  # JSON cannot hold numpy's integers

    def spell(self, word: str) -> tuple[str, ...]:
        """The letters of a word as they are written, one for each tile."""
        return spell(word, self.letters)

    def fold(self, word: str) -> tuple[str, ...]:
        """The letters of a word as they are compared: equal here is the same letter."""
        return fold(word, self.letters)

    def allows(self, word: str) -> bool:
        """Whether a word in its normal spelling has the length, and no repeat that is barred."""
        letters = fold(word, self.letters)
        return len(letters) == self.length and (
            self.repeats != "no" or len(set(letters)) == self.length
        )

    def score(self, guess: str, secret: str) -> Reply:
        """The reply under these rules, for two checked words."""
        return _reply(fold(guess, self.letters), fold(secret, self.letters), self.repeats)

    @property
    def win(self) -> Reply:
        return Reply(self.length, 0)

    @property
    def win_code(self) -> int:
        return self.code(self.win)

    @cached_property
    def replies(self) -> tuple[Reply, ...]:
        """Every reply that the rules allow, in the order of their codes: the win comes last."""
        counts = range(self.length + 1)
        return tuple(Reply(c, b) for c in counts for b in counts if not self._why_not(c, b))

    def code(self, reply: tuple[int, int]) -> int:
        """A reply as one byte."""
        return reply[0] * (self.length + 1) + reply[1]

    def reply(self, code: int) -> Reply:
        return Reply(*divmod(int(code), self.length + 1))

    def check_reply(self, cows: int, bulls: int) -> Reply:
        """The reply, or `ImpossibleReply` with the reason."""
        if not (is_whole(cows) and is_whole(bulls)):
            raise ImpossibleReply(f"A reply is two whole numbers, not {cows!r} and {bulls!r}.")
        if reason := self._why_not(cows, bulls):
            raise ImpossibleReply(
                f"{cows} in the right place and {bulls} in the wrong place cannot be: {reason}."
            )
        return Reply(int(cows), int(bulls))

    def check_word(self, text: str, turkish: bool = False) -> str:
        """The word in its normal spelling, or `IllegalGuess` if no list could hold it."""
        word = normalise(text, turkish)
        letters = fold(word, self.letters)
        unit = "symbol" if self.alphabet else "letter"
        if not word:
            raise IllegalGuess(f"Type {plural(self.length, unit)} first.")
        if len(letters) != self.length:
            raise IllegalGuess(
                f"{quote(capitals(word, turkish))} has {plural(len(letters), unit)}; it needs "
                f"{self.length}.",
                rule="length",
            )
        if self.alphabet and not set(letters) <= set(self.fold(self.alphabet)):
            raise IllegalGuess(f"{quote(word)} may use only {quote(self.alphabet, 64)}.")
        if self.repeats == "no" and len(set(letters)) < self.length:
            twice = next(letter for letter in letters if letters.count(letter) > 1)
            word, twice = capitals(word, turkish), capitals(twice, turkish)
            raise IllegalGuess(
                f"{quote(word)} repeats {quote(twice)}, and these rules allow no {unit} twice.",
                rule="repeats",
            )
        return word

    def _why_not(self, cows: int, bulls: int) -> str:
        if cows < 0 or bulls < 0:
            return "a count is never below zero"
        if cows + bulls > self.length:
            return f"that makes {cows + bulls}, and there are only {self.length} places"
        # Under `every`, the one letter left may match a letter that is already in its place.
        if (cows, bulls) == (self.length - 1, 1) and (self.repeats != "every" or cows == 0):
            return "the one that is left has no other place to go"
        return ""


def score(guess: str, secret: str, repeats: Repeats = "every") -> Reply:
    """The reply to `guess` when the word is `secret`: any two words of one length.

    `repeats` says how a letter that the guess repeats is counted: `every` time if the secret has
    it (so the order of the words matters), or `once` for each time that the secret has it.

    >>> from cowsbulls import score
    >>> score("cold", "clod")
    Reply(cows=2, bulls=2)
    >>> score("eels", "sale"), score("eels", "sale", "once")
    (Reply(cows=1, bulls=3), Reply(cows=1, bulls=2))
    """
    _check_repeats(repeats)
    if not (isinstance(guess, str) and isinstance(secret, str)):
        raise IllegalGuess(f"Words are text, as in '0123', not {guess!r} and {secret!r}.")
    turkish = is_turkish(guess + secret)
    played, held = fold(normalise(guess, turkish)), fold(normalise(secret, turkish))
    if not played or not held:
        raise IllegalGuess("Scoring needs two words, and one is empty.")
    if len(played) != len(held):
        raise IllegalGuess(
            f"{quote(guess)} has {plural(len(played), 'letter')} and {quote(secret)} has "
            f"{len(held)}; they must be the same length."
        )
    return _reply(played, held, repeats)


def _reply(played: tuple[str, ...], held: tuple[str, ...], repeats: Repeats) -> Reply:
    cows = sum(map(eq, played, held))  # the callers have checked the lengths
    if repeats == "once":
        matches = sum(min(played.count(letter), held.count(letter)) for letter in set(played))
    else:
        matches = sum(map(held.__contains__, played))
    return Reply(cows, matches - cows)
