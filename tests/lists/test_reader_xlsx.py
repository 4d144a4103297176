"""Workbooks."""

import io
import re
import subprocess
import sys
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cowsbulls.core.errors import AmbiguousFile, WordListError
from cowsbulls.lists.reader.reading import load_words, read_words

SHEET = "xl/worksheets/sheet1.xml"


def workbook(hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(contents):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return file.getvalue()


PLAIN = workbook(Words=[["word", "count"], ["cold", 1], ["fish", 2]])
PARTS = parts(PLAIN)


@pytest.mark.parametrize(
    "rows",
    [
        [["cold"], [" Fish\xa0"]],
        [["cold", "fish"]],
        [["cold, fish"]],
        [["*cold (adj)", "not warm"], ["a fish", "a carp"]],
        [["Name"], ["cold"], [], ["fish"]],
        [["Test"], ["Word"], ["cold"], ["fish"]],
        [["Week four"], [], [None, "Word", "Count"], [None, "cold", 1234], [None, "fish", 0.5]],
        [["Week four"], [], [None, "Word"], [None, "cold"], [None, "fish"]],
        [[1, "cold", "not warm"], [2, "fish", "they swim"]],
    ],
)
def test_a_sheet_gives_the_clean_list(rows):
    report = read_words(workbook(Words=rows))
    assert (report.words.secrets, report.encoding) == (("cold", "fish"), "xlsx")


def test_a_long_cell_of_words_is_a_list():
    data = workbook(Words=[["lemon melon " * 20 + "peach"]])
    assert load_words(data, length=5).secrets == ("lemon", "melon", "peach")


def test_a_boolean_is_the_word_that_was_typed():
    assert load_words(workbook(Words=[["cold"], [True]])).secrets == ("cold", "true")


def test_lines_are_the_sheets_rows():
    report = read_words(workbook(Words=[["cold"], [], ["it's"]]))
    assert [entry.line for entry in report.skipped] == [3]


def test_the_only_visible_sheet_with_words_is_read():
    data = workbook(About=[["Made in 2024"]], Words=[["cold"]], Old=[["fish"]], hidden=["Old"])
    report = read_words(data)
    assert report.words.secrets == ("cold",)
    assert report.notes == ('Read the sheet "Words".', 'Passed over "About", "Old" (hidden).')


def test_all_reads_every_sheet_on_show():
    data = workbook(
        One=[["Word", "Hint", "Count"], ["cold", "icy", 1], ["fish", "carp", 2]],
        Two=[["Word", "Hint", "Count"], ["mint", "herb", 3], ["it's", "it is", 4]],
        Old=[["rope"]],
        hidden=["Old"],
    )
    assert load_words(data, column="all").secrets == ("carp", "cold", "fish", "herb", "mint")
    with pytest.raises(AmbiguousFile) as caught:
        read_words(data, column="Word")
    assert caught.value.choices == ("One!Word", "Two!Word", "all!Word")
    report = read_words(data, column="all!Word", weights="Count")
    assert report.words.weights == {"cold": 1, "fish": 2, "mint": 3}
    assert "it's" in [entry.text for entry in report.skipped]


def test_a_formula_with_no_stored_value_is_named():
    data = workbook(Words=[["cold"], ['=LOWER("FISH")'], ['=LOWER("MINT")'], ['=""']])
    sheet = parts(data)[SHEET].replace(b" />", b"/>").replace(b"<v></v>", b"<v/>")
    sheet = sheet.replace(b'"A3"', b'"A3" t="str"').replace(b'"A4"', b'"A4" t="str"')
    sheet = sheet.replace(b'("MINT")</f><v/>', b'("MINT")</f><v>mint</v>')
    report = read_words(packed(parts(data) | {SHEET: sheet}))
    assert report.words.secrets == ("cold", "mint")
    assert report.skipped == ((2, '=LOWER("FISH")', "a formula with no stored value"),)
    with pytest.raises(WordListError, match="formula with no stored value"):
        read_words(workbook(Words=[["=B1"]]))


def test_one_stray_cell_far_from_the_words_is_no_block_of_cells():
    stray = b'<row r="90000"><c r="XFD90000"><v>1</v></c></row></sheetData>'
    data = packed(PARTS | {SHEET: PARTS[SHEET].replace(b"</sheetData>", stray)})
    assert load_words(data).secrets == ("cold", "fish")


def test_styles_are_never_read():
    assert load_words(packed(PARTS | {"xl/styles.xml": b"<"})).secrets == ("cold", "fish")


def test_strict_open_xml_is_read():
    usual = re.compile(rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006")
    strict = {name: usual.sub(rb"purl.oclc.org/ooxml/\1", part) for name, part in PARTS.items()}
    assert strict[SHEET] != PARTS[SHEET]
    assert load_words(packed(strict)).secrets == ("cold", "fish")


def test_several_sheets_and_columns_are_settled_by_their_choices():
    data = workbook(One=[["cold"]], Two=[["English", "German"], ["hand", "Haus"], ["mint", "kalt"]])
    with pytest.raises(AmbiguousFile, match=r"sheet.*column=") as sheets:
        read_words(data)
    assert sheets.value.choices == ("One", "Two", "all")
    assert load_words(data, column="One").secrets == ("cold",)
    with pytest.raises(AmbiguousFile) as columns:
        read_words(data, column="Two")
    assert columns.value.choices == ("Two!English", "Two!German", "Two!all")
    for column in ("Two!German", "two!B", "German"):
        assert load_words(data, column=column).secrets == ("haus", "kalt")


def test_a_wrong_stated_size_loses_no_rows():
    assert b"A1:B3" in PARTS[SHEET]
    data = packed(PARTS | {SHEET: PARTS[SHEET].replace(b"A1:B3", b"A1:A1")})
    assert load_words(data).secrets == ("cold", "fish")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: workbook(Words=[]), "empty"),
        (lambda: PLAIN[:-100], "damaged"),
        (lambda: packed({"word/document.xml": b"<a/>"}), "not a workbook"),
        (lambda: packed(PARTS | {SHEET: bytes(49 * 2**20)}), "when unpacked"),
        (lambda: packed(PARTS | {SHEET: b"<c/>" * 4_000_001}), "XML tags"),
        (lambda: packed(PARTS | {"xl/workbook.xml": b"<a/>" * 200_001}), "outside its cells"),
        (lambda: workbook(Words=[{"XFD": "cold"}] * 200), "cells"),
        (
            lambda: packed(PARTS | {SHEET: b'<!DOCTYPE a [<!ENTITY b "">]>' + PARTS[SHEET]}),
            "damaged",
        ),
    ],
)
def test_a_workbook_that_cannot_be_used_says_why(make, message):
    data = make()
    with pytest.raises(WordListError, match=message):
        read_words(data)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.sampled_from([None, *PARTS]), st.floats(0, 1), st.integers(0, 9), st.binary(max_size=4))
def test_a_damaged_workbook_gives_a_list_or_our_error(part, where, cut, insert):
    content = PLAIN if part is None else PARTS[part]
    start = int(where * len(content))
    content = content[:start] + insert + content[start + cut :]
    try:
        assert len(load_words(content if part is None else packed(PARTS | {part: content}))) > 0
    except WordListError as error:
        assert str(error).isprintable()


def test_reading_text_does_not_import_openpyxl():
    code = (
        "import sys; from cowsbulls import load_words; load_words(b'cold'); "
        "sys.exit('openpyxl' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
