"""What some guesses would leave, by the reply that they get."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cowsbulls.core.entropy import bits
from cowsbulls.core.table import Sizes


class Split(NamedTuple):
    """`[guess, reply]`: the candidates `giving` each reply, and those `left` once it is given.

    The two differ only where a reply may be wrong, so that it also leaves words that give another.
    `chances` has the chance of each reply, if the candidates differ in weight.
    """

    giving: Sizes
    left: Sizes
    chances: NDArray[np.float64] | None = None

    @property
    def expected_left(self) -> NDArray[np.float64]:
        giving = self.giving if self.chances is None else self.chances
        return np.asarray((giving * self.left).sum(axis=1) / giving.sum(axis=1))

    @property
    def expected_bits(self) -> NDArray[np.float64]:
        """The mean of log2(before / after): the replies' entropy, less what the overlap costs."""
        if self.chances is not None:
            return bits(self.chances)
        overlap = np.log2(np.maximum(self.left, 1) / np.maximum(self.giving, 1))
        cost = (self.giving * overlap).sum(axis=1) / self.giving.sum(axis=1)
        return np.asarray(np.maximum(bits(self.giving) - cost, 0.0))
