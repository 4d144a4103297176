"""Cows and Bulls. A cow is a right letter in the right place, a bull one in the wrong place.

The public API is `__all__` here and in `cowsbulls.ui`, as docs/api.md describes it.
"""

import importlib
from typing import TYPE_CHECKING, Any

from cowsbulls.coach.account import account
from cowsbulls.coach.explain import check_word, why_not
from cowsbulls.coach.forgive import play_on
from cowsbulls.coach.hints import guess_hint, letter_hint
from cowsbulls.coach.repairs import repairs
from cowsbulls.coach.review import review
from cowsbulls.core.errors import (
    AmbiguousFile,
    Cancelled,
    CowsBullsError,
    IllegalGuess,
    ImpossibleReply,
    NoCandidates,
    RulesError,
    SavedDataError,
    StrategyError,
    TreeError,
    WordListError,
)
from cowsbulls.core.position import Position
from cowsbulls.core.rules import Reply, Rules, score
from cowsbulls.core.tree import Tree
from cowsbulls.core.words import WordList
from cowsbulls.lists.builtin import start, word_list
from cowsbulls.lists.reader.reading import load_words, read_words
from cowsbulls.play.daily import daily_game
from cowsbulls.play.game import Game
from cowsbulls.play.match import Match
from cowsbulls.storage.links import challenge_code, open_challenge
from cowsbulls.storage.trees import load_tree, save_tree
from cowsbulls.strategies.greedy import greedy
from cowsbulls.strategies.opener import with_opener
from cowsbulls.strategies.playing import play_out
from cowsbulls.strategies.registry import find_strategy
from cowsbulls.strategies.traits import stateless
from cowsbulls.strategies.trial import chance
from cowsbulls.treesearch.driver import search

if TYPE_CHECKING:
    from cowsbulls.analysis.compare import compare
    from cowsbulls.analysis.game_tables import guess_table, split_table, turn_table
    from cowsbulls.analysis.openers import opener_table
    from cowsbulls.analysis.plots.game import plot_shrinkage, plot_split
    from cowsbulls.analysis.regret import regret_table
    from cowsbulls.analysis.trees import tree_of

__version__ = "0.2.0"

__all__ = [
    "AmbiguousFile", "Cancelled", "CowsBullsError", "Game", "IllegalGuess", "ImpossibleReply",
    "Match", "NoCandidates", "Position", "Reply", "Rules", "RulesError", "SavedDataError",
    "StrategyError", "Tree", "TreeError", "WordList", "WordListError",
    "account", "challenge_code", "chance", "check_word", "compare", "daily_game", "find_strategy",
    "greedy", "guess_hint", "guess_table", "letter_hint", "load_tree", "load_words",
    "open_challenge", "opener_table", "play_on", "play_out", "plot_shrinkage", "plot_split",
    "read_words", "regret_table", "repairs", "review", "save_tree", "score", "search",
    "split_table", "start", "stateless", "tree_of", "turn_table", "why_not", "with_opener",
    "word_list",
]  # fmt: skip

# These need pandas or matplotlib, which someone who only plays should not wait for.
_LATE = {
    "compare": "compare",
    "plot_shrinkage": "plots.game",
    "plot_split": "plots.game",
    "guess_table": "game_tables",
    "split_table": "game_tables",
    "turn_table": "game_tables",
    "opener_table": "openers",
    "regret_table": "regret",
    "tree_of": "trees",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LATE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.analysis.{_LATE[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
