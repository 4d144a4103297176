"""Where a strategy loses against the best play."""

from collections import defaultdict
from contextlib import closing

import pandas as pd

from cowsbulls.analysis.least import Least, Searcher
from cowsbulls.analysis.progress import progress_bar
from cowsbulls.analysis.trees import tree_of
from cowsbulls.core.frames import literal
from cowsbulls.core.position import Position, Strategy, Turn
from cowsbulls.core.tree import Tree, Turns
from cowsbulls.core.words import WordList

_COLUMNS = {
    "after": str, "candidates": int, "guess": str, "better": str, "cost": int, "proved": bool,
}  # fmt: skip
# The search rounds weights, which can set two guesses of one cost this far apart.
_ROUNDING = 1e-10


def regret_table(
    strategy: Strategy | str, words: WordList | Position | None = None
) -> pd.DataFrame:
    """A row for each position at which a strategy's guess costs something, the costliest first.

    `cost` is the least total after the strategy's `guess`, less the least total from that
    position, which `better` attains. So the column adds up to the strategy's distance from the
    optimum. `proved` is false where a position was too large to prove, and the best tree known
    stands in for the optimum. On a list with weights, `cost` is what the guess adds to the
    weighted mean.

    Parameters
    ----------
    strategy : a name or a callable, with no memory and no chance.
    words : a list, or a position to play on from; by default, four-letter English.

    >>> import cowsbulls as cb
    >>> trap = cb.start().after("sate", 0, 3).after("lest", 3, 0)
    >>> cb.regret_table("advanced", trap).head(1)
                   after  candidates guess better  cost  proved
    0  sate=0/3 lest=3/0          10  best   barf     5    True
    """
    tree = tree_of(strategy, words)
    positions, rows, weighted = _positions(tree), [], tree.words.weights is not None
    onward: defaultdict[Turns, list[Least]] = defaultdict(list)
    # On one thread, what is proved within a fixed effort does not depend on timing.
    searcher = Searcher(tree.start, jobs=1, listed=not tree.constraints.wider)
    with closing(searcher), progress_bar(len(positions), " positions") as bar:
        whole = searcher.weight(tree.start.candidates) if weighted else 1
        for position in reversed(positions):
            size, parts = len(position.indices), onward.pop(position.turns, [])
            total = searcher.weight(position.candidates) + sum(part.total for part in parts)
            played = Least(total, tree(position), all(part.proved for part in parts))
            least = searcher.least(position, played)
            onward[position.turns[:-1]].append(least)
            if (cost := (played.total - least.total) / whole) > _ROUNDING:
                after = " ".join(map(str, position.turns))
                proved = played.proved and least.proved
                rows.append((after, size, played.guess, least.guess, cost, proved))
            bar.update()
    kinds = _COLUMNS | {"cost": float} if weighted else _COLUMNS
    frame = literal(pd.DataFrame(rows, columns=list(kinds)).astype(kinds))
    return frame.sort_values(
        ["cost", "candidates", "after"], ascending=[False, False, True], ignore_index=True
    )


def _positions(tree: Tree) -> list[Position]:
    """Every position at which the tree guesses, each before those that follow from it."""
    positions = [tree.start]
    for position in positions:
        guess = tree(position)
        replies = position.partition(guess).keys() - {position.rules.win}
        positions += (position.with_turn(Turn(guess, reply)) for reply in sorted(replies))
    return positions
