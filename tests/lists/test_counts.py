"""Counts, as people save them."""

import pytest

from cowsbulls import load_words, read_words
from cowsbulls.core.errors import AmbiguousFile, WordListError

COUNTS = {"cold": 1234, "fish": 56.5, "mint": 7}
FORMS = [
    "word,count\ncold,1234\nfish,56.5\nmint,7",
    "cold 1234\nfish 56.5\nmint 7",
    "  1234 cold\n  56.5 fish\n     7 mint",
    'cold,"1,234"\nfish,56.5\nmint,7.0',
    "Wort;Anzahl\ncold;1.234\nfish;56,5\nmint;7",
    "cold\t1\xa0234\nfish\t56,50\nmint\t7",
    "cold 1 234\nfish 56,5\nmint 7",
    "cold: 1'234\nfish: 5.65E+01\nmint: ７",
    "1,cold,1234\n2,fish,56.5\n3,mint,7",
    "rank,word,year,frequency\n5,cold,1990,1234\n7,fish,1991,56.5\n9,mint,1992,7",
    "Cold,1000\ncold,234\nfish,56.5\nmint,7\nlonger,n/a\nTotal,1297.5",
    '{"cold": 1234, "fish": 56.5, "mint": 7}',
    '[{"word": "cold", "n": 1234}, {"word": "fish", "n": 56.5}, {"word": "mint", "n": 7}]',
]


@pytest.mark.parametrize("text", FORMS)
def test_every_form_gives_the_same_counts(text):
    data = text.encode()
    assert load_words(data, weights=data).weights == COUNTS
    assert load_words(b"cold fish mint", weights=data).weights == COUNTS


@pytest.mark.parametrize("number", ["1,234", "1.234"])
def test_a_number_that_reads_in_two_ways_is_whole_and_said_so(number):
    report = read_words(f"cold;{number}\nfish;5".encode(), weights=2)
    assert report.words.weights == {"cold": 1234, "fish": 5}
    assert f'Read "{number}" on line 1 as 1234.' in report.notes


def test_a_number_in_json_has_a_decimal_point():
    assert load_words(b'{"cold": 1.234, "fish": 5}', weights=2).weights["cold"] == 1.234


def test_a_secret_with_no_count_is_named():
    report = read_words(b"cold\nfish\nbook", weights=b"cold,3\nbook,2\nrope,1")
    assert (report.words.weights, report.words.dropped) == ({"cold": 3, "fish": 0}, {"book": 2})
    assert '1 word: "fish"' in report.notes[-1]


def test_a_name_that_is_left_out_adds_nothing():
    words = load_words(b'{"Bond": 9, "bond": 1, "cold": 2}', weights=2, skip_capitalised=True)
    assert words.weights == {"bond": 1, "cold": 2}


def test_each_choice_settles_which_numbers_are_the_counts(tmp_path):
    path = tmp_path / "counts.csv"
    path.write_text("word,films,books\ncold,1,30\nfish,2,40")
    for source in (path, b"cold fish"):
        with pytest.raises(AmbiguousFile) as caught:
            read_words(source, weights=path)
        assert caught.value.option == "weights"
        read = [load_words(source, weights=choice).weights for choice in caught.value.choices]
        assert [weights["fish"] for weights in read] == [2, 40]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cold\nfish", "no column of counts"),
        ("cold,5\nfish,many", 'line 2, "many"'),
        ("cold,5\nfish,-1", 'line 2, "-1"'),
        ("cold,5\nfish,1e999", "line 2"),
        ("cold,5\nfish,1e5)", "line 2"),
        ("cold;0,5\nfish;0.5", "written like the others"),
        ("word,count\ncold,1,234\nfish,5", "Line 2.*split"),
        ("cold,5\nfish,1,234\nmint,6\nbond,7\nrope,8", "Line 2.*split"),
        ("1 cold\n2 fish\n3 mint", "ranks"),
        ("cold,0\nfish,0", "above 0"),
    ],
)
def test_counts_that_cannot_be_used_say_why(text, message):
    with pytest.raises(WordListError, match=message):
        read_words(text.encode(), weights=text.encode())


def test_a_misspelt_file_is_named():
    with pytest.raises(WordListError, match=r'no file or column "count\.cvs"'):
        read_words(b"cold", weights="count.cvs")
