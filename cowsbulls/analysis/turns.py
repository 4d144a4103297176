"""The figures of each turn of one game. This loads no pandas, so a board may show them."""

import math
from itertools import pairwise
from typing import NamedTuple

from cowsbulls.core.position import Position, check_position


class TurnRow(NamedTuple):
    turn: int
    guess: str
    cows: int
    bulls: int
    before: int
    after: int
    eliminated: float
    expected_bits: float
    actual_bits: float


def widened_at(position: Position) -> int | None:
    """The turn at which the coach's account of a game began to look further, if it did."""
    return getattr(position, "widened_at", None)


def turn_rows(position: Position) -> list[TurnRow]:
    """A row a turn. A figure is NaN where no word is left, or the counts are not comparable."""
    check_position(position)
    rows = []
    for number, (earlier, later) in enumerate(pairwise(position.history()), 1):
        guess, reply = later.turns[-1]
        before, after = len(earlier.indices), len(later.indices)
        comparable = before and after <= before and number != widened_at(position)
        eliminated = 1 - after / before if comparable else math.nan
        expected = earlier.split([guess]).expected_bits.item() if before else math.nan
        actual = earlier.bits_to(later.candidates) if comparable else math.nan
        rows.append(TurnRow(number, guess, *reply, before, after, eliminated, expected, actual))
    return rows
