"""From an .xlsx file to the table of one sheet, or of all.

openpyxl reads row by row. A reader that holds a sheet as one block, as calamine does, takes a
gigabyte for one stray cell far from the rest.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from itertools import repeat
from typing import Any

from cowsbulls.core.deadline import in_time
from cowsbulls.core.errors import AmbiguousFile, WordListError
from cowsbulls.lists.reader import limits
from cowsbulls.lists.reader.columns import entries
from cowsbulls.lists.reader.limits import SAVE_AS, check_limit
from cowsbulls.lists.reader.table import Entry, Table, cite, fits, label, listing, visible

# Names and the like become objects many times their size; real ones are far fewer than this.
_MAX_OTHER_TAGS = 200_000
# Strict Open XML differs, for our ends, only in these names, and openpyxl knows only the usual.
_STRICT = re.compile(rb"purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)")
_FORMULA = re.compile(rb"<(\w+:)?f[ >]")


def read_workbook(data: bytes, column: str | None, length: int) -> tuple[Table, list[Entry]]:
    """Read the sheet that `column` names, or all of them, or else the only one that has words."""
    sheets, hidden = _open(data)
    several, asked = len(sheets) > 1, label(f"{column or ''}!")
    named = [title for title in sheets if asked.startswith(f"{label(title)}!")]
    if column and named and (several or "!" in column):
        titles, column = named[:1], column[len(named[0].strip()) + 1 :] or None
    else:
        if every := asked.startswith("all!"):
            column = asked[4:-1] or "all"
        titles = [t for t in sheets if several and _has_words(sheets[t], column, length)]
        if len(titles) > 1 and not every:
            cause = f"More than one sheet holds words: {listing(list(map(cite, titles)))}."
            choices = [f"{title}!{column}" if column else title for title in [*titles, "all"]]
            raise AmbiguousFile(cause, "column", choices)
        titles = titles or [max(sheets, key=lambda title: len(sheets[title].rows))]
    table, *others = (sheets[title] for title in titles)
    if several:
        table.notes.append(f"Read the sheet{'s' * bool(others)} {listing([*map(cite, titles)])}.")
    passed = [cite(title) for title in sheets if title not in titles]
    if passed := passed + [f"{cite(title)} (hidden)" for title in hidden]:
        table.notes.append(f"Passed over {listing(passed, limits.MAX_SHEETS)}.")
    try:
        found = [entry for title in titles for entry in entries(sheets[title], column, length)]
    except AmbiguousFile as error:
        choices = [f"{titles[0]}!" * several + str(choice) for choice in error.choices]
        raise AmbiguousFile(error.cause, error.option, choices) from None
    for other in others:
        table.extend(other)
    return table, found


def _has_words(sheet: Table, column: str | None, length: int) -> bool:
    try:
        trial = Table(list(sheet.rows), "sheet")
        return any(fits(word, length) for _, word, _ in entries(trial, column, length))
    except WordListError as error:
        return isinstance(error, AmbiguousFile)


def _open(data: bytes) -> tuple[dict[str, Table], list[str]]:
    """The visible sheets that hold something, by name, and the names of the hidden ones."""
    try:
        with warnings.catch_warnings():
            # openpyxl warns of features that it would lose on saving.
            warnings.simplefilter("ignore")
            return _sheets(_unpacked(data))
    except WordListError:
        raise
    except Exception as error:
        # A damaged file makes zipfile, zlib and openpyxl raise errors of nearly every type.
        raise WordListError(f"The workbook is damaged and cannot be read. {SAVE_AS}") from error


def _unpacked(data: bytes) -> io.BytesIO:
    """A copy without compression, so that openpyxl never inflates more than we have measured.

    It has no styles: we need none, and openpyxl refuses some that Excel opens.
    """
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        if not any(name.startswith("xl/") for name in source.namelist()):
            raise WordListError(f"The file is an archive or a document, not a workbook. {SAVE_AS}")
        parts = [part for part in source.infolist() if part.filename.endswith((".xml", ".rels"))]
        parts = [part for part in parts if part.filename != "xl/styles.xml"]
        size = sum(part.file_size for part in parts)
        check_limit(size, limits.MAX_UNPACKED_BYTES, "bytes when unpacked")
        tags = other_tags = 0
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("a compression that no spreadsheet uses")
            # The stated size may be a lie, and only a read with a size stops at it.
            with source.open(part) as file:
                content = file.read(part.file_size)
            count = content.count(b"<")
            tags += count
            if not part.filename.startswith(("xl/worksheets/", "xl/sharedStrings", "xl/calcChain")):
                other_tags += count
            check_limit(tags, limits.MAX_XML_TAGS, "XML tags")
            check_limit(other_tags, _MAX_OTHER_TAGS, "XML tags outside its cells")
            content = _STRICT.sub(rb"schemas.openxmlformats.org/\1/2006", content)
            target.writestr(part.filename, content)
    return copy


def _sheets(file: io.BytesIO) -> tuple[dict[str, Table], list[str]]:
    import openpyxl

    book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    check_limit(len(book.worksheets), limits.MAX_SHEETS, "sheets")
    # openpyxl gives a cell's value or its formula, so it takes a second reading to have both.
    formulas = _FORMULA.search(file.getbuffer()) and openpyxl.load_workbook(file, read_only=True)
    hidden = [sheet.title for sheet in book.worksheets if sheet.sheet_state != "visible"]
    tables, cells = {}, 0
    for sheet in (sheet for sheet in book.worksheets if sheet.title not in hidden):
        table, twin = Table(kind="sheet"), formulas and formulas[sheet.title]
        typed_rows = _rows(twin) if twin else repeat(())
        for number, (row, typed) in enumerate(zip(_rows(sheet), typed_rows, strict=False), 1):
            cells += len(row) or 1
            check_limit(cells, limits.MAX_CELLS, "cells")
            if any(texts := tuple(_cell_text(cell.value) for cell in row)):
                table.rows.append((number, texts))
            for cell, formula in zip(row, typed, strict=False):
                # A formula whose value is the empty text has the type "str".
                if formula.data_type == "f" and cell.value is None and cell.data_type != "str":
                    text = getattr(formula.value, "text", formula.value)
                    table.skip(number, str(text), "a formula with no stored value")
        if table.rows or table.skipped:
            tables[sheet.title] = table
    if not tables:
        raise WordListError("The workbook is empty: no sheet on show has words.")
    return tables, hidden


def _rows(sheet: Any) -> Iterable[tuple[Any, ...]]:
    sheet.reset_dimensions()  # the size that a sheet states is often wrong, in either direction
    yield from in_time(sheet.rows)


def _cell_text(value: object) -> str:
    if isinstance(value, str):
        value = re.sub("_x00([01][0-9A-F])_", " ", value)  # how a control character is stored
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    # A spreadsheet turns the typed word "true" into a boolean; `str` turns it back.
    return "" if value is None else visible(str(value)).strip()
