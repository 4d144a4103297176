"""From an .xlsx file to the table of one sheet."""

import io
import warnings
import zipfile

from cowsbulls.core.errors import AmbiguousFile, WordListError
from cowsbulls.lists.reader import limits
from cowsbulls.lists.reader.columns import entries
from cowsbulls.lists.reader.limits import SAVE_AS, check_limit
from cowsbulls.lists.reader.table import Entry, Table, cite, fits, label, listing, visible

# Styles and the like become objects many times their size; real ones are far smaller than this.
_MAX_OTHER_TAGS = 200_000


def read_workbook(data: bytes, column: str | None, length: int) -> tuple[Table, list[Entry]]:
    """Read the sheet that `column` names, or else the only one that has words."""
    sheets = _open(data)
    several = len(sheets) > 1
    titles = [t for t in sheets if label(f"{column or ''}!").startswith(f"{label(t)}!")]
    if column and titles and (several or "!" in column):
        titles, column = titles[:1], column[len(titles[0].strip()) + 1 :] or None
    else:
        titles = [t for t in sheets if several and _has_words(sheets[t], column, length)]
    if len(titles) > 1:
        cause = f"More than one sheet holds words: {listing(list(map(cite, titles)))}."
        raise AmbiguousFile(cause, "column", [f"{t}!{column}" if column else t for t in titles])
    title = [*titles, *sheets][0]
    sheets[title].notes += [f"Read the sheet {cite(title)}."] * several
    try:
        return sheets[title], entries(sheets[title], column, length)
    except AmbiguousFile as error:
        choices = [f"{title}!" * several + str(choice) for choice in error.choices]
        raise AmbiguousFile(error.cause, error.option, choices) from None


def _has_words(sheet: Table, column: str | None, length: int) -> bool:
    try:
        trial = Table(list(sheet.rows), "sheet")
        return any(fits(text, length) for _, text in entries(trial, column, length))
    except WordListError as error:
        return isinstance(error, AmbiguousFile)


def _open(data: bytes) -> dict[str, Table]:
    """The visible sheets that hold something, by name."""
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
    """A copy without compression, so that openpyxl never inflates more than we have measured."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        if not any(name.startswith("xl/") for name in source.namelist()):
            raise WordListError(f"The file is an archive or a document, not a workbook. {SAVE_AS}")
        parts = [part for part in source.infolist() if part.filename.endswith((".xml", ".rels"))]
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
            target.writestr(part.filename, content)
    return copy


def _sheets(file: io.BytesIO) -> dict[str, Table]:
    import openpyxl

    book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    check_limit(len(book.worksheets), limits.MAX_SHEETS, "sheets")
    tables = {}
    cells = 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        # The size that a sheet states is often wrong, in either direction.
        sheet.reset_dimensions()
        table = Table(kind="sheet")
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cells += len(values) or 1
            check_limit(cells, limits.MAX_CELLS, "cells")
            if any(texts := tuple(map(_cell_text, values))):
                table.rows.append((number, texts))
        if table.rows:
            tables[sheet.title] = table
    if not tables:
        raise WordListError("The workbook is empty: it has no words.")
    return tables


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    # A spreadsheet turns the typed word "true" into a boolean; `str` turns it back.
    return "" if value is None else visible(str(value)).strip()
