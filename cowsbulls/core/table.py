"""Scoring many words at once, and counting the parts that guesses make.

Tables are stored by secret, so that one pass over a row serves every guess.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cowsbulls.core.deadline import check_time
from cowsbulls.core.rules import Repeats, Rules

Letters = NDArray[np.int32]  # [word, place]: equal numbers are equal letters
Codes = NDArray[np.uint8]  # reply codes, see Rules.code
Indices = NDArray[np.intp]  # rows of a word list
Sizes = NDArray[np.int64]  # [guess, reply]

# So many rows can be counted in bytes without overflow.
BLOCK = 255


def even_sample(rows: Indices, count: int) -> Indices:
    """The rows if they number at most `count`; else so many, ascending, and always the same."""
    if len(rows) <= count:
        return rows
    # Every nth row would fall in with the period of a list of codes, and steps of the golden ratio
    # do not. Loading numpy.random would take longer than a move.
    return np.sort(rows[np.argsort(np.arange(len(rows)) * 0.618034 % 1)[:count]])


@cache
def reply_codes(rules: Rules) -> Codes:
    """The code of each of `rules.replies`. It is shared: do not change it."""
    return np.array([rules.code(reply) for reply in rules.replies], np.uint8)


def reply_row(guess: Letters, secrets: Letters, repeats: Repeats) -> Codes:
    """The reply code that each secret gives to one guess."""
    length = len(guess)
    codes = np.zeros(len(secrets), np.uint8)
    for place, letter in enumerate(guess):
        same = (letter == secrets.T).view(np.uint8)
        used = np.count_nonzero(guess[:place] == letter) if repeats == "once" else 0
        codes += same[place] * np.uint8(length)
        codes += same.sum(axis=0, dtype=np.uint8) > used
    return codes


def reply_table(
    secrets: Letters, guesses: Letters, repeats: Repeats, check: Callable[[], None] = check_time
) -> Codes:
    """Reply codes, `[secret, guess]`. `check` is called now and then, and may raise."""
    table = np.empty((len(secrets), len(guesses)), np.uint8)
    by_place = np.ascontiguousarray(guesses.T)
    # `_fill` keeps a row for each letter it meets, so a huge alphabet goes a block at a time.
    step = BLOCK if secrets.max(initial=0) > BLOCK else 16 * BLOCK
    for start in range(0, len(secrets), step):
        check()
        _fill(table[start : start + step], secrets[start : start + step], by_place, repeats)
    return table


def _fill(rows: Codes, secrets: Letters, guesses: Letters, repeats: Repeats) -> None:
    # A code is cows * length + matches. Each letter of a secret adds its own share of both, and
    # that share depends only on the letter, its place and how often the secret has had it before.
    length = secrets.shape[1]
    letters, which = np.unique(secrets, return_inverse=True)
    which = which.reshape(secrets.shape)
    at = [(letters[:, None] == column).view(np.uint8) for column in guesses]
    counts: Codes = np.add.reduce(at, 0, np.uint8)
    shares = []
    for place in range(length):
        before = (secrets[:, :place] == secrets[:, place, None]).sum(axis=1)
        kinds, kind = np.unique(which[:, place] * length + before, return_inverse=True)
        letter, seen = np.divmod(kinds, length)
        held = counts[letter]
        seen = seen.astype(np.uint8)[:, None]
        matches = held > seen if repeats == "once" else held * (seen == 0)
        shares.append((at[place][letter] * np.uint8(length) + matches, kind))
    # Small temporaries reuse their memory; fresh pages for large ones cost more than the sums.
    step = 1 + (1 << 16) // max(1, rows.shape[1])
    for start in range(0, len(rows), step):
        some = rows[start : start + step]
        some[:] = 0
        for share, kind in shares:
            some += share[kind[start : start + step]]


class ReplyTable:
    """The reply codes `[secret, guess]` among some words.

    It is scored whole on first use and kept, at a byte a pair, if the words number at most `most`;
    otherwise rows are scored as they are needed. `check` may raise, to stop long work.
    """

    def __init__(
        self,
        letters: Letters,
        repeats: Repeats,
        most: int = 4_000,
        check: Callable[[], None] = check_time,
    ) -> None:
        self._letters, self._repeats, self._most, self._check = letters, repeats, most, check
        self._kept: Codes | None = None

    def roomier(self, most: int, check: Callable[[], None]) -> "ReplyTable":
        """The same table for one long computation, whose memory goes when that ends."""
        table = ReplyTable(self._letters, self._repeats, most, check)
        table._kept = self._kept
        return table

    def rows(self, secrets: Indices, guesses: Indices | None = None) -> Codes:
        """The codes for some secrets and some guesses (ascending rows; by default, all)."""
        self._check()
        letters, kept = self._letters, self._whole()
        if kept is None:
            played = letters if guesses is None else letters[guesses]
            return reply_table(letters[secrets], played, self._repeats)
        if guesses is None or len(guesses) == len(letters):
            return kept.take(secrets, 0)
        if len(guesses) * 64 < len(letters):  # too few to be worth copying whole rows
            return kept[secrets[:, None], guesses]
        return kept.take(secrets, 0).take(guesses, 1)

    def blocks(self, secrets: Indices, guesses: Indices | None = None) -> Iterator[Codes]:
        """`rows`, at most BLOCK at a time. They may be shared: do not change them."""
        count = len(self._letters)
        # The first move needs the whole table, and so no copy of its rows.
        everything = len(secrets) == count and (guesses is None or len(guesses) == count)
        kept = self._whole() if everything else None
        for start in range(0, len(secrets), BLOCK):
            self._check()
            some = slice(start, start + BLOCK)
            yield self.rows(secrets[some], guesses) if kept is None else kept[some]

    def column(self, secrets: Indices, guess: int) -> Codes:
        """The codes for one guess. Someone who reads no rows never pays for the table."""
        if self._kept is None:
            return reply_row(self._letters[guess], self._letters[secrets], self._repeats)
        return self._kept[:, guess][secrets]

    def kept_code(self, secret: int, guess: int) -> int | None:
        """One code, if the table has been scored."""
        return None if self._kept is None else self._kept.item(secret, guess)

    def _whole(self) -> Codes | None:
        letters = self._letters
        if self._kept is None and len(letters) <= self._most:
            try:
                self._kept = reply_table(letters, letters, self._repeats, self._check)
            except MemoryError:  # scoring rows as they are needed is slower, and no less right
                self._most = 0
        return self._kept


def count_block(block: Codes, codes: Codes) -> NDArray[Any]:
    """`count_parts` for one block, in bytes."""
    sizes = np.empty((len(codes), block.shape[1]), np.uint8)
    # As many codes a call as the processor's cache has room for.
    step = min(len(codes), max(1, (1 << 20) // max(1, block.size)))
    room = np.empty((step, *block.shape), bool)
    for start in range(1, len(codes), step):
        some = codes[start : start + step, None, None]
        same = np.equal(block, some, out=room[: len(some)])
        np.add.reduce(same.view(np.uint8), 1, np.uint8, out=sizes[start : start + step])
    sizes[0] = len(block) - np.add.reduce(sizes[1:], 0, np.uint8)
    return sizes.T


def count_parts(blocks: Iterable[Codes], guesses: int, codes: Codes) -> Sizes:
    """How many secrets give each code to each guess.

    `codes` has every code that can occur, and no block has over BLOCK rows.
    """
    sizes = np.zeros((len(codes), guesses), np.int64).T
    for block in blocks:
        sizes += count_block(block, codes)
    return sizes


def weigh_parts(
    blocks: Iterable[Codes], weights: NDArray[np.float64], codes: Codes
) -> NDArray[np.float64]:
    """`count_parts` for secrets with weights, a weight for each row of the blocks in turn."""
    column = np.zeros(256, np.intp)
    column[codes] = np.arange(len(codes))
    total, done = np.zeros(1), 0
    for block in blocks:
        guesses = block.shape[1]
        starts = np.arange(guesses) * len(codes)
        for rows in np.array_split(block, min(len(block), 1 + (block.size >> 19))):
            each = weights[done : done + len(rows)].repeat(guesses)
            cells = (column.take(rows) + starts).ravel()
            total = total + np.bincount(cells, each, guesses * len(codes))
            done += len(rows)
    return total.reshape(-1, len(codes))
