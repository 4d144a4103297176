"""How many guesses a set of words will take when the `entropy` strategy plays it out.

This is that strategy again, cut down for the thousands of small sets that a review meets; a
test holds the two together. Where the words differ in weight, it is `likely` that plays them out.
"""

from collections.abc import Container, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cowsbulls.core.entropy import n_log_n
from cowsbulls.core.table import (
    BLOCK,
    Codes,
    Indices,
    Sizes,
    count_block,
    count_parts,
    even_sample,
    reply_codes,
    weigh_parts,
)
from cowsbulls.core.weights import Chances, fair_sample, floored
from cowsbulls.core.words import WordList
from cowsbulls.strategies.greedy import TIE
from cowsbulls.strategies.likely import scores

# Work is counted in cells: one secret against one guess, for one possible reply.
REVIEW_CELLS = 360_000_000
QUICK_CELLS = 55_000_000
MOST_GUESSES = 7_000
# A quick guess looks ahead only while the cells number fewer than this.
LOOK_AHEAD_CELLS = 3_000_000
# More secrets than this, of which no guess splits off a tenth, are not played out.
RHYMES = 40


class Outlook:
    """The prospects of guesses against some secrets.

    When the secrets and guesses would take over `cells`, fixed samples stand in for them, and
    `exact` is false. It also turns false when `expected` meets a crowd of rhymes. With `hard`,
    every guess is one of the secrets that are then left.
    """

    def __init__(
        self, words: WordList, secrets: Indices, cells: int = REVIEW_CELLS, *, hard: bool = False
    ) -> None:
        self.words, self._hard = words, hard
        self._codes = reply_codes(words.rules)
        pairs = cells // len(self._codes)
        self._secrets, self._chances = fair_sample(secrets, words.chances(secrets), int(pairs**0.5))
        room = min(pairs // len(self._secrets), MOST_GUESSES) - len(self._secrets)
        allowed = secrets if hard else np.arange(len(words))
        others = np.setdiff1d(allowed, self._secrets, assume_unique=True)
        self._guesses = np.sort(np.concatenate([self._secrets, even_sample(others, max(room, 0))]))
        self.exact = len(self._secrets) == len(secrets) and len(self._guesses) == len(allowed)
        self._table = words.rows(self._secrets, self._guesses)
        self.cells = self._table.size * len(self._codes)
        self._own_column = np.searchsorted(self._guesses, self._secrets)
        self._all = np.arange(len(self._secrets))
        self._totals: dict[bytes, float] = {}

    def leaders(self, count: int) -> list[str]:
        """The first `count` by information, by information among the secrets, and by parts.

        With weights, `likely`'s score takes the place of information.
        """
        sizes, chances = self._sizes(self._all), self._chances
        plain = n_log_n(sizes) / len(self._all)
        left = np.round(plain if chances is None else self._scores(self._all, chances), 9)
        outsider = sizes[:, -1] == 0
        parts = (sizes > 0).sum(axis=1)
        by_bits = np.lexsort((outsider, left))
        by_parts = np.lexsort((outsider, left, -parts))
        orders = (by_bits, by_bits[~outsider[by_bits]], by_parts)
        # An outsider that leaves one part tells nothing.
        useful = ~outsider | (parts > 1)
        columns = np.concatenate([order[useful[order]][:count] for order in orders])
        return [self.words.secrets[row] for row in dict.fromkeys(self._guesses[columns].tolist())]

    def expected(self, guess: str) -> float:
        """The mean number of guesses from here, this one included. It need not be listed."""
        codes = self.words.replies(guess, self._secrets)
        return self._total_after(self._all, codes) / self._weight(self._all)

    def _weight(self, rows: Indices) -> float:
        return len(rows) if self._chances is None else float(self._chances[rows].sum())

    def _total_after(self, rows: Indices, codes: Codes) -> float:
        parts: dict[int, list[int]] = {}
        for row, code in zip(rows.tolist(), codes.tolist(), strict=True):
            parts.setdefault(code, []).append(row)
        parts.pop(self.words.rules.win_code, None)
        return self._weight(rows) + sum(map(self._total, parts.values()))

    def _total(self, part: list[int]) -> float:
        if self._chances is not None:
            chances = self._chances[part].tolist()
            if len(part) <= 2 or max(chances) == sum(chances):  # the likeliest is guessed first
                return float(2 * sum(chances) - max(chances))
        elif len(part) <= 2:
            return 2 * len(part) - 1
        rows = np.array(part)
        key = rows.tobytes()
        if key not in self._totals:
            self._totals[key] = self._play_out(rows)
        return self._totals[key]

    def _play_out(self, rows: Indices) -> float:
        count, chances = len(rows), self._chances
        if chances is None and self._one_tells_all(rows):
            return 2 * count - 1
        codes = self._table[rows, self._choose(rows)]
        if count > RHYMES and (peeled := count - int(np.bincount(codes).max())) * 10 < count:
            # A crowd of rhymes would take cubic time and endless depth. Suppose instead that
            # each guess peels off as many as this one.
            self.exact = False
            if chances is not None:
                return float(np.sort(chances[rows])[::-1] @ (1 + np.arange(count) // peeled))
            return count * (count + peeled) // (2 * peeled)
        return self._total_after(rows, codes)

    def _one_tells_all(self, rows: Indices) -> bool:
        """Whether one of these secrets gets a different reply from each: no guess beats that."""
        if len(rows) > len(self._codes):
            return False
        by_guess = self._table[rows, self._own_column[rows, None]].tolist()
        return any(len(set(codes)) == len(rows) for codes in by_guess)

    def _choose(self, rows: Indices) -> int:
        left = self._left(rows)
        own = self._own_column[rows]
        tied = left <= (left[own] if self._hard else left).min() + TIE * len(rows)
        tied_own = own[tied[own]]
        return int(tied_own[0] if len(tied_own) else tied.argmax())

    def _left(self, rows: Indices) -> NDArray[Any]:
        """For each guess, the sum of n log n over its parts, or by weights `likely`'s score."""
        if self._chances is not None:
            return self._scores(rows, self._chances) * len(rows)
        if len(rows) > BLOCK:
            return n_log_n(self._sizes(rows))
        block = self._table[rows]
        if len(rows) < len(self._codes) and len(rows) <= 15:
            # With fewer secrets than replies, ask each secret for the size of its part. The
            # product of those sizes is that of n ** n over the parts.
            shared = (block == block[:, None]).view(np.uint8).sum(axis=1, dtype=np.uint8)
            return np.asarray(np.log2(shared.prod(axis=0, dtype=np.float64)))
        return n_log_n(count_block(block, self._codes))

    def _sizes(self, rows: Indices) -> Sizes:
        return count_parts(self._blocks(rows), len(self._guesses), self._codes)

    def _scores(self, rows: Indices, chances: Chances) -> NDArray[np.float64]:
        return scores(weigh_parts(self._blocks(rows), floored(chances[rows]), self._codes))

    def _blocks(self, rows: Indices) -> Iterator[Codes]:
        return (self._table[rows[start : start + BLOCK]] for start in range(0, len(rows), BLOCK))


def quick_guess(
    words: WordList, secrets: Indices, avoid: Container[str] = (), *, hard: bool = False
) -> str:
    """A good guess for these secrets, with no wait. It always rules out at least one of them.

    It is none of the words to `avoid`, which must not be among the secrets. With `hard`, it is one
    of the secrets.
    """
    if len(secrets) <= 2:
        chances = words.chances(secrets)
        return words.secrets[int(secrets[0 if chances is None else chances.argmax()])]
    outlook = Outlook(words, secrets, QUICK_CELLS, hard=hard)
    leaders = [word for word in outlook.leaders(4) if word not in avoid]
    return min(leaders, key=outlook.expected) if outlook.cells < LOOK_AHEAD_CELLS else leaders[0]
