"""Cows and Bulls. A cow is a right letter in the right place, a bull one in the wrong place.

The names in `__all__`, and those of `cowsbulls.ui`, are the public API: see docs/api.md.
"""

import importlib
from typing import TYPE_CHECKING, Any

from cowsbulls.core.errors import CowsBullsError
from cowsbulls.core.position import Position
from cowsbulls.core.rules import Reply, Rules, score
from cowsbulls.core.words import WordList
from cowsbulls.storage.presets import start, word_list
from cowsbulls.strategies.greedy import greedy

__version__ = "0.1.0"

_LATE = {
    "analysis.compare": ("compare",),
    "analysis.plots": ("plot_shrinkage", "plot_split"),
    "analysis.tables": ("turn_table", "split_table", "guess_table"),
    "strategies.registry": ("find_strategy", "play_out"),
    "storage.trees": ("save_tree", "load_tree"),
    "storage.wordfiles": ("load_words", "read_words"),
}


def __getattr__(name: str) -> Any:
    for module, names in _LATE.items():
        if name in names:
            return getattr(importlib.import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
