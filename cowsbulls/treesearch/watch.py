"""Watching a search: its progress, its checkpoints and the clock."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from cowsbulls.core.errors import Cancelled
from cowsbulls.treesearch.checkpoint import Checkpoint
from cowsbulls.treesearch.layout import NEVER
from cowsbulls.treesearch.problem import Plan, Problem
from cowsbulls.treesearch.run import Knowledge, Run

_REPORT_SECONDS = 0.2
# Checkpoints are this far apart at least, and take no more than one part in so many of the time.
_SAVE_SECONDS, _SAVE_RATIO = 1.0, 50
# Time for a first tree, so that even a search that is cancelled at once has one to give.
_GRACE_SECONDS = 0.5


@dataclass(frozen=True)
class Progress:
    """How a search stands. `total` is None until it has a tree.

    In the last stage, `refuted` counts those of the `openers` that cannot beat the best tree, and
    `seconds_left` is an estimate from the latest of them. On a list with weights, `lower_bound`
    is for `weighted_mean`.
    """

    seconds: float
    total: int | None
    lower_bound: float | None
    stage: str
    refuted: int | None = None
    openers: int | None = None
    seconds_left: float | None = None
    weighted_mean: float | None = None


@dataclass
class Watch:
    """Reports progress, saves checkpoints, and ends the search when it is time."""

    known: Knowledge
    progress: Callable[[Progress], None] | None
    cancel: threading.Event
    checkpoint: Checkpoint | None
    weighted: bool
    allowed: float = math.inf

    def __post_init__(self) -> None:
        self._start = time.perf_counter()
        self._report_at, self._save_at = 0.0, _SAVE_SECONDS
        self._reported: float = NEVER
        self._counted: tuple[Plan | None, int | None] = None, None  # a plan, and its plain total

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._start

    def figure(self, problem: Problem, total: float) -> float | None:
        """A total of the search's as it is shown: on a list with weights, as a mean."""
        if not 0 < total < NEVER:
            return None
        return total / problem.weight(problem.everything) if self.weighted else total

    def standing(self, run: Run | None, seconds: float) -> Progress:
        if run is None:
            return Progress(seconds, None, None, "scoring every pair")
        problem, plan = run.problem, run.plan
        if plan and plan is not self._counted[0]:
            total = sum(map(len, problem.paths(plan).values())) if problem.grains else run.total
            self._counted = plan, int(total)
        bound = self.figure(problem, self.known.lower_bound)
        mean = self.figure(problem, run.total) if self.weighted else None
        now = Progress(seconds, self._counted[1], bound, run.stage, weighted_mean=mean)
        if last := run.countdown:
            return replace(
                now, refuted=last.settled, openers=last.openers, seconds_left=last.seconds_left
            )
        return now

    def poll(self, run: Run | None = None) -> None:
        now, total = self.seconds, self.known.best.total
        if self.progress and (now >= self._report_at or total < self._reported):
            self._report_at, self._reported = now + _REPORT_SECONDS, total
            self.progress(self.standing(run, now))
        if self.checkpoint and now >= self._save_at:
            self.checkpoint.save(self.known)
            self._save_at = now + max(_SAVE_SECONDS, _SAVE_RATIO * (self.seconds - now))
        if run is None and total < NEVER:
            return  # a checkpoint's tree cannot be read back without the table
        wanted = self.cancel.is_set() and (total < NEVER or now > _GRACE_SECONDS)
        if wanted or now >= self.allowed:
            raise Cancelled
