"""A set's guesses of the greatest merit, in a table of their own.

Merit (see sharpen.py) never grows on a subset. So the search for a part's greatest merit goes down
this table, and stops at the first guess whose merit for the whole set is no better.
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
from cowsbulls.treesearch.kernels.scan import parts_made
from cowsbulls.treesearch.kernels.state import column_of, work
from cowsbulls.treesearch.layout import BLOCK, GROUP, SHORTLIST_BYTES

# A shortlist begins with these words. No guess outside it has a merit above FLOOR.
FLOOR = 0
_BLOCKS = 1  # the table holds the replies to 64 guesses at a time
_BLOCK_BYTES = 2
_PLACES = 3  # * u16 [secret, 2]: a candidate's row in the table, and its column if it has one
_TOPS = 4  # * u8 [block]: the greatest merit
_WINS = 5  # * u8 [column]: 2 for the candidates of the part in hand
_TABLE = 6  # * u8 [block, row, 64]


@native
def make_shortlist(me: int, members: int, n: int, most: int, out: int) -> int:
    """For a set just tallied: write a shortlist of `most` guesses at most. Return its end."""
    w, rows, merits, head = work(me), i32(members), u8(work(me).parts), i64(out)
    head[_PLACES] = out + 64
    head[_TOPS] = head[_PLACES] + 4 * w.secrets
    head[_WINS] = head[_TOPS] + w.columns // BLOCK + 1
    head[_TABLE] = head[_WINS] + w.columns + BLOCK & -BLOCK
    places, tops, chosen = u16(head[_PLACES]), u8(head[_TOPS]), i32(w.scratch)
    count, merit = 0, w.hinge + 1
    while merit > 4:
        before = count
        for start in range(0, w.columns, BLOCK):
            hits = v.where_equal(v.load(merits, start), merit)
            while hits:
                chosen[count], count = start + lowest_bit(hits), count + 1
                hits = without_lowest(hits)
        if count > min(most, SHORTLIST_BYTES // n - BLOCK):
            count = before
            break
        for block in range(-(-before // BLOCK), -(-count // BLOCK)):
            tops[block] = merit
        merit -= 1
    blocks = -(-count // BLOCK)
    head[FLOOR], head[_BLOCKS], head[_BLOCK_BYTES] = merit, blocks, n * BLOCK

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
    return int(head[_TABLE] + blocks * n * BLOCK)


@native
def greatest_merit(me: int, shortlist: int, members: int, n: int, least: int) -> int:
    """For a subset: the greatest merit of any guess, or else `least` or FLOOR if that is more."""
    w, head, rows, own_rows = work(me), i64(shortlist), i32(members), i32(work(me).scratch)
    places, tops, wins = u16(head[_PLACES]), u8(head[_TOPS]), u8(head[_WINS])
    merit, block, size = max(head[FLOOR], least), 0, head[_BLOCK_BYTES]
    own_columns = i32(w.scratch + 4 * n)
    for i in range(n):
        own_rows[i], own_columns[i] = places[2 * rows[i]], places[2 * rows[i] + 1]
    for i in range(n):
        wins[own_columns[i]] = 2
    while block < head[_BLOCKS] and tops[block] > merit and merit <= n:
        found = parts_made(w, head[_TABLE] + block * size, size, own_rows, n)
        merit, block = max(merit, v.greatest(v.add(found, v.load(wins, block * BLOCK)))), block + 1
    for i in range(n):
        wins[own_columns[i]] = 0
    w.effort += (n + 16) * (2 * block * (w.replies // (GROUP + 1) + 1) + 2)
    return int(merit)
