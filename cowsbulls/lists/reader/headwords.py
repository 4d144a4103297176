"""An entry is a headword with decorations: `*<b>der Wald</b> (m.), Wälder` is Wald."""

import re
import unicodedata

from cowsbulls.lists.reader.table import is_word

# In order of precedence: where a file has both, its commas are decimal marks or prose.
SIGNS = "\t;|,；，、،"
_LONGEST = 500  # the headword lies within this much of an entry

# A tag that starts a new line divides the headword from what follows, and the others do not.
_BREAK = re.compile(r"(?<=[^\s>])(?:</\w+>)*<(?:br|div|p)\b[^<>]*>", re.IGNORECASE)
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|\*\*|__|`|(?<=\w)\(\w+\)(?=\w)")
_MARKS = "*_+^~†‡°¹²³•·\u2190-\u2bff\ufe0f\U0001f300-\U0001faff"
_BRACKETS = r"\([^()]*\)|\[[^][]*\]|\{[^{}]*\}|（[^（）]*）|【[^【】]*】|(?<!\S)/[^/]+/"
_ARTICLES = """a an the to der die das ein eine sich le la les un une se el los las una il lo gli
    uno o os as um uma de het een en ett att"""
_ARTICLE = r"(?i:(?:(?:{0})/)*(?:{0}) |[ls]['’])".format("|".join(_ARTICLES.split()))
_WORD = rf"[^][\s\d(){{}}（【/:={SIGNS}{_MARKS}]++"
_GRAMMAR = r"(?:[nvamf]|v[ti]|n[mf]|pl|ad[jv]?|prep|pron|conj|num|art|int|interj|aux|det)"
_GRAMMAR += r"(?: ?[.．/]|[\u3000-\u9fff])"
_SENSE = rf"\d(?= *[(\[]| {_GRAMMAR})"  # as in "bank 2 [bæŋk]"
_ENTRY = re.compile(
    rf"(?:[ {_MARKS}]|{_BRACKETS})*+(?P<article>{_ARTICLE}(?:\(\w+\) )?)?"
    rf"(?P<spellings>{_WORD}(?:(?:/| / ){_WORD})*)"
    rf"(?P<after>(?: ?(?:[{_MARKS}]|{_BRACKETS}|{_SENSE}))*+)(?!\d) ?(?P<rest>.*)",
    re.DOTALL,
)
_NUMBERING = re.compile(r"^\d+[.)]? (?!.*\d$)")  # with a count as well, it is a table's row
_FORMS = re.compile(rf", (?!{_ARTICLE})[^{SIGNS}]+")
_DIVIDER = re.compile(r"[-–—] |[:=] ?(?=.)")
_COUNT = re.compile(r"\d+([.,]\d+)*|\d{1,3}( \d{3})+([.,]\d+)?")


def headwords(cell: str) -> list[str]:
    """The word that a cell gives, in each of its spellings; none if it is a phrase or junk."""
    if cell.isalpha():
        return [cell]
    if not (entry := _entry(_NUMBERING.sub("", cell))):
        return []
    first, *others = re.split(" ?/ ?", entry["spellings"])
    if (rest := entry["rest"]) and rest[0] not in SIGNS and not _is_meaning(entry):
        return []
    # What follows a slash may also be an ending, as in heureux/euse, or flags, as in cold/SMDG.
    whole = (word for word in others if word[0] == first[0] or len(word) >= len(first))
    return [first, *(word for word in whole if is_word(word) and word.isupper() <= first.isupper())]


def word_and_gloss(line: str) -> list[str]:
    """The two parts of "cold - icy", "COLD not warm", "cold [kəʊld] icy" or "cold 12"."""
    entry = _entry(_NUMBERING.sub("", line))
    if not entry or not (rest := entry["rest"]):
        return []
    word, divider = entry["spellings"], _DIVIDER.match(rest)
    set_off = rest[0] not in SIGNS and (entry["after"] or (word.isupper() and rest != rest.upper()))
    if divider or _COUNT.fullmatch(rest) or set_off or _is_meaning(entry):
        return [word, rest[divider.end() if divider else 0 :]]
    return []


def is_one_entry(cell: str) -> bool:
    """Is all that follows the headword about it, so that its commas divide no list?"""
    return bool((entry := _entry(cell)) and (not entry["rest"] or _is_meaning(entry)))


def alphabet(word: str) -> str:
    return unicodedata.name(word[0], "").partition(" ")[0]


def _entry(text: str) -> re.Match[str] | None:
    entry = _ENTRY.match(_MARKUP.sub("", _BREAK.sub("\t", text[:_LONGEST])))
    return entry if entry and is_word(entry["spellings"].partition("/")[0].strip()) else None


def _is_meaning(entry: re.Match[str]) -> bool:
    """Is the rest grammar ("adj. icy"), a translation ("冷"), or the forms of "der Tag, Tage"?"""
    rest = entry["rest"]
    own = alphabet(entry["spellings"])
    # Words of the headword's own alphabet further on make it a list in several alphabets.
    foreign = rest[0].isalpha() and own not in map(alphabet, [rest, *filter(is_word, rest.split())])
    forms = entry["article"] and _FORMS.fullmatch(rest)
    return bool(foreign or forms or re.match(_GRAMMAR, rest))
