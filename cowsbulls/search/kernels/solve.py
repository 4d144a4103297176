"""Branch and bound over the guesses for one set."""

from typing import Any

import numpy as np

from cowsbulls.search.kernels import lanes as v
from cowsbulls.search.kernels.bounds import SMALL, assess, list_by_parts, list_guesses
from cowsbulls.search.kernels.machine import i32, i64, inlined, native, prefetch, u8
from cowsbulls.search.kernels.scan import more_room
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
    SIZE_MASK,
    TOTAL_SHIFT,
    WIDTH_SHIFT,
    WIN,
)

# A part is a row of words in its parent's frame.
_MEMBERS, _HOME, _KEY, _FACT, _ROW = 0, 1, 2, 3, 4
# With a literal in its recursive call, numba would compile `solve` again without a signature,
# and that version crashes when it is loaded from the cache.
_ANY: Any = np.int64(-1)
# Guesses for a small set come cheap and in a rough order, so any width tries this many more.
_SMALL_TRIES = 96


@inlined
def _usable(w: Work, fact: int) -> bool:
    return bool((fact >> WIDTH_SHIFT & EVERY >= w.width) | (fact & w.any_tree != 0))


@native
def try_cheaply(
    me: int, members: int, n: int, left: int, reach: int, guess: int, limit: int, out: int
) -> int:
    """Split a set by a guess, and bound the parts without recursion, until `limit` is reached.

    Return the bound. Below `limit`, `out` holds how many parts have three secrets or more, and
    a row for each, smallest first.
    """
    w, rows, column = work(me), i32(members), u8(work(me).table + guess)
    sums, codes, keys = i64(w.scratch), u8(w.scratch + 8192), i64(w.keys)
    w.effort += 3 * n + 160
    for code in range(2 * w.replies):
        sums[code] = 0
    for i in range(n):
        code = codes[i] = column[rows[i] * w.stride]
        sums[2 * code] += keys[2 * rows[i]]
        sums[2 * code + 1] += keys[2 * rows[i] + 1]

    table, total, count, largest = i64(out + 8), n, 0, 0
    for code in range(w.replies):
        size, row = sums[2 * code] & SIZE_MASK, count * _ROW
        bound = size + max(size - 1, 0) + max(size - reach, 0)
        bound += max(size - 1 - reach * reach, 0)
        total, largest = total + bound, max(largest, size)
        table[row + _MEMBERS], table[row + _FACT] = code, bound << TOTAL_SHIFT
        table[row + _HOME] = sums[2 * code]
        table[row + _KEY] = salted(sums[2 * code + 1], size, left - 1)
        count += size > 2
    room = 0
    for _ in range(min(left - 1, 4)):
        room = more_room(room, reach, min(reach, w.replies))
    if left < 6 and largest > room:
        return NEVER
    if total >= limit:
        return total
    for row in range(0, count * _ROW, _ROW):
        prefetch(bucket(w, table[row + _HOME], table[row + _KEY]))
    for row in range(0, count * _ROW, _ROW):
        fact = recall(bucket(w, table[row + _HOME], table[row + _KEY]), table[row + _KEY])
        gain = (fact >> TOTAL_SHIFT) - (table[row + _FACT] >> TOTAL_SHIFT)
        known = _usable(w, fact) & (gain >= 0)
        table[row + _FACT] = fact if known else table[row + _FACT]
        total += gain if known else 0
    if total >= limit:
        return min(total, NEVER)

    ends, free = i64(w.scratch + 4096), out + 8 + 8 * _ROW * (w.replies + 1)
    ends[WIN] = free
    free += 4
    for code in range(w.replies):
        ends[code] = free
        free += 4 * (sums[2 * code] & SIZE_MASK)
    i64(out)[0] = count
    for row in range(0, count * _ROW, _ROW):
        start, home = ends[table[row + _MEMBERS]], table[row + _HOME]
        key, fact, place = table[row + _KEY], table[row + _FACT], row
        while place and table[place - _ROW + _HOME] & SIZE_MASK > home & SIZE_MASK:
            for i in range(_ROW):
                table[place + i] = table[place - _ROW + i]
            place -= _ROW
        table[place + _MEMBERS], table[place + _HOME] = start, home
        table[place + _KEY], table[place + _FACT] = key, fact
    for i in range(n):
        end = ends[codes[i]]
        i32(end)[0] = rows[i]
        ends[codes[i]] = end + 4

    for i in range(count):
        row = (count - 1 - i if limit == NEVER else i) * _ROW
        if not _usable(w, table[row + _FACT]):
            size, bound = table[row + _HOME] & SIZE_MASK, table[row + _FACT] >> TOTAL_SHIFT
            allowed = NEVER if limit == NEVER else limit - total + bound
            fact = assess(me, table[row + _MEMBERS], size, left - 1, allowed, 0)
            if w.halted:
                return NEVER
            remember(me, table[row + _HOME], table[row + _KEY], fact)
            if fact >> TOTAL_SHIFT >= bound:
                table[row + _FACT] = fact
                total += (fact >> TOTAL_SHIFT) - bound
                if total >= limit:
                    break
    return min(total, NEVER)


@inlined
def _fair_share(table: Any, row: int, end: int, shortfall: int) -> int:
    """This part's share, by size, of what it and the later open parts must add to the bound."""
    sizes = 0
    for later in range(row, end, _ROW):
        if not table[later + _FACT] & ATTAINED:
            sizes += table[later + _HOME] & SIZE_MASK
    return int((shortfall * (table[row + _HOME] & SIZE_MASK) + sizes - 1) // sizes)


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
        if _usable(w, fact):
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
        top, subgroup = split + 16 + 8 * (_ROW * (w.replies + 1) + n // 2 + 1), 0
        if group != 0 and w.width == EVERY:
            subgroup = top
            top += narrow_group(me, group, guess, subgroup)
        # Most guesses lose, and a bound is far cheaper to prove than a total. So the first round
        # asks each part only for its share of the shortfall. With no total to beat, only a part
        # that cannot be solved in time will do, and the largest is the likeliest.
        for step in range(parts if limit == NEVER else 0, 2 * parts):
            row = (2 * parts - 1 - step if limit == NEVER else step % parts) * _ROW
            fact, size = table[row + _FACT], table[row + _HOME] & SIZE_MASK
            if fact & ATTAINED:
                continue
            bound, share = fact >> TOTAL_SHIFT, limit - total
            if step < parts:
                share = _fair_share(table, row, parts * _ROW, share)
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
