"""The kernels, called from Python: a cache that threads share, and a solver for each thread."""

import threading
from array import array
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cowsbulls.core.errors import Cancelled
from cowsbulls.treesearch import layout
from cowsbulls.treesearch.kernels.bounds import BOUND, SCORES, SMALL, assess, list_guesses
from cowsbulls.treesearch.kernels.scan import measure_guesses
from cowsbulls.treesearch.kernels.solve import solve
from cowsbulls.treesearch.kernels.symmetry import has_earlier_twin, narrow_group, symbols_held
from cowsbulls.treesearch.layout import EVERY, GUESS_MASK, NEVER, UNLIMITED
from cowsbulls.treesearch.problem import Node, Plan, Problem, aligned


class Fact(NamedTuple):
    """With a guess, a total that it attains; without one, a lower bound."""

    total: float
    guess: int | None

    @classmethod
    def unpack(cls, bits: int) -> "Fact":
        guess = bits >> layout.GUESS_SHIFT & GUESS_MASK
        return cls(bits >> layout.TOTAL_SHIFT, guess if bits & layout.ATTAINED else None)


class Engine:
    """What the threads on one problem share. The cache never takes over `cache_bytes`."""

    def __init__(self, problem: Problem, cache_bytes: int, threads: int = 1) -> None:
        self.problem = problem
        self.threads = threads
        self.buckets = 1 << max(cache_bytes // layout.BUCKET_BYTES, 1).bit_length() - 1
        self.cache = aligned(self.buckets * layout.BUCKET_BYTES)
        self.mask = np.array([min(self.buckets, layout.FIRST_BUCKETS) - 1], np.int64)
        self.stop = np.zeros(1, np.int64)
        self.keys = np.random.PCG64(0).random_raw(2 * problem.secrets)
        self._local = threading.local()

    def solver(self) -> "Solver":
        """The calling thread's own."""
        if not hasattr(self._local, "solver"):
            self._local.solver = self._new_solver()
        solver: Solver = self._local.solver
        return solver

    def _new_solver(self) -> "Solver":
        return Solver(self)


class Solver:
    """One thread's memory. Its methods raise `Cancelled` on a stop or at the end of the budget."""

    def __init__(self, engine: Engine) -> None:
        problem = self.problem = engine.problem
        self._work = np.zeros(1, layout.WORK)
        self._me = self._work.ctypes.data
        parts = (4 * problem.secrets + 64) * (problem.replies + 1)  # room for those of one guess
        # Kernels hold only addresses, so the arrays must be kept alive from here.
        self._arrays: dict[str, NDArray[Any]] = {
            "table": problem.table,
            "keys": engine.keys,
            "cache": engine.cache,
            "mask": engine.mask,
            "stop": engine.stop,
            "parts": aligned(problem.columns),
            "bounds": aligned(4 * problem.columns),
            "scores": aligned(4 * problem.columns),
            "counts": aligned(2 * layout.BLOCK * (problem.replies + layout.GROUP)),
            "order": problem.order,
            "tallies": aligned(layout.KEPT_TALLIES * (8 + (layout.COMMON + 1) * problem.columns)),
            "eased": aligned(2 * problem.columns),
            "script": aligned(
                8 * layout.MOST_SPLITTERS * (layout.RARE + 1) * (problem.replies + 3)
            ),
            "scratch": aligned(16384 + 8 * problem.columns + parts),
        }
        self._set(secrets=problem.secrets, hard=problem.hard)
        self._set(columns=problem.columns, replies=problem.replies)
        self._set(buckets=engine.buckets, threads=engine.threads, budget=UNLIMITED)
        self._groups: dict[tuple[int, ...], NDArray[np.uint8]] = {}
        if space := problem.space:
            self._arrays["letters"] = space.letters
            self._set(length=space.letters.shape[1], symbols=space.symbols, distinct=space.distinct)
        self._set(**{name: block.ctypes.data for name, block in self._arrays.items()})
        if space:
            self._groups[()] = space.group()
            self._group(problem.played)
            self._groups = {(): self._groups[problem.played]}
        # The most that `solve` keeps for one set: guesses, a shortlist, parts and a group. It may
        # look at the parts of a part too.
        shortlist = min(layout.SHORTLIST_BYTES, problem.table.size) + 6 * problem.columns
        self._frame = 9 * problem.columns + 2 * shortlist + 2 * parts + 1024
        self._frame += sum(map(len, self._groups.values()))
        self._make_stack(3 * self._frame)

    @property
    def effort(self) -> int:
        return int(self._work["effort"][0])

    def allow(self, effort: int) -> None:
        """Give up after so much more work."""
        self._set(budget=self.effort + effort)

    def _set(self, **fields: int) -> None:
        for name, value in fields.items():
            self._work[name] = value

    def _make_stack(self, size: int) -> None:
        self._stack = aligned(size)
        self._base = self._stack.ctypes.data
        self._set(stack_end=self._base + size - self._frame)

    def _place(self, node: Node) -> int:
        """The address of the node's members, until the next call."""
        self._members = array("i", node.members)
        return self._members.buffer_info()[0]

    def _group(self, history: tuple[int, ...]) -> int:
        if not self._groups:
            return 0
        if history not in self._groups:
            parent = self._group(history[:-1])
            group = np.empty(len(self._groups[()]) + 8, np.uint8)
            size = narrow_group(self._me, parent, history[-1], group.ctypes.data)
            self._groups[history] = group[:size].copy()
        return int(self._groups[history].ctypes.data)

    def _finished(self) -> bool:
        """False if the last call ran out of stack, and must be made again."""
        halted = self._work["halted"][0]
        if not halted:
            return True
        self._set(halted=0)
        if halted == layout.STOPPED:
            raise Cancelled("The search was stopped.")
        self._make_stack(2 * len(self._stack))
        return False

    def solve(
        self, node: Node, width: int, limit: float = NEVER, guess: int = -1, any_tree: bool = False
    ) -> Fact:
        """The least total at this width if it is below `limit`, or else a bound of that or more.

        With `any_tree` it settles for the first tree that fits the guesses left.
        """
        members, n = self._place(node), len(node.members)
        group = self._group(node.history) if width == EVERY else 0
        self._set(width=width, any_tree=any_tree)
        while True:
            bits = solve(self._me, members, n, node.left, int(limit), group, guess, self._base)
            if self._finished():
                return Fact.unpack(bits)

    def assess(self, node: Node, *, scored: bool = False) -> Fact:
        """What is plain without a search. It holds at every width."""
        wanted = SCORES if scored else BOUND
        bits = assess(self._me, self._place(node), len(node.members), node.left, NEVER, wanted)
        self._finished()
        return Fact.unpack(bits)

    def guesses(self, node: Node, width: int) -> list[tuple[int, float]]:
        """What `solve` would try, as (guess, lower bound). An easy set gets just its best."""
        fact, n = self.assess(node, scored=True), len(node.members)
        if fact.total == NEVER:
            return []
        if fact.guess is not None or (n <= SMALL and width < EVERY):
            fact = self.solve(node, width)
            return [] if fact.guess is None else [(fact.guess, self.assess(node).total)]
        if n <= SMALL:
            measure_guesses(self._me, self._place(node), n, node.left, True)
        self._set(width=width)
        count = list_guesses(self._me, self._arrays["scores"].ctypes.data, NEVER, self._base)
        items = self._stack[: 8 * count].view(np.int64).tolist()
        listed: list[tuple[int, float]]
        listed = [(item & GUESS_MASK, item >> layout.BOUND_SHIFT) for item in items]
        if width < EVERY:
            return listed
        if group := self._group(node.history):
            held = symbols_held(self._me, self._place(node), n)
            listed = [i for i in listed if not has_earlier_twin(self._me, group, held, i[0])]
        scores = self._arrays["scores"].view(np.int32)
        return sorted(listed, key=lambda item: scores[item[0]])

    def plan(self, node: Node, width: int, guess: int, any_tree: bool) -> tuple[float, Plan]:
        """The best tree that begins with `guess`, and its total; NEVER if there is none.

        It comes from the cache, and what the cache has lost is found again.
        """
        plan: Plan = []
        total: float = 0
        waiting = [node]
        while waiting:
            node = waiting.pop()
            n = len(node.members)
            if plan and n <= min(2, node.left) and self.problem.grains is None:
                total += 2 * n - 1
                plan += node.members
                continue
            choice = self.solve(node, width, any_tree=any_tree).guess if plan else guess
            if choice is None:
                return NEVER, []
            total += self.problem.weight(node.members)
            plan.append(choice)
            waiting += node.children(self.problem, choice)[::-1]
        return total, plan
