"""One search in progress: what it has learnt, and its tasks in flight."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from typing import Any, Protocol

from cowsbulls.core.deadline import check_time
from cowsbulls.core.errors import CowsBullsError
from cowsbulls.treesearch.layout import NEVER, UNLIMITED
from cowsbulls.treesearch.problem import Node, Plan, Problem
from cowsbulls.treesearch.tasks import ANY, Attempt, Key, Listing, Outcome, Several, Task

Answer = tuple[Any, int]  # and the effort spent
# The next task and its budget, or None if there is none until another has finished.
Source = Callable[[], tuple[Task, int] | None]

_POLL_SECONDS = 0.05
# A tree this deep is no use to anyone, and a far deeper one would overflow a thread's stack.
DEEPEST = 1000


class ClusterFailed(CowsBullsError):
    """The scheduler is gone, or a task fails on every worker."""


class Pool(Protocol):
    @property
    def size(self) -> int:
        """How many tasks it takes to keep it busy."""

    def submit(self, task: Task, budget: int) -> Future[Answer]: ...

    def result(self, future: Future[Answer]) -> Answer: ...

    def close(self) -> None:
        """Stop whatever still runs."""


@dataclass
class Countdown:
    """How far the last stage has come. An opener is settled once it cannot beat the best tree."""

    openers: int
    settled: int = 0
    # When the latest were settled. From there, the cost falls about evenly to next to nothing.
    _times: deque[float] = field(default_factory=lambda: deque(maxlen=200))

    def settle(self, *, timed: bool) -> None:
        self.settled += 1
        if timed:
            self._times.append(time.perf_counter())

    @property
    def seconds_left(self) -> float | None:
        if len(self._times) < 10:
            return None
        each = (self._times[-1] - self._times[0]) / (len(self._times) - 1)
        return each * (self.openers - self.settled) / 2


@dataclass
class Knowledge:
    """All that a checkpoint keeps. A search that starts again with it skips what was done."""

    best: Outcome = field(default_factory=lambda: Outcome(NEVER))
    lower_bound: float = 0
    outcomes: dict[Key, Outcome] = field(default_factory=dict)


class Run:
    """`poll` is called several times a second, and ends the search by raising `Cancelled`."""

    def __init__(
        self,
        problem: Problem,
        max_guesses: int | None,
        pool: Pool,
        known: Knowledge,
        poll: Callable[["Run"], None],
        opener: int = ANY,
    ) -> None:
        self.problem, self.pool, self.known, self._poll = problem, pool, known, poll
        self.root = Node(problem.everything, (), min(max_guesses or DEEPEST, DEEPEST))
        self.opener, self.effort = opener, 0
        self.countdown: Countdown | None = None
        self.stage = "first tree"

    @property
    def total(self) -> float:
        return self.known.best.total

    @property
    def plan(self) -> Plan | None:
        return self.known.best.plan

    @property
    def proved(self) -> bool:
        return self.known.lower_bound >= self.total

    def offer(self, outcome: Outcome) -> bool:
        """Keep a tree for the whole list if it is the best so far."""
        better = outcome.plan is not None and outcome.total < self.total
        if better:
            self.known.best = outcome
        return better

    def raise_bound(self, bound: float) -> None:
        self.known.lower_bound = max(self.known.lower_bound, min(bound, self.total))

    def guesses(self, node: Node, width: int) -> list[tuple[int, float]]:
        """The guesses to try for a set, each with a lower bound."""
        listed: list[tuple[int, float]] = self.do(
            Listing(node, width, self.opener if node is self.root else ANY)
        )
        return listed

    def stream(self, source: Source) -> Iterator[tuple[Any, Any, int]]:
        """Keep the pool busy from `source`. Yield each task, its answer and its effort."""
        running: dict[Future[Answer], Task] = {}
        while True:
            check_time()
            self._poll(self)
            while len(running) < self.pool.size and (job := source()):
                task, budget = job
                if (outcome := self.recall(task)) is not None:
                    self.effort += outcome.effort
                    yield task, outcome, outcome.effort
                else:
                    running[self.pool.submit(task, budget)] = task
            if not running:
                return
            for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                task = running.pop(future)
                answer, effort = self.pool.result(future)
                self.effort += effort
                results: list[tuple[Any, Any, int]]
                if isinstance(task, Several):
                    done = zip(task.attempts, answer, strict=True)
                    results = [(one, outcome, outcome.effort) for one, outcome in done]
                else:
                    results = [(task, answer, effort)]
                for task, answer, effort in results:
                    if isinstance(task, Attempt) and answer is not None:
                        self.note(task, answer._replace(effort=effort))
                    yield task, answer, effort

    def do(self, task: Task, budget: int = UNLIMITED) -> Any:
        """One task's answer, or None if the budget was too small."""
        jobs = iter([(task, budget)])
        [(_, answer, _)] = self.stream(lambda: next(jobs, None))
        return answer

    def note(self, task: Attempt, outcome: Outcome) -> None:
        if not (task.any_tree and outcome.attained):
            self.known.outcomes[task.key] = outcome

    def recall(self, task: Task) -> Outcome | None:
        if not isinstance(task, Attempt):
            return None
        outcome = self.known.outcomes.get(task.key)
        return outcome if outcome and task.is_answered_by(outcome) else None
