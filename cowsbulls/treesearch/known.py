"""Trees that a search can start from: those that are shipped, and one that the caller gives."""

import os
from contextlib import suppress

from cowsbulls.core.constraints import Constraints
from cowsbulls.core.errors import TreeError
from cowsbulls.core.tree import Tree
from cowsbulls.storage.trees import load_tree, shipped_trees


def best_known(
    constraints: Constraints,
    max_guesses: int,
    given: Tree | str | os.PathLike[str] | None,
    shipped: bool,
) -> Tree | None:
    """The best of these that keeps to the constraints. The one `given` must."""
    trees = []
    if given is not None:
        tree = given if isinstance(given, Tree) else load_tree(given, constraints.words)
        try:
            trees.append(_fitted(tree, constraints, max_guesses))
        except TreeError as error:
            raise TreeError(f"The search cannot start from that tree. {error}") from None
    for tree in shipped_trees(constraints.words) if shipped else ():
        with suppress(TreeError):
            trees.append(_fitted(tree, constraints, max_guesses))
    return min(trees, key=lambda t: (t.weighted_mean or t.mean, t.worst), default=None)


def _fitted(tree: Tree, constraints: Constraints, max_guesses: int) -> Tree:
    """The part of a tree that follows the search's start, checked against its constraints."""
    start = constraints.start
    if tree.words != start.words:
        raise TreeError("It was made for another list or other rules.")
    if not tree.covers(start):
        raise TreeError(f"It has no guess for {start.describe()}.")
    if (tree := tree.at(start)).worst > max_guesses:
        raise TreeError(f"It takes up to {tree.worst} guesses, and the limit is {max_guesses}.")
    return Tree(start, tree.paths, guesses=constraints.guesses, opener=constraints.opener)
