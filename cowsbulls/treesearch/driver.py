"""`search`: check the options, and run one of the three modes."""

import math
import os
import threading
import warnings
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any

from cowsbulls.core.constraints import Constraints, Guesses
from cowsbulls.core.display import cell, facts, line, tiles
from cowsbulls.core.errors import Cancelled, RulesError
from cowsbulls.core.position import Position
from cowsbulls.core.tree import Tree
from cowsbulls.core.words import WordList
from cowsbulls.storage.paths import as_path
from cowsbulls.treesearch.anytime import first_tree, improve, warm_up
from cowsbulls.treesearch.checkpoint import Checkpoint
from cowsbulls.treesearch.complete import search_to_the_end
from cowsbulls.treesearch.known import best_known
from cowsbulls.treesearch.layout import EVERY, NEVER, UNLIMITED
from cowsbulls.treesearch.memory import cache_bytes
from cowsbulls.treesearch.options import check_counts, check_hooks, check_mode, constraints_of
from cowsbulls.treesearch.problem import Paths, Problem
from cowsbulls.treesearch.run import DEEPEST, ClusterFailed, Knowledge, Pool, Run
from cowsbulls.treesearch.shorten import Shortening
from cowsbulls.treesearch.tasks import ANY, Outcome
from cowsbulls.treesearch.watch import Progress, Watch
from cowsbulls.treesearch.weighted.rework import rework

DEFAULT_SECONDS = 10.0

_MOST_JOBS = 1024
# A smaller worst case gets one part in so many of the effort: a moment, or more after a proof.
_SHORTEN_RATIO, _SHORTEST_SHORTENING = 64, 1_000_000
_LONGEST_SHORTENING = {False: 100_000_000, True: 1_000_000_000}


@dataclass(frozen=True)
class SearchResult:
    """The best tree found. With none, `proved` means that none fits the limit on guesses.

    No tree within that limit has a total below `lower_bound`, which is None when there is no such
    tree at all. On a list with weights, that bound and `proved` are about `weighted_mean`.
    `cancelled` is true after Ctrl-C, `cancel` or the loss of a cluster.
    """

    tree: Tree | None
    lower_bound: float | None
    proved: bool
    seconds: float
    cancelled: bool = False

    @property
    def total(self) -> int | None:
        return None if self.tree is None else self.tree.total

    @property
    def worst(self) -> int | None:
        return None if self.tree is None else self.tree.worst

    @property
    def weighted_mean(self) -> float | None:
        return None if self.tree is None else self.tree.weighted_mean

    def _repr_html_(self) -> str:
        tree = self.tree
        if tree is None:
            found = (
                "No tree fits the limit" if self.proved else "No tree was found, but one may exist"
            )
        else:
            found = f"The {'best tree' if self.proved else 'best tree found'} for {tree.scope}"
        figures = facts(
            ("opener", None if tree is None else tiles(tree.words, tree.opener)),
            ("total", self.total),
            ("mean", None if tree is None else tree.mean),
            ("weighted mean", self.weighted_mean),
            ("worst", self.worst),
            ("lower bound", self.lower_bound),
            ("proved", self.proved),
            ("seconds", self.seconds),
        )
        return cell(line(found, ". The search was stopped." if self.cancelled else "."), figures)


def _tree(constraints: Constraints, paths: Paths) -> Tree:
    name = constraints.pool.__getitem__
    named = {name(secret): [*map(name, path)] for secret, path in paths.items()}
    return Tree(constraints.start, named, guesses=constraints.guesses, opener=constraints.opener)


