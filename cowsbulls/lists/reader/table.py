"""The rows that every format is read into, and what a cell may hold."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from cowsbulls.core.errors import AmbiguousFile, WordListError
from cowsbulls.core.letters import normalise, spell
from cowsbulls.core.text import printable
from cowsbulls.lists.reader.limits import MAX_ENTRY, WIDEST
from cowsbulls.lists.reader.report import Skipped

Entry = tuple[int, str]
# Plain tuples: the garbage collector would visit a million `Row`s again and again.
Rows = list[tuple[int, tuple[str, ...]]]
ALL = "all"
SAMPLE = 1_000

# Soft hyphens, zero-width spaces and direction marks come along when words are pasted.
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ud800-\udfff\ufeff]")
_SPACES = re.compile("[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_NUMBER = re.compile(r"[-+(]?[.,]?\d[\d.,'’ ]*(?:[eE][-+]?\d+)? ?[%)]?")


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)


@dataclass
class Table:
    """The rows still in play, none of them blank, and what has been set aside so far."""

    rows: Rows = field(default_factory=list)
    # What divides the cells: a sheet's grid, JSON's fields, a sign, a sign and a space, or spaces.
    divider: Literal["sheet", "fields", "sign", "prose", "space"] = "sign"
    # None until it is looked for. A format that has no titles or header says so with `()`.
    header: tuple[str, ...] | None = None
    column: int | None = None  # of the words; None for every cell
    spreadsheet: bool = False
    hunspell: bool = False
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def top(self, count: int) -> list[Row]:
        return [Row(*row) for row in self.rows[:count]]

    def columns(self) -> dict[int, list[str]]:
        """The filled cells of each column, in a sample from the top and one from all through."""
        columns: dict[int, list[str]] = {}
        for _, cells in self.rows[:SAMPLE] + self.rows[SAMPLE :: max(1, len(self.rows) // SAMPLE)]:
            for index, cell in enumerate(cells[:WIDEST]):
                if cell:
                    columns.setdefault(index, []).append(cell)
        return dict(sorted(columns.items()))

    def numeric(self) -> set[int]:
        """The columns of numbers. A stray number among words makes none."""
        least = min(len(self.rows), SAMPLE) / (2 if self.divider == "space" else 4)
        columns = self.columns().items()
        return {i for i, c in columns if sum(map(is_number, c)) >= max(len(c) / 2, least)}

    def name(self, column: int) -> str:
        return Row(0, self.header or ()).cell(column)

    def describe(self, column: int) -> str:
        return f"{column + 1} {cite(name)}" if (name := self.name(column)) else str(column + 1)

    def on_offer(self) -> str:
        return f"The columns are: {listing(list(map(self.describe, self.columns())))}."

    def choice(self, column: int) -> str:
        """What to pass back for this column: its name, if nothing else could be meant by it."""
        name = self.name(column)
        unique = list(map(label, self.header or ())).count(label(name)) == 1
        plain = len(name) > 1 and name == printable(name) and not is_code(name)
        return name if unique and plain and label(name) != ALL else str(column + 1)

    def find(self, column: str, option: str) -> int:
        """The column that a person asked for, with `option`, by its number, name or letter."""
        name, columns = label(column), self.columns()
        named = [i for i, cell in enumerate(self.header or ()) if name and label(cell) == name]
        number = int(name) if is_code(name) else ord(name) - 96 if len(name) == 1 else 0
        if number - 1 in columns and (is_code(name) or not named):
            return number - 1
        if len(named) > 1:
            cause = f"More than one column is called {cite(column)}."
            raise AmbiguousFile(cause, option, map(self.choice, named))
        if not named:
            missing = "file or column" if option == "weights" else "column"
            raise WordListError(f"There is no {missing} {cite(column)}. {self.on_offer()}")
        return named[0]

    def skip(self, line: int, text: str, why: str) -> None:
        self.skipped.append(Skipped(line, text[:MAX_ENTRY], why))

    def set_aside(self, index: int, kind: str, advice: str = "") -> None:
        """Leave out a row that might have been words, and say so."""
        row = Row(*self.rows.pop(index))
        self.skip(row.line, row.text, kind)
        self.notes.append(f"Left out line {row.line:,}, {cite(row.text)}, as {kind}.{advice}")


def visible(text: str) -> str:
    """The text as a person sees it: nothing of zero width, and one kind of space."""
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
    """Is this a word of the game's length?"""
    return is_word(text) and len(spell(text)) == length
