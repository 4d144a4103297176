"""Which cells of a table hold the words: one column, or all of them."""

import re
from collections.abc import Iterator
from itertools import islice
from statistics import mode

from cowsbulls.core.deadline import in_time
from cowsbulls.core.errors import AmbiguousFile, Note, WordListError
from cowsbulls.core.text import printable
from cowsbulls.lists.reader.headings import ABOUT, leave_out, names_words, take_headings
from cowsbulls.lists.reader.headwords import SIGNS, alphabet, headwords, is_one_entry
from cowsbulls.lists.reader.limits import MAX_CELLS, MAX_ENTRY, check_limit
from cowsbulls.lists.reader.table import (
    Entry,
    Table,
    cell_at,
    cite,
    fits,
    is_code,
    is_number,
    is_word,
    joined,
    label,
    listing,
    share,
)
from cowsbulls.lists.reader.text import unquoted

_SIGN = re.compile(f"[{SIGNS}]")
_TOTALS = ("total", "totals", "sum", "summe", "gesamt", "totale")


def entries(table: Table, column: str | None, length: int) -> list[Entry]:
    """The cells to take words from. What was assumed goes into the table's notes."""
    name = label(column or "")
    if table.kind not in ("array", "hunspell"):
        take_headings(table, name if len(name) > 1 and name != "all" else None, length)
    if not (columns := table.columns()):
        return []
    if column is not None:
        table.column = None if name == "all" else find(table, column, "column")
    elif table.column is None and _has_columns(table, length):
        table.column = _choose(table, length)
    if len(columns) > 1 and table.column is not None:
        taken = f"Took the words from column {table.describe(table.column)}."
        settled = column or names_words(cell_at(table.header, table.column))
        table.notes.append(taken if settled else Note(taken, "column"))
    elif len(columns) > 1 and len(table.rows) > 1 and column is None:
        table.notes.append(Note("Took every word on each line, not one column.", "column"))
    if table.column is not None:
        return _one_column(table, table.column)
    found = list(islice(_every_word(table, length), MAX_CELLS + 1))
    check_limit(len(found), MAX_CELLS, "entries")
    return found


def _has_columns(table: Table, length: int) -> bool:
    """Columns have a header, are a sheet's, are two as in `cold,kalt`, or are not all words."""
    columns, numeric = table.columns(), table.numeric()
    if sum(map(bool, table.header)) > 1 or (table.header and numeric):
        return True
    if len(columns) == 1 or (len(table.rows) == 1 and (len(columns) > 2 or not numeric)):
        return False
    if table.kind in ("sheet", "array") or (table.kind == "grid" and len(columns) == 2):
        return True

    fullest = max(map(len, columns.values()))
    full = [cells for cells in columns.values() if 2 * len(cells) > fullest]
    # Beside "der Wald", "die Hand" is more of the list. Beside "bond", "a tie" is its meaning.
    spaced = share(full[0], lambda cell: " " in cell) >= 0.5

    def is_listed(cell: str) -> bool:
        if is_number(cell):
            return len(numeric) == len(columns) and fits(cell, length)
        pieces = _pieces(cell[:MAX_ENTRY], length)
        return all(is_word(word if spaced else text) or is_number(text) for word, text in pieces)

    if any(_is_category(cells) or share(cells, is_listed) < 0.5 for cells in full):
        return True
    return len(set(map(_alphabet, full))) > 1


def _alphabet(cells: list[str]) -> str:
    return mode(alphabet([*headwords(cell), cell][0]) for cell in cells)


def _is_category(cells: list[str]) -> bool:
    """A few values over and over, such as "noun" and "verb"."""
    return len(cells) > 2 and 2 * len(set(cells)) <= len(cells)


