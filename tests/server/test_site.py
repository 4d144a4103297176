"""One real server under a URL prefix, on a computer whose own Jupyter set-up is in the way."""

import json
import sys

import pytest
import requests
import websocket
from playwright.sync_api import expect

from tests.server.visitor import Visitor
from tests.serving import serving, wait_until

expect.set_options(timeout=60_000)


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
    with serving(*options, notebook=toy, env=env) as server:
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
    ("system", "query", "paper"),
    [
        ("light", "", "rgb(250, 248, 244)"),
        ("dark", "", "rgb(21, 24, 28)"),
        ("light", "?theme=dark", "rgb(21, 24, 28)"),
        ("dark", "?theme=light", "rgb(250, 248, 244)"),
    ],
)
def test_the_page_takes_the_theme_while_it_loads(site, browser, system, query, paper):
    with browser.new_context(color_scheme=system) as context:
        context.add_init_script("window.WebSocket = class { close() {} }")  # no seat comes
        page = context.new_page()
        page.goto(site.url + query)
        expect(page.locator("html")).to_have_css("background-color", paper)
        expect(page.get_by_role("status")).to_be_visible()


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
        box = page.locator(".widget-vbox").bounding_box()
        assert (box["x"], box["y"], box["width"]) == (0, 0, 360)
        assert page.evaluate("document.scrollingElement.scrollHeight") > 1280

        page.reload()
        second = play()
        wait_until(lambda: is_gone(first), "the kernel of a reloaded tab to go")
        page.close()
        wait_until(lambda: is_gone(second), "the kernel of a closed tab to go")
    assert errors == []
    assert [url for url in asked if not url.startswith(site.url.split("/games")[0])] == []
    wait_until(lambda: len(site.kernels()) == 2, "only the other visitor's kernel and a spare")


def test_a_page_that_loads_only_in_part_says_so(site, browser):
    with browser.new_context() as context:
        context.route("**/*.voila.js", lambda route: route.abort())
        page = context.new_page()
        page.goto(site.url)
        expect(page.get_by_role("alertdialog")).to_contain_text("connection was lost")


def test_the_console_has_the_address_and_the_apps_errors_alone(site, visitor):
    assert site.output.splitlines() == [f"Cows and Bulls is at {site.url} (Ctrl-C stops it)"]
    answers = visitor.send(visitor.widget("count"), {"complain": "the secret is SALE"})
    assert "SALE" not in str(answers)
    wait_until(lambda: "ValueError: the secret is SALE" in site.output, "the error on the console")
