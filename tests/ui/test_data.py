import io
import threading
import zipfile

import pandas as pd
import pytest

import cowsbulls as cb
from cowsbulls.analysis import compare
from cowsbulls.core.errors import Cancelled
from cowsbulls.storage.links import challenge_code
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


def test_a_games_candidates_wait_to_be_asked_for():
    visit = Visit(link=challenge_code(cb.word_list(), "bond"))
    for guess in ("cold", "mint"):
        visit.screens["game"].submit("guess", word=guess)
    data = visit.tab("Data")
    assert len(cells(data, "Turn by turn")) == 2 and "BOND" not in data.text
    data.press("counts as a hint")
    assert "BOND" in data.text
    game = visit.tab("Game")
    game.press("Give up")
    assert "1 hint used" in game.text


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
    solver.reply(0, 0)
    data = Screen(DataPanel(solver.panel))
    assert cells(data, "Turn by turn")[0][4] == "0" and "nan" not in data.text
    assert "went wrong" not in data.text


def test_compare_runs_traces_and_downloads():
    screen = Screen(ComparePanel(cb.word_list("mastermind")))
    screen.submit("run")
    assert "Tick at least one" in screen.text
    screen.submit("run", simple="on", minimax="on")
    assert [row[2] for row in cells(screen, "Guesses needed")] == ["7,471", "5,801"]
    screen.submit("trace", word="1111")
    assert "Simple: 1 guess" in screen.text and screen.rows[-1] == ["1111", "4", "0"]
    screen.press("Download")
    assert screen.page.select_one(".cb-chart img")
    names = zipfile.ZipFile(io.BytesIO(screen.download[1])).namelist()
    assert {name.rpartition(".")[2] for name in names} == {"csv", "png", "svg"}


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
    screen = visit.tab("Compare")
    screen.submit("run", simple="on")
    assert endless.wait(30)
    assert '<progress value="0.25"' in screen.panel._html
    visit.screens["game"].act("guess", word="cats")
    assert len(visit.app.game.position.turns) == 1
    screen.act("cancel")
    assert "Cancelled." in screen.text


def test_a_server_caps_a_comparison(endless, monkeypatch):
    monkeypatch.setenv("COWSBULLS_WORK_SECONDS", "0.05")
    screen = Screen(ComparePanel())
    screen.submit("run", simple="on")
    assert "stops a comparison after 0.05 seconds" in screen.text