def _numbered(constraints: Constraints, tree: Tree) -> Paths:
    number = {word: place for place, word in enumerate(constraints.pool)}.__getitem__
    return {number(secret): tuple(map(number, path)) for secret, path in tree.paths.items()}


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def search(
    words: WordList | Position | None = None,
    *,
    max_guesses: int | None = None,
    width: int | None = None,
    seconds: float | None = None,
    exact: bool = False,
    jobs: int | None = None,
    memory: int | None = None,
    progress: Callable[[Progress], None] | None = None,
    cancel: threading.Event | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    client: Any = None,
    opener: str | None = None,
    guesses: Guesses | None = None,
    accept: Iterable[str] | str | os.PathLike[str] | None = None,
    start_from: Tree | str | os.PathLike[str] | None = None,
) -> SearchResult:
    """Search for the tree with the least total of guesses over the secrets of `words`.

    On a list with weights, it is the tree with the least `weighted_mean`.

    `words` is a list (by default, the built-in one) or a `Position`. From a position, `total`,
    `worst` and `max_guesses` count only the guesses still to come. The constraints are
    `max_guesses` for any one secret, the `opener`, and which words are `guesses`: "secrets" (the
    default), "candidates" (hard mode), or "accepted", any that a person may guess. `accept`, some
    words or a file of them, takes the place of the list's own accepted words.

    Give one of `width` (try so many guesses for each set), `seconds` (improve for so long: the
    default, for 10) and `exact` (prove the optimum). Ctrl-C or setting the event `cancel` ends any
    of them with the best tree so far. `progress` is called a few times a second. The result
    is no worse than `start_from`, a tree or its file. An exact search, and a timed one with
    weights, also starts from any shipped tree that fits. Any other timed search gives that tree
    only if it finds none itself.

    It runs on `jobs` threads (by default, one a core) or on the Dask `client`'s workers, within
    `memory` megabytes (by default 1,024, or what a long list needs). It keeps what it learns in
    the file `checkpoint`, and goes on from there.

    >>> import cowsbulls as cb
    >>> result = cb.search(cb.word_list("mastermind"), exact=True, max_guesses=5)
    >>> result.total, result.worst, result.proved
    (5626, 5, True)
    >>> position = cb.start(cb.word_list("mastermind")).after("1122", 1, 1)
    >>> cb.search(position, exact=True, guesses="candidates").tree.start == position
    True
    """
    constraints = constraints_of(words, guesses, opener, accept)
    check_counts(max_guesses=max_guesses, width=width, jobs=jobs, memory=memory)
    check_mode(width, seconds, exact)
    check_hooks(progress, cancel, client)
    cache = cache_bytes(len(constraints.start.indices), len(constraints.pool), memory)
    max_guesses = None if max_guesses is None else int(max_guesses)
    width = None if width is None else int(width)
    file = None
    if checkpoint is not None:
        file = Checkpoint(as_path(checkpoint), constraints, max_guesses, width)
    known = file.load() if file else Knowledge()
    if file:
        constraints = file.constraints
    shipped = exact or (width is None and constraints.start.chances is not None)
    longest = min(max_guesses or DEEPEST, DEEPEST)
    in_hand = best_known(constraints, longest, start_from, shipped)
    if file:
        file.save(known)  # a path that cannot be written should be heard of now, not in an hour

    from cowsbulls.treesearch import pools  # compiles the kernels, before the clock starts

    weighted = constraints.words.weights is not None
    watch = Watch(known, progress, cancel or threading.Event(), file, weighted)
    problem, run, paths, interrupted = None, None, None, False
    try:
        problem = Problem.of(constraints, watch.poll)
        if in_hand:
            outcome = Outcome.of(problem, _numbered(constraints, in_hand))
            known.best = min(known.best, outcome, key=lambda best: best.total)
        pool: Pool
        if client is None:
            pool = pools.Threads(problem, cache, min(int(jobs or cores()), _MOST_JOBS))
        else:
            pool = pools.Cluster(problem, cache, client)
        with closing(pool):
            opener = constraints.opener
            first = ANY if opener is None else constraints.pool.index(opener)
            run = Run(problem, max_guesses, pool, known, watch.poll, first)
            if width is not None:
                first_tree(run, width)
                width = width if width < min(len(constraints.pool), EVERY) else EVERY
                if not run.proved:
                    search_to_the_end(run, width)
            else:
                _search_openly(run, watch, None if exact else float(seconds or DEFAULT_SECONDS))
            paths = _shortened(run, width or EVERY, pool)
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

    if paths is None and problem and known.best.plan:
        paths = problem.paths(known.best.plan)
        if run and not interrupted:  # the clock has stopped the search, and its pool with it
            with suppress(KeyboardInterrupt), closing(pools.Threads(problem, cache, 1)) as pool:
                paths = _shortened(run, EVERY, pool)
    elapsed = watch.seconds
    if progress:
        progress(watch.standing(run, elapsed))
    tree = _tree(constraints, paths) if paths else in_hand
    if tree is None and width is None and not shipped:  # time may run out under a close limit
        tree = best_known(constraints, longest, None, shipped=True)
    if tree is None and known.lower_bound == NEVER and (max_guesses or math.inf) > DEEPEST:
        raise RulesError(f"These words are so unlike that a tree needs over {DEEPEST} guesses.")
    proved = known.lower_bound >= (known.best.total if paths else NEVER)
    bound = None
    if known.lower_bound < NEVER:
        found = watch.figure(problem, known.lower_bound) if problem else None
        bound = max(found or 0, _least(constraints.start))
        if tree and proved:  # free of the search's rounding
            bound = tree.weighted_mean or tree.total
    return SearchResult(tree, bound, proved, elapsed, interrupted and not proved)


def _least(start: Position) -> float:
    """The bound that needs no search: only one secret can be found by the first guess."""
    count, chances = len(start.indices), start.chances
    if start.words.weights is None:
        return 2 * count - 1
    return 2 - (1 / count if chances is None else float(chances.max()))


def _search_openly(run: Run, watch: Watch, seconds: float | None) -> None:
    """For `seconds`, or with None until there is a proof."""
    # The clock may not cut short the first tree. A limit on guesses can make that hard to find,
    # so it gets a few times the effort of a greedy one.
    greedy = 30 * run.problem.secrets * run.problem.columns + 100_000_000
    openers = first_tree(run, budget=greedy if run.root.left < DEEPEST else UNLIMITED)
    if seconds is None:
        warm_up(run, openers)
    else:
        watch.allowed = seconds
        if run.problem.grains:
            rework(run)
        improve(run, openers)
    if not run.proved:
        search_to_the_end(run, EVERY)


def _shortened(run: Run, width: int, pool: Pool) -> Paths | None:
    """The best tree so far, or one of the same total with a smaller worst case."""
    if run.plan is None:
        return None
    task = Shortening(run.root, width, run.problem.paths(run.plan), run.opener != ANY)
    budget = min(run.effort // _SHORTEN_RATIO, _LONGEST_SHORTENING[run.proved])
    paths: Paths = pool.result(pool.submit(task, budget + _SHORTEST_SHORTENING))[0]
    return paths
