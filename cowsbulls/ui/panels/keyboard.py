"""The keys under the Game's board."""

import math
import string
from functools import lru_cache

from cowsbulls.core.letters import bare
from cowsbulls.core.rules import Rules
from cowsbulls.core.words import WordList

_QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
# A row of more keys is too fine for a thumb at 360 px, and more rows would cover the board.
_MOST_IN_ROW = 11
_MOST_ROWS = 5
_ENTER_AND_DELETE = 3  # the width of both, in keys


@lru_cache(maxsize=2)
def _letters(words: frozenset[str], rules: Rules) -> tuple[str, ...]:
    """Sorted, with each accented letter after its plain one."""
    letters = {letter for word in words for letter in rules.fold(word)}
    return tuple(sorted(letters, key=lambda letter: (bare(letter), letter != bare(letter), letter)))


def key_rows(words: WordList) -> list[tuple[str, ...]] | None:
    """The letters of each row; the last also takes Enter and Delete. None if they are too many."""
    rules = words.rules
    letters = rules.spell(rules.alphabet) if rules.alphabet else _letters(words.accepted, rules)
    if not rules.alphabet and set(letters) <= set(string.ascii_lowercase):
        return [tuple(row) for row in _QWERTY]
    if len(letters) <= _MOST_IN_ROW:
        return [letters, ()]
    width = len(letters) + _ENTER_AND_DELETE
    rows = math.ceil(width / _MOST_IN_ROW)
    each = math.ceil(width / rows)
    return [letters[n * each : (n + 1) * each] for n in range(rows)] if rows <= _MOST_ROWS else None
