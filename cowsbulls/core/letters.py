"""What a letter is, when two are the same, and how a word is written in capitals."""

import re
import unicodedata
from functools import cache
from typing import Any

# Stored games were scored under one lettering or the other, so the first can never go.
# 1: a letter is a character and its marks, and is the same only as itself.
# 2: a letter is a grapheme cluster of Unicode, and a final form is the letter that it stands for.
LETTERINGS = (1, 2)
LETTERING = LETTERINGS[-1]

_FINAL_FORMS = str.maketrans("ςךםןףץ", "σכמנפצ")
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


def spell(word: str, lettering: int = LETTERING) -> tuple[str, ...]:
    """The letters of a word as they are written: with their marks, and a conjunct as one."""
    if word.isascii() or max(word) < "\u0300":
        return tuple(word)
    if lettering > 1:
        return tuple(_clusters().findall(word))
    letters: list[str] = []
    for char in word:
        if letters and unicodedata.category(char).startswith("M"):
            letters[-1] += char
        else:
            letters.append(char)
    return tuple(letters)


def fold(word: str, lettering: int = LETTERING) -> tuple[str, ...]:
    """The letters of a word as they are compared: two are the same if they are equal here."""
    if word.isascii():
        return tuple(word)
    return spell(word.translate(_FINAL_FORMS) if lettering > 1 else word, lettering)


def bare(text: str) -> str:
    """The text as it is typed without accents or final forms."""
    text = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFD", text))
    return text.translate(_STROKED).translate(_FINAL_FORMS)


def capitals(word: str, turkish: bool = False) -> str:
    """Upper case for display, keeping any letter that would become another (ß is not SS here)."""
    if turkish or "ı" in word:
        word = word.replace("i", "İ").replace("ı", "I")
    if word.isascii():
        return word.upper()
    return "".join(c.upper() if c.upper().lower() == c or c == "ς" else c for c in word)
