import json

import pytest
from click.testing import CliRunner

from cowsbulls.cli import main
from cowsbulls.lists.builtin import word_list


def words(*arguments):
    return CliRunner().invoke(main, ["words", *map(str, arguments)], color=True)


@pytest.fixture
def file(tmp_path):
    def write(text, encoding="utf-8"):
        path = tmp_path / "list.txt"
        path.write_bytes(text.encode(encoding))
        return path

    return write


def test_json_has_the_words_and_what_was_left_out(file):
    result = words(file("word\nFish\ncold\nit's\n"), "--json")
    assert json.loads(result.stdout) == {
        "words": ["cold", "fish"],
        "skipped": [
            {"line": 1, "text": "word", "why": "a header"},
            {"line": 4, "text": "it's", "why": "a character that is not a letter"},
        ],
    }
    assert "header" in result.stderr


def test_standard_output_is_a_clean_list(file):
    result = words("--words", file("fish\ncold\n" + "colder\n" * 12))
    assert result.stdout == "cold\nfish\n"
    assert "Kept 2 words and left out 12." in result.stderr
    assert 'line 3: "colder"' in result.stderr
    assert "and 2 more" in result.stderr


def test_with_no_file_it_shows_the_built_in_list():
    assert words("--length", 3).stdout.split() == list(word_list(length=3).secrets)
    codes = json.loads(words("--game", "mastermind", "--json").stdout)
    assert (len(codes["words"]), codes["skipped"]) == (6**4, [])


def test_the_options_settle_an_ambiguous_file(file):
    path = file("ЗИМА,ЛЕТО\nРЕКА,МОРЕ\n", "cp1251")
    assert "--encoding cp1251" in words(path, "--column", "2").stderr
    assert "--column 2" in words(path, "--encoding", "cp1251").stderr
    assert words(path, "--encoding", "cp1251", "--column", "2").stdout == "лето\nморе\n"


@pytest.mark.parametrize("flags", [[], ["--json"]])
@pytest.mark.parametrize("text", ["cold\n\x1b[2Jx\x9b\n", "\x1b[2Jx\x9b", "\x1b[2J,n\x9b\ncold,1"])
def test_control_characters_never_reach_the_terminal(file, text, flags):
    output = words(file(text), *flags).output
    assert "[2J" in output
    assert output.replace("\n", "").isprintable()


def test_bad_input_exits_with_2(file, tmp_path):
    path = file("")
    for arguments, message in [
        ([path], "empty"),
        ([tmp_path / "missing.txt"], "Cannot read"),
        ([path, "--words", path], "once"),
        ([path, "--game", "digits"], "--game"),
    ]:
        result = words(*arguments)
        assert (result.exit_code, result.stdout) == (2, "")
        assert message in result.stderr


def test_a_note_names_its_flag(file):
    path = file("3\nbarn/S\nNATO\nmint/S\n")
    assert "Use --skip-capitalised." in words(path).stderr
    assert words(path, "--skip-capitalised").stdout == "barn\nmint\n"


def test_weights_come_from_a_column_or_a_file_for_any_list(file):
    path = file("word;count\ncold;1.200\nfish;0,5\n")
    for arguments in ([path, "--weights", "count"], [path, "--weights", path], ["--weights", path]):
        weights = json.loads(words(*arguments, "--json").stdout)["weights"]
        assert {word: n for word, n in weights.items() if n} == {"cold": 1200, "fish": 0.5}
    assert len(weights) == len(word_list())
