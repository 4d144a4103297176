"""The least total from a position, as far as a fixed amount of search can tell.

Work is counted, not timed, so the answers are the same on a slow or busy machine.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cowsbulls.core.constraints import Constraints
from cowsbulls.core.errors import RulesError
from cowsbulls.core.position import Position
from cowsbulls.storage.trees import Proof, shipped_tree
from cowsbulls.strategies.best import proof_at
from cowsbulls.treesearch.anytime import first_tree, improve
from cowsbulls.treesearch.driver import cores
from cowsbulls.treesearch.layout import EVERY, NEVER, UNLIMITED
from cowsbulls.treesearch.memory import cache_bytes
from cowsbulls.treesearch.problem import Node, Problem
from cowsbulls.treesearch.run import DEEPEST, Knowledge, Run
from cowsbulls.treesearch.tasks import ANY, Attempt

# For one position. A thousand million takes about a second.
PROOF_EFFORT = 4_000_000_000
SEARCH_EFFORT = 1_000_000_000


class Least(NamedTuple):
    """A total that a tree attains, that tree's first guess, and whether none has a lower one.

    The total counts each secret by its `Searcher.weight`.
    """

    total: float
    guess: str
    proved: bool


class Score(NamedTuple):
    """Of some games, in the order that ranks them. `by_chance` is 0 if all secrets are alike."""

    by_chance: float  # the guesses of each game times its chance, summed
    total: int
    worst: int

    @classmethod
    def of(cls, start: Position, lengths: Sequence[int]) -> "Score":
        """From the guesses that each candidate takes."""
        chances = start.chances
        mean = 0 if chances is None else float(chances @ lengths)
        return cls(mean, sum(lengths), max(lengths))


class Searcher:
    """Searches of the positions below `start`, which share what they learn. Close it after use.

    They guess only secrets. `listed` says that the turns that lead to the positions do so too.
    """

    def __init__(self, start: Position, jobs: int | None = None, listed: bool = True) -> None:
        from cowsbulls.treesearch.pools import Threads  # loads numba

        constraints = Constraints(start)
        self._start, self._guesses = start, constraints.pool
        self._numbers = {word: number for number, word in enumerate(self._guesses)}
        cache = cache_bytes(len(start.indices), len(self._guesses), None)
        self._problem = Problem.of(constraints, lambda: None)
        if not listed:  # the search follows a game's symmetries through listed guesses alone
            self._problem.space = None
        self._pool = Threads(self._problem, cache, jobs or cores())

    def close(self) -> None:
        self._pool.close()

    def weight(self, secrets: Iterable[str]) -> float:
        """What one more guess for each of these adds to a total: with no weights, their number."""
        return self._problem.weight([self._numbers[secret] for secret in secrets])

    def least(self, position: Position, known: Least) -> Least:
        """The best way on from a position; `known` itself if no other has a lower total.

        `known.proved` says that no tree with its guess is better. Without that a proof is not
        tried, as it would have to settle the parts of that guess too.
        """
        node = self._node(position)
        if (tree := shipped_tree(position.words)) and tree.covers(position):
            proved = proof_at(tree, position) == Proof(None)
            tree = tree.at(position)
            total = sum(self.weight([secret]) * len(path) for secret, path in tree.paths.items())
            known = min(known, known._replace(total=total, guess=tree.guess), key=_total)
            if proved:
                return known._replace(proved=True)
        run = Run(self._problem, None, self._pool, Knowledge(), lambda run: None)
        run.root = node
        proof = run.do(Attempt(node, EVERY, known.total), PROOF_EFFORT) if known.proved else None
        if proof is None:
            improve(run, first_tree(run), SEARCH_EFFORT)
        else:
            run.offer(proof)
        if run.plan and run.total < known.total:
            known = known._replace(total=run.total, guess=self._guesses[run.plan[0]])
        return known._replace(proved=proof is not None or run.known.lower_bound >= known.total)

    def opened_with(self, openers: Iterable[str], width: int) -> Iterator[Score]:
        """For each first guess, the best tree among `width` guesses for every set after it."""
        root = self._node(self._start)
        tasks = (Attempt(root, width, NEVER, self._numbers[opener]) for opener in openers)
        running = deque(self._pool.submit(task, UNLIMITED) for task in tasks)
        while running:
            outcome, _ = self._pool.result(running.popleft())
            if outcome.plan is None:
                raise RulesError(
                    f"These words are so unlike that a tree needs over {DEEPEST} guesses."
                )
            paths = self._problem.paths(outcome.plan)
            yield Score.of(self._start, [len(paths[secret]) for secret in root.members])

    def _node(self, position: Position) -> Node:
        played = [turn.guess for turn in position.turns[len(self._start.turns) :]]
        members = [self._numbers[word] for word in position.candidates]
        return Node(members, tuple(self._numbers.get(guess, ANY) for guess in played), DEEPEST)


def _total(least: Least) -> float:
    return least.total
