"""A strategy's row in the summary of a comparison."""

import math
from typing import NamedTuple

import numpy as np

from cowsbulls.analysis.walk import Record
from cowsbulls.core.words import WordList


class Score(NamedTuple):
    """A row of the summary. With chance, `total` is that of the average trial, rounded."""

    strategy: str
    opener: str  # empty if it varies
    total: int
    mean: float
    worst: int
    # A 95% interval for the mean. With no chance it is the mean; one trial gives none.
    mean_low: float | None
    mean_high: float | None
    weighted_mean: float | None

    @property
    def interval(self) -> tuple[float, float] | None:
        """The interval, if it has any width."""
        low, high = self.mean_low, self.mean_high
        return None if low is None or high is None or low == high else (low, high)


def student_95(freedom: int) -> float:
    """The half-width, in standard errors, of a 95% interval by Student's t."""
    # With t = sqrt(freedom) * tan(angle), the angle's density is cos(angle) ** (freedom - 1).
    angles = np.linspace(0, math.pi / 2, 20_001)
    mass = np.cumsum(np.cos((angles[1:] + angles[:-1]) / 2) ** (freedom - 1))
    return math.sqrt(freedom) * math.tan(np.interp(0.95 * mass[-1], mass, angles[1:]))


def score_of(name: str, record: Record, words: WordList) -> Score:
    lengths, trials = record.lengths, len(record.walks)
    total = int(lengths.sum())
    mean = total / lengths.size
    low, high = (None, None) if record.chance else (mean, mean)
    if trials > 1:
        # Games may share draws, but trials do not.
        error = float(lengths.mean(axis=1).std(ddof=1)) / math.sqrt(trials)
        reach = student_95(trials - 1) * error
        low, high = max(1.0, mean - reach), mean + reach
    weighted = None
    if words.weights is not None:
        weights = np.array([words.weights[secret] for secret in words.secrets])
        weighted = float(np.average(lengths.mean(axis=0), weights=weights / weights.max()))
    openers = {guess for walk in record.walks for guess in walk.guess[walk.turn == 1]}
    opener = openers.pop() if len(openers) == 1 else ""
    return Score(name, opener, round(total / trials), mean, int(lengths.max()), low, high, weighted)
