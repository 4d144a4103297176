"""Reading people's own word lists, as they really save them.

Each format (`text`, `arrays`, `workbook`) gives a `table`, whose `columns` give the entries for
`sifting`, and whose `counts` give the weights.
"""

from cowsbulls.core.errors import AmbiguousFile
from cowsbulls.lists.reader.limits import MAX_FILE_BYTES
from cowsbulls.lists.reader.reading import load_words, read_words, weigh
from cowsbulls.lists.reader.report import Skipped, WordReport

__all__ = [
    "MAX_FILE_BYTES", "AmbiguousFile", "Skipped", "WordReport", "load_words", "read_words", "weigh"
]  # fmt: skip
