"""One real server under a URL prefix, on a computer whose own Jupyter set-up is in the way."""

import io
import json
import re
import struct
import sys
import time
from pathlib import Path
from socket import SO_LINGER, SOL_SOCKET

import psutil
import pytest
import requests
import websocket
from PIL import Image
from playwright.sync_api import expect

from cowsbulls.analysis.colours import DARK, LIGHT
from tests.server.visitor import Visitor
from tests.serving import UNCACHED_REQUESTS, serving, wait_until

expect.set_options(timeout=60_000)

BYTES = """["encodedBodySize", "decodedBodySize"].map((size) =>
  performance.getEntriesByType("resource").reduce((sum, entry) => sum + entry[size], 0))"""


@pytest.fixture(scope="module")
def site(toy, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    files = {
        "kernels/python3/kernel.json": json.dumps(
            {"argv": ["no-such-python"], "display_name": "", "language": "python"}
        ),
        "profile_default/startup/mine.py": "import os; os.environ['STARTUP_RAN'] = 'yes'",
        "voila.json": json.dumps({"Voila": {"token": "mine"}}),
    }
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, encoding="utf-8")
    env = dict.fromkeys(("JUPYTER_PATH", "JUPYTER_CONFIG_DIR", "IPYTHONDIR"), str(home))
    options = ("--base-url", "games/cows.1", "--work-seconds", "7")
    brief = "from cowsbulls.server import launch; launch.IDLE_HTTP_SECONDS = 5"
    with serving(*options, notebook=toy, env=env, first=brief) as server:
        yield server


@pytest.fixture(scope="module")
def visitor(site):
    with Visitor(site.url) as visitor:
        yield visitor.enter()


@pytest.fixture
def http():
    with requests.Session() as session:
        session.trust_env = False
        yield session


def state(visitor):
    return visitor.widgets[visitor.widget("count")]


def test_a_plain_get_starts_no_kernel(site, http):
    for _ in range(5):
        assert "<title>Cows and Bulls</title>" in http.get(site.url).text
    wait_until(site.kernels, "the spare")
    assert len(site.kernels()) == 1


def test_the_bare_address_leads_to_the_prefix_and_keeps_its_query(site, http):
    assert site.url.endswith("/games/cows.1/")
    for start in (site.url[:-1], site.url.removesuffix("games/cows.1/")):
        assert http.get(start + "?theme=dark").url == site.url + "?theme=dark"


def test_the_kernel_is_this_environments_and_keeps_to_its_share(visitor):
    facts = state(visitor)["facts"]
    assert facts["python"] == sys.executable
    assert facts["STARTUP_RAN"] is None
    assert (facts["COWSBULLS_WORK_SECONDS"], facts["OPENBLAS_NUM_THREADS"]) == ("7", "1")


@pytest.mark.parametrize(
    "path", ["private.png", "toy.ipynb", "voila/files/private.png", "voila/static/private.png"]
)
def test_no_file_beside_the_notebook_is_served(site, http, path):
    assert http.get(site.url + path).status_code in (403, 404)


def test_the_kernels_api_lists_starts_and_ends_nothing(site, visitor, http):
    own = f"api/kernels/{visitor.kernel_id}"
    assert http.get(site.url + own).json()["id"] == visitor.kernel_id
    assert http.delete(site.url + own).status_code == 405
    for path in ("api/kernels", "api/sessions", own + "/restart", "api/kernels/0-0-0-0-0"):
        assert http.get(site.url + path).status_code == 404
        assert http.post(site.url + path).status_code in (404, 405)


def test_a_page_from_elsewhere_gets_no_seat(site):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        Visitor(site.url, origin="http://elsewhere.invalid")


def test_a_visitor_cannot_run_code(visitor):
    before = state(visitor)["count"]
    visitor.request("execute_request", {"code": "toy.count += 100", "silent": False})
    visitor.send(visitor.widget("count"), {})
    assert state(visitor)["count"] == before + 1


