"""People's own word lists: `files` gives a table, `columns` its entries, `sifting` the words."""

from cowsbulls.core.errors import AmbiguousFile
from cowsbulls.lists.reader.limits import MAX_FILE_BYTES
from cowsbulls.lists.reader.reading import load_words, read_words
from cowsbulls.lists.reader.report import Skipped, WordReport

__all__ = ["MAX_FILE_BYTES", "AmbiguousFile", "Skipped", "WordReport", "load_words", "read_words"]
