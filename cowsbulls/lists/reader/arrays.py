"""JSON, or a program's array of quoted words, as a table with a column for each name."""

import json
import re
from contextlib import suppress

from cowsbulls.lists.reader.limits import MAX_CELLS, WIDEST, check_limit
from cowsbulls.lists.reader.table import Row, Table

_OPENING = re.compile(r"""^(?:[^\n=]{1,80}= ?|export default )?(?:[\w. ]{1,30}\()?[\[{]\s*"""
                      r"""(?:[\[{]\s*)*(?:["']|\w+ ?:)""", re.MULTILINE)  # fmt: skip
# A closing mark is optional, so that no text is scanned twice.
_TOKEN = re.compile(
    r"""(?://|\#).*|/\*[\s\S]*?(?:\*/|\Z)|(?P<mark>[\[\]{}\n])|(?:(?P<bare>[\w.+-]+)"""
    r"""|(?P<quote>["'`])(?P<text>(?:\\.|(?!(?P=quote)).)*+)(?P=quote)?)(?P<key> ?[:=])?"""
)


def is_array(lines: list[str]) -> bool:
    """Does the file start with an array or object, after nothing but a program's lines?"""
    text = "\n".join(line[:200] for line in lines)
    opening = _OPENING.search(text)
    before = text[: opening.start()].splitlines() if opening else ["none"]
    return all(re.match(r"""/?\*|["']use |import |from |.*(;|\*/)$""", line) for line in before)


def read_array(text: str) -> Table:
    """Quoted values stand under their own key or their array's; an outer object's under `keys`."""
    check_limit(text.count(",") + text.count("\n"), MAX_CELLS, "entries")
    columns: dict[str, int] = {}
    records: list[tuple[int, dict[int, str]]] = []
    inside: list[tuple[str, str]] = []  # each open bracket, and the name that it stands under
    line, key, fresh, outer_keys = 1, "", True, 0

    def put(name: str, value: str) -> None:
        nonlocal fresh
        if name in columns or len(columns) < WIDEST:
            column = columns.setdefault(name, len(columns))
            if fresh or column in records[-1][1]:
                records.append((line, {}))
            records[-1][1][column], fresh = value, False

    for token in _TOKEN.finditer(text):
        mark, value = token["mark"], token["bare"] or _unescaped(token["text"] or "")
        name = key or (inside[-1][1] if inside else "")
        outermost = len(inside) == 1 and inside[0][0] == "{"
        if mark == "\n" or not (mark or value):
            line += token[0].count("\n")
        elif mark:
            key, fresh = "", True
            inside.append((mark, name)) if mark in "[{" else inside and inside.pop()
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
    check_limit(sum(max(cells) + 1 for _, cells in records), 5 * MAX_CELLS, "cells")
    rows = [Row(n, tuple(row.get(i, "") for i in range(max(row) + 1))) for n, row in records]
    return Table(rows, "fields", tuple(columns))


def _unescaped(text: str) -> str:
    if "\\" in text:
        with suppress(ValueError):
            text = json.loads(f'"{text}"')
    return text.strip()
