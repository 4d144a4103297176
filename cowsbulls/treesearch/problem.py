"""A game as the kernels see it: a table of replies, and its symmetries if it has any."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cowsbulls.core.rules import Rules
from cowsbulls.core.table import Codes, Letters, reply_table
from cowsbulls.treesearch.layout import WIN

Members = list[int]  # rows of the table, ascending
# A tree as its guesses, depth first, with the parts of each in the order of `Problem.split`.
Plan = list[int]

_ROWS_AT_ONCE = 1020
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
    """The first `secrets` of `guesses` are the candidates. `check` may raise to stop the work."""

    def __init__(
        self, guesses: Letters, secrets: int, rules: Rules, check: Callable[[], None] = lambda: None
    ) -> None:
        self.guesses, self.secrets, self.rules = guesses, secrets, rules
        self.columns = -(-len(guesses) // 64) * 64
        # An odd number of cache lines spreads a column over the whole of the processor's cache.
        stride = self.columns | 64
        self.table: Codes = aligned(secrets * stride).reshape(secrets, stride)
        self.replies = len(rules.replies) - 1
        renumber = bytearray(256)
        for number, reply in enumerate(rules.replies):
            renumber[rules.code(reply)] = WIN if reply == rules.win else number
        for start in range(0, secrets, _ROWS_AT_ONCE):
            check()
            rows = slice(start, min(secrets, start + _ROWS_AT_ONCE))
            codes = reply_table(guesses[rows], guesses, rules.repeats)
            numbers = np.frombuffer(codes.tobytes().translate(renumber), np.uint8)
            self.table[rows, : len(guesses)] = numbers.reshape(codes.shape)
        self.space = Space.of(guesses) if secrets == len(guesses) else None
        self.everything: Members = list(range(secrets))

    def split(self, members: Members, guess: int) -> list[Members]:
        """The parts that a guess makes, by reply, without the win."""
        parts: dict[int, list[int]] = {}
        table = self.table.data
        for member in members:
            parts.setdefault(table[member, guess], []).append(member)
        return [parts[code] for code in sorted(parts) if code != WIN]

    def paths(self, plan: Plan) -> dict[int, tuple[int, ...]]:
        """The guesses that a plan makes for each secret."""
        paths: dict[int, tuple[int, ...]] = {}
        waiting: list[tuple[Members, tuple[int, ...]]] = [(self.everything, ())]
        for guess in plan:
            members, before = waiting.pop()
            path = (*before, guess)
            parts = [] if len(members) == 1 else self.split(members, guess)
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
