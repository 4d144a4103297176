"""One guess's parts, and all that can be said of them without recursion.

Most guesses are rejected here, so each step is dearer than the last and may be the last.
"""

from typing import Any

from cowsbulls.treesearch.kernels.bounds import assess
from cowsbulls.treesearch.kernels.machine import i32, i64, inlined, native, prefetch, u8
from cowsbulls.treesearch.kernels.scan import more_room
from cowsbulls.treesearch.kernels.state import Work, bucket, recall, remember, salted, usable, work
from cowsbulls.treesearch.layout import NEVER, SIZE_MASK, TOTAL_SHIFT, WIN

# A part is a row of words. Its first key, HOME, also holds its size. Until the secrets are
# sorted into their parts, MEMBERS holds the reply in place of their address.
MEMBERS, HOME, KEY, FACT, ROW = 0, 1, 2, 3, 4
# Where things lie in a thread's scratch memory. The keys' sums for each reply come first.
_ENDS, _CODES = 4096, 8192


@inlined
def _consult_cache(w: Work, table: Any, end: int) -> int:
    """Raise the parts' bounds to what the cache knows. Return the gain."""
    for row in range(0, end, ROW):
        prefetch(bucket(w, table[row + HOME], table[row + KEY]))
    gained = 0
    for row in range(0, end, ROW):
        fact = recall(bucket(w, table[row + HOME], table[row + KEY]), table[row + KEY])
        gain = (fact >> TOTAL_SHIFT) - (table[row + FACT] >> TOTAL_SHIFT)
        known = usable(w, fact) & (gain >= 0)
        table[row + FACT] = fact if known else table[row + FACT]
        gained += gain if known else 0
    return gained


@inlined
def _gather(w: Work, rows: Any, n: int, table: Any, end: int, free: int) -> None:
    """Write each part's secrets from the address `free` on, and sort the parts by size."""
    sums, ends, codes = i64(w.scratch), i64(w.scratch + _ENDS), u8(w.scratch + _CODES)
    ends[WIN] = free
    free += 4
    for code in range(w.replies):
        ends[code] = free
        free += 4 * (sums[2 * code] & SIZE_MASK)
    for row in range(0, end, ROW):
        start, home = ends[table[row + MEMBERS]], table[row + HOME]
        key, fact, place = table[row + KEY], table[row + FACT], row
        while place and table[place - ROW + HOME] & SIZE_MASK > home & SIZE_MASK:
            for i in range(ROW):
                table[place + i] = table[place - ROW + i]
            place -= ROW
        table[place + MEMBERS], table[place + HOME] = start, home
        table[place + KEY], table[place + FACT] = key, fact
    for i in range(n):
        at = ends[codes[i]]
        i32(at)[0] = rows[i]
        ends[codes[i]] = at + 4


@inlined
def split_bytes(w: Work, n: int) -> int:
    """The room that `try_cheaply` takes at `out`."""
    return int(8 * (ROW * (w.replies + 1) + n // 2 + 3))


@native
def try_cheaply(
    me: int, members: int, n: int, left: int, reach: int, guess: int, limit: int, out: int
) -> int:
    """A lower bound on a set's total after this guess. The work stops once it reaches `limit`.

    Below `limit`, `out` holds how many parts have three secrets or more, then a row for each,
    smallest first. Two guesses find at most `reach` secrets of any subset.
    """
    w, rows, column = work(me), i32(members), u8(work(me).table + guess)
    sums, codes, keys = i64(w.scratch), u8(w.scratch + _CODES), i64(w.keys)
    w.effort += 3 * n + 160
    for code in range(2 * w.replies):
        sums[code] = 0
    for i in range(n):
        code = codes[i] = column[rows[i] * w.stride]
        sums[2 * code] += keys[2 * rows[i]]
        sums[2 * code + 1] += keys[2 * rows[i] + 1]

    table, total, count, largest = i64(out + 8), n, 0, 0
    for code in range(w.replies):
        size, row = sums[2 * code] & SIZE_MASK, count * ROW
        bound = size + max(size - 1, 0) + max(size - reach, 0) + max(size - 1 - reach * reach, 0)
        total, largest = total + bound, max(largest, size)
        table[row + MEMBERS], table[row + FACT] = code, bound << TOTAL_SHIFT
        table[row + HOME] = sums[2 * code]
        table[row + KEY] = salted(sums[2 * code + 1], size, left - 1)
        count += size > 2  # for the others, the bound is the total
    if left < 6:
        room = 0
        for _ in range(left - 1):
            room = more_room(room, reach, min(reach, w.replies))
        if largest > room:
            return NEVER
    if total < limit:
        total += _consult_cache(w, table, count * ROW)
    if total >= limit:
        return min(total, NEVER)

    i64(out)[0] = count
    _gather(w, rows, n, table, count * ROW, out + 8 + 8 * ROW * (w.replies + 1))
    for i in range(count):
        row = (count - 1 - i if limit == NEVER else i) * ROW
        if not usable(w, table[row + FACT]):
            size, bound = table[row + HOME] & SIZE_MASK, table[row + FACT] >> TOTAL_SHIFT
            allowed = NEVER if limit == NEVER else limit - total + bound
            fact = assess(me, table[row + MEMBERS], size, left - 1, allowed, 0)
            if w.halted:
                return NEVER
            remember(me, table[row + HOME], table[row + KEY], fact)
            if fact >> TOTAL_SHIFT >= bound:
                table[row + FACT] = fact
                total += (fact >> TOTAL_SHIFT) - bound
                if total >= limit:
                    break
    return min(total, NEVER)
