"""Branch and bound for secrets with weights.

A set costs its weight plus the costs of its parts. Its members are kept heaviest first, and no tree
does better than to find them in that order: one with the first guess, one for each other reply
with the second, and so on. Weights are whole numbers here, so sums are exact in any order.
"""

from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from cowsbulls.treesearch.jit import kernel
from cowsbulls.treesearch.layout import BLOCK, EVERY

Ints = NDArray[np.int64]

# The cost of a set that no tree solves in time.
ENDLESS = 1 << 60
# Sets up to this size try every guess at any width.
SMALL = 6


class Work(NamedTuple):
    table: NDArray[np.uint8]
    slots: Ints  # for each code of the table, its reply from 0; the win is `replies`
    weights: Ints
    depths: Ints  # the fewest guesses for a set's heaviest member, its next, and so on
    keys: Ints  # two random numbers for each secret, summed to name a set
    cache: Ints  # three numbers an entry, shared between threads
    stop: Ints
    meter: Ints  # the effort so far, and that at which to give up
    guesses: int
    replies: int
    hard: bool
    least_share: float
    win_bits: float


_numba: Any = numba
_INT, _INTS = _numba.int64, _numba.int64[::1]
_WORK = _numba.types.NamedTuple(
    [_numba.uint8[:, :, ::1], *[_INTS] * 7, _INT, _INT, _numba.boolean, *[_numba.float64] * 2], Work
)
_ANY: Any = np.int64(-1)  # see kernels/solve.py


