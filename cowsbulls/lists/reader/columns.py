"""Which cells of a table hold the words: one column, or all of them."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from cowsbulls.core.errors import AmbiguousFile, WordListError
from cowsbulls.core.text import printable
from cowsbulls.lists.reader import headers
from cowsbulls.lists.reader.headers import label
from cowsbulls.lists.reader.limits import MAX_ENTRY
from cowsbulls.lists.reader.lines import unquoted
from cowsbulls.lists.reader.report import cite, listing
from cowsbulls.lists.reader.table import Row, Table, fits, is_code, is_number, is_word

Entry = tuple[int, str]

ALL = "all"
# A table's shape is judged from this many rows, and a longer row is no table's.
_SAMPLE = 1_000
_WIDEST = 200
_SIGNS = re.compile("[,;|\t]")
_NO_HEADER = Row(0, ())


def entries(table: Table, column: str | None, length: int) -> list[Entry]:
    """The cells to take words from. What was assumed goes into the table's notes."""
    headers.drop_plain_titles(table, length)
    if headers.is_lone_header(table.rows):
        headers.drop_top(table, 0)
    if not table.rows:
        return []
    width = Counter(len(row.cells) for row in table.rows[:_SAMPLE][::-1]).most_common(1)[0][0]
    cells = _columns(table.rows)
    numeric = {
        index for index, values in cells.items() if index < width and _is_numeric(values, table)
    }
    header = _take_header(table, column, numeric, width, length) if len(cells) > 1 else _NO_HEADER
    if column is None and header is _NO_HEADER and not _is_table(table, numeric, length):
        chosen = None
    elif column is None:
        chosen = _choose(table, header, length)
    else:
        if len(cells) == 1 and (named := _row_naming(table, column)) is not None:
            header = headers.drop_top(table, named)
        chosen = _find(column, header, cells)

    if chosen is None:
        if header is _NO_HEADER:
            headers.drop_heading(table, length)
        if column is None and len(table.rows) > 1 and len(cells) > 1:
            table.notes.append("Took every word on each line. To read one column, set --column.")
        found = list(_every_word(table, length))
    else:
        if len(cells) > 1:
            table.notes.append(f"Took the words from column {_describe(chosen, header)}.")
        if numeric:
            headers.drop_total(table, chosen)
        found = _one_column(table, chosen, header, length)
    if found and header is _NO_HEADER:
        headers.note_if_name(table, *found[0], length)
    return found


