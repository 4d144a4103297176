"""Text files, as people save them."""

import itertools
import os
import pickle
import string
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cowsbulls.core.errors import AmbiguousFile, CowsBullsError, RulesError, WordListError
from cowsbulls.core.position import Position
from cowsbulls.core.words import MAX_WORDS
from cowsbulls.lists.reader.limits import MAX_FILE_BYTES
from cowsbulls.lists.reader.reading import load_words, read_words
from cowsbulls.lists.recipe import Recipe
from cowsbulls.storage import served
from cowsbulls.strategies.simple import simple
from tests import naive

CLEAN = ("bond", "cold", "fish", "mint")


def read(text, **options):
    return read_words(text.encode(), **options)


def kept(text, **options):
    return read(text, **options).words.secrets


FORMS = {
    "clean": "cold\nfish\nmint\nbond\n",
    "windows": "cold\r\nfish\r\nmint\r\nbond\r\n\x1a",
    "mixed line ends": "cold\rfish\r\nmint\nbond",
    "unicode line ends": "cold\u2028fish\x85mint\x0bbond",
    "case, spaces, duplicates": "  Cold \n\nCOLD\n\tfish\t\n \nMint\nbond\nbond\n",
    "odd spaces": "cold\xa0\n\u200bfish\nmi\xadnt\n\ufeffbond\u3000",
    "commas": "cold,fish,mint,bond",
    "commas on lines": "cold, fish,\nmint, bond\n",
    "ragged commas": "Cold, Fish, Mint\nbond\n",
    "a few commas": "cold\nfish, mint\nbond\ncold",
    "semicolons": "cold; fish; mint; bond;",
    "spaces": "cold fish  mint\xa0bond",
    "spaces on lines": "Cold fish\nmint bond\n",
    "a few spaces": "cold fish\nmint\nbond\n",
    "a few spaces, with a capital": "Cold fish\nmint\nbond\n",
    "tabs": "cold\tfish\tmint\tbond",
    "mixed dividers": "cold, fish; mint bond",
    "mixed dividers on lines": "cold, fish; mint\nbond, cold; fish",
    "mixed lengths": "a cold fish is\nno mint nor bond",
    "mixed lengths and capitals": "A Cold fish is\nno mint nor\nbond at all",
    "a program's list": '["cold", "fish", \'mint\', "bond"]',
    "json on lines": '[\n  "cold",\n  "fish",\n  "mint",\n  "bond"\n]',
    "numbered": "1. cold\n2) fish\n3.mint\n(4)\tbond",
    "numbered bare": "1 cold\n2 fish\n3 mint\n4 bond",
    "bulleted": "- cold\n* fish\n• mint\n\uf0b7\tbond",
    "comments": "# from this book\n```\ncold\nfish\nmint\nbond\n```",
    "frequencies": "cold 1234\nfish 5678\nmint 9012\nbond 3456",
    "frequencies first": "   1234 cold\n    567 fish\n     90 mint\n      3 bond",
    "grouped frequencies": "cold 1,234\nfish 5,678\nmint 0.5\nbond 3",
    "some frequencies": "cold 1234\nfish\nmint\nbond",
    "frequencies on a line": "cold 12, fish 3, mint 4, bond 1234",
    "colons": "cold: 12\nfish: 3\nmint: 4\nbond: 5",
    "definitions": "cold - not warm\nfish - they swim\nmint - a herb\nbond - a tie",
    "definitions with commas": "cold - icy, raw\nfish - cod, carp\nmint - a herb\nbond - a tie",
    "csv": "cold,12\nfish,3\nmint,4\nbond,5",
    "csv with a gap": "cold,n/a\nfish,3\nmint,\nbond,5",
    "csv with a header": "word,rank\ncold,1\nfish,2\nmint,3\nbond,4",
    "csv with unknown names": "item,size\ncold,1\nfish,2\nmint,3\nbond,4",
    "csv with stranger names": "head,hits\ncold,1\nfish,2\nmint,3\nbond,4",
    "csv with an index": ",word\n0,cold\n1,fish\n2,mint\n3,bond",
    "csv with a title": "Week four,\n,\nWord,Count\ncold,1\nfish,2\nmint,3\nbond,4\n,\n,",
    "csv with details": "Year,2024\nword,count\ncold,1\nfish,2\nmint,3\nbond,4",
    "csv with more details": "Name,Sara\nForm,4B\nWord,Count\ncold,1\nfish,2\nmint,3\nbond,4",
    "csv with a title only": "Food\ncold,1\nfish,2\nmint,3\nbond,4",
    "csv with two headers": "Main,More\nword,count\n,-\ncold,1\nfish,2\nmint,3\nbond,4",
    "csv with clues": 'cold,not warm\nfish,"cod, carp"\nmint,"a\nherb"\nbond,a tie',
    "csv with kinds": "cold,noun\nfish,verb\nmint,noun\nbond,noun",
    "csv with a named column": "kind,word\nwarm,cold\ncarp,fish\nherb,mint\nlink,bond",
    "csv with an open quote": 'word,clue\ncold,"icy\nfish,cod\nmint,herb\nbond,tie',
    "quoted": '"word";"n"\n"cold";"0,5"\n"fish";"1,5"\n"mint";"2"\n"bond";"3"',
    "sep line": "sep=;\nword;count\ncold;1\nfish;2\nmint;3\nbond;4",
    "tsv": "id\tWort\n1\tcold\n2\tfish\n3\tmint\n4\tbond",
    "tsv with empty cells": "note\tword\n\tcold\nhard\tfish\n\tmint\n\tbond",
    "markdown": "| word | n |\n|---|---|\n| cold | 1 |\n| fish | 2 |\n| mint | 3 |\n| bond | 4 |",
    "header": "word\ncold\nfish\nmint\nbond",
    "header over sorted words": "Word\nbond\ncold\nfish\nmint",
    "header with a trailing comma": "word,\ncold,\nfish,\nmint,\nbond,",
    "header over frequencies": "word freq\ncold 1\nfish 2\nmint 3\nbond 4",
    "header over commas": "word\ncold, fish, mint, bond",
    "title": "Word list\ncold\nfish\nmint\nbond",
    "title of short words": "Week four\n\ncold\nfish\nmint\nbond",
    "title with a comma": "Year 3, week 2\ncold\nfish\nmint\nbond",
    "title and header": "Food\n\nword\ncold\nfish\nmint\nbond",
    "title over commas": "My word list\ncold, fish\nmint, bond",
    "title over spaces": "Spelling list for week 3\ncold fish\nmint bond",
    "title over frequencies": "Our own word list\ncold 1\nfish 2\nmint 3\nbond 4",
    "title with a number": "Year 4 Test\nid word count\n1 cold 9\n2 fish 8\n3 mint 7\n4 bond 6",
    "labels": "Week 1: cold, fish\nWeek 2: mint, bond",
    "scrabble": "BOND a tie [n -S]\nCOLD not warm [adj COLDER, COLDEST] : COLDLY [adv]\n"
    "FISH to catch food from a lake [v -ED, -ING, -ES]\nMINT a green herb [n -S]",
    "scrabble with a title": "All the words (2019). 4 with meanings.\n\nBOND\ta tie\n"
    "COLD\tnot warm, icy\nFISH\tthey swim\nMINT\ta herb",
    "definitions under a title": "Farm life\n\ncold - icy\nfish - a word\nmint - herb\nbond - tie",
    "javascript": 'const WORDS = ["cold", "fish", "mint", "bond"];',
    "typescript": "/* Five\nmore */\n'use strict';\nexport const list: string[] = [\n"
    "  'cold', 'fish', // 'rope'\n  'mint', `bond`,\n];",
    "json keys": '{\n  "cold": 1,\n  "fish": 1,\n  "mint": 1,\n  "bond": 1\n}',
    "json definitions": '{"cold": "not warm", "fish": "they swim", "mint": "", "bond": "a tie"}',
    "json with a name": '{"name": "Week", "words": ["cold", "fish", "mint", "b\\u006fnd"]}',
    "json with one key": '{"data": ["cold", "fish", "mint", "bond"]}',
    "json with a description": '{"name": "Week", "entries": ["cold", "fish", "mint", "bond"]}',
    "json records": '[{"kind": "warm", "word": "cold"}, {"word": "fish"}, {"word": "mint"},'
    '{"word": "bond", "kind": "link"}]',
    "json pairs": '[["cold", 1234], ["fish", 5678], ["mint", 9012], ["bond", 3456]]',
    "json lines": "\n".join(f'{{"word": "{word}", "kind": "noun"}}' for word in CLEAN),
    "hunspell with a comment": "4 # for the club\ncold/12,7\nfish/12,7\nmint/3,12\nbond/5,7",
    "hunspell with a phrase": "5\ncold/S\nfish/M\nmint/S\nbond/S\nside dish/S",
    "hunspell": "5\ncold/SM\nfish/DG po:noun\nmint\nbond/1,2\ncolder/X",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_list(form):
    assert kept(FORMS[form]) == CLEAN


def test_junk_is_reported_with_its_line_and_reason():
    report = read("cold\nit's\nab1e\ncolder\n")
    assert report.words.secrets == ("cold",)
    assert report.skipped == (
        (2, "it's", "a character that is not a letter"),
        (3, "ab1e", "a digit among the letters"),
        (4, "colder", "more than 4 letters"),
    )
    assert report.notes == ()


def test_skipped_entries_group_by_reason():
    groups = read("cold\nbook\nox\nCOLD\nup\nan ice cap\n1234").by_reason()
    assert [(why, len(entries)) for why, entries in groups.items()] == [
        ("fewer than 4 letters", 2),
        ("a repeated letter", 1),
        ("a duplicate", 1),
        ("more than one word", 1),
        ("a number", 1),
    ]


def test_the_rules_decide_what_is_kept():
    assert kept("book cold apple", repeats="every") == ("book", "cold")
    assert kept("book cold apple", repeats="once", length=5) == ("apple",)
    with pytest.raises(RulesError):
        read("cold", length=10**9)


@pytest.mark.parametrize("header", ["word", "WORD", "Wort", "mots", "palabra", "Name"])
def test_a_header_is_left_out_and_said_so(header):
    report = read(f"{header}\ncold\nfish\n")
    assert report.words.secrets == ("cold", "fish")
    assert report.skipped == ((1, header, "a header"),)
    assert header in report.notes[0]


@pytest.mark.parametrize("divider", ["\n", "\n\n", ",", " "])
def test_a_list_that_holds_the_word_word_keeps_it(divider):
    words = ("cold", "cord", "ward", "word")
    assert kept(divider.join(words)) == kept(divider.join(words).upper()) == words


@pytest.mark.parametrize("text", ["word\nwork\nworm", "name\ncold\nfish", "word,cold,fish"])
def test_a_first_word_that_may_be_a_header_is_not_taken_in_silence(text):
    report = read(text)
    assert text[:4] in report.words
    assert f'Took "{text[:4]}"' in report.notes[0]


@pytest.mark.parametrize(
    "text",
    ["Ohio\nword\ncold", "Ohio\n\nword\n\ncold", "Cold\nFish\nWord\nmint", "Word\nword\ncold",
     "word - a unit\ncold - icy", "bond,word,mint\ncold,rope,barn", "cold,1\nword,n/a\nfish,2"],
)  # fmt: skip
def test_word_is_a_word_wherever_it_cannot_be_a_header(text):
    assert {"word", "cold"} <= set(kept(text))


def test_a_column_that_was_chosen_by_its_looks_names_the_option():
    assert read("cold,not warm\nfish,they swim").notes[0].option == "column"


def test_a_word_with_a_frequency_is_no_header_or_total():
    assert kept("word 9\ncold 5") == kept("word,9\ncold,5") == ("cold", "word")
    assert "total" in kept("apple,1\nlemon,2\ntotal,3", length=5, repeats="once")
    assert "total" not in kept("apple,1\nlemon,2\nTotal,3", length=5, repeats="once")


PAIRS = "English,German\ncold,kalt\nmint,Minze\nhand,Haus\n"


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        (PAIRS, ("English", "German", "all")),
        ("cold,kalt\nmint,Minze\nhand,Haus", ("1", "2", "all")),
        ("word,word\ncold,kalt\nmint,Minze\nhand,Haus", ("1", "2", "all")),
        ("german,other\ncold,kalt\nmint,Minze\nhand,Haus", ("1", "2", "all")),
        ("Left,Mine\ncold,kalt\nmint,minze\nhand,haus", ("Left", "Mine", "all")),
    ],
)
def test_two_columns_of_words_need_a_choice(text, choices):
    with pytest.raises(AmbiguousFile, match="Use column=") as caught:
        read(text)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.option, error.choices) == ("column", choices)
    assert [kept(text, column=choice) for choice in choices] == [
        ("cold", "hand", "mint"),
        ("haus", "kalt"),
        ("cold", "hand", "haus", "kalt", "mint"),
    ]


