"""Telling titles, headers and totals from the words, and saying so each time."""

import re

from cowsbulls.core.errors import WordListError
from cowsbulls.core.letters import normalise
from cowsbulls.lists.reader.limits import MAX_ENTRY
from cowsbulls.lists.reader.report import cite
from cowsbulls.lists.reader.table import Row, Table, fits, is_number, is_word

# A title and a header lie within this many rows of the top.
TOP = 20
_LONGEST_TITLE = 12


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# "Word" in the languages that lists come in: such a header names the column to read.
_WORD_NAMES = _names(
    """word words wordlist headword lemma vocabulary vocab spelling spellings wort wörter worte
    vokabel vokabeln mot mots palabra palabras parola parole palavra palavras woord woorden ord
    sana sanat słowo słowa slovo szó kelime слово слова λέξη λέξεις"""
)
# Other usual headers. Many are ordinary words too, so one of them alone proves nothing.
_OTHER_NAMES = _names(
    """name names list term terms item items text entry code codes secret secrets answer answers
    guess noun verb type note notes hint clue meaning definition translation example category
    level week unit english german french spanish deutsch englisch français anglais español
    inglés nom nombre liste lista begriff"""
)
_NUMBER_NAMES = _names(
    """count counts freq frequency rank id no nr number score total anzahl häufigkeit fréquence
    frecuencia"""
)
_ALL_NAMES = _WORD_NAMES | _OTHER_NAMES | _NUMBER_NAMES
_TITLE_WORDS = _WORD_NAMES | _names("list liste lista week woche semaine semana year unit test")
_TOTALS = _names("total totals sum summe gesamt totale")
_MISSING = _names("n/a na nan null none inf infinity - ?")


def label(cell: str) -> str:
    return normalise(cell[:MAX_ENTRY]).rstrip(":")


