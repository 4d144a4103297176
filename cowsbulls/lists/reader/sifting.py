"""From entries to a word list, with a reason for each entry that is left out."""

from collections import Counter
from dataclasses import replace
from string import digits

from cowsbulls.core.errors import WordListError
from cowsbulls.core.letters import normalise, spell
from cowsbulls.core.rules import MAX_LENGTH, Rules
from cowsbulls.core.text import plural
from cowsbulls.core.words import MAX_WORDS, WordList
from cowsbulls.lists.reader.columns import Entry
from cowsbulls.lists.reader.limits import MAX_ENTRY
from cowsbulls.lists.reader.report import cite
from cowsbulls.lists.reader.table import Table, is_code, is_number, is_word


def sift(entries: list[Entry], table: Table, rules: Rules, name: str) -> WordList:
    """The usable entries. The others go to `table.skipped`."""
    codes = _are_codes(entries)
    if codes:
        rules = replace(rules, alphabet=digits)
        table.notes.append("Read as a list of digit codes.")
    is_usable, unit = (is_code, "digit") if codes else (is_word, "letter")
    too_short = f"fewer than {plural(rules.length, unit)}"
    too_long = f"more than {plural(rules.length, unit)}"
    repeated = f"a repeated {unit}"

    words: set[str] = set()
    lengths: Counter[int] = Counter()
    for line, text in entries:
        if not is_usable(text):
            table.skip(line, text, _why_junk(text, unit))
            continue
        word = normalise(text)
        letters = spell(word)
        lengths[len(letters)] += 1
        if len(letters) != rules.length:
            table.skip(line, text, too_short if len(letters) < rules.length else too_long)
        elif rules.repeats == "no" and len(set(letters)) < rules.length:
            table.skip(line, text, repeated)
        elif word in words:
            table.skip(line, text, "a duplicate")
        else:
            words.add(word)
            if len(words) > MAX_WORDS:
                raise WordListError(
                    f"The file has more than {MAX_WORDS:,} words of {plural(rules.length, unit)}, "
                    "which is the limit. Use a shorter list, or another --length."
                )
    if not words:
        raise WordListError(_why_none(table, lengths, rules.length, unit))
    return WordList(words, rules, name=name)


def _are_codes(entries: list[Entry]) -> bool:
    """Are most lines digits only? A number on the line of a word is never a code."""
    numbered = {line for line, text in entries if is_code(text)}
    if not numbered:
        return False
    worded = {line for line, text in entries if is_word(text)}
    return len(numbered - worded) > len(worded)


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


def _why_none(table: Table, lengths: Counter[int], length: int, unit: str) -> str:
    noun = "code" if unit == "digit" else "word"
    if lengths[length]:
        return (
            f"Every {noun} of {plural(length, unit)} in the file repeats a {unit}. Allow that "
            "with --repeats once or --repeats every."
        )
    if lengths:
        usual = lengths.most_common(1)[0][0]
        advice = f"try --length {usual}" if usual <= MAX_LENGTH else f"the limit is {MAX_LENGTH}"
        return (
            f"The file has no {noun} of {plural(length, unit)}. The commonest length in it is "
            f"{usual}: {advice}."
        )
    if table.skipped:
        line, text, why = table.skipped[-1]
        return f"The file has no usable word. Line {line:,}, {cite(text)}, was left out: {why}."
    return "The file is empty: it has no words."
