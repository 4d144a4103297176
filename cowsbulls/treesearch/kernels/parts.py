"""One guess's parts, and all that can be said of them without recursion.

Most guesses are rejected here, so each step is dearer than the last and may be the last.
"""

from typing import Any

from cowsbulls.treesearch.kernels.bounds import BOUND, MODEST, assess
from cowsbulls.treesearch.kernels.machine import i64, inlined, native, prefetch
from cowsbulls.treesearch.kernels.scan import more_room
from cowsbulls.treesearch.kernels.shortlist import FLOOR, best_listed
from cowsbulls.treesearch.kernels.state import (
    Work,
    above_par,
    at_least,
    bucket,
    code_of,
    name_of,
    part_of,
    partition,
    recall,
    remember,
    usable,
    work,
)
from cowsbulls.treesearch.layout import (
    ATTAINED,
    COMMON,
    EASED_SHIFT,
    GUESS_MASK,
    NEVER,
    TOTAL_SHIFT,
)

# A part is a row of words. HOME and KEY name it in the cache. AIM is for kernels/shares.py.
MEMBERS, SIZE, FACT, HOME, KEY, AIM, ROW = 0, 1, 2, 3, 4, 5, 6
# A set's frame begins with these words: `reach`, `hinge`, `knee`, each shortlist's address or 0.
REACH, HINGE, KNEE, SHORTLIST, SAVERS, HEAD_BYTES = 0, 1, 2, 3, 4, 64
_TINY = 9
# With up to so many secrets for each reply, merit says nearly all that a scan would.
_MODEST_EACH = 3
# Without these bits a fact is a bare bound, and its part is still to be assessed.
_CLAIMS = (1 << TOTAL_SHIFT) - 1


@inlined
def open_frame(head: Any, reach: int, hinge: int, knee: int) -> None:
    head[REACH], head[HINGE], head[KNEE], head[SHORTLIST], head[SAVERS] = reach, hinge, knee, 0, 0


