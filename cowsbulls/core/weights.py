"""How often people pick each secret."""

import math
import sys
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import cast

import numpy as np
from numpy.typing import NDArray

from cowsbulls.core.errors import WordListError
from cowsbulls.core.letters import normalise
from cowsbulls.core.table import Indices, even_sample

Chances = NDArray[np.float64]  # one for each of some secrets, adding up to 1

# What a sure win on this guess is worth, in bits.
WIN_BITS = 2.5
# A secret that weighs nothing must still be found, so a greedy choice gives it this share of the
# heaviest.
LEAST_SHARE = 1e-6


def totals_of(
    words: Iterable[str], weights: Mapping[str, float], turkish: bool
) -> dict[str, float]:
    """Each word's weight, in order, from a caller's counts. Two spellings of a word add up."""
    if not hasattr(weights, "items"):
        raise WordListError("The weights map each word to a count, as in {'cold': 3}.")
    totals = dict.fromkeys(words, 0.0)
    for word, weight in weights.items():
        if not isinstance(word, str):
            raise WordListError(f"A word with a weight is text, not {type(word).__name__}.")
        if isinstance(weight, np.generic):  # its truth values are no numbers, and its floats narrow
            weight = weight.item()
        if not isinstance(weight, Real) or not 0 <= cast(float, weight) <= sys.float_info.max:
            raise WordListError(f"The weight of {word!r} must be 0 or more, not {weight!r}.")
        if (secret := normalise(word, turkish)) in totals:
            totals[secret] += float(weight)
    return totals


def weigh(secrets: Iterable[str], weights: Mapping[str, float], turkish: bool) -> dict[str, float]:
    """`totals_of` for the secrets of a list, which must have some weight between them."""
    totals = totals_of(secrets, weights, turkish)
    if not any(totals.values()):
        raise WordListError("The weights give no secret of the list a count above 0.")
    if sum(totals.values()) == math.inf:
        raise WordListError("The weights are too large to add up.")
    return totals


def chances_of(weights: NDArray[np.float64]) -> Chances | None:
    """None if the weights are all alike. Secrets that all weigh 0 are alike too."""
    if not len(weights) or weights.min() == weights.max():
        return None
    return np.asarray(weights / weights.sum())


def floored(weights: NDArray[np.float64]) -> Chances:
    """Chances by which a greedy choice does not lose sight of any secret."""
    shares = np.maximum(weights / (weights.max() or 1), LEAST_SHARE)
    return np.asarray(shares / shares.sum())


def fair_sample(
    rows: Indices, chances: Chances | None, count: int
) -> tuple[Indices, Chances | None]:
    """`even_sample`, but half of it is the likeliest rows. The rest stand in for those left out."""
    if chances is None or len(rows) <= count:
        return even_sample(rows, count), chances
    order = np.argsort(-chances, kind="stable")
    heavy, light = order[: count // 2], np.sort(order[count // 2 :])
    some = even_sample(light, count - len(heavy))
    weights = chances.copy()
    if sampled := chances[some].sum():
        weights[some] = chances[some] / sampled * chances[light].sum()
    kept = np.sort(np.concatenate([heavy, some]))
    return rows[kept], chances_of(weights[kept])
