"""From text to a table: lines, list marks, and whatever divides the cells."""

import csv
import re
from collections.abc import Callable

from cowsbulls.lists.reader.limits import MAX_CELLS, MAX_ENTRY, MAX_LINES, check_limit
from cowsbulls.lists.reader.table import Row, Table, is_code, is_word, visible

Line = tuple[int, str]

# In order of precedence: where a file has both, its commas are decimal marks or prose.
_SIGNS = "\t;|,"
_WIDE_SIGNS = {"，": ",", "、": ",", "،": ",", "；": ";"}
_LINE_ENDS = ("\r\n", *"\r\x0b\x0c\x1c\x1d\x1e\x1f\x85\u2028\u2029")
_SAMPLE = 200

_SEP_LINE = re.compile(r'"?sep=([^\w"])"?[,;\t]*', re.IGNORECASE)
_LIST_MARK = re.compile(r"[-*+–—] +|[•◦▪·\uf0b7]\s*|\(?\d{1,6}[.)](?:\s+|(?=[^\W\d]))")
_WORD_AND_NUMBER = re.compile(r"[^\d\s,;|]+:? +\d[\d.,]*")
_GLOSS = re.compile(r" [-–—] |[:=]")
_LABEL = re.compile(r"([^,;:|\t]{1,40}): (?=[^\W\d])")
_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "„": "“", "«": "»", "`": "`"}


def read_text(text: str, suffix: str) -> Table:
    table = Table(from_spreadsheet=suffix in (".csv", ".tsv"))
    lines = _lines(text, table)
    if not lines:
        return table
    if declared := _SEP_LINE.fullmatch(lines[0][1]):
        table.rows = _split(lines[1:], declared[1])
    elif is_code(lines[0][1]) and (
        suffix == ".dic" or _share(lines, lambda line: "/" in line) > 0.1
    ):
        table.notes.append("Read as a Hunspell dictionary: the stems only, with no endings added.")
        stems = (Row(n, (re.split(r"[/\t]| \w\w:", line, maxsplit=1)[0],)) for n, line in lines[1:])
        table.rows = [row for row in stems if row.filled]
    elif len(lines) > 1 and _share(lines, _is_gloss) > 0.5:
        table.rows = _rows([(n, _GLOSS.split(line, maxsplit=1)) for n, line in lines])
    else:
        _divide(_without_labels(lines, table), table)
    return table


def _divide(lines: list[Line], table: Table) -> None:
    if sign := _sign(lines):
        table.rows = _split(lines, sign)
    elif _share(lines, lambda line: " " in line) > 0.5:
        table.divider = "space"
        table.rows = _rows([(n, line.split()) for n, line in lines])
    else:
        table.rows = [Row(n, (cell,)) for n, line in lines if (cell := unquoted(line))]


def _lines(text: str, table: Table) -> list[Line]:
    """The numbered lines that hold something, without their bullets."""
    text = visible(text).removesuffix("\x1a")
    for end in _LINE_ENDS:
        text = text.replace(end, "\n")
    for wide, plain in _WIDE_SIGNS.items():
        text = text.replace(wide, plain)
    check_limit(text.count("\n"), MAX_LINES, "lines")
    # Spaces in a row line columns up, and divide no more than one space does.
    while "  " in text:
        text = text.replace("  ", " ")
    dividers = sum(map(text.count, _SIGNS + " ")) - text.count(", ")
    check_limit(dividers, MAX_CELLS, "entries")

    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.isalpha():
            # Tabs stay: they may stand for empty cells.
            line = line.strip(" ")
            if line.startswith(("#", "//", "```")) and not line.startswith(("#,", "#;", "#\t")):
                table.skip(number, line, "a comment")
                continue
            if mark := _LIST_MARK.match(line):
                line = line[mark.end() :]
            if not line.strip():
                continue
        lines.append((number, line))
    return lines


def _share(lines: list[Line], test: Callable[[str], bool]) -> float:
    sample = lines[:_SAMPLE]
    return sum(test(line) for _, line in sample) / len(sample)


def _is_gloss(line: str) -> bool:
    """Is this a word and what it means ("cold - not warm"), not a label and a list?"""
    word, *rest = _GLOSS.split(line[: 10 * MAX_ENTRY], maxsplit=1)
    if not rest or not is_word(word.strip()):
        return False
    pieces = rest[0].split(",")
    return ":" not in line or len(pieces) == 1 or not all(is_word(p.strip()) for p in pieces)


def _without_labels(lines: list[Line], table: Table) -> list[Line]:
    """The lines without the likes of "Week 1:" before their words."""
    for index, (number, line) in enumerate(lines):
        label = ": " in line and _LABEL.match(line)
        if label and (not label[1].islower() or "," in line):
            table.skip(number, label[1], "a title")
            lines[index] = number, line[label.end() :]
    return lines


def _sign(lines: list[Line]) -> str | None:
    """The sign that divides cells on at least half the lines."""
    # The comma of "cold 1,234" divides nothing, nor do tabs that only ever indent or trail.
    sample = [line for _, line in lines[:_SAMPLE]]
    divided = [line for line in sample if not _WORD_AND_NUMBER.fullmatch(line)]
    signs = [sign for sign in _SIGNS if any(sign in line.strip() for line in divided)]
    counts = {sign: sum(sign in line for line in divided) for sign in signs}
    sign = max(counts, key=counts.__getitem__, default=None)
    return sign if sign and 2 * counts[sign] >= len(sample) else None


def _split(lines: list[Line], sign: str) -> list[Row]:
    texts = (f"{line}\n" for _, line in lines)
    reader = csv.reader(texts, delimiter=sign, skipinitialspace=sign != " ", strict=True)
    records, done = [], 0
    try:
        for cells in reader:
            records.append((lines[done][0], cells))
            done = reader.line_num
    except csv.Error:
        # A quote that is never closed must not swallow the lines after it.
        records += [(number, line.split(sign)) for number, line in lines[done:]]
    return _rows(records)


def _rows(records: list[tuple[int, list[str]]]) -> list[Row]:
    rows = (Row(number, tuple(map(unquoted, cells))) for number, cells in records)
    return [row for row in rows if any(row.cells)]


def unquoted(cell: str) -> str:
    """A cell without its spaces and quotes, or the brackets of a list pasted from a program."""
    if cell.isalnum():
        return cell
    cell = cell.strip()
    bare = cell.removeprefix("[").removesuffix("]").strip()
    if 2 <= len(bare) <= MAX_ENTRY and _QUOTES.get(bare[0]) == bare[-1]:
        return bare[1:-1].strip()
    return cell if bare else ""
