"""What a letter is, when two are the same, and how a word is written in capitals."""

import unicodedata


def normalise(text: str) -> str:
    """The one spelling we keep of a word: trimmed, lower case, accents composed."""
    # Not casefold, which would turn the four letters of weiß into five.
    return unicodedata.normalize("NFC", text.strip().lower())


def spell(word: str) -> tuple[str, ...]:
    """The letters of a word. A base and its combining marks are one letter."""
    if word.isascii() or word.isalpha():
        return tuple(word)
    letters: list[str] = []
    for char in word:
        if letters and unicodedata.category(char).startswith("M"):
            letters[-1] += char
        else:
            letters.append(char)
    return tuple(letters)


def capitals(word: str) -> str:
    """Upper case for display, keeping any letter that would change (ß is not SS here)."""
    if word.isascii():
        return word.upper()
    return "".join(c.upper() if c.upper().lower() == c else c for c in word)
