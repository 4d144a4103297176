"""Reading people's own word lists, as they really save them.

Bytes become text (`decoding`), text or a workbook becomes a table (`lines`, `workbook`), the
table gives its entries (`headers`, `columns`), and the entries give words (`sifting`).
"""

from cowsbulls.core.errors import AmbiguousFile
from cowsbulls.lists.reader.limits import MAX_FILE_BYTES
from cowsbulls.lists.reader.reading import load_words, read_words
from cowsbulls.lists.reader.report import Skipped, WordReport

__all__ = ["MAX_FILE_BYTES", "AmbiguousFile", "Skipped", "WordReport", "load_words", "read_words"]
