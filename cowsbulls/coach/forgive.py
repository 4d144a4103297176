"""Playing on when no listed word fits: the guess that tells most about every cause at once."""

import math
from dataclasses import replace
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from cowsbulls.coach.account import Account, account
from cowsbulls.coach.outlook import quick_guess
from cowsbulls.coach.reach import Reach, Weights
from cowsbulls.coach.rereading import Loader
from cowsbulls.core.entropy import bits
from cowsbulls.core.errors import NoCandidates
from cowsbulls.core.position import Position
from cowsbulls.core.rules import Repeats
from cowsbulls.core.table import BLOCK, Indices, count_block, even_sample, reply_codes, reply_table

# Past these numbers, fixed samples stand in for the guesses and for the words of one weight: from
# FEWEST_ALIKE to BLOCK of those, by their share of the whole.
MOST_GUESSES = 2_500
FEWEST_ALIKE = 40
# A win saves a guess, which tells about this many bits.
WIN_BITS = 2.0
# After so many turns the likely causes have had their chance. Evening out the weights, and caring
# less for a lucky win, then shortens the longest games at little cost to the mean.
LATE = 7
LATE_WIN_BITS = 1.3
# While the word may be listed, a barred repeat is asked only if it has this chance of winning.
LIKELY = 0.3


def play_on(position: Position, *, wider: Loader | None = None) -> str:
    """The next guess in `position`: a strategy that goes on when no listed word fits.

    It then looks among the words of `account`: those only on the wide list, those that repeat a
    letter, and those that need one reply to be wrong. So the guess may be off the list or asked
    before, and may repeat a letter. `wider` is as in `repairs`. It raises `NoCandidates` when no
    word is left that the computer may say.

    >>> import cowsbulls as cb
    >>> game = cb.start()
    >>> while not game.solved:
    ...     guess = cb.play_on(game)
    ...     game = game.after(guess, cb.score(guess, "tree"))
    >>> game.turns[-1].guess
    'tree'
    """
    game = account(position, wider=wider)
    if game.solved:
        return game.turns[-1].guess
    if not isinstance(game, Account):
        return quick_guess(game.words, game.indices)
    reach, weights = game.reach, game.weights
    if not weights.any():
        raise NoCandidates(
            f"No {game.words.noun} that the computer may say fits {game.describe()}, "
            "even if one reply was wrong."
        )
    late = len(game.turns) >= LATE
    weights = np.sqrt(weights) if late else weights
    weights /= weights.sum()
    chances = weights.sum(axis=0)
    guesses = _guesses(reach, chances, reach.asked(game.turns))
    worth = (LATE_WIN_BITS if late else WIN_BITS) * chances[guesses]
    # The two rules score a guess without a repeat alike.
    repeats = reach.repeats[guesses]
    for some, by_rule in (~repeats, [chances]), (repeats, weights):
        if some.any():
            rules = zip(reach.counting, by_rule, strict=False)
            worth[some] += bits(reduce(np.add, (_parts(reach, guesses[some], *r) for r in rules)))
    return reach.words[int(guesses[np.round(worth, 9).argmax()])]


def _guesses(reach: Reach, chances: Weights, asked: NDArray[np.bool_]) -> Indices:
    """The rows worth asking, the likeliest first. At least one of them may be the word."""
    allowed = reach.sayable.copy()
    if (chances * ~asked)[: len(reach.home)].any():
        allowed &= reach.legal | (chances > LIKELY)
    # To be asked a word again looks like a fault, so it has to be likelier than all the rest.
    if chances[asked].sum() < 0.5:
        allowed &= ~asked
    rows = np.flatnonzero(allowed & (chances > 0))
    rows = rows[np.argsort(-chances[rows], kind="stable")[: MOST_GUESSES // 2]]
    others = np.flatnonzero(allowed & reach.everyday & (chances == 0))
    return np.concatenate([rows, even_sample(others, MOST_GUESSES - len(rows))])


def _parts(reach: Reach, guesses: Indices, rule: Repeats, weights: Weights) -> Weights:
    """`[guess, reply]`: the weight of the words that would give each reply."""
    codes = reply_codes(replace(reach.home.rules, repeats="every"))
    sizes = np.zeros((len(codes), len(guesses))).T
    # There are only a few different weights, and counting in bytes is quicker than adding floats.
    kinds = sorted(set(weights[weights > 0].tolist()))
    alike = [np.flatnonzero(weights == weight) for weight in kinds]
    shares = [weights[rows].sum() for rows in alike]
    samples = [
        even_sample(rows, min(BLOCK, FEWEST_ALIKE + math.ceil(BLOCK * share)))
        for rows, share in zip(alike, shares, strict=True)
    ]
    if samples:
        table = reply_table(reach.letters[np.concatenate(samples)], reach.letters[guesses], rule)
        for rows, share in zip(samples, shares, strict=True):
            sizes += count_block(table[: len(rows)], codes) * (share / len(rows))
            table = table[len(rows) :]
    return sizes
