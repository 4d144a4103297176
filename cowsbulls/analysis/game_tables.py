"""One game as pandas tables."""

import csv
from collections.abc import Iterable, Sequence

import pandas as pd

from cowsbulls.analysis.turns import TurnRow, turn_rows
from cowsbulls.core.errors import RulesError, StrategyError
from cowsbulls.core.frames import literal
from cowsbulls.core.position import Position, check_position
from cowsbulls.core.rules import is_whole
from cowsbulls.strategies.greedy import Greedy, entropy
from cowsbulls.strategies.likely import by_information
from cowsbulls.strategies.registry import entry_of
from cowsbulls.strategies.traits import name_of

EXAMPLES = 4

_BY_PLACE = {"cows": "right_place", "bulls": "wrong_place"}
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def _frame(rows: Iterable[tuple[object, ...]], **columns: type) -> pd.DataFrame:
    return literal(pd.DataFrame(list(rows), columns=list(columns)).astype(columns))


def turn_table(position: Position) -> pd.DataFrame:
    """A row a turn: the candidates before and after, the share eliminated, and the bits.

    A figure that has no meaning, because no word is left or the search has widened, is NaN.

    Parameters
    ----------
    position : the game so far.

    >>> import cowsbulls as cb
    >>> cb.turn_table(cb.start().after("sate", 0, 0))[["guess", "before", "after"]]
      guess  before  after
    0  sate    1854    285
    """
    return _frame(turn_rows(position), **TurnRow.__annotations__)


def split_table(position: Position, guess: str) -> pd.DataFrame:
    """A row for each reply that a guess could get: the words it leaves, and the bits it gives.

    In an `account` that looks further, a reply may be wrong, so the parts overlap. On a list with
    weights, `share` is the reply's chance, and the `examples` are the likeliest words.

    Parameters
    ----------
    position : the game so far.
    guess : any word that the rules allow.

    >>> import cowsbulls as cb
    >>> cb.split_table(cb.start(cb.WordList(["band", "bond", "fond", "quit"])), "bond")
       cows  bulls  words  share    examples  bits
    0     0      0      1   0.25        quit   2.0
    1     3      0      2   0.50  band, fond   1.0
    2     4      0      1   0.25        bond   2.0
    """
    check_position(position)
    weights = position.words.weights

    def examples(part: tuple[str, ...]) -> str:
        likeliest = sorted(part, key=weights.__getitem__, reverse=True) if weights else part
        return ", ".join(likeliest[:EXAMPLES])

    rows = [
        (*reply, len(part), position.share(part), examples(part), position.bits_to(part))
        for reply, part in position.partition(guess).items()
    ]
    return _frame(rows, cows=int, bulls=int, words=int, share=float, examples=str, bits=float)


def guess_table(
    position: Position,
    guesses: Iterable[str] | None = None,
    *,
    count: int | None = 5,
    strategy: Greedy | str | None = None,
) -> pd.DataFrame:
    """A row a guess: how it would split the candidates. With no candidates there are no rows.

    On a list with weights, the expected figures follow them, and `chance` is that of winning now.

    Parameters
    ----------
    position : the game so far.
    guesses : the words to rate; by default, the secrets that `strategy` likes best, in order.
    count : how many of those; None for all.
    strategy : a greedy strategy or its name; by default, the most informative lead.

    >>> import cowsbulls as cb
    >>> cb.guess_table(cb.start(), count=1)["guess"].item()
    'sate'
    """
    check_position(position)
    ranker = entropy if strategy is None else entry_of(strategy).play
    if not isinstance(ranker, Greedy):
        raise StrategyError(f"Only a greedy strategy ranks guesses; {name_of(ranker)} does not.")
    if count is not None and not is_whole(count):
        raise RulesError(f"The count is a whole number, or None for all, not {count!r}.")
    words, left = position.words, len(position.indices)
    if guesses is None and strategy is None and (chances := position.chances) is not None:
        guesses = by_information(position, chances)[: None if count is None else max(count, 0)]
    elif guesses is None:
        guesses = ranker.leaders(position, len(words) if count is None else count) if left else []
        if count is None:
            guesses = dict.fromkeys([*guesses, *words])  # last, those that the strategy never plays
    elif isinstance(guesses, str) or not isinstance(guesses, Iterable):
        guesses = [guesses]
    return rated(position, [words.check_word(guess) for guess in guesses])


def rated(position: Position, guesses: Sequence[str]) -> pd.DataFrame:
    """`guess_table` for checked words."""
    guesses = guesses if len(position.indices) else []
    split = position.split(guesses)
    figures = (split.left > 0).sum(axis=1), split.left.max(axis=1), split.expected_left
    fits = map(set(position.candidates).__contains__, guesses)
    frame = _frame(
        zip(guesses, fits, *figures, split.expected_bits, strict=True),
        guess=str,
        candidate=bool,
        parts=int,
        largest=int,
        expected_left=float,
        expected_bits=float,
    )
    if position.words.weights:
        chances = position.likeliest
        frame["chance"] = frame["guess"].map(lambda word: chances.get(word, 0)).astype(float)
    return frame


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
