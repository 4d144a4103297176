"""What reading a list gives back: the words, what was left out, and what was assumed."""

from dataclasses import dataclass
from typing import NamedTuple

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
