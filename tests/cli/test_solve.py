import json

import pytest
from click.testing import CliRunner

from cowsbulls.cli import main
from cowsbulls.core.position import Position
from cowsbulls.lists.builtin import word_list
from cowsbulls.strategies.best import best
from tests import naive

FOUR = "bond cold fish mint"


@pytest.fixture
def solve(tmp_path):
    def run(line, words=None):
        args = ["solve", "--strategy", "entropy", *line.split()]
        if words:
            path = tmp_path / "words.txt"
            path.write_text("\n".join(words.split()), encoding="utf-8")
            args += ["--words", str(path)]
        return CliRunner().invoke(main, args)

    return run


def test_candidates_and_guess_on_the_built_in_list(solve):
    secrets = word_list().secrets
    left = naive.candidates(secrets, [("sate", (0, 2)), ("rein", (1, 1))], "no")
    result = solve("SATE=0/2 rein=1/1 --json")
    guess = naive.choose("entropy", secrets, left, "no")
    assert result.exit_code == 0
    assert json.loads(result.stdout) == {"candidates": left, "guess": guess, "repairs": []}


def test_the_filter_scores_the_right_way_round(solve):
    result = solve("bond=2/0 --repeats every --json", "bond book cold")
    assert json.loads(result.stdout)["candidates"] == ["book", "cold"]


def test_one_slip(solve):
    result = solve("cold=2/0 fish=0/0 mint=0/0 --json", FOUR)
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["candidates"], answer["guess"]) == (1, [], None)
    repair = {"kind": "reply", "candidates": ["bond"], "turn": 3, "cows": 1, "bulls": 0}
    assert repair in answer["repairs"]
    plain = solve("cold=2/0 fish=0/0 mint=0/0", FOUR)
    assert plain.exit_code == 1
    assert "If MINT (turn 3) was 1/0: BOND" in plain.stdout
    assert "To play on" in plain.stdout


def test_a_secret_that_is_not_on_the_list(solve):
    result = solve("cold=0/0", "cold cord ward word")
    assert result.exit_code == 1
    assert result.stdout.startswith("No word fits")


def test_a_file_keeps_its_words_with_repeated_letters_in_reserve(solve):
    result = solve("bond=2/0 cold=1/0 --json", "bond book cold")
    repair = {"kind": "repeats", "candidates": ["book"], "repeats": "every"}
    assert repair in json.loads(result.stdout)["repairs"]
    assert "(--repeats every): BOOK" in solve("bond=2/0 cold=1/0", "bond book cold").stdout


def test_swapped_and_unlisted(solve):
    assert "swapped throughout: BOND" in solve("cold=0/2", FOUR).stdout
    words = word_list()
    wide = min(words.accepted.difference(words.secrets))
    result = solve(f"{wide}=4/0 --json")
    assert result.exit_code == 1
    assert {"kind": "unlisted", "candidates": [wide]} in json.loads(result.stdout)["repairs"]


@pytest.mark.parametrize(
    ("secret", "rule", "slip", "told"),
    [
        ("grey", "every", None, "GREY is not among"),
        ("tree", "once", None, "TREE has a repeat"),
        ("brie", "every", 2, "(turn 2) scores"),
    ],
)
def test_playing_on_finds_the_word_and_names_what_happened(solve, secret, rule, slip, told):
    turns, guess = [], None
    while guess != secret:
        result = solve(f"{' '.join(turns)} --play-on --json")
        assert result.exit_code == 0 and len(turns) < 14
        answer = json.loads(result.stdout)
        guess = answer["guess"]
        cows, bulls = naive.score(guess, secret, rule)
        if len(turns) + 1 == slip:
            bulls += -1 if bulls else 1
        turns.append(f"{guess}={cows}/{bulls}")
    assert secret in answer["candidates"] and answer["widened_at"] < len(turns)
    assert "looking further" in solve(f"{' '.join(turns[:-1])} --play-on").stdout
    assert told in solve(f"{' '.join(turns)} --play-on").stdout


def test_playing_on_changes_nothing_while_a_word_fits(solve):
    plain = json.loads(solve("sate=0/2 --json").stdout)
    more = {"widened_at": None, "unsayable": 0}
    assert json.loads(solve("sate=0/2 --play-on --json").stdout) == plain | more


def test_only_playing_on_takes_a_repeated_letter(solve):
    assert "--play-on" in solve("tree=3/1").stderr
    assert solve("jinx=0/4 tree=1/0").exit_code == 2
    assert "TREK" in solve("tree=3/1 --play-on").stdout
    assert solve("cold=3/1 --play-on").exit_code == solve("tr33=1/0 --play-on").exit_code == 2


def test_playing_on_with_a_file(solve):
    result = solve("bond=2/0 cold=1/0 fish=0/0 --play-on --json", "bond book cold fish")
    assert "book" in json.loads(result.stdout)["candidates"]
    result = solve("bond=0/3 cold=0/3 --play-on --json", FOUR)
    assert (result.exit_code, json.loads(result.stdout)["guess"]) == (1, None)


def test_a_won_game(solve):
    result = solve("cold=2/0 bond=4/0 --json", FOUR)
    assert json.loads(result.stdout) == {"candidates": ["bond"], "guess": "bond", "repairs": []}
    assert solve("cold=2/0 bond=4/0", FOUR).stdout == "Solved: BOND, in 2 turns.\n"


def test_plain_output(solve):
    assert solve("cold=0/0", FOUR).stdout == "2 words fit:\n  FISH MINT\nNext guess: FISH\n"


def test_best_is_the_default_and_a_wait_for_compiling_is_explained(monkeypatch):
    monkeypatch.setattr("cowsbulls.strategies.best.search_is_compiled", lambda: False)
    start = Position.replay(word_list())
    on_tree = CliRunner().invoke(main, ["solve", "--json"])
    assert (json.loads(on_tree.stdout)["guess"], on_tree.stderr) == (best(start), "")
    off_tree = CliRunner().invoke(main, ["solve", "jinx=1/1", "--json"])
    assert json.loads(off_tree.stdout)["guess"] == best(start.after("jinx", 1, 1))
    assert "Compiling" in off_tree.stderr


def test_a_strategy_from_a_module(solve):
    result = solve("--strategy cowsbulls.strategies.simple:simple --game digits --json")
    assert json.loads(result.stdout)["guess"] == "0123"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("tale=3/1", "swapped?"),
        ("cold=3/1", "no other place"),
        ("cold=3/2", "only 4 places"),
        ("cold=-1/0", "below zero"),
        ("cold", "GUESS=COWS/BULLS"),
        ("cold=a/b", "GUESS=COWS/BULLS"),
        ("cold=1/0 colder=1/0", "Turn 2"),
        ("noon=1/0", "repeats N"),
        ("cold=4/0 bond=2/0", "ended with COLD"),
        ("--strategy nonesuch", "nonesuch"),
    ],
)
def test_bad_input(solve, line, message):
    result = solve(f"{line} --json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_strategy_that_prints_does_not_spoil_the_json(tmp_path, monkeypatch):
    source = "print('loaded')\ndef first(p):\n    print('asked')\n    return p.candidates[0]\n"
    (tmp_path / "chatty.py").write_text(source, "utf-8")
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["solve", "--strategy", "chatty:first", "--json"])
    assert json.loads(result.stdout)["guess"] == "abed" and "asked" in result.stderr
