"""The built-in strategies, and finding a strategy by its name."""

import difflib
import importlib
import sys
from dataclasses import dataclass
from pathlib import Path

from cowsbulls.core.errors import StrategyError
from cowsbulls.core.position import Strategy
from cowsbulls.strategies.greedy import advanced, entropy, expected_size, minimax, most_parts
from cowsbulls.strategies.running import ask, explain, name_of, play_out
from cowsbulls.strategies.simple import first_clash, simple

__all__ = ["STRATEGIES", "Entry", "ask", "find_strategy", "name_of", "play_out"]


@dataclass(frozen=True)
class Entry:
    """A built-in strategy as a menu shows it."""

    name: str
    title: str
    blurb: str


_METRICS = (
    (minimax, "Minimax", "makes the worst reply as good as it can be"),
    (expected_size, "Expected size", "leaves the fewest on average"),
    (most_parts, "Most parts", "can get the most different replies"),
    (entropy, "Entropy", "is expected to give the most information"),
)

STRATEGIES: dict[str, Entry] = {
    entry.name: entry
    for entry in (
        Entry("simple", "Simple", "Plays the first word that still fits."),
        Entry("advanced", "Advanced", "Plays the fitting word that leaves the fewest on average."),
        Entry("best", "Best", "Plans the whole game ahead, for the fewest guesses overall."),
        Entry("first-clash", "First clash", "A quick, rough version of Advanced."),
        *(
            Entry(strategy.name, title, f"Plays the word, fitting or not, that {aim}.")
            for strategy, title, aim in _METRICS
        ),
        *(
            Entry(
                strategy.restricted().name,
                f"{title} (candidates)",
                f"Plays the fitting word that {aim}.",
            )
            for strategy, title, aim in _METRICS
        ),
    )
}

_PLAYERS: list[Strategy] = [simple, advanced, first_clash]
_PLAYERS += [each for strategy, _, _ in _METRICS for each in (strategy, strategy.restricted())]
_BUILT_IN = {name_of(strategy): strategy for strategy in _PLAYERS}


def find_strategy(name: str, *, allow_import: bool = False) -> Strategy:
    """A built-in strategy, or with `allow_import` a `module:function`, which runs that module."""
    if not isinstance(name, str):
        raise StrategyError(f"A strategy's name is text, not {type(name).__name__}.")
    if allow_import and ":" in name:
        return _import(name)
    key = name.strip().lower().replace("_", "-")
    if key == "best":
        from cowsbulls.strategies.best import best

        return best
    if key in _BUILT_IN:
        return _BUILT_IN[key]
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
