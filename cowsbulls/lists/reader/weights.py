"""A column of counts, in the list's own file or another, as the weights of a word list."""

import math
import os
import re
import unicodedata
from collections import defaultdict
from typing import SupportsIndex

from cowsbulls.core.deadline import in_time
from cowsbulls.core.errors import AmbiguousFile, Note, WordListError
from cowsbulls.core.letters import normalise
from cowsbulls.core.text import plural
from cowsbulls.core.words import WordList
from cowsbulls.lists.reader.columns import choice, find
from cowsbulls.lists.reader.files import Source, content, read_table
from cowsbulls.lists.reader.headings import COUNTS, RANKS, parts
from cowsbulls.lists.reader.headwords import headwords
from cowsbulls.lists.reader.limits import MAX_ENTRY
from cowsbulls.lists.reader.report import WordReport
from cowsbulls.lists.reader.sifting import CAPITALISED
from cowsbulls.lists.reader.table import Row, Table, cell_at, cite, is_code, joined, listing

_NO_COUNTS = "The file has no column of counts beside a column of words."


def weigh(
    words: WordList,
    weights: Source | int,
    column: str | None = None,
    encoding: str | None = None,
    options: tuple[str, ...] = ("weights", "column", "encoding"),
) -> WordReport:
    """Any list with the counts of a file, or of "FILE!column". Only `options` reach this file."""

    def retold(said: Note | WordListError) -> tuple[str, str | None, tuple[object, ...]]:
        cause = f"In the weights: {said.cause}"
        return (cause, said.option, said.choices) if said.option in options else (cause, None, ())

    file, counts = file_and_column(weights)
    data, name = content(str(weights) if file is None else file)
    try:
        table, _ = read_table(data, name, column, encoding, words.rules.length)
        words = weighted(words, table, counts, "" if isinstance(file, bytes) else f"{file}!")
    except WordListError as error:
        raise type(error)(*retold(error)) from None
    notes = [Note(*retold(note if isinstance(note, Note) else Note(note))) for note in table.notes]
    return WordReport(words, (), table.encoding, tuple(notes))


def file_and_column(weights: Source | int) -> tuple[Source | None, str | None]:
    if isinstance(weights, SupportsIndex):
        return None, str(weights)
    if not isinstance(weights, str) or weights.startswith("~") or os.path.lexists(weights):
        return weights, None
    file, _, column = weights.rpartition("!")
    return (file, column) if file else (None, weights)


def weighted(words: WordList, table: Table, column: str | None, prefix: str) -> WordList:
    """The list with the counts beside its words. `prefix` goes before a column that is offered."""
    index = _choose(table, prefix) if column is None else find(table, column, "weights")
    if table.column is None:
        raise WordListError(_NO_COUNTS)
    names = {entry.text for entry in table.skipped if entry.why == CAPITALISED}
    found, rows = [], []
    for line, cells in in_time(table.rows):
        text = cell_at(cells, table.column)
        if cell_at(cells, index) and text not in names:
            for word in {
                normalise(w[:MAX_ENTRY], words.turkish) for w in headwords(text) or [text]
            }:
                if word in words or word in words.dropped:
                    found.append(word)
                    rows.append((line, cells))
    totals: dict[str, float] = defaultdict(float)
    for word, count in zip(found, _counts(table, rows, index), strict=True):
        totals[word] += count
    table.notes.append(f"Took the counts from column {table.describe(index)}.")
    if missing := [cite(word) for word in words if word not in totals]:
        some = plural(len(missing), words.noun)
        table.notes.append(f"No count, and so 0, for {some}: {listing(missing, 3)}.")
    return words.with_weights(totals)


def _choose(table: Table, prefix: str) -> int:
    """The column headed "count", or else the only numbers that are no ranks."""
    cells, numeric = table.columns(), sorted(table.numeric() - {table.column})
    if not numeric:
        raise WordListError(_NO_COUNTS)
    names = {i: parts(cell_at(table.header, i)) for i in numeric}
    leading = [i for i in numeric if i < (table.column or 0)]
    ranks = [i for i in leading if cells[i][:3] in (["0", "1", "2"], ["1", "2", "3"])]
    counts = [i for i in numeric if i not in ranks and not names[i] & RANKS]
    counts = [i for i in counts if names[i] & COUNTS] or counts
    if len(counts) != 1:
        shown = listing([table.describe(i) for i in counts or numeric])
        cause = "More than one column holds numbers" if counts else "The numbers look like ranks"
        offered = [prefix + choice(table, i) for i in counts or numeric]
        raise AmbiguousFile(f"{cause}: {shown}.", "weights", offered)
    return counts[0]


def _counts(table: Table, rows: list[Row], index: int) -> list[float]:
    """The numbers, with the one decimal mark that suits them all."""
    width = len(table.header) or min((len(cells) for _, cells in rows), default=0)
    for line, cells in rows:
        if any(cells[width:]) and is_code(cell_at(cells, index + 1)[:3]):
            raise WordListError(
                f"Line {line:,}, {cite(joined(cells))}, has more cells than the table: a count "
                "seems split at its thousands. Put such counts in quotes."
            )
    point, comma = ([_number(cells[index], mark) for _, cells in rows] for mark in ".,")
    # Counts are whole, so 1,234 and 1.234 have thousands unless another cell shows otherwise.
    # The numbers of a workbook or of JSON have a decimal point wherever they were made.
    whole = float.is_integer if table.kind not in ("sheet", "array") else math.isfinite
    counts = max(point, comma, key=lambda c: (sum(map(math.isfinite, c)), sum(map(whole, c))))
    for (line, cells), count in zip(rows, counts, strict=True):
        if not math.isfinite(count):
            raise WordListError(
                f"The count on line {line:,}, {cite(cells[index])}, is not a number of 0 or more, "
                "written like the others."
            )
    if point != comma and all(map(math.isfinite, point + comma)):
        at = next(at for at in range(len(rows)) if point[at] != comma[at])
        line, cells = rows[at]
        table.notes.append(f"Read {cite(cells[index])} on line {line:,} as {counts[at]:.12g}.")
    return counts


def _number(cell: str, decimal: str) -> float:
    """The cell's value with this decimal mark, or NaN."""
    text = unicodedata.normalize("NFKC", cell[: MAX_ENTRY + 1]).removesuffix("%").strip()
    group = "[ '’,]" if decimal == "." else "[ '’.]"
    whole = rf"\d*|[1-9]\d{{0,2}}(?:{group}\d\d\d?)*{group}\d{{3}}"
    found = re.fullmatch(rf"\+?(?=.?\d)({whole})(?:[{decimal}](\d*))?([eE][-+]?\d+)?", text)
    if not found or len(cell) > MAX_ENTRY:
        return math.nan
    return float(f"0{re.sub(group, '', found[1])}.{found[2] or 0}{found[3] or ''}")
