"""Playing on when no listed word fits: the guess that tells most about every cause at once."""

from dataclasses import replace

import numpy as np

from cowsbulls.coach.account import Account, as_played
from cowsbulls.coach.outlook import quick_guess, spread
from cowsbulls.coach.reach import Reach, Weights, reach_of
from cowsbulls.coach.rereading import Loader, misfits
from cowsbulls.core.entropy import bits
from cowsbulls.core.errors import NoCandidates
from cowsbulls.core.position import Position
from cowsbulls.core.table import BLOCK, Indices, count_parts, reply_codes, reply_table

# Past these numbers, fixed samples stand in for the words of one weight and for the guesses.
MOST_ALIKE = BLOCK
MOST_GUESSES = 2_500
# What a certain win is worth, in bits, beside what a guess tells.
WIN_BITS = 1.0


def suspects(position: Position) -> tuple[str, ...]:
    """The secrets that fit every reply but at most one, sorted."""
    rows = np.flatnonzero(misfits(position.words, position.turns).sum(axis=0) <= 1)
    return tuple(position.words.secrets[row] for row in rows)


def play_on(position: Position, *, wider: Loader | None = None) -> str:
    """A strategy that finds the word even when no listed word fits the replies."""
    played = as_played(position)
    if played.solved:
        return played.turns[-1].guess
    if len(played.indices):
        return quick_guess(played.words, played.indices)
    known = isinstance(position, Account) and wider is None
    reach = position.reach if known else reach_of(played.words, wider)
    weights = reach.weigh(played.turns) * reach.sayable
    if not weights.any():
        raise NoCandidates(
            f"No {played.words.noun} that the computer may say fits {played.describe()}, "
            "even if one reply was wrong."
        )
    guesses = _guesses(reach, weights.sum(axis=0))
    return reach.words[guesses[_worth(reach, weights, guesses).argmax()]]


def _guesses(reach: Reach, weights: Weights) -> Indices:
    """The rows worth asking, the likeliest first."""
    allowed = reach.legal if weights[: len(reach.home)].any() else reach.sayable
    rows = np.flatnonzero(allowed & (weights > 0))
    rows = rows[np.argsort(-weights[rows], kind="stable")[: MOST_GUESSES // 2]]
    others = np.flatnonzero(allowed & reach.everyday & (weights == 0))
    return np.concatenate([rows, spread(others, MOST_GUESSES - len(rows))])


def _worth(reach: Reach, weights: Weights, guesses: Indices) -> Weights:
    codes = reply_codes(replace(reach.home.rules, repeats="every"))
    sizes = np.zeros((len(guesses), len(codes)))
    for rule, row in zip(reach.counting, weights, strict=True):
        for weight in np.unique(row[row > 0]):
            alike = np.flatnonzero(row == weight)
            some = spread(alike, MOST_ALIKE)
            table = reply_table(reach.letters[some], reach.letters[guesses], rule)
            sizes += count_parts([table], len(guesses), codes) * (weight * len(alike) / len(some))
    return np.round(bits(sizes) + WIN_BITS * sizes[:, -1] / weights.sum(), 9)
