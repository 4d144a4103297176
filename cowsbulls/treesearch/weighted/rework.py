"""Fitting the tree in hand to the weights, a subtree at a time.

A shipped tree, or one that only just keeps to a limit, was not made for them. A narrow search from
the top seldom beats it, but one of a small subtree often does.
"""

from cowsbulls.treesearch.problem import Node
from cowsbulls.treesearch.run import Run
from cowsbulls.treesearch.tasks import Attempt, Outcome

# A width, and how many guesses down the subtrees start.
_ROUNDS = ((16, 3), (4, 2), (4, 1), (16, 2))
_EFFORT = 200_000_000  # for one subtree


def rework(run: Run) -> None:
    for width, depth in _ROUNDS:
        if run.plan is not None and not run.proved:
            _round(run, width, depth)


def _round(run: Run, width: int, depth: int) -> None:
    problem, nodes = run.problem, [run.root]
    paths = problem.paths(run.plan or [])
    for level in range(depth):
        nodes = [
            part for node in nodes for part in node.children(problem, paths[node.members[0]][level])
        ]

    def cost(node: Node) -> float:
        return sum(problem.weight([row]) * (len(paths[row]) - depth) for row in node.members)

    jobs = iter([(Attempt(n, width, cost(n)), _EFFORT) for n in nodes if len(n.members) > 1])
    for task, outcome, _ in run.stream(lambda: next(jobs, None)):
        if outcome and outcome.plan and outcome.total < task.limit:
            paths |= problem.paths(outcome.plan, task.node)
    run.offer(Outcome.of(problem, paths))
