"""The unit of work that a thread or a cluster's worker is given."""

from typing import TYPE_CHECKING, NamedTuple

from cowsbulls.core.errors import Cancelled
from cowsbulls.treesearch.layout import NEVER, UNLIMITED
from cowsbulls.treesearch.problem import Node, Paths, Plan, Problem
from cowsbulls.treesearch.shorten import Shortening

if TYPE_CHECKING:
    from cowsbulls.treesearch.engine import Solver

ANY = -1

# The guesses so far and one secret that fits them, which fix the set; then a guess and a width.
Key = tuple[tuple[int, ...], int, int, int]


class Outcome(NamedTuple):
    """A total that some tree attains, or else a lower bound for the task's width."""

    total: float
    attained: bool = False
    plan: Plan | None = None
    effort: int = 0  # so that a resumed search shares out its work as the first one did

    @classmethod
    def of(cls, problem: Problem, paths: Paths) -> "Outcome":
        """That of a tree from elsewhere."""
        total: float = 0
        plan, waiting = [], [Node(problem.everything, (), 0)]
        while waiting:
            node = waiting.pop()
            total += problem.weight(node.members)
            plan.append(paths[node.members[0]][len(node.history)])
            waiting += node.children(problem, plan[-1])[::-1]
        return cls(total, True, plan)


class Attempt(NamedTuple):
    """Find the least total below `limit`, and its plan if that total is also below `keep`."""

    node: Node
    width: int
    limit: float
    guess: int = ANY
    keep: float = NEVER
    any_tree: bool = False  # settle for the first tree that fits; `limit` must be NEVER

    def __call__(self, solver: "Solver") -> Outcome:
        total, guess = solver.solve(self.node, self.width, self.limit, self.guess, self.any_tree)
        if guess is None or total >= self.limit:
            return Outcome(total)
        if total >= self.keep:
            return Outcome(total, True)
        # A search that has found its tree may run over its budget to write it down.
        solver.allow(UNLIMITED)
        total, plan = solver.plan(self.node, self.width, guess, self.any_tree)
        return Outcome(total, True, plan) if plan else Outcome(NEVER)

    @property
    def key(self) -> Key:
        return self.node.history, self.node.members[0], self.guess, self.width

    def is_answered_by(self, outcome: Outcome) -> bool:
        if outcome.total >= self.limit:
            return True
        return outcome.attained and (outcome.plan is not None or outcome.total >= self.keep)


class Several(NamedTuple):
    """Attempts that are each too brief to be worth a trip to the pool."""

    attempts: list[Attempt]

    def __call__(self, solver: "Solver") -> list[Outcome]:
        outcomes = []
        for attempt in self.attempts:
            before = solver.effort
            outcomes.append(attempt(solver)._replace(effort=solver.effort - before))
        return outcomes


class Listing(NamedTuple):
    """List the guesses to try, each with a lower bound; or `only` that one."""

    node: Node
    width: int
    only: int = ANY

    def __call__(self, solver: "Solver") -> list[tuple[int, float]]:
        if self.only == ANY:
            return solver.guesses(self.node, self.width)
        parts = Bounding(self.node.children(solver.problem, self.only))
        total = solver.problem.weight(self.node.members) + sum(parts(solver))
        return [(self.only, min(total, NEVER))]


class Bounding(NamedTuple):
    """Give a quick lower bound for each node."""

    nodes: list[Node]

    def __call__(self, solver: "Solver") -> list[float]:
        return [solver.assess(node).total for node in self.nodes]


Task = Attempt | Several | Listing | Shortening | Bounding


def perform(solver: "Solver", task: Task, budget: int) -> tuple[object, int]:
    """The task's answer, or None if it was stopped or ran out of budget, and the effort spent."""
    before = solver.effort
    solver.allow(budget)
    try:
        return task(solver), solver.effort - before
    except Cancelled:
        return None, solver.effort - before
