"""Greedy strategies: one metric over part sizes, on one shared mechanism."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cowsbulls.core.position import Position
from cowsbulls.core.table import Indices, Sizes
from cowsbulls.core.words import WordList

Metric = Callable[[Sizes], NDArray[Any]]

TIE = 1e-9


@dataclass(frozen=True)
class Greedy:
    """Plays the guess whose part sizes score least. Ties go to a candidate, then to list order."""

    metric: Metric
    name: str
    candidates_only: bool = False

    def __call__(self, position: Position) -> str:
        return self.leaders(position, 1)[0]

    def restricted(self) -> "Greedy":
        """The same metric, choosing among the candidates alone."""
        return replace(self, name=f"{self.name}-candidates", candidates_only=True)

    def leaders(self, position: Position, count: int) -> list[str]:
        """Up to `count` guesses, the best first."""
        position.require_candidates()
        rows = self.choose(position.words, position.indices, count)
        return [position.words.secrets[row] for row in rows]

    def choose(self, words: WordList, candidates: Indices, count: int = 1) -> list[int]:
        """The rows of up to `count` guesses for these candidates, the best first."""
        guesses = candidates if self.candidates_only else np.arange(len(words))
        sizes = words.part_sizes(candidates, candidates if self.candidates_only else None)
        scores = np.array(self.metric(sizes), float)
        is_candidate = sizes[:, -1] > 0
        # An outsider that leaves every candidate in one part would be played for ever.
        scores[~is_candidate & (sizes.max(axis=-1) == len(candidates))] = np.inf
        chosen: list[int] = []
        while len(chosen) < count and (least := scores.min()) < np.inf:
            tied = np.flatnonzero(scores <= least + TIE)
            pick = tied[is_candidate[tied].argmax()]
            chosen.append(int(guesses[pick]))
            scores[pick] = np.inf
        return chosen


def greedy(metric: Metric) -> Greedy:
    """Make a strategy of a metric: part sizes `[guess, reply]` in, a score a guess out."""
    return Greedy(metric, metric.__name__)


def squares(sizes: Sizes) -> NDArray[Any]:
    return np.asarray((sizes * sizes).sum(axis=-1))


def bits(sizes: Sizes) -> NDArray[np.float64]:
    """The information that each guess is expected to give."""
    total = sizes.sum(axis=-1)
    left = (sizes * np.log2(np.maximum(sizes, 1))).sum(axis=-1)
    return np.asarray(np.log2(total) - left / total)


advanced = Greedy(squares, "advanced", candidates_only=True)
minimax = Greedy(lambda sizes: sizes.max(axis=-1), "minimax")
expected_size = Greedy(squares, "expected-size")
most_parts = Greedy(lambda sizes: -(sizes > 0).sum(axis=-1), "most-parts")
entropy = Greedy(lambda sizes: -bits(sizes), "entropy")
