"""A position: a word list and the turns so far."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from itertools import accumulate
from typing import NamedTuple, cast

import numpy as np

from cowsbulls.core.display import BOARD, cell, line, some, table, tiles
from cowsbulls.core.errors import IllegalGuess, ImpossibleReply, NoCandidates, RulesError
from cowsbulls.core.rules import Reply, Rules, check_flag
from cowsbulls.core.split import Split
from cowsbulls.core.table import (
    BLOCK,
    Codes,
    Indices,
    count_parts,
    reply_codes,
    reply_row,
    reply_table,
    weigh_parts,
)
from cowsbulls.core.text import plural
from cowsbulls.core.weights import Chances
from cowsbulls.core.words import WordList


class Turn(NamedTuple):
    """A guess and its reply."""

    guess: str
    reply: Reply

    def __str__(self) -> str:
        return f"{self.guess}={self.reply}"


class Partition(dict[Reply, tuple[str, ...]]):
    """The words that would give each reply."""

    def _repr_html_(self) -> str:
        rows = ((*reply, len(part), some(part, 6)) for reply, part in self.items())
        return cell(table([*BOARD[1:], "left", "such as"], rows) or line("No candidates"))


@dataclass(frozen=True, repr=False)
class Position:
    """What is known so far. It never changes: `after` gives the next one.

    Get one from `start` or `replay`, which keep `indices` (the candidates' rows, ascending)
    in step with `turns`. `words` is the list, and `candidates` are its secrets that still fit.

    >>> import cowsbulls as cb
    >>> position = cb.start().after("sate", cows=0, bulls=2)
    >>> position.after("rein", cb.score("rein", "near")).candidates
    ('near',)
    """

    words: WordList
    turns: tuple[Turn, ...]
    indices: Indices = field(compare=False)
    # Lists with other weights are equal, but what is worked out for a position depends on them.
    _weights: bytes = field(init=False)

    def __post_init__(self) -> None:
        self.indices.flags.writeable = False
        object.__setattr__(self, "_weights", self.words.weights_key)

    @classmethod
    def replay(
        cls, words: WordList, turns: Iterable[tuple[str, tuple[int, int]]] = ()
    ) -> "Position":
        """The position after turns that were played before, so any may repeat a letter."""
        position = cls(words, (), np.arange(len(words)))
        for guess, reply in turns:
            position = position.after(guess, *reply, any_repeats=True)
        return position

    @property
    def rules(self) -> Rules:
        return self.words.rules

    @cached_property
    def candidates(self) -> tuple[str, ...]:
        """The secrets that fit every turn, sorted."""
        return tuple(map(self.words.secrets.__getitem__, self.indices.tolist()))

    @property
    def chances(self) -> Chances | None:
        """The chance of each candidate, by the list's weights; None if they are all alike."""
        return self.words.chances(self.indices)

    @property
    def likeliest(self) -> dict[str, float]:
        """Each candidate and its chance, the likeliest first."""
        count, chances = len(self.indices), self.chances
        each = [1 / (count or 1)] * count if chances is None else chances.tolist()
        return dict(sorted(zip(self.candidates, each, strict=True), key=lambda pair: -pair[1]))

    @property
    def solved(self) -> bool:
        return bool(self.turns) and self.turns[-1].reply == self.rules.win

    @property
    def bits(self) -> float:
        """The information still missing: log2 of the candidates, or NaN if there are none."""
        return math.log2(len(self.indices)) if len(self.indices) else math.nan

    def after(
        self,
        guess: str,
        cows: int | tuple[int, int],
        bulls: int | None = None,
        *,
        any_repeats: bool = False,
    ) -> "Position":
        """The position after one more turn. The guess need not be on the list.

        The reply is two counts, `cows` and `bulls`, or one pair such as `score` returns. Once no
        word fits, or with `any_repeats`, the guess may repeat a letter, counted by either rule.
        """
        if self.solved:
            raise IllegalGuess(f"The game ended with {self.words.capitals(self.turns[-1].guess)}.")
        check_flag("any_repeats", any_repeats)
        any_repeats = any_repeats or not len(self.indices)
        word = self.words.check_word(guess, any_repeats=any_repeats)
        rules = rules_for(self.rules, word) if any_repeats else self.rules
        return self.with_turn(Turn(word, rules.check_reply(*as_pair(cows, bulls))))

    def with_turn(self, turn: Turn) -> "Position":
        """The position after a turn that the caller has checked."""
        fits = self.words.replies(turn.guess, self.indices) == self.rules.code(turn.reply)
        return Position(self.words, (*self.turns, turn), self.indices[fits])

    def at(self, turns: tuple[Turn, ...]) -> "Position":
        """The position after these checked turns instead. It goes on from this one if it can."""
        known = self if turns[: len(self.turns)] == self.turns else Position.replay(self.words)
        return reduce(Position.with_turn, turns[len(known.turns) :], known)

    def partition(self, guess: str) -> dict[Reply, tuple[str, ...]]:
        """The candidates, grouped by the reply that `guess` would get."""
        codes = self.words.replies(self.words.check_word(guess), self.indices)
        secrets = self.words.secrets
        return Partition(
            (self.rules.reply(code), tuple(secrets[i] for i in self.indices[codes == code]))
            for code in sorted(set(codes.tolist()))
        )

    def split(self, guesses: Sequence[str]) -> Split:
        """`partition` in counts, for checked words. The columns follow no fixed order."""
        played, secrets = self.words.encode(guesses), self.words.letters[self.indices]
        repeats, chances = self.rules.repeats, self.chances
        if len(guesses) == 1:
            # A turn may repeat a letter against the rules, and get a reply that they do not list.
            row = reply_row(played[0], secrets, repeats)
            sizes = np.bincount(row)[None]
            shares = None if chances is None else np.bincount(row, chances)[None].astype(float)
            return Split(sizes, sizes, shares)

        def blocks() -> Iterator[Codes]:
            for start in range(0, len(secrets), BLOCK):
                yield reply_table(secrets[start : start + BLOCK], played, repeats)

        codes = reply_codes(self.rules)
        sizes = count_parts(blocks(), len(guesses), codes)
        shares = None if chances is None or not guesses else weigh_parts(blocks(), chances, codes)
        return Split(sizes, sizes, shares)

    def share(self, secrets: Sequence[str]) -> float:
        """The chance that the secret is one of these, which are candidates."""
        if (chances := self.chances) is None:
            return len(secrets) / len(self.indices)
        rows = self.indices.searchsorted([*map(self.words.index, secrets)])
        return min(float(chances[rows].sum()), 1.0)

    def bits_to(self, secrets: Sequence[str]) -> float:
        """What it tells to learn that the secret is one of these; NaN if there are none.

        Where the weights gave that no chance at all, the words count alike.
        """
        if self.chances is not None and (share := self.share(secrets)):
            return abs(math.log2(share))
        return math.log2(len(self.indices) / len(secrets)) if secrets else math.nan

    def history(self) -> list["Position"]:
        """Every position from the start to this one."""
        return list(accumulate(self.turns, Position.with_turn, initial=Position.replay(self.words)))

    def require_candidates(self) -> None:
        if not len(self.indices):
            raise NoCandidates(f"No {self.words.noun} fits {self.describe()}.")

    def describe(self) -> str:
        """The turns as `cowsbulls solve` takes them."""
        return " ".join(map(str, self.turns)) or "the start"

    def __repr__(self) -> str:
        return f"<Position {self.describe()}: {plural(len(self.indices), 'candidate')}>"

    def _repr_html_(self) -> str:
        rows = (
            (tiles(self.words, guess), *reply, len(position.indices))
            for (guess, reply), position in zip(self.turns, self.history()[1:], strict=True)
        )
        left = plural(len(self.indices), "candidate")
        return cell(
            table([*BOARD, "left"], rows, most=len(self.turns)),
            line(f"{left}: {some(self.candidates)}" if self.candidates else left),
        )


Strategy = Callable[[Position], str]


def rules_for(rules: Rules, guess: str) -> Rules:
    """The rules whose `replies` a person may give to a guess, however they count its repeats."""
    letters = rules.fold(guess)
    return replace(rules, repeats="every") if len(set(letters)) < len(letters) else rules


def as_pair(cows: int | tuple[int, int], bulls: int | None) -> tuple[int, int]:
    """The counts of a reply that was given as two arguments or as one."""
    if bulls is not None:
        return cast(int, cows), bulls
    if not isinstance(cows, tuple | list) or len(cows) != 2:
        raise ImpossibleReply(
            f"A reply is cows and bulls, as two numbers or a pair, not {cows!r} alone."
        )
    return cows[0], cows[1]


def check_position(position: object) -> None:
    if not isinstance(position, Position):
        raise RulesError(
            f"Expected a Position, not {type(position).__name__}. A Game or Match has one as "
            ".position, and start(words) makes one."
        )


def check_playable(position: Position) -> None:
    """What each strategy checks before it guesses."""
    check_position(position)
    position.require_candidates()
