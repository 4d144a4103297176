"""Which cells of a table hold the words: one column, or all of them."""

import re
from collections.abc import Iterator
from itertools import islice

from cowsbulls.core.errors import AmbiguousFile, Note, WordListError
from cowsbulls.core.text import printable
from cowsbulls.lists.reader import headings
from cowsbulls.lists.reader.limits import MAX_CELLS, MAX_ENTRY, check_limit
from cowsbulls.lists.reader.table import (
    ALL,
    SAMPLE,
    Entry,
    Row,
    Table,
    cite,
    fits,
    is_code,
    is_number,
    is_word,
    label,
    listing,
    share,
)  # fmt: skip
from cowsbulls.lists.reader.text import SIGNS, unquoted

_TOTALS = ("total", "totals", "sum", "summe", "gesamt", "totale")


def entries(table: Table, column: str | None, length: int) -> list[Entry]:
    """The cells to take words from. What was assumed goes into the table's notes."""
    if table.header is None:
        is_name = column and len(column) > 1 and label(column) != ALL
        headings.take_headings(table, label(column) if column and is_name else None, length)
    if not (columns := table.columns()):
        return []
    several = len(columns) > 1 or sum(map(bool, table.header or ())) > 1
    if column is not None:
        table.column = None if label(column) == ALL else table.find(column, "column")
    elif several and table.column is None and _has_columns(table, columns, length):
        table.column = _choose(table, columns, length)
    if table.column is not None:
        found = _one_column(table, table.column)
        if several:
            table.notes.append(f"Took the words from column {table.describe(table.column)}.")
    else:
        found = list(islice(_every_word(table, length), MAX_CELLS + 1))
        check_limit(len(found), MAX_CELLS, "entries")
        if column is None and len(table.rows) > 1 and len(columns) > 1:
            table.notes.append(Note("Took every word on each line, not one column.", "column"))
    for line, text in found[: table.header is None]:
        if label(text) in headings.NAMES and fits(text, length):
            advice = "If it is a header, delete it from the file."
            table.notes.append(f"Took {cite(text)} on line {line:,} as a word. {advice}")
    return found


def _has_columns(table: Table, columns: dict[int, list[str]], length: int) -> bool:
    """Are these columns, or just words, several to a line?"""
    rows, numeric = min(len(table.rows), SAMPLE), table.numeric()
    if sum(map(bool, table.header or ())) > 1 and (numeric or table.divider != "space"):
        return True
    if len(numeric) == len(columns):
        return any(share(cells, lambda c: len(c) == length) < 0.5 for cells in columns.values())
    if numeric or table.divider == "space" or rows == 1:
        return bool(numeric) and (rows > 1 or len(columns) == 2)
    full = [cells for cells in columns.values() if 2 * len(cells) > rows]
    pairs = len(columns) == len(full) == 2 and table.divider == "sign"
    other = (_is_category(c) or share(c, lambda cell: _is_phrase(cell, length)) > 0.5 for c in full)
    return table.divider == "sheet" or pairs or any(other)


def _is_phrase(cell: str, length: int) -> bool:
    # "ice cold" is one entry, though "cold fish" and "cold 12" are two.
    tokens = cell[:MAX_ENTRY].split()
    return len(tokens) > 1 and not all(fits(t, length) or is_number(t) for t in tokens)


def _is_category(cells: list[str]) -> bool:
    """A few values over and over, such as "noun" and "verb"."""
    return len(cells) > 2 and 2 * len(set(cells)) <= len(cells)


def _choose(table: Table, columns: dict[int, list[str]], length: int) -> int:
    """The column headed "word", or else the only one that holds words."""
    # Numbers beside any word at all are its counts, and never codes.
    choices = [i for i, cells in columns.items() if share(cells, lambda c: c[0].isalpha()) >= 0.5]
    choices = choices or [
        index
        for index, cells in columns.items()
        if share(cells, lambda cell: is_code(cell) and len(cell) == length) >= 0.5
        and label(table.name(index)) not in headings.COUNTS | headings.RANKS
    ]
    named = [i for i, name in enumerate(table.header or ()) if headings.names_words(name)]
    if not choices or (named and not columns.keys() & named):
        raise WordListError(f"No column holds words. {table.on_offer()}")
    choices = [i for i in choices if i in named] or choices
    choices = sorted(set(choices) - table.numeric()) or choices
    choices = [i for i in choices if share(columns[i], is_word) >= 0.5] or choices
    choices = [i for i in choices if any(fits(cell, length) for cell in columns[i])] or choices
    choices = [i for i in choices if not _is_category(columns[i])] or choices
    if len(choices) > 1:
        shown = listing([f"{table.describe(i)} ({printable(columns[i][0])}, …)" for i in choices])
        offered = [*map(table.choice, choices), ALL]
        raise AmbiguousFile(f"More than one column holds words: {shown}.", "column", offered)
    return choices[0]


def _one_column(table: Table, column: int) -> list[Entry]:
    first, last = (Row(*table.rows[index]).cell(column) for index in (0, -1))
    if label(last) in _TOTALS and last[0].isupper() and first.islower() and table.numeric():
        table.set_aside(-1, "a total")
    found = []
    for row in map(Row._make, table.rows):
        if row.cells == table.header:
            table.skip(row.line, row.text, "a header")
        elif cell := row.cell(column):
            found.append((row.line, cell))
        elif table.divider != "fields":
            table.skip(row.line, row.text, "nothing in the column of words")
    return found


def _every_word(table: Table, length: int) -> Iterator[Entry]:
    for line, cells in table.rows:
        for cell in cells:
            if cell.isalnum() or (cell and table.divider == "fields"):
                yield line, cell
                continue
            for piece in (unquoted(match[0]) for match in re.finditer(f"[^{SIGNS}]+", cell)):
                tokens = [piece] if _is_phrase(piece, length) else piece.split()
                yield from ((line, token) for token in tokens)
