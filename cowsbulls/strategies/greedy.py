"""Greedy strategies: one metric over part sizes, on one shared mechanism."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from cowsbulls.core.entropy import n_log_n
from cowsbulls.core.errors import StrategyError
from cowsbulls.core.position import Position, check_playable
from cowsbulls.core.rules import check_flag
from cowsbulls.core.table import BLOCK, Indices, Sizes, count_block, reply_codes
from cowsbulls.core.words import WordList
from cowsbulls.strategies.trial import recall

Metric = Callable[[Sizes], NDArray[Any]]

TIE = 1e-9


@dataclass(frozen=True)
class Greedy:
    """Plays the guess whose part sizes score least. Ties go to a candidate, then to list order."""

    metric: Metric
    name: str
    candidates_only: bool = False

    def __call__(self, position: Position) -> str:
        check_playable(position)
        choose = partial(self.choose, position.words, position.indices)
        # A metric of the user's may draw by chance, or not be hashable.
        rows = recall((self, position), choose) if self.is_built_in else choose()
        return position.words.secrets[rows[0]]

    def __repr__(self) -> str:
        return f"<greedy strategy {self.name}>"

    def restricted(self) -> "Greedy":
        """The same metric, choosing among the candidates alone."""
        if self.candidates_only:
            return self
        return replace(self, name=f"{self.name}-candidates", candidates_only=True)

    def leaders(self, position: Position, count: int) -> list[str]:
        """Up to `count` guesses, the best first."""
        position.require_candidates()
        rows = self.choose(position.words, position.indices, count)
        return [position.words.secrets[row] for row in rows]

    def choose(self, words: WordList, candidates: Indices, count: int = 1) -> list[int]:
        """The rows of up to `count` guesses for these candidates, the best first."""
        pool = candidates if self.candidates_only else None
        if count == 1 and len(candidates) <= BLOCK and self.is_built_in:
            # Most positions are small. The choice is the same as below, by a shorter road.
            if (row := _perfect(words, candidates)) is not None:
                return [row]
            sizes = count_block(words.rows(candidates, pool), reply_codes(words.rules))
            chosen = [least(self.metric(sizes), sizes[:, -1])]
        else:
            chosen = self._ranked(words.part_sizes(candidates, pool), len(candidates), count)
        return chosen if pool is None else pool[chosen].tolist()

    @property
    def is_built_in(self) -> bool:
        return self.metric in _OUR_METRICS

    def _ranked(self, sizes: Sizes, left: int, count: int) -> list[int]:
        is_candidate = sizes[:, -1] > 0
        # An outsider that leaves every candidate in one part would be played for ever.
        rows = np.flatnonzero(is_candidate | (sizes.max(axis=-1) < left))
        scores, is_candidate = self._checked_scores(sizes)[rows], is_candidate[rows]
        if count == 1:
            return [int(rows[least(scores, is_candidate)])]
        values, which = np.unique(scores, return_inverse=True)
        ranks = np.cumsum([0, *(values[1:] > _with_tie(values[:-1]))])
        order = np.lexsort((~is_candidate, ranks[which]))
        return list(map(int, rows[order[: max(count, 0)]]))

    def _checked_scores(self, sizes: Sizes) -> NDArray[Any]:
        result = self.metric(sizes)
        scores = np.asarray(result)
        if scores.dtype.kind not in "biuf":
            kind = f"{scores.dtype} values" if scores.ndim else type(result).__name__
            raise StrategyError(f"the metric {self.name} must return real numbers, not {kind}.")
        if scores.shape != sizes.shape[:1]:
            raise StrategyError(
                f"the metric {self.name} got sizes [guess, reply] of shape {sizes.shape} and must "
                f"return one score a guess, not the shape {scores.shape}. Reduce with axis=-1."
            )
        if np.isnan(scores).any():
            raise StrategyError(
                f"the metric {self.name} returned NaN. Many sizes are 0, so guard any log or "
                "division, as in np.log2(np.maximum(sizes, 1))."
            )
        return scores


def _with_tie(scores: NDArray[Any]) -> NDArray[Any]:
    return scores + TIE if scores.dtype.kind == "f" else scores


def least(scores: NDArray[Any], is_candidate: NDArray[Any]) -> int:
    """The place of the least score. Ties go to a candidate, then to the first."""
    tied = (scores <= _with_tie(scores.min())).nonzero()[0]
    return int(tied[is_candidate[tied].argmax()])


def _perfect(words: WordList, candidates: Indices) -> int | None:
    """The first candidate that tells all the others apart. None of our metrics can do better."""
    if len(candidates) <= 2:
        return int(candidates[0])
    if len(candidates) > len(words.rules.replies):
        return None
    for row, codes in zip(candidates, words.rows(candidates, candidates).T.tolist(), strict=True):
        if len(set(codes)) == len(codes):
            return int(row)
    return None


@overload
def greedy(metric: Metric, *, candidates_only: bool = False) -> Greedy: ...
@overload
def greedy(*, candidates_only: bool = False) -> Callable[[Metric], Greedy]: ...
def greedy(
    metric: Metric | None = None, *, candidates_only: bool = False
) -> Greedy | Callable[[Metric], Greedy]:
    """Make a strategy of a metric. Use as `@greedy` or `@greedy(candidates_only=True)`.

    Parameters
    ----------
    metric : takes the part sizes, an array `[guess, reply]`, and returns a score for each
        guess. The least is played. It must keep no memory between calls.
    candidates_only : choose only among the words that could be the secret.

    >>> import cowsbulls as cb
    >>> @cb.greedy
    ... def largest(sizes):
    ...     return sizes.max(axis=-1)
    >>> largest(cb.start())
    'tans'
    """
    check_flag("candidates_only", candidates_only)

    def decorate(metric: Metric) -> Greedy:
        if not callable(metric):
            raise StrategyError(f"A metric is a function, not {type(metric).__name__}.")
        return Greedy(metric, getattr(metric, "__name__", "metric"), candidates_only)

    return decorate if metric is None else decorate(metric)


# Each of these prefers any split to none, so it needs no guard against useless guesses.
# They get their sizes in bytes when the candidates number at most BLOCK, and stay narrow.


def largest_part(sizes: Sizes) -> NDArray[Any]:
    """After Knuth."""
    return np.asarray(sizes.max(axis=-1))


def squares(sizes: Sizes) -> NDArray[Any]:
    """After Irving: in proportion to the candidates left on average."""
    wide = np.promote_types(sizes.dtype, np.uint16)
    return np.asarray(np.square(sizes, dtype=wide).sum(axis=-1, dtype=wide))


def empty_parts(sizes: Sizes) -> NDArray[Any]:
    """After Kooi: the fewer replies go unused, the more parts there are."""
    return np.asarray((sizes == 0).view(np.uint8).sum(axis=-1, dtype=np.uint8))


def bits_left(sizes: Sizes) -> NDArray[Any]:
    """After Neuwirth: the information still missing after the reply, on average."""
    return n_log_n(sizes) / int(sizes[0].sum())


_OUR_METRICS = (largest_part, squares, empty_parts, bits_left)

advanced = Greedy(squares, "advanced", candidates_only=True)
minimax = Greedy(largest_part, "minimax")
expected_size = Greedy(squares, "expected-size")
most_parts = Greedy(empty_parts, "most-parts")
entropy = Greedy(bits_left, "entropy")
