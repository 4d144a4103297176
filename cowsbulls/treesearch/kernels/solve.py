"""Branch and bound over the guesses for one set."""

from typing import Any

import numpy as np

from cowsbulls.treesearch.kernels import lanes as v
from cowsbulls.treesearch.kernels.bounds import (
    BOUND,
    BOUNDS,
    SCORES,
    SMALL,
    assess,
    list_by_parts,
    list_guesses,
    rank_guesses,
)
from cowsbulls.treesearch.kernels.machine import i32, i64, native, u8
from cowsbulls.treesearch.kernels.parts import (
    AIM,
    FACT,
    HEAD_BYTES,
    MEMBERS,
    REACH,
    ROW,
    SAVERS,
    SHORTLIST,
    SIZE,
    open_frame,
    split_bytes,
    try_cheaply,
)
from cowsbulls.treesearch.kernels.shares import fair_share, take_aim
from cowsbulls.treesearch.kernels.shortlist import make_shortlist
from cowsbulls.treesearch.kernels.state import (
    above_par,
    at_least,
    bucket,
    halted,
    name_of,
    par_of,
    recall,
    remember,
    usable,
    work,
)
from cowsbulls.treesearch.kernels.symmetry import has_earlier_twin, narrow_group, symbols_held
from cowsbulls.treesearch.layout import (
    ATTAINED,
    BLOCK,
    BOUND_SHIFT,
    COST_MASK,
    COST_SHIFT,
    EVERY,
    GUESS_MASK,
    GUESS_SHIFT,
    NEVER,
    OUT_OF_STACK,
    TOTAL_SHIFT,
    WIDTH_SHIFT,
)

# With a literal in its recursive call, numba would compile `solve` again without a signature,
# and that version crashes when it is loaded from the cache.
_ANY: Any = np.int64(-1)
# Guesses for a small set come cheap and in a rough order, so any width tries this many more.
_SMALL_TRIES = 96
# With three guesses left, most may leave too large a part, which a tally shows for all at once.
_SMALL_WHEN_TIGHT = 6
# They seldom find a part of so many times the secrets that two guesses can.
_CROWDED_EACH = 2
# A shortlist pays from so many guesses to try, and may hold so many guesses for each.
_SHORTLIST_FROM, _SHORTLIST_EACH = 20, 3
# One by savings pays from so many secrets for each reply.
_SAVERS_FROM = 12
# It pays to look ahead before sharing out an opener's shortfall from this size, and if that is at
# least a guess for every so many secrets.
_AIM_FROM, _AIM_SHORTFALL = 1000, 6


