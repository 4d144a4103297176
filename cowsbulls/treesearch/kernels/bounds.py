"""Lower bounds on a set's total, and the guesses worth trying for it."""

from cowsbulls.treesearch.kernels import lanes as v
from cowsbulls.treesearch.kernels.lanes import LANES
from cowsbulls.treesearch.kernels.machine import (
    count_bits,
    i32,
    i64,
    inlined,
    lowest_bit,
    native,
    u8,
)
from cowsbulls.treesearch.kernels.scan import NO_SCORE, count_parts, measure_guesses, more_room
from cowsbulls.treesearch.kernels.state import at_least, exactly, work
from cowsbulls.treesearch.layout import EVERY, GUESS_MASK, NEVER

# Up to this size, how many parts a guess makes says nearly all that their sizes would.
SMALL = 14
# Up to this size it still gives as good a bound, though not as good an order.
_MODEST = 36
# From this size, some guess is taken to make every reply.
_LARGE = 256
# When every guess is to be tried, so many go first by their scores.
_LEADERS = 8


@inlined
def least_after(n: int, parts: int, reach: int, branches: int, left: int) -> int:
    """The least total of n secrets that a guess splits into `parts`, that guess included."""
    total, room = 2 * n, 1
    while n > parts * room:
        left -= 1
        if left < 2 or parts == 0:
            return NEVER
        total += n - parts * room
        room = more_room(room, reach, branches)
    return total


@native
def assess(me: int, members: int, n: int, left: int, limit: int, scored: int) -> int:
    """What is known of a set without recursion: its total if that is plain, or a lower bound.

    A bound below `limit` leaves `branches` set, and the arrays from which `list_guesses` picks.
    """
    w, rows, parts = work(me), i32(members), u8(work(me).parts)
    if left < min(n, 2):
        return at_least(NEVER)
    if n <= 2:
        return exactly(2 * n - 1, rows[0] + 0)
    enough = 255
    if n <= w.replies + 2 and w.replies < 63:
        # The candidates alone settle most small sets. A bit stands for each reply, the win too.
        enough, one_pair = n, -1
        w.effort += n * n
        for i in range(n):
            column, seen = u8(w.table + rows[i]), 0
            for j in range(n):
                seen |= 1 << (column[rows[j] * w.stride] & 63)
            if count_bits(seen) == n:
                return exactly(2 * n - 1, rows[i] + 0)
            if count_bits(seen) == n - 1:
                one_pair = rows[i]
        if one_pair >= 0 and left > 2:
            return exactly(2 * n, one_pair)
        if 2 * n >= limit:
            return at_least(2 * n)
    w.branches, w.reach = w.replies, w.replies + 1
    if n < _LARGE:
        most = w.branches = count_parts(me, members, n, enough)
        own, guess = 0, 0
        if most != enough:
            for i in range(n):
                if parts[rows[i]] > own:
                    own, guess = parts[rows[i]], rows[i]
        if own == n - 1:
            return exactly(2 * n - 1, guess)
        if most == n:
            guess = 0
            while not v.where_equal(v.load(parts, guess), n):
                guess += LANES
            return exactly(2 * n, guess + lowest_bit(v.where_equal(v.load(parts, guess), n)))
        reach = w.reach = max(1 + own, most)
        bound = least_after(n, most, reach, most, left)
        bound = min(bound, 1 + least_after(n - 1, own, reach, most, left))
        if bound >= limit or n <= SMALL or (not scored and n <= _MODEST):
            return at_least(bound)
    return at_least(measure_guesses(me, members, n, left, scored))


@native
def list_guesses(me: int, limit: int, out: int) -> int:
    """For a set just assessed with scores: the guesses that might beat `limit`, likeliest first.

    Each goes to `out` as its bound << 16 | guess. Which guesses fall within the width depends on
    the set alone, never on `limit`: that is why a width's total does not depend on the order in
    which threads work.
    """
    w, listed = work(me), i64(out)
    bounds, scores = i32(w.bounds), i32(w.scores)
    wanted = _LEADERS if w.width == EVERY else w.width
    count, worst = 0, NO_SCORE
    for start in range(0, w.columns, LANES):
        hits = v.where_below(v.load(scores, start), worst)
        if w.width == EVERY:
            hits &= v.where_below(v.load(bounds, start), limit)
        while hits:
            guess = start + lowest_bit(hits)
            hits &= hits - 1
            score, place = scores[guess], count
            while place and listed[place - 1] >> 16 > score:
                place -= 1
            # Equal scores mean equal sizes reply by reply: most likely the same guess in disguise.
            if place == wanted or (place and listed[place - 1] >> 16 == score):
                continue
            count = min(count + 1, wanted)
            for later in range(count - 1, place, -1):
                listed[later] = listed[later - 1]
            listed[place] = score << 16 | guess
            if count == wanted:
                worst = listed[count - 1] >> 16
    kept = 0
    for place in range(count):
        guess = listed[place] & GUESS_MASK
        if bounds[guess] < limit:
            listed[kept] = bounds[guess] << 16 | guess
            bounds[guess] = NEVER
            kept += 1
    if w.width == EVERY:
        for start in range(0, w.columns, LANES):
            hits = v.where_below(v.load(bounds, start), limit)
            while hits:
                guess = start + lowest_bit(hits)
                hits &= hits - 1
                listed[kept] = bounds[guess] << 16 | guess
                kept += 1
    return kept


@native
def list_by_parts(me: int, parts: int, members: int, n: int, bound: int, out: int) -> int:
    """For a small set: the guesses whose number of parts allows `bound` and no less.

    `parts` is a copy of the array that `assess` filled, with 0 for candidates. It is followed by
    the candidates' own counts.
    """
    w, listed, count = work(me), i64(out), 0
    for i in range(n):
        if 3 * n - 2 - u8(parts)[w.columns + i] == bound:
            listed[count] = bound << 16 | i32(members)[i]
            count += 1
    if 3 * n - bound > 1:
        for start in range(0, w.columns, LANES):
            hits = v.where_equal(v.load(u8(parts), start), 3 * n - bound)
            while hits:
                listed[count] = bound << 16 | start + lowest_bit(hits)
                hits &= hits - 1
                count += 1
    return count
