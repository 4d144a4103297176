"""From a path or an upload to a table, and the entries in it."""

import os
import re
from pathlib import Path

from cowsbulls.core.errors import WordListError
from cowsbulls.core.text import printable
from cowsbulls.lists.reader.columns import entries
from cowsbulls.lists.reader.decoding import codec_name, decode
from cowsbulls.lists.reader.limits import MAX_FILE_BYTES, SAVE_AS
from cowsbulls.lists.reader.table import Entry, Table
from cowsbulls.lists.reader.text import read_text
from cowsbulls.lists.reader.workbook import read_workbook

Source = str | os.PathLike[str] | bytes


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
        table, found = read_workbook(data, column, length)
    else:
        text, used = decode(data, encoding)
        if text.startswith("{\\rtf"):
            raise WordListError(f"The file is rich text (RTF), which cannot be read. {SAVE_AS}")
        table = read_text(text.removesuffix("\x1a"), Path(name).suffix.lower())  # DOS's end mark
        table.encoding, found = used, entries(table, column, length)
    if encoding is not None:
        given, used = codec_name(encoding), table.encoding
        if used == "xlsx" or (used.startswith("utf") and not given.startswith("utf")):
            table.notes.insert(0, f"The file is Unicode, so {given} was not used.")
    return table, found
