"""The built-in strategies, and finding a strategy by its name."""

import difflib
from collections.abc import Callable
from dataclasses import dataclass

from cowsbulls.core.errors import StrategyError
from cowsbulls.core.position import Position, Strategy
from cowsbulls.core.rules import check_flag
from cowsbulls.core.tree import Tree
from cowsbulls.core.words import WordList
from cowsbulls.storage.trees import shipped_tree, surest_tree
from cowsbulls.strategies import best
from cowsbulls.strategies.greedy import advanced, entropy, expected_size, minimax, most_parts
from cowsbulls.strategies.likely import likely
from cowsbulls.strategies.loading import FORMS, is_loadable, load
from cowsbulls.strategies.simple import first_clash, random, simple
from cowsbulls.strategies.traits import is_stateless, name_of

# Past this many words `best` searches too long to run without being asked for.
BEST_BY_DEFAULT = 6_000


@dataclass(frozen=True)
class Entry:
    """All that is known of a strategy. Code decides by these fields, never by the name."""

    name: str
    title: str
    blurb: str
    play: Strategy
    colours: tuple[str, str] | None = None  # in a light chart and in a dark one
    featured: bool = False  # first in a menu
    stateless: bool = True  # one answer for a position serves every game that reaches it
    brisk: bool = False  # with one or two candidates left, it plays the first
    # Whether a comparison on this list includes it unasked.
    usual: Callable[[WordList], bool] = lambda words: True
    # The most guesses that the whole game takes from here, where that is known.
    guarantee: Callable[[Position], int | None] = lambda position: None
    must_compile: Callable[[Position], bool] = lambda position: False
    # For a strategy that searches: the tree that it plays from on a list, if one is shipped.
    shipped: Callable[[WordList], Tree | None] | None = None


# The colours are from the colour-blind-safe palettes of Okabe and Ito, and of Paul Tol.
_METRICS = (
    (minimax, "Minimax", "makes the worst reply as good as it can be",
        ("#d55e00", "#e56a10"), ("#882255", "#ffaabb")),
    (expected_size, "Expected size", "leaves the fewest on average",
        ("#cc79a7", "#cc79a7"), ("#aa4499", "#aa66dd")),
    (most_parts, "Most parts", "can get the most different replies",
        ("#332288", "#f0e442"), ("#999933", "#aaaa00")),
    (entropy, "Entropy", "is expected to give the most information",
        ("#0072b2", "#3d8fe0"), ("#225555", "#cceeff")),
)  # fmt: skip

_ENTRIES = (
    Entry(
        "simple",
        "Simple",
        "Plays the first word that still fits.",
        simple,
        ("#e69f00", "#e69f00"),
        featured=True,
        brisk=True,
    ),
    Entry(
        "advanced",
        "Advanced",
        "Plays the fitting word that leaves the fewest on average.",
        advanced,
        ("#56b4e9", "#88ccee"),
        featured=True,
        brisk=True,
    ),
    Entry(
        "best",
        "Best",
        "Plans the whole game ahead, for the fewest guesses overall.",
        best.best,
        ("#009e73", "#1fbf92"),
        featured=True,
        usual=lambda words: len(words) <= BEST_BY_DEFAULT,
        guarantee=best.guarantee,
        must_compile=best.must_compile,
        shipped=shipped_tree,
    ),
    Entry(
        "surest",
        "Surest",
        "Plans the whole game ahead, to keep the longest game short.",
        best.surest,
        ("#882e72", "#c9a0ff"),
        featured=True,
        usual=lambda words: False,
        guarantee=best.surest_guarantee,
        must_compile=best.surest_must_compile,
        shipped=surest_tree,
    ),
    Entry(
        "first-clash",
        "First clash",
        "A quick, rough version of Advanced.",
        first_clash,
        ("#999999", "#999999"),
        brisk=True,
    ),
    *(
        Entry(
            strategy.name,
            title,
            f"Plays the word, fitting or not, that {aim}.",
            strategy,
            colours,
            brisk=True,
        )
        for strategy, title, aim, colours, _ in _METRICS
    ),
    Entry(
        "likely",
        "Likely",
        "Tries the likelier words sooner, on a list that has weights.",
        likely,
        ("#cc3311", "#ee6677"),
        usual=lambda words: words.weights is not None,
    ),
    Entry(
        "random",
        "Random",
        "Plays any word that still fits.",
        random,
        ("#663333", "#ffcccc"),
        stateless=False,  # each game draws for itself
        usual=lambda words: False,
    ),
    *(
        Entry(
            strategy.restricted().name,
            f"{title} (candidates)",
            f"Plays the fitting word that {aim}.",
            strategy.restricted(),
            colours,
            brisk=True,
            usual=lambda words: False,
        )
        for strategy, title, aim, _, colours in _METRICS
    ),
)
STRATEGIES = {entry.name: entry for entry in _ENTRIES}


def entry_of(strategy: object) -> Entry:
    """The record of a built-in strategy, by name or itself; or a new one for any callable."""
    play = find_strategy(strategy) if isinstance(strategy, str) else strategy
    if not callable(play):
        raise StrategyError(f"A strategy is a name or a function, not {type(play).__name__}.")
    known = (entry for entry in _ENTRIES if entry.play is play)
    name = name_of(play)
    own = Entry(name, name, "Your own strategy.", play, stateless=is_stateless(play))
    return next(known, own)


def key_of(name: str) -> str:
    """A name as `STRATEGIES` would spell it."""
    return name.strip().lower().replace("_", "-")


def find_strategy(name: str, *, allow_import: bool = False) -> Strategy:
    """A strategy by its name.

    Parameters
    ----------
    name : a built-in one, such as `simple`, `advanced`, `best`, `surest` or `entropy`.
    allow_import : also take `module:function` or `path/to/file.py:function`, which runs that code.

    >>> import cowsbulls as cb
    >>> cb.find_strategy("entropy")(cb.start())
    'sate'
    """
    if not isinstance(name, str):
        raise StrategyError(f"A strategy's name is text, not {type(name).__name__}.")
    check_flag("allow_import", allow_import)
    if allow_import and is_loadable(name):
        return load(name)
    key = key_of(name)
    if key in STRATEGIES:
        return STRATEGIES[key].play
    close = difflib.get_close_matches(key, STRATEGIES, n=1)
    guess = f" Did you mean {close[0]}?" if close else ""
    own = f"; or give {FORMS}" if allow_import else ""
    raise StrategyError(
        f"There is no strategy {name[:60]!r}.{guess} Choose from {', '.join(STRATEGIES)}{own}."
    )
