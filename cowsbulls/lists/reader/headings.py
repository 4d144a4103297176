"""Telling the titles and the header at the top of a table from its words."""

import re
from collections.abc import Iterable

from cowsbulls.lists.reader.headwords import headwords
from cowsbulls.lists.reader.table import (
    Row,
    Table,
    cell_at,
    cite,
    fits,
    is_number,
    joined,
    label,
)

# "Word" in the languages that lists come in: such a header names the column to read.
_WORD = """word words wordlist headword lemma vocabulary vocab spelling spellings wort wörter worte
    vokabel vokabeln mot mots palabra palabras parola parole palavra palavras woord woorden ord
    sana sanat słowo słowa slovo szó kelime слово слова λέξη λέξεις"""
# Other usual headers. Many are ordinary words too, so one of them alone proves nothing.
_OTHER = """name names list term terms item items text entry code codes secret secrets answer
    answers guess noun verb english german french spanish deutsch englisch français anglais español
    inglés nom nombre liste lista begriff number score total"""
# What a table says about its words. Such a column does not hold them.
_ABOUT = """kind type pos note notes hint clue meaning definition translation example category topic
    level week unit pronunciation ipa plural"""
_COUNT = "count counts freq frequency weight weights anzahl häufigkeit fréquence frecuencia"
_TITLE = "list liste lista week woche semaine semana year unit test"
_WORDS, COUNTS, RANKS = set(_WORD.split()), set(_COUNT.split()), {"rank", "id", "no", "nr"}
ABOUT, _TITLES = {*COUNTS, *RANKS, *_ABOUT.split()}, {*_WORDS, *_TITLE.split()}
_NAMES = {*_WORDS, *ABOUT, *_OTHER.split()}
_SECTION = re.compile(r"(Unit|Week|List|Word List|Lesson|Level|Part|Test|Year) \d+:?")
# The name of a column of numbers, as against a number that is missing or has a remark.
_NAME = re.compile(r"(?!(n/?a|nan|null|none|inf|infinity|.*\d)$)[^-?#]")


def parts(cell: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", label(cell)))


def names_words(cell: str) -> bool:
    """Is this a header such as "Word", "word_2" or "English word"?"""
    return len(found := parts(cell)) <= 3 and bool(found & _WORDS) and not found & (COUNTS | RANKS)


def all_names(cells: Iterable[str]) -> bool:
    return all(label(cell) in _NAMES for cell in cells if cell)


def take_headings(table: Table, asked: str | None, length: int) -> None:
    """Leave out the opening titles, and the header with all that stands above it."""
    top, count = table.rows[:40], 0
    for index, row in enumerate(top[:20]):
        cells, below = row[1], top[index + 1 :]
        is_asked = any(label(cell) == asked for cell in cells)
        named = any(names_words(cell) and " " not in cell for cell in cells)
        if index == count and not (table.header or is_asked) and _is_title(table, row, below):
            count += 1
        elif is_asked or _is_header(table, cells, below, named, length):
            table.header, count = cells, index + 1
            if is_asked or named or _is_alone(cells):
                break
        elif headwords(joined(cells)) if _is_alone(cells) else not _stands_out(cells, below[-1:]):
            break  # the entries have begun
    for index in range(count):
        leave_out(table, 0, "a header" if table.header and index == count - 1 else "a title")
    if not table.numeric():
        table.skip_rows("a title", lambda cells: _SECTION.fullmatch(joined(cells)))
    if table.rows and not table.header and label(first := table.rows[0][1][0]) in _NAMES:
        table.notes.append(f"Took {cite(first)} as a word. If it is a header, delete it.")


def leave_out(table: Table, index: int, kind: str) -> None:
    """Leave out a row that might have been words, and say so."""
    line, cells = table.rows.pop(index)
    table.skip(line, joined(cells), kind)
    advice = " To play it, list it again further down." * (kind == "a header" and _is_alone(cells))
    table.notes.append(f"Left out line {line:,}, {cite(joined(cells))}, as {kind}.{advice}")


def _is_title(table: Table, row: Row, below: list[Row]) -> bool:
    """A line with a colon, a line that stands out over a table, or a phrase with a title's sign."""
    line, cells = row
    text, stands_out = joined(cells), _stands_out(cells, below[-1:])
    if not below or not (_is_alone(cells) or (table.kind == "spaced" and stands_out)):
        return False
    after_gap = below[0][0] > line + 1
    if text.endswith(":") or (stands_out and _is_alone(cells) and _heads_table(table, row, below)):
        return True
    if " " not in text or not text[0].isupper() or all_names(cells):
        return False
    if _is_decorated(text):  # "The Farm" is a title, unless it heads entries that are like it
        like_it = any(_is_alone(other) and _is_decorated(joined(other)) for _, other in below)
        return (after_gap and stands_out) or not like_it
    return after_gap or bool(parts(text) & _TITLES)


def _heads_table(table: Table, row: Row, below: list[Row]) -> bool:
    """Is this line over a header that is set apart, or over columns of which it is no part?"""
    (line, cells), (second, under), (end, last) = row, below[0], below[-1]
    after_gap = second - line > (below[1][0] - second if below[1:] else 1)
    if all_names(under) and (after_gap or not _is_alone(under) or _stands_out(under, below[1:])):
        return True
    in_columns = not _is_alone(last) and (table.kind in ("sheet", "grid") or Table(below).numeric())
    is_part = not _stands_out(cells, [(end, last[:1])]) or (all_names(cells) and not after_gap)
    return bool(in_columns) and not is_part


def _is_header(
    table: Table, cells: tuple[str, ...], below: list[Row], named: bool, length: int
) -> bool:
    """Usual names, text over numbers, or a table's row that names the words or stands out."""
    if any(map(is_number, cells)):
        return False
    in_table = table.kind in ("sheet", "grid") and bool(below)
    stands_out = all(cell[0].isupper() for cell in cells if cell) and _stands_out(cells, below)
    over_numbers = any(_NAME.match(label(cell_at(cells, i))) for i in Table(below).numeric())
    if _is_alone(cells):
        order = [label(joined(cells)), *(label(joined(other)) for _, other in below)]
        out_of_order = len(below) < 2 or order != sorted(set(order))
        unlike_a_word = stands_out or over_numbers or (out_of_order and (named or in_table))
        return (named or all_names(cells)) and unlike_a_word
    is_list = table.kind == "grid" and len(cells) > 2 and all(fits(c, length) for c in cells)
    # Capitals make no header of a word and its meaning, as in "Barn,A farm building".
    is_entry = any(len(parts(cell)) > 2 or _is_decorated(cell) for cell in cells)
    by_looks = named or (stands_out and (not is_entry or bool(parts(joined(cells)) & _NAMES)))
    return all_names(cells) or over_numbers or (in_table and not is_list and by_looks)


def _is_decorated(cell: str) -> bool:
    return " " in cell and bool(headwords(cell))


def _is_alone(cells: tuple[str, ...]) -> bool:
    return sum(map(bool, cells)) == 1


def _stands_out(cells: tuple[str, ...], others: list[Row]) -> bool:
    """Does this row start with a capital, and is none of the others written as it is?"""
    texts = [joined(cells), *(joined(other) for _, other in others)]
    own, *rest = ((text.islower(), text.isupper(), text.istitle()) for text in texts)
    return texts[0][0].isupper() and bool(rest) and own not in rest
