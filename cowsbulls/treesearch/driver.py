"""`search`: check the options, run one of the three modes, and watch the clock."""

import math
import os
import threading
import time
import warnings
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any

from cowsbulls.core.errors import Cancelled, RulesError
from cowsbulls.core.rules import is_whole
from cowsbulls.core.tree import Tree
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import or_default
from cowsbulls.treesearch.anytime import first_tree, improve
from cowsbulls.treesearch.checkpoint import Checkpoint
from cowsbulls.treesearch.complete import search_to_the_end
from cowsbulls.treesearch.layout import EVERY, NEVER, UNLIMITED
from cowsbulls.treesearch.problem import Plan, Problem
from cowsbulls.treesearch.run import DEEPEST, ClusterFailed, Knowledge, Run

DEFAULT_SECONDS = 10.0
DEFAULT_MEMORY = 1024

_MOST_JOBS = 1024
_REPORT_SECONDS = 0.2
# Checkpoints are this far apart at least, and take no more than one part in so many of the time.
_SAVE_SECONDS, _SAVE_RATIO = 1.0, 50
# Time for a first tree, so that even a search that is cancelled at once has one to give.
_GRACE_SECONDS = 0.5
_LONGEST_WARM_UP = 30_000_000_000


@dataclass(frozen=True)
class Progress:
    """How a search stands. `total` is None until it has a tree."""

    seconds: float
    total: int | None
    lower_bound: int | None
    stage: str


@dataclass(frozen=True)
class SearchResult:
    """The best tree found. With none, `proved` means that none fits the limit on guesses.

    No tree within that limit has a total below `lower_bound`, which is None when there is no such
    tree at all. `cancelled` is true after Ctrl-C, `cancel` or the loss of a cluster.
    """

    tree: Tree | None
    lower_bound: int | None
    proved: bool
    seconds: float
    cancelled: bool = False

    @property
    def total(self) -> int | None:
        return None if self.tree is None else self.tree.total

    @property
    def worst(self) -> int | None:
        return None if self.tree is None else self.tree.worst


def tree_of(words: WordList, problem: Problem, plan: Plan) -> Tree:
    name = words.secrets.__getitem__
    return Tree(words, {name(i): [*map(name, path)] for i, path in problem.paths(plan).items()})


def progress_of(run: Run | None, seconds: float) -> Progress:
    if run is None:
        return Progress(seconds, None, None, "scoring every pair")
    return Progress(seconds, _finite(run.total), _finite(run.known.lower_bound), run.stage)


def _finite(total: int) -> int | None:
    return total if 0 < total < NEVER else None


def _check_options(seconds: object, exact: bool, **counts: object) -> None:
    for name, value in counts.items():
        if value is not None and not (is_whole(value) and value >= 1):  # type: ignore[operator]
            raise RulesError(f"{name} must be a whole number from 1 up, not {value!r}.")
    if seconds is not None and (
        isinstance(seconds, bool) or not isinstance(seconds, Real) or not float(seconds) > 0
    ):
        raise RulesError(f"seconds must be a number above 0, not {seconds!r}.")
    if (counts["width"] is not None) + (seconds is not None) + bool(exact) > 1:
        raise RulesError("Choose one of width, seconds and exact.")


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


@dataclass
class _Watch:
    """Reports progress, saves checkpoints, and ends the search when it is time."""

    known: Knowledge
    progress: Callable[[Progress], None] | None
    cancel: threading.Event
    checkpoint: Checkpoint | None
    allowed: float = math.inf

    def __post_init__(self) -> None:
        self._start = time.perf_counter()
        self._report_at, self._save_at = 0.0, _SAVE_SECONDS
        self._reported = NEVER

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._start

    def poll(self, run: Run | None = None) -> None:
        now, total = self.seconds, self.known.best.total
        if self.progress and (now >= self._report_at or total < self._reported):
            self._report_at, self._reported = now + _REPORT_SECONDS, total
            self.progress(progress_of(run, now))
        if self.checkpoint and now >= self._save_at:
            self.checkpoint.save(self.known)
            self._save_at = now + max(_SAVE_SECONDS, _SAVE_RATIO * (self.seconds - now))
        if run is None and total < NEVER:
            return  # a checkpoint's tree cannot be read back without the table
        wanted = self.cancel.is_set() and (total < NEVER or now > _GRACE_SECONDS)
        if wanted or now >= self.allowed:
            raise Cancelled


