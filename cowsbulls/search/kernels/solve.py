"""Branch and bound over the guesses for one set."""

from typing import Any

import numpy as np

from cowsbulls.search.kernels import lanes as v
from cowsbulls.search.kernels.bounds import SMALL, assess, least_after, list_by_parts, list_guesses
from cowsbulls.search.kernels.machine import i32, i64, inlined, native, prefetch, u8
from cowsbulls.search.kernels.state import (
    Work,
    at_least,
    bucket,
    halted,
    recall,
    remember,
    salted,
    work,
)
from cowsbulls.search.kernels.symmetry import has_earlier_twin, narrow_group, symbols_held
from cowsbulls.search.layout import (
    ATTAINED,
    COST_MASK,
    COST_SHIFT,
    EVERY,
    GUESS_MASK,
    GUESS_SHIFT,
    NEVER,
    OUT_OF_STACK,
    TOTAL_SHIFT,
    WIDTH_SHIFT,
    WIN,
)

# A part is a row of words in its parent's frame.
_MEMBERS, _SIZE, _HOME, _KEY, _FACT, _ROW = 0, 1, 2, 3, 4, 5
# With a literal in its recursive call, numba would compile `solve` again without a signature,
# and that version crashes when it is loaded from the cache.
_ANY: Any = np.int64(-1)


@inlined
def _usable(w: Work, fact: int) -> bool:
    return bool(fact >> WIDTH_SHIFT & EVERY >= w.width)


@native
def try_cheaply(
    me: int, members: int, n: int, left: int, branches: int, guess: int, limit: int, out: int
) -> int:
    """Split a set by a guess, and bound the parts without recursion, until `limit` is reached.

    Return the bound. Below `limit`, `out` holds how many parts have three secrets or more, and
    a row for each, smallest first.
    """
    w, rows, column = work(me), i32(members), u8(work(me).table + guess)
    sizes, ends, codes = i32(w.scratch), i64(w.scratch + 1024), u8(w.scratch + 8192)
    w.effort += 8 * n + 64
    w.c4 += 1
    w.c5 += n
    for code in range(w.replies):
        sizes[code] = 0
    for i in range(n):
        code = codes[i] = column[rows[i] * w.stride]
        sizes[code] += 1
    sizes[WIN] = 0

    table, order = i64(out + 8), i64(w.scratch + 4096)
    total, count = n, 0
    free = ends[WIN] = out + 8 + 8 * _ROW * w.replies
    free += 4
    for code in range(w.replies):
        size = sizes[code]
        ends[code] = free
        free += 4 * size
        total += max(2 * size - 1, 0)
        order[count] = size << 8 | code
        count += size > 2
        if size > 1 and left < 3:
            return NEVER
    for i in range(n):
        end = ends[codes[i]]
        i32(end)[0] = rows[i]
        ends[codes[i]] = end + 4
    for i in range(1, count):
        item, place = order[i], i
        while place and order[place - 1] > item:
            order[place] = order[place - 1]
            place -= 1
        order[place] = item

    i64(out)[0], keys = count, i64(w.keys)
    for i in range(count):
        size, row = order[i] >> 8, i * _ROW
        start = ends[order[i] & 255] - 4 * size
        home = key = 0
        for j in range(size):
            home += keys[2 * i32(start)[j]]
            key += keys[2 * i32(start)[j] + 1]
        key = salted(key, size, left - 1)
        if size > w.t1:
            prefetch(bucket(w, home, key))
        bound = 1 + least_after(size - 1, branches, branches, left - 1)
        total += bound - (2 * size - 1)
        table[row + _MEMBERS], table[row + _SIZE] = start, size
        table[row + _HOME], table[row + _KEY] = home, key
        table[row + _FACT] = min(bound, NEVER) << TOTAL_SHIFT

    # First the cache, then a scan of each part that it does not know.
    for scanning in range(2):
        for i in range(count):
            if total >= limit:
                return min(total, NEVER)
            row = (count - 1 - i if w.t2 else i) * _ROW
            size, home, key = table[row + _SIZE], table[row + _HOME], table[row + _KEY]
            bound = table[row + _FACT] >> TOTAL_SHIFT
            if not scanning:
                if size <= w.t1:
                    continue
                fact = recall(bucket(w, home, key), key)
                if not _usable(w, fact):
                    continue
            elif _usable(w, table[row + _FACT]):
                continue
            else:
                fact = assess(me, table[row + _MEMBERS], size, left - 1, limit - total + bound, 0)
                if size > w.t1 and not w.halted:
                    remember(me, home, key, fact)
            if fact >> TOTAL_SHIFT >= bound:
                table[row + _FACT] = fact
                total += (fact >> TOTAL_SHIFT) - bound
    return min(total, NEVER)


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
        branches = w.replies
        i64(listed)[0] = only
    else:
        for i in range(n):
            home += i64(w.keys)[2 * rows[i]]
            key += i64(w.keys)[2 * rows[i] + 1]
        key = salted(key, n, left)
        fact = recall(bucket(w, home, key), key)
        if _usable(w, fact):
            floor = fact >> TOTAL_SHIFT
            if fact & ATTAINED or floor >= limit:
                return fact
        fact = assess(me, members, n, left, limit, 1)
        if w.halted:
            return fact
        if fact & ATTAINED or fact >> TOTAL_SHIFT >= limit:
            return remember(me, home, key, fact)
        floor, branches, small = max(floor, fact >> TOTAL_SHIFT), w.branches, n <= SMALL
        if small:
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
    tries = w.t3 * w.width if small and w.width < EVERY else NEVER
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
        total = try_cheaply(me, members, n, left, branches, guess, limit, split)
        if halted(w):
            return at_least(NEVER)
        if total >= limit:
            continue
        table, parts = i64(split + 8), i64(split)[0]
        top, subgroup = split + 16 + 8 * (_ROW * w.replies + n // 2), 0
        if group != 0 and w.width == EVERY:
            subgroup = top
            top += narrow_group(me, group, guess, subgroup)
        for step in range(2 * parts):
            row = step % parts * _ROW
            fact, size = table[row + _FACT], table[row + _SIZE]
            if fact & ATTAINED:
                continue
            bound = fact >> TOTAL_SHIFT
            share = limit - total
            if step < parts:
                if not w.t4 or limit == NEVER or n < w.t5:
                    continue
                weight = 0
                for other in range(row, parts * _ROW, _ROW):
                    if not table[other + _FACT] & ATTAINED:
                        weight += table[other + _SIZE]
                share = min(share, (share * size * w.t4 // 16 + weight - 1) // weight)
            allowed = NEVER if limit == NEVER else bound + share
            fact = solve(me, table[row + _MEMBERS], size, left - 1, allowed, subgroup, _ANY, top)
            if w.halted:
                return fact
            table[row + _FACT] = fact
            total += (fact >> TOTAL_SHIFT) - bound
            if total >= limit:
                break
        if total < limit:
            limit, best = total, guess

    cost = 1
    while cost < COST_MASK and (w.effort - effort) >> cost + 8:
        cost += 1
    fact = limit << TOTAL_SHIFT | w.width << WIDTH_SHIFT | cost << COST_SHIFT
    if best >= 0:
        fact |= best << GUESS_SHIFT | ATTAINED
    return fact if only >= 0 else remember(me, home, key, fact)
