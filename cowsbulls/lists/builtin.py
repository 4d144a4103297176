"""The built-in games: English words, the digit game and Mastermind."""

import codecs
import itertools
import math
from functools import cache, lru_cache
from typing import NamedTuple

from cowsbulls.core.errors import RulesError
from cowsbulls.core.position import Position
from cowsbulls.core.rules import Repeats, Rules, is_whole
from cowsbulls.core.words import MAX_WORDS, WordList, as_word_list
from cowsbulls.lists.shipped import data_dir

GAMES = ("words", "digits", "mastermind")
WORD_LENGTHS = range(3, 7)


class CodeGame(NamedTuple):
    symbols: str
    usual_count: int
    usual_repeats: Repeats


CODE_GAMES = {
    "digits": CodeGame("0123456789", 10, "no"),
    "mastermind": CodeGame("1234567890", 6, "once"),
}


def word_list(
    game: str = "words",
    *,
    length: int = 4,
    symbols: int | None = None,
    repeats: Repeats | None = None,
) -> WordList:
    """A built-in list.

    `game` is `words`, `digits` or `mastermind`. `length` counts letters (3 to 6) or places.
    `symbols` is how many digits or colours there are, and `repeats` is `no`, `once` or `every`,
    as in `Rules`. Left out, each of those two is the game's usual.

    >>> import cowsbulls as cb
    >>> len(cb.word_list()), len(cb.word_list("mastermind", symbols=8))
    (1854, 4096)
    """
    if game not in GAMES:
        raise RulesError(f"The game is words, digits or mastermind, not {game!r}.")
    if game == "words":
        if symbols is not None:
            raise RulesError("Only digits and mastermind take a number of symbols.")
        return _english(Rules(length, "no" if repeats is None else repeats))
    preset = CODE_GAMES[game]
    count = preset.usual_count if symbols is None else symbols
    if not is_whole(count) or not 2 <= count <= len(preset.symbols):
        raise RulesError(f"The symbols must number 2 to {len(preset.symbols)}, not {count!r}.")
    rule = preset.usual_repeats if repeats is None else repeats
    return _codes(game, Rules(length, rule, preset.symbols[:count]))


def or_default(words: WordList | None) -> WordList:
    return word_list() if words is None else as_word_list(words)


def built_in(name: str, rules: Rules) -> WordList | None:
    """The built-in list of this name with these rules' length, symbols and repeats, if any."""
    symbols = len(rules.alphabet) if rules.alphabet else None
    try:
        return word_list(name, length=rules.length, symbols=symbols, repeats=rules.repeats)
    except RulesError:
        return None


@cache
def unsaid_words() -> frozenset[str]:
    """The words that the computer never says, unless a person makes them secrets."""
    return frozenset(codecs.decode(" ".join(shipped_words("unsaid")), "rot13").split())


def start(words: WordList | None = None) -> Position:
    """The position before any guess, on the WordList `words` or else the default list.

    >>> import cowsbulls as cb
    >>> cb.start(cb.word_list("digits"))
    <Position the start: 5,040 candidates>
    """
    return Position.replay(or_default(words))


def shipped_words(name: str) -> list[str]:
    return (data_dir() / "words" / f"{name}.txt").read_text("utf-8").split()


def _read(kind: str, rules: Rules) -> list[str]:
    words = shipped_words(f"{kind}-{rules.length}")
    return [word for word in words if rules.repeats != "no" or len(set(word)) == len(word)]


@lru_cache(maxsize=4)
def _english(rules: Rules) -> WordList:
    if rules.length not in WORD_LENGTHS:
        raise RulesError(
            f"The built-in words have {WORD_LENGTHS[0]} to {WORD_LENGTHS[-1]} letters, not "
            f"{rules.length}. For another length, load a list of your own.",
            rule="length",
        )
    return WordList(
        _read("common", rules),
        rules,
        accepted=_read("wide", rules),
        familiar=_read("familiar", rules),
        name="words",
    )


@lru_cache(maxsize=4)
def _codes(game: str, rules: Rules) -> WordList:
    symbols, length = rules.alphabet or "", rules.length
    distinct = rules.repeats == "no"
    size = math.perm(len(symbols), length) if distinct else len(symbols) ** length
    if size == 0:
        raise RulesError(f"{len(symbols)} symbols cannot fill {length} places without a repeat.")
    if size > MAX_WORDS:
        raise RulesError(
            f"{len(symbols)} symbols in {length} places make {size:,} codes; the limit is "
            f"{MAX_WORDS:,}. Choose a shorter length or fewer symbols."
        )
    codes = (
        itertools.permutations(symbols, length)
        if distinct
        else itertools.product(symbols, repeat=length)
    )
    return WordList(map("".join, codes), rules, name=game)
