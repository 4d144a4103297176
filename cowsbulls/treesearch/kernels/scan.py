"""Passes over a set that measure every guess at once, a block to a vector."""

from typing import Any

import numpy as np

from cowsbulls.treesearch.kernels import lanes as v
from cowsbulls.treesearch.kernels.machine import (
    i32,
    inlined,
    native,
    opaque,
    prefetch,
    u8,
    u16,
)
from cowsbulls.treesearch.kernels.state import Work, column_of, halted, work
from cowsbulls.treesearch.layout import BLOCK, GROUP, LATER, NEVER

# Scores are in sixteenths of a guess, above a byte that tells apart unlike partitions.
GUESS_SCORE = 16 << 8
NO_SCORE = (1 << 31) - 1


def _likely_totals(sizes: Any) -> Any:
    """About what good trees need for sets of these sizes."""
    curve = sizes * (1.04 + 0.525 * np.log(np.maximum(sizes, 1))) + 0.25
    return np.where(sizes < 3, 2 * sizes - 1, curve)


# That curve as a sum of hinges: at each knot, the slope grows by the bend.
_KNOTS = np.array([1, 2, 3, 5, 8, 12, 18, 27, 40, 60, *(round(90 * 1.5**i) for i in range(18))])
_SLOPES = np.diff(_likely_totals(_KNOTS)) / np.diff(_KNOTS)
_BENDS = np.maximum(np.diff(np.round(np.array([1, *_SLOPES]) * 16)), 0).astype(np.int64) << 8

