"""Our own errors. Code decides by their class and fields, never by their text."""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Self

# Writes an option and a value (None: any) as one kind of caller would give them.
Wording = Callable[[str, object], str]

_CHOICES_SHOWN = 4


def as_argument(option: str, value: object) -> str:
    return f"the {option} argument" if value is None else f"{option}={value!r}"


class Note(str):
    """A remark, and the `option` that would settle it, worded for a Python caller."""

    cause: str
    option: str | None
    choices: tuple[object, ...]

    def __new__(cls, cause: str, option: str | None = None, choices: Iterable[object] = ()) -> Self:
        choices = tuple(choices)
        note = super().__new__(cls, _advise(cause, option, choices, as_argument))
        note.cause, note.option, note.choices = cause, option, choices
        return note

    def __getnewargs__(self) -> tuple[str, str | None, tuple[object, ...]]:  # type: ignore[override]
        return self.cause, self.option, self.choices


class CowsBullsError(Exception):
    """Base of every error that this package raises on purpose.

    `cause` says what is wrong, and `rule` names the rule broken, if any. `option` is the argument
    that would settle it, and `choices` are values worth trying for it.
    """

    def __init__(
        self,
        cause: str = "",
        option: str | None = None,
        choices: Iterable[object] = (),
        *,
        rule: str | None = None,
    ) -> None:
        self.cause, self.option, self.choices, self.rule = cause, option, tuple(choices), rule
        super().__init__(_advise(cause, option, self.choices, as_argument))


def worded(problem: CowsBullsError | str, wording: Wording) -> str:
    """An error or a note, with its option named as `wording` does."""
    if isinstance(problem, CowsBullsError | Note):
        return _advise(problem.cause, problem.option, problem.choices, wording)
    return problem


def _advise(cause: str, option: str | None, choices: tuple[object, ...], wording: Wording) -> str:
    if option is None:
        return cause
    ways = [wording(option, choice) for choice in choices[:_CHOICES_SHOWN] or [None]]
    return f"{cause} Use {' or '.join(ways)}{', or another' * (len(choices) > _CHOICES_SHOWN)}."


class RulesError(CowsBullsError, ValueError):
    """The rules or options asked for make no game."""


class IllegalGuess(CowsBullsError, ValueError):
    """The word cannot be played here."""


class ImpossibleReply(CowsBullsError, ValueError):
    """No secret could give this reply under the rules."""


class NoCandidates(CowsBullsError):
    """No word fits the replies, so there is nothing to guess."""


class WordListError(CowsBullsError, ValueError):
    """A word list cannot be read or used."""


class AmbiguousFile(WordListError):
    """The file can be read in several ways. Pass one of `choices` as `option` to settle it.

    For an encoding, `examples` has a few words as each choice would give them.
    """

    examples: Mapping[str, str] = MappingProxyType({})


class StrategyError(CowsBullsError):
    """A strategy is unknown, or it failed."""


class TreeError(CowsBullsError, ValueError):
    """A tree is damaged, wrong, or made for another game."""


class SavedDataError(CowsBullsError, ValueError):
    """A saved game or a link is damaged, or comes from a newer version."""


class Cancelled(CowsBullsError):
    """The caller stopped a long computation."""
