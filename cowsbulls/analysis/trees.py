"""Any strategy, written out as a tree."""

from functools import partial

from cowsbulls.analysis.walk import Walk, replay, walk
from cowsbulls.core.errors import StrategyError
from cowsbulls.core.position import Position, Strategy
from cowsbulls.core.tree import Tree
from cowsbulls.core.words import WordList
from cowsbulls.strategies.registry import Entry, entry_of
from cowsbulls.strategies.running import Player
from cowsbulls.strategies.trial import Trial, on_trial
from cowsbulls.treesearch.options import constraints_of


def tree_of(strategy: Strategy | str, words: WordList | Position | None = None) -> Tree:
    """The tree of a strategy that has no memory and no chance.

    Parameters
    ----------
    strategy : a name or a callable.
    words : a list, or a position to play on from. By default, four-letter English; for a
        strategy that is a tree, where that starts.

    >>> import cowsbulls as cb
    >>> tree = cb.tree_of("best")
    >>> tree.guess, tree.total, len(tree.after(0, 2).paths)
    ('pats', 9314, 150)
    """
    if words is None and isinstance(strategy, Tree):
        return strategy
    entry, start = entry_of(strategy), constraints_of(words, None, None, None).start
    return steady_walk(entry, start).tree(start)


def steady_walk(entry: Entry, start: Position) -> Walk:
    """A strategy's games from `start`, which must make a tree."""
    play = partial(walk, brisk=entry.brisk) if entry.stateless else replay
    with on_trial(0, memo={}) as trial:
        games = play(Player(entry.play, entry.name), start, lambda _: refuse_chance(entry, trial))
    if not games.is_tree:
        raise StrategyError(
            f"The strategy {entry.name} does not always answer the same replies with the same "
            "guess, so it has no tree. `compare` can still play it."
        )
    return games


def refuse_chance(entry: Entry, trial: Trial) -> None:
    if trial.generator is not None:
        raise StrategyError(
            f"The strategy {entry.name} plays by chance, so it has no tree. `compare` can still "
            "play it."
        )
