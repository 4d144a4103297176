"""How much memory a search needs, and how much of its allowance is left for the cache."""

import math

from cowsbulls.core.errors import RulesError
from cowsbulls.treesearch.layout import BLOCK

MEGABYTE = 1 << 20
DEFAULT_MEMORY = 1024
# While the table is scored, so many of its rows are also held in three copies. The threads' own
# arrays take their place afterwards.
ROWS_AT_ONCE = 255
# A secret's share of the list and of the finished tree, as measured on a list of 18,540.
_BYTES_A_SECRET = 2048

# So little is lost beside the program itself, and is never a reason to refuse.
_NEGLIGIBLE = 16 * MEGABYTE
# The cache gets at least one part in so many, or the search would do the same work over and over.
_LEAST_SHARE = 16


def _table_bytes(secrets: int, guesses: int) -> int:
    """With all else that the search cannot do without."""
    rows = secrets + 3 * min(secrets, ROWS_AT_ONCE)
    return rows * -(-guesses // BLOCK) * BLOCK + secrets * _BYTES_A_SECRET


def _least(secrets: int, guesses: int) -> int:
    """In megabytes."""
    return math.ceil(_table_bytes(secrets, guesses) * _LEAST_SHARE / (_LEAST_SHARE - 1) / MEGABYTE)


def _need(secrets: int, guesses: int) -> str:
    least = _least(secrets, guesses)
    return f"A search with {secrets:,} secrets and {guesses:,} guesses needs {least:,} MB"


def too_large(secrets: int, guesses: int) -> RulesError:
    return RulesError(
        f"{_need(secrets, guesses)}, and this computer has less than that to spare. "
        "Free some memory, or choose a shorter list.",
        rule="memory",
    )


def _spare() -> int:
    import psutil

    return int(psutil.virtual_memory().available + psutil.swap_memory().free)


def cache_bytes(secrets: int, guesses: int, memory: int | None) -> int:
    """What `memory` megabytes leave for the cache; or an error, if the table does not fit.

    With None, the table has what it needs.
    """
    table, least = _table_bytes(secrets, guesses), _least(secrets, guesses)
    if table > _NEGLIGIBLE and memory is not None and memory < least:
        cause = f"{_need(secrets, guesses)} for its table of replies, and has {memory:,}."
        raise RulesError(cause, "memory", [least], rule="memory")
    # A system may promise memory that it lacks, and kill the process that then uses it.
    if table > _NEGLIGIBLE and table > _spare():
        raise too_large(secrets, guesses)
    allowed = MEGABYTE * (max(DEFAULT_MEMORY, least) if memory is None else int(memory))
    return max(allowed - table, allowed // _LEAST_SHARE)
