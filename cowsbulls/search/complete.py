"""A search to the end at one width, its top levels spread over the pool.

This is the kernel's branch and bound again, so it gives the same total however it is spread.
"""

from collections import deque

from cowsbulls.search.layout import EVERY, UNLIMITED
from cowsbulls.search.problem import Node
from cowsbulls.search.run import Run
from cowsbulls.search.tasks import ANY, Attempt, Bounding, Listing, Outcome

# A set that takes less effort than this (a few hundredths of a second) is not worth spreading.
_BRIEF = 20_000_000
_DEEPEST_SPREAD = 3


def search_to_the_end(run: Run, width: int) -> None:
    _spread_guesses(run, run.root, width, run.total)
    if width == EVERY:
        run.raise_bound(run.total)


def _solve(run: Run, node: Node, width: int, limit: int) -> Outcome:
    task = Attempt(node, width, limit)
    outcome: Outcome | None
    outcome = run.do(task, _BRIEF if len(node.history) < _DEEPEST_SPREAD else UNLIMITED)
    if outcome is None:
        outcome = _spread_guesses(run, node, width, limit)
        run.note(task, outcome)
    return outcome


def _spread_guesses(run: Run, node: Node, width: int, limit: int) -> Outcome:
    best = Outcome(limit)
    waiting = deque(run.do(Listing(node, width)))
    count, done = len(waiting), 0

    def next_attempt() -> tuple[Attempt, int] | None:
        while waiting:
            guess, bound = waiting.popleft()
            if bound < best.total:
                return Attempt(node, width, best.total, guess), UNLIMITED
        return None

    # With few guesses to share out, the pool works on one at a time, further down.
    if count < 4 * max(run.pool.size, 2):
        outcomes = (_spread_parts(run, task) for task, _ in iter(next_attempt, None))
    else:
        outcomes = (outcome for _, outcome, _ in run.stream(next_attempt))
    if node is run.root:
        run.stage = f"opener 1 of {count}"
    for outcome in outcomes:
        if outcome.plan is not None and outcome.total < best.total:
            best = outcome
        if node is run.root:
            done += 1
            run.stage = f"opener {min(done + 1, count)} of {count}"
            run.offer(outcome)
    return best


def _spread_parts(run: Run, task: Attempt) -> Outcome:
    assert task.guess != ANY
    parts = task.node.children(run.problem, task.guess)
    bounds: list[int] = run.do(Bounding(parts))
    total = len(task.node.members) + sum(bounds)
    plans = {}
    for i in sorted(range(len(parts)), key=lambda i: len(parts[i].members)):
        if total >= task.limit:
            break
        outcome = _solve(run, parts[i], task.width, task.limit - total + bounds[i])
        total += outcome.total - bounds[i]
        plans[i] = outcome.plan or []
    if total >= task.limit:
        return Outcome(task.limit)
    return Outcome(total, True, [task.guess, *(g for i in sorted(plans) for g in plans[i])])
