"""The reader's front door: a path or an upload in, a report out."""

import os
import re
from dataclasses import replace
from pathlib import Path, PurePosixPath

from cowsbulls.core.errors import AmbiguousFile, WordListError
from cowsbulls.core.rules import Repeats, Rules
from cowsbulls.core.text import printable
from cowsbulls.core.words import WordList
from cowsbulls.lists.reader.columns import entries
from cowsbulls.lists.reader.decoding import decode
from cowsbulls.lists.reader.headers import label
from cowsbulls.lists.reader.limits import MAX_FILE_BYTES
from cowsbulls.lists.reader.lines import read_text
from cowsbulls.lists.reader.report import WordReport, cite, listing
from cowsbulls.lists.reader.sifting import sift
from cowsbulls.lists.reader.table import Table
from cowsbulls.lists.reader.workbook import is_zip, read_workbook

Source = str | os.PathLike[str] | bytes


def read_words(
    source: Source,
    *,
    length: int = 4,
    repeats: Repeats = "no",
    column: str | int | None = None,
    encoding: str | None = None,
    name: str | None = None,
) -> WordReport:
    """Read a word list from a path, or from the bytes of a file called `name`.

    `column` is a header, a number from 1, a letter or "all"; in a workbook it may be a sheet's
    name, or "Sheet!column". A file that gives no list raises `WordListError`, and one that needs
    `column` or `encoding` raises its subclass `AmbiguousFile`.

    >>> report = read_words(b"Cold, fish, it's")
    >>> report.words.secrets, report.skipped[0].why
    (('cold', 'fish'), 'a character that is not a letter')
    """
    rules = Rules(length, repeats)
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source[: MAX_FILE_BYTES + 1])
    elif isinstance(source, str | os.PathLike):
        data = _read_file(Path(source))
        name = name or Path(source).name
    else:
        raise WordListError(
            f"A word list is read from a path or bytes, not {type(source).__name__}."
        )
    if len(data) > MAX_FILE_BYTES:
        raise WordListError(f"The file is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB.")

    # An upload's name is only a label: it never reaches the file system.
    name = re.split(r"[/\\]", name or "")[-1]
    title = printable(name, 60) or "custom"
    wanted = None if column is None else str(column).strip()
    if is_zip(data):
        return _from_sheets(read_workbook(data), wanted, rules, title)
    decoded = decode(data, encoding)
    table = read_text(decoded.text, PurePosixPath(name).suffix.lower())
    if decoded.note:
        table.notes.insert(0, decoded.note)
    return _report(table, wanted, rules, title, decoded.encoding)


def load_words(
    source: Source,
    *,
    length: int = 4,
    repeats: Repeats = "no",
    column: str | int | None = None,
    encoding: str | None = None,
    name: str | None = None,
) -> WordList:
    """The words of a file. `read_words` also tells what was left out and what was assumed."""
    return read_words(
        source, length=length, repeats=repeats, column=column, encoding=encoding, name=name
    ).words


def _read_file(path: Path) -> bytes:
    try:
        # A pipe has no size to ask for, so read one byte past the limit.
        with path.expanduser().open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or "not a valid path"
        raise WordListError(f"Cannot read {printable(str(path), 200)}: {reason}.") from None


def _report(table: Table, column: str | None, rules: Rules, name: str, encoding: str) -> WordReport:
    words = sift(entries(table, column, rules.length), table, rules, name)
    skipped = sorted(table.skipped, key=lambda entry: entry.line)
    return WordReport(words, tuple(skipped), encoding, tuple(table.notes))


def _from_sheets(
    sheets: dict[str, Table], column: str | None, rules: Rules, name: str
) -> WordReport:
    """Read the sheet that was asked for, or else the only one that has words."""
    several = len(sheets) > 1
    if column is not None:
        sheets, column = _named_sheet(sheets, column)

    found: dict[str, WordReport | AmbiguousFile] = {}
    errors = []
    for title, table in sheets.items():
        try:
            found[title] = _report(table, column, rules, name, "xlsx")
        except AmbiguousFile as error:
            choices = [f"{title}!{choice}" if several else choice for choice in error.choices]
            where = f" In this workbook, write it as {cite(str(choices[0]))}." * several
            found[title] = AmbiguousFile(f"{error}{where}", "column", choices)
        except WordListError as error:
            errors.append(error)
    if not found:
        raise errors[0] if errors else WordListError("The workbook is empty: it has no words.")
    if len(found) > 1:
        raise AmbiguousFile(
            f"More than one sheet holds words: {listing([cite(title) for title in found])}. "
            "Choose one with --column SHEET, or --column SHEET!COLUMN.",
            "column",
            [f"{title}!{column}" if column else title for title in found],
        )
    [(title, result)] = found.items()
    if isinstance(result, AmbiguousFile):
        raise result
    note = (f"Read the sheet {cite(title)}.",) if several else ()
    return replace(result, notes=note + result.notes)


def _named_sheet(sheets: dict[str, Table], column: str) -> tuple[dict[str, Table], str | None]:
    """The sheets that `column` leaves to read, and what it says of the column there."""
    for title, table in sheets.items():
        if len(sheets) > 1 and label(column) == label(title):
            return {title: table}, None
        if column.lower().startswith(f"{title.lower().lstrip()}!"):
            return {title: table}, column[len(title.lstrip()) + 1 :] or None
    return sheets, column
