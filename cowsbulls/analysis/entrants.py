"""Who takes part in a comparison, and under which name."""

import os
import threading
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count

from cowsbulls.core.errors import StrategyError
from cowsbulls.core.position import Strategy
from cowsbulls.strategies.loading import in_folder, is_loadable, load
from cowsbulls.strategies.registry import STRATEGIES, Entry, entry_of, find_strategy, key_of

Choice = str | os.PathLike[str] | Strategy
Choices = Iterable[Choice] | Mapping[str, Choice] | Choice
Entrant = Entry | StrategyError  # the error, if it cannot be loaded


def entrants(
    choices: Choices, limit: float, cancel: threading.Event | None
) -> Iterator[tuple[str, Entrant]]:
    """Each strategy once, under a name that no other has. Each is loaded as its turn comes."""
    taken: set[str] = set()
    played: list[Strategy] = []
    for label, choice in _labelled(choices):
        entrant = choice if isinstance(choice, StrategyError) else _entrant(choice, limit, cancel)
        # Two files may hold one and the same function, and each still gets its row.
        if label is None and isinstance(entrant, Entry):
            if any(entrant.play is each for each in played):
                continue
            played.append(entrant.play)
            label = entrant.name
        names = chain([str(label)], (f"{label} ({number})" for number in count(2)))
        taken.add(name := next(name for name in names if name not in taken))
        yield name, entrant
    if not taken:
        raise StrategyError("Choose at least one strategy to compare.")


def _labelled(choices: Choices) -> Iterator[tuple[str | None, object]]:
    """The choices with each folder opened. The label is None where the strategy has its own."""
    pairs: Iterable[tuple[str | None, object]]
    if isinstance(choices, Mapping):
        pairs = ((str(label), choice) for label, choice in choices.items())
    elif isinstance(choices, str) or not isinstance(choices, Iterable):
        pairs = [(None, choices)]
    else:
        pairs = ((None, choice) for choice in choices)
    seen: set[tuple[str | None, str]] = set()
    files: set[str] = set()
    for label, choice in pairs:
        if isinstance(choice, os.PathLike):
            choice = os.path.join(os.curdir, choice)  # noqa: PTH118 (a Path would drop the dot)
        elif not isinstance(choice, str) or key_of(choice) in STRATEGIES:
            yield label, choice
            continue
        if (label, choice) in seen:
            continue
        seen.add((label, choice))
        try:
            folder = in_folder(choice)
        except StrategyError as error:
            yield label or choice, error
            continue
        if folder is None:
            yield label or choice, choice
        for file, source in (folder or {}).items():
            # Two folders may each have a file of this name.
            yield f"{label}/{file}" if label else source if file in files else file, source
            files.add(file)


def _entrant(choice: object, limit: float, cancel: threading.Event | None) -> Entrant:
    if not isinstance(choice, str):
        return entry_of(choice)
    try:
        if is_loadable(choice):
            return entry_of(load(choice, limit, cancel))
        return entry_of(find_strategy(choice, allow_import=True))
    except StrategyError as error:
        return error
