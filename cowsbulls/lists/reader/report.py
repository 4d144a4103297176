"""What reading a list gives back: the words, what was left out, and what was assumed."""

from dataclasses import dataclass
from typing import NamedTuple

from cowsbulls.core.display import cell, line, some, strong, table
from cowsbulls.core.text import plural, printable
from cowsbulls.core.words import WordList


class Skipped(NamedTuple):
    """An entry left out: its `line`, the file's own `text` (escape it to show it), and `why`."""

    line: int
    text: str
    why: str


@dataclass(frozen=True, repr=False)
class WordReport:
    """The `words` of a file, the entries `skipped`, its `encoding` (or "xlsx"), and `notes`.

    >>> from cowsbulls import read_words
    >>> read_words(b"cold, ox, book").by_reason()["a repeated letter"]
    [Skipped(line=1, text='book', why='a repeated letter')]
    """

    words: WordList
    skipped: tuple[Skipped, ...] = ()
    encoding: str = "utf-8"
    notes: tuple[str, ...] = ()

    def by_reason(self) -> dict[str, list[Skipped]]:
        """The skipped entries under each reason, the commonest reason first."""
        groups: dict[str, list[Skipped]] = {}
        for entry in self.skipped:
            groups.setdefault(entry.why, []).append(entry)
        return dict(sorted(groups.items(), key=lambda group: -len(group[1])))

    def __repr__(self) -> str:
        return f"<WordReport: {len(self.words):,} kept, {len(self.skipped):,} left out>"

    def _repr_html_(self) -> str:
        words = self.words
        kept = f": kept {plural(len(words), words.noun)}, read as {self.encoding}."
        rows = (
            (
                why,
                len(entries),
                some([f"{printable(e.text)} (line {e.line:,})" for e in entries[:4]], 3),
            )
            for why, entries in self.by_reason().items()
        )
        return cell(
            line(strong(words.name), kept),
            line(some(words.secrets)),
            table(["left out", "entries", "such as"], rows),
            *map(line, self.notes),
        )
