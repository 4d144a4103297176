"""JSON, or a program's array of quoted words, as a table with a column for each name."""

import json
import re
from contextlib import suppress

from cowsbulls.lists.reader.limits import MAX_CELLS, WIDEST, check_limit
from cowsbulls.lists.reader.table import Table, visible

# A bracket and a quoted word or a key, where a line starts or a name is given its value.
OPENING = re.compile(
    r"""^(?:[^\n=]{1,80}= ?|export default )?(?:[\w. ]{1,30}\()?(?:[\[{]\s{0,9}){1,9}"""
    r"""(?:["']|(?<=[{\s])\w+: )""",
    re.MULTILINE,
)
# A closing mark is optional, so that no text is scanned twice.
_TOKEN = re.compile(
    r"""(?://|\#).*|/\*[\s\S]*?(?:\*/|\Z)|(?P<mark>[\[\]{}\n])|(?:(?P<bare>[\w.+-]+)"""
    r"""|(?P<quote>["'`])(?P<text>(?:\\.|(?!(?P=quote)).)*+)(?P=quote)?)"""
    r"""(?P<key>(?:: [\w\[\]<> ]{1,30})? ?=| ?:)?"""
)


def read_array(text: str) -> Table:
    """Quoted values stand under their own key or their array's; an outer object's under `keys`."""
    check_limit(text.count(",") + text.count("\n"), MAX_CELLS, "entries")
    columns: dict[str, int] = {}
    records: list[tuple[int, dict[int, str]]] = []
    inside: list[tuple[str, str]] = []  # each open bracket, and the name that it stands under
    line, key, fresh, outer_keys = 1, "", True, 0
    one_value = not re.search(r"\} ?\n ?\{", text)  # as against a record on each line

    def put(name: str, value: str) -> None:
        nonlocal fresh
        if value and (name in columns or len(columns) < WIDEST):
            column = columns.setdefault(name, len(columns))
            if fresh or column in records[-1][1]:
                records.append((line, {}))
                check_limit(len(records), MAX_CELLS, "entries")
            records[-1][1][column], fresh = value, False

    for token in _TOKEN.finditer(text):
        mark, value = token["mark"], token["bare"] or _unescaped(token["text"] or "")
        name = key or (inside[-1][1] if inside else "")
        outermost = one_value and len(inside) == 1 and inside[0][0] == "{"
        if mark == "\n" or not (mark or value or token["quote"]):
            line += token[0].count("\n")
        elif mark:
            key, fresh = "", True
            inside = [*inside, (mark, name)] if mark in "[{" else inside[:-1]
            check_limit(len(inside), WIDEST, "brackets inside each other")
        elif token["key"]:
            key = value
            if outermost:
                fresh, outer_keys = True, outer_keys + 1
                put("keys", value)
        elif inside:
            if token["quote"] or value[0].isdigit():
                put("values" if outermost else name if key or token["quote"] else "count", value)
            key = ""
    if outer_keys == 1 and len(columns) > 1 and "values" not in columns:
        # The one key of {"data": [...]} is a name, and no word.
        records = [record for record in records if columns["keys"] not in record[1]]
    check_limit(sum(max(cells) for _, cells in records), MAX_CELLS, "cells")
    rows = [(n, tuple(row.get(i, "") for i in range(max(row) + 1))) for n, row in records]
    return Table(rows, "fields", tuple(columns))


def _unescaped(text: str) -> str:
    if "\\" in text:
        with suppress(ValueError):
            text = json.loads(f'"{text}"')
    return visible(text).strip()
