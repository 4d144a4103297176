"""How often people pick each secret."""

import math
import sys
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import cast

from cowsbulls.core.errors import WordListError
from cowsbulls.core.letters import normalise


def weigh(secrets: Iterable[str], weights: Mapping[str, float], turkish: bool) -> dict[str, float]:
    """Each secret's weight, in order, from a caller's counts. Two spellings of a word add up."""
    if not hasattr(weights, "items"):
        raise WordListError("The weights map each word to a count, as in {'cold': 3}.")
    totals = dict.fromkeys(secrets, 0.0)
    for word, weight in weights.items():
        if not isinstance(word, str):
            raise WordListError(f"A word with a weight is text, not {type(word).__name__}.")
        if not isinstance(weight, Real) or not 0 <= cast(float, weight) <= sys.float_info.max:
            raise WordListError(f"The weight of {word!r} must be 0 or more, not {weight!r}.")
        if (secret := normalise(word, turkish)) in totals:
            totals[secret] += float(weight)
    if not any(totals.values()):
        raise WordListError("The weights give no secret of the list a count above 0.")
    if sum(totals.values()) == math.inf:
        raise WordListError("The weights are too large to add up.")
    return totals
