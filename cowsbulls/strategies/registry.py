"""The built-in strategies, and finding a strategy by its name."""

import difflib
import importlib
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from cowsbulls.core.errors import StrategyError
from cowsbulls.core.position import Position, Strategy
from cowsbulls.strategies import best
from cowsbulls.strategies.greedy import advanced, entropy, expected_size, minimax, most_parts
from cowsbulls.strategies.running import ask, explain, name_of, play_out
from cowsbulls.strategies.simple import first_clash, simple

__all__ = ["STRATEGIES", "Entry", "ask", "entry_of", "find_strategy", "name_of", "play_out"]


@dataclass(frozen=True)
class Entry:
    """All that is known of a strategy. Code decides by these fields, never by the name."""

    name: str
    title: str
    blurb: str
    play: Strategy
    featured: bool = False  # first in a menu
    variant: bool = False  # another strategy, held to the candidates
    searches: bool = False  # it plans the whole game, which is slow on a new list
    # The most guesses that the whole game takes from here, where that is known.
    guarantee: Callable[[Position], int | None] = lambda position: None
    must_compile: Callable[[Position], bool] = lambda position: False
    # Whether it is proved that no strategy has a smaller total from here.
    optimal: Callable[[Position], bool] = lambda position: False


_METRICS = (
    (minimax, "Minimax", "makes the worst reply as good as it can be"),
    (expected_size, "Expected size", "leaves the fewest on average"),
    (most_parts, "Most parts", "can get the most different replies"),
    (entropy, "Entropy", "is expected to give the most information"),
)

_ENTRIES = (
    Entry("simple", "Simple", "Plays the first word that still fits.", simple, featured=True),
    Entry(
        "advanced",
        "Advanced",
        "Plays the fitting word that leaves the fewest on average.",
        advanced,
        featured=True,
    ),
    Entry(
        "best",
        "Best",
        "Plans the whole game ahead, for the fewest guesses overall.",
        best.best,
        featured=True,
        searches=True,
        guarantee=best.guarantee,
        must_compile=best.must_compile,
    ),
    Entry("first-clash", "First clash", "A quick, rough version of Advanced.", first_clash),
    *(
        Entry(strategy.name, title, f"Plays the word, fitting or not, that {aim}.", strategy)
        for strategy, title, aim in _METRICS
    ),
    *(
        Entry(
            strategy.restricted().name,
            f"{title} (candidates)",
            f"Plays the fitting word that {aim}.",
            strategy.restricted(),
            variant=True,
        )
        for strategy, title, aim in _METRICS
    ),
)
STRATEGIES = {entry.name: entry for entry in _ENTRIES}


def entry_of(strategy: object) -> Entry:
    """The record of a built-in strategy, by name or itself; or a new one for any callable."""
    play = find_strategy(strategy) if isinstance(strategy, str) else strategy
    if not callable(play):
        raise StrategyError(f"A strategy is a name or a function, not {type(play).__name__}.")
    known = (entry for entry in _ENTRIES if entry.play is play)
    return next(known, None) or Entry(name_of(play), name_of(play), "Your own strategy.", play)


def find_strategy(name: str, *, allow_import: bool = False) -> Strategy:
    """A built-in strategy, or with `allow_import` a `module:function`, which runs that module."""
    if not isinstance(name, str):
        raise StrategyError(f"A strategy's name is text, not {type(name).__name__}.")
    if allow_import and ":" in name:
        return _import(name)
    key = name.strip().lower().replace("_", "-")
    if key in STRATEGIES:
        return STRATEGIES[key].play
    close = difflib.get_close_matches(key, STRATEGIES, n=1)
    guess = f" Did you mean {close[0]}?" if close else ""
    own = "; or give module:function" if allow_import else ""
    raise StrategyError(
        f"There is no strategy {name[:60]!r}.{guess} Choose from {', '.join(STRATEGIES)}{own}."
    )


def _import(name: str) -> Strategy:
    module, _, attribute = name.rpartition(":")
    module = module.removesuffix(".py")
    if not module or module.startswith(".") or set(module) & set("/\\:") or not attribute:
        raise StrategyError(
            f"Write {name!r} as module:function, such as mine:pick for `pick` in mine.py. "
            "The module must be in the current folder or on PYTHONPATH."
        )
    # An installed command, unlike `python -m`, does not look in the current folder. It stays on
    # the path, since the strategy may import its neighbours late.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    importlib.invalidate_caches()
    try:
        found: object = importlib.import_module(module)
        for part in attribute.split("."):
            found = getattr(found, part)
    except (Exception, SystemExit) as error:
        raise StrategyError(f"The strategy {name} cannot be loaded: {explain(error)}") from error
    if not callable(found):
        raise StrategyError(f"The strategy {name} is {type(found).__name__}, not a function.")
    return found
