"""`compare`: every strategy against every secret."""

import threading
from collections.abc import Callable, Iterable, Mapping
from functools import partial

from cowsbulls.analysis.progress import Progress, reporting
from cowsbulls.analysis.result import CHARTS, Comparison
from cowsbulls.analysis.walk import Walk, WorkingList, check_cancel, walk
from cowsbulls.core.errors import StrategyError
from cowsbulls.core.position import Strategy
from cowsbulls.core.tree import Tree
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import or_default
from cowsbulls.strategies.registry import STRATEGIES, entry_of, find_strategy
from cowsbulls.strategies.running import in_background, move_limit, name_of

__all__ = ["CHARTS", "Comparison", "compare"]

Choice = str | Strategy

# Past this many words `best` searches too long to run without being asked for.
BEST_BY_DEFAULT = 6_000


def compare(
    strategies: Iterable[Choice] | Mapping[str, Choice] | Choice | None = None,
    words: WordList | None = None,
    *,
    progress: Progress | None = None,
    cancel: threading.Event | None = None,
    move_seconds: float | None = None,
) -> Comparison:
    """Play each strategy against every secret of `words` (by default, the English list).

    A strategy is a name, a `module:function` or a callable; a mapping gives them names of your
    own. `progress` hears the strategy's name, the secrets done and the secrets in all; without
    it, a long run shows a bar on standard error. Setting `cancel` raises `Cancelled`.
    `move_seconds` limits one move of a strategy of your own.
    """
    words = or_default(words)
    players = _players(_usual(words) if strategies is None else strategies)
    limit = move_limit(move_seconds)
    working = WorkingList(words, cancel)
    walks: dict[str, Walk] = {}
    with reporting(progress, list(players), len(words)) as report:
        for name, strategy in players.items():
            check_cancel(cancel)
            report(name, 0)
            if entry_of(strategy).searches:
                strategy = _searched(words, cancel, partial(report, name, 0))
            walks[name] = walk(
                strategy,
                name,
                working,
                report=partial(report, name),
                cancel=cancel,
                move_seconds=limit,
            )
    return Comparison(words, walks)


def _searched(words: WordList, cancel: threading.Event | None, tick: Callable[[], None]) -> Tree:
    """The tree of `best`. A search may first have to compile, and nothing can interrupt that,
    so a caller who may cancel waits for a thread that can be left behind."""
    from cowsbulls.strategies.best import best_tree

    if cancel is None:
        return best_tree(words, progress=lambda _: tick())
    stop = threading.Event()
    thread, tree = in_background(lambda: best_tree(words, cancel=stop))
    try:
        while not tree.done():
            thread.join(0.05)
            check_cancel(cancel)
            tick()
        return tree.result()
    finally:
        stop.set()


def _usual(words: WordList) -> list[str]:
    main = [entry for entry in STRATEGIES.values() if not entry.variant]
    return [entry.name for entry in main if not entry.searches or len(words) <= BEST_BY_DEFAULT]


def _players(choices: Iterable[Choice] | Mapping[str, Choice] | Choice) -> dict[str, Strategy]:
    """Each strategy once, under a name that no other has."""
    if isinstance(choices, Mapping):
        players = {str(name): _resolve(choice) for name, choice in choices.items()}
    else:
        players = {}
        one = isinstance(choices, str) or not isinstance(choices, Iterable)
        for choice in [choices] if one else choices:  # type: ignore[union-attr]
            strategy = _resolve(choice)
            if any(strategy is other for other in players.values()):
                continue
            name = base = choice if isinstance(choice, str) and ":" in choice else name_of(strategy)
            number = 1
            while name in players:
                number += 1
                name = f"{base} ({number})"
            players[name] = strategy
    if not players:
        raise StrategyError("Choose at least one strategy to compare.")
    return players


def _resolve(choice: object) -> Strategy:
    if isinstance(choice, str):
        return find_strategy(choice, allow_import=True)
    if not callable(choice):
        raise StrategyError(f"A strategy is a name or a function, not {type(choice).__name__}.")
    return choice
