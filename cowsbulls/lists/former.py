"""How letters were once cut and what the lists once lacked, for the sake of stored data.

Version 1 took a character with its marks for a letter, and a final form for a letter by itself.
Version 2 took the clusters of the installed Unicode, and did not say which that was. They differ
in which viramas link two consonants: Unicode 17 added those of Khmer, Burmese and others.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import Any

from cowsbulls.core.errors import CowsBullsError
from cowsbulls.core.letters import FINAL_FORMS, OwnLetters, if_needed, own_letters, spell
from cowsbulls.core.words import WordList
from cowsbulls.lists.recipe import Recipe

VERSION_1 = frozenset(FINAL_FORMS)

# The wide lists lacked these words until version 3.
_SINCE_VERSION_3 = (
    "abamp aff att ave bal col consol cor cos cosec cotan dag dal del dol dom dup eff emf eng fas "
    "fem gen guar hist hon hyp incog jun jus lang lex lin ling litho mach mag mem mixt mol mon "
    "mor morph mos mun mus nom nos pam para ped pend phon phot photog plat pseud reg rem res ret "
    "rom sae scot sculp sel sen ser syn tel therm tinct trans trop var vert vis "
)

# From the property Indic_Conjunct_Break of the Unicode Character Database.
_LINKERS_16 = "\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d"
_LINKERS_17 = (
    f"{_LINKERS_16}\u1039\u17d2\u1a60\u1b44\u1bab\ua9c0\uaaf6"
    "\U00010a3f\U00011133\U000113d0\U0001193e\U00011a47\U00011a99\U00011f42"
)
_CONSONANT = (
    r"[\p{InSC=Consonant}\u1021-\u102a\u1052-\u1055\u17a3-\u17b3\u1a4d-\u1a54\u1b0b\u1b0c"
    r"\u1b83-\u1b89\ua989-\ua98b\uaae0\uaae1\uabce\uabcf\uabd1]"
)
_MARKS = r"(?:(?!\u200c)[\p{GCB=Extend}\u200d])*"


@cache
def _patterns(linkers: str) -> tuple[Any, Any]:
    """Where any Unicode might link two letters, and the first half of a link in this one."""
    import regex

    return (
        regex.compile(rf"(?<=\p{{ccc=Virama}}{_MARKS})(?=\p{{L}})(?!\p{{GCB=SpacingMark}})"),
        regex.compile(rf"(?<={_CONSONANT}{_MARKS}[{linkers}]{_MARKS}){_CONSONANT}"),
    )


def _clusters(linkers: str, word: str) -> tuple[str, ...]:
    joint, link = _patterns(linkers)
    letters: list[str] = []
    at = 0
    for piece in filter(None, joint.split(word)):
        first, *rest = spell(piece)
        letters += [letters.pop() + first if link.match(word, at) else first, *rest]
        at += len(piece)
    return tuple(letters)


_UNICODES = (partial(_clusters, _LINKERS_16), partial(_clusters, _LINKERS_17))


def stored_letters(lettering: int, length: int, words: Sequence[str]) -> OwnLetters:
    """The letters of old data, which names only its `lettering`: the version that began it."""
    if lettering == 1:
        return VERSION_1
    marked = [word for word in words if not word.isascii()]
    for cut in _UNICODES if marked else ():
        # A list also kept the shorter words that had the length in version 1.
        if all(
            (count := len(cut(word))) == length or count < length == len(spell(word, VERSION_1))
            for word in marked
        ):
            return own_letters(marked, cut)
    return None


def once_had(length: int, word: str) -> bool:
    """Whether a word had this length in some release. Its list keeps it, for `named` to find."""
    if len(word) < length or (word.isalpha() and len(spell(word)) == len(word)):
        return False
    return any(len(cut(word)) == length for cut in (partial(spell, own=VERSION_1), *_UNICODES))


def once_accepted(words: Sequence[str]) -> tuple[str, ...]:
    """Those of a wide list's words that it had in version 2."""
    later = set(_SINCE_VERSION_3.split())
    return tuple(word for word in words if word not in later)


def named(words: WordList, fingerprint: str, own: OwnLetters) -> WordList | None:
    """The list that stored data names, if the source of `words` gives it under some letters."""
    recipe = Recipe.of(words)
    for letters in _guesses(recipe, own):
        letters = if_needed(letters, recipe.texts)
        with suppress(CowsBullsError):
            cut = words if letters == recipe.letters else replace(recipe, letters=letters).words()
            if cut.fingerprint.startswith(fingerprint):
                return cut
    return None


def _guesses(recipe: Recipe, own: OwnLetters) -> Iterator[OwnLetters]:
    # `own` covers only the words that were stored, and the source may have more.
    yield from (own, None)
    yield from (own_letters(recipe.texts, cut) for cut in _UNICODES)
