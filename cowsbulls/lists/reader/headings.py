"""Telling titles and a header from the words, and saying so each time."""

import re

from cowsbulls.core.errors import WordListError
from cowsbulls.lists.reader.table import Row, Table, cite, fits, is_number, label

# Titles and a header lie within this many rows of the top.
_TOP = 20

# "Word" in the languages that lists come in: such a header names the column to read.
_WORD = """word words wordlist headword lemma vocabulary vocab spelling spellings wort wörter worte
    vokabel vokabeln mot mots palabra palabras parola parole palavra palavras woord woorden ord
    sana sanat słowo słowa slovo szó kelime слово слова λέξη λέξεις"""
# Other usual headers. Many are ordinary words too, so one of them alone proves nothing.
_OTHER = """name names list term terms item items text entry code codes secret secrets answer
    answers guess noun verb type note notes hint clue meaning definition translation example
    category level week unit english german french spanish deutsch englisch français anglais
    español inglés nom nombre liste lista begriff number score total"""
_COUNT = "count counts freq frequency weight weights anzahl häufigkeit fréquence frecuencia"
_TITLE = "list liste lista week woche semaine semana year unit test"
_WORDS, COUNTS, RANKS = set(_WORD.split()), set(_COUNT.split()), {"rank", "id", "no", "nr"}
NAMES, _TITLES = {*_WORDS, *COUNTS, *RANKS, *_OTHER.split()}, {*_WORDS, *_TITLE.split()}
_NO_NUMBER = re.compile(r"|n/?a|nan|null|none|inf(inity)?|[-?#].*|.*\d")


def parts(cell: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", label(cell)))


def names_words(cell: str) -> bool:
    """Is this a header such as "Word", "word_2" or "English word"?"""
    return len(found := parts(cell)) <= 3 and bool(found & _WORDS) and not found & (COUNTS | RANKS)


def take_headings(table: Table, asked: str | None, length: int) -> None:
    """Set aside the titles, and then the header with all above it."""
    for _ in range(min(_TOP, len(table.rows) - 1)):
        first, *below = table.top(_TOP)
        if not _is_title(first, below, table):
            break
        table.set_aside(0, "a title")
    top, numeric, header = table.top(2 * _TOP), table.numeric(), None
    for index, row in enumerate(top[:_TOP]):
        below = top[index + 1 :]
        named = any(
            label(cell) == asked or (names_words(cell) and " " not in top[-1].cell(column).strip())
            for column, cell in enumerate(row.cells)
        )
        if _is_header(row, below, table, numeric, named, length):
            header = index if named or header in (None, index - 1) else header
            if named or len(row.filled) == 1:
                break
        elif not _may_stand_above(row, below, length):
            break
    if header is not None:
        for _ in range(header):
            table.set_aside(0, "a title")
        table.header = top[header].cells
        again = " To play it, list it again further down." * fits(top[header].text, length)
        table.set_aside(0, "a header", again)


def _only_it_has_capitals(row: Row, below: list[Row]) -> bool:
    return row.text[0].isupper() and bool(below) and below[-1].text.islower()


def _may_stand_above(row: Row, below: list[Row], length: int) -> bool:
    """Could a header still follow? Not after a usable word, unless it is set off from the list."""
    if not any(fits(cell, length) for cell in row.cells):
        return row.text[0].isupper() or not row.text[0].isalnum()
    if len(below) < 2 or not _only_it_has_capitals(row, below):
        return False
    gap = below[0].line - row.line > below[1].line - below[0].line
    return len(row.filled) > 1 or gap or (below[0].text.istitle() and below[1].text.islower())


def _is_title(row: Row, below: list[Row], table: Table) -> bool:
    """A phrase with a word such as "list" in it, a colon after it or a blank line under it."""
    tokens, apart = row.text.split(maxsplit=20), _only_it_has_capitals(row, below)
    if len(row.filled) > 1 and (table.divider != "space" or _all_names(row)):
        return False
    if len(tokens) == 1:
        counted = any(map(is_number, below[-1].filled[1:]))
        return label(row.text) not in NAMES and (row.text.endswith(":") or (apart and counted))
    signs = len(parts(row.text) & _TITLES) + (
        below[0].line > row.line + 1 and row.text[0].isupper()
    )
    # Among lines of several words written like it, one such sign is too little.
    apart |= len(row.filled) == 1 and row.text[0].isupper()
    return row.text.endswith(":") or signs > (not apart)


def _all_names(row: Row) -> bool:
    return all(label(cell) in NAMES for cell in row.filled)


def _is_header(
    row: Row, below: list[Row], table: Table, numeric: set[int], named: bool, length: int
) -> bool:
    """Usual names, or text over numbers, or a row of a table that alone has capitals."""
    cells, others = row.filled, [cell for other in below for cell in other.filled]
    usable = all(fits(cell, length) for cell in cells)
    capitals = all(c[0].isupper() for c in cells) and not any(c[0].isupper() for c in others)
    if any(map(is_number, cells)):
        return False
    if len(cells) > 1:
        if _all_names(row) or not all(_NO_NUMBER.fullmatch(label(row.cell(i))) for i in numeric):
            return True
        even = table.divider == "sign" and all(len(r.cells) == len(row.cells) for r in below[:3])
        tabular = (even or table.spreadsheet) and len(others) > len(cells) * usable
        return tabular and (capitals or (named and (len(cells) <= 3 or not usable)))
    if not (named or _all_names(row)):
        return False
    numbers = bool(below) and all(map(is_number, others))
    if numbers and label(row.text) in COUNTS | RANKS:
        raise WordListError(f"The file has no words, only numbers under {cite(row.text)}.")
    order = [label(other.text) for other in (row, *below)]
    in_order = len(below) > 1 and order == sorted(set(order))
    usual = named or (table.spreadsheet and bool(below))
    return numbers or not usable or (capitals and bool(below)) or (usual and not in_order)
