"""A server's limit ends any one piece of work, and the visitor goes on."""

import itertools
import threading
from types import SimpleNamespace

import pytest

import cowsbulls as cb
from cowsbulls.core import deadline
from cowsbulls.strategies.best import best
from cowsbulls.ui import ComparePanel, SolverPanel
from cowsbulls.ui.jobs import TooLong, limited
from cowsbulls.ui.panels import solver
from tests.ui.screen import Screen, Visit

STOPPED = "more than the 5 s that this server allows"
QUICK = "This is a quick guess"


@pytest.fixture
def clock(monkeypatch):
    """A limit of 5 s, and a clock that moves on by `step` whenever the work looks at it."""
    clock = SimpleNamespace(now=0, step=0, looks=0)

    def monotonic():
        clock.now, clock.looks = clock.now + clock.step, clock.looks + 1
        return clock.now

    monkeypatch.setenv("COWSBULLS_WORK_SECONDS", "5")
    monkeypatch.setattr(deadline, "time", SimpleNamespace(monotonic=monotonic))
    return clock


@pytest.fixture
def words(request):
    """A list of the test's own, so that no cache has its answers."""
    secrets = cb.word_list().secrets
    return cb.WordList(secrets[:: len(request.node.name) % 3 + 2][len(request.node.name) :])


@pytest.mark.parametrize("strategy", ["advanced", "entropy", "likely", "best"])
def test_a_slow_solver_move_gives_way_to_a_quick_guess(clock, words, strategy):
    clock.step = 10
    screen, secret = Screen(SolverPanel(words, strategy=strategy)), words.secrets[-1]
    assert QUICK in screen.text
    assert screen.asked == cb.guess_hint(cb.start(words))
    for _ in range(12):
        if not screen.panel.position.solved:
            screen.reply(*cb.score(screen.asked, secret))
    assert "Found in" in screen.text


def test_a_move_within_the_limit_is_the_strategys_own(clock, words):
    screen = Screen(SolverPanel(words, strategy="minimax"))
    assert screen.asked == cb.find_strategy("minimax")(cb.start(words))
    assert QUICK not in screen.text


def test_a_search_that_is_stopped_leaves_no_thread(clock, words):
    clock.step = 1
    with pytest.raises(TooLong), limited():
        best(cb.start(words))
    assert not [t for t in threading.enumerate() if t.name.startswith("cowsbulls-search")]


def test_a_strategy_of_ones_own_is_really_ended(clock):
    ended, clock.step = threading.Event(), 3

    def endless(position):
        try:
            for _ in itertools.count():
                pass
        finally:
            ended.set()

    assert QUICK in Screen(SolverPanel(strategy=endless)).text
    assert ended.wait(30)


def test_a_hint_that_is_stopped_is_not_counted(clock, words):
    visit = Visit(words=words)
    game = visit.tab("Game")
    game.act("hint")
    clock.step = 10
    for _ in range(2):  # a letter may come first
        before = list(visit.visitor.game.hints)
        game.act("hint")
    assert STOPPED in game.text
    assert visit.visitor.game.hints == before
    game.play(visit.secret)
    assert visit.visitor.game.over


def stopped_then_done(screen, clock, done):
    assert STOPPED in screen.text
    assert not done()
    clock.step = 0
    screen.press("Try again")
    assert STOPPED not in screen.text
    assert done()


def test_a_review_is_stopped_and_can_be_tried_again(clock, words):
    visit = Visit(words=words)
    game = visit.tab("Game")
    game.play(next(word for word in words if word != visit.secret), visit.secret)
    stored, clock.step = dict(visit.storage), 10
    game.act("drawer", name="review", open="yes")
    stopped_then_done(game, clock, lambda: game.panel._review().value)
    assert visit.storage == stored


def test_data_is_stopped_and_can_be_tried_again(clock, words):
    visit = Visit(words=words)
    assert visit.tab("Solver").asked
    clock.step = 10
    data = visit.tab("Data")
    stopped_then_done(data, clock, lambda: data.page.select("img"))


def test_repairs_are_stopped_and_can_be_tried_again(clock, monkeypatch):
    monkeypatch.setattr(solver, "repairs", lambda game: deadline.check_time() or cb.repairs(game))
    screen = Screen(SolverPanel(cb.start().after("cold", 3, 0).after("fish", 3, 0)))
    assert screen.asked
    clock.step = 10
    screen.press("Repairs")
    stopped_then_done(screen, clock, lambda: "Pick what happened" in screen.text)


def test_a_late_move_after_a_wrong_reply_builds_no_list_again(monkeypatch):
    words = cb.WordList(f"甲乙丙{chr(0x6000 + number)}" for number in range(80))
    position = cb.start(words).after(words.secrets[0], 0, 0)
    for guess in words.secrets[1:55]:
        position = position.after(guess, 3, 0)
    screen, built, real = Screen(SolverPanel(position)), [], cb.WordList.__init__
    guess = screen.asked
    monkeypatch.setattr(cb.WordList, "__init__", lambda *a, **k: built.append(real(*a, **k)))
    screen.reply(3, 0)
    assert screen.asked != guess
    assert (len(screen.panel.position.turns), len(built)) == (56, 0)


def test_a_comparison_is_stopped_and_can_be_run_again(clock, words):
    screen, clock.step = Screen(ComparePanel(words)), 10
    screen.submit("run", simple="on")
    assert STOPPED in screen.text
    assert "fewer strategies" in screen.text
    clock.step = 0
    screen.submit("run", simple="on")
    assert STOPPED not in screen.text
    assert screen.panel.results.rows() == cb.compare("simple", words).rows()
    clock.step = 10
    screen.press("Download")
    assert STOPPED in screen.text
    assert not [message for message, _ in screen.sent if "download" in message]


def test_reading_a_file_is_stopped_and_can_be_tried_again(clock):
    settings = Visit().tab("Settings")
    settings.act("draft", game="custom", changed="game")
    clock.step = 10
    settings.upload("upload", "mine.txt", b"cold\nfish\nbond\n")
    stopped_then_done(settings, clock, lambda: "3 words kept" in settings.text)


@pytest.mark.parametrize("form", ["{}\n", "{},1\n", "*{} - a gloss\n", '["{}"],\n'])
def test_a_long_file_is_stopped_on_the_way(clock, form):
    clock.step = 1
    with pytest.raises(TooLong), limited():
        cb.read_words("".join(map(form.format, cb.word_list().secrets * 5)).encode())
    assert clock.looks == 7


def test_compiling_does_not_count(clock):
    with limited():
        with deadline.off_the_clock():
            clock.now += 100
            deadline.check_time()
        deadline.check_time()
        clock.now += 6
        with pytest.raises(deadline.OutOfTime):
            deadline.check_time()