def _parts(cell: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", label(cell)))


def names_words(cell: str) -> bool:
    """Is this a header such as "Word", "word_2" or "English word"?"""
    parts = _parts(cell)
    return len(parts) <= 3 and bool(parts & _WORD_NAMES) and not parts & _NUMBER_NAMES


def names_numbers(cell: str) -> bool:
    return label(cell) in _NUMBER_NAMES - {"number"}


def drop_plain_titles(table: Table, length: int) -> None:
    """Set aside the likes of "Year 4 spelling test", before its words can pass for columns."""
    for row in table.rows[: min(TOP, len(table.rows) - 1)]:
        tokens = row.text[: 10 * MAX_ENTRY].split()
        if len(row.filled) > 1 and table.divider != "space":
            break
        if len(_parts(row.text) & _TITLE_WORDS) < 2 or len(tokens) > _LONGEST_TITLE:
            break
        if all(fits(token, length) for token in tokens):
            break
        table.set_aside(table.rows.pop(0), "a title")


def is_lone_header(rows: list[Row]) -> bool:
    return len(rows) == 1 and bool(_bare(rows[0]) or label(rows[0].text) in _WORD_NAMES)


def note_if_name(table: Table, line: int, text: str, length: int) -> None:
    """Say so when the first word that we keep might have been meant as a header."""
    if label(text) in _ALL_NAMES and fits(text, length):
        table.notes.append(
            f"Took {cite(text)} on line {line:,} as a word. If it is a header, delete it from "
            "the file."
        )


def header_of_columns(rows: list[Row], numeric: set[int], width: int, length: int) -> int | None:
    """Which row is the header of a table with `width` columns, if any is."""
    found = None
    for index, row in enumerate(rows[: min(TOP, len(rows) - 1)]):
        if len(row.filled) == 1:
            if names_words(row.text) and is_word(row.text) and not fits(row.text, length):
                found = index
            continue
        above_numbers = [label(row.cell(column)) for column in numeric]
        named = [label(cell) in _ALL_NAMES for cell in row.filled]
        if any(map(is_number, above_numbers)):
            # The data starts here, unless this is a detail such as "Year, 2024" above it.
            if any(names_words(cell) for r in rows[index + 1 : TOP] for cell in _bare(r)):
                continue
            break
        if len(row.cells) < width:
            continue
        names_column = any(map(names_words, row.cells))
        if names_column or sum(named) >= len(named) / 2:
            # A line of usable words is a header only over columns that are plainly columns.
            below = rows[index + 1 : index + 1 + TOP]
            narrow = len(below) > 1 and all(len(r.cells) == len(row.cells) <= 3 for r in below)
            usable = all(fits(cell, length) for cell in row.filled)
            if all(named) or above_numbers or not usable or (narrow and names_column):
                return index
        elif any(text and text not in _MISSING and text[0] != "#" for text in above_numbers):
            found = index
            continue
        if found is None and _stands_out(row, rows[index + 1 : index + 1 + TOP], length):
            found = index
        elif any(fits(cell, length) for cell in row.cells):
            break
    return found


def _bare(row: Row) -> list[str]:
    """The cells of a row that could be a header over numbers."""
    cells = row.filled
    return cells if len(cells) > 1 and all(label(cell) in _ALL_NAMES for cell in cells) else []


def _stands_out(row: Row, below: list[Row], length: int) -> bool:
    """Is every cell unlike the cells below, in its capitals or in its length?"""
    others = [cell for other in below for cell in other.filled]
    if len(below) < 2:
        return False
    if all(cell[0].isupper() for cell in row.filled) and not any(c[0].isupper() for c in others):
        return True
    fitting = sum(fits(cell, length) for cell in others)
    return fitting > 0.7 * len(others) and not any(fits(cell, length) for cell in row.cells)


def drop_top(table: Table, header: int, advice: str = "") -> Row:
    """Set aside the header at this index and the titles above it."""
    for row in table.rows[:header]:
        table.set_aside(row, "a title")
    row = table.rows[header]
    table.set_aside(row, "a header", advice)
    del table.rows[: header + 1]
    return row


def drop_total(table: Table, column: int) -> None:
    """Set aside a last row such as "Total, 24", if its capital sets it apart from the words."""
    if len(table.rows) > 2:
        first, last = table.rows[0].cell(column), table.rows[-1].cell(column)
        if label(last) in _TOTALS and last[0].isupper() and first.islower():
            table.set_aside(table.rows.pop(), "a total")


def drop_heading(table: Table, length: int) -> None:
    """Set aside the titles and the one-word header above a plain list."""
    rows = table.rows
    for index, row in enumerate(rows[: min(TOP, len(rows) - 1)]):
        if len(row.filled) > 1 and table.divider != "space":
            break
        if label(row.text) in _ALL_NAMES:
            if not _is_header(table, index, length):
                break
            if names_numbers(row.text) and is_number(rows[index + 1].text):
                raise WordListError(f"The file has no words, only numbers under {cite(row.text)}.")
            advice = " To play it, list it again further down." * fits(row.text, length)
            drop_top(table, index, advice)
            return
        if not _may_be_title(rows, index, length):
            break
    for _ in range(TOP):
        if len(rows) < 2 or not _heads_list(table, length):
            break
        table.set_aside(rows.pop(0), "a title")


def _may_be_title(rows: list[Row], index: int, length: int) -> bool:
    """Could this row stand above a header? A usable word must be set apart from the list."""
    row = rows[index]
    if not fits(row.text, length):
        return not (is_word(row.text) and row.text.islower())
    if index > 0 or len(rows) < 3 or not row.text[0].isupper():
        return False
    if row.text.istitle() and rows[1].text.istitle():
        return all(other.text.islower() for other in rows[2:TOP])
    return rows[1].line > row.line + 1 and rows[2].line == rows[1].line + 1


def _is_header(table: Table, index: int, length: int) -> bool:
    text = table.rows[index].text
    below = [row.text for row in table.rows[index + 1 : index + 1 + TOP]]
    if not fits(text, length) or all(map(is_number, below)):
        return True
    if not text.islower() and all(other.islower() for other in below):
        return True
    in_order = [label(cell) for cell in (text, *below)]
    if len(below) > 1 and in_order == sorted(set(in_order)):
        return False
    return names_words(text) or table.from_spreadsheet


def _heads_list(table: Table, length: int) -> bool:
    """Is the first row a title, and not several words of the list?"""
    row, below = table.rows[0], table.rows[1 : 1 + TOP]
    tokens = row.text[: 10 * MAX_ENTRY].split()
    if row.text.endswith(":") or label(row.text) == "word list":
        return True
    if not 1 < len(tokens) <= _LONGEST_TITLE or (len(row.filled) > 1 and table.divider != "space"):
        return False
    if len(tokens) == 2 and is_number(tokens[1]) and not row.text[0].isupper():
        return False
    # A heading differs from the lines below it in its capitals or in its shape.
    capitals = row.text[0].isupper() and all(other.text.islower() for other in below[-2:])
    shape = table.divider != "space"
    worded = bool(_parts(row.text) & _TITLE_WORDS)
    gap = below[0].line > row.line + 1
    if all(fits(token, length) for token in tokens):
        return (worded or gap) and (capitals or (shape and not row.text.islower()))
    if shape:
        return worded or not row.text.islower()
    sentence = row.text.istitle() or row.text[1:].islower()
    return capitals and (worded or gap or sentence)