@pytest.mark.parametrize("lines", [2, 3, 30])
def test_the_number_of_lines_does_not_change_how_they_are_read(lines):
    words = ["".join(word) for word in itertools.permutations("abcdef", 4)][: 2 * lines]
    pairs = list(zip(words[::2], words[1::2], strict=True))
    report = read("\n".join(map(", ".join, pairs)))
    assert list(report.words) == words and report.notes[0].option == "column"
    with pytest.raises(AmbiguousFile):
        read("\n".join(map(",".join, pairs)))


def test_two_arrays_need_a_choice():
    text = 'const answers = ["cold"];\nconst guesses = [\n"fish",\n"it\'s"];'
    with pytest.raises(AmbiguousFile) as caught:
        read(text)
    assert caught.value.choices == ("answers", "guesses", "all")
    assert kept(text, column="all") == ("cold", "fish")
    assert [entry.line for entry in read(text, column="guesses").skipped] == [4]


@pytest.mark.parametrize("case", [str.upper, str.lower, str.title])
@pytest.mark.parametrize("column", [None, 1])
def test_no_row_in_the_middle_of_a_list_is_a_title(case, column):
    words = ("able", "list", "name", "unit", "word", "year")
    meanings = ["having the skill", "a word list", "a term", "a test of the week", "a unit", "time"]
    lines = [f"{case(word)} - {text}" for word, text in zip(words, meanings, strict=True)]
    assert kept("\n".join(lines), column=column) == words
    assert kept("\n".join(lines).replace(" - ", " "), column=1) == words