@native
def solve(
    me: int, members: int, n: int, left: int, limit: int, group: int, only: int, frame: int
) -> int:
    """A fact: the set's least total within `left` guesses if that is below `limit`.

    Otherwise it is a lower bound of `limit` or more. Both are for the trees that the width allows.
    `only` is the guess to begin with, or -1 for any. After a halt the fact means nothing.
    """
    w, rows = work(me), i32(members)
    if frame > w.stack_end:
        w.halted = OUT_OF_STACK
    if halted(w):
        return at_least(NEVER)
    home = key = floor = par = 0
    effort, head, listed, count = w.effort, i64(frame), frame + HEAD_BYTES, 1
    exact, small = w.width == EVERY, False
    open_frame(head, w.replies + 1, w.replies + 1, 1 + (w.replies + 1) * w.replies)
    free = listed + 8
    if only >= 0:
        i64(listed)[0] = only
    else:
        home, key = name_of(w, members, n, left)
        fact = recall(bucket(w, home, key), key)
        if usable(w, fact):
            floor = fact >> TOTAL_SHIFT
            if fact & ATTAINED or floor >= limit:
                return fact
        small = n <= (_SMALL_WHEN_TIGHT if exact and left == 3 else SMALL)
        fact = assess(me, members, n, left, limit, BOUND if small else BOUNDS if exact else SCORES)
        if w.halted:
            return fact
        par = par_of(fact)
        if fact & ATTAINED or fact >> TOTAL_SHIFT >= limit:
            return remember(me, home, key, fact)
        floor = max(floor, fact >> TOTAL_SHIFT)
        open_frame(head, w.reach, w.hinge, w.knee)
        if small:
            # The recursion overwrites `parts`, so `list_by_parts` needs a copy.
            copy = u8(frame + HEAD_BYTES)
            for guess in range(0, w.columns, BLOCK):
                v.store(copy, guess, v.load(u8(w.parts), guess))
            for i in range(n):
                copy[w.columns + i], copy[rows[i]] = copy[rows[i]], 0
            listed, count = listed + w.columns + 64, 0
        else:
            ranks = rank_guesses(me, members, n, left, limit) if exact else w.scores
            if w.halted:
                return fact
            count = list_guesses(me, ranks, limit, listed)
            free = listed + 8 * count
            if exact and count >= _SHORTLIST_FROM and limit < NEVER and group == 0:
                most = min(_SHORTLIST_EACH * count, w.columns * 2 // 5)
                head[SHORTLIST], free = free, make_shortlist(me, members, n, 0, most, free)
                # Under a close limit or in hard mode, a full scan finds more than savings do.
                if (
                    n >= _SAVERS_FROM * w.replies
                    and 4 * count >= w.columns
                    and left > 5
                    and not w.hard
                ):
                    head[SAVERS], free = free, make_shortlist(me, members, n, 1, most, free)

    # A width search ignores symmetry, so that a set's total does not depend on the way to it.
    twins = group != 0 and exact and only < 0
    held = symbols_held(me, members, n) if twins else 0
    best, index, batch = -1, 0, 2 * n - 1
    tries = _SMALL_TRIES + 4 * w.width if small and w.width < EVERY else NEVER
    while limit > floor and tries:
        if index == count:
            # A small set lists its guesses a bound at a time, as most never need the later ones.
            batch += 1
            if not small or batch >= min(limit, 3 * n - 1):
                break
            index, count = 0, list_by_parts(me, frame + HEAD_BYTES, members, n, batch, listed)
            free = listed + 8 * count
            continue
        item = i64(listed)[index]
        guess, index, tries = item & GUESS_MASK, index + 1, tries - 1
        if item >> BOUND_SHIFT >= limit or (twins and has_earlier_twin(me, group, held, guess)):
            continue
        total = try_cheaply(me, members, n, left, frame, item, limit, free)
        if halted(w):
            return at_least(NEVER)
        if total >= limit:
            continue
        table, parts = i64(free + 8), i64(free)[0]
        top, subgroup = free + split_bytes(w, n), 0
        if group != 0 and exact:
            subgroup = top
            top += narrow_group(me, group, guess, subgroup)
        for row in range(0, parts * ROW, ROW):
            table[row + AIM] = par_of(table[row + FACT]) - (table[row + FACT] >> TOTAL_SHIFT)
        if (
            only >= 0
            and exact
            and limit < NEVER
            and _AIM_FROM <= n <= _AIM_SHORTFALL * (limit - total)
        ):
            take_aim(me, free + 8, parts, left - 1, top)
        # Most guesses lose, so the first round asks each part only for its share of the shortfall.
        # With no total to beat, only a part that cannot be solved in time will do, and the largest
        # is the likeliest. So it is if three guesses must find many secrets: it goes first, alone.
        largest = table[(parts - 1) * ROW + SIZE] if parts else 0
        crowded = exact and left == 4 and largest >= _CROWDED_EACH * head[REACH]
        for step in range(parts if limit == NEVER else -1 if crowded else 0, 2 * parts):
            row = (2 * parts - 1 - step if limit == NEVER else (step + parts) % parts) * ROW
            fact, size = table[row + FACT], table[row + SIZE]
            if fact & ATTAINED:
                continue
            bound, share = fact >> TOTAL_SHIFT, limit - total
            if 0 <= step < parts:
                share = fair_share(table, row, parts * ROW, share)
                if share <= 0:
                    continue
            allowed = NEVER if limit == NEVER else bound + share
            fact = solve(me, table[row + MEMBERS], size, left - 1, allowed, subgroup, _ANY, top)
            if w.halted:
                return fact
            table[row + FACT] = fact
            total += (fact >> TOTAL_SHIFT) - bound
            if total >= limit:
                break
        if total < limit:
            limit, best = total, guess
            if w.any_tree:
                break

    cost = 1
    while cost < COST_MASK and (w.effort - effort) >> cost + 8:
        cost += 1
    # The first tree that fits is the best at no width.
    width = 0 if w.any_tree and best >= 0 else w.width
    fact = limit << TOTAL_SHIFT | width << WIDTH_SHIFT | cost << COST_SHIFT
    fact |= best << GUESS_SHIFT | ATTAINED if best >= 0 else above_par(limit - par)
    return fact if only >= 0 else remember(me, home, key, fact)
