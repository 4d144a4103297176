"""The rows that a file is read into, and what a cell may hold."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from cowsbulls.core.letters import normalise, spell
from cowsbulls.lists.reader.limits import MAX_ENTRY
from cowsbulls.lists.reader.report import Skipped, cite

# Soft hyphens, zero-width spaces and direction marks come along when words are pasted.
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_SPACES = re.compile("[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_NUMBER = re.compile(r"[-+(]?[.,]?\d[\d.,' ]*(?:[eE][-+]?\d+)? ?[%)]?")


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

    rows: list[Row] = field(default_factory=list)
    # What divides the cells: a sheet's grid, a sign such as a comma, or only spaces.
    divider: Literal["grid", "sign", "space"] = "sign"
    from_spreadsheet: bool = False
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def skip(self, line: int, text: str, why: str) -> None:
        self.skipped.append(Skipped(line, text[:MAX_ENTRY], why))

    def set_aside(self, row: Row, kind: str, advice: str = "") -> None:
        """Leave out a row that might have been words, and say so."""
        self.skip(row.line, row.text, kind)
        self.notes.append(f"Left out line {row.line:,}, {cite(row.text)}, as {kind}.{advice}")


def visible(text: str) -> str:
    """The text as a person sees it: nothing of zero width, and one kind of space."""
    return text if text.isascii() else _SPACES.sub(" ", _INVISIBLE.sub("", text))


def is_number(text: str) -> bool:
    return len(text) <= MAX_ENTRY and _NUMBER.fullmatch(text) is not None


def is_word(text: str) -> bool:
    """Is this letters only, in any alphabet?"""
    if len(text) > MAX_ENTRY:
        return False
    return text.isalpha() or (not text.isascii() and all(c[0].isalpha() for c in spell(text)))


def is_code(text: str) -> bool:
    return text.isascii() and text.isdigit()


def fits(text: str, length: int) -> bool:
    """Is this a word of the game's length?"""
    return is_word(text) and len(spell(normalise(text))) == length
