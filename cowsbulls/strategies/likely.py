"""`likely`: playing for the words that people really pick."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from cowsbulls.core.entropy import bits
from cowsbulls.core.position import Position, check_playable
from cowsbulls.core.table import reply_codes, weigh_parts
from cowsbulls.core.weights import WIN_BITS, Chances, floored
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
    return words.secrets[least(scores(shares), shares[:, -1] > 0)]


def scores(shares: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each guess, from the chances `[guess, reply]`, the win last. The least is played."""
    return np.asarray(-bits(shares) - WIN_BITS * shares[:, -1])


def by_information(position: Position, chances: Chances) -> list[str]:
    """The list's secrets, by what each tells as a guess. Ties go to the likelier candidate."""
    words, rows = position.words, position.indices
    shares = weigh_parts(words.table.blocks(rows), chances, reply_codes(words.rules))
    sizes = words.part_sizes(rows)
    order = np.lexsort(
        (-bits(sizes).round(9), -sizes[:, -1], -shares[:, -1], -bits(shares).round(9))
    )
    return [words.secrets[row] for row in order]
