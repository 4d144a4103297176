"""The anytime search with a fixed amount of work, so that one problem always has one answer."""

from collections.abc import Callable
from contextlib import closing

from cowsbulls.treesearch.anytime import first_tree, improve
from cowsbulls.treesearch.layout import UNLIMITED
from cowsbulls.treesearch.pools import Threads
from cowsbulls.treesearch.problem import Paths, Plan, Problem
from cowsbulls.treesearch.run import Knowledge, Run
from cowsbulls.treesearch.tasks import Outcome

_CACHE_BYTES = 64 << 20


def fixed_search(
    problem: Problem, effort: int, aim: int, poll: Callable[[Run], None], start: Paths | None = None
) -> Plan | None:
    """A tree within `aim` guesses if the effort finds one, and otherwise one of any depth.

    It is no worse than the tree `start`, which must keep to the aim.
    """

    def attempt(max_guesses: int | None, budget: int) -> Plan | None:
        # One thread and a new cache: nothing depends on timing, or on what was asked before.
        with closing(Threads(problem, _CACHE_BYTES, 1)) as pool:
            run = Run(problem, max_guesses, pool, Knowledge(), poll)
            if start:
                run.offer(Outcome.of(problem, start))
            openers = first_tree(run, budget=budget // 4 if max_guesses else UNLIMITED)
            if run.plan is not None:
                improve(run, openers, budget - run.effort)
            return run.plan

    return (attempt(aim, effort) if aim > 1 else None) or attempt(None, effort)
