"""The reader's front door: a path or an upload in, a report out."""

import codecs
import os
import re
from collections.abc import Callable
from itertools import filterfalse, islice
from pathlib import Path, PurePosixPath
from typing import cast

from cowsbulls.core.errors import AmbiguousFile, Note, WordListError
from cowsbulls.core.rules import Repeats, Rules, is_whole
from cowsbulls.core.text import printable
from cowsbulls.core.words import WordList
from cowsbulls.lists.reader.columns import entries
from cowsbulls.lists.reader.counts import weighted
from cowsbulls.lists.reader.limits import MAX_FILE_BYTES, SAVE_AS
from cowsbulls.lists.reader.report import WordReport
from cowsbulls.lists.reader.sifting import sift
from cowsbulls.lists.reader.table import Table, cite, listing
from cowsbulls.lists.reader.text import read_text
from cowsbulls.lists.reader.workbook import one_sheet, read_workbook

Source = str | os.PathLike[str] | bytes

# Other Latin code pages cannot be told from cp1252 on a short list, so a person must name them.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_DETECTED = (*_UNICODE, "cp1252", "cp1251", "cp1253", "cp1255", "cp1256")
_NAMED = ("cp1252", "cp1250", "iso-8859-2", "cp1254", "mac-roman", "cp850", "iso-8859-7", "koi8-r")


def read_words(
    source: Source,
    *,
    length: int = 4,
    repeats: Repeats = "no",
    column: str | int | None = None,
    encoding: str | None = None,
    name: str | None = None,
    skip_capitalised: bool = False,
    weights: Source | int | None = None,
) -> WordReport:
    """Read a word list from the path `source`, or from the bytes of a file called `name`.

    `length` and `repeats` are the rules, and `skip_capitalised` leaves out names and acronyms.
    `column` is a header, a number from 1, a letter or "all"; in a workbook it may be a sheet's
    name, or "Sheet!column". `encoding` overrides the one detected. `weights` is a column of counts
    in this file, or a file of words and counts (this one will do). A file that gives no list
    raises `WordListError`; its subclass `AmbiguousFile` names the argument that settles it.

    >>> from cowsbulls import read_words
    >>> report = read_words(b"Cold, fish, it's")
    >>> report.words.secrets, report.skipped[0].why
    (('cold', 'fish'), 'a character that is not a letter')
    """
    rules = Rules(length, repeats)
    data, name = _content(source, name)
    title = printable(name, 60) or "custom"

    def work(table: Table, column: str | None) -> WordList:
        return sift(entries(table, column, length), table, rules, title, bool(skip_capitalised))

    words, table, encoding = _read(data, name, column, encoding, work)
    if weights is not None:
        file, counts = _file_and_column(weights)
        if file is None or file == source or _content(file, None)[0] == data:
            words = weighted(words, table, counts)
        else:
            other = weigh(words, weights, options=("weights",))
            words, table.notes = other.words, [*table.notes, *other.notes]
    skipped = sorted(table.skipped, key=lambda entry: entry.line)
    return WordReport(words, tuple(skipped), encoding, tuple(table.notes))


def load_words(
    source: Source,
    *,
    length: int = 4,
    repeats: Repeats = "no",
    column: str | int | None = None,
    encoding: str | None = None,
    name: str | None = None,
    skip_capitalised: bool = False,
    weights: Source | int | None = None,
) -> WordList:
    """The words of a file: as `read_words`, with the same arguments, but without the report.

    >>> from cowsbulls import load_words
    >>> dict(load_words(b"word;count\\ncold;1.200\\nfish;0,5", weights="count").weights)
    {'cold': 1200.0, 'fish': 0.5}
    """
    return read_words(
        source, length=length, repeats=repeats, column=column, encoding=encoding, name=name,
        skip_capitalised=skip_capitalised, weights=weights,
    ).words  # fmt: skip


def weigh(
    words: WordList,
    weights: Source | int,
    column: str | None = None,
    encoding: str | None = None,
    options: tuple[str, ...] = ("weights", "column", "encoding"),
) -> WordReport:
    """Any list with the counts of a file, or of "FILE!column". Only `options` reach this file."""
    file, counts = _file_and_column(weights)
    data, name = _content(str(weights) if file is None else file, None)

    def work(table: Table, column: str | None) -> WordList:
        entries(table, column, words.rules.length)
        return weighted(words, table, counts, "" if isinstance(file, bytes) else f"{file}!")

    def retold(said: Note | WordListError) -> tuple[str, str | None, tuple[object, ...]]:
        cause = f"In the weights: {said.cause}"
        return (cause, said.option, said.choices) if said.option in options else (cause, None, ())

    try:
        result, table, encoding = _read(data, name, column, encoding, work)
    except WordListError as error:
        raise type(error)(*retold(error)) from None
    notes = [Note(*retold(note if isinstance(note, Note) else Note(note))) for note in table.notes]
    return WordReport(result, (), encoding, tuple(notes))


