"""The reader's front door: a path or an upload in, a report out."""

import os
from numbers import Integral
from operator import attrgetter
from types import NoneType

from cowsbulls.core.errors import WordListError
from cowsbulls.core.rules import Repeats, Rules, check_flag
from cowsbulls.core.text import printable
from cowsbulls.core.words import WordList
from cowsbulls.lists.reader.files import Source, content, read_table
from cowsbulls.lists.reader.report import WordReport
from cowsbulls.lists.reader.sifting import sift
from cowsbulls.lists.reader.weights import file_and_column, weigh, weighted


def read_words(
    source: Source,
    *,
    length: int = 4,
    repeats: Repeats = "no",
    column: str | int | None = None,
    encoding: str | None = None,
    name: str | None = None,
    skip_capitalised: bool = False,
    weights: Source | int | None = None,
) -> WordReport:
    """Read a word list from the path `source`, or from the bytes of a file called `name`.

    `length` and `repeats` are the rules, and `skip_capitalised` leaves out names and acronyms.
    `column` is a header, a number from 1, a letter or "all"; in a workbook it may be a sheet's
    name, "Sheet!column" or "all!column". `weights` is a column of counts in this file, or a file
    of words and counts (this one will do). `encoding` is that of either file, if it is not
    Unicode. A file that gives no list raises `WordListError`; its subclass `AmbiguousFile` names
    the argument that settles it.

    >>> from cowsbulls import read_words
    >>> report = read_words(b"Cold, fish, it's")
    >>> report.words.secrets, report.skipped[0].why
    (('cold', 'fish'), 'a character that is not a letter')
    """
    files = (str, os.PathLike, bytes, bytearray, memoryview)
    for option, value, kinds, meant in (
        ("source", source, files, "a path or bytes"),
        ("column", column, (str, Integral, NoneType), "a name or a number"),
        ("encoding", encoding, (str, NoneType), "text"),
        ("name", name, (str, NoneType), "text"),
        ("weights", weights, (*files, Integral, NoneType), "a file or a column"),
    ):
        if not isinstance(value, kinds) or isinstance(value, bool):
            raise WordListError(f"The argument {option} is {meant}, not {type(value).__name__}.")
    check_flag("skip_capitalised", skip_capitalised)
    rules = Rules(length, repeats)
    data, name = content(source, name)
    table, entries = read_table(data, name, column, encoding, length)
    words = sift(entries, table, rules, printable(name, 60) or "custom", skip_capitalised)
    if weights is not None:
        file, counts = file_and_column(weights)
        if file is None or file == source or content(file)[0] == data:
            words = weighted(words, table, counts, "")
        else:
            report = weigh(words, weights, None, encoding, ("weights", "encoding"))
            words, table.notes = report.words, [*table.notes, *report.notes]
    skipped = sorted(table.skipped, key=attrgetter("line"))
    return WordReport(words, tuple(skipped), table.encoding, tuple(table.notes))


def load_words(
    source: Source,
    *,
    length: int = 4,
    repeats: Repeats = "no",
    column: str | int | None = None,
    encoding: str | None = None,
    name: str | None = None,
    skip_capitalised: bool = False,
    weights: Source | int | None = None,
) -> WordList:
    """The words of a file: as `read_words`, with the same arguments, but without the report.

    >>> from cowsbulls import load_words
    >>> dict(load_words(b"word;count\\ncold;1.200\\nfish;0,5", weights="count").weights)
    {'cold': 1200.0, 'fish': 0.5}
    """
    return read_words(**locals()).words