@inlined
def split_bytes(w: Work, n: int) -> int:
    """The room that `try_cheaply` takes at `out`."""
    return int(8 * ((ROW + (n + 1) // 2) * (w.replies + 1) + 1))


@inlined
def _raise(table: Any, row: int, fact: int) -> int:
    """Give a part this fact unless it has a better one. Return the gain."""
    gain = (fact >> TOTAL_SHIFT) - (table[row + FACT] >> TOTAL_SHIFT)
    table[row + FACT] = fact if gain >= 0 else table[row + FACT]
    return int(max(gain, 0))


@inlined
def _consult_shortlist(
    me: int, shortlist: int, table: Any, row: int, left: int, shortfall: int
) -> int:
    """Return the gain. Where a scan of every guess could find more, the part stays unassessed."""
    size, bound = table[row + SIZE], table[row + FACT] >> TOTAL_SHIFT
    too_much = left * size + 1  # no tree that ends in time has such a total
    enough = min(bound + shortfall, too_much)
    merit = best_listed(me, shortlist, table[row + MEMBERS], size, 3 * size - enough, 0)
    bound = max(bound, 3 * size - merit)
    bound = NEVER if bound >= too_much else bound
    assessed = merit > i64(shortlist)[FLOOR]
    return _raise(table, row, at_least(bound) if assessed else bound << TOTAL_SHIFT)


@inlined
def _scan(me: int, frame: int, members: int, n: int, left: int, limit: int) -> int:
    """A part's fact from one scan. For a large part, only the set's best savers can be best."""
    head = i64(frame)
    floor = i64(head[SAVERS])[FLOOR] if head[SAVERS] else NEVER
    if n > floor or 4 * n - floor >= limit:
        hinge = best_listed(me, head[SHORTLIST], members, n, 0, 0) - 1
        bound = 4 * n - best_listed(me, head[SAVERS], members, n, 0, hinge)
        par = 3 * n + (bound - 3 * n) // 2 + n // 5 - 8  # the best fit with no `spread` to go by
        return at_least(bound) | above_par(bound - par)
    return assess(me, members, n, left, limit, BOUND)


@inlined
def _consult_cache(w: Work, table: Any, end: int, left: int) -> int:
    """Raise the parts' bounds to what the cache knows. Return the gain."""
    for row in range(0, end, ROW):
        if table[row + FACT] & ATTAINED:
            continue
        home, key = name_of(w, table[row + MEMBERS], table[row + SIZE], left)
        table[row + HOME], table[row + KEY] = home, key
        prefetch(bucket(w, home, key))
        w.effort += 200
    gained = 0
    for row in range(0, end, ROW):
        if table[row + FACT] & ATTAINED:
            continue
        fact = recall(bucket(w, table[row + HOME], table[row + KEY]), table[row + KEY])
        gained += _raise(table, row, fact if usable(w, fact) else 0)
    return gained


@inlined
def _sort_by_size(table: Any, end: int) -> None:
    for row in range(ROW, end, ROW):
        while row and table[row - ROW + SIZE] > table[row + SIZE]:
            for i in range(row, row + AIM):
                table[i], table[i - ROW] = table[i - ROW], table[i]
            row -= ROW


@inlined
def split(w: Work, members: int, n: int, left: int, frame: int, item: int, out: int) -> int:
    """Write to `out` how many parts have three secrets or more, then a row for each.

    Return the bound that their sizes put on the total.
    """
    reach, hinge, knee = i64(frame)[REACH], i64(frame)[HINGE], i64(frame)[KNEE]
    replies = w.replies
    spans = partition(w, members, n, item & GUESS_MASK, out + 8 + 8 * ROW * (replies + 1))
    table, total, count, largest = i64(out + 8), n, 0, 0
    once, twice = item >> EASED_SHIFT & 255, item >> EASED_SHIFT + 8 & 255
    for reply in range(replies - 1, -1, -1):  # the rarest first: about the order of size
        (first, size), row = part_of(spans, code_of(reply)), count * ROW
        bit = min(reply, COMMON)
        third = size - hinge + (once >> bit & 1) + (twice >> bit & 1)
        bound = size + max(size - 1, 0) + max(third, 0) + max(size - knee, 0)
        total, largest = total + bound, max(largest, size)
        table[row + MEMBERS], table[row + SIZE] = first, size
        table[row + FACT] = bound << TOTAL_SHIFT
        count += size > 2  # for the others, the bound is the total
    i64(out)[0] = count
    if left < 6:
        room = 0
        for _ in range(left - 1):
            room = more_room(room, reach, min(reach, replies))
        if largest > room:
            return NEVER
    return total


@native
def try_cheaply(
    me: int, members: int, n: int, left: int, frame: int, item: int, limit: int, out: int
) -> int:
    """A lower bound on a set's total after a listed guess. The work stops once it reaches `limit`.

    Below `limit`, `out` is as `split` leaves it, with the smallest part first.
    """
    w, table, shortlist = work(me), i64(out + 8), i64(frame)[SHORTLIST]
    total = split(w, members, n, left, frame, item, out)
    end = i64(out)[0] * ROW
    w.effort += 3 * n + 120
    # For a modest part, the shortlist is quicker than the cache.
    for row in range(0, end if shortlist and total < limit else 0, ROW):
        if i64(shortlist)[FLOOR] + 2 <= table[row + SIZE] <= _MODEST_EACH * w.replies:
            total += _consult_shortlist(me, shortlist, table, row, left - 1, limit - total)
            if total >= limit:
                break
    # A tiny part's own candidates are quicker still.
    for row in range(0, end if total < limit else 0, ROW):
        size = table[row + SIZE]
        if size <= _TINY and table[row + FACT] >> TOTAL_SHIFT <= 2 * size:
            fact = assess(me, table[row + MEMBERS], size, left - 1, 2 * size, BOUND)
            total += _raise(table, row, fact if fact & ATTAINED else fact & ~_CLAIMS)
            if total >= limit:
                break
    if total < limit:
        w.effort += n
        total += _consult_cache(w, table, end, left - 1)
    if total >= limit:
        return min(total, NEVER)

    _sort_by_size(table, end)
    modest = 0
    while modest < end and table[modest + SIZE] <= MODEST and limit < NEVER:
        modest += ROW
    # For its cost, a scan gains most on the smallest parts, and then on the largest.
    for step in range(0, end, ROW):
        row = step if step < modest else end - ROW - step + modest
        if not usable(w, table[row + FACT]):
            bound = table[row + FACT] >> TOTAL_SHIFT
            allowed = NEVER if limit == NEVER else limit - total + bound
            fact = _scan(me, frame, table[row + MEMBERS], table[row + SIZE], left - 1, allowed)
            if w.halted:
                return NEVER
            total += _raise(table, row, remember(me, table[row + HOME], table[row + KEY], fact))
            if total >= limit:
                break
    return min(total, NEVER)
