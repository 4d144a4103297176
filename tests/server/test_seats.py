"""The life of kernels: the cap, each way a seat ends, and what the tab is told."""

import contextlib
import signal
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from tests.server.visitor import Visitor
from tests.serving import is_running, serving, wait_until, write_notebook

expect.set_options(timeout=60_000)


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
        assert len(server.output.splitlines()) == 1


def test_a_tab_says_what_became_of_its_seat(toy, browser):
    with serving("--max-kernels", "1", notebook=toy) as server, browser.new_context() as context:
        page = context.new_page()
        notice, count = page.get_by_role("alertdialog"), page.get_by_role("button", name="Count")
        with Visitor(server.url) as other:
            other.enter()
            page.goto(server.url)
            expect(notice).to_contain_text("Every seat is taken")
        count.click(timeout=60_000)
        expect(notice).to_be_hidden()

        (kernel,) = server.kernels()
        kernel.kill()
        expect(notice).to_contain_text("stopped unexpectedly")
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Reload").click()
        count.click(timeout=60_000)
        expect(page.locator("output")).to_have_text("1")

        (kernel,) = server.kernels()
        server.process.kill()
        expect(notice).to_contain_text("connection was lost")
        wait_until(lambda: not is_running(kernel), "the kernel to follow its server")


def test_an_idle_kernel_is_culled_and_a_busy_one_is_not(toy, browser):
    with (
        serving("--idle-minutes", "0.05", "--max-kernels", "2", notebook=toy) as server,
        browser.new_context() as context,
        Visitor(server.url) as player,
    ):
        page = context.new_page()
        page.goto(server.url)
        toy_widget = player.enter().widget("count")

        def paused():
            player.send(toy_widget, {})
            return page.get_by_text("Paused while you were away").is_visible()

        wait_until(paused, "the idle tab's notice")
        assert page.get_by_role("button", name="Reload").is_visible()
        kernel = psutil.Process(facts(player)["pid"])
        assert is_running(kernel)
        assert player.news() == "idle"
        wait_until(lambda: not is_running(kernel), "the idle kernel to go")


# Windows cannot send these signals to one process.
@pytest.mark.parametrize("name", [] if psutil.WINDOWS else ["SIGINT", "SIGTERM"])
def test_stopping_leaves_nothing(toy, tmp_path, name):
    # With an empty cache, the warm-up is still compiling when the signal comes.
    env = dict.fromkeys(("COWSBULLS_CACHE", "NUMBA_CACHE_DIR"), str(tmp_path))
    with serving(notebook=toy, warm_up=True, env=env) as server, Visitor(server.url) as playing:
        (warm_up,) = server.children("warmup")
        wait_until(lambda: warm_up.nice() == 19, "the warm-up to give way")
        scratch = Path(facts(playing.enter())["cwd"])
        with Visitor(server.url) as arriving:
            assert arriving.news() == "starting"
            children = server.children()
            server.process.send_signal(getattr(signal, name))
            assert server.process.wait(30) == 0
            assert playing.news() == "stopped"
        assert [child for child in children if is_running(child)] == []
        assert not scratch.exists()
        assert len(server.output.splitlines()) == 1


@pytest.mark.parametrize("limit", [] if psutil.WINDOWS else [32])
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
