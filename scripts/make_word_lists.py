"""Write the built-in English lists in data/words from SCOWL (Debian's `scowl`, 2020.12.07).

    python scripts/make_word_lists.py [--scowl DIR] [--out DIR]

The searched trees are tied to the common lists: a change to one means searching again.
"""

import argparse
import codecs
import hashlib
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

HERE = Path(__file__).resolve().parent
LENGTHS = range(3, 7)
AMERICAN = ("english", "american")
# These only look like another word with an -s.
NOT_PLURAL = {"his", "its", "news", "yes"}


def scowl_words(folder: Path, size: int, spellings: Iterable[str]) -> set[str]:
    """The words up to a SCOWL size: no names, abbreviations or contractions."""
    words: set[str] = set()
    for spelling in spellings:
        paths = list(folder.glob(f"{spelling}-words.*"))
        if not paths:
            raise SystemExit(f"No {spelling}-words.* in {folder}: install scowl, or give --scowl.")
        for path in paths:
            if int(path.suffix[1:]) <= size:
                words.update(path.read_text(encoding="utf-8").split())
    return words


def plain(words: Iterable[str]) -> set[str]:
    return {word for word in words if re.fullmatch("[a-z]+", word)}


def without_accents(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


def everyday_words() -> set[str]:
    text = (HERE / "everyday-words.txt").read_text(encoding="utf-8")
    return set(re.sub("#.*", "", text).split())


def blocked_words() -> dict[str, set[str]]:
    """The words to keep out, by the name of the widest list that must not hold them."""
    text = (HERE / "blocked-words.rot13.txt").read_text(encoding="utf-8")
    _, *parts = re.split(r"\[(\w+)\]", re.sub("#.*", "", text))
    return {
        name: set(codecs.decode(words, "rot13").split())
        for name, words in zip(parts[::2], parts[1::2], strict=True)
    }


def is_s_form(word: str, known: set[str]) -> bool:
    """Is this the plural or third person of a known word (cats, boxes, tries, wolves)?"""
    if word in NOT_PLURAL:
        return False
    endings = [
        ("(?<!s)s$", ""),
        ("(?<=[sxzho])es$", ""),
        ("ies$", "y"),
        ("ves$", "f"),
        ("ves$", "fe"),
    ]
    stems = {re.sub(ending, replacement, word) for ending, replacement in endings} - {word}
    return not known.isdisjoint(stems)


def shuffled(words: Iterable[str], seed: str) -> list[str]:
    # Ordered by a hash, since `random.shuffle` may differ between versions of Python.
    return sorted(words, key=lambda word: hashlib.sha256(f"{seed} {word}".encode()).digest())


def write(path: Path, words: list[str]) -> None:
    path.write_text("".join(f"{word}\n" for word in words), encoding="utf-8", newline="\n")
    print(f"{path.name}: {len(words):,} words")


def make_lists(scowl: Path, out: Path) -> None:
    blocked = blocked_words()
    known = plain(scowl_words(scowl, 50, AMERICAN))
    any_spelling = plain(map(without_accents, scowl_words(scowl, 80, ["*"])))
    wide = (any_spelling | everyday_words()) - blocked["wide"]
    common = (known & wide) - blocked["common"]
    familiar = (scowl_words(scowl, 35, AMERICAN) & common) - blocked["familiar"]
    familiar = {word for word in familiar if not is_s_form(word, known)}

    out.mkdir(parents=True, exist_ok=True)
    for name, words in {"wide": wide, "common": common, "familiar": familiar}.items():
        for length in LENGTHS:
            write(out / f"{name}-{length}.txt", sorted(w for w in words if len(w) == length))

    unsaid = blocked["wide"] | blocked["common"]
    write(out / "unsaid.txt", sorted(codecs.encode(word, "rot13") for word in unsaid))

    # One date is one word for ever, so a sequence that exists is never written again.
    daily = out / "daily-1.txt"
    if not daily.exists():
        words = {w for w in familiar - blocked["daily"] if len(w) == len(set(w)) == 4}
        write(daily, [codecs.encode(word, "rot13") for word in shuffled(words, seed=daily.stem)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Write the built-in word lists from SCOWL.")
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--out", type=Path, default=HERE.parent / "data" / "words")
    arguments = parser.parse_args()
    make_lists(arguments.scowl, arguments.out)
