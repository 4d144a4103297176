import io
import re
import threading
import zipfile

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cowsbulls as cb
from cowsbulls.analysis import compare
from cowsbulls.core.errors import Cancelled
from cowsbulls.ui import ComparePanel, DataPanel, SolverPanel
from tests.ui.screen import Screen, Visit


def cells(screen, table):
    rows = screen.page.select(f"table[aria-label='{table}'] tbody tr")
    return [[cell.text for cell in row(["th", "td"])] for row in rows]


def test_a_data_panel_follows_a_solver_live():
    solver = Screen(SolverPanel())
    data = Screen(DataPanel(solver.panel))
    solver.submit("strategy", strategy="advanced")
    solver.reply(0, 2)
    before, after = len(cb.word_list()), len(solver.panel.position.candidates)
    assert cells(data, "Turn by turn")[0][:6] == [
        *("SATE", "0", "2", f"{before:,}", f"{after}", f"{1 - after / before:.0%}")
    ]
    guesses = cells(data, "Guesses compared")
    assert guesses[0][0] == solver.asked.upper() and len(guesses) >= 5
    assert len(data.page.select(".cb-chart img")) == 2

    data.press("Download CSV")
    name, content = data.download
    frame = pd.read_csv(io.BytesIO(content))
    assert name.endswith(".csv") and frame[["guess", "after"]].values.tolist() == [["sate", after]]


def test_a_games_counts_and_candidates_wait_to_be_asked_for():
    visit = Visit()
    game = visit.tab("Game")
    game.play("cats", "dogs")
    left = visit.app.game.position.candidates
    data = visit.tab("Data")
    assert len(data.rows) == 2 and not data.page.select(".cb-chart, .cb-table, .cb-words")
    assert not re.search(rf"\b{len(left)} words?\b", data.text)
    data.press("Show the counts")
    assert cells(data, "Turn by turn")[1][4] == str(len(left)) and not data.page.select(".cb-words")
    data.press("counts as a hint")
    assert visit.secret.upper() in data.text
    visit.tab("Game").give_up()
    assert "1 hint used" in game.text


def counts_agree(solver, data):
    board = [row[3] for row in solver.rows]
    assert [f"{after:,}" for after in data.panel.table["after"]] == board
    return board


def test_data_follows_the_board_when_the_search_widens():
    visit = Visit()
    solver = visit.tab("Solver")
    for turn in ["pats00", "lode11", "ford20", "foil11", "bold30"]:
        solver.reply(int(turn[4]), int(turn[5]), own=turn[:4])
    data = visit.tab("Data")
    board = counts_agree(solver, data)
    assert "0" not in board and f"{board[-1]} word" in data.page.select_one(".cb-lead").text
    assert [row[4] for row in cells(data, "Turn by turn")] == board
    assert cells(data, "Turn by turn")[3][0] == "FOIL*" and "widened" in data.text
    data.submit("what_if", word="cold")
    assert len(data.page.select(".cb-chart img")) == 2
    data.press("Download CSV")
    assert [f"{n:,}" for n in pd.read_csv(io.BytesIO(data.download[1]))["after"]] == board


def test_a_win_on_a_rare_word_counts_the_same_in_both():
    solver = Screen(SolverPanel(strategy="simple"))
    data = Screen(DataPanel(solver.panel, _shown=False))
    solver.reply(0, 0, own="sate")
    solver.reply(4, 0, own="vlog")
    assert counts_agree(solver, data)[-1] == "1"


SMALL = cb.WordList(
    ["bond", "cold", "cord", "fish", "mint", "stop", "pots", "ward"], accepted=["bold", "wart"]
)


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from("rrrcu"), *[st.integers(0, 4)] * 3), max_size=10))
def test_the_board_and_data_always_agree(steps):
    solver = Screen(SolverPanel(SMALL, strategy="simple"))
    data = Screen(DataPanel(solver.panel, _shown=False))
    for kind, cows, bulls, turn in steps:
        if kind == "u":
            solver.act("undo")
        elif kind == "c":
            solver.act("reply", turn=str(turn), cows=str(cows), bulls=str(bulls % 3))
        elif solver.page.select_one(".cb-ask"):
            solver.reply(cows, bulls % 3)
        assert "went wrong" not in solver.text
        counts_agree(solver, data)


