"""From a path or an upload to a table, and the entries in it."""

import codecs
import os
import re
from itertools import filterfalse, islice
from pathlib import Path

from cowsbulls.core.errors import AmbiguousFile, Note, WordListError
from cowsbulls.core.text import printable
from cowsbulls.lists.reader.columns import entries
from cowsbulls.lists.reader.limits import MAX_FILE_BYTES, SAVE_AS
from cowsbulls.lists.reader.table import Entry, Table, cite, listing
from cowsbulls.lists.reader.text import read_text
from cowsbulls.lists.reader.workbook import read_workbook

Source = str | os.PathLike[str] | bytes

# Other Latin code pages cannot be told from cp1252 on a short list, so a person must name them.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_DETECTED = (*_UNICODE, "cp1252", "cp1251", "cp1253", "cp1255", "cp1256")
_NAMED = ("cp1252", "cp1250", "iso-8859-2", "cp1254", "mac-roman", "cp850", "iso-8859-7", "koi8-r")


def content(source: Source, name: str | None = None) -> tuple[bytes, str]:
    """A file's bytes and its name. An upload's name is only a label: it is never opened."""
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source[: MAX_FILE_BYTES + 1])
    else:
        path = Path(os.fsdecode(source))
        try:
            # A pipe has no size to ask for, so read one byte past the limit.
            with path.expanduser().open("rb") as file:
                data, name = file.read(MAX_FILE_BYTES + 1), name or path.name
        except (OSError, ValueError, RuntimeError) as error:
            reason = getattr(error, "strerror", None) or "not a valid path"
            raise WordListError(f"Cannot read {printable(str(path), 200)}: {reason}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise WordListError(f"The file is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB.")
    return data, re.split(r"[/\\]", name or "")[-1]


def read_table(
    data: bytes, name: str, column: str | int | None, encoding: str | None, length: int
) -> tuple[Table, list[Entry]]:
    column = None if column is None else str(column).strip()
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return read_workbook(data, column, length)
    text, used = _decode(data, _detect(data) if encoding is None else encoding)
    if text.startswith("{\\rtf"):
        raise WordListError(f"The file is rich text (RTF), which cannot be read. {SAVE_AS}")
    table = read_text(text.removesuffix("\x1a"), Path(name).suffix.lower())  # DOS's end mark
    table.encoding = used
    if encoding is None and used not in _UNICODE:
        tokens = (match[0] for match in re.finditer(r"[^\x00-@]+", text))
        shown = listing([cite(word) for word in islice(filterfalse(str.isascii, tokens), 4)], 3)
        doubt = f"The file is not Unicode. Read as {used} it gives {shown}, which may be wrong."
        table.notes.insert(0, Note(doubt, "encoding", [other for other in _NAMED if other != used]))
    return table, entries(table, column, length)


def _detect(data: bytes) -> str:
    import chardet  # 70 ms, which someone who only plays need not wait for

    # chardet takes a first word such as OTTO or BMX for the signature of a font or a picture.
    # Two bytes in front hide it, and keep the units of UTF-16 in step.
    sample = b"\n\n" * data[:2].isalpha() + data.removesuffix(b"\x1a")
    encoding = chardet.detect(
        sample, max_bytes=len(sample) + 1, include_encodings=_DETECTED, compat_names=False
    )["encoding"]
    if encoding is None:
        cause = f"The file looks binary, as PDF and old Office files do. {SAVE_AS}"
        raise WordListError(f"{cause} Or is it text?", "encoding", ["utf-8", "utf-16-le"])
    return encoding


def _decode(data: bytes, encoding: str) -> tuple[str, str]:
    try:
        name = codecs.lookup(encoding).name
        if name in ("idna", "punycode", "unicode-escape", "raw-unicode-escape"):
            raise LookupError(name)  # no file is saved in these
        return data.decode(name), "utf-8" if name in ("ascii", "utf-8-sig") else name
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(name, "replace").count("\n") + 1
        cause = f"Line {line:,} is not valid {name}: the file is damaged, or in another encoding."
        raise AmbiguousFile(cause, "encoding", _NAMED) from None
    except (LookupError, ValueError):
        cause = f"{cite(encoding)} is not an encoding."
        raise WordListError(cause, "encoding", ["utf-8", "utf-16", "cp1252"]) from None