def test_names_can_be_left_out():
    text = "5\nbarn/S\nOhio/M\nNATO\nMint\nmint/S"
    note = read(text).notes[-1]
    assert (note.option, note.choices) == ("skip_capitalised", (True,)) and "NATO" in note
    report = read(text, skip_capitalised=True)
    assert report.words.secrets == ("barn", "mint")
    assert [entry.line for entry in report.by_reason()["a capital letter"]] == [3, 4, 5]
    with pytest.raises(WordListError, match="has a capital"):
        read("COLD\nFISH", skip_capitalised=True)


def test_a_served_files_words_with_repeats_wait_for_the_rule_to_change(tmp_path, monkeypatch):
    monkeypatch.setenv(served.VARIABLE, "")
    served.serve_words(read("book\ncold\nsheet").words, tmp_path)
    recipe = Recipe.of(served.served_words())
    assert recipe.words().secrets == ("cold",)
    assert replace(recipe, repeats="once").words().secrets == ("book", "cold")


@pytest.mark.parametrize(
    "options",
    [{"source": 5}, {"source": ["cold"]}, {"length": "4"}, {"column": [1]}, {"encoding": 8},
     {"name": 1}, {"weights": 1.5}, {"weights": True}],
)  # fmt: skip
def test_a_wrong_type_gets_our_own_error(options):
    with pytest.raises(CowsBullsError):
        load_words(**{"source": b"cold,1", **options})


