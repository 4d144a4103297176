"""A game as the kernels see it: a table of replies, and its symmetries if it has any."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cowsbulls.core.constraints import Constraints
from cowsbulls.core.rules import Rules
from cowsbulls.core.table import Codes, Letters, reply_codes, reply_table
from cowsbulls.core.weights import Chances
from cowsbulls.treesearch.layout import BLOCK, GROUP, LATER, WIN
from cowsbulls.treesearch.memory import ROWS_AT_ONCE, too_large
from cowsbulls.treesearch.weighted.grains import Grains

Members = list[int]  # rows of the table, ascending
# A tree as its guesses, depth first, with the parts of each in the order of `Problem.split`.
Plan = list[int]
Paths = dict[int, tuple[int, ...]]  # the guesses for each secret

_MOST_SYMBOLS = 62  # a set of them must fit in a word
_MOST_MOVED_PLACES = 6  # their orders are listed one by one


def aligned(size: int) -> NDArray[np.uint8]:
    """Zeroed bytes that start a cache line. The system supplies them as they are first touched."""
    block = np.zeros(size + 64, np.uint8)
    start = -block.ctypes.data % 64
    return block[start : start + size]


@dataclass(frozen=True)
class Space:
    """A list that is every code over its symbols, or every code with no symbol twice."""

    letters: NDArray[np.uint8]
    symbols: int
    distinct: bool

    @classmethod
    def of(cls, letters: Letters) -> "Space | None":
        count, length = letters.shape
        symbols = int(letters.max()) + 1
        distinct = bool(np.diff(np.sort(letters, axis=1)).all())
        complete = math.perm(symbols, length) if distinct else symbols**length
        if count != complete or symbols > _MOST_SYMBOLS:
            return None
        return cls(np.ascontiguousarray(letters, np.uint8), symbols, distinct)

    def group(self) -> NDArray[np.uint8]:
        """The symmetries before any guess, laid out as kernels/symmetry.py says."""
        length = self.letters.shape[1]
        moved = min(length, _MOST_MOVED_PLACES)
        rest = [*range(moved, length), *[0] * self.symbols]
        orders = np.array([[*order, *rest] for order in itertools.permutations(range(moved))])
        head = np.array([len(orders), 0], np.int64).view(np.uint8)
        return np.concatenate([head, orders.astype(np.uint8).ravel(), np.zeros(8, np.uint8)])


class Problem:
    """The first `secrets` of `guesses` are the candidates. `check` may raise to stop the work.

    `hard` allows only guesses that can still win. `played` is given only if the candidates are
    all of `guesses` that fit some turns, and then lists the guesses of those turns. With `chances`,
    one for each candidate, a total counts each secret's guesses by its `weight`.
    """

    def __init__(
        self,
        guesses: Letters,
        secrets: int,
        rules: Rules,
        check: Callable[[], None] = lambda: None,
        hard: bool = False,
        played: tuple[int, ...] = (),
        chances: Chances | None = None,
    ) -> None:
        self.guesses, self.secrets, self.rules = guesses, secrets, rules
        self.hard, self.played, self.chances = hard, played, chances
        self.grains = None if chances is None else Grains.of(chances)
        self.columns = -(-len(guesses) // BLOCK) * BLOCK
        self.table: Codes = aligned(secrets * self.columns).reshape(-1, secrets, BLOCK)
        self.replies = len(rules.replies) - 1
        codes = reply_codes(rules)[:-1]
        sample = reply_table(guesses[: secrets : 1 + secrets // 16], guesses, rules.repeats)
        counts = np.bincount(sample.ravel(), minlength=256)[codes]
        self.order = np.argsort(np.argsort(-counts, kind="stable")).astype(np.uint8)
        self._codes = bytes(n if n < GROUP else n + LATER for n in self.order.tolist())
        renumber = bytes.maketrans(bytes([*codes, rules.win_code]), self._codes + bytes([WIN]))
        # The last block is filled up with guesses that have no letter of any secret.
        padded = np.full((self.columns, rules.length), -1, np.int32)
        padded[: len(guesses)] = guesses
        for start in range(0, secrets, ROWS_AT_ONCE):
            check()
            rows = slice(start, min(secrets, start + ROWS_AT_ONCE))
            replies = (
                reply_table(guesses[rows], padded, rules.repeats).tobytes().translate(renumber)
            )
            blocks = np.frombuffer(replies, np.uint8).reshape(-1, len(self.table), BLOCK)
            self.table[:, rows] = blocks.swapaxes(0, 1)
        self.space = Space.of(guesses) if played or secrets == len(guesses) else None
        self.everything: Members = list(range(secrets))

    @classmethod
    def of(cls, constraints: Constraints, check: Callable[[], None]) -> "Problem":
        """Its guesses are numbered as in the constraints' pool."""
        start, words, pool = constraints.start, constraints.words, constraints.pool
        letters = words.encode(pool) if start.turns or constraints.wider else words.letters
        played = [guess for guess, _ in start.turns]
        if constraints.wider or not all(guess in words for guess in played):
            played = []
        hard, secrets = constraints.guesses == "candidates", len(start.indices)
        numbers = tuple(map(pool.index, played))
        try:
            return cls(letters, secrets, words.rules, check, hard, numbers, start.chances)
        except MemoryError:
            raise too_large(secrets, len(pool)) from None

    def weight(self, members: Members) -> float:
        """What one more guess for each of these adds to a total."""
        if self.grains is None:
            return len(members)
        return int(self.grains.counts[members].sum()) * self.grains.size

    def split(self, members: Members, guess: int) -> list[Members]:
        """The parts that a guess makes, in the order of the rules' replies, without the win."""
        parts: dict[int, list[int]] = {}
        column = self.table[guess // BLOCK, :, guess % BLOCK].data
        for member in members:
            parts.setdefault(column[member], []).append(member)
        return [parts[code] for code in self._codes if code in parts]

    def paths(self, plan: Plan, node: "Node | None" = None) -> Paths:
        """The guesses that a plan makes for each secret: of all, or of a node's."""
        paths: Paths = {}
        waiting = [(self.everything, ()) if node is None else (node.members, node.history)]
        for guess in plan:
            members, before = waiting.pop()
            path = (*before, guess)
            parts = [] if members == [guess] else self.split(members, guess)
            if sum(map(len, parts)) < len(members):
                paths[guess] = path
            waiting.extend((part, path) for part in reversed(parts))
        return paths


class Node(NamedTuple):
    """A set of candidates, the guesses that led to it, and how many more are allowed."""

    members: Members
    history: tuple[int, ...]
    left: int

    def children(self, problem: Problem, guess: int) -> list["Node"]:
        history = (*self.history, guess)
        return [Node(part, history, self.left - 1) for part in problem.split(self.members, guess)]
