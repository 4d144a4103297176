import sys
import threading
import time

import pytest

import cowsbulls as cb
from cowsbulls.coach.forgive import play_on
from cowsbulls.core.errors import IllegalGuess, NoCandidates, StrategyError
from cowsbulls.strategies.playing import play_out
from cowsbulls.strategies.registry import STRATEGIES, find_strategy
from cowsbulls.strategies.running import ask
from cowsbulls.strategies.traits import name_of
from tests import naive

START = cb.start(cb.WordList(["band", "bond", "fond", "quit"]))
LATER = START.after("quit", 0, 0)


def test_the_menu_starts_with_the_featured_and_names_agree():
    featured = [name for name, entry in STRATEGIES.items() if entry.featured]
    assert list(STRATEGIES)[:4] == featured == ["simple", "advanced", "best", "surest"]
    assert [name_of(find_strategy(name)) for name in STRATEGIES] == list(STRATEGIES)


def test_an_unknown_name_gets_a_suggestion_and_imports_nothing():
    with pytest.raises(StrategyError, match="Did you mean entropy"):
        find_strategy("entropi")
    with pytest.raises(StrategyError, match="There is no strategy"):
        find_strategy("cowsbulls.strategies.simple:simple")


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (lambda: 1 / 0, r"ZeroDivisionError: division by zero \(test_running.py, line \d+\)"),
        (sys.exit, "SystemExit"),
        (lambda: None, "returned None"),
        (lambda: ["bond"], "not a word"),
        (lambda: "", "empty word"),
        (lambda: "bonds", "BONDS has 5 letters"),
        (lambda: "book", "BOOK repeats O"),
        (lambda: "sate", "SATE is not in the word list"),
        (lambda: START.after("mesh", 4, 0).require_candidates(), "No word fits"),
    ],
)
def test_a_failure_names_the_strategy_the_position_and_the_cause(move, cause):
    def mine(position):
        return move()

    with pytest.raises(StrategyError, match=f"mine failed after quit=0/0 .*{cause}"):
        ask(mine, LATER)


def test_a_guess_is_normalised():
    assert ask(lambda position: " BOND", LATER) == "bond"


def test_with_no_candidates_only_a_forgiving_strategy_plays():
    stuck = LATER.after("bond", 0, 0)
    for strategy in (find_strategy("simple"), lambda position: position.candidates[0]):
        with pytest.raises(NoCandidates):
            ask(strategy, stuck)
    assert ask(play_on, stuck) in START.candidates


def test_going_round_in_circles_is_stopped():
    def seesaw(position):
        return ["quit", "band"][len(position.turns) % 2]

    with pytest.raises(StrategyError, match=r"seesaw failed after quit=0/0 .*….*never finishes"):
        play_out(seesaw, "bond", START)


def test_a_slow_but_sure_strategy_is_left_to_finish():
    words = cb.WordList(cb.word_list().secrets[:120])
    game = play_out(lambda p: words.secrets[len(p.turns)], words.secrets[-1], cb.start(words))
    assert len(game.turns) == 120


def test_a_move_that_never_returns_is_stopped(monkeypatch):
    stopped = threading.Event()

    def spin(position):
        try:
            while True:
                time.sleep(0.001)
        finally:
            stopped.set()

    monkeypatch.setenv("COWSBULLS_MOVE_SECONDS", "0.2")
    with pytest.raises(StrategyError, match=r"spin failed at the start .* move in 0\.2 s"):
        ask(spin, START)
    assert stopped.wait(10)


def test_without_a_limit_the_strategy_runs_in_the_callers_thread():
    threads = []
    ask(lambda _: threads.append(threading.get_ident()) or "bond", START, move_seconds=float("inf"))
    assert threads == [threading.get_ident()]


@pytest.mark.parametrize("limit", ["soon", "0", "-1", "nan"])
def test_a_bad_limit_is_refused(monkeypatch, limit):
    monkeypatch.setenv("COWSBULLS_MOVE_SECONDS", limit)
    with pytest.raises(StrategyError, match="COWSBULLS_MOVE_SECONDS must be"):
        ask(lambda position: "bond", START)


@pytest.mark.parametrize(("secret", "cause"), [("sate", "not one of"), ("quit", "does not fit")])
def test_play_out_needs_a_secret_that_fits(secret, cause):
    with pytest.raises(IllegalGuess, match=cause):
        play_out(find_strategy("simple"), secret, LATER)


def test_play_out_takes_a_name_and_needs_no_position():
    assert play_out("entropy", "bond") == play_out(find_strategy("entropy"), "bond", cb.start())
    games = [play_out("random", "bond", seed=seed) for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


def test_a_strategy_with_a_memory_keeps_up_with_a_person():
    mine, start = naive.OwnCandidates(), cb.start()
    deep = start.after("sate", 0, 1).after("lord", 1, 1)
    slip = start.after("sate", 0, 2)
    # In mid-game, again, after a correction, one turn on, after an undo, and after another use.
    for position in (deep, deep, slip, slip.after("rein", 1, 1), slip):
        assert ask(mine, position) == position.candidates[-1]
    play_out(mine, "quiz")
    assert ask(mine, slip.after("rein", 1, 2)) == "near"


def test_a_game_played_in_order_asks_once_a_turn():
    seen = []

    def mine(position):
        seen.append(position)
        return position.candidates[0]

    for position in (START, LATER):
        ask(mine, position)
    assert seen == [START, LATER]


def test_chance_works_outside_a_comparison():
    for strategy in (find_strategy("random"), lambda p: cb.chance().choice(p.candidates)):
        guesses = {ask(strategy, LATER) for _ in range(60)}
        assert guesses == set(LATER.candidates) and {*map(type, guesses)} == {str}
