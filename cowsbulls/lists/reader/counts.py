"""A table's column of counts, as the weights of a word list."""

import math
import re
import unicodedata
from collections import defaultdict

from cowsbulls.core.errors import AmbiguousFile, WordListError
from cowsbulls.core.letters import normalise
from cowsbulls.core.text import plural
from cowsbulls.core.words import WordList
from cowsbulls.lists.reader import headings
from cowsbulls.lists.reader.table import Row, Table, cite, is_code, is_number, label, listing


def weighted(words: WordList, table: Table, column: str | None, prefix: str = "") -> WordList:
    """The list with the counts beside its words. `prefix` goes before a column that is offered."""
    if table.column is None:
        raise WordListError("The file has no column of counts beside a column of words.")
    index = _column(table, column, prefix)
    aside = {entry.line for entry in table.skipped if entry.why in ("a header", "a capital letter")}
    spelt = [(normalise(row.cell(table.column), words.turkish), row) for row in table.rows]
    rows = [(word, row) for word, row in spelt if word in words or word in words.spare]
    rows = [(word, row) for word, row in rows if row.cell(index) and row.line not in aside]
    totals: dict[str, float] = defaultdict(float)
    for (word, _), count in zip(rows, _counts(table, [row for _, row in rows], index), strict=True):
        totals[word] += count
    table.notes.append(f"Took the counts from column {table.describe(index)}.")
    if missing := [cite(word) for word in words if word not in totals]:
        table.notes.append(f"No count, and so 0, for {plural(len(missing), words.noun)}: "
                           f"{listing(missing, 3)}.")  # fmt: skip
    return words.with_weights(totals)


def _column(table: Table, column: str | None, prefix: str) -> int:
    """The column asked for, the one headed "count", or the only numbers that are not ranks."""
    cells = table.columns()
    if column is not None:
        return table.find(column, "weights")
    choices = sorted(table.numeric() - {table.column})
    choices = [i for i in choices if label(table.name(i)) not in headings.RANKS]
    named = [i for i in choices if headings.parts(table.name(i)) & headings.COUNTS]
    choices = named or [i for i in choices if not _is_numbering(cells[i][:100])] or choices
    if not choices:
        raise WordListError("The file has no column of counts beside its words.")
    if len(choices) > 1:
        cause = (
            f"More than one column holds numbers: {listing(list(map(table.describe, choices)))}."
        )
        raise AmbiguousFile(cause, "weights", [prefix + table.choice(i) for i in choices])
    if not named and choices[0] < (table.column or 0) and _is_numbering(cells[choices[0]][:100]):
        raise AmbiguousFile(
            "The only numbers in the file number its lines, so they may be no counts.",
            "weights",
            [prefix + table.choice(choices[0])],
        )
    return choices[0]


def _is_numbering(cells: list[str]) -> bool:
    return any(cells == [str(n + first) for n in range(len(cells))] for first in (0, 1))


def _counts(table: Table, rows: list[Row], index: int) -> list[float]:
    """The numbers, with the one decimal mark that suits them all."""
    width = len(table.header or ()) or min((len(row.cells) for row in rows), default=0)
    for row in rows:
        if any(row.cells[width:]) and is_code(row.cell(index + 1)[:3]):
            raise WordListError(
                f"Line {row.line:,}, {cite(row.text)}, has more cells than the table: a count "
                "seems split at its thousands. Put such counts in quotes."
            )
    point, comma = ([_number(row.cell(index), mark) for row in rows] for mark in ".,")
    readings = [reading for reading in (point, comma) if not any(map(math.isnan, reading))]
    if not readings:
        nearest = min(point, comma, key=lambda reading: sum(map(math.isnan, reading)))
        row = rows[list(map(math.isnan, nearest)).index(True)]
        raise WordListError(
            f"The count on line {row.line:,}, {cite(row.cell(index))}, is not a number of 0 or "
            "more, written like the others."
        )
    # Counts are whole, so 1,234 and 1.234 have thousands unless another cell shows otherwise.
    counts = max(readings, key=lambda reading: sum(count.is_integer() for count in reading))
    for row, a, b, count in zip(rows, readings[0], readings[-1], counts, strict=True):
        if a != b:
            table.notes.append(f"Read {cite(row.cell(index))} on line {row.line:,} as {count:.0f}.")
            break
    return counts


def _number(cell: str, decimal: str) -> float:
    """The cell's value with this decimal mark, or NaN."""
    text = unicodedata.normalize("NFKC", cell).removesuffix("%").strip()
    group = "[ '’,]" if decimal == "." else "[ '’.]"
    whole = rf"\d*|[1-9]\d{{0,2}}(?:{group}\d\d\d?)*{group}\d{{3}}"
    parts = is_number(text) and re.fullmatch(rf"\+?({whole})(?:[{decimal}](\d*))?([eE].*)?", text)
    if not parts:
        return math.nan
    value = float(f"0{re.sub(group, '', parts[1])}.{parts[2] or 0}{parts[3] or ''}")
    return value if math.isfinite(value) else math.nan
