"""Trees in files. A file names its rules and its list, and is replayed whenever it is read."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from cowsbulls.core.constraints import Constraints, Guesses
from cowsbulls.core.errors import SavedDataError, TreeError
from cowsbulls.core.letters import if_needed
from cowsbulls.core.rules import Repeats, Rules
from cowsbulls.core.text import plural
from cowsbulls.core.tree import Tree
from cowsbulls.core.words import WordList, as_word_list
from cowsbulls.lists.builtin import built_in
from cowsbulls.lists.former import named
from cowsbulls.lists.shipped import data_dir
from cowsbulls.storage.documents import Schema, reading, stamp, version_of
from cowsbulls.storage.parts import Lettered, Turns, dump_letters, dump_turns, load_turns
from cowsbulls.storage.paths import as_path, write_atomically

MAX_BYTES = 64 << 20
# The totals that exact search has proved the least, with their lists' fingerprints: `make proof`
# for the default list, and the tests for the digit game, Mastermind, and Mastermind within five.
_PROVED = {("7f4c62c3", 9314), ("c169d4a5", 26274), ("a05e392f", 5625), ("a05e392f", 5626)}


class StoredConstraints(Schema, omit_defaults=False):
    """The defaults are what version 1 of a tree or a checkpoint takes for granted."""

    guesses: Guesses = "secrets"
    opener: str | None = None
    after: Turns = msgspec.field(default_factory=list)
    accepted: tuple[str, ...] = ()

    @classmethod
    def of(cls, constraints: Constraints) -> "StoredConstraints":
        turns = dump_turns(constraints.start)
        return cls(constraints.guesses, constraints.opener, turns, constraints.wider)

    @property
    def words(self) -> list[str]:
        return [*self.accepted, *(guess for guess, _, _ in self.after)]


class _Rules(Lettered):
    length: int
    repeats: Repeats
    alphabet: str | None


class _List(Schema):
    name: str
    size: int
    fingerprint: str


class _Tree(Schema, kw_only=True, omit_defaults=False):
    rules: _Rules
    list: _List
    constraints: StoredConstraints = msgspec.field(default_factory=StoredConstraints)
    ruled_out: tuple[str, ...] = ()
    total: int
    worst: int
    paths: dict[str, tuple[str, ...]]


def save_tree(tree: Tree, path: str | os.PathLike[str]) -> None:
    """Write `tree`, with its list, rules and constraints, to the JSON file `path`.

    A crash leaves the old file or the new one, never half of each.

    >>> import pathlib, tempfile, cowsbulls as cb
    >>> tree = cb.Tree(cb.WordList(["bond"]), {"bond": ["bond"]})
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     cb.save_tree(tree, pathlib.Path(folder, "tree.json"))
    ...     cb.load_tree(pathlib.Path(folder, "tree.json")) == tree
    True
    """
    if not isinstance(tree, Tree):
        raise TreeError(f"Expected a Tree to save, not {type(tree).__name__}.")
    words, rules = tree.words, tree.words.rules
    constraints = StoredConstraints.of(tree.constraints)
    letters = dump_letters(rules, [*words, *constraints.words, rules.alphabet or ""])
    stored = _Tree(
        rules=_Rules(rules.length, rules.repeats, rules.alphabet, letters=letters),
        list=_List(words.name, len(words), words.fingerprint),
        constraints=constraints,
        ruled_out=tuple(word for word in words if word not in tree.paths),
        total=tree.total,
        worst=tree.worst,
        paths={},
    )
    head = stamp("tree", stored)
    del head["paths"]
    # A line for each secret keeps the file easy to read and to compare.
    fields = "".join(f"{json.dumps(key)}: {json.dumps(value)},\n" for key, value in head.items())
    paths = ",\n".join(
        json.dumps({secret: guesses}, separators=(",", ":"))[1:-1]
        for secret, guesses in tree.paths.items()
    )
    write_atomically(path, f'{{\n{fields}"paths": {{\n{paths}\n}}}}\n')


class UnreadableTree(TreeError, OSError):
    """A tree's file cannot be read. Each is also of the class that the system raised."""

    def __str__(self) -> str:
        return self.cause

    def __reduce__(self) -> tuple[Any, ...]:
        return _unreadable, (OSError(self.errno, self.strerror), self.filename)


def _unreadable(error: OSError, path: str) -> UnreadableTree:
    kind = type("UnreadableTree", (UnreadableTree, type(error)), {"__module__": __name__})
    ours: UnreadableTree = kind(f"The tree {path} cannot be read: {error.strerror}.")
    ours.errno, ours.strerror, ours.filename = error.errno, error.strerror, path
    return ours


