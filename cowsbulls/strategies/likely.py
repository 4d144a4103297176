"""`likely`: playing for the words that people really pick."""

from functools import partial

import numpy as np

from cowsbulls.core.entropy import bits
from cowsbulls.core.position import Position, check_playable
from cowsbulls.core.table import reply_codes, weigh_parts
from cowsbulls.core.weights import WIN_BITS, floored
from cowsbulls.strategies.greedy import least
from cowsbulls.strategies.trial import recall


def likely(position: Position) -> str:
    """The most information by the list's weights, plus a bonus for the chance of winning now."""
    check_playable(position)
    return recall((likely, position), partial(_choose, position))


def _choose(position: Position) -> str:
    words, chances = position.words, position.chances
    weights = floored(np.ones(len(position.indices)) if chances is None else chances)
    if len(weights) <= 2:
        return position.candidates[int(weights.argmax())]
    blocks = words.table.blocks(position.indices)
    shares = weigh_parts(blocks, weights, reply_codes(words.rules))
    wins = shares[:, -1]
    return words.secrets[least(-bits(shares) - WIN_BITS * wins, wins > 0)]
