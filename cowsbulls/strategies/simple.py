"""Strategies that need no part sizes."""

import numpy as np

from cowsbulls.core.position import Position, check_playable
from cowsbulls.strategies.trial import chance


def simple(position: Position) -> str:
    """The first candidate in list order."""
    check_playable(position)
    return position.words.secrets[int(position.indices[0])]


def random(position: Position) -> str:
    """Any candidate, each as likely as another."""
    check_playable(position)
    place = chance().integers(len(position.indices))
    return position.words.secrets[int(position.indices[place])]


def first_clash(position: Position) -> str:
    """The candidate that gives different replies to the longest run from the top of the list."""
    check_playable(position)
    candidates = position.indices
    # No run is longer than there are replies.
    rows = position.words.rows(candidates[: len(position.rules.replies)], candidates)
    unbroken = np.ones(len(candidates), bool)
    run = np.zeros(len(candidates), int)
    for count, row in enumerate(rows):
        unbroken &= (rows[:count] != row).all(axis=0)
        run += unbroken
    return position.words.secrets[int(candidates[run.argmax()])]
