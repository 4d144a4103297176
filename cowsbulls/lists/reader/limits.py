"""How much of a file we read. Each limit is checked before the memory is spent."""

from cowsbulls.core.errors import WordListError

MAX_FILE_BYTES = 16 * 2**20
MAX_LINES = 1_000_000
MAX_CELLS = 2_000_000
# No word is this long, even with marks on every letter. Longer text is cut and never examined.
MAX_ENTRY = 100
# A longer row is no table's.
WIDEST = 200

MAX_UNPACKED_BYTES = 48 * 2**20
MAX_XML_TAGS = 4_000_000
MAX_SHEETS = 100

SAVE_AS = "Save the words as plain text, CSV or .xlsx."


def check_limit(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise WordListError(
            f"The file has more than {limit:,} {things}, which is the limit. Save a smaller "
            "list, with only the words you need."
        )
