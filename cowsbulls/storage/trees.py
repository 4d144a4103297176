"""Trees in files. A file names its rules and its list, and is replayed whenever it is read."""

import json
import math
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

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
from cowsbulls.storage.outputs import TREE, check_target
from cowsbulls.storage.parts import Lettered, Turns, dump_letters, dump_turns, load_turns
from cowsbulls.storage.paths import as_path, write_atomically

MAX_BYTES = 64 << 20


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


class Proof(Schema):
    """The record of a proof that ran to its end: no tree within this limit has a lower total."""

    max_guesses: int | None


class _Tree(Schema, kw_only=True, omit_defaults=False):
    rules: _Rules
    list: _List
    constraints: StoredConstraints = msgspec.field(default_factory=StoredConstraints)
    ruled_out: tuple[str, ...] = ()
    total: int
    worst: int
    weights: dict[str, float] | None = None
    weighted_mean: float | None = None
    proved: Proof | None = None
    paths: dict[str, tuple[str, ...]]


def save_tree(tree: Tree, path: str | os.PathLike[str]) -> None:
    """Write `tree`, with its list, rules and constraints, to the JSON file `path`.

    It writes over no file but a tree. A crash leaves the old file or the new one.

    >>> import pathlib, tempfile, cowsbulls as cb
    >>> tree = cb.Tree(cb.WordList(["bond"]), {"bond": ["bond"]})
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     cb.save_tree(tree, pathlib.Path(folder, "tree.json"))
    ...     cb.load_tree(pathlib.Path(folder, "tree.json")) == tree
    True
    """
    if not isinstance(tree, Tree):
        raise TreeError(f"Expected a Tree to save, not {type(tree).__name__}.")
    write_tree(tree, path)


def write_tree(tree: Tree, path: str | os.PathLike[str], proved: Proof | None = None) -> None:
    check_target(as_path(path), TREE)
    words, rules = tree.words, tree.words.rules
    if load_turns(words, dump_turns(tree.start)).candidates != tree.start.candidates:
        raise TreeError(
            "A file cannot hold a tree that allows for a wrong reply. Make one for "
            "WordList(position.candidates, position.rules), and save that."
        )
    constraints = StoredConstraints.of(tree.constraints)
    letters = dump_letters(rules, [*words, *constraints.words, rules.alphabet or ""])
    stored = _Tree(
        rules=_Rules(rules.length, rules.repeats, rules.alphabet, letters=letters),
        list=_List(words.name, len(words), words.fingerprint),
        constraints=constraints,
        ruled_out=tuple(word for word in words if word not in tree.paths),
        total=tree.total,
        worst=tree.worst,
        weights={word: n for word, n in (words.weights or {}).items() if n} or None,
        weighted_mean=tree.weighted_mean,
        proved=proved,
        paths={},
    )
    head = {key: value for key, value in stamp("tree", stored).items() if value is not None}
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

    The file names its own list. Given `words`, it must be a tree for them, and takes their weights
    if they have any. Any fault raises `TreeError`; if the file cannot be read, that is the
    system's `OSError` too.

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

    def replayed(words: WordList) -> Tree:
        start = load_turns(words, stated.after)
        return Tree(start, stored.paths, guesses=stated.guesses, opener=stated.opener)

    tree = replayed(words if stored.weights is None else words.with_weights(stored.weights))
    for name in ("total", "worst"):
        if (claimed := getattr(stored, name)) != (found := getattr(tree, name)):
            raise TreeError(f"it claims a {name} of {claimed}, but its paths give {found}.")
    if stored.weights is None:
        return tree
    if not math.isclose(mean := stored.weighted_mean or 0, right := tree.weighted_mean or 0):
        raise TreeError(f"it claims a weighted mean of {mean}, but its paths give {right}.")
    return tree if words.weights is None else replayed(words)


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


class Shipped(NamedTuple):
    """A tree that comes with the package, and what its file says of it."""

    tree: Tree
    proved: Proof | None


def read_shipped(path: Path, words: WordList | None = None) -> Shipped:
    tree = load_tree(path, words)
    return Shipped(tree, msgspec.json.decode(path.read_bytes(), type=_Tree).proved)


@lru_cache(maxsize=16)
def _shipped(words: WordList, limited: bool) -> list[Shipped]:
    """The list's tree with the least total, or those that were made for a limit on guesses."""
    paths = list((data_dir() / "trees").glob(f"*-{words.fingerprint[:8]}.json"))
    if limited:
        stems = [path.stem.rpartition("-")[0] for path in paths]
        paths = [path for stem in stems for path in paths[0].parent.glob(f"{stem}-within-*.json")]
    found = []
    for path in paths:
        # Without its tree, a strategy searches as it goes and promises nothing.
        with suppress(TreeError, OSError):
            # Lists that differ only in their weights share this cache.
            found.append(read_shipped(path, words.with_weights(None) if words.weights else words))
    return found


def shipped_trees(words: WordList) -> Iterator[Tree]:
    """The verified trees that come with the package for this list. They have no weights."""
    return (tree for limited in (False, True) for tree, _ in _shipped(words, limited))


def shipped_tree(words: WordList) -> Tree | None:
    """The shipped tree with the least total, if there is one."""
    return next((tree for tree, _ in _shipped(words, False)), None)


def surest_tree(words: WordList) -> Tree | None:
    """The shipped tree with the least worst case, and then the least total."""
    return min(shipped_trees(words), key=lambda tree: (tree.worst, tree.total), default=None)


def proof_of(shipped: Tree) -> Proof | None:
    """The record in a shipped tree's own file, if its total is proved the least."""
    records = (record for limited in (False, True) for record in _shipped(shipped.words, limited))
    return next((proved for tree, proved in records if tree is shipped), None)