def _file_and_column(weights: Source | int) -> tuple[Source | None, str | None]:
    if isinstance(weights, int) and is_whole(weights):
        return None, str(weights)
    if not isinstance(weights, str) or weights.startswith("~") or os.path.lexists(weights):
        return cast(Source, weights), None
    file, _, column = weights.rpartition("!")
    return (file, column) if file else (None, weights)


def _content(source: Source, name: str | None) -> tuple[bytes, str]:
    if not isinstance(name, str | None):
        raise WordListError(f"A file's name is text, not {type(name).__name__}.")
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source[: MAX_FILE_BYTES + 1])
    elif isinstance(source, str | os.PathLike):
        path = Path(os.fsdecode(source))
        try:
            # A pipe has no size to ask for, so read one byte past the limit.
            with path.expanduser().open("rb") as file:
                data, name = file.read(MAX_FILE_BYTES + 1), name or path.name
        except (OSError, ValueError, RuntimeError) as error:
            reason = getattr(error, "strerror", None) or "not a valid path"
            raise WordListError(f"Cannot read {printable(str(path), 200)}: {reason}.") from None
    else:
        raise WordListError(f"A file is read from a path or bytes, not {type(source).__name__}.")
    if len(data) > MAX_FILE_BYTES:
        raise WordListError(f"The file is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB.")
    # An upload's name is only a label: it never reaches the file system.
    return data, re.split(r"[/\\]", name or "")[-1]


def _read(
    data: bytes,
    name: str,
    column: str | int | None,
    encoding: str | None,
    work: Callable[[Table, str | None], WordList],
) -> tuple[WordList, Table, str]:
    if not (isinstance(column, str | None) or is_whole(column)):
        raise WordListError(f"A column is a name or a number, not {type(column).__name__}.")
    wanted = None if column is None else str(column).strip()
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return *one_sheet(read_workbook(data), wanted, work), "xlsx"
    text, used = _decode(data, encoding)
    if text.startswith("{\\rtf"):
        raise WordListError(f"The file is rich text (RTF), which cannot be read. {SAVE_AS}")
    table = read_text(text, PurePosixPath(name).suffix.lower())
    if encoding is not None or used in _UNICODE:
        return work(table, wanted), table, used
    tokens = (match[0] for match in re.finditer(r"[^\x00-@]+", text))
    shown = listing([cite(word) for word in islice(filterfalse(str.isascii, tokens), 4)], 3)
    doubt = f"The file is not Unicode. Read as {used} it gives {shown}, which may be wrong."
    others = [other for other in _NAMED if other != used]
    table.notes.insert(0, Note(doubt, "encoding", others))
    try:
        return work(table, wanted), table, used
    except WordListError as error:
        if error.option:
            raise type(error)(f"{error.cause} {doubt}", error.option, error.choices) from None
        raise AmbiguousFile(f"{error.cause} {doubt}", "encoding", others) from None


def _decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    import chardet  # 70 ms, which someone who only plays need not wait for

    if data.endswith(b"\r\n\x1a"):  # DOS's end-of-file mark
        data = data[:-1]
    if encoding is None:
        encoding = chardet.detect(
            data, max_bytes=MAX_FILE_BYTES, include_encodings=_DETECTED, compat_names=False
        )["encoding"]
    if encoding is None:
        raise WordListError(
            f"The file looks binary, as PDF and old Office files do. {SAVE_AS} If it is text, "
            "name its encoding.",
            "encoding",
            ["utf-8", "utf-16-le"],
        )
    try:
        name = codecs.lookup(encoding).name
        if name in ("idna", "punycode", "unicode-escape", "raw-unicode-escape"):
            raise LookupError(name)  # no file is saved in these
        return data.decode(name), "utf-8" if name in ("ascii", "utf-8-sig") else name
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(name, "replace").count("\n") + 1
        cause = f"Line {line:,} is not valid {name}: the file is damaged, or in another encoding."
        raise AmbiguousFile(cause, "encoding", _NAMED) from None
    except (LookupError, ValueError, TypeError):
        cause = f"{cite(str(encoding))} is not an encoding."
        raise WordListError(cause, "encoding", ["utf-8", "utf-16", "cp1252"]) from None
