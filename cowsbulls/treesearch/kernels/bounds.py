"""Lower bounds on a set's total, and the guesses worth trying for it."""

import numpy as np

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
from cowsbulls.treesearch.kernels.scan import (
    NO_SCORE,
    count_parts,
    keep_candidates,
    measure_guesses,
    measure_savings,
    more_room,
)
from cowsbulls.treesearch.kernels.sharpen import sharpen
from cowsbulls.treesearch.kernels.state import Work, above_par, at_least, column_of, exactly, work
from cowsbulls.treesearch.kernels.tally import bound_by_tally, least_by_tally, tally
from cowsbulls.treesearch.layout import (
    BLOCK,
    BOUND_SHIFT,
    EASED_SHIFT,
    EVERY,
    GUESS_MASK,
    NEVER,
    WIN,
)

# Up to this size, how many parts a guess makes says nearly all that their sizes would.
SMALL = 14
# Up to this size it still gives as good a bound, though not as good an order.
MODEST = 36
# Above this size, or above so many guesses to try, sharpening pays for itself.
_SHARP, _SHARP_GUESSES = 48, 25
# So does a pass to lower `knee`, above so many secrets for each reply.
_KNEE_FROM = 20
# From this size, some guess is taken to make every reply.
_LARGE = 256
# From this size, sizes outgrow the bytes in which `tally` counts.
_HUGE = 400
# When every guess is to be tried, so many go first by their scores.
_LEADERS = 8

# What `assess` is asked for: only the set's bound, or also each guess's, or their scores too.
BOUND, BOUNDS, SCORES = 0, 1, 2

# A bit for each code of the table, the win too, if there are under 63 replies.
_BIT = np.array(
    [1 << (code + (code >> 7) * (WIN + 1) & 63) for code in range(256)], np.uint64
).view(np.int64)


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


@inlined
def _count_below(w: Work, limit: int) -> int:
    count = 0
    for start in range(0, w.columns, BLOCK):
        count += count_bits(v.where_below(v.load(i32(w.bounds), start), limit))
    return count


@native
def assess(me: int, members: int, n: int, left: int, limit: int, wanted: int) -> int:
    """What is known of a set without recursion: its total if that is plain, or a lower bound.

    A bound below `limit` leaves `reach`, `hinge`, `knee` and the arrays that list the guesses.
    """
    w, rows, parts = work(me), i32(members), u8(work(me).parts)
    if left < min(n, 2):
        return at_least(NEVER)
    if n <= 2:
        return exactly(2 * n - 1, rows[0] + 0)
    enough = 255
    if n <= w.replies * 2 // 3 + 1 and w.replies < 63:
        # The candidates alone settle most sets that are well below a secret for each reply.
        enough, one_pair = 255 if w.hard else n, -1
        w.effort += n * n
        for i in range(n):
            column, seen, j = u8(column_of(w, rows[i])), 0, 0
            while j < n:
                seen, j = seen | _BIT[column[rows[j] * BLOCK]], opaque(j + 1)
            if count_bits(seen) == n:
                return exactly(2 * n - 1, rows[i] + 0)
            if count_bits(seen) == n - 1:
                one_pair = rows[i]
        if one_pair >= 0 and left > 2:
            return exactly(2 * n, one_pair)
        if 2 * n >= limit:
            return at_least(2 * n)
    w.branches, w.reach, w.hinge, w.sharpened = w.replies, w.replies + 1, w.replies + 1, 0
    w.knee = more_room(w.reach, w.reach, w.branches)
    tallied = wanted == BOUNDS or (wanted == BOUND and n > MODEST)
    if tallied or n < _LARGE:
        most = tally(me, members, n) if tallied else count_parts(me, members, n, enough)
        own, guess = 0, 0
        if most != enough:
            for i in range(n):
                if parts[rows[i]] > own:
                    own, guess = parts[rows[i]], rows[i]
        if w.halted:
            return at_least(NEVER)
        if own == n - 1:
            return exactly(2 * n - 1, guess)
        if w.hard:
            most = own
            keep_candidates(w, rows, n, parts, 0)
        if most == n:
            guess = 0
            while not v.where_equal(v.load(parts, guess), n):
                guess += BLOCK
            return exactly(2 * n, guess + lowest_bit(v.where_equal(v.load(parts, guess), n)))
        # A guess that cannot win finds one secret more by the second guess, but none by the first.
        w.branches, w.reach, w.hinge = most, max(1 + own, most), max(1 + own, most - 1)
        w.knee = more_room(w.reach, w.reach, w.branches)
        bound = least_after(n, most, w.reach, most, left)
        bound = min(bound, 1 + least_after(n - 1, own, w.reach, most, left))
        if bound >= limit or not (tallied or (wanted == SCORES and n > SMALL)):
            return at_least(bound)
    if not tallied:
        return at_least(measure_guesses(me, members, n, left, wanted == SCORES))
    for i in range(n):
        parts[rows[i]] += 2
    if wanted == BOUNDS and n > _KNEE_FROM * w.replies:
        w.knee = min(w.knee, measure_savings(me, members, n, w.eased))
    # With four guesses left, only `measure_guesses` knows the parts too large to solve in time.
    if n >= _HUGE or (left == 4 and n > 2 * w.reach * w.branches):
        bound = measure_guesses(me, members, n, left, 0)
    else:
        bound = bound_by_tally(w, n, left) if wanted == BOUNDS else least_by_tally(w, n, left)
    # The least bound may be one lucky guess's. The lanes' say more about what a proof costs.
    usual = bound + (0 if w.hard else min(w.spread, n))
    par = 3 * n + (usual - 3 * n) * 3 // 4 + n // 32 - 3 if n > MODEST else bound
    is_open = wanted == BOUNDS and bound < limit < NEVER and left >= 4 and not w.halted
    # In a complete code space the count misleads, since most of those guesses are twins.
    if is_open and (n > _SHARP or (not w.letters and _count_below(w, limit) > _SHARP_GUESSES)):
        bound = sharpen(me, members, n, limit)
    return at_least(bound) | above_par(bound - par)


