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
    """Set aside the header and all above it, or else the titles. The first row of words ends it."""
    top, numeric, header, titles = table.rows[: 2 * _TOP], table.numeric(), None, 0
    for index, row in enumerate(top[:_TOP]):
        below, first = top[index + 1 :], row.filled[0]
        named = any(names_words(cell) or label(cell) == asked for cell in row.cells)
        # Capitals set a row apart only from a list that has none.
        apart = first[0].isupper() and bool(below) and below[-1].text.islower()
        usable = any(fits(cell, length) for cell in row.cells)
        if below and _is_title(row, below, table, apart, length):
            titles += titles == index
        elif _is_header(row, below, table, numeric, named, length):
            header = index if header is None or named or header == index - 1 else header
            if named or len(row.filled) == 1:
                break
        elif (not first[0].isupper() and (first[0].isalnum() or usable)) or (
            usable and not (apart and _set_off(row, below))
        ):
            break
    for _ in range(titles if header is None else header):
        table.set_aside(0, "a title")
    if header is not None:
        row = top[header]
        table.header = row.cells
        again = " To play it, list it again further down." * fits(row.text, length)
        table.set_aside(0, "a header", again)


def _set_off(row: Row, below: list[Row]) -> bool:
    """Is a capitalised row more than the first word of the list?"""
    if len(row.filled) > 1 or len(below) < 2:
        return len(row.filled) > 1
    gap = below[0].line - row.line > below[1].line - below[0].line
    return gap or (below[0].text[0].isupper() and below[1].text.islower())


def _is_title(row: Row, below: list[Row], table: Table, apart: bool, length: int) -> bool:
    tokens, last = row.text.split(maxsplit=13), below[-1]
    if len(row.filled) > 1 and (table.divider != "space" or any(map(is_number, tokens[1:2]))):
        return table.divider == "space" and len(parts(row.text) & _TITLES) > 1
    if len(tokens) == 1 and not row.text.endswith(":"):
        return apart and any(map(is_number, last.filled[1:])) and label(row.text) not in NAMES
    if len(row.filled) == len(last.filled) > 1 and all(label(cell) in NAMES for cell in tokens):
        return False
    unlike = apart or not all(fits(token, length) for token in tokens) or " " not in last.text
    signs = len(parts(row.text) & _TITLES) + (below[0].line > row.line + 1 and len(tokens) < 13)
    return row.text.endswith(":") or (unlike and signs > row.text[0].islower())


def _is_header(
    row: Row, below: list[Row], table: Table, numeric: set[int], named: bool, length: int
) -> bool:
    cells, others = row.filled, [cell for other in below for cell in other.filled]
    usable = [fits(cell, length) for cell in cells]
    capitals = all(c[0].isupper() for c in cells) and not any(c[0].isupper() for c in others)
    if any(map(is_number, cells)) or (len(cells) == 1 and not (named or label(row.text) in NAMES)):
        return False
    if len(cells) == 1:
        numbers = bool(below) and all(map(is_number, others))
        if numbers and label(row.text) in COUNTS | RANKS:
            raise WordListError(f"The file has no words, only numbers under {cite(row.text)}.")
        order = [label(other.text) for other in (row, *below)]
        usual = named or (table.spreadsheet and bool(below))
        in_order = len(below) > 1 and order == sorted(set(order))
        return numbers or not usable[0] or (capitals and bool(below)) or (usual and not in_order)
    if all(label(cell) in NAMES for cell in cells):
        return True
    if below and not all(_NO_NUMBER.fullmatch(label(row.cell(i))) for i in numeric):
        return True
    if table.divider == "space" or len(below) < 2 - (named and not all(usable)):
        return False
    narrow = len(cells) <= 3 and all(len(other.cells) == len(row.cells) for other in below)
    fitting = sum(fits(cell, length) for cell in others) > 0.7 * len(others)
    short = all(len(cell.split()) <= 3 for cell in cells) and len(cells) >= len(below[0].filled)
    odd = not any(usable) and (fitting or bool(parts(row.text) & NAMES))
    return short and (capitals or odd or (named and (narrow or not all(usable))))
