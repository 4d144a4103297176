"""How much of a guess's shortfall each of its parts is asked to prove.

Proving a bound costs far less than finding a total, and the cost climbs steeply with the bound.
So a guess is refuted soonest if every part is pressed about equally hard.
"""

from typing import Any

from cowsbulls.treesearch.kernels.bounds import BOUNDS, SMALL, assess, list_guesses
from cowsbulls.treesearch.kernels.machine import i64, inlined, native
from cowsbulls.treesearch.kernels.parts import (
    AIM,
    FACT,
    HEAD_BYTES,
    HINGE,
    MEMBERS,
    REACH,
    ROW,
    SHORTLIST,
    SIZE,
    try_cheaply,
)
from cowsbulls.treesearch.kernels.state import work
from cowsbulls.treesearch.layout import ATTAINED, NEVER, TOTAL_SHIFT

_PROBES = 2


@native
def take_aim(me: int, parts: int, count: int, left: int, frame: int) -> int:
    """Set each part's AIM to the gain that one more level of scans would bring.

    The same gain is cheap for one large part and very dear for another of its size. Trying the
    likeliest guesses of each tells them apart.
    """
    w, table, listed, head = work(me), i64(parts), frame + HEAD_BYTES, i64(frame)
    for row in range(0, count * ROW, ROW):
        members, n, bound = table[row + MEMBERS], table[row + SIZE], table[row + FACT]
        if n <= SMALL or bound & ATTAINED:
            continue
        fact = assess(me, members, n, left, NEVER, BOUNDS)
        if w.halted or fact & ATTAINED or fact >> TOTAL_SHIFT == NEVER:
            continue
        head[REACH], head[HINGE], head[SHORTLIST] = w.reach, w.hinge, 0
        # The likeliest guesses are among those whose bounds are next to the least.
        total, near = NEVER - 1, (fact >> TOTAL_SHIFT) + 4
        for index in range(min(list_guesses(me, w.bounds, near, listed), _PROBES)):
            item, out = i64(listed)[index], listed + 8 * _PROBES
            total = min(total, try_cheaply(me, members, n, left, frame, item, total, out))
        table[row + AIM] = max(0, min(total - (bound >> TOTAL_SHIFT), n))
    return 0


@inlined
def fair_share(table: Any, row: int, end: int, shortfall: int) -> int:
    """This part's aim, and its share by size of what it and the later open parts lack beyond."""
    sizes, beyond = 0, shortfall
    for later in range(row, end, ROW):
        if not table[later + FACT] & ATTAINED:
            sizes, beyond = sizes + table[later + SIZE], beyond - table[later + AIM]
    return int(
        min(table[row + AIM] + (beyond * table[row + SIZE] + sizes // 2) // sizes, shortfall)
    )
