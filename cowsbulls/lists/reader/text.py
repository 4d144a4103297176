"""From text to a table, by the first rule that fits its lines."""

import csv
import re

from cowsbulls.core.deadline import in_time
from cowsbulls.lists.reader.arrays import OPENING, read_array
from cowsbulls.lists.reader.headings import all_names
from cowsbulls.lists.reader.headwords import SIGNS, is_one_entry, word_and_gloss
from cowsbulls.lists.reader.limits import MAX_CELLS, MAX_LINES, check_limit
from cowsbulls.lists.reader.table import Row, Table, share, visible

_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "„": "“", "«": "»", "`": "`"}

_COMMENT = re.compile(r'#(?![,;\t])|//|```|"?sep=\W+$')
_BULLET = re.compile(r"^(?:[-*+–—] |[•◦▪·\uf0b7]\s*|\(?\d{1,6}[.)](?:\s+|(?=[^\W\d])))")
_LABEL = re.compile(r"^\w{1,20} \d+: |^[^,;:|\t]{1,40}: (?=\w+([,،] \w+)+,?$)")
_STEM_COUNT, _STEM = re.compile(r"[0-9]+\s*(#|$)"), re.compile(r"[^\s/]+/")
_AFTER_STEM = re.compile(r"[/\t]| \w\w:| #")


def read_text(text: str, suffix: str) -> Table:
    text = visible(text)
    for line_end in ("\r\n", *"\r\x0b\x0c\x1c\x1d\x1e\x1f\x85\u2028\u2029"):
        text = text.replace(line_end, "\n")
    check_limit(text.count("\n"), MAX_LINES, "lines")
    # Spaces in a row line columns up, and divide no more than one space does.
    text = re.sub("  +", " ", text)
    table = Table(kind="grid" if suffix in (".csv", ".tsv") else "prose")
    if not (lines := _lines(text, table)):
        return table
    top = [line for _, line in lines[:200]]
    untitled = top[1:] if top[0][:1].isupper() else top
    spaced = [line for line in top if " " in line]
    bare = [re.sub('"[^"]*"', "", line) for line in top]  # a sign in quotes divides nothing
    sign = max(SIGNS, key=lambda sign: sum(sign in line for line in bare))
    if any(map(OPENING.match, top)) and (array := read_array(text)).rows:
        return array
    if _STEM_COUNT.match(top[0]) and (suffix == ".dic" or any(map(_STEM.match, top))):
        table.kind, table.column = "hunspell", 0
        table.rows = [_row(n, _AFTER_STEM.split(line, 1)[:1]) for n, line in lines[1:]]
        table.notes.append("Read as a Hunspell dictionary: the stems only, with no endings added.")
    elif len(lines) > 1 and share(untitled, word_and_gloss) > 0.5:
        table.kind, table.column = "prose", 0
        table.rows = [
            _row(n, word_and_gloss(line) or _names(line) or [line]) for n, line in in_time(lines)
        ]
    elif share(top, lambda line: sign in line) >= 0.5:
        table.rows = _split(lines, sign)
        signs = bare[-1].count(sign)
        if share(bare, lambda line: line.count(sign) == signs and f"{sign} " not in line) > 0.5:
            table.kind = "grid"
    elif 2 * len(spaced) > len(top) and (len(top) == 1 or share(spaced, is_one_entry) <= 0.5):
        table.kind, table.rows = "spaced", _split(lines, " ")
    else:
        table.rows = [(n, (line if line.isalpha() else unquoted(line),)) for n, line in lines]
    table.rows = [row for row in table.rows if any(row[1])]
    return table


def _lines(text: str, table: Table) -> list[tuple[int, str]]:
    """The numbered lines that hold something, without a bullet or a label such as "Week 1:"."""
    lines = []
    for number, line in enumerate(in_time(text.split("\n")), 1):
        # Tabs stay: they may stand for empty cells.
        if line.isalpha():
            lines.append((number, line))
        elif _COMMENT.match(line := line.strip(" ")):
            table.skip(number, line, "a comment")
        elif line.strip():
            lines.append((number, _BULLET.sub("", line)))
    # "fish: cod, carp" is a label and its words, unless most such lines are words with meanings.
    with_colon = [line for _, line in lines if ": " in line] if ": " in text else []
    if with_colon and share(with_colon[:200], _LABEL.match) >= 0.5:
        return [(number, _LABEL.sub("", line)) for number, line in lines]
    return lines


def _names(line: str) -> list[str]:
    """The cells of a header such as "word count", over lines that no one sign divides."""
    cells = re.split(f"[ {SIGNS}]+", line)
    return cells if all_names(cells) else []


def _split(lines: list[tuple[int, str]], sign: str) -> list[Row]:
    check_limit(sum(line.count(sign) + 1 for _, line in lines), MAX_CELLS, "entries")
    texts = (f"{line}\n" for _, line in lines)
    reader = csv.reader(texts, delimiter=sign, skipinitialspace=sign != " ", strict=True)
    rows, done = [], 0
    try:
        for cells in in_time(reader):
            rows.append(_row(lines[done][0], cells))
            done = reader.line_num
    except csv.Error:
        # A quote that is never closed must not swallow the lines after it.
        rows += [_row(number, line.split(sign)) for number, line in lines[done:]]
    return rows


def _row(number: int, cells: list[str]) -> Row:
    return number, tuple(map(unquoted, cells))


def unquoted(cell: str) -> str:
    cell = cell.strip()
    return cell[1:-1].strip() if len(cell) > 1 and _QUOTES.get(cell[0]) == cell[-1] else cell