_low_bit = v.lookup([1 << code for code in range(8)])
_high_bit = v.lookup([0] * 8 + [1 << code for code in range(GROUP - 8)])
# Each counts two replies, one in each half of a byte.
_pair0, _pair1, _pair2, _pair3, _pair4, _pair5, _pair6 = (
    v.lookup([0, 0] * pair + [1, 16]) for pair in range(GROUP // 2)
)


@inlined
def more_room(room: int, reach: int, branches: int) -> int:
    """If some guesses can find `room` secrets of any subset at most, what one more can find."""
    return reach if room == 1 else 1 + room * branches


@inlined
def _later_codes(at: int, first: int) -> Any:
    """A block of replies, renumbered so that lookups see only the later group from `first`."""
    return v.smaller(v.subtract(v.load(u8(at), 0), first + LATER), 15)


@inlined
def first_replies(at: int) -> Any:
    """A block of replies, each as one bit if it is among the first eight."""
    return _low_bit(v.load(u8(at), 0))


@inlined
def later_parts(w: Work, block: int, rows: Any, n: int) -> Any:
    """`parts_made` for the replies after the first group."""
    zero = found = v.filled(u8(0), 0)
    for first in range(GROUP, w.replies, 8):
        seen, i = zero, 0
        while i < n:
            seen = v.either(seen, _low_bit(_later_codes(block + rows[i] * BLOCK, first)))
            i = opaque(i + 1)
        found = v.add(found, v.bits_set(seen))
    return found


@inlined
def parts_made(w: Work, block: int, ahead: int, rows: Any, n: int) -> Any:
    """How many parts each guess of a block makes. The next block is `ahead`."""
    low = high = v.filled(u8(0), 0)
    i = 0
    while i < n:
        at = block + rows[i] * BLOCK
        prefetch(at + ahead)
        codes = v.load(u8(at), 0)
        low, high = v.either(low, _low_bit(codes)), v.either(high, _high_bit(codes))
        i = opaque(i + 1)
    return v.add(later_parts(w, block, rows, n), v.add(v.bits_set(low), v.bits_set(high)))


@native
def count_parts(me: int, members: int, n: int, enough: int) -> int:
    """Fill `parts`, the win not counted, and return the most. It may stop at `enough`."""
    w, rows, parts = work(me), i32(members), u8(work(me).parts)
    most = v.filled(parts, 0)
    for guess in range(0, w.columns, BLOCK):
        found = parts_made(w, column_of(w, guess), BLOCK * w.secrets, rows, n)
        v.store(parts, guess, found)
        most = v.larger(most, found)
        if v.where_equal(most, enough):
            break
    w.effort += (n + 4) * (guess // 32 + 2) * (w.replies // (GROUP + 1) + 1)
    return int(v.greatest(most))


@inlined
def keep_candidates(w: Work, rows: Any, n: int, array: Any, other: int) -> None:
    """Give every guess that is no candidate the value `other`."""
    own = i32(w.scratch)
    for i in range(n):
        own[i] = array[rows[i]]
    for guess in range(0, w.columns, BLOCK):
        v.store(array, guess, other)
    for i in range(n):
        array[rows[i]] = own[i]


@inlined
def least_of_lanes(w: Work, lowest: Any) -> int:
    """Given each lane's least bound, note their mean `spread` and return the least of all."""
    least = v.least(lowest)
    w.spread = v.total(v.smaller(v.subtract(lowest, least), 255)) // BLOCK
    return int(least)


@inlined
def least_bound(w: Work) -> int:
    lowest = v.filled(i32(0), NEVER)
    for guess in range(0, w.columns, BLOCK):
        lowest = v.smaller(lowest, v.load(i32(w.bounds), guess))
    return least_of_lanes(w, lowest)


@inlined
def _add_pair(counts: Any, code: int, pair: Any, kept: int) -> None:
    at = code * BLOCK
    low, high = v.both(pair, 15), v.shift_down(pair, 4)
    v.store(counts, at, v.add(v.both(v.load(counts, at), kept), low))
    v.store(counts, at + BLOCK, v.add(v.both(v.load(counts, at + BLOCK), kept), high))


@inlined
def _count_sizes(w: Work, rows: Any, n: int, guess: int, counts: Any) -> None:
    """Fill `counts[reply, lane]` for a block of guesses."""
    column, ahead = column_of(w, guess), BLOCK * w.secrets
    for first in range(0, w.replies, GROUP):
        # Half a byte holds a count of 15.
        for start in range(0, n, 15):
            a = b = c = d = e = f = g = v.filled(u8(0), 0)
            i, end = start, min(n, start + 15)
            while i < end:
                at = column + rows[i] * BLOCK
                prefetch(at + ahead)
                codes = _later_codes(at, first) if first else v.load(u8(at), 0)
                a, b = v.add(a, _pair0(codes)), v.add(b, _pair1(codes))
                c, d = v.add(c, _pair2(codes)), v.add(d, _pair3(codes))
                e, f = v.add(e, _pair4(codes)), v.add(f, _pair5(codes))
                g = v.add(g, _pair6(codes))
                i = opaque(i + 1)  # unrolled, the counters would not fit in the registers
            kept = -1 if start else 0
            _add_pair(counts, first, a, kept)
            _add_pair(counts, first + 2, b, kept)
            _add_pair(counts, first + 4, c, kept)
            _add_pair(counts, first + 6, d, kept)
            _add_pair(counts, first + 8, e, kept)
            _add_pair(counts, first + 10, f, kept)
            _add_pair(counts, first + 12, g, kept)


@inlined
def _beyond(w: Work, counts: Any, size: int) -> Any:
    """How many secrets lie beyond the first `size` of their parts."""
    total = v.filled(counts, 0)
    for first in range(0, w.replies, GROUP):
        for code in range(GROUP):
            total = v.add(total, v.excess(v.load(counts, (first + code) * BLOCK), size))
    return v.filled(i32(0), total)


@inlined
def _measure(w: Work, rows: Any, n: int, left: int, scored: int, counts: Any) -> None:
    bounds, scores = i32(w.bounds), i32(w.scores)
    for guess in range(0, w.columns, BLOCK):
        if n > 255 and halted(w):
            return
        _count_sizes(w, rows, n, guess, counts)
        # A part has room for 1 secret at its first level, `branches` at the next, and so on.
        # Each secret beyond the room of a level costs one more guess.
        bound, room, level = v.filled(bounds, 2 * n), 1, 2
        while level < left and room < n - 1:
            free = w.hinge if level == 3 else w.knee if level == 4 else room
            bound = v.add(bound, _beyond(w, counts, free))
            room, level = more_room(room, w.reach, w.branches), level + 1
        # A guess that leaves all n together tells nothing, and would recurse for ever.
        hopeless = v.smaller(_beyond(w, counts, min(room, n - 1)), 1)
        v.store(bounds, guess, v.larger(bound, v.multiply(hopeless, NEVER)))
        if scored:
            shape = v.filled(counts, 0)
            for code in range(w.replies):
                at = u8(w.order)[code] * BLOCK
                shape = v.add(v.add(v.add(shape, shape), shape), v.load(counts, at))
            score = v.add(v.filled(scores, GUESS_SCORE), v.both(shape, 255))
            for knot in range(len(_BENDS)):
                if knot > 3 and 2 * _KNOTS[knot] > n:
                    break
                score = v.add(score, v.multiply(_beyond(w, counts, _KNOTS[knot]), _BENDS[knot]))
            v.store(scores, guess, v.larger(score, v.multiply(hopeless, NO_SCORE)))


@native
def measure_guesses(me: int, members: int, n: int, left: int, scored: int) -> int:
    """Fill `bounds` (and `scores`, lower is better) from the part sizes. Return the least bound."""
    w, rows = work(me), i32(members)
    bounds, scores = i32(w.bounds), i32(w.scores)
    if n > 255:
        _measure(w, rows, n, left, scored, u16(w.counts))
    else:
        _measure(w, rows, n, left, scored, u8(w.counts))
    # A candidate may win at once, which saves its own secret a guess.
    for i in range(n):
        if bounds[rows[i]] < NEVER:
            bounds[rows[i]] -= 1
            scores[rows[i]] -= GUESS_SCORE
    if w.hard:
        keep_candidates(w, rows, n, bounds, NEVER)
        keep_candidates(w, rows, n, scores, NO_SCORE)
    w.effort += 4 * (n + 8 + 12 * scored) * (w.columns // 32) * (w.replies // (GROUP + 1) + 1)
    return least_bound(w)


@native
def measure_savings(me: int, members: int, n: int, out: int) -> int:
    """For a set just tallied: write each guess's savings (see shortlist.py), if they fit a byte.

    Return the most secrets that a guess keeps within `hinge` to a part. No subset allows more.
    """
    w, rows, counts = work(me), i32(members), u16(work(me).counts)
    most = v.filled(counts, 0)
    for guess in range(0, w.columns, BLOCK):
        if n > 255 and halted(w):
            return n
        _count_sizes(w, rows, n, guess, counts)
        kept = v.filled(counts, 0)
        for code in range(w.replies):
            kept = v.add(kept, v.smaller(v.load(counts, code * BLOCK), w.hinge))
        v.store(u8(out), guess, v.smaller(v.add(kept, v.load(u8(w.parts), guess)), 254))
        most = v.larger(most, kept)
    for i in range(n):
        u8(out)[rows[i]] += 1  # the secret that it finds at once
    w.effort += 4 * (n + 8) * (w.columns // 32) * (w.replies // (GROUP + 1) + 1)
    return int(v.greatest(most) + 1)
