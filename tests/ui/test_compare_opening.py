"""What Compare shows when it is opened, also by a new kernel."""

import pytest

import cowsbulls as cb
from cowsbulls.ui import ComparePanel
from tests.ui.screen import Screen, Visit

SMALL = cb.WordList(["bond", "cold", "cord", "fish", "mint"])


def reloaded(visit, words=None):
    again = Visit(dict(visit.storage), words)
    again.draft = visit.draft
    return again.tab("Compare")


def ticked(screen):
    return [box["name"] for box in screen.page.select("[type=checkbox][checked]")]


def test_it_opens_with_its_results_and_comes_back_as_it_was():
    visit = Visit()
    assert visit.app.compare.results is None
    screen = visit.tab("Compare")
    assert "Best PATS 9,314" in " ".join(screen.page.get_text(" ").split())
    screen.submit("run", simple="on", minimax="on")
    screen.submit("trace", word="bond")
    again = reloaded(visit)
    assert ticked(again) == ["simple", "minimax"]
    assert again.panel.results.summary.total.tolist() == [11158, 9803]
    assert "Minimax: " in again.text and "must be repeated" not in again.text


def test_a_slow_run_keeps_its_ticks_and_asks_to_be_repeated():
    visit = Visit(words=SMALL)
    screen = visit.tab("Compare")
    screen.submit("run", random="on")
    assert "Download" in screen.text
    again = reloaded(visit, SMALL)
    assert ticked(again) == ["random"] and again.panel.results is None
    assert "the run must be repeated" in again.text


@pytest.mark.parametrize(
    "arguments",
    [
        {"source": cb.word_list("digits")},
        {"source": cb.word_list(length=3)},  # Best would have to search
        {"source": SMALL, "strategies": [lambda position: position.candidates[0]]},
    ],
)
def test_a_run_that_may_be_slow_waits_to_be_asked(arguments):
    screen = Screen(ComparePanel(**arguments))
    screen.act("seen", alone=True)
    assert "Download" not in screen.text and "must be repeated" not in screen.text


def test_a_refusal_stands_beside_its_control():
    visit = Visit(words=SMALL)
    screen = visit.tab("Compare")
    screen.submit("run")
    assert "Tick at least one" in screen.page.select_one("form[data-action=run]").get_text()
    settings = visit.tab("Settings")
    settings.upload("import", "notes.json", b"{}")
    assert "cannot be opened" in settings.page.select_one("[data-key=data]").get_text()


def test_a_run_that_begins_while_the_page_is_drawn_does_not_break_it(monkeypatch):
    monkeypatch.setattr(ComparePanel, "_play_all", lambda panel, run: run.cancel.wait(30))
    panel = ComparePanel(SMALL)
    view = panel._view

    def overtaken():
        seen = view()
        if seen["run"]:
            seen["run"].begun.append("simple")
        return seen

    monkeypatch.setattr(panel, "_view", overtaken)
    with panel._visitor.lock:
        panel._start()
        panel._redraw()
    panel.close()
    assert "Getting ready" in panel._html