def load_tree(path: str | os.PathLike[str], words: WordList | None = None) -> Tree:
    """Read the tree in the file `path`, and replay it against every secret and its constraints.

    The file names its own list. Given `words`, it must be a tree for them. Any fault raises
    `TreeError`; if the file cannot be read, that is the system's `OSError` too.

    >>> import cowsbulls as cb
    >>> try:
    ...     cb.load_tree("nowhere.json")
    ... except FileNotFoundError as error:
    ...     isinstance(error, cb.TreeError)
    True
    """
    try:
        with as_path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise _unreadable(error, str(path)) from None
    return parse_tree(content, None if words is None else as_word_list(words), f"The tree {path}")


def parse_tree(content: bytes, words: WordList | None = None, what: str = "The tree") -> Tree:
    try:
        with reading(what):
            if len(content) > MAX_BYTES:
                raise TreeError(f"it is over the limit of {MAX_BYTES >> 20} MB.")
            document = json.loads(content, object_pairs_hook=_once)
            version = version_of(document, "tree")
            return _tree(msgspec.convert(document, _Tree), version, words)
    except SavedDataError as error:
        raise TreeError(str(error)) from None


def _once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise TreeError("it gives the same name twice.")
    return dict(pairs)


def _tree(stored: _Tree, version: int, words: WordList | None) -> Tree:
    own = _own_list(stored, version)
    letters = own.rules.letters
    if words is None or (words != own and named(words, own.fingerprint, letters) == own):
        words = own
    if words != own:
        mine, asked = _describe(own), _describe(words)
        other = "a different list of as many" if mine == asked else asked
        raise TreeError(f"it was made for {mine}, not for {other}.")
    if words.rules.letters != letters:  # the secrets are cut alike, but the guesses may not be
        words = words.but(rules=own.rules, accepted=filter(own.rules.allows, words.accepted))
    stated = stored.constraints
    if stated.guesses == "accepted" or not words.accepted.issuperset(stated.accepted):
        words = words.but(accepted=stated.accepted)
    start = load_turns(words, stated.after)
    tree = Tree(start, stored.paths, guesses=stated.guesses, opener=stated.opener)
    for name in ("total", "worst"):
        if (claimed := getattr(stored, name)) != (found := getattr(tree, name)):
            raise TreeError(f"it claims a {name} of {claimed}, but its paths give {found}.")
    return tree


def _own_list(stored: _Tree, version: int) -> WordList:
    """The list that a file was made for: the secrets of its paths, if they are all there."""
    stated, listing, secrets = stored.rules, stored.list, [*stored.paths, *stored.ruled_out]
    if listing.size != len(secrets):
        raise TreeError(f"it names {listing.size} secrets, but has paths for {len(secrets)}.")
    used = [*secrets, *stored.constraints.words]
    letters = if_needed(stated.own(version, stated.length, used), used)
    rules = Rules(stated.length, stated.repeats, stated.alphabet, letters=letters)
    words = WordList(secrets, rules, name=listing.name)
    if words.fingerprint != listing.fingerprint:
        raise TreeError("its secrets and rules are not those of the list that it names.")
    # The built-in list also knows which other words a person may guess.
    preset = built_in(words.name, rules)
    return preset if preset is not None and preset == words else words


def _describe(words: WordList) -> str:
    rules = words.rules
    return f"{plural(len(words), words.noun)} of length {rules.length} (repeats: {rules.repeats})"


def shipped_path(words: WordList) -> Path:
    """Where a built-in list's tree is kept. The fingerprint ties it to those very words."""
    return data_dir() / "trees" / f"{words.name}-{words.rules.repeats}-{words.fingerprint[:8]}.json"


def _shipped(words: WordList, paths: Iterable[Path]) -> Iterator[Tree]:
    for path in paths:
        # Without its tree, a strategy searches as it goes and promises nothing.
        with suppress(TreeError, OSError):
            yield load_tree(path, words)


def _shipped_paths(words: WordList) -> Iterator[Path]:
    return (data_dir() / "trees").glob(f"*-{words.fingerprint[:8]}.json")


@lru_cache(maxsize=8)
def shipped_tree(words: WordList) -> Tree | None:
    """The verified tree with the least total that comes with the package for this list, if any."""
    return next(_shipped(words, _shipped_paths(words)), None)


@lru_cache(maxsize=8)
def surest_tree(words: WordList) -> Tree | None:
    """The shipped tree with the least worst case, and then the least total."""
    limited = (
        other
        for path in _shipped_paths(words)
        for other in path.parent.glob(f"{path.stem.rpartition('-')[0]}-within-*.json")
    )
    trees = _shipped(words, limited)
    return min(trees, key=lambda tree: (tree.worst, tree.total), default=shipped_tree(words))


def is_proved(shipped: Tree) -> bool:
    """Whether a shipped tree's total is proved the least for its worst case."""
    return (shipped.words.fingerprint[:8], shipped.total) in _PROVED


def shipped_is_optimal(words: WordList) -> bool:
    """Whether it is proved that no strategy that guesses secrets beats `shipped_tree`'s total."""
    tree = shipped_tree(words)
    return tree is not None and is_proved(tree)
