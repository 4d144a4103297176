"""Playing on when one reply may have been wrong."""

import numpy as np

from cowsbulls.coach.outlook import quick_guess
from cowsbulls.coach.rereading import misfits
from cowsbulls.core.errors import NoCandidates
from cowsbulls.core.position import Position, check_position
from cowsbulls.core.table import Indices


def suspects(position: Position) -> tuple[str, ...]:
    """The secrets that fit every reply but at most one, sorted."""
    return tuple(position.words.secrets[row] for row in _suspect_rows(position))


def play_on(position: Position) -> str:
    """A strategy that survives one wrong reply, unless that reply is a false win.

    It trusts the replies while some word fits them all. After that the one slip is spent, so
    the rest is an honest game on the suspects, among which may be a word already asked.
    """
    check_position(position)
    if position.solved:
        return position.turns[-1].guess
    rows = position.indices if len(position.indices) else _suspect_rows(position)
    if not len(rows):
        raise NoCandidates(
            f"No {position.words.noun} fits {position.describe()}, even if one reply was wrong."
        )
    return quick_guess(position.words, rows)


def _suspect_rows(position: Position) -> Indices:
    return np.flatnonzero(misfits(position.words, position.turns).sum(axis=0) <= 1)
