"""Symmetries of a complete code space: reorder the places and rename the symbols.

A group is the symmetries that fix every guess so far: two words (how many there are, and a bit
for each symbol guessed), then for each a byte a place (where it reads from) and a byte a symbol
(its new name). Symbols not yet guessed may be renamed freely, so they are not spelled out.
"""

from cowsbulls.treesearch.kernels.machine import i32, i64, lowest_bit, native, u8
from cowsbulls.treesearch.kernels.state import work


@native
def narrow_group(me: int, group: int, guess: int, out: int) -> int:
    """Write to `out` the part of `group` that also fixes `guess`. Return its size in bytes."""
    w = work(me)
    word, size = u8(w.letters + guess * w.length), w.length + w.symbols
    used, count = i64(group)[1], 0
    for index in range(i64(group)[0]):
        old, new = u8(group + 16 + index * size), u8(out + 16 + count * size)
        for i in range(size):
            new[i] = old[i]
        named, fixes = used, True
        for place in range(w.length):
            symbol, image = word[old[place]], word[place]
            if not named >> symbol & 1 and not used >> image & 1:
                new[w.length + symbol] = image
                named |= 1 << symbol
            fixes = fixes and named >> symbol & 1 == 1 and new[w.length + symbol] == image
        count += fixes
    for place in range(w.length):
        used |= 1 << word[place]
    i64(out)[0], i64(out)[1] = count, used
    return int(16 + (count * size + 7) // 8 * 8)


@native
def symbols_held(me: int, members: int, n: int) -> int:
    """A bit for each symbol that some secret of the set has."""
    w, held = work(me), 0
    for i in range(n):
        for place in range(w.length):
            held |= 1 << u8(w.letters)[i32(members)[i] * w.length + place]
    return held


@native
def has_earlier_twin(me: int, group: int, held: int, guess: int) -> int:
    """Whether a guess earlier in the alphabet is just as good. The first of a kind has none."""
    w = work(me)
    word, size, names = u8(w.letters + guess * w.length), w.length + w.symbols, u8(w.scratch)
    used = i64(group)[1]
    for index in range(i64(group)[0]):
        symmetry = u8(group + 16 + index * size)
        free, absent, named = held & ~used, ~held, 0
        for place in range(w.length):
            symbol = word[symmetry[place]]
            if not held >> symbol & 1:
                # A symbol that no secret has scores nothing, whichever it is.
                image = lowest_bit(absent)
                absent &= absent - w.distinct
            elif used >> symbol & 1:
                image = symmetry[w.length + symbol]
            else:
                if not named >> symbol & 1:
                    names[symbol] = lowest_bit(free)
                    free &= free - 1
                    named |= 1 << symbol
                image = names[symbol]
            if image < word[place]:
                return 1
            if image > word[place]:
                break
    return 0
