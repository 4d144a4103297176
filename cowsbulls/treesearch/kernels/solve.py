"""Branch and bound over the guesses for one set."""

from typing import Any

import numpy as np

from cowsbulls.treesearch.kernels import lanes as v
from cowsbulls.treesearch.kernels.bounds import SMALL, assess, list_by_parts, list_guesses
from cowsbulls.treesearch.kernels.machine import i32, i64, inlined, native, u8
from cowsbulls.treesearch.kernels.parts import FACT, HOME, MEMBERS, ROW, split_bytes, try_cheaply
from cowsbulls.treesearch.kernels.state import (
    at_least,
    bucket,
    halted,
    recall,
    remember,
    salted,
    usable,
    work,
)
from cowsbulls.treesearch.kernels.symmetry import has_earlier_twin, narrow_group, symbols_held
from cowsbulls.treesearch.layout import (
    ATTAINED,
    COST_MASK,
    COST_SHIFT,
    EVERY,
    GUESS_MASK,
    GUESS_SHIFT,
    NEVER,
    OUT_OF_STACK,
    SIZE_MASK,
    TOTAL_SHIFT,
    WIDTH_SHIFT,
)

# With a literal in its recursive call, numba would compile `solve` again without a signature,
# and that version crashes when it is loaded from the cache.
_ANY: Any = np.int64(-1)
# Guesses for a small set come cheap and in a rough order, so any width tries this many more.
_SMALL_TRIES = 96


@inlined
def _fair_share(table: Any, row: int, end: int, shortfall: int) -> int:
    """This part's share, by size, of what it and the later open parts must add to the bound."""
    sizes = 0
    for later in range(row, end, ROW):
        if not table[later + FACT] & ATTAINED:
            sizes += table[later + HOME] & SIZE_MASK
    return int((shortfall * (table[row + HOME] & SIZE_MASK) + sizes - 1) // sizes)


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
    home = key = floor = 0
    effort, listed, count, small = w.effort, frame, 1, False
    if only >= 0:
        reach = w.replies + 1
        i64(listed)[0] = only
    else:
        for i in range(n):
            home += i64(w.keys)[2 * rows[i]]
            key += i64(w.keys)[2 * rows[i] + 1]
        key = salted(key, n, left)
        fact = recall(bucket(w, home, key), key)
        if usable(w, fact):
            floor = fact >> TOTAL_SHIFT
            if fact & ATTAINED or floor >= limit:
                return fact
        fact = assess(me, members, n, left, limit, 1)
        if w.halted:
            return fact
        if fact & ATTAINED or fact >> TOTAL_SHIFT >= limit:
            return remember(me, home, key, fact)
        floor, reach, small = max(floor, fact >> TOTAL_SHIFT), w.reach, n <= SMALL
        if small:
            # The recursion overwrites `parts`, so `list_by_parts` needs a copy.
            for guess in range(0, w.columns, v.LANES):
                v.store(u8(frame), guess, v.load(u8(w.parts), guess))
            for i in range(n):
                u8(frame)[w.columns + i], u8(frame)[rows[i]] = u8(frame)[rows[i]], 0
            listed, count = frame + w.columns + 64, 0
        else:
            count = list_guesses(me, limit, listed)

    # A width search ignores symmetry, so that a set's total does not depend on the way to it.
    twins = group != 0 and w.width == EVERY and only < 0
    held = symbols_held(me, members, n) if twins else 0
    best, index, batch = -1, 0, 2 * n - 1
    tries = _SMALL_TRIES + 4 * w.width if small and w.width < EVERY else NEVER
    while limit > floor and tries:
        if index == count:
            # A small set lists its guesses a bound at a time, as most never need the later ones.
            batch += 1
            if not small or batch >= min(limit, 3 * n - 1):
                break
            index, count = 0, list_by_parts(me, frame, members, n, batch, listed)
            continue
        item = i64(listed)[index]
        guess, index, tries = item & GUESS_MASK, index + 1, tries - 1
        if item >> 16 >= limit or (twins and has_earlier_twin(me, group, held, guess)):
            continue
        split = listed + 8 * count
        total = try_cheaply(me, members, n, left, reach, guess, limit, split)
        if halted(w):
            return at_least(NEVER)
        if total >= limit:
            continue
        table, parts = i64(split + 8), i64(split)[0]
        top, subgroup = split + split_bytes(w, n), 0
        if group != 0 and w.width == EVERY:
            subgroup = top
            top += narrow_group(me, group, guess, subgroup)
        # Most guesses lose, and a bound is far cheaper to prove than a total. So the first round
        # asks each part only for its share of the shortfall. With no total to beat, only a part
        # that cannot be solved in time will do, and the largest is the likeliest.
        for step in range(parts if limit == NEVER else 0, 2 * parts):
            row = (2 * parts - 1 - step if limit == NEVER else step % parts) * ROW
            fact, size = table[row + FACT], table[row + HOME] & SIZE_MASK
            if fact & ATTAINED:
                continue
            bound, share = fact >> TOTAL_SHIFT, limit - total
            if step < parts:
                share = _fair_share(table, row, parts * ROW, share)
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
    if best >= 0:
        fact |= best << GUESS_SHIFT | ATTAINED
    return fact if only >= 0 else remember(me, home, key, fact)
