"""The search that always holds a tree and keeps improving it.

A greedy score ranks openers badly, and a narrow search ranks them well. So there is a ladder of
widths: many openers are tried on the lowest rung, and each rung takes the best that waits below
it. Every rung gets about the same effort. While nothing improves, a share goes to raising the
lower bound, which ends in a proof if the list is small enough.
"""

import heapq
from dataclasses import dataclass, field

from cowsbulls.treesearch.layout import EVERY, NEVER, UNLIMITED
from cowsbulls.treesearch.run import Run
from cowsbulls.treesearch.tasks import Attempt, Outcome

Openers = list[tuple[int, float]]  # each with a lower bound

_WIDTHS = (4, 16, 64, 256, 1024)
# A rung is first used when those below have spent this many times the cost of one of their tasks.
_PATIENCE = 12
# The effort for the lower bound, as a share of the rungs': little until a proof is one step away.
_BOUND_SHARE, _PROOF_SHARE = 0.15, 1.0
_FIRST_PROOF_EFFORT = 2_000_000
# Before a proof, the search for a good tree gets one part in so many of the effort.
_WARM_UP_RATIO, _LONGEST_WARM_UP = 150, 30_000_000_000


def first_tree(run: Run, widest: int = EVERY, budget: int = UNLIMITED) -> Openers:
    """Get a tree quickly if that can be done, and a first bound. Return the openers, best first."""
    openers = run.guesses(run.root, EVERY)
    run.raise_bound(min((bound for _, bound in openers), default=NEVER))
    # Only a limit on guesses can defeat the first width.
    for width in (1, 2, 4):
        # A tree in hand that was made for other weights may be worse than the greedy one.
        wanted = run.plan is None or (width == 1 and run.problem.grains is not None)
        if wanted and width <= widest and not run.proved:
            task = Attempt(run.root, width, NEVER, run.opener, any_tree=True)
            run.offer(run.do(task, budget) or Outcome(NEVER))
    return openers


@dataclass
class _Rung:
    width: int
    # (total on the rung below, place in the greedy order, opener)
    waiting: list[tuple[float, int, int]] = field(default_factory=list)
    spent: int = 0
    price: int = 0  # what the next task is likely to cost


class _Ladder:
    def __init__(self, run: Run, openers: Openers, budget: int) -> None:
        self.run, self.end = run, run.effort + budget
        self.places = {opener: place for place, (opener, _) in enumerate(openers)}
        self.rungs = [_Rung(width) for width in _WIDTHS]
        self.rungs[0].waiting = [(NEVER, place, opener) for opener, place in self.places.items()]
        self.promised: dict[tuple[int, int], int] = {}
        self.fruitless = 0  # effort on the rungs since the last better tree
        self.proving = False
        self.proof_spent = 0
        self.proof_effort = _FIRST_PROOF_EFFORT

    def next_attempt(self) -> tuple[Attempt, int] | None:
        run = self.run
        budget = self.end - run.effort
        if run.proved or budget <= 0:
            return None
        ready = [rung for rung in self.rungs if rung.waiting]
        if not ready:
            return None
        share = _PROOF_SHARE if self._target() == run.total else _BOUND_SHARE
        if not self.proving and self.proof_spent <= share * self.fruitless:
            self.proving = True
            task = Attempt(run.root, EVERY, self._target(), run.opener, any_tree=run.plan is None)
            return task, min(budget, self.proof_effort)
        rung = min(ready, key=lambda rung: rung.spent + rung.price)
        below, _, opener = heapq.heappop(rung.waiting)
        self.promised[rung.width, opener] = rung.price
        rung.spent += rung.price
        # A wider search can only do better than the narrower one did.
        limit = NEVER if run.plan is None else min(below + 1, NEVER)
        return Attempt(run.root, rung.width, limit, opener, run.total, run.plan is None), budget

    def _target(self) -> float:
        """The next bound to prove. Each step costs several times the one before."""
        gap = self.run.total - self.run.known.lower_bound
        if self.run.plan is None or gap <= 1 + self.run.problem.secrets // 16:
            return self.run.total
        return self.run.total - gap * 2 // 3

    def learn(self, task: Attempt, outcome: Outcome | None, effort: int) -> None:
        if outcome and self.run.offer(outcome):
            self.fruitless = self.proof_spent = 0
        if task.width == EVERY:
            self.proving = False
            self.proof_spent += effort
            if outcome is None:
                self.proof_effort *= 2
            elif not (task.any_tree and outcome.attained):
                self.run.raise_bound(outcome.total)
            return
        index = _WIDTHS.index(task.width)
        rung = self.rungs[index]
        rung.spent += effort - self.promised.pop((task.width, task.guess))
        rung.price = effort or rung.price
        self.fruitless += effort
        if outcome and rung is not self.rungs[-1]:
            above = self.rungs[index + 1]
            above.price = above.price if above.spent else _PATIENCE * rung.price
            total = outcome.total if outcome.attained else task.limit
            heapq.heappush(above.waiting, (total, self.places[task.guess], task.guess))
        widest = max((rung.width for rung in self.rungs if rung.spent), default=task.width)
        tried = len(self.places) - len(self.rungs[0].waiting)
        self.run.stage = f"{tried} of {len(self.places)} openers, up to width {widest}"


def improve(run: Run, openers: Openers, budget: int = UNLIMITED) -> None:
    """Climb until there is a proof, the budget is spent, or every opener is on the top rung."""
    ladder = _Ladder(run, openers, budget)
    for task, outcome, effort in run.stream(ladder.next_attempt):
        ladder.learn(task, outcome, effort)
        if run.proved:
            return


def warm_up(run: Run, openers: Openers) -> None:
    """A good tree prunes the proof, and the longer the proof, the more it is worth."""
    secrets = run.problem.secrets
    brief = min(secrets * len(openers) * min(secrets // 2, 8), _LONGEST_WARM_UP)
    improve(run, openers, brief)
    if run.plan is not None and not run.proved and len(openers) > _WARM_UP_RATIO:
        # What a middling opener takes foretells what they all will.
        before, opener = run.effort, openers[len(openers) // 2][0]
        run.offer(run.do(Attempt(run.root, EVERY, run.total, opener), brief * 50) or Outcome(NEVER))
        budget = (run.effort - before) * len(openers) // _WARM_UP_RATIO
        if budget > brief:
            improve(run, openers, min(budget, _LONGEST_WARM_UP))
