"""Workbooks."""

import io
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
    assert (report.words.secrets, report.notes) == (("cold",), ('Read the sheet "Words".',))


def test_several_sheets_and_columns_are_settled_by_their_choices():
    data = workbook(One=[["cold"]], Two=[["English", "German"], ["hand", "Haus"], ["mint", "kalt"]])
    with pytest.raises(AmbiguousFile, match=r"sheet.*column=") as sheets:
        read_words(data)
    assert sheets.value.choices == ("One", "Two")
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
        (lambda: packed(PARTS | {"xl/styles.xml": b"<xf/>" * 200_001}), "outside its cells"),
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
