"""The weighted kernel, called from Python."""

import math

import numpy as np

from cowsbulls.core.errors import Cancelled
from cowsbulls.core.weights import LEAST_SHARE, WIN_BITS
from cowsbulls.treesearch.engine import Engine, Fact, Solver
from cowsbulls.treesearch.layout import EVERY, GROUP, LATER, NEVER, UNLIMITED, WIN
from cowsbulls.treesearch.problem import Node, Problem
from cowsbulls.treesearch.weighted.kernel import (
    ENDLESS,
    SMALL,
    Ints,
    Work,
    bounds_of,
    ranked,
    solve,
)

# The cache is touched all over from the start, so a small list gets only so many entries a pair.
_ENTRIES_A_PAIR = 4


class WeightedEngine(Engine):
    """A quarter of the cache goes to the tuned kernels, which say whether any tree fits."""

    def __init__(self, problem: Problem, cache_bytes: int, threads: int = 1) -> None:
        super().__init__(problem, cache_bytes // 4, threads)
        entries = min(cache_bytes // 32, _ENTRIES_A_PAIR * problem.secrets * problem.columns)
        self.costs = np.zeros(3 * max(entries, 1), np.int64)

    def _new_solver(self) -> Solver:
        return WeightedSolver(self)


class WeightedSolver(Solver):
    def __init__(self, engine: WeightedEngine) -> None:
        super().__init__(engine)
        problem, replies = engine.problem, engine.problem.replies
        assert problem.grains is not None
        self._grain = problem.grains.size
        slots = np.arange(256)
        slots[GROUP + LATER :] -= LATER
        slots[WIN] = replies
        # One secret can be found by the first guess, `replies` by the second, and so on.
        depths: list[int] = []
        while len(depths) <= problem.secrets:
            depth = depths[-1] if depths else 0
            depths += [depth + 1] * min(replies**depth, problem.secrets + 1)
        self._meter = np.array([0, UNLIMITED])
        self._weighted = Work(
            problem.table,
            slots,
            problem.grains.counts,
            np.array(depths),
            engine.keys.view(np.int64),
            engine.costs,
            engine.stop,
            self._meter,
            len(problem.guesses),
            replies,
            problem.hard,
            LEAST_SHARE,
            WIN_BITS,
        )

    @property
    def effort(self) -> int:
        return super().effort + int(self._meter[0])

    def allow(self, effort: int) -> None:
        self._set(budget=super().effort + effort)
        self._meter[1] = self._meter[0] + effort

    def _heaviest_first(self, node: Node) -> Ints:
        members = np.array(node.members, np.int64)
        return members[np.argsort(-self._weighted.weights[members], kind="stable")]

    def _total(self, cost: int) -> float:
        return NEVER if cost >= ENDLESS else cost * self._grain

    def solve(
        self, node: Node, width: int, limit: float = NEVER, guess: int = -1, any_tree: bool = False
    ) -> Fact:
        if any_tree and width > 1:  # whether a tree fits does not depend on the weights
            return super().solve(node, width, limit, guess, any_tree)
        most = ENDLESS if limit >= NEVER else math.ceil(limit / self._grain)
        members = self._heaviest_first(node)
        cost, best = solve(self._weighted, members, node.left, width, most, guess)
        if self._meter[0] > self._meter[1]:
            raise Cancelled("The search was stopped.")
        return Fact(self._total(cost), None if best < 0 else best)

    def assess(self, node: Node, *, scored: bool = False) -> Fact:
        members = self._heaviest_first(node)
        depths = self._weighted.depths[: len(members)]
        cost = int(self._weighted.weights[members] @ depths)
        return Fact(NEVER if depths[-1] > node.left else self._total(cost), None)

    def guesses(self, node: Node, width: int) -> list[tuple[int, float]]:
        if self.assess(node).total == NEVER:
            return []
        work, members = self._weighted, self._heaviest_first(node)
        guesses = members if work.hard else np.arange(work.guesses)
        bounds = bounds_of(work, members, node.left, guesses)
        guesses, bounds = guesses[bounds < ENDLESS], bounds[bounds < ENDLESS]
        order = ranked(work, members, guesses)
        if width < EVERY and len(members) > SMALL:
            order = order[:width]
        return [(int(guesses[place]), self._total(int(bounds[place]))) for place in order]
