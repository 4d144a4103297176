"""What the formats share: versioned JSON from an untrusted place, and sealing."""

import base64
import hashlib
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from cowsbulls.core.errors import CowsBullsError, SavedDataError

Document = dict[str, Any]

# What each format is written as. Every earlier version must still open.
VERSIONS = {
    "checkpoint": 3,
    "export": 3,
    "game": 3,
    "link": 3,
    "rooms": 1,
    "settings": 3,
    "solver": 3,
    "stats": 3,
    "tree": 3,
}
# An export holds a list up to seven times, and a word of some scripts takes over a hundred bytes.
MAX_BYTES = 64 << 20
# It is the number of values, far more than the length, that sets the memory which parsing takes.
MAX_VALUES = 4_000_000


class Schema(msgspec.Struct, omit_defaults=True):
    """The fields of something stored. One with a default may be absent, so it can be added."""


class _Stamp(Schema):
    version: int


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
    except msgspec.ValidationError as error:
        raise SavedDataError(f"{what} cannot be opened: it is damaged. {error!s:.200}.") from None
    except (ValueError, RecursionError, zlib.error):
        raise SavedDataError(f"{what} cannot be opened: it is damaged or cut short.") from None


def stamp(kind: str, fields: object) -> Document:
    head = {"format": f"cowsbulls-{kind}", "version": VERSIONS[kind]}
    return {**head, **msgspec.to_builtins(fields)}


def version_of(document: object, kind: str) -> int:
    if not isinstance(document, dict) or document.get("format") != f"cowsbulls-{kind}":
        raise SavedDataError("it is not data of this kind from Cows and Bulls.")
    return check_version(msgspec.convert(document, _Stamp).version, kind)


def check_version(version: int, kind: str) -> int:
    if version > VERSIONS[kind]:
        raise NewerVersion
    if version < 1:
        raise SavedDataError("its version is damaged.")
    return version


def to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def _check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise SavedDataError(f"it is over the limit of {MAX_BYTES >> 20} MB.")
    if sum(map(data.count, (b",", b"[", b"{"))) > MAX_VALUES:
        raise SavedDataError(f"it is over the limit of {MAX_VALUES:,} values.")


def readable_json(value: object, what: str) -> str:
    """`to_json`, or an error if `from_json` would refuse the text."""
    try:
        _check_size((text := to_json(value)).encode())
    except SavedDataError as error:
        raise SavedDataError(f"{what} cannot be saved: {error} Choose a shorter list.") from None
    return text


def from_json(text: str | bytes) -> Any:
    _check_size(text.encode() if isinstance(text, str) else text)
    value = json.loads(text)
    to_json(value).encode()  # JSON can hold half a surrogate pair, which no page could show
    return value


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
    return from_json(plain)