def test_an_upload_of_16_mib_arrives(visitor):
    visitor.send(visitor.widget("count"), {}, [bytes(16 * 2**20)])
    assert state(visitor)["size"] == 16 * 2**20


@pytest.mark.parametrize(
    ("system", "query", "saved", "colours"),
    [
        ("light", "", "not JSON", LIGHT),
        ("dark", "", '{"theme": "auto"}', DARK),
        ("light", "?theme=dark", "null", DARK),
        ("dark", "?theme=light", '{"theme": "auto"}', LIGHT),
        ("light", "?theme=light", '{"theme": "dark"}', DARK),
        ("dark", "", '{"theme": "light"}', LIGHT),
    ],
)
def test_the_page_takes_the_theme_while_it_loads(site, browser, system, query, saved, colours):
    with browser.new_context(color_scheme=system) as context:
        context.add_init_script("window.WebSocket = class { close() {} }")  # no seat comes
        context.add_init_script(f"localStorage.setItem('cowsbulls:settings', {json.dumps(saved)})")
        page = context.new_page()
        page.goto(site.url + query)
        paper = f"rgb{tuple(bytes.fromhex(colours.page[1:]))}"
        expect(page.locator("html")).to_have_css("background-color", paper)


def test_a_tab_asks_no_other_host_and_leaves_no_kernel(site, visitor, browser, http):
    def is_gone(kernel_id):
        return http.get(f"{site.url}api/kernels/{kernel_id}").status_code == 404

    def play():
        page.get_by_role("button", name="Count").click(timeout=60_000)
        expect(page.locator("output")).to_have_text("1")
        return json.loads(page.text_content("#jupyter-config-data"))["kernelId"]

    asked, errors = [], []
    with browser.new_context(viewport={"width": 360, "height": 640}) as context:
        page = context.new_page()
        page.on("request", lambda request: asked.append(request.url.removeprefix("blob:")))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.goto(site.url)
        first = play()
        assert not is_gone(first)
        assert page.locator("#cb-loading").count() == 0
        # A proxy on this computer connects just as this tab does.
        sent, unpacked = page.evaluate(BYTES)
        assert sent < unpacked / 3
        box = page.locator(".widget-vbox").bounding_box()
        assert (box["x"], box["y"], box["width"]) == (0, 0, 360)
        assert page.evaluate("document.scrollingElement.scrollHeight") > 1280

        # The other visitor and this one hold six sockets each, and a spare kernel has two.
        server = psutil.Process(site.process.pid)
        wait_until(
            lambda: sum(c.status == "ESTABLISHED" for c in server.net_connections()) <= 14,
            "the idle connections to close",
            20,
        )

        page.reload()
        second = play()
        assert page.evaluate(UNCACHED_REQUESTS) <= 10
        wait_until(lambda: is_gone(first), "the kernel of a reloaded tab to go")
        page.close()
        wait_until(lambda: is_gone(second), "the kernel of a closed tab to go")
    assert errors == []
    scripts = [http.get(url).text for url in set(asked) if url.endswith(".js")]
    assert scripts and not any("mjx-container" in script for script in scripts)  # MathJax's tag
    assert [url for url in asked if not url.startswith(site.url.split("/games")[0])] == []
    wait_until(lambda: len(site.kernels()) == 2, "only the other visitor's kernel and a spare")


def test_a_load_that_cannot_work_is_retried_and_then_says_so(site, browser):
    with browser.new_context() as context:
        context.route("**/*.voila.js", lambda route: route.abort())
        page, loads = context.new_page(), []
        page.on("domcontentloaded", loads.append)
        page.goto(site.url + "#challenge=x")
        expect(page.get_by_role("alertdialog")).to_contain_text("could not load")
        assert len(loads) == 4
        context.unroute_all()
        page.get_by_role("button", name="Reload").click()
        expect(page.get_by_role("button", name="Count")).to_be_visible()
        assert page.url.endswith("#challenge=x")


