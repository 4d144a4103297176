import json

import pytest
from click.testing import CliRunner

from cowsbulls.cli import main
from cowsbulls.core.position import Position
from cowsbulls.lists.builtin import word_list
from cowsbulls.strategies.registry import find_strategy

KEYS = {"guess", "cows", "bulls", "before", "after", "expected_bits", "actual_bits"}
KEYS |= {"best_guess", "skill", "luck", "skill_reason", "luck_reason", "estimated"}


def run(*args):
    return CliRunner().invoke(main, ["review", *map(str, args)])


def test_a_game_on_the_built_in_list():
    rows = json.loads(run("BOND", "sate", "cold", "bond", "--json").stdout)
    assert [set(row) for row in rows] == [KEYS] * 3
    assert [(row["cows"], row["bulls"]) for row in rows] == [(0, 0), (2, 0), (4, 0)]
    assert [row["before"] for row in rows] == [len(word_list()), rows[0]["after"], rows[1]["after"]]
    assert rows[0]["best_guess"] == find_strategy("best")(Position.replay(word_list()))


def test_plain_output_on_a_list_of_ones_own(tmp_path):
    path = tmp_path / "list.txt"
    path.write_text("bond\ncold\nfish\nmint\n", encoding="utf-8")
    output = run("bond", "cold", "bond", "--words", path).stdout
    assert "1. COLD  2 cows, 0 bulls  4 words -> 1" in output
    assert "Skill 100  Only one word was left, and you played it." in output
    assert output.splitlines()[-1].startswith("Best takes")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("bond", "Missing argument"),
        ("bond bond cold", "ended with BOND"),
        ("qzxv cold", "not in the word list"),
        ("bond colder", "needs 4"),
    ],
)
def test_bad_input(line, message):
    result = run(*line.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
