import numpy as np
from bs4 import BeautifulSoup

from cowsbulls.core.display import cell, line, some, strong, table


def parsed(*blocks):
    return BeautifulSoup(cell(*blocks), "html.parser")


def test_text_stays_text_wherever_it_is_put():
    text = "<i>from $5 to $10</i> &amp;"
    page = parsed(text, line(text, strong(text)), table([text], [[text]]))
    assert page.get_text() == text * 5
    assert page.div["class"] == ["tex2jax_ignore", "mathjax_ignore"]


def test_a_table_sets_numbers_to_the_right_and_counts_the_rows_left_out():
    rows = [
        ("a", None, True),
        ("b", np.int64(1234), False),
        ("c", 0.5, False),
        *[("d", 1, True)] * 2,
    ]
    page = parsed(table(["word", "size", "fits"], iter(rows), most=3))
    assert [td.text for td in page("td")] == [
        "a",
        "",
        "yes",
        "b",
        "1,234",
        "no",
        "c",
        "0.500",
        "no",
    ]
    assert [th["style"] for th in page("th")][:2] == ["text-align:left", "text-align:right"]
    assert page.p.text == "… and 2 more"


def test_a_table_without_rows_is_left_out():
    assert table(["word"], []) == ""


def test_some_words():
    assert (some("abc", 3), some("abc", 2)) == ("a, b, c", "a, b, …")
