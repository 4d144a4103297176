"""What a result may be written over: nothing but an earlier result of the same kind.

A kind is known by how its files begin, in this version and in every released one.
"""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from cowsbulls.core.errors import CowsBullsError

_HEAD_BYTES = 4096
_BOM = rb"(\xef\xbb\xbf)?"


class Kind(NamedTuple):
    name: str
    head: bytes  # a regular expression


def _table(columns: str, optional: str = "") -> Kind:
    """A spreadsheet drops our quotes, so a table that was edited in one is no longer ours."""
    header = ",".join(f'"{name}"' for name in columns.split())
    more = "".join(f'(,"{name}")?' for name in optional.split())
    return Kind("table", _BOM + rf"{header}{more}\r?\n".encode())


TREE = Kind("tree", _BOM + rb'\s*\{\s*"format":\s*"cowsbulls-tree"')
SHEET = Kind("cheat sheet", rb"[^\n]*\nUnder your last guess, find its reply ")

_OF_A_COMPARISON = {
    "summary.csv": _table("strategy opener total mean worst", "mean_low mean_high weighted_mean"),
    "games.csv": _table("strategy secret guesses path", "trial"),
    "turns.csv": _table("strategy secret turn guess cows bulls before after", "trial"),
    "openers.csv": _table("rank guess parts largest expected_left expected_bits", "chance"),
    "hardest.csv": _table("secret family family_size mean worst"),
    ".svg": Kind("chart", rb'<\?xml .*?</defs>\s*<g id="cowsbulls">'),
    # A PNG has no name in it. Ours are 1,280 pixels wide at 192 an inch, and say nothing more.
    ".png": Kind("chart", rb"\x89PNG.{8}IHDR\0\0\x05\0.{17}pHYs(\0\0\x1d\x87){2}.{9}IDAT"),
}


def comparison_kind(path: Path) -> Kind:
    return _OF_A_COMPARISON.get(path.name) or _OF_A_COMPARISON[path.suffix]


def check_target(path: Path, kind: Kind) -> None:
    """Refuse a path where writing would lose something. A device or an empty file loses nothing."""
    if path.is_dir():
        raise CowsBullsError(f"{path} is a folder, so a {kind.name} cannot be written there.")
    if not path.is_file():
        return
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    if head and not re.match(kind.head, head, re.DOTALL):
        raise CowsBullsError(
            f"{path} would be overwritten, and it is not a {kind.name} that Cows and Bulls wrote. "
            "Move it, or write somewhere else."
        )
    if not os.access(path, os.W_OK):
        raise CowsBullsError(f"{path} is read-only. Move it, or write somewhere else.")


def check_apart(targets: Iterable[Path], inputs: Iterable[Path] = ()) -> None:
    """Refuse to write one file twice, or one that is read, whatever its paths look like."""
    read = {_identity(path) for path in inputs}
    written: dict[object, Path] = {}
    for path in targets:
        if path.exists() and not path.is_file():
            continue
        file = _identity(path)
        if file in read:
            raise CowsBullsError(
                f"{path} would be overwritten, and this command reads it. Write somewhere else."
            )
        if file in written:
            raise CowsBullsError(
                f"Two results would be written to {written[file]}. They need a file each."
            )
        written[file] = path


def _identity(path: Path) -> object:
    real = os.path.realpath(path)
    try:
        found = Path(real).stat()
    except OSError:
        return os.path.normcase(real)
    # Some network drives number every file 0.
    return (found.st_dev, found.st_ino) if found.st_ino else os.path.normcase(real)
