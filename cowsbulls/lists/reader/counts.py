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
from cowsbulls.lists.reader.limits import MAX_ENTRY
from cowsbulls.lists.reader.sifting import CAPITALISED
from cowsbulls.lists.reader.table import Row, Table, cite, is_code, is_number, listing

_NO_COUNTS = "The file has no column of counts beside a column of words."


def weighted(words: WordList, table: Table, column: str | None, prefix: str = "") -> WordList:
    """The list with the counts beside its words. `prefix` goes before a column that is offered."""
    index = _column(table, prefix) if column is None else table.find(column, "weights")
    if table.column is None:
        raise WordListError(_NO_COUNTS)
    names = {entry.text for entry in table.skipped if entry.why == CAPITALISED}
    rows = [
        (word, row)
        for row in map(Row._make, table.rows)
        if (word := normalise(row.cell(table.column)[:MAX_ENTRY], words.turkish)) in words
        or word in words.aside
        if row.cell(index) and row.cells != table.header and row.cell(table.column) not in names
    ]
    totals: dict[str, float] = defaultdict(float)
    for (word, _), count in zip(rows, _counts(table, [row for _, row in rows], index), strict=True):
        totals[word] += count
    table.notes.append(f"Took the counts from column {table.describe(index)}.")
    if missing := [cite(word) for word in words if word not in totals]:
        table.notes.append(f"No count, and so 0, for {plural(len(missing), words.noun)}: "
                           f"{listing(missing, 3)}.")  # fmt: skip
    return words.with_weights(totals)


def _column(table: Table, prefix: str) -> int:
    """The column headed "count", or else the only numbers that are no ranks."""
    cells, numeric = table.columns(), sorted(table.numeric() - {table.column})
    if not numeric:
        raise WordListError(_NO_COUNTS)
    names = {i: headings.parts(table.name(i)) for i in numeric}
    ranks = [
        i
        for i in numeric
        if names[i] & headings.RANKS
        or (i < (table.column or 0) and cells[i][:3] in (["0", "1", "2"], ["1", "2", "3"]))
    ]
    counts = [i for i in numeric if i not in ranks]
    counts = [i for i in counts if names[i] & headings.COUNTS] or counts
    if len(counts) != 1:
        shown = listing([table.describe(i) for i in counts or ranks])
        cause = "More than one column holds numbers" if counts else "The numbers look like ranks"
        offered = [prefix + table.choice(i) for i in counts or ranks]
        raise AmbiguousFile(f"{cause}: {shown}.", "weights", offered)
    return counts[0]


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
    # The numbers of a workbook or of JSON have a decimal point wherever they were made.
    readings = readings[:1] if table.divider in ("sheet", "fields") else readings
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
    parts = is_number(text) and re.fullmatch(
        rf"\+?({whole})(?:[{decimal}](\d*))?([eE][-+]?\d+)?", text
    )
    if not parts:
        return math.nan
    value = float(f"0{re.sub(group, '', parts[1])}.{parts[2] or 0}{parts[3] or ''}")
    return value if math.isfinite(value) else math.nan
