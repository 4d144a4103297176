"""The rows that every format is read into, and what a cell may hold."""

import html
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from cowsbulls.core.deadline import in_time
from cowsbulls.core.letters import normalise, spell
from cowsbulls.core.text import printable
from cowsbulls.lists.reader.limits import MAX_ENTRY, WIDEST
from cowsbulls.lists.reader.report import Skipped

# Each starts with its line. Plain tuples, which the garbage collector need not visit.
Entry = tuple[int, str, str]  # then a word, and the text that gave it
Row = tuple[int, tuple[str, ...]]
SAMPLE = 1_000

# Soft hyphens, zero-width spaces and direction marks come along when words are pasted.
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ud800-\udfff\ufeff]")
_SPACES = re.compile("[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#x?[0-9a-fA-F]{2,6});")
_NUMBER = re.compile(r"[-+(]?[.,]?\d[\d.,'’ ]*(?:[eE][-+]?\d+)? ?[%)]?")


@dataclass
class Table:
    """The rows still in play, none of them blank, and what has been left out or assumed so far."""

    rows: list[Row] = field(default_factory=list)
    # Text is a "grid" as in `a,b` or any CSV file, "prose" as in `a, b`, or "spaced" as in `a b`.
    kind: Literal["sheet", "array", "hunspell", "grid", "prose", "spaced"] = "prose"
    header: tuple[str, ...] = ()
    column: int | None = None  # of the words; None for every cell
    encoding: str = "xlsx"
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def columns(self) -> dict[int, list[str]]:
        """The filled cells of each column, in a sample from the top and one from all through."""
        columns: dict[int, list[str]] = {}
        for _, cells in self.rows[:SAMPLE] + self.rows[SAMPLE :: max(1, len(self.rows) // SAMPLE)]:
            for index, cell in enumerate(cells[:WIDEST]):
                if cell:
                    columns.setdefault(index, []).append(cell)
        return dict(sorted(columns.items()))

    def numeric(self) -> set[int]:
        """The columns of numbers. A stray number beside the words makes none."""
        least = min(len(self.rows), SAMPLE) / 4
        columns = self.columns().items()
        return {i for i, cells in columns if len(cells) >= least and share(cells, is_number) >= 0.5}

    def describe(self, column: int) -> str:
        name = cell_at(self.header, column)
        return f"{column + 1} {cite(name)}" if name else str(column + 1)

    def extend(self, other: "Table") -> None:
        """Add another sheet. There is a column of words only if both have it in one place."""
        self.rows += other.rows
        self.skipped += other.skipped
        self.notes += [note for note in other.notes if note not in self.notes]
        if (self.column, self.header) != (other.column, other.header):
            self.column = None

    def skip_rows(self, why: str, test: Callable[[tuple[str, ...]], object]) -> None:
        rows, self.rows = self.rows, []
        for row in in_time(rows):
            if test(row[1]):
                self.skip(row[0], joined(row[1]), why)
            else:
                self.rows.append(row)

    def skip(self, line: int, text: str, why: str) -> None:
        self.skipped.append(Skipped(line, text[:MAX_ENTRY], why))


def cell_at(cells: tuple[str, ...], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def joined(cells: tuple[str, ...]) -> str:
    return " ".join(filter(None, cells))


def visible(text: str) -> str:
    """The text as a person sees it: no `&nbsp;`, nothing of zero width, and one kind of space."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return text if text.isascii() else _SPACES.sub(" ", _INVISIBLE.sub("", text))


def cite(text: str) -> str:
    return f'"{printable(text)}"'


def listing(items: list[str], most: int = 8) -> str:
    return ", ".join(items[:most]) + ", …" * (len(items) > most)


def share(texts: Sequence[str], test: Callable[[str], object]) -> float:
    return sum(bool(test(text)) for text in texts) / len(texts)


def label(cell: str) -> str:
    return normalise(cell[:MAX_ENTRY]).rstrip(":")


def is_number(text: str) -> bool:
    return len(text) <= MAX_ENTRY and _NUMBER.fullmatch(text) is not None


def is_word(text: str) -> bool:
    """Is this letters only, in any alphabet?"""
    if len(text) > MAX_ENTRY:
        return False
    return text.isalpha() or (not text.isascii() and all(c[0].isalpha() for c in spell(text)))


def is_code(text: str) -> bool:
    return len(text) <= MAX_ENTRY and text.isascii() and text.isdigit()


def fits(text: str, length: int) -> bool:
    """Is this a word or a code of the game's length?"""
    return (is_word(text) or is_code(text)) and len(spell(text)) == length
