"""The life of kernels: the cap, each way a seat ends, and what the tab hears."""

import contextlib
import shutil
import signal
import time
from pathlib import Path

import psutil
import pytest

from tests.server.visitor import Visitor
from tests.serving import is_running, serving, wait_until, write_notebook

pytestmark = pytest.mark.slow


def facts(visitor):
    return visitor.widgets[visitor.widget("facts")]["facts"]


def test_the_cap_holds_in_a_rush_and_the_queue_keeps_its_order(toy):
    with serving("--max-kernels", "2", notebook=toy) as server, contextlib.ExitStack() as stack:
        crowd = [stack.enter_context(Visitor(server.url)) for _ in range(12)]
        assert [visitor.news() for visitor in crowd] == ["starting"] * 2 + ["full"] * 10
        first, second, impatient, third = crowd[:4]
        first.enter().send(first.widget("count"), {})
        assert second.enter().widgets[second.widget("count")]["count"] == 0
        assert {k.pid for k in server.kernels()} == {facts(first)["pid"], facts(second)["pid"]}

        impatient.leave()
        first.leave()
        third.enter()
        assert {k.pid for k in server.kernels()} == {facts(second)["pid"], facts(third)["pid"]}

        # Some of these leave the queue, and some while their kernel starts.
        stack.close()
        with Visitor(server.url) as late:
            late.enter()
            assert len(server.kernels()) <= 2
        assert server.complaints == []


def test_a_ticket_keeps_a_seat_or_a_place_in_the_queue_for_a_while(toy):
    brief = "from cowsbulls.server import seats; seats.KEEP_SECONDS = 3"
    with (
        serving("--max-kernels", "1", notebook=toy, first=brief) as server,
        contextlib.ExitStack() as stack,
    ):

        def arrive(ticket):
            return stack.enter_context(Visitor(server.url, ticket))

        seated, next_in, last = arrive("a"), arrive("b"), arrive("c")
        assert [v.news() for v in (seated, next_in, last)] == ["starting", "full", "full"]
        next_in.leave()
        next_in = arrive("b")
        seated.leave()
        wait_until(lambda: not server.kernels(), "the kernel to go")
        seated = arrive("a")
        assert [seated.news(), seated.news()] == ["starting", "ready"]

        # Over a link that has gone silent, the old socket is still open.
        again = arrive("a")
        assert (again.news(), seated.news()) == ("starting", "left")
        again.leave()
        assert [next_in.news(), next_in.news()] == ["full", "starting"]
        assert len(server.kernels()) <= 1


def test_an_idle_kernel_is_culled_and_one_in_use_is_not(toy):
    with (
        serving("--idle-minutes", "0.05", "--max-kernels", "2", notebook=toy) as server,
        Visitor(server.url) as player,
    ):
        toy_widget = player.enter().widget("count")
        kernel = psutil.Process(facts(player)["pid"])
        until = time.monotonic() + 4
        wait_until(lambda: player.send(toy_widget, {}) and time.monotonic() > until, "4 s")
        assert is_running(kernel)
        assert player.news() == "idle"
        wait_until(lambda: not is_running(kernel), "the idle kernel to go")


def test_the_temporary_folder_may_vanish(toy, tmp_path):
    (tmp_path / "list.txt").write_text("cold\nwarm\n", encoding="utf-8")
    (temporary := tmp_path / "tmp").mkdir()
    options = ("--words", tmp_path / "list.txt", "--max-kernels", "1")
    with serving(*options, notebook=toy, env={"TMPDIR": str(temporary)}) as server:
        with Visitor(server.url) as first:
            served = facts(first.enter())["served"]
            shutil.rmtree(temporary)
            first.send(first.widget("count"), {})
            assert first.widgets[first.widget("count")]["count"] == 1
        with Visitor(server.url) as second:
            assert facts(second.enter())["served"] == served
            assert Path(facts(second)["IPYTHONDIR"]).parent == temporary
        assert server.complaints == []


# Windows cannot send these signals to one process.
@pytest.mark.parametrize("name", [] if psutil.WINDOWS else ["SIGINT", "SIGTERM"])
def test_stopping_leaves_nothing(toy, tmp_path, name):
    # With an empty cache, the warm-up is still compiling when the signal comes.
    env = dict.fromkeys(("COWSBULLS_CACHE", "NUMBA_CACHE_DIR"), str(tmp_path))
    with serving(notebook=toy, warm_up=True, env=env) as server, Visitor(server.url) as playing:
        (warm_up,) = server.children("warmup")
        wait_until(lambda: warm_up.nice() == 19, "the warm-up to give way")
        scratch = Path(facts(playing.enter())["IPYTHONDIR"])
        with Visitor(server.url) as arriving:
            assert arriving.news() == "starting"
            children = server.children()
            server.process.send_signal(getattr(signal, name))
            assert server.process.wait(30) == 0
            assert playing.news() == "stopped"
        assert [child for child in children if is_running(child)] == []
        assert not scratch.exists()
        assert server.complaints == []


def test_the_warm_up_waits_on_no_pipe_and_ends_with_a_server_that_is_killed(toy, tmp_path):
    env = dict.fromkeys(("COWSBULLS_CACHE", "NUMBA_CACHE_DIR"), str(tmp_path))
    with serving(notebook=toy, warm_up=True, env=env) as server:
        (warm_up,) = server.children("warmup")
        wait_until(lambda: warm_up.nice() != psutil.Process().nice(), "the warm-up to begin")
        if psutil.LINUX:
            assert Path(f"/proc/{warm_up.pid}/fd/0").readlink() == Path("/dev/null")
        kernels = server.kernels()
        server.process.kill()
        for kernel in kernels:
            kernel.kill()
        wait_until(lambda: not is_running(warm_up), "the warm-up to end", 20)


@pytest.mark.parametrize("limit", [] if psutil.WINDOWS else [24])
def test_a_low_limit_on_open_files_is_raised(toy, limit):
    lower = f"import resource as r; r.setrlimit(r.RLIMIT_NOFILE, ({limit}, 1024))"
    with serving(notebook=toy, first=lower) as server, contextlib.ExitStack() as stack:
        for _ in range(2):
            stack.enter_context(Visitor(server.url)).enter()
        assert psutil.Process(server.process.pid).num_fds() > limit


def test_a_notebook_that_fails_says_why_on_the_console(tmp_path):
    broken = write_notebook(tmp_path / "broken.ipynb", "import no_such_module")
    with serving("--max-kernels", "1", notebook=broken) as server, Visitor(server.url) as visitor:
        kernels = wait_until(server.kernels, "the kernel")
        assert [visitor.news(), visitor.news()] == ["starting", "failed"]
        assert "No module named 'no_such_module'" in server.output
        assert not any(map(is_running, kernels))