@pytest.mark.parametrize("column", [2, "2", "B", " german "])
def test_a_column_by_number_letter_or_name(column):
    assert kept(PAIRS, column=column) == ("haus", "kalt")


@pytest.mark.parametrize("column", [0, 3, -1, "French", ""])
def test_a_missing_column_lists_those_there_are(column):
    with pytest.raises(WordListError, match=r'no column.*1 "English", 2 "German"'):
        read(PAIRS, column=column)


@pytest.mark.parametrize(
    "text",
    ["0123\n4567\n", "0123, 4567", "code\n0123\n4567", "0123,5\n4567,12", "1. 0123\n2. 4567"],
)
def test_digit_codes_are_a_list(text):
    words = read(text).words
    assert (words.secrets, words.noun) == (("0123", "4567"), "code")


@pytest.mark.parametrize(
    "text", ["colder 1234\nwarmer 5678", "it's,1234\nhe's,5678", "count\n1234\n5678"]
)
def test_frequencies_are_never_codes(text):
    with pytest.raises(WordListError):
        read(text)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_the_usual_encodings(encoding):
    report = read_words("KÄSE\r\nweiß\r\ngrün\r\nlöwe\r\n".encode(encoding))
    assert report.words.secrets == ("grün", "käse", "löwe", "weiß")
    assert report.notes == ()