def _choose(table: Table, length: int) -> int:
    """The column headed "word", or else the first that holds headwords."""
    columns, numeric = table.columns(), table.numeric()
    named = [index for index, name in enumerate(table.header) if names_words(name)]
    about = {index for index, name in enumerate(table.header) if label(name) in ABOUT}
    choices = [i for i in named or columns if i in columns and i not in about & numeric]
    if not choices:
        raise WordListError(f"No column holds words. {_on_offer(table)}")
    plain = {i for i in choices if share(columns[i], is_word) >= 0.5}
    # Each test narrows the choice, unless no column would be left.
    choices = [i for i in choices if i not in numeric] or choices
    choices = [i for i in choices if share(columns[i], headwords) >= 0.5] or choices
    choices = [i for i in choices if i not in about and not _is_category(columns[i])] or choices
    choices = [i for i in choices if i in plain or share(columns[i], headwords) > 0.75] or choices
    rivals = [i for i in choices if i == choices[0] or i in plain]
    rivals = [i for i in rivals if any(fits(w, length) for c in columns[i] for w in headwords(c))]
    # Bare words beside bare words may be translations, but they may as well be more of the list.
    if len(rivals) > 1 and (named or not _is_vocabulary(table, rivals[0])):
        shown = listing([f"{table.describe(i)} ({printable(columns[i][0])}, …)" for i in rivals])
        offered = [*(choice(table, index) for index in rivals), "all"]
        raise AmbiguousFile(f"More than one column holds words: {shown}.", "column", offered)
    return (rivals or choices)[0]


def _is_vocabulary(table: Table, column: int) -> bool:
    """Are these headwords with decorations, or with more than bare words of their own alphabet?"""
    columns, numeric = table.columns(), table.numeric()
    words = columns[column]
    later = (cells for index, cells in columns.items() if index > column and index not in numeric)
    return share(words, headwords) - share(words, is_word) > 0.1 or any(
        share(cells, is_word) < 0.5 or _alphabet(cells) != _alphabet(words)
        for cells in later
        if 2 * len(cells) > len(words)
    )


def find(table: Table, column: str, option: str) -> int:
    """The column that a person asked for, with `option`, by its number, name or letter."""
    name = label(column)
    named = [index for index, cell in enumerate(table.header) if name and label(cell) == name]
    number = int(name) if is_code(name) else ord(name) - 96 if len(name) == 1 else 0
    if number - 1 in table.columns() and (is_code(name) or not named):
        return number - 1
    if len(named) > 1:
        cause = f"More than one column is called {cite(column)}."
        raise AmbiguousFile(cause, option, [str(index + 1) for index in named])
    if not named:
        missing = "file or column" if option == "weights" else "column"
        raise WordListError(f"There is no {missing} {cite(column)}. {_on_offer(table)}")
    return named[0]


def choice(table: Table, column: int) -> str:
    """What to pass back for this column: its name, if nothing else could be meant by it."""
    name = cell_at(table.header, column)
    unique = [*map(label, table.header), "all"].count(label(name)) == 1
    plain = len(name) > 1 and name == printable(name) and not is_code(name)
    return name if unique and plain else str(column + 1)


def _on_offer(table: Table) -> str:
    return f"The columns are: {listing(list(map(table.describe, table.columns())))}."


def _one_column(table: Table, column: int) -> list[Entry]:
    first, last = cell_at(table.rows[0][1], column), cell_at(table.rows[-1][1], column)
    if label(last) in _TOTALS and last[0].isupper() and first.islower() and table.numeric():
        leave_out(table, -1, "a total")
    if len(table.header) > 1:
        table.skip_rows("a header", table.header.__eq__)
    found = []
    for line, cells in in_time(table.rows):
        if cell := cell_at(cells, column):
            words = [cell] if table.kind == "hunspell" else headwords(cell)
            found += [(line, word, cell) for word in words or [cell]]
        elif table.kind != "array":
            table.skip(line, joined(cells), "nothing in the column of words")
    return found


def _every_word(table: Table, length: int) -> Iterator[Entry]:
    for line, cells in in_time(table.rows):
        for cell in cells:
            if cell.isalpha():
                yield line, cell, cell
            else:
                yield from ((line, word, text) for word, text in _pieces(cell, length))


def _pieces(cell: str, length: int) -> Iterator[tuple[str, str]]:
    """Signs divide a cell, and spaces do in "cold fish" and "cold 12", but not in "ice cold"."""
    pieces = (match[0] for match in re.finditer(f"[^{SIGNS}]+", cell))
    is_divided = _SIGN.search(cell) and not is_one_entry(cell)
    for piece in map(unquoted, pieces if is_divided else [cell]):
        if words := headwords(piece):
            yield from ((word, piece) for word in words)
        elif all(fits(part, length) or is_number(part) for part in piece.split(maxsplit=20)[:20]):
            yield from ((part, part) for part in piece.split())
        else:
            yield piece, piece
