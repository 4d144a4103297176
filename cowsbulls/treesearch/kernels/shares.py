"""How much of a guess's shortfall each of its parts is asked to prove.

Proving a bound costs far less than finding a total, and the cost climbs steeply with the bound.
So a guess is refuted soonest if every part is pressed about equally hard.
"""

import math
from typing import Any

from cowsbulls.treesearch.kernels.bounds import BOUND, BOUNDS, SMALL, assess, list_guesses
from cowsbulls.treesearch.kernels.machine import i64, inlined, native
from cowsbulls.treesearch.kernels.parts import (
    AIM,
    FACT,
    HEAD_BYTES,
    MEMBERS,
    ROW,
    SIZE,
    open_frame,
    split,
)
from cowsbulls.treesearch.kernels.state import work
from cowsbulls.treesearch.layout import ATTAINED, NEVER, TOTAL_SHIFT

_PROBES = 4
# At the same gain for each secret, a larger part is dearer. This evens that out.
_TILT = 0.03


@native
def take_aim(me: int, parts: int, count: int, left: int, frame: int) -> int:
    """Set each part's AIM to the gain that one more level of scans would bring.

    The same gain is cheap for one large part and very dear for another of its size. Trying the
    likeliest guesses of each tells them apart. The cache has no say in that, since what it holds
    was often dear: a part whose bound is past its aim has a negative AIM.
    """
    w, table, listed, head = work(me), i64(parts), frame + HEAD_BYTES, i64(frame)
    for row in range(0, count * ROW, ROW):
        members, n, bound = table[row + MEMBERS], table[row + SIZE], table[row + FACT]
        if n <= SMALL or bound & ATTAINED:
            continue
        fact = assess(me, members, n, left, NEVER, BOUNDS)
        if w.halted or fact & ATTAINED or fact >> TOTAL_SHIFT == NEVER:
            continue
        open_frame(head, w.reach, w.hinge, w.knee)
        # The likeliest guesses are among those whose bounds are next to the least.
        total, near = NEVER - 1, (fact >> TOTAL_SHIFT) + 4
        for index in range(min(list_guesses(me, w.bounds, near, listed), _PROBES)):
            item, out = i64(listed)[index], listed + 8 * _PROBES
            after, below = split(w, members, n, left, frame, item, out), i64(out + 8)
            for at in range(0, i64(out)[0] * ROW, ROW):
                found = assess(me, below[at + MEMBERS], below[at + SIZE], left - 1, NEVER, BOUND)
                after += max((found >> TOTAL_SHIFT) - (below[at + FACT] >> TOTAL_SHIFT), 0)
            total = min(total, after)
        total = min(total, (fact >> TOTAL_SHIFT) + n) - int(_TILT * n * math.log(n))
        table[row + AIM] = total - (bound >> TOTAL_SHIFT)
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