@kernel(_INTS(_WORK, _INTS, _INT, _INTS))
def bounds_of(work: Work, members: Ints, left: int, guesses: Ints) -> Ints:
    """A lower bound for each guess; ENDLESS if it tells nothing, or leaves too large a part."""
    table, slots, depths, win = work.table, work.slots, work.depths, work.replies
    weights, sizes = work.weights[members], np.empty(win + 1, np.int64)
    bounds, whole = np.empty(len(guesses), np.int64), weights.sum()
    for place, guess in enumerate(guesses):
        sizes[:] = 0
        bound, largest = whole, 0
        for i, member in enumerate(members):
            slot = slots[table[guess // BLOCK, member, guess % BLOCK]]
            if slot != win:
                bound += weights[i] * depths[sizes[slot]]
                sizes[slot] += 1
                largest = max(largest, sizes[slot])
        hopeless = largest == len(members) or (largest > 0 and depths[largest - 1] >= left)
        bounds[place] = ENDLESS if hopeless else bound
    work.meter[0] += 2 * len(guesses) * (len(members) + 5) + 200
    return bounds


@kernel(_INTS(_WORK, _INTS, _INTS))
def ranked(work: Work, members: Ints, guesses: Ints) -> Ints:
    """The places of the guesses, in the order in which the strategy `likely` prefers them."""
    table, slots, win = work.table, work.slots, work.replies
    weights = work.weights[members]
    shares = np.maximum(weights / max(weights[0], 1), work.least_share)
    shares /= shares.sum()
    parts, scores = np.empty(win + 1), np.empty(len(guesses), np.int64)
    for place, guess in enumerate(guesses):
        parts[:] = 0
        for i, member in enumerate(members):
            parts[slots[table[guess // BLOCK, member, guess % BLOCK]]] += shares[i]
        score = -work.win_bits * parts[win]
        for part in parts:
            if part > 0:
                score += part * np.log2(part)
        # Rounding lets equal scores tie, and a tie goes to the first guess.
        scores[place] = round(score * 1e9) * len(guesses) + place
    work.meter[0] += 2 * len(guesses) * (len(members) + 60)
    return np.argsort(scores)


@kernel(_numba.types.UniTuple(_INTS, 3)(_WORK, _INTS, _INT))
def _split(work: Work, members: Ints, guess: int) -> tuple[Ints, Ints, Ints]:
    """The members by reply, where each reply's part starts and ends, and its lower bound."""
    column, win = work.table[guess // BLOCK, :, guess % BLOCK], work.replies
    ends, costs = np.zeros(win + 2, np.int64), np.zeros(win + 1, np.int64)
    for member in members:
        slot = work.slots[column[member]]
        costs[slot] += work.weights[member] * work.depths[ends[slot + 1]]
        ends[slot + 1] += 1
    ends = np.cumsum(ends)
    grouped, free = np.empty_like(members), ends.copy()
    for member in members:
        slot = work.slots[column[member]]
        grouped[free[slot]] = member
        free[slot] += 1
    work.meter[0] += 6 * len(members) + 600
    return grouped, ends[:-1], costs[:-1]


@kernel(_numba.types.UniTuple(_INT, 2)(_WORK, _INTS, _INT, _INT, _INT, _INT))
def solve(
    work: Work, members: Ints, left: int, width: int, limit: int, only: int
) -> tuple[int, int]:
    """The least cost within `left` guesses and its guess; or a bound of `limit` or more, and -1.

    `only` is the guess to begin with, or -1 for any. Once the meter has run out, it means nothing.
    """
    n, weights, depths, cache = len(members), work.weights, work.depths, work.cache
    if work.stop[0]:
        work.meter[1] = -1
    if depths[n - 1] > left or work.meter[0] > work.meter[1]:
        return ENDLESS, -1
    if only < 0:
        left = min(left, n)
        width = EVERY if n <= SMALL else width
    whole = floor = outside = 0
    home = key = (left << 12 | width) * 0x2545F4914F6CDD1D
    for i, member in enumerate(members):
        whole += weights[member]
        floor += weights[member] * depths[i]
        outside += weights[member] * depths[i + 1]  # a guess that cannot win finds none at once
        home += work.keys[2 * member]
        key += work.keys[2 * member + 1]
    if n <= 2 and only < 0:
        return floor, members[0]
    home = home % (len(cache) // 3) * 3
    # An entry that two threads wrote at once fails this check, as another set's does.
    known, best = cache[home + 1], cache[home + 2]
    if only < 0 and cache[home] == key ^ known ^ best << 47:
        if best >= 0:
            return known, best
        floor = known
    if floor >= limit:
        return floor, -1

    # A proof tries the candidates first, as they often leave the other guesses no hope.
    staged = width == EVERY and whole > 0 and only < 0 and not work.hard
    least, best = ENDLESS, -1
    for stage in range(1 + staged):
        if stage and max(outside, floor) >= limit:
            least = min(least, outside)
            break
        if only >= 0:
            guesses, bounds = np.full(1, only), np.zeros(1, np.int64)
        else:
            guesses = members if work.hard or stage < staged else np.arange(work.guesses)
            bounds = bounds_of(work, members, left, guesses)
        if stage:
            bounds[members] = ENDLESS
        if bounds.min() >= limit:
            least = min(least, bounds.min())
            continue
        # Which guesses a width tries must not depend on the limit.
        hopeful = bounds < (limit if width == EVERY else ENDLESS)
        for place in range(len(bounds)):
            if not hopeful[place]:
                least = min(least, bounds[place])
        guesses, bounds = guesses[hopeful], bounds[hopeful]
        order = ranked(work, members, guesses)
        for place in order if width == EVERY else order[:width]:
            guess, total = guesses[place], bounds[place]
            if total < limit and floor < limit:
                grouped, ends, costs = _split(work, members, guess)
                total, sizes = whole + costs.sum(), ends[1:] - ends[:-1]
                # A first round asks each part only whether its bound can be met. Small parts are
                # cheap, and leave the large ones a closer limit.
                parts = np.argsort(sizes)
                for step in range(len(parts) if limit == ENDLESS else 0, 2 * len(parts)):
                    part = parts[step % len(parts)]
                    if total >= limit:
                        break
                    if sizes[part] < left and (sizes[part] <= 2 or costs[part] == 0):
                        continue
                    allowed = costs[part] + (1 if step < len(parts) else limit - total)
                    some = grouped[ends[part] : ends[part + 1]]
                    cost = solve(work, some, left - 1, width, allowed, _ANY)[0]
                    total, costs[part] = total + cost - costs[part], cost
                if work.meter[0] > work.meter[1]:
                    return ENDLESS, -1
                if total < limit:
                    limit, best = total, guess
            least = min(least, total)
    least = limit if best >= 0 else max(least, floor)
    if only < 0:
        cache[home], cache[home + 1], cache[home + 2] = key ^ least ^ best << 47, least, best
    return least, best