@pytest.mark.parametrize(
    "age",
    [
        "delete AbortSignal.timeout",
        "delete window.CSS; delete window.AbortSignal",
        "CSS.supports = (rule) => !rule.includes(':has')",
        "CSS.supports = (rule) => !rule.includes('container')",
    ],
)
def test_a_browser_that_is_too_old_is_told_what_the_manual_says(site, browser, age):
    manual = (Path(__file__).parents[2] / "docs" / "serving.md").read_text(encoding="utf-8")
    browsers = re.compile(r"(?:Safari|iOS|Chrome|Edge|Firefox) \d+")
    with browser.new_context() as context:
        context.add_init_script(age + "; window.WebSocket = function () { window.seated = true }")
        page = context.new_page()
        page.goto(site.url)
        notice = page.get_by_role("alertdialog", name="This browser is too old")
        named = set(browsers.findall(notice.inner_text()))
        assert len(named) == 5 and named <= set(browsers.findall(manual))
        expect(page.get_by_role("button")).to_have_count(0)
        expect(page.locator("#cb-loading")).to_be_hidden()
        assert page.evaluate("window.seated") is None


def test_the_page_can_be_added_to_a_home_screen(site, browser, http):
    def size_of(address):
        picture = Image.open(io.BytesIO(http.get(address).content))
        assert (picture.format, picture.mode) == ("PNG", "RGB")  # iOS paints transparency black
        return "{}x{}".format(*picture.size)

    with browser.new_context() as context:
        context.add_init_script("window.WebSocket = class { close() {} }")
        page = context.new_page()
        page.goto(site.url + "?theme=dark#game")
        read = context.new_cdp_session(page).send("Page.getAppManifest")
        manifest = read["manifest"]
        assert read["errors"] == []
        assert (manifest["startUrl"], manifest["scope"]) == (site.url, site.url)
        assert manifest["display"] == "kStandalone"
        icons = json.loads(read["data"])["icons"]
        sizes = {icon["sizes"]: size_of(site.url + icon["src"]) for icon in icons}
        assert sizes == {"192x192": "192x192", "512x512": "512x512"}
        apple = page.locator("[rel=apple-touch-icon]").evaluate("link => link.href")
        assert size_of(apple) == "180x180"


def test_the_unversioned_addresses_still_answer_but_are_not_kept(site, http):
    answer = http.get(site.url + "voila/static/voila.js")
    assert answer.status_code == 200
    assert "max-age" not in answer.headers.get("Cache-Control", "")


def test_a_connection_that_breaks_at_any_step_is_no_news(site):
    with Visitor(site.url) as visitor:
        widget = visitor.enter().widget("count")
        for steps in range(12):
            visitor.connect(subprotocols=["v1.kernel.websocket.jupyter.org"][: steps % 2])
            for _ in range(0 if steps % 2 else 5 * steps):
                visitor.request(
                    "comm_msg", {"comm_id": widget, "data": {"method": "request_state"}}
                )
            time.sleep(0.01 * steps)
            visitor.channels.sock.setsockopt(SOL_SOCKET, SO_LINGER, struct.pack("ii", 1, 0))
            visitor.channels.sock.close()
        visitor.connect()
        visitor.send(widget, {})
        assert state(visitor)["count"] == 1
    visitor.kernel_id = "0-0-0-0-0"
    with pytest.raises(websocket.WebSocketBadStatusException, match="404"):
        visitor.connect()
    assert site.complaints == []


def test_the_console_has_the_address_and_the_apps_errors_alone(site, visitor):
    assert site.output.startswith(f"Cows and Bulls is at {site.url} (Ctrl-C stops it)\n")
    assert site.complaints == []
    answers = visitor.send(visitor.widget("count"), {"complain": "the secret is SALE"})
    assert "SALE" not in str(answers)
    wait_until(lambda: "ValueError: the secret is SALE" in site.output, "the error on the console")
