"""Look for the tree with the fewest secrets that need a seventh guess, and none an eighth.

    python scripts/fewest_late.py --width 32 --below 6
    python scripts/fewest_late.py lard --width 300 --out six.json

A count of 0 shows that six guesses are always enough. Any other count proves nothing, but it ranks
the openers for a wider search far better than a plain yes or no does.
"""

import argparse
import time
from pathlib import Path

from cowsbulls import Tree, load_words, save_tree, word_list
from cowsbulls.treesearch.engine import Engine
from cowsbulls.treesearch.layout import EVERY, NEVER
from cowsbulls.treesearch.problem import Node, Plan, Problem


class Lateness:
    """Branch and bound on the number of late secrets. The engine says which sets have none."""

    def __init__(self, problem: Problem, width: int) -> None:
        self.problem, self.width = problem, width
        self.solver = Engine(problem, 1 << 30).solver()

    def fits(self, node: Node) -> int | None:
        return self.solver.solve(node, self.width, any_tree=True).guess

    def plan(self, node: Node) -> Plan:
        guess = self.fits(node)
        assert guess is not None
        return self.solver.plan(node, self.width, guess, True)[1]

    def troubles(self, node: Node, guess: int, limit: int = NEVER) -> list[Node]:
        """The parts that do not fit, up to `limit` of them."""
        found: list[Node] = []
        for part in sorted(node.children(self.problem, guess), key=lambda p: -len(p.members)):
            if len(found) < limit and self.fits(part) is None:
                found.append(part)
        return found

    def after(self, node: Node, guess: int, limit: int) -> tuple[int, Plan] | None:
        """The late secrets and the plan after this guess, if they are fewer than `limit`."""
        troubles = self.troubles(node, guess, limit)
        late, plans = len(troubles), {}
        for part in reversed(troubles):
            found = self.least(part, limit - late + 1) if late < limit else None
            if found is None:
                return None
            late += found[0] - 1
            plans[part.members[0]] = found[1]
        parts = node.children(self.problem, guess)
        return late, [guess, *(g for p in parts for g in plans.get(p.members[0]) or self.plan(p))]

    def least(self, node: Node, limit: int) -> tuple[int, Plan] | None:
        """The same for a set that does not fit, over its likeliest guesses."""
        relaxed, best = node._replace(left=node.left + 1), None
        if node.left <= 1:
            total, guess = self.solver.solve(relaxed, EVERY)
            late = total - len(node.members)
            return None if late >= limit else (late, self.plan(relaxed))
        for guess, _ in self.solver.guesses(relaxed, self.width):
            if limit > 1 and (found := self.after(node, guess, limit)):
                best, limit = found, found[0]
        return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("openers", nargs="*", help="default: all, the least troubled first")
    parser.add_argument("--words", type=Path, help="default: the built-in list")
    parser.add_argument("--guesses", type=int, default=6, help="a secret is late after so many")
    parser.add_argument("--width", type=int, default=24)
    parser.add_argument("--below", type=int, default=12, help="the count to beat at first")
    parser.add_argument("--seconds", type=float, default=600, help="checked between openers")
    parser.add_argument("--out", type=Path)
    options = parser.parse_args()

    words = load_words(options.words) if options.words else word_list()
    problem = Problem(words.letters, len(words), words.rules)
    search, limit = Lateness(problem, options.width), options.below
    root = Node(problem.everything, (), options.guesses)
    end = time.monotonic() + options.seconds
    openers = [words.index(word) for word in options.openers]
    if not openers:
        openers = [guess for guess, _ in search.solver.guesses(root, EVERY)]
        openers.sort(key=lambda guess: len(search.troubles(root, guess, 3)))
    for opener in openers:
        if limit and time.monotonic() < end and (found := search.after(root, opener, limit)):
            count, plan = found
            if count == 0:  # now the total is worth some effort
                plan = search.solver.plan(root, options.width, opener, False)[1]
            name, paths = words.secrets.__getitem__, problem.paths(plan)
            tree = Tree(words, {name(secret): [*map(name, paths[secret])] for secret in paths})
            late = [word for word, path in tree.paths.items() if len(path) > options.guesses]
            print(f"{tree.opener}: {len(late)} late, total {tree.total}:", *late, flush=True)
            limit = count
            if options.out:
                save_tree(tree, options.out)


if __name__ == "__main__":
    main()
