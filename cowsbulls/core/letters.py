"""What a letter is, when two are the same, and how a word is written in capitals."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import Any

# How to cut words without asking Unicode, whose clusters change with the installed `regex`.
# A letter is then a character with its marks, but for those in this set: a conjunct, a mark that
# stands alone, or a final form that differs from its letter. None: ask Unicode.
OwnLetters = frozenset[str] | None

FINAL_FORMS = dict(zip("ςךםןףץ", "σכמנפצ", strict=True))
# In characters. It bounds the work on a damaged file; no script comes near it.
_LONGEST_LETTER = 64
# Accents, Hebrew and Arabic points, and joiners. The vowel signs of other scripts are no extras.
_OPTIONAL_MARKS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\u200c\u200d]")
_STROKED = str.maketrans("ıøłđħ", "ioldh")


def is_turkish(text: str) -> bool:
    """Whether I is the capital of a dotless i here. A stray İzmir does not make it so."""
    if text.isascii():
        return False
    signs = sum(map(text.count, (*"ıİğĞ", "I\u0307", "g\u0306", "G\u0306")))
    return 8 * signs > text.count("i") + text.count("I")


def normalise(text: str, turkish: bool = False) -> str:
    """The one spelling we keep of a word: trimmed, lower case, accents composed."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("İ", "i")
    if turkish:
        text = text.replace("I", "ı")
    # Not casefold, which would turn the four letters of weiß into five.
    return unicodedata.normalize("NFC", text.strip().lower())


@cache
def _clusters() -> Any:
    import regex  # 30 ms, which a game in Latin letters need not wait for

    return regex.compile(r"\X")


def _is_plain(word: str) -> bool:
    return word.isascii() or max(word) < "\u0300"


def _is_mark(char: str) -> bool:
    return unicodedata.category(char).startswith("M")


@lru_cache(maxsize=8)
def _beginnings(own: frozenset[str]) -> set[str]:
    return {start for letter in own for start in accumulate(letter[:_LONGEST_LETTER])}


@lru_cache(maxsize=8)
def _folding(own: OwnLetters) -> dict[int, str]:
    return {ord(final): usual for final, usual in FINAL_FORMS.items() if final not in (own or ())}


def spell(word: str, own: OwnLetters = None) -> tuple[str, ...]:
    """The letters of a word as they are written: with their marks, and a conjunct as one."""
    if _is_plain(word):
        return tuple(word)
    if own is None:
        return tuple(_clusters().findall(word))
    beginnings, starts = _beginnings(own), [0]
    for at, char in enumerate(word[1:], 1):
        if not ((_is_mark(char) and char not in own) or word[starts[-1] : at + 1] in beginnings):
            starts.append(at)
    return tuple(word[start:end] for start, end in pairwise([*starts, len(word)]))


def fold(word: str, own: OwnLetters = None) -> tuple[str, ...]:
    """The letters of a word as they are compared: two are the same if they are equal here."""
    if word.isascii():
        return tuple(word)
    folding = _folding(own)
    if word.translate(folding) == word:
        return spell(word, own)
    return tuple(letter.translate(folding) for letter in spell(word, own))


def own_letters(
    words: Iterable[str], cut: Callable[[str], tuple[str, ...]] = spell
) -> frozenset[str]:
    """The letters that `spell` must be given, to cut these words as `cut` does."""
    spelt = [cut(word) for word in words if not _is_plain(word)]
    later = {letter for letters in spelt for letter in letters[1:]}
    alone = frozenset(letter[0] for letter in later if _is_mark(letter[0]))
    every = later.union(letters[0] for letters in spelt)
    return alone.union(letter for letter in every if len(spell(letter, alone)) > 1)


def if_needed(own: OwnLetters, words: Iterable[str]) -> OwnLetters:
    """None if Unicode gives these words the same letters, since it also knows other words."""
    differ = (fold(word, own) != fold(word) for word in words if not word.isascii())
    return own if own is not None and any(differ) else None


def bare(text: str) -> str:
    """The text as it is typed without accents or final forms."""
    text = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFD", text))
    return text.translate(_STROKED).translate(_folding(None))


def capitals(word: str, turkish: bool = False) -> str:
    """Upper case for display, keeping any letter that would become another (ß is not SS here)."""
    if turkish or "ı" in word:
        word = word.replace("i", "İ").replace("ı", "I")
    if word.isascii():
        return word.upper()
    return "".join(c.upper() if c.upper().lower() == c or c == "ς" else c for c in word)
