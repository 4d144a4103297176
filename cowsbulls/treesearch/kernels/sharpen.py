"""Raise every guess's bound at once, by asking which of its parts the best splitters still split.

A guess's *merit* for a set is the number of parts that it makes, plus 2 if it may win. A set of k
secrets costs 3k less the greatest merit, or more. Merit never grows on a subset, so the few guesses
of the greatest merit set the bound for every part. Each owes that merit to rare replies, which one
to three secrets give. Most parts lack some of those secrets, and so cost more.
"""

from typing import Any

from cowsbulls.treesearch.kernels import lanes as v
from cowsbulls.treesearch.kernels.machine import (
    count_bits,
    i32,
    i64,
    inlined,
    lowest_bit,
    native,
    opaque,
    u8,
    u16,
    without_lowest,
)
from cowsbulls.treesearch.kernels.scan import first_replies, least_bound
from cowsbulls.treesearch.kernels.state import Work, code_of, column_of, part_of, partition, work
from cowsbulls.treesearch.layout import BLOCK, COMMON, MOST_SPLITTERS, NEVER, RARE, WIN


@inlined
def _count_equal(w: Work, merits: Any, merit: int) -> int:
    count = 0
    for start in range(0, w.columns, BLOCK):
        count += count_bits(v.where_equal(v.load(merits, start), merit))
    return count


@inlined
def _describe(w: Work, members: int, n: int, guess: int, out: Any, end: int) -> int:
    """Add a splitter's rare parts to `out`: where they end, then RARE rows for each."""
    spans = partition(w, members, n, guess, w.scratch + 4096)  # past the spans
    start, end = end, end + 1
    for _ in range(2 * part_of(spans, WIN)[1]):
        for i in range(RARE):
            out[end + i] = guess * BLOCK
        end += RARE
    for reply in range(w.replies):
        first, size = part_of(spans, code_of(reply))
        for i in range(RARE):
            out[end + i] = i32(first)[max(min(i, size - 1), 0)] * BLOCK
        end += RARE * ((size > 0) & (size <= RARE))
    out[start] = end
    return end


@inlined
def _settle(w: Work, guess: int, first: Any, second: Any) -> None:
    """Charge a block of guesses for the parts whose merit is 1 below the set's, and 2 below."""
    common, bounds = u8(w.common + guess * COMMON), i32(w.bounds)
    gain = v.filled(common, 0)
    for code in range(COMMON):
        size = v.load(common, code * BLOCK)
        once = v.smaller(v.excess(size, w.hinge - 1), v.smaller(v.both(first, 1 << code), 1))
        twice = v.smaller(v.excess(size, w.hinge - 2), v.smaller(v.both(second, 1 << code), 1))
        gain = v.add(gain, v.add(once, twice))
    v.store(bounds, guess, v.smaller(v.add(v.load(bounds, guess), gain), NEVER))
    eased = v.multiply(v.filled(u16(0), v.both(second, (1 << COMMON) - 1)), 256)
    v.store(u16(w.eased), guess, v.either(eased, v.both(first, (1 << COMMON) - 1)))


@native
def sharpen(me: int, members: int, n: int, limit: int) -> int:
    """For a set just tallied: raise the `bounds` below `limit`, fill `eased`, return the least."""
    w, script, merits = work(me), i64(work(me).script), u8(work(me).parts)
    top = end = tiers = splitters = 0
    for merit in range(w.hinge + 1, w.hinge - 1, -1):
        splitters += _count_equal(w, merits, merit)
        if splitters > min(MOST_SPLITTERS, 2 + w.columns // 64) or merit < 5:
            break
        for start in range(0, w.columns, BLOCK):
            hits = v.where_equal(v.load(merits, start), merit)
            while hits:
                end = _describe(w, members, n, start + lowest_bit(hits), script, end)
                hits = without_lowest(hits)
                w.effort += 4 * n + 150
        top, tiers = top if tiers else end, tiers + 1
    if not tiers:
        return least_bound(w)

    # A bit stands for a reply to the guess in that lane, and so for one of its parts.
    none, every = v.filled(merits, 0), v.filled(merits, 255)
    for guess in range(0, w.columns, BLOCK):
        if not v.where_below(v.load(i32(w.bounds), guess), limit):
            continue
        w.effort += end + 80
        kept = near = none  # parts of the set's own merit, and of 1 less or more
        block, at = column_of(w, guess), 0
        while at < end:
            whole = almost = every  # parts that lack no rare reply, or just one
            is_top, last, at = at < top, script[at], at + 1
            while at < last:
                seen = none
                for i in range(RARE):
                    seen = v.either(seen, first_replies(block + script[at + i]))
                at = opaque(at + RARE)
                almost, whole = v.either(whole, v.both(almost, seen)), v.both(whole, seen)
            if is_top:
                kept, whole = v.either(kept, whole), almost
            near = v.either(near, whole)
        _settle(w, guess, v.subtract(every, kept), v.subtract(every, every if tiers == 1 else near))
    w.sharpened = 1
    return least_bound(w)
