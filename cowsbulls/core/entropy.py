"""How much a guess tells, from the parts that it makes. The parts lie along the last axis."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_COUNTS = np.arange(1 << 16)
_N_LOG_N = _COUNTS * np.log2(np.maximum(_COUNTS, 1))
_PAIRED = 100
_PAIRS = np.add.outer(_N_LOG_N[:_PAIRED], _N_LOG_N[:_PAIRED]).ravel()


def n_log_n(sizes: NDArray[Any]) -> NDArray[np.float64]:
    """The sum of n log2 n over parts given as counts or weights. The less, the more is told."""
    most = sizes.max(initial=0)
    if sizes.dtype.kind == "f" or sizes.ndim != 2 or most >= len(_N_LOG_N):
        return np.asarray((sizes * np.log2(np.where(sizes > 0, sizes, 1.0))).sum(axis=-1))
    parts, table = sizes.T, _N_LOG_N
    total = np.zeros(len(sizes))
    if most < _PAIRED:
        # Look-ups are the cost here, so do two parts in one.
        if len(parts) % 2:
            total += table.take(parts[-1])
        table, parts = _PAIRS, parts[:-1:2] * np.uint16(_PAIRED) + parts[1::2]
    for part in parts:
        total += table.take(part)
    return total


def bits(sizes: NDArray[Any]) -> NDArray[np.float64]:
    """The information that a guess is expected to give."""
    total = sizes.sum(axis=-1)
    # Rounding could leave a guess that tells nothing just below zero.
    return np.asarray(np.maximum(np.log2(total) - n_log_n(sizes) / total, 0.0))
