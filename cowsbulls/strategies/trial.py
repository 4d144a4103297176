"""What a strategy can reach while it is on trial: a generator, and the moves already worked out."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar, cast

import numpy as np

from cowsbulls.core.errors import RulesError
from cowsbulls.core.rules import is_whole

Result = TypeVar("Result")

_MOST_RECALLED = 30_000  # each holds a position, and chance makes ever new ones


@dataclass
class Trial:
    """One seeded run of a strategy. The generator is made when the strategy first wants it."""

    seed: int | None
    number: int
    memo: dict[Hashable, Any] | None
    generator: "np.random.Generator | None" = None


_CURRENT: ContextVar[Trial | None] = ContextVar("trial", default=None)


@contextmanager
def on_trial(
    seed: int | None, number: int = 0, memo: dict[Hashable, Any] | None = None
) -> Iterator[Trial]:
    if seed is not None and not (is_whole(seed) and seed >= 0):
        raise RulesError(f"The seed is a whole number from 0 up, not {seed!r}.")
    trial = Trial(seed, number, memo)
    token = _CURRENT.set(trial)
    try:
        yield trial
    finally:
        _CURRENT.reset(token)


def chance() -> "np.random.Generator":
    """The NumPy generator from which a strategy should draw. Call this inside each move.

    Within `compare` and `play_out` it follows their `seed`, and using it tells `compare` to run
    several trials and give an interval. Anywhere else it is unseeded.

    >>> import cowsbulls as cb
    >>> def any_word(position):
    ...     return cb.chance().choice(position.candidates)
    >>> cb.play_out(any_word, "bond", seed=1) == cb.play_out(any_word, "bond", seed=1)
    True
    """
    trial = _CURRENT.get()
    if trial is None:
        return np.random.default_rng()
    if trial.generator is None:
        seeds = np.random.SeedSequence(trial.seed, spawn_key=[trial.number])
        trial.generator = np.random.default_rng(seeds)
    return trial.generator


def recall(key: Hashable, work: Callable[[], Result]) -> Result:
    """The result of `work`, done once in a comparison however many games ask for it."""
    trial = _CURRENT.get()
    if trial is None or trial.memo is None:
        return work()
    if key not in trial.memo:
        if len(trial.memo) >= _MOST_RECALLED:
            trial.memo.clear()
        trial.memo[key] = work()
    return cast(Result, trial.memo[key])