def search(
    words: WordList | None = None,
    *,
    max_guesses: int | None = None,
    width: int | None = None,
    seconds: float | None = None,
    exact: bool = False,
    jobs: int | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Callable[[Progress], None] | None = None,
    cancel: threading.Event | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    client: Any = None,
) -> SearchResult:
    """Search for the tree with the least total that never needs over `max_guesses`.

    Give one of `width` (try so many guesses for each set), `seconds` (improve for so long: the
    default, for 10) and `exact` (prove the optimum). Ctrl-C or setting `cancel` ends any of them
    with the best tree so far.

    It runs on `jobs` threads (by default, one a core) within `memory` megabytes, or on the Dask
    `client`'s workers. It keeps what it learns in the file `checkpoint`, and goes on from there.
    """
    words = or_default(words)
    _check_options(seconds, exact, max_guesses=max_guesses, width=width, jobs=jobs, memory=memory)
    max_guesses = None if max_guesses is None else int(max_guesses)
    width = None if width is None else int(width)
    file = None if checkpoint is None else Checkpoint(Path(checkpoint), words, max_guesses, width)
    known = file.load() if file else Knowledge()
    if file:
        file.save(known)  # a path that cannot be written should fail now, not in an hour

    from cowsbulls.treesearch import pools  # compiles the kernels, before the clock starts

    watch = _Watch(known, progress, cancel or threading.Event(), file)
    problem, run, interrupted = None, None, False
    try:
        problem = Problem(words.letters, len(words), words.rules, watch.poll)
        allowance = int(memory or DEFAULT_MEMORY) << 20
        pool: pools.Pool
        if client is None:
            pool = pools.Threads(problem, allowance, min(int(jobs or _cores()), _MOST_JOBS))
        else:
            pool = pools.Cluster(problem, allowance, client)
        with closing(pool):
            run = Run(problem, max_guesses, pool, known, watch.poll)
            if width is not None:
                first_tree(run, width)
                if not run.proved:
                    search_to_the_end(run, width if width < min(len(words), EVERY) else EVERY)
            else:
                _search_openly(run, watch, None if exact else float(seconds or DEFAULT_SECONDS))
    except Cancelled:
        interrupted = watch.cancel.is_set()
    except KeyboardInterrupt:
        interrupted = True
    except ClusterFailed as error:
        if known.best.plan is None:
            raise
        warnings.warn(f"{error}. This is the best tree so far.", RuntimeWarning, stacklevel=2)
        interrupted = True
    finally:
        if file:
            file.save(known)

    elapsed = watch.seconds
    if progress:
        progress(progress_of(run, elapsed))
    plan = known.best.plan
    tree = tree_of(words, problem, plan) if problem and plan else None
    if tree is None and known.lower_bound == NEVER and (max_guesses or math.inf) > DEEPEST:
        raise RulesError(f"These words are so unlike that a tree needs over {DEEPEST} guesses.")
    proved = known.lower_bound >= (tree.total if tree else NEVER)
    bound = None if known.lower_bound == NEVER else max(known.lower_bound, 2 * len(words) - 1)
    return SearchResult(tree, bound, proved, elapsed, interrupted and not proved)


def _search_openly(run: Run, watch: _Watch, seconds: float | None) -> None:
    """For `seconds`, or with None until there is a proof."""
    # The clock may not cut short the first tree. A limit on guesses can make that hard to find,
    # so it gets a few times the effort of a greedy one.
    greedy = 30 * run.problem.secrets * run.problem.columns + 100_000_000
    openers = first_tree(run, budget=greedy if run.root.left < DEEPEST else UNLIMITED)
    if seconds is None:
        # A good tree prunes the proof, and the longer the proof, the more it is worth.
        improve(run, openers, min(run.problem.secrets**2 * len(openers) // 2, _LONGEST_WARM_UP))
    else:
        watch.allowed = seconds
        improve(run, openers)
    if not run.proved:
        search_to_the_end(run, EVERY)
