"""One game as pandas tables."""

import csv
import math
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
import pandas as pd

from cowsbulls.core.errors import StrategyError
from cowsbulls.core.position import Position, check_position
from cowsbulls.core.table import Sizes
from cowsbulls.strategies.greedy import Greedy, bits, entropy
from cowsbulls.strategies.registry import find_strategy, name_of

EXAMPLES = 4

_BY_PLACE = {"cows": "right_place", "bulls": "wrong_place"}
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def _frame(rows: Iterable[tuple[object, ...]], **columns: type) -> pd.DataFrame:
    return pd.DataFrame(list(rows), columns=list(columns)).astype(columns)


def _sizes(position: Position, guess: str) -> Sizes:
    sizes = np.bincount(position.words.replies(guess, position.indices))
    return sizes[sizes > 0]


def turn_table(position: Position) -> pd.DataFrame:
    """A row a turn: the candidates before and after, the share eliminated, and the bits.

    A figure that has no meaning because no word is left is NaN.
    """
    check_position(position)
    rows = []
    for number, (earlier, later) in enumerate(pairwise(position.history()), 1):
        guess, reply = later.turns[-1]
        before, after = len(earlier.indices), len(later.indices)
        eliminated = 1 - after / before if before else math.nan
        expected = float(bits(_sizes(earlier, guess))) if before else math.nan
        actual = math.log2(before / after) if after else math.nan
        rows.append((number, guess, *reply, before, after, eliminated, expected, actual))
    return _frame(
        rows,
        turn=int,
        guess=str,
        cows=int,
        bulls=int,
        before=int,
        after=int,
        eliminated=float,
        expected_bits=float,
        actual_bits=float,
    )


def split_table(position: Position, guess: str) -> pd.DataFrame:
    """How `guess` splits the candidates: a row for each reply that it could get."""
    check_position(position)
    rows = [
        (*reply, len(part), len(part) / len(position.indices), ", ".join(part[:EXAMPLES]))
        for reply, part in position.partition(guess).items()
    ]
    return _frame(rows, cows=int, bulls=int, words=int, share=float, examples=str)


def guess_table(
    position: Position,
    guesses: Iterable[str] | None = None,
    *,
    count: int = 5,
    strategy: Greedy | str | None = None,
) -> pd.DataFrame:
    """What each of `guesses` would do; by default, the `count` that a greedy strategy likes best.

    The strategy is entropy unless you name another. With no candidates there are no rows.
    """
    check_position(position)
    ranker = find_strategy(strategy) if isinstance(strategy, str) else strategy or entropy
    if not isinstance(ranker, Greedy):
        raise StrategyError(f"Only a greedy strategy ranks guesses; {name_of(ranker)} does not.")
    left = len(position.indices)
    if guesses is None:
        guesses = ranker.leaders(position, count) if left else []
    rows = []
    for guess in map(position.words.check_word, [guesses] if isinstance(guesses, str) else guesses):
        if left:
            sizes = _sizes(position, guess)
            figures = len(sizes), sizes.max(), (sizes * sizes).sum() / left, float(bits(sizes))
            rows.append((guess, guess in position.candidates, *figures))
    return _frame(
        rows,
        guess=str,
        candidate=bool,
        parts=int,
        largest=int,
        expected_left=float,
        expected_bits=float,
    )


def _as_text(cell: object) -> object:
    risky = isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if risky else cell


def to_csv(frame: pd.DataFrame) -> str:
    """The table as CSV that is safe to open in a spreadsheet.

    Text is quoted, which marks a code such as "0123" as text without changing it. Text that
    would run as a formula gets a leading apostrophe.
    """
    safe = frame.round(6)
    for column in safe.select_dtypes(exclude=["number", "bool"]):
        safe[column] = safe[column].map(_as_text)
    safe = safe.rename(columns=_as_text)
    return safe.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")


def csv_file(frame: pd.DataFrame, *, by_place: bool = False) -> bytes:
    """`to_csv` as a file. `by_place` heads a reply's columns with their meaning, for players,
    some of whom call cows and bulls the other way round."""
    text = to_csv(frame.rename(columns=_BY_PLACE) if by_place else frame)
    # Without a byte-order mark, Excel takes UTF-8 for the local code page.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", "replace")