def _columns(rows: list[Row]) -> dict[int, list[str]]:
    """The filled cells of each column, in a sample from the top and one from all through."""
    sample = rows[:_SAMPLE] + rows[_SAMPLE :: max(1, len(rows) // _SAMPLE)]
    columns: dict[int, list[str]] = {}
    for row in sample:
        for index, cell in enumerate(row.cells[:_WIDEST]):
            if cell:
                columns.setdefault(index, []).append(cell)
    return dict(sorted(columns.items()))


def _share(values: list[str], test: Callable[[str], bool]) -> float:
    return sum(map(test, values)) / len(values)


def _is_numeric(values: list[str], table: Table) -> bool:
    numbers = sum(map(is_number, values))
    # Among words divided by spaces, a stray number makes no column.
    rows = min(len(table.rows), _SAMPLE) / (2 if table.divider == "space" else 4)
    return numbers >= max(len(values) / 2, rows)


def _row_naming(table: Table, name: str) -> int | None:
    """The row near the top that has this cell, if the name is not a number or a letter."""
    if is_code(name) or len(name) == 1 or label(name) == ALL:
        return None
    rows = table.rows[: headers.TOP]
    return next((i for i, row in enumerate(rows) if label(name) in map(label, row.cells)), None)


def _take_header(
    table: Table, column: str | None, numeric: set[int], width: int, length: int
) -> Row:
    index = None if column is None else _row_naming(table, column)
    if index is None and width <= _WIDEST and (table.divider != "space" or numeric or column):
        index = headers.header_of_columns(table.rows, numeric, width, length)
    if index is None:
        return _NO_HEADER
    header = headers.drop_top(table, index)
    # The words of a title such as "Our word list" do not line up with the columns below.
    return (
        Row(header.line, ()) if table.divider == "space" and len(header.cells) != width else header
    )


def _is_table(table: Table, numeric: set[int], length: int) -> bool:
    """With no header to go by: are these columns, or just words, several to a line?"""
    rows = table.rows[:_SAMPLE]
    columns = _columns(rows)
    if len(columns) == 1:
        return False
    if len(numeric) == len(columns):
        # Codes: a table if some column holds other numbers.
        return any(_share(v, lambda cell: len(cell) == length) < 0.5 for v in columns.values())
    if numeric:
        return len(rows) > 1 or len(columns) == 2
    if table.divider == "space" or len(rows) == 1:
        return False
    if table.divider == "grid":
        return True
    full = [values for values in columns.values() if 2 * len(values) > len(rows)]
    if any(_share(values, lambda cell: _is_prose(cell, length)) > 0.5 for values in full):
        return True
    # Two to a line are more likely pairs, such as translations, than a list.
    several = [row for row in rows if len(row.filled) > 1]
    pairs = len(columns) == 2 and len(several) >= len(rows) - 1
    return len(several) > 2 and (pairs or any(map(_is_category, full)))


def _is_prose(cell: str, length: int) -> bool:
    tokens = cell[:MAX_ENTRY].split()
    return len(tokens) > 1 and not all(fits(t, length) or is_number(t) for t in tokens)


def _is_category(values: list[str]) -> bool:
    """A few values over and over, such as "noun" and "verb"."""
    return len(values) > 2 and 2 * len(set(values)) <= len(values)


def _choose(table: Table, header: Row, length: int) -> int | None:
    columns = _columns(table.rows)
    wordy = [index for index, values in columns.items() if _share(values, is_word) >= 0.5]
    named = [index for index, cell in enumerate(header.cells) if headers.names_words(cell)]
    # A header such as "Words in the text" may stand over numbers.
    named = [i for i in named if not (wordy and _share(columns.get(i, [""]), is_number) > 0.5)]
    choices = named or wordy
    if not choices:
        # Numbers beside any word at all are its frequencies, and never codes.
        choices = [i for i, values in columns.items() if any(c[0].isalpha() for c in values)]
    if not choices:
        choices = [
            index
            for index, values in columns.items()
            if _share(values, lambda cell: is_code(cell) and len(cell) == length) >= 0.5
            and not headers.names_numbers(header.cell(index))
        ]
    if not choices:
        if not columns:
            return None
        raise WordListError(f"No column holds words. {_on_offer(header, columns)}")

    choices = [i for i in choices if any(fits(c, length) for c in columns.get(i, []))] or choices
    choices = [i for i in choices if not _is_category(columns.get(i, []))] or choices
    if len(choices) > 1:
        shown = [
            f"{_describe(i, header)} ({printable(columns.get(i, [''])[0])}, …)" for i in choices
        ]
        raise AmbiguousFile(
            f"More than one column holds words: {listing(shown)}. Choose one by its name or "
            f"number with --column, or take them all with --column {ALL}.",
            "column",
            [*(_choice(index, header) for index in choices), ALL],
        )
    return choices[0]


def _choice(index: int, header: Row) -> str:
    """What to pass back for this column: its name, if nothing else could be meant by it."""
    name = header.cell(index)
    unique = [label(cell) for cell in header.cells].count(label(name)) == 1
    plain = len(name) > 1 and name == printable(name) and not is_code(name) and label(name) != ALL
    return name if unique and plain else str(index + 1)


def _describe(index: int, header: Row) -> str:
    return f"{index + 1} {cite(header.cell(index))}" if header.cell(index) else str(index + 1)


def _on_offer(header: Row, columns: dict[int, list[str]]) -> str:
    return f"The columns are: {listing([_describe(index, header) for index in columns])}."


def _find(column: str, header: Row, columns: dict[int, list[str]]) -> int | None:
    """The column that a person asked for by number, name or letter; None for all of them."""
    name = label(column)
    names = [label(cell) for cell in header.cells]
    if name == ALL:
        return None
    if is_code(name) and int(name) - 1 in columns:
        return int(name) - 1
    if name and names.count(name) == 1:
        return names.index(name)
    if name and name in names:
        numbers = [str(index + 1) for index, other in enumerate(names) if other == name]
        raise AmbiguousFile(
            f"Columns {listing(numbers)} are all called {cite(column)}. Give --column a number.",
            "column",
            numbers,
        )
    if re.fullmatch("[a-z]", name) and ord(name) - ord("a") in columns:
        return ord(name) - ord("a")
    raise WordListError(f"There is no column {cite(column)}. {_on_offer(header, columns)}")


def _one_column(table: Table, column: int, header: Row, length: int) -> list[Entry]:
    rows: list[Row] = []
    for row in table.rows:
        if header.cells and row.cells == header.cells:
            table.skip(row.line, row.text, "a header")
        elif not row.cell(column):
            table.skip(row.line, row.text, "nothing in the column of words")
        elif header is _NO_HEADER and not rows and _is_title(row, table):
            table.set_aside(row, "a title")
        else:
            rows.append(Row(row.line, (row.cell(column),)))
    counted = any(map(is_number, table.rows[0].cells)) if table.rows else False
    table.rows = rows
    # A first word with a frequency of its own is no header, whatever it says.
    if header is _NO_HEADER and not counted:
        headers.drop_heading(table, length)
    return [(row.line, row.cells[0]) for row in table.rows]


def _is_title(row: Row, table: Table) -> bool:
    """Is this a heading across the top of a table that has no header?"""
    below = table.rows[-1]
    if table.divider == "space":
        return len(row.cells) > len(below.cells) and row.text[0].isupper()
    return len(row.filled) == 1 < len(below.filled) and row.text.istitle() and below.text.islower()


def _every_word(table: Table, length: int) -> Iterator[Entry]:
    # Where lines hold several words as a rule, any space divides two. Elsewhere "ice cold" is
    # one entry, though "cold fish" is still two words of the right length.
    for line, cells in table.rows:
        for cell in cells:
            if cell.isalnum():
                yield line, cell
                continue
            for piece in map(unquoted, _SIGNS.split(cell) if not is_number(cell) else [cell]):
                tokens = piece.split()
                if len(tokens) > 1 and _is_prose(piece, length) and not _counted(tokens):
                    yield line, piece
                else:
                    yield from ((line, token) for token in tokens)


def _counted(tokens: list[str]) -> bool:
    return len(tokens) == 2 and is_number(tokens[1])
