import csv
import io
import math

import pandas as pd
import pytest
from matplotlib.figure import Figure

import cowsbulls as cb
from cowsbulls.analysis.game_tables import csv_file, to_csv
from cowsbulls.core.errors import IllegalGuess, StrategyError

# BOND splits these 2, 1, 1.
START = cb.start(cb.WordList(["band", "bond", "fond", "quit"]))
STUCK = START.after("bond", 1, 1).after("quit", 0, 0)


def test_turn_table():
    table = cb.turn_table(START.after("bond", 3, 0).after("fond", 4, 0))
    assert table.to_dict("list") == {
        "turn": [1, 2],
        "guess": ["bond", "fond"],
        "cows": [3, 4],
        "bulls": [0, 0],
        "before": [4, 2],
        "after": [2, 1],
        "eliminated": [0.5, 0.5],
        "expected_bits": [1.5, 1.0],
        "actual_bits": [1.0, 1.0],
    }
    assert cb.turn_table(START).dtypes.equals(table.dtypes)


def test_tables_with_no_word_left():
    first, second = cb.turn_table(STUCK).itertuples()
    assert (first.after, first.eliminated, first.expected_bits) == (0, 1, 1.5)
    assert all(map(math.isnan, (first.actual_bits, second.eliminated, second.expected_bits)))
    assert cb.split_table(STUCK, "bond").empty
    assert cb.guess_table(STUCK).empty
    assert cb.guess_table(STUCK, ["bond"]).empty


def test_split_table():
    assert cb.split_table(START, "BOND").values.tolist() == [
        [0, 0, 1, 0.25, "quit", 2],
        [3, 0, 2, 0.5, "band, fond", 1],
        [4, 0, 1, 0.25, "bond", 2],
    ]


def test_guess_table():
    assert cb.guess_table(START, ["bond", "zyxw"]).values.tolist() == [
        ["bond", True, 3, 2, 1.5, 1.5],
        ["zyxw", False, 1, 4, 4.0, 0.0],
    ]
    assert cb.guess_table(START, count=3)["guess"].tolist() == ["band", "fond", "bond"]
    assert cb.guess_table(START, count=None)["guess"].tolist() == ["band", "fond", "bond", "quit"]
    assert cb.guess_table(START.after("quit", 0, 0), count=None)["parts"].tolist() == [3, 3, 2, 1]
    with pytest.raises(IllegalGuess):
        cb.guess_table(START, ["toolong"])
    with pytest.raises(StrategyError, match="simple does not"):
        cb.guess_table(START, strategy="simple")


def test_csv_keeps_text_as_text():
    frame = pd.DataFrame(
        {"=name": ["=1+1", "-2+3", " @now", "0123", 'a"b,'], "n": [-1, 0, 1, 2, 3]}
    )
    rows = list(csv.reader(io.StringIO(to_csv(frame)), quoting=csv.QUOTE_NONNUMERIC))
    assert rows == [
        ["'=name", "n"],
        ["'=1+1", -1],
        ["'-2+3", 0],
        ["' @now", 1],
        ["0123", 2],
        ['a"b,', 3],
    ]
    assert frame.iloc[0, 0] == "=1+1"


def test_a_download_says_what_each_count_means():
    table = cb.turn_table(START.after("bond", 3, 0))
    assert csv_file(table).startswith(b'"turn","guess","cows","bulls"')
    assert csv_file(table, by_place=True).startswith(b'"turn","guess","right_place","wrong_place"')
    results = cb.compare("simple", START.words)
    turns = next(data for name, data in results.files(by_place=True) if name == "turns.csv")
    assert pd.read_csv(io.BytesIO(turns))["right_place"].equals(results.turns["cows"])


def test_a_count_that_rises_has_no_share_and_no_bits():
    words = cb.WordList(["bond", "cold", "fish"], accepted=["bold", "bolt", "boys"])
    game = cb.account(cb.start(words).after("fish", 0, 0).after("cold", 3, 0).after("bold", 4, 0))
    table = cb.turn_table(game)
    assert table["after"].tolist() == [len(earlier.indices) for earlier in game.history()[1:]]
    assert table["after"][1] > table["before"][1]
    for column in ("eliminated", "actual_bits"):
        assert table[column].isna().tolist() == [False, True, False]
    lines = cb.plot_shrinkage(game, Figure().add_subplot()).lines
    assert [line.get_xdata()[0] for line in lines if line.get_label() == "Looking further"] == [2]
