"""Between trees of the same total, prefer the smaller worst case."""

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from cowsbulls.core.errors import Cancelled
from cowsbulls.treesearch.problem import Node, Paths

if TYPE_CHECKING:
    from cowsbulls.treesearch.engine import Solver

_DEEPEST = 100  # `_fit` recurses


class Shortening(NamedTuple):
    """Take a guess off the worst case, again and again, until that fails or the budget ends."""

    root: Node
    width: int
    paths: Paths
    keep_opener: bool

    def __call__(self, solver: "Solver") -> Paths:
        paths = self.paths
        with suppress(Cancelled):
            while 1 < (worst := max(map(len, paths.values()))) < _DEEPEST:
                changes = self._fit(solver, self.root._replace(left=worst - 1), paths)
                if changes is None:
                    break
                paths = paths | changes
        return paths

    def _fit(self, solver: "Solver", node: Node, paths: Paths) -> Paths | None:
        """New paths, as good in total, with which a set fits the guesses left."""
        depth = len(node.history)
        lengths = [len(paths[member]) - depth for member in node.members]
        if max(lengths) <= node.left:
            return {}
        if node.left == 0:
            return None
        # Changes low in the tree are the cheapest, so they come first.
        changes: Paths = {}
        for part in node.children(solver.problem, paths[node.members[0]][depth]):
            if (found := self._fit(solver, part, paths)) is None:
                break
            changes |= found
        else:
            return changes
        if self.keep_opener and depth == 0:
            return None
        weight = solver.problem.weight
        cost = sum(weight([member]) * n for member, n in zip(node.members, lengths, strict=True))
        total, guess = solver.solve(node, self.width, cost + 1)
        # A lower total is passed over too: a width's total must not depend on the budget.
        if guess is None or total != cost:
            return None
        total, plan = solver.plan(node, self.width, guess, False)
        return solver.problem.paths(plan, node) if total == cost else None
