"""A set's guesses of the greatest merit, or of the greatest savings, in a table of their own.

A guess's *savings* for k secrets are how far its bound is below 4k: its merit (see sharpen.py), and
the secrets that it keeps within `hinge` to a part. Neither grows on a subset. So the search for a
part's best goes down this table, and stops at the first guess that is no better for the whole set.
"""

from cowsbulls.treesearch.kernels import lanes as v
from cowsbulls.treesearch.kernels.machine import (
    i32,
    i64,
    lowest_bit,
    native,
    u8,
    u16,
    without_lowest,
)
from cowsbulls.treesearch.kernels.scan import measure_savings, parts_made
from cowsbulls.treesearch.kernels.state import column_of, work
from cowsbulls.treesearch.kernels.tally import savings, tally_block
from cowsbulls.treesearch.layout import BLOCK, GROUP, NEVER, SHORTLIST_BYTES

# A shortlist begins with these words. No guess outside it ranks above FLOOR.
FLOOR = 0
_BLOCKS = 1  # the table holds the replies to 64 guesses at a time
_BLOCK_BYTES = 2
_PLACES = 3  # * u16 [secret, 2]: a candidate's row in the table, and its column if it has one
_TOPS = 4  # * u8 [block]: the greatest rank
_WINS = 5  # * u8 [column]: 2 for the candidates of the part in hand
_TABLE = 6  # * u8 [block, row, 64]


@native
def make_shortlist(me: int, members: int, n: int, by_savings: int, most: int, out: int) -> int:
    """For a set just tallied: write a shortlist of `most` guesses at most. Return its end."""
    w, rows, head = work(me), i32(members), i64(out)
    ranks, rank = u8(w.parts), w.hinge + 1
    if by_savings:
        ranks, rank = u8(w.eased), rank + measure_savings(me, members, n, w.eased)
        if rank > 254 or w.halted:
            head[FLOOR] = NEVER  # so that it is never consulted
            return out + 64
    head[_PLACES] = out + 64
    head[_TOPS] = head[_PLACES] + 4 * w.secrets
    head[_WINS] = head[_TOPS] + w.columns // BLOCK + 1
    head[_TABLE] = head[_WINS] + w.columns + BLOCK & -BLOCK
    places, tops, chosen = u16(head[_PLACES]), u8(head[_TOPS]), i32(w.scratch)
    count = 0
    while rank > 4:
        before = count
        for start in range(0, w.columns, BLOCK):
            hits = v.where_equal(v.load(ranks, start), rank)
            while hits:
                chosen[count], count = start + lowest_bit(hits), count + 1
                hits = without_lowest(hits)
        if count > min(most, SHORTLIST_BYTES // n - BLOCK):
            count = before
            break
        for block in range(-(-before // BLOCK), -(-count // BLOCK)):
            tops[block] = rank
        rank -= 1
    blocks = -(-count // BLOCK)
    head[FLOOR], head[_BLOCKS], head[_BLOCK_BYTES] = rank, blocks, n * BLOCK

    for i in range(n):
        places[2 * rows[i]], places[2 * rows[i] + 1] = i, w.columns
    for column in range(count):
        if chosen[column] < w.secrets:
            places[2 * chosen[column] + 1] = column
    for column in range(0, blocks * BLOCK, BLOCK):
        v.store(u8(head[_WINS]), column, 0)
    sources, copy = i64(w.counts), head[_TABLE]
    for start in range(0, count, BLOCK):
        for lane in range(BLOCK):
            sources[lane] = column_of(w, chosen[start + lane if start + lane < count else 0])
        for i in range(n):
            row = rows[i] * BLOCK
            for lane in range(BLOCK):
                u8(copy)[lane] = u8(sources[lane])[row]
            copy += BLOCK
    w.effort += n * blocks * 80 + 4 * count
    return int(copy)


@native
def best_listed(me: int, shortlist: int, members: int, n: int, least: int, hinge: int) -> int:
    """For a subset: the greatest merit of any guess, or else `least` or FLOOR if that is more.

    Given the subset's `hinge`, it is the greatest savings instead.
    """
    w, head, rows, common = work(me), i64(shortlist), i32(members), u8(work(me).counts)
    places, tops, wins = u16(head[_PLACES]), u8(head[_TOPS]), u8(head[_WINS])
    own_rows, own_columns = i32(w.scratch), i32(w.scratch + 4 * n)
    best, block, size = max(head[FLOOR], least), 0, head[_BLOCK_BYTES]
    for i in range(n):
        own_rows[i], own_columns[i] = places[2 * rows[i]], places[2 * rows[i] + 1]
    for i in range(n):
        wins[own_columns[i]] = 2
    while block < head[_BLOCKS] and tops[block] > best and (hinge or best <= n):
        table, won = head[_TABLE] + block * size, v.load(wins, block * BLOCK)
        if hinge:
            merits = v.add(tally_block(w, table, size, own_rows, n, common), won)
            best = max(best, savings(n, merits, common, hinge))
        else:
            best = max(best, v.greatest(v.add(parts_made(w, table, size, own_rows, n), won)))
        block += 1
    for i in range(n):
        wins[own_columns[i]] = 0
    w.effort += (n + 16) * (2 * block * (w.replies // (GROUP + 1) + 1 + (hinge > 0)) + 2)
    return int(best)
