"""What saved games and links share: versioned JSON from an untrusted place, and sealing."""

import base64
import hashlib
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from cowsbulls.core.errors import CowsBullsError, SavedDataError
from cowsbulls.core.letters import LETTERING, LETTERINGS
from cowsbulls.core.rules import REPEATS
from cowsbulls.core.words import MAX_WORDS
from cowsbulls.lists.recipe import Recipe

T = TypeVar("T")
Document = dict[str, Any]

# What each format is written as. Every earlier version must still open.
VERSIONS = {
    "checkpoint": 2,
    "export": 2,
    "game": 2,
    "link": 2,
    "settings": 2,
    "solver": 2,
    "stats": 2,
    "tree": 2,
}
MAX_BYTES = 8 << 20


class NewerVersion(SavedDataError):
    """Whole, but written by a later release."""


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Turn any fault in the data into one error that says what was being read."""
    try:
        yield
    except NewerVersion:
        raise NewerVersion(
            f"{what} came from a newer version of Cows and Bulls. Update to open it."
        ) from None
    except CowsBullsError as error:
        raise SavedDataError(f"{what} cannot be opened: {error}") from None
    except (ValueError, RecursionError, zlib.error):
        raise SavedDataError(f"{what} cannot be opened: it is damaged or cut short.") from None


def checked(value: object, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        raise SavedDataError(f"its {what} is missing or damaged.")
    return value


def field(document: object, key: str, kind: type[T]) -> T:
    return checked(checked(document, dict, "content").get(key), kind, key)


def one_of(value: object, choices: tuple[T, ...], what: str) -> T:
    if value not in choices:
        raise SavedDataError(f"its {what} is not one that this version knows.")
    return choices[choices.index(value)]


def short_text(value: object, what: str) -> str:
    text = checked(value, str, what)
    if len(text) > 200 or not text.isprintable():
        raise SavedDataError(f"its {what} is not plain text.")
    return text


def stamp(kind: str, **fields: object) -> Document:
    return {"format": f"cowsbulls-{kind}", "version": VERSIONS[kind], **fields}


def check_stamp(document: object, kind: str) -> Document:
    if not isinstance(document, dict) or document.get("format") != f"cowsbulls-{kind}":
        raise SavedDataError("it is not data of this kind from Cows and Bulls.")
    check_version(field(document, "version", int), kind)
    return document


def check_version(version: int, kind: str) -> None:
    if version > VERSIONS[kind]:
        raise NewerVersion
    one_of(version, tuple(range(1, VERSIONS[kind] + 1)), "version")


def to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def from_json(text: str | bytes) -> Any:
    if len(text) > MAX_BYTES:
        raise SavedDataError(f"it is over the limit of {MAX_BYTES >> 20} MB.")
    return json.loads(text)


def _mask(data: bytes, salt: bytes) -> bytes:
    stream = hashlib.shake_128(b"cowsbulls" + salt).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))


def seal(value: object, salt: str) -> str:
    """JSON as URL-safe text that cannot be read at a glance. It stops spoilers, not cheats."""
    prefix = hashlib.sha256(salt.encode()).digest()[:3]
    data = prefix + _mask(zlib.compress(to_json(value).encode()), prefix)
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def unseal(text: str) -> Any:
    data = base64.b64decode(text + "=" * (-len(text) % 4), altchars=b"-_", validate=True)
    inflater = zlib.decompressobj()
    plain = inflater.decompress(_mask(data[3:], data[:3]), MAX_BYTES)
    if not inflater.eof:
        raise SavedDataError("it is damaged or cut short.")
    return json.loads(plain)


def dump_recipe(recipe: Recipe) -> Document:
    """Fields at their usual value are left out, to keep links short."""
    usual = {**vars(Recipe()), "lettering": _unstated_lettering(recipe.extra + recipe.accepted)}
    return {key: value for key, value in vars(recipe).items() if value != usual[key]}


def _unstated_lettering(words: tuple[str, ...]) -> int:
    """Version 1 named no lettering. In ASCII the two are alike."""
    return LETTERING if "".join(words).isascii() else 1


def load_recipe(value: object) -> Recipe:
    """A recipe that is known to give a list."""
    stated = checked(value, dict, "word list")
    document = {**vars(Recipe()), "weights": [], **stated}
    extra, accepted, familiar = (_words(stated, key) for key in ("extra", "accepted", "familiar"))
    lettering = stated.get("lettering", _unstated_lettering(extra + accepted))
    pairs = [checked(pair, list, "weight") for pair in field(document, "weights", list)]
    recipe = Recipe(
        short_text(document["game"], "game"),
        field(document, "length", int),
        None if document["symbols"] is None else field(document, "symbols", int),
        one_of(document["repeats"], REPEATS, "repeats rule"),
        extra,
        short_text(document["name"], "list name"),
        accepted,
        familiar,
        tuple((short_text(word, "weight"), checked(n, float, "weight")) for word, n in pairs),
        None if document["alphabet"] is None else short_text(document["alphabet"], "alphabet"),
        one_of(lettering, LETTERINGS, "lettering"),
    )
    recipe.words()
    return recipe


def _words(recipe: Document, key: str) -> tuple[str, ...]:
    words = checked(recipe.get(key, []), list, key)
    if len(words) > 20 * MAX_WORDS:
        raise SavedDataError("its word list is too long.")
    return tuple(short_text(word, "word list") for word in words)
