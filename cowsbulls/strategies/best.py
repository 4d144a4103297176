"""`best` and `surest`: what a searched tree says, and off the tree a short search from there."""

import importlib
from functools import lru_cache, partial

import numpy as np

from cowsbulls.core.errors import StrategyError
from cowsbulls.core.position import Position, check_playable
from cowsbulls.core.table import even_sample
from cowsbulls.core.tree import Tree
from cowsbulls.core.weights import fair_sample
from cowsbulls.storage.trees import Proof, proof_of, shipped_tree, surest_tree
from cowsbulls.strategies.trial import recall
from cowsbulls.treesearch.compiled import search_is_compiled
from cowsbulls.treesearch.problem import Problem
from cowsbulls.treesearch.run import DEEPEST

# Where a short search finds a way to end the game within this many guesses, it takes it.
_AIM = 7
# Work is counted, not timed, so that the answer is the same on a slow or busy machine.
_EFFORT = 120_000_000
# Beyond these sizes, a guess is chosen on an even sample of the candidates and of the list.
_MOST_CANDIDATES = 2_500
_MOST_REPLIES = 16_000_000


def best(position: Position) -> str:
    """The guess of the searched tree; off the tree, that of a fixed amount of search."""
    check_playable(position)
    if tree := _plan(position):
        return tree(position)
    # A limit would be kept for the sake of words that are hardly ever the secret.
    return _off_tree(position, aimed=position.chances is None)


def surest(position: Position) -> str:
    """The guess of the tree with the least worst case; off that tree, `best` with a limit."""
    check_playable(position)
    if tree := _covering(surest_tree(position.words), position) or _plan(position):
        return tree(position)
    return _off_tree(position, aimed=True)


def guarantee(position: Position) -> int | None:
    """The most guesses that the whole game takes if `best` plays on, where a tree shows it."""
    tree = _plan(position)
    return tree.worst_from(position) if tree else None


def surest_guarantee(position: Position) -> int | None:
    tree = surest_tree(position.words)
    return tree.worst_from(position) if tree else None


def proof_at(shipped: Tree | None, position: Position) -> Proof | None:
    """The record of a shipped tree that the game has kept to. It says nothing of other weights."""
    words = position.words
    alike = words.chances(np.arange(len(words))) is None
    return proof_of(shipped) if shipped and alike and shipped.covers(position) else None


def is_instant(position: Position) -> bool:
    """Whether `best` can answer without numba."""
    return len(position.indices) <= 2 or guarantee(position) is not None


def must_compile(position: Position) -> bool:
    """Whether `best` must compile before it can answer here."""
    return not is_instant(position) and not search_is_compiled()


def surest_must_compile(position: Position) -> bool:
    return surest_guarantee(position) is None and must_compile(position)


def warm_up() -> None:
    """Compile the search into the cache, or load it from there."""
    importlib.import_module("cowsbulls.treesearch.pools")


def _covering(tree: Tree | None, position: Position) -> Tree | None:
    return tree if tree and tree.covers(position) else None


def _plan(position: Position) -> Tree | None:
    """The shipped tree, where `best` follows it: it was made for secrets that are all alike."""
    return _covering(shipped_tree(position.words), position) if position.chances is None else None


def _off_tree(position: Position, aimed: bool) -> str:
    if len(position.indices) <= 2:
        chances = position.chances
        return position.candidates[0 if chances is None else chances.argmax()]
    return recall((best, position, aimed), partial(_searched_guess, position, aimed))


@lru_cache(maxsize=256)
def _searched_guess(position: Position, aimed: bool) -> str:
    from cowsbulls.treesearch.fixed import fixed_search

    words = position.words
    secrets, chances = fair_sample(position.indices, position.chances, _MOST_CANDIDATES)
    others = np.setdiff1d(np.arange(len(words)), secrets)
    guesses = np.concatenate([secrets, even_sample(others, _MOST_REPLIES // len(secrets))])
    problem = Problem(words.letters[guesses], len(secrets), words.rules, chances=chances)
    whole, played, start = len(secrets) == len(position.indices), len(position.turns), None
    # Where the weights differ little, a short search cannot match the shipped tree.
    if whole and (tree := _covering(shipped_tree(words), position)):
        number = {words.secrets[row]: i for i, row in enumerate(guesses.tolist())}.__getitem__
        start = {number(s): tuple(map(number, tree.paths[s][played:])) for s in position.candidates}
    aim = _AIM - played if whole and aimed else 0
    if plan := fixed_search(problem, _EFFORT, aim, lambda run: None, start):
        return words.secrets[int(guesses[plan[0]])]
    raise StrategyError(f"These words are so unlike that a tree needs over {DEEPEST} guesses.")
