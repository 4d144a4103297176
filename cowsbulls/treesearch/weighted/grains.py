"""Chances as whole numbers, so that a total is the same in whatever order it is summed."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cowsbulls.core.weights import Chances

# A total of a tree 1,000 guesses deep must fit in the 53 bits of a float.
_BITS = 42


class Grains(NamedTuple):
    """Secret `i` weighs `counts[i] * size`: about 1 on average, as it does with no weights."""

    counts: NDArray[np.int64]
    size: float

    @classmethod
    def of(cls, chances: Chances) -> "Grains":
        counts = np.ceil(chances * 2.0**_BITS).astype(np.int64)
        return cls(counts, 2.0 ** (len(chances).bit_length() - _BITS))
