"""One pass that counts every guess's parts, and sizes only those that can be large."""

from typing import Any

from cowsbulls.treesearch.kernels import lanes as v
from cowsbulls.treesearch.kernels.machine import (
    i32,
    i64,
    inlined,
    native,
    opaque,
    prefetch,
    u8,
    u16,
)
from cowsbulls.treesearch.kernels.scan import later_parts, least_of_lanes
from cowsbulls.treesearch.kernels.state import Work, column_of, halted, name_of, work
from cowsbulls.treesearch.layout import BLOCK, COMMON, GROUP, KEPT_TALLIES, NEVER

_rare_bit = v.lookup([0] * COMMON + [1 << code for code in range(GROUP - COMMON)])
_pair0, _pair1, _pair2 = (v.lookup([0, 0] * pair + [1, 16]) for pair in range(COMMON // 2))


@inlined
def _add_common(common: Any, a: Any, b: Any, c: Any, kept: int) -> None:
    for index, pair in enumerate((a, b, c)):
        at = 2 * index * BLOCK
        low, high = v.both(v.load(common, at), kept), v.both(v.load(common, at + BLOCK), kept)
        v.store(common, at, v.add_capped(low, v.both(pair, 15)))
        v.store(common, at + BLOCK, v.add_capped(high, v.shift_down(pair, 4)))


@inlined
def tally_block(w: Work, block: int, ahead: int, rows: Any, n: int, common: Any) -> Any:
    """`parts_made`, and in the same pass the block's sizes in `common`."""
    zero = rare = v.filled(common, 0)
    for start in range(0, n, 15):
        a = b = c = zero
        i, end = start, min(n, start + 15)
        while i < end:
            at = block + rows[i] * BLOCK
            prefetch(at + ahead)
            codes = v.load(u8(at), 0)
            a, b = v.add(a, _pair0(codes)), v.add(b, _pair1(codes))
            c, rare = v.add(c, _pair2(codes)), v.either(rare, _rare_bit(codes))
            i = opaque(i + 1)
        _add_common(common, a, b, c, -1 if start else 0)
    found = v.add(later_parts(w, block, rows, n), v.bits_set(rare))
    for at in range(0, COMMON * BLOCK, BLOCK):
        found = v.add(found, v.smaller(v.load(common, at), 1))
    return found


@inlined
def _worth(merits: Any, common: Any, hinge: int) -> Any:
    """Merit less the secrets beyond `hinge`. To fit a byte, the greatest merit counts as 255."""
    worth = v.add_capped(merits, 255 - hinge - 1)
    for at in range(0, COMMON * BLOCK, BLOCK):
        worth = v.excess(worth, v.excess(v.load(common, at), hinge))
    return worth


@inlined
def savings(n: int, merits: Any, common: Any, hinge: int) -> int:
    """For a block just tallied: the most by which a guess's bound is below 4n."""
    return int(n + v.greatest(_worth(merits, common, hinge)) - (255 - hinge - 1))


@inlined
def _tally(w: Work, rows: Any, n: int, parts: Any) -> bool:
    for guess in range(0, w.columns, BLOCK):
        if n > 255 and halted(w):
            return False
        block, common = column_of(w, guess), u8(w.common + guess * COMMON)
        v.store(parts, guess, tally_block(w, block, BLOCK * w.secrets, rows, n, common))
    w.effort += (n + 12) * (w.columns // 32) * (w.replies // (GROUP + 1) + 2)
    return True


@native
def tally(me: int, members: int, n: int) -> int:
    """`count_parts`, and in the same pass the sizes in `common`.

    A part that its tally does not refute is searched next, so the last few tallies are kept.
    """
    w, names, name = work(me), i64(work(me).tallies), name_of(work(me), members, n, 0)[1]
    slot = 0
    while slot < KEPT_TALLIES and names[slot] != name:
        slot += 1
    known = slot < KEPT_TALLIES
    if not known:
        slot = w.oldest_tally
        w.oldest_tally = (slot + 1) % KEPT_TALLIES
    w.common = w.tallies + 8 * KEPT_TALLIES + slot * (COMMON + 1) * w.columns
    parts = u8(w.common + COMMON * w.columns)
    if not known:
        names[slot] = name if _tally(w, i32(members), n, parts) else 0
    most = v.filled(parts, 0)
    for guess in range(0, w.columns, BLOCK):
        v.store(u8(w.parts), guess, v.load(parts, guess))
        most = v.larger(most, v.load(parts, guess))
    return int(v.greatest(most))


@inlined
def _hopeless(w: Work, merits: Any, common: Any, left: int) -> Any:
    """1 for each guess of a block that begins no tree, and 0 for the others."""
    # A guess that leaves the set together tells nothing, and would recurse for ever.
    fault = v.excess(v.filled(common, 2), merits)
    # With three guesses left, each part must be found by the last two.
    for at in range(0, COMMON * BLOCK if left <= 3 else 0, BLOCK):
        fault = v.either(fault, v.excess(v.load(common, at), w.reach))
    return v.smaller(fault, 1)


@inlined
def least_by_tally(w: Work, n: int, left: int) -> int:
    """About the least of `bound_by_tally`, and never more. It needs only bytes."""
    best, none = v.filled(u8(0), 0), v.filled(u8(0), 1)
    for guess in range(0, w.columns, BLOCK):
        common, merits = u8(w.common + guess * COMMON), v.load(u8(w.parts), guess)
        hopeless = _hopeless(w, merits, common, left)
        best = v.larger(best, v.both(_worth(merits, common, w.hinge), v.subtract(hopeless, 1)))
        none = v.both(none, hopeless)
    least = least_of_lanes(w, v.subtract(v.filled(i32(0), 3 * n + 255 - w.hinge - 1), best))
    return NEVER if v.least(none) else least


@inlined
def bound_by_tally(w: Work, n: int, left: int) -> int:
    """Fill `bounds` from the merits and the common sizes. Return the least."""
    merits, bounds = u8(w.parts), i32(w.bounds)
    lowest = v.filled(bounds, NEVER)
    for guess in range(0, w.columns, BLOCK):
        common, merit = u8(w.common + guess * COMMON), v.load(merits, guess)
        third = fourth = v.filled(merits, 0)
        for at in range(0, COMMON * BLOCK, BLOCK):
            third = v.add_capped(third, v.excess(v.load(common, at), w.hinge))
        for at in range(0, COMMON * BLOCK if n > w.knee else 0, BLOCK):
            fourth = v.add_capped(fourth, v.excess(v.load(common, at), min(w.knee, 255)))
        bound = v.subtract(v.add(v.add(v.filled(u16(0), 3 * n), third), fourth), merit)
        hopeless = v.filled(bounds, _hopeless(w, merit, common, left))
        bound = v.larger(v.both(v.subtract(v.filled(bounds, 0), hopeless), NEVER), bound)
        v.store(bounds, guess, bound)
        lowest = v.smaller(lowest, bound)
    return least_of_lanes(w, lowest)
