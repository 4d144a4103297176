"""From entries to a word list, with a reason for each entry that is left out."""

import re
from collections import defaultdict
from dataclasses import replace
from string import digits

from cowsbulls.core.deadline import in_time
from cowsbulls.core.errors import Note, WordListError
from cowsbulls.core.letters import fold, is_turkish, normalise, spell
from cowsbulls.core.rules import MAX_LENGTH, Rules
from cowsbulls.core.text import plural
from cowsbulls.core.words import MAX_WORDS, WordList
from cowsbulls.lists.former import once_had
from cowsbulls.lists.reader.limits import MAX_ENTRY
from cowsbulls.lists.reader.report import Skipped
from cowsbulls.lists.reader.table import Entry, Table, cite, is_code, is_number, is_word, listing
from cowsbulls.lists.recipe import OWN, Recipe

CAPITALISED = "a capital letter"


def sift(entries: list[Entry], table: Table, rules: Rules, name: str, lower: bool) -> WordList:
    """The usable entries; if `lower`, only those with no capital. The others are skipped."""
    numbered = {line for line, text, _ in entries if text.isdigit()}
    worded = {line for line, text, _ in entries if not is_number(text)} if numbered else set()
    if codes := len(numbered - worded) > len(worded):
        rules = replace(rules, alphabet=digits)
        table.notes.append("Read as a list of digit codes.")
    is_usable, unit = (is_code, "digit") if codes else (is_word, "letter")
    length, size = rules.length, plural(rules.length, unit)
    too_short, too_long = f"fewer than {size}", f"more than {size}"
    whole = "".join([text for _, text, _ in entries])
    # In Latin letters with no loose accents, each character is a letter, which is quick to count.
    turkish, is_latin = is_turkish(whole), not re.search("[^\0-\u02ff]", whole)

    kept: dict[tuple[str, ...], str] = {}
    spare, capitalised = set(), {}
    lengths: dict[int, int] = defaultdict(int)
    for line, text, written in in_time(entries):
        if not is_usable(text):
            table.skip(line, written, _why_junk(text, unit))
            continue
        count = len(text if is_latin else spell(text))
        lengths[count] += 1
        if count != length:
            why = too_short if count < length else too_long
            table.skipped.append(Skipped(line, written[:MAX_ENTRY], why))
            if not (count == len(text) and text.isalpha()) and once_had(length, text):
                spare.add(normalise(text))
            continue
        letters = fold(word := normalise(text, turkish))
        if lower and text != text.lower():
            table.skip(line, written, CAPITALISED)
        elif rules.repeats == "no" and len(set(letters)) < length:
            table.skip(line, written, f"a repeated {unit}")
            spare.add(word)
        elif letters in kept:
            table.skip(line, written, "a duplicate")
            spare.add(word)
        else:
            kept[letters] = word
            if text != text.lower():
                capitalised[word] = cite(text)
            if len(kept) > MAX_WORDS:
                raise WordListError(
                    f"The file has more than {MAX_WORDS:,} words of {size}, which is the limit. "
                    "It needs fewer, or another length.",
                    "length",
                )
    if not kept and not any(len(spell(word)) == length for word in spare):
        raise _why_none(table, lengths, length, unit)
    if capitalised and table.kind == "hunspell":
        examples = listing(list(capitalised.values()), 3)
        cause = f"Kept {plural(len(capitalised), 'word')} with capitals, perhaps names: {examples}."
        table.notes.append(Note(cause, "skip_capitalised", [True]))
    stock = tuple(sorted({*kept.values(), *spare}))
    return Recipe(OWN, length, None, rules.repeats, stock, name, alphabet=rules.alphabet).words()


def _why_junk(text: str, unit: str) -> str:
    if len(text) > MAX_ENTRY:
        return "too long for a word"
    if unit == "letter" and is_number(text):
        return "a number"
    if len(text.split()) > 1:
        return "more than one word"
    if unit == "letter" and any(char.isdigit() for char in text):
        return "a digit among the letters"
    return f"a character that is not a {unit}"


def _why_none(table: Table, lengths: dict[int, int], length: int, unit: str) -> WordListError:
    noun = f"{'code' if unit == 'digit' else 'word'} of {plural(length, unit)}"
    if length in lengths:
        return WordListError(f"Every {noun} in the file has a capital, and those are skipped.")
    if lengths:
        usual = max(lengths, key=lengths.__getitem__)
        cause = f"The file has no {noun}. The commonest length in it is {usual}"
        if usual > MAX_LENGTH:
            return WordListError(f"{cause}, and the limit is {MAX_LENGTH}.")
        return WordListError(f"{cause}.", "length", [usual])
    if table.skipped:
        line, text, why = table.skipped[-1]
        cause = f"The file has no usable word. Line {line:,}, {cite(text)}, was left out: {why}."
        return WordListError(cause)
    return WordListError("The file is empty: it has no words.")
