"""A game in the other browsers, and on the newest Python. `.ci/run` installs what these need."""

import contextlib
import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.common.keys import Keys

from cowsbulls import word_list
from tests import naive
from tests.browser.player import Player
from tests.serving import running, wait_until

pytestmark = pytest.mark.install

BOARD = """
return document.getElementById("cb-loading") ? null : [...document.querySelectorAll("tr.turn")]
  .filter((row) => row.offsetParent)
  .map((row) => [...row.cells].map((cell) => cell.textContent));
"""


def program(name, variable=""):
    if found := shutil.which(os.environ.get(variable) or name):
        return found
    pytest.skip(f"No {name}. Put it on PATH{variable and f', or name it in {variable}'}.")


@contextlib.contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or program("firefox")
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    service = webdriver.FirefoxService(program("geckodriver", "GECKODRIVER"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextlib.contextmanager
def webkit():
    path = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(path, env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_game_survives_a_reload(launch, server, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")

    def board(count):
        def full():
            rows = driver.execute_script(BOARD)
            return rows is not None and len(rows) == count and [rows]

        (rows,) = wait_until(full, f"a board of {count} turns")
        return [(row[0].strip().lower(), (int(row[1]), int(row[2]))) for row in rows]

    with launch() as driver:
        driver.get(server + "#game")
        turns = board(0)
        while not turns or turns[-1][1] != (4, 0):
            left = naive.candidates(word_list().familiar, turns, "every")
            guess = left[len(left) // 2]
            webdriver.ActionChains(driver).send_keys(guess, Keys.ENTER).perform()
            *before, last = board(len(turns) + 1)
            assert (before, last[0]) == (turns, guess)
            turns.append(last)
            if len(turns) == 1:
                driver.refresh()
                assert board(1) == turns
        assert f"You got it in {len(turns)}" in driver.find_element("tag name", "body").text


def test_the_newest_python_serves_a_game(browser, tmp_path, monkeypatch):
    if not (python := os.environ.get("NEWEST_PYTHON")):
        pytest.skip("Name in NEWEST_PYTHON a Python that has the package installed.")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    command = [python, "-m", "cowsbulls", "serve", "--no-browser", "--port", "0"]
    with running(command, cwd=tmp_path) as server, Player(browser, server.url) as player:
        player.hold("word")
        assert player.board("Solver")[-1] == ("word", (4, 0))
        player.tab("Game")
        player.find_the_word()
        assert server.complaints == []
