"""`likely`: playing for the words that people really pick."""

from functools import partial

import numpy as np

from cowsbulls.core.entropy import bits
from cowsbulls.core.position import Position, check_playable
from cowsbulls.core.table import reply_codes, weigh_parts
from cowsbulls.strategies.greedy import least
from cowsbulls.strategies.trial import recall

# What a sure win on this guess is worth, in bits.
WIN_BITS = 2.5
# A secret that weighs nothing must still be found, so it gets this share of the heaviest.
_LEAST_SHARE = 1e-6


def likely(position: Position) -> str:
    """The most information by the list's weights, plus a bonus for the chance of winning now."""
    check_playable(position)
    # Lists that differ only in their weights are equal, so the key holds these very ones.
    return recall((likely, position, id(position.words)), partial(_choose, position))


def _choose(position: Position) -> str:
    words, known = position.words, position.words.weights
    weights = np.array([known[word] if known else 1.0 for word in position.candidates])
    weights = np.maximum(weights / (weights.max() or 1), _LEAST_SHARE)
    if len(weights) <= 2:
        return position.candidates[int(weights.argmax())]
    blocks = words.table.blocks(position.indices)
    shares = weigh_parts(blocks, weights / weights.sum(), reply_codes(words.rules))
    wins = shares[:, -1]
    return words.secrets[least(-bits(shares) - WIN_BITS * wins, wins > 0)]
