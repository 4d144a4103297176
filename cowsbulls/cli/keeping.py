"""Where `cowsbulls search` puts its tree, so that neither a file nor a better tree is lost."""

import os
import re
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import click

from cowsbulls.core.errors import CowsBullsError, TreeError
from cowsbulls.core.tree import Tree
from cowsbulls.storage.outputs import SHEET, TREE, check_apart, check_target
from cowsbulls.storage.paths import write_atomically
from cowsbulls.storage.trees import load_tree, save_tree

Paths = dict[str, tuple[str, ...]]

_SHEET_LINE = re.compile(r"^( *)(\d+/\d+ )?(\S+)(?: \(\d+\))?$", re.MULTILINE)


@dataclass(frozen=True)
class Targets:
    out: Path | None
    sheet: Path | None

    def check(self, checkpoint: Path | None, inputs: Iterable[Path]) -> None:
        """A result that cannot be written should be refused before the search, not after it.

        A checkpoint is read before it is written, which refuses a file of another kind.
        """
        check_apart(filter(None, (self.out, self.sheet, checkpoint)), inputs)
        for path, kind in (self.out, TREE), (self.sheet, SHEET):
            if path is not None and (path.is_file() or not path.exists()):
                check_target(path, kind)
                try:
                    tempfile.TemporaryFile(dir=Path(os.path.realpath(path)).parent).close()
                except OSError as error:
                    raise CowsBullsError(f"{path} cannot be written: {error.strerror}.") from None

    def save(self, found: Tree, max_guesses: int | None) -> None:
        """Leave in both files the best tree for this search: `found`, or one that was there."""
        best, kept = found, None
        for path, read in (self.out, _saved_paths), (self.sheet, _sheet_paths):
            old = _rival(path, read, found) if path and path.is_file() else None
            if old and old.worst <= (max_guesses or old.worst) and _rank(old) < _rank(best):
                best, kept = old, path
        if kept:
            click.echo(
                f"Kept the tree in {kept}, which is better: {_figures(best)}, "
                f"against this search's {_figures(found)}.",
                err=True,
            )
        if self.out and self.out != kept:
            save_tree(best, self.out)
        if self.sheet and self.sheet != kept:
            check_target(self.sheet, SHEET)  # it may have changed during the search
            write_atomically(self.sheet, best.cheat_sheet())


def _rank(tree: Tree) -> tuple[float, int]:
    # Rounded, so that the order of a sum cannot break a tie.
    return round(tree.weighted_mean or tree.total, 9), tree.worst


def _figures(tree: Tree) -> str:
    mean = tree.weighted_mean
    first = f"weighted mean {mean:.4f}" if mean else f"total {tree.total}"
    return f"{first} and worst {tree.worst}"


def _rival(path: Path, read: Callable[[Path, Tree], Paths], found: Tree) -> Tree | None:
    """The file's tree, if it has the list and constraints of `found`; with the same weights too."""
    with suppress(TreeError, UnicodeError):
        paths = read(path, found)
        return Tree(found.start, paths, guesses=found.guesses, opener=found.constraints.opener)
    return None


def _saved_paths(path: Path, found: Tree) -> Paths:
    old = load_tree(path, found.words)
    # Not the accepted words, which a release may add to: the replay checks each guess.
    return dict(old.paths) if old.scope == found.scope else {}


def _sheet_paths(path: Path, found: Tree) -> Paths:
    """A sheet does not name its list, so each secret is played by it as far as it goes."""
    heading, _, body = path.read_text("utf-8").partition("\n\n")
    if not heading.startswith(f"{found.scope}:"):
        return {}
    words = {found.words.capitals(word): word for word in found.constraints.pool}
    guesses: dict[tuple[str, ...], str | None] = {}
    replies: tuple[str, ...] = ()
    for indent, reply, word in _SHEET_LINE.findall(body):
        replies = (*replies[: len(indent) // 4 - 1], reply.strip()) if indent else ()
        guesses[replies] = words.get(word)
    paths: Paths = {}
    for secret in found.paths:
        paths[secret] = replies = ()
        while guess := guesses.get(replies):
            paths[secret] += (guess,)
            replies += (str(found.words.rules.score(guess, secret)),)
    return paths