@inlined
def _item(w: Work, guess: int) -> int:
    eased = u16(w.eased)[guess] if w.sharpened else 0
    return int(i32(w.bounds)[guess] << BOUND_SHIFT | eased << EASED_SHIFT | guess)


@native
def rank_guesses(me: int, members: int, n: int, left: int, limit: int) -> int:
    """For a set just assessed with BOUNDS: the address of the scores to list its guesses by.

    Real scores take a pass over the set, which pays only if many guesses are to be tried.
    """
    w, bounds = work(me), work(me).bounds
    if left == 3 or (limit < NEVER and _count_below(w, limit) < w.columns // 4):
        return int(bounds)
    w.bounds = w.scratch + 4 * n  # the sharpened ones are better
    measure_guesses(me, members, n, left, 1)
    w.bounds = bounds
    return int(w.scores)


@native
def list_guesses(me: int, ranks: int, limit: int, out: int) -> int:
    """For a set just assessed: the guesses that might beat `limit`, the least in `ranks` first.

    Which guesses fall within the width depends on the set alone, never on `limit`: that is why a
    width's total does not depend on the order in which threads work.
    """
    w, listed = work(me), i64(out)
    bounds, scores = i32(w.bounds), i32(ranks)
    wanted = _LEADERS if w.width == EVERY else w.width
    count, worst = 0, NO_SCORE
    for start in range(0, w.columns, BLOCK):
        hits = v.where_below(v.load(bounds, start), limit) if w.width == EVERY else -1
        # If the optimiser sees both masks, it joins them a byte at a time.
        hits = hits and opaque(hits) & opaque(v.where_below(v.load(scores, start), worst))
        while hits:
            guess = start + lowest_bit(hits)
            hits = without_lowest(hits)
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
            listed[kept] = _item(w, guess)
            bounds[guess] = NEVER
            kept += 1
    if w.width == EVERY:
        for start in range(0, w.columns, BLOCK):
            hits = v.where_below(v.load(bounds, start), limit)
            while hits:
                guess = start + lowest_bit(hits)
                hits = without_lowest(hits)
                listed[kept] = _item(w, guess)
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
            listed[count] = bound << BOUND_SHIFT | i32(members)[i]
            count += 1
    if 3 * n - bound > 1:
        for start in range(0, w.columns, BLOCK):
            hits = v.where_equal(v.load(u8(parts), start), 3 * n - bound)
            while hits:
                listed[count] = bound << BOUND_SHIFT | start + lowest_bit(hits)
                hits = without_lowest(hits)
                count += 1
    return count
