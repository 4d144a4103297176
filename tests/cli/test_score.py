import json

import pytest
from click.testing import CliRunner

from cowsbulls.cli import main


def run(line):
    return CliRunner().invoke(main, ["score", *line.split()])


@pytest.mark.parametrize(
    ("line", "cows", "bulls"),
    [
        ("noon note --repeats once", 2, 0),
        ("noon note --repeats every", 2, 2),
        ("EELS sale --repeats once", 1, 2),
        ("eels SALE", 1, 3),
        ("eels sale --repeats no", 1, 3),
        ("bond book", 2, 0),
        ("1122 1234 --game mastermind", 1, 1),
        ("1122 1234 --game mastermind --repeats every", 1, 3),
        ("1122 1234 --game digits", 1, 3),
        ("planets stapler", 1, 5),
        ("weiß WEIN", 3, 0),
    ],
)
def test_scores(line, cows, bulls):
    assert json.loads(run(f"{line} --json").stdout) == {"cows": cows, "bulls": bulls}


def test_plain_output_says_which_is_which():
    assert run("eels sale").stdout == "1 cow (right place), 3 bulls (wrong place)\n"


def test_unequal_lengths_are_bad_input():
    result = run("cold colder")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "same length" in result.stderr
