"""How much of a guess's shortfall each of its parts is asked to prove.

Proving a bound costs far less than finding a total, and the cost climbs steeply with the bound.
So a guess is refuted soonest if every part is pressed about equally hard.

A part's first bound is a poor measure of that, since it may be tight or loose. So a scan also gives
a *par*: from their pars, the same gain for each secret costs all parts about the same. The numbers
in a par were fitted to the cost of proofs on the built-in lists. They decide only the order of the
work, and never a result.
"""

from typing import Any

from cowsbulls.treesearch.kernels.bounds import BOUND, SCORES, SMALL, assess
from cowsbulls.treesearch.kernels.machine import i32, i64, inlined, native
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
from cowsbulls.treesearch.kernels.state import Work, par_of, work
from cowsbulls.treesearch.layout import ATTAINED, NEVER, TOTAL_SHIFT

# A part gets a probe for every so many secrets of the list, each the best of so many guesses.
_SECRETS_A_PROBE, _RIVALS = 300, 30


@inlined
def _choose_probes(w: Work, out: Any) -> int:
    """For a set just scored: write some good guesses. The very best are too few to set its cost."""
    stride, scores = max(w.columns // _RIVALS, 1), i32(w.scores)
    probes = min(w.secrets // _SECRETS_A_PROBE + 1, stride)
    for probe in range(probes):
        best = probe * stride // probes
        for guess in range(best, w.columns, stride):
            best = guess if scores[guess] < scores[best] else best
        out[probe] = best
    return int(probes)


@native
def take_aim(me: int, parts: int, count: int, left: int, frame: int) -> int:
    """Set each part's AIM by a par of one level more: the mean, over a few guesses, of its parts'.

    The cache has no say in that, since what it holds was often dear: a part whose bound is past
    its aim has a negative AIM.
    """
    w, table, listed, head = work(me), i64(parts), frame + HEAD_BYTES, i64(frame)
    for row in range(0, count * ROW, ROW):
        members, n, bound = table[row + MEMBERS], table[row + SIZE], table[row + FACT]
        if n <= SMALL or bound & ATTAINED:
            continue
        fact = assess(me, members, n, left, NEVER, SCORES)
        if w.halted or fact & ATTAINED or fact >> TOTAL_SHIFT == NEVER:
            continue
        open_frame(head, w.reach, w.hinge, w.knee)
        total, probes = 0, _choose_probes(w, i64(listed))
        out = listed + 8 * probes
        for probe in range(probes):
            after, below = split(w, members, n, left, frame, i64(listed)[probe], out), i64(out + 8)
            for at in range(0, i64(out)[0] * ROW, ROW):
                found = assess(me, below[at + MEMBERS], below[at + SIZE], left - 1, NEVER, BOUND)
                after += par_of(found) - (below[at + FACT] >> TOTAL_SHIFT)
            total += min(after, (fact >> TOTAL_SHIFT) + n)
        table[row + AIM] = total // probes - (bound >> TOTAL_SHIFT)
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
