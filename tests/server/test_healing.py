"""Accidents that befall the real app in a real browser. None may cost a guess or need Reload."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from cowsbulls.storage.paths import app_notebook
from tests.server.network import Network
from tests.server.visitor import Visitor
from tests.serving import serving

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)

# Blocks the page for longer than anywidget allows, while it starts its first and its last widget.
STALL = """{
  const create = URL.createObjectURL;
  let calls = 0;
  URL.createObjectURL = (blob) => {
    const until = [1, 6].includes(++calls) && performance.now() + 2300;
    while (performance.now() < until);
    return create(blob);
  };
}"""
# As on a busy computer, the pauses in an output's polling for its widget end late.
LATE_TIMERS = """{
  const set = setTimeout;
  window.setTimeout = (call, wait, ...rest) => set(call, wait === 100 ? 5000 : wait, ...rest);
}"""
# While `deaf` is set, the kernel's messages for widgets are lost; its other messages arrive.
DEAFNESS = """{
  const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
  const isLost = ({ data }) =>
    window.deaf && data.byteLength && new TextDecoder().decode(data).includes('"comm_id"');
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(hear) { set.call(this, (event) => isLost(event) || hear(event)); },
  });
}"""


class Tab:
    """Its guesses are words too rare to be the secret."""

    def __init__(self, context, url):
        self.page, self.loads = context.new_page(), []
        self.page.on("domcontentloaded", self.loads.append)
        self.notice = self.page.locator("#cb-notice")
        self.page.goto(url + "#game")

    def ready(self):
        expect(self.page.locator("#cb-loading")).to_have_count(0)
        return self

    def guess(self, word):
        self.page.keyboard.type(word)
        self.page.keyboard.press("Enter")

    def expect_board(self, *words):
        rows = self.page.locator("tr.turn:visible")
        expect(rows).to_contain_text([word.upper() for word in words], ignore_case=True)
        expect(self.notice).to_be_hidden()
        self.ready()
        expect(rows).to_have_count(len(words))
        assert self.page.url.endswith("#game")


@pytest.fixture
def context(browser):
    with browser.new_context() as context:
        yield context


@pytest.fixture(scope="module")
def one_seat():
    brief = "from cowsbulls.server import seats; seats.KEEP_SECONDS = 5"
    with serving("--max-kernels", "1", notebook=app_notebook(), first=brief) as server:
        yield server
        assert server.complaints == []


def test_a_slow_load_works_at_once_and_a_reload_keeps_the_seat(one_seat, context):
    context.add_init_script(STALL + LATE_TIMERS)
    tab = Tab(context, one_seat.url).ready()
    tab.guess("pats")
    tab.expect_board("pats")
    assert len(tab.loads) == 1
    with Visitor(one_seat.url) as waiting:
        assert waiting.news() == "full"
        tab.page.reload()
        tab.expect_board("pats")
        tab.page.close()
        assert waiting.news() == "starting"


def test_a_silent_network_is_reported_and_the_guess_is_played_once(one_seat, context):
    with Network(one_seat.url) as network:
        tab = Tab(context, network.url).ready()
        tab.guess("pats")
        tab.expect_board("pats")
        network.go_silent()
        tab.guess("lode")
        expect(tab.notice).to_contain_text("Your move is kept")
        expect(tab.notice).to_contain_text("connection was lost")
        network.come_back()
        tab.expect_board("pats", "lode")


def test_a_busy_kernel_is_waited_for_and_a_deaf_board_or_dead_kernel_is_replaced(one_seat, context):
    context.add_init_script(DEAFNESS)
    tab = Tab(context, one_seat.url).ready()
    (kernel,) = one_seat.kernels()
    kernel.suspend()
    tab.guess("pats")
    expect(tab.notice).to_contain_text("Your move is kept")
    tab.page.wait_for_timeout(7000)
    kernel.resume()
    tab.expect_board("pats")
    assert len(tab.loads) == 1

    tab.page.evaluate("window.deaf = true")
    tab.guess("lode")
    tab.expect_board("pats", "lode")
    assert len(tab.loads) == 2

    (kernel,) = one_seat.kernels()
    with tab.page.expect_event("domcontentloaded"):
        kernel.kill()
    tab.expect_board("pats", "lode")


def test_a_restarted_server_and_a_culled_kernel_lose_nothing(context):
    with serving("--max-kernels", "1") as server:
        tab = Tab(context, server.url).ready()
        tab.guess("pats")
        tab.expect_board("pats")
    expect(tab.notice).to_contain_text("server has stopped")
    tab.guess("lode")

    port = str(urlsplit(server.url).port)
    with serving("--max-kernels", "1", "--port", port, "--idle-minutes", "0.15") as server:
        tab.expect_board("pats", "lode")
        expect(tab.notice).to_contain_text("Paused while you were away")
        tab.page.keyboard.type("do")
        tab.page.wait_for_timeout(2000)
        assert len(tab.loads) == 2
        tab.guess("lt")
        tab.expect_board("pats", "lode", "dolt")
    # An outage that outlasts the idle time ends as a cull does.
    expect(tab.notice).to_contain_text("server has stopped")
    expect(tab.notice).to_contain_text("Paused while you were away")
    assert len(tab.loads) == 3


def test_the_waiting_room_has_the_theme_saved_for_the_hosts_list(context, tmp_path):
    (tmp_path / "list.txt").write_text("cold\nwarm\npats\n", encoding="utf-8")
    with serving("--max-kernels", "1", "--words", tmp_path / "list.txt") as server:
        first = Tab(context, server.url).ready()
        first.page.get_by_role("button", name="Settings").click()
        first.page.get_by_label("Theme").select_option("dark")
        expect(first.page.locator("html")).to_have_css("color-scheme", "dark")
        second = Tab(context, server.url)
        expect(second.page.get_by_role("alertdialog")).to_contain_text("Every seat is taken")
        expect(second.page.locator("html")).to_have_css("color-scheme", "dark")