@pytest.mark.parametrize("first", ["OTTO", "BMX", "MZEE", "dex", "qoif"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "cp1252"])
def test_a_first_word_is_no_signature_of_a_binary_format(first, encoding):
    data = f"{first}\nkäse\ngrün\nlöwe\n".encode(encoding)
    assert {"käse", "grün", "löwe"} <= set(load_words(data))


def test_unmarked_utf16_in_another_alphabet():
    assert load_words("зима\nлето\nдень".encode("utf-16-le")).secrets == ("день", "зима", "лето")


@pytest.mark.parametrize("encoding", ["klingon", "rot13", "hex", "punycode", "", "a\0"])
def test_an_unknown_encoding(encoding):
    with pytest.raises(WordListError, match="not an encoding"):
        read("cold", encoding=encoding)


def test_a_wrong_encoding_names_the_line():
    with pytest.raises(WordListError, match="Line 2 is not valid utf-8"):
        read_words(b"cold\ncaf\xe9", encoding="utf-8")


def test_a_letter_is_one_however_it_was_typed():
    assert kept(unicodedata.normalize("NFD", "café\nCAFÉ\n") + "café") == ("café",)
    assert kept("किताब", length=3) == ("किताब",)
    assert len(kept("नमस्कार\nविद्यालय\nअदालत")) == 3
    assert kept("KAPI\nİLAÇ\nKEDİ") == kept("kapı\nilaç\nkedi") == ("ilaç", "kapı", "kedi")
    assert kept("ΦΩΣ\nφωσ\nσας", length=3) == ("φως",)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (bytes(range(256)) * 4, "binary"),
        (bytes(64), "binary"),
        (b"BM" + bytes(range(32)) * 4, "binary"),
        (b"%PDF-1.7\ncold\n", "PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", r"Office.*\.xlsx"),
        (b"lemon\nmelon\nox", "Use length=5"),
        ("größe\nwärme".encode("cp1252"), "Use length=5"),
        (b'{"description": "Long words", "entries": ["garden", "planet"]}', "no word of 4 letters"),
        (b'{"name": "Long words", "data": ["garden", "planet"]}', "no word of 4 letters"),
        (b"garden,planet\nforest,animal", "no word of 4 letters"),
        (b"book\nnoon", "Use repeats='once'"),
        (b"it's", "Line 1.*not a letter"),
        (b"word\n", "header"),
        (b"word,count\n", "header"),
        (b"word,count\n,1234\n,5678", "No column holds words"),
        (b"{\\rtf1 cold}", "RTF"),
    ],
)
def test_a_file_with_no_list_says_why(data, message):
    with pytest.raises(WordListError, match=message):
        read_words(data)


