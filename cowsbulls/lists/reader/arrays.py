"""JSON, or a program's array of quoted words, as a table with a column for each name."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from cowsbulls.core.deadline import in_time
from cowsbulls.lists.reader.limits import MAX_CELLS, WIDEST, check_limit
from cowsbulls.lists.reader.table import Table, visible

# A line that opens an array or an object, perhaps as the value of a name.
_ASSIGNED = r"(?:[^=]{1,80}= ?|export default )?(?:(?:new )?[\w.]{1,30}\()?"
OPENING = re.compile(_ASSIGNED + r"""[\[{][\[{ ]{0,9}(?:["']|(?<=[{ ])\w+: |$)""")
# One scan reads JSON and JavaScript alike, and keeps the lines, which `json` would lose.
_COMMENT = r"(?://|#).*|/\*[\s\S]*?(?:\*/|\Z)"
_VALUE = r"""(?P<quote>["'`])(?P<text>(?:\\.|(?!(?P=quote)).)*+)(?P=quote)?|(?P<bare>[\w.+-]+)"""
_NAMING = r"(?:: [\w\[\]<> ]{1,30})? ?=| ?:"
_TOKEN = re.compile(rf"{_COMMENT}|[][{{}}\n]|(?:{_VALUE})(?P<naming>{_NAMING})?")


def read_array(text: str) -> Table:
    """A row ends at a bracket, or where a name comes again."""
    check_limit(text.count(",") + text.count("\n"), MAX_CELLS, "entries")
    records: list[tuple[int, dict[str, str]]] = []
    last = None
    for line, brackets, name, value in _values(text):
        if brackets != last or name in records[-1][1]:
            records.append((line, {}))
            check_limit(len(records), MAX_CELLS, "entries")
        records[-1][1][name], last = value, brackets
    counts = Counter(name for _, record in records for name in record)
    inner = [name for name in counts if name not in ("keys", "values")]
    # In {"title": "Farm", "data": [...]} the one array holds the words, and the keys are names.
    wraps = counts["keys"] == counts["values"] + 1 <= max(map(counts.__getitem__, inner), default=0)
    names = tuple(inner if wraps else counts)
    if len(names) > WIDEST:  # as in {"cold": ["icy"], "fish": ["cod"], ...}
        names = names[:1]
    check_limit(len(records) * len(names), MAX_CELLS, "cells")
    rows = [(line, tuple(record.get(name, "") for name in names)) for line, record in records]
    return Table([row for row in rows if any(row[1])], "array", names)


def _values(text: str) -> Iterator[tuple[int, int, str, str]]:
    """Each quoted value or number, after its line, the count of brackets so far, and its name."""
    line, brackets, name = 1, 0, ""
    inside: list[str] = []
    one_object = not re.search(r"\} ?\n ?\{", text)  # as against a record on each line
    for token in in_time(_TOKEN.finditer(text)):
        line += token[0].count("\n")
        value = token["bare"] or _unescaped(token["text"] or "")
        outermost = one_object and inside == ["{"]
        if token[0] in ("[", "{", "]", "}"):
            brackets += 1
            inside = [*inside[:WIDEST], token[0]] if token[0] in "[{" else inside[:-1]
        elif token["naming"]:
            name = value
            if outermost:
                yield line, brackets, "keys", value
        elif inside and (token["quote"] or value[:1].isdigit()):
            listed_number = inside[-1] == "[" and not token["quote"]
            yield line, brackets, "values" if outermost or listed_number else name, value


def _unescaped(text: str) -> str:
    with suppress(ValueError):
        text = json.loads(f'"{text}"') if "\\" in text else text
    return visible(text).strip()
