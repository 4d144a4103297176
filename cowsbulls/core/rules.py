"""The rules, and the plain scorer that everything faster must agree with."""

from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import Literal, NamedTuple, get_args

from cowsbulls.core.errors import IllegalGuess, ImpossibleReply, RulesError
from cowsbulls.core.letters import normalise, spell
from cowsbulls.core.text import plural, quote

Repeats = Literal["no", "once", "every"]
REPEATS: tuple[Repeats, ...] = get_args(Repeats)

# The longest word whose reply codes all fit in a byte.
MAX_LENGTH = 15


class Reply(NamedTuple):
    """Cows are right letters in the right place; bulls, right letters in the wrong place."""

    cows: int
    bulls: int

    def __str__(self) -> str:
        return f"{self.cows}/{self.bulls}"


def is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _check_repeats(repeats: str) -> None:
    if repeats not in REPEATS:
        raise RulesError(f"The repeats rule is no, once or every, not {repeats!r}.")


@dataclass(frozen=True)
class Rules:
    """The length of a word, how repeated letters count, and the alphabet (None: any letters)."""

    length: int = 4
    repeats: Repeats = "no"
    alphabet: str | None = None

    def __post_init__(self) -> None:
        if not is_whole(self.length) or not 1 <= self.length <= MAX_LENGTH:
            raise RulesError(f"The length must be from 1 to {MAX_LENGTH}, not {self.length!r}.")
        _check_repeats(self.repeats)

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

    def check_word(self, text: str) -> str:
        """The word in its normal spelling, or `IllegalGuess` if no list could hold it."""
        if not isinstance(text, str):
            raise IllegalGuess(f"A word is text, not {type(text).__name__}.")
        word = normalise(text)
        letters = spell(word)
        unit = "symbol" if self.alphabet else "letter"
        if not word:
            raise IllegalGuess(f"Type {plural(self.length, unit)} first.")
        if len(letters) != self.length:
            raise IllegalGuess(
                f"{quote(word)} has {plural(len(letters), unit)}; it needs {self.length}.",
                rule="length",
            )
        if self.alphabet and not set(letters) <= set(spell(self.alphabet)):
            raise IllegalGuess(f"{quote(word)} may use only {quote(self.alphabet, 64)}.")
        if self.repeats == "no" and len(set(letters)) < self.length:
            twice = next(letter for letter in letters if letters.count(letter) > 1)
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
    """The reply to `guess` when the word is `secret`. Under `every`, the order matters."""
    _check_repeats(repeats)
    if not (isinstance(guess, str) and isinstance(secret, str)):
        raise IllegalGuess(f"Words are text, as in '0123', not {guess!r} and {secret!r}.")
    played, held = spell(normalise(guess)), spell(normalise(secret))
    if not played or not held:
        raise IllegalGuess("Scoring needs two words, and one is empty.")
    if len(played) != len(held):
        raise IllegalGuess(
            f"{quote(guess)} has {plural(len(played), 'letter')} and {quote(secret)} has "
            f"{len(held)}; they must be the same length."
        )
    cows = sum(a == b for a, b in zip(played, held, strict=True))
    if repeats == "once":
        matches = sum(min(played.count(letter), held.count(letter)) for letter in set(played))
    else:
        matches = sum(letter in held for letter in played)
    return Reply(cows, matches - cows)