def test_each_limit_is_named():
    many = itertools.islice(itertools.permutations(string.ascii_lowercase, 4), MAX_WORDS + 1)
    for data, message in [
        (b"a" * (MAX_FILE_BYTES + 1), "16 MiB"),
        (b"a\n" * 1_000_001, "1,000,000 lines"),
        (b"a," * 2_000_001, "2,000,000 entries"),
        (b"a,b,c\n" * 700_000, "2,000,000 entries"),
        (b'["a",' + b"1," * 2_000_000, "2,000,000 entries"),
        ("\n".join(map("".join, many)).encode(), "50,000 words"),
    ]:
        with pytest.raises(WordListError, match=message):
            read_words(data)


@pytest.mark.parametrize("divider", ["\n", ","])
def test_a_huge_entry_is_cut_and_left_out(divider):
    report = read("cold" + divider + "a" + "\u0301\u0316" * 100_000)
    [skipped] = report.skipped
    assert (len(skipped.text), skipped.why) == (100, "too long for a word")


def test_paths(tmp_path):
    path = tmp_path / "mots d'été.txt"
    path.write_bytes(b"cold")
    assert load_words(path).name == load_words(str(path)).name == path.name
    for bad in (tmp_path / "missing.txt", tmp_path, "a\0b"):
        with pytest.raises(WordListError, match="Cannot read"):
            load_words(bad)


def test_an_uploads_name_is_only_a_label():
    assert load_words(b"cold", name="..\\x/\x1b[2Jlist.txt").name == "?[2Jlist.txt"


@pytest.mark.parametrize(
    ("name", "word"), [("ngerman", "weiß"), ("french", "café"), ("spanish", "daño")]
)
def test_system_dictionaries_load_and_play(name, word):
    path = Path("/usr/share/dict") / name
    if not path.exists() and not os.environ.get("CI"):
        pytest.skip(f"{path} is not installed")
    report = read_words(path)
    assert len(report.words) > 1000
    assert report.notes == ()
    position = Position.replay(report.words)
    while (guess := simple(position)) != word:
        position = position.after(guess, *naive.score(guess, word, "no"))
    assert word in position.candidates


def reads_or_refuses(data, **options):
    try:
        report = read_words(data, **options)
    except WordListError as error:
        assert str(error).isprintable()
    else:
        assert len(report.words) > 0
        assert all(note.isprintable() for note in report.notes)


PIECES = [
    *("cold", "Fish", "WORD", "word", "count", "Total", "list", "12", "0123", "sep=", "1.", ": "),
    *"é\u0301İß-#/:[]'²٣\",,;\t  |\n\n\n\r\0\x1b\x1c{}=\\",
    *('["', '{"cold":', '"fish",', "4\ncold/S\n", "/*", "1,234", "0.5", "1e999", "ς", " - "),
]
OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "column": st.sampled_from([1, 2, "all", "word", "b"]) | st.text(max_size=3),
        "encoding": st.sampled_from(["utf-8", "utf-16", "utf-7", "cp1252", "gbk"]),
        "name": st.sampled_from(["a.csv", "a.dic", "a.xlsx"]),
        "length": st.integers(1, 5),
        "skip_capitalised": st.booleans(),
        "weights": st.sampled_from([1, 2, "count", b"cold,1\nfish,2"]),
    },
)
FILES = (
    st.binary()
    | st.text().map(str.encode)
    | st.lists(st.sampled_from(PIECES), min_size=4, max_size=40).map("".join).map(str.encode)
)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(FILES, OPTIONS)
def test_any_file_gives_a_list_or_our_error(data, options):
    reads_or_refuses(data, **options)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.lists(st.text("abcfgéñ", min_size=4, max_size=4), min_size=1, max_size=12),
    st.sampled_from(["\n", "\r\n", "\r", ",", "; ", " ", "\t", " 12\n", ",3\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from([str.lower, str.upper, str.title]),
)
def test_any_saved_list_comes_back(words, divider, encoding, case):
    data = "".join(case(word) + divider for word in words).encode(encoding)
    assert set(load_words(data, repeats="once").secrets) == set(words)


@pytest.mark.parametrize("text", ["Animals:\nlamb - a young sheep", "Week 3 list\nLAMB = a sheep"])
def test_a_title_over_one_word_with_its_meaning(text):
    assert read_words(text.encode()).words.secrets == ("lamb",)