def test_what_if_never_calls_a_poor_guess_the_best():
    solver = Screen(SolverPanel(strategy="simple"))
    solver.reply(1, 0)
    data = Screen(DataPanel(solver.panel))
    data.submit("what_if", word="cold")
    assert "COLD beside ACHY" in data.text and "beside the Solver’s next guess" in data.text
    assert "best" not in data.text


def test_downloads_mean_the_same_under_either_names():
    visit = Visit(words=SMALL)
    visit.tab("Settings").submit("look", classic="on")
    visit.tab("Solver").reply(2, 0, own="cold")
    data, lab = visit.tab("Data"), visit.screens["compare"]
    data.press("Download CSV")
    ours = pd.read_csv(io.BytesIO(data.download[1]))
    visit.tab("Compare").submit("run", simple="on")
    lab.press("Download")
    archive = zipfile.ZipFile(io.BytesIO(lab.download[1]))
    assert {name.rpartition(".")[2] for name in archive.namelist()} == {"csv", "png", "svg"}
    theirs = pd.read_csv(archive.open("turns.csv"))
    assert ours[["right_place", "wrong_place"]].values.tolist() == [[2, 0]]
    assert theirs[["right_place", "wrong_place"]].values.tolist()[0] == [4, 0]


def test_what_if_sets_a_word_beside_the_best_guess():
    visit = Visit()
    best = visit.tab("Solver").asked.upper()
    data = visit.tab("Data")
    data.submit("what_if", word="quiz")
    largest = max(map(len, cb.start().partition("quiz").values()))
    mine, theirs = cells(data, "Guesses compared")[:2]
    assert (mine[0], mine[3], theirs[0]) == ("QUIZ", f"{largest:,}", best)


def test_data_stands_when_no_word_fits():
    solver = Screen(SolverPanel(cb.WordList(["cold", "cord"])))
    solver.reply(0, 0, own="cold")
    solver.reply(0, 0, own="cord")
    data = Screen(DataPanel(solver.panel))
    assert cells(data, "Turn by turn")[1][4] == "0" and "nan" not in data.text
    assert "went wrong" not in data.text


def test_compare_runs_and_traces():
    screen = Screen(ComparePanel(cb.word_list("mastermind")))
    screen.submit("run")
    assert "Tick at least one" in screen.text
    screen.submit("run", simple="on", minimax="on")
    assert [row[2] for row in cells(screen, "Guesses needed")] == ["7,471", "5,801"]
    screen.submit("trace", word="1111")
    assert "Simple: 1 guess" in screen.text and screen.rows[-1] == ["1111", "4", "0"]
    assert screen.page.select_one(".cb-chart img")


@pytest.fixture
def endless(monkeypatch):
    started = threading.Event()

    def run(names, words, progress, cancel):
        progress(names[0], 1, 4)
        started.set()
        assert cancel.wait(30)
        raise Cancelled

    monkeypatch.setattr(compare, "compare", run)
    return started


def test_compare_shows_progress_and_can_be_cancelled_while_play_goes_on(endless):
    visit = Visit()
    visit.app.compare.strategies = ["simple"]
    screen = visit.tab("Compare")
    assert endless.wait(30)
    assert '<progress value="0.25"' in screen.panel._html
    visit.screens["game"].act("guess", word="cats")
    assert len(visit.app.game.position.turns) == 1
    screen.act("cancel")
    assert "Cancelled." in screen.text


def test_data_shows_each_candidates_chance():
    words = cb.WordList(["bond", "cold", "fish", "mint"], weights={"cold": 15000, "mint": 5000})
    data = Screen(DataPanel(cb.start(words.with_weights({**words.weights, "fish": 1}))))
    shown = data.page.select_one(".cb-words").text.split()
    assert shown == ["COLD", "75%", "MINT", "25%", "FISH", "<0.1%", "BOND", "0%"]


def test_a_comparison_goes_when_only_the_weights_change(monkeypatch):
    words = cb.WordList(["bond", "cold", "fish"], weights={"cold": 1})
    screen = Screen(panel := ComparePanel(words))
    screen.submit("run", simple="on")
    assert "Weighted mean" in screen.text and panel._read_results() is not None
    monkeypatch.setattr(panel._visitor, "words", lambda: words.with_weights({"fish": 1}))
    assert panel._read_results() is None
