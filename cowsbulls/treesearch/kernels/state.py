"""A thread's record, and the facts that threads share through the cache.

An entry is a fact and its set's key xor that fact. A write torn by another thread then matches no
key, so there are no locks. Any entry may be lost at any time: that costs only the time to learn
it again.
"""

from typing import Any

import numba

from cowsbulls.treesearch.kernels.machine import (
    i32,
    i64,
    inlined,
    native,
    opaque,
    read_shared,
    u8,
    view,
    write_shared,
)
from cowsbulls.treesearch.layout import (
    ATTAINED,
    BLOCK,
    BUCKET_BYTES,
    COST_MASK,
    COST_SHIFT,
    EVERY,
    FIRST_BUCKETS,
    GROUP,
    GUESS_MASK,
    GUESS_SHIFT,
    LATER,
    NEVER,
    STOPPED,
    TOTAL_SHIFT,
    WIDTH_SHIFT,
    WIN,
    WORK,
)

Work = Any
_from_dtype: Any = numba.from_dtype
work = view(_from_dtype(WORK))

_SALT = 0x2545F4914F6CDD1D
_SIGN = (GUESS_MASK + 1) // 2


@inlined
def halted(w: Work) -> bool:
    if not w.halted and (w.effort > w.budget or read_shared(w.stop)):
        w.halted = STOPPED
    return bool(w.halted != 0)


@inlined
def column_of(w: Work, guess: int) -> int:
    """The address of the first secret's reply to a guess. Each next one is a BLOCK further."""
    return int(w.table + (guess & -BLOCK) * w.secrets + (guess & BLOCK - 1))


@inlined
def code_of(reply: int) -> int:
    """What stands for a reply in the table."""
    return reply if reply < GROUP else reply + LATER


@inlined
def partition(w: Work, members: int, n: int, guess: int, out: int) -> Any:
    """Write each reply's part, in order. Return where they start and end, two words for each code.

    Each store waits for the last one to its part, so the parts grow both ways from the middle.
    A load may wait for the address of any earlier store, so four members are read at a time.
    """
    rows, column, spans = i32(members), u8(column_of(w, guess)), i64(w.scratch)
    half, reply = n >> 1, 0
    while reply < w.replies:
        at = 2 * code_of(reply)
        spans[at] = spans[at + 1] = out + 4 * (n * reply + half)
        reply = opaque(reply + 1)
    spans[2 * WIN] = spans[2 * WIN + 1] = out + 4 * (n * w.replies + half)
    low, high = half, half
    while low > 1:
        a, b, c, d = rows[low - 1], rows[high], rows[low - 2], rows[high + 1]
        p, q, r, s = column[a * BLOCK], column[b * BLOCK], column[c * BLOCK], column[d * BLOCK]
        p, q, r, s = _before(spans, p), _after(spans, q), _before(spans, r), _after(spans, s)
        p[0], q[0], r[0], s[0] = a, b, c, d
        low, high = opaque(low - 2), high + 2
    if low:
        _before(spans, column[rows[0] * BLOCK])[0] = rows[0]
    while high < n:
        _after(spans, column[rows[high] * BLOCK])[0] = rows[high]
        high = opaque(high + 1)
    return spans


@inlined
def _before(spans: Any, code: int) -> Any:
    start = spans[2 * code] = spans[2 * code] - 4
    return i32(start)


@inlined
def _after(spans: Any, code: int) -> Any:
    end = spans[2 * code + 1]
    spans[2 * code + 1] = end + 4
    return i32(end)


@inlined
def part_of(spans: Any, code: int) -> tuple[int, int]:
    """After `partition`: the address of a part's members, and their number."""
    return spans[2 * code], spans[2 * code + 1] - spans[2 * code] >> 2


@inlined
def at_least(total: int) -> int:
    """The fact that no tree of any width does better."""
    return min(total, NEVER) << TOTAL_SHIFT | EVERY << WIDTH_SHIFT


@inlined
def above_par(gain: int) -> int:
    """The bits of a bound that lies so far above its set's par, in two's complement."""
    return (min(max(gain, -_SIGN), _SIGN - 1) & GUESS_MASK) << GUESS_SHIFT


@inlined
def par_of(fact: int) -> int:
    gain = 0 if fact & ATTAINED else ((fact >> GUESS_SHIFT & GUESS_MASK) ^ _SIGN) - _SIGN
    return (fact >> TOTAL_SHIFT) - gain


@inlined
def exactly(total: int, guess: int) -> int:
    return total << TOTAL_SHIFT | guess << GUESS_SHIFT | EVERY << WIDTH_SHIFT | ATTAINED


@inlined
def name_of(w: Work, members: int, n: int, left: int) -> tuple[int, int]:
    """A set's two keys, with the guesses left. No good tree needs more than it has secrets."""
    rows, keys, home, key = i32(members), i64(w.keys), 0, min(left, n) * _SALT
    i = 0
    while i < n:
        home, key = home + keys[2 * rows[i]], key + keys[2 * rows[i] + 1]
        i = opaque(i + 1)
    return home, key


@inlined
def bucket(w: Work, home: int, key: int) -> int:
    # The low bits come from a second sum, which makes a false match rarer. The high bits come
    # from the stored key, so that an entry can move when the cache grows.
    index = (home & (FIRST_BUCKETS - 1) | key & -FIRST_BUCKETS) & read_shared(w.mask)
    return int(w.cache + index * BUCKET_BYTES)


@inlined
def recall(entries: int, key: int) -> int:
    """The fact stored in a bucket under `key`, or 0."""
    found = 0
    for entry in range(entries, entries + BUCKET_BYTES, 16):
        fact = read_shared(entry + 8)
        if read_shared(entry) ^ fact == key:
            found = fact
    return found


@inlined
def usable(w: Work, fact: int) -> bool:
    """What a wider search found holds for a narrower one, but not the other way round."""
    return bool((fact >> WIDTH_SHIFT & EVERY >= w.width) | (fact & w.any_tree != 0))


@native
def remember(me: int, home: int, key: int, fact: int) -> int:
    """Store a fact in place of the set's old one, or else of the cheapest in its bucket."""
    w = work(me)
    entries = bucket(w, home, key)
    victim, cheapest = entries, COST_MASK + 1
    for entry in range(entries, entries + BUCKET_BYTES, 16):
        old = read_shared(entry + 8)
        cost = old >> COST_SHIFT & COST_MASK if old else -1
        if read_shared(entry) ^ old == key:
            victim, cheapest = entry, -2
        elif cost < cheapest:
            victim, cheapest = entry, cost
    write_shared(victim, key ^ fact)
    write_shared(victim + 8, fact)
    w.stores += cheapest != -2

    # Memory costs time when it is first touched, so a short search must not pay for all of it.
    size = read_shared(w.mask) + 1
    if w.stores * w.threads > 2 * size and size < w.buckets:
        write_shared(w.mask, 2 * size - 1)
        for entry in range(w.cache, w.cache + size * BUCKET_BYTES, 16):
            if read_shared(w.stop):
                break
            check, old = read_shared(entry), read_shared(entry + 8)
            if (check ^ old) & size:
                write_shared(entry + size * BUCKET_BYTES, check)
                write_shared(entry + size * BUCKET_BYTES + 8, old)
                write_shared(entry, 0)
                write_shared(entry + 8, 0)
    return fact
