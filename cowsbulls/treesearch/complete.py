"""A search to the end at one width, its top levels spread over the pool.

This is the kernel's branch and bound again, so it gives the same total however it is spread.
"""

from collections import deque
from itertools import chain, islice

from cowsbulls.treesearch.layout import EVERY, NEVER, UNLIMITED
from cowsbulls.treesearch.run import Countdown, Run
from cowsbulls.treesearch.tasks import ANY, Attempt, Bounding, Outcome, Several, Task

# A set that takes less effort than this (under a tenth of a second) is not worth spreading.
_BRIEF = 80_000_000
_DEEPEST_SPREAD = 3
# Attempts go to the pool in bunches of about this much effort.
_BUNCH_EFFORT = 20_000_000


def search_to_the_end(run: Run, width: int) -> None:
    # Whether any tree fits is a far cheaper question than which is best.
    # Under weights it is put to other kernels, whose tree a narrow search might not beat, and the
    # result would then depend on which thread found one first.
    asked = run.plan is None and (width == EVERY or run.problem.grains is None)
    if asked:
        _spread_guesses(run, Attempt(run.root, width, NEVER, any_tree=True))
    if run.plan is not None or not asked:
        _spread_guesses(run, Attempt(run.root, width, run.total))
    if width == EVERY:
        run.raise_bound(run.total)


def _try_briefly(run: Run, task: Attempt) -> Outcome | None:
    is_small = len(task.node.members) ** 2 * run.problem.columns < 16 * _BRIEF
    return run.do(task, _BRIEF) if is_small else None


def _solve(run: Run, task: Attempt) -> Outcome:
    outcome = run.recall(task)
    if len(task.node.history) >= _DEEPEST_SPREAD:
        outcome = run.do(task)
    if (outcome := outcome or _try_briefly(run, task)) is None:
        outcome = _spread_guesses(run, task)
        run.note(task, outcome)
    return outcome


def _spread_guesses(run: Run, task: Attempt) -> Outcome:
    best = Outcome(task.limit)
    waiting = deque(run.guesses(task.node, task.width))
    count, at_root, bunch = len(waiting), task.node is run.root, 1
    countdown = Countdown(count)
    if at_root:
        run.countdown = countdown
    recalled: set[int] = set()

    def next_attempt() -> Attempt | None:
        while waiting and not (task.any_tree and best.plan):
            guess, bound = waiting.popleft()
            if bound < best.total:
                if at_root:
                    run.stage = f"opener {count - len(waiting)} of {count}"
                return task._replace(limit=best.total, guess=guess)
            countdown.settle(timed=False)
        return None

    def next_job() -> tuple[Task, int] | None:
        attempt = next_attempt()
        if attempt is None:
            return None
        if run.recall(attempt):
            recalled.add(attempt.guess)
        elif bunch > 1 and not task.any_tree:
            more = islice(
                iter(next_attempt, None), min(bunch - 1, len(waiting) // (4 * run.pool.size))
            )
            return Several([attempt, *more]), UNLIMITED
        return attempt, UNLIMITED

    # With few guesses to share out, the pool works on one at a time, further down. It does the
    # same for the first guess for a part, which is dear, and gives the others a total to beat.
    alone = count if count < 4 * max(run.pool.size, 2) else int(run.pool.size > 1 and not at_root)
    spread = islice(iter(next_attempt, None), alone)
    for attempt, outcome, effort in chain(
        ((attempt, _spread_parts(run, attempt), _BRIEF) for attempt in spread), run.stream(next_job)
    ):
        timed = attempt.guess not in recalled
        countdown.settle(timed=timed)
        bunch = min(2 * bunch, _BUNCH_EFFORT // (effort + 1) or 1, 64) if timed else 1
        if outcome.plan is not None and outcome.total < best.total:
            best = outcome
            if at_root:
                run.offer(best)
    return best


def _spread_parts(run: Run, task: Attempt) -> Outcome:
    if task.node is run.root and (brief := _try_briefly(run, task)):
        return brief
    parts = task.node.children(run.problem, task.guess)
    bounds: list[float] = run.do(Bounding(parts))
    total = run.problem.weight(task.node.members) + sum(bounds)
    plans: list[list[int]] = [[] for _ in parts]
    for i in sorted(range(len(parts)), key=lambda i: len(parts[i].members), reverse=task.any_tree):
        if total >= task.limit:
            break
        limit = NEVER if task.limit == NEVER else task.limit - total + bounds[i]
        outcome = _solve(run, task._replace(node=parts[i], limit=limit, guess=ANY))
        total += outcome.total - bounds[i]
        plans[i] = outcome.plan or []
    if total >= task.limit:
        return Outcome(task.limit)
    return Outcome(total, True, [task.guess, *(guess for plan in plans for guess in plan)])
