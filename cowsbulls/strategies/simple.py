"""Strategies that need no part sizes."""

import numpy as np

from cowsbulls.core.position import Position


def simple(position: Position) -> str:
    """The first candidate in list order."""
    position.require_candidates()
    return position.words.secrets[int(position.indices[0])]


def first_clash(position: Position) -> str:
    """The candidate that gives different replies to the longest run from the top of the list.

    The game's first version used this as a quick stand-in for `advanced`.
    """
    position.require_candidates()
    candidates = position.indices
    # No run is longer than there are replies.
    rows = position.words.rows(candidates[: len(position.rules.replies)], candidates)
    unbroken = np.ones(len(candidates), bool)
    run = np.zeros(len(candidates), int)
    for count, row in enumerate(rows):
        unbroken &= (rows[:count] != row).all(axis=0)
        run += unbroken
    return position.words.secrets[int(candidates[run.argmax()])]
