"""`best`: what the searched tree says, and off the tree a short search from there."""

import importlib
import threading
import time
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from cowsbulls.core.errors import Cancelled, StrategyError
from cowsbulls.core.position import Position
from cowsbulls.core.table import Indices
from cowsbulls.core.tree import Tree
from cowsbulls.core.words import WordList
from cowsbulls.storage.trees import shipped_tree
from cowsbulls.treesearch.compiled import search_is_compiled
from cowsbulls.treesearch.driver import Progress, progress_of, tree_of
from cowsbulls.treesearch.problem import Plan, Problem
from cowsbulls.treesearch.run import DEEPEST, Run

# Where a short search finds a way to end the game within this many guesses, it takes it.
_AIM = 7
# Work is counted, not timed, so that the answer is the same on a slow or busy machine.
_GUESS_EFFORT = 120_000_000
_TREE_EFFORT = 4_000_000_000
# Beyond these sizes, a guess is chosen on an even sample of the candidates and of the list.
_MOST_CANDIDATES = 2_500
_MOST_REPLIES = 16_000_000


def best(position: Position) -> str:
    """The guess of the searched tree; off the tree, that of a fixed amount of search."""
    position.require_candidates()
    if tree := _on_tree(position):
        return tree(position)
    return position.candidates[0] if len(position.indices) <= 2 else _searched_guess(position)


def guarantee(position: Position) -> int | None:
    """The most guesses that the whole game takes if `best` plays on, where a tree shows it."""
    tree = _on_tree(position)
    return tree.worst_from(position) if tree else None


def is_instant(position: Position) -> bool:
    """Whether `best` can answer without numba."""
    return len(position.indices) <= 2 or _on_tree(position) is not None


def is_compiled() -> bool:
    """False when the next search must first compile, which takes some seconds, once."""
    return search_is_compiled()


def must_compile(position: Position) -> bool:
    """Whether `best` must compile before it can answer here."""
    return not is_instant(position) and not is_compiled()


def warm_up() -> None:
    """Compile the search into the cache, or load it from there."""
    importlib.import_module("cowsbulls.treesearch.engine")


def best_tree(
    words: WordList,
    *,
    cancel: threading.Event | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Tree:
    """The shipped tree for this list, or else the tree from one search of fixed effort."""
    if tree := shipped_tree(words):
        return tree
    started = time.perf_counter()

    def poll(run: Run | None = None) -> None:
        if cancel is not None and cancel.is_set():
            raise Cancelled("The search was cancelled.")
        if progress:
            progress(progress_of(run, time.perf_counter() - started))

    problem = Problem(words.letters, len(words), words.rules, poll)
    return tree_of(words, problem, _plan(problem, _TREE_EFFORT, _AIM, poll))


def _on_tree(position: Position) -> Tree | None:
    tree = shipped_tree(position.words)
    return tree if tree and tree.covers(position) else None


def _plan(problem: Problem, effort: int, aim: int, poll: Callable[[Run], None]) -> Plan:
    from cowsbulls.treesearch.fixed import fixed_search

    if plan := fixed_search(problem, effort, aim, poll):
        return plan
    raise StrategyError(f"These words are so unlike that a tree needs over {DEEPEST} guesses.")


def _sample(rows: Indices, most: int) -> Indices:
    return rows if len(rows) <= most else rows[np.arange(most) * len(rows) // most]


@lru_cache(maxsize=256)
def _searched_guess(position: Position) -> str:
    words = position.words
    secrets = _sample(position.indices, _MOST_CANDIDATES)
    others = np.setdiff1d(np.arange(len(words)), secrets)
    guesses = np.concatenate([secrets, _sample(others, _MOST_REPLIES // len(secrets))])
    problem = Problem(words.letters[guesses], len(secrets), words.rules)
    aim = _AIM - len(position.turns) if len(secrets) == len(position.indices) else 0
    return words.secrets[int(guesses[_plan(problem, _GUESS_EFFORT, aim, lambda run: None)[0]])]
