"""The formats of text that have an entry or a row on each line."""

import csv
import re

from cowsbulls.lists.reader.arrays import OPENING, read_array
from cowsbulls.lists.reader.limits import MAX_CELLS, MAX_LINES, check_limit
from cowsbulls.lists.reader.table import Entry, Rows, Table, is_word, share, visible

# In order of precedence: where a file has both, its commas are decimal marks or prose.
SIGNS = "\t;|,"
_ALIKE = dict.fromkeys(("\r\n", *"\r\x0b\x0c\x1c\x1d\x1e\x1f\x85\u2028\u2029"), "\n")
_ALIKE |= {"，": ",", "、": ",", "،": ",", "；": ";"}
_SAMPLE = 200

_SEP_LINE = re.compile(r'"?sep=([^\w"])"?[,;\t]*', re.IGNORECASE)
_LIST_MARK = re.compile(r"[-*+–—] +|[•◦▪·\uf0b7]\s*|\(?\d{1,6}[.)](?:\s+|(?=[^\W\d]))")
# The likes of "Week 1:" or "Animals:" before a line of words.
_LABEL = re.compile(r"^\w{1,20} \d+: |^[^,;:|\t]{1,40}: (?=\w+(, \w+)+,?$)")
_STEM_COUNT, _STEM = re.compile(r"[0-9]+(\s|#|$)"), re.compile(r"[^\s/]+/")
_GLOSS = re.compile(r"([^\s,;|:=]+)( [-–—] | ?[:=] ?| |$)(.*)")
_COUNT = re.compile(r"\d+([.,]\d+)*|\d{1,3}( \d{3})+([.,]\d+)?")
_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "„": "“", "«": "»", "`": "`"}


def read_text(text: str, suffix: str) -> Table:
    text = visible(text)
    for other, plain in _ALIKE.items():
        text = text.replace(other, plain)
    check_limit(text.count("\n"), MAX_LINES, "lines")
    # Spaces in a row line columns up, and divide no more than one space does.
    while "  " in text:
        text = text.replace("  ", " ")
    table = Table(spreadsheet=suffix in (".csv", ".tsv"))
    if not (lines := _lines(text, table)):
        return table
    sample = [line for _, line in lines[:_SAMPLE]]
    if OPENING.search("\n".join(line[:200] for line in sample)):
        return read_array(text)
    if declared := _SEP_LINE.fullmatch(sample[0]):
        table.rows = _split(lines[1:], declared[1])
    elif _STEM_COUNT.match(sample[0]) and (suffix == ".dic" or share(sample, _STEM.match) > 0.1):
        table.notes.append("Read as a Hunspell dictionary: the stems only, with no endings added.")
        table.divider, table.header, table.hunspell = "fields", (), True
        table.rows = _rows([(n, re.split(r"[/\t]| \w\w:| #", line)[:1]) for n, line in lines[1:]])
    elif len(lines) > 1 and share(sample, _is_gloss) > 0.5:
        table.rows, table.column = _rows([(n, _word_and_rest(line)) for n, line in lines]), 0
    else:
        _divide([(n, _LABEL.sub("", line)) for n, line in lines] if ": " in text else lines, table)
    return table


def _lines(text: str, table: Table) -> list[Entry]:
    """The numbered lines that hold something, without their bullets."""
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


def _is_gloss(line: str) -> bool:
    """Is this a word and its meaning or count: "cold - not warm", "COLD not warm", "cold 12"?"""
    if not (parts := _GLOSS.match(line)) or not is_word(parts[1]) or _LABEL.match(line):
        return False
    word, mark, rest = parts.groups()
    defined = word.isupper() and rest != rest.upper() and rest[0] not in SIGNS
    return bool(mark.strip() or defined or _COUNT.fullmatch(rest))


def _word_and_rest(line: str) -> list[str]:
    parts = _GLOSS.match(line)
    if not parts or (parts[1].istitle() and parts[2] == " " and not _is_gloss(line)):
        return [line]  # a title
    return [parts[1], parts[3]]


def _divide(lines: list[Entry], table: Table) -> None:
    """Cells are divided by the sign that at least half the lines have, or else by spaces."""
    sample = [line for _, line in lines[:_SAMPLE]]
    # Tabs that only ever indent or trail divide nothing.
    signs = [sign for sign in SIGNS if any(sign in line.strip() for line in sample)]
    sign = max(signs, key=lambda sign: sum(sign in line for line in sample), default=None)
    if sign and share(sample, lambda line: sign in line) >= 0.5:
        if not table.spreadsheet and share(sample, lambda line: f"{sign} " in line) >= 0.5:
            table.divider = "prose"
        table.rows = _split(lines, sign)
    elif share(sample, lambda line: " " in line or line.endswith(":")) > 0.5:
        _check_entries(lines, " ")
        table.divider, table.rows = "space", _rows([(n, line.split()) for n, line in lines])
    else:
        table.rows = [(n, (cell,)) for n, line in lines if (cell := unquoted(line))]


def _check_entries(lines: list[Entry], sign: str) -> None:
    check_limit(sum(line.count(sign) + 1 for _, line in lines), MAX_CELLS, "entries")


def _split(lines: list[Entry], sign: str) -> Rows:
    _check_entries(lines, sign)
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


def _rows(records: list[tuple[int, list[str]]]) -> Rows:
    rows = ((number, tuple(map(unquoted, cells))) for number, cells in records)
    return [row for row in rows if any(row[1])]


def unquoted(cell: str) -> str:
    """A cell without its spaces and quotes."""
    if cell.isalnum():
        return cell
    cell = cell.strip()
    return cell[1:-1].strip() if len(cell) > 1 and _QUOTES.get(cell[0]) == cell[-1] else cell
