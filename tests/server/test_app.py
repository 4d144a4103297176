"""The real app, served."""

import subprocess
import sys
from pathlib import Path

import pytest

from cowsbulls.storage.paths import app_notebook
from tests.browser.player import Player
from tests.server.pupil import Pupil
from tests.serving import serving, serving_with_voila

CLASSROOM = Path(__file__).resolve().parents[2] / "benchmarks" / "classroom.py"


@pytest.mark.slow
def test_a_small_class_plays_at_once():
    options = ("--visitors", "2", "--seconds", "0", "--think", "0.1", "--alone", "0")
    done = subprocess.run([sys.executable, CLASSROOM, *options], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Games finished: 2 of 2" in done.stdout


def test_visitors_start_on_the_hosts_list(tmp_path):
    (tmp_path / "list.txt").write_text("größe\nküste\nmütze\n", encoding="utf-8")
    options = ("--words", tmp_path / "list.txt", "--length", "5", "--max-kernels", "1")
    with serving(*options) as server, Pupil(server.url) as pupil:
        pupil.enter().act("strategy", strategy="simple")
        pupil.hold("mütze")
        assert pupil.board()[0][0] == "größe"


# As on iPadOS 16, with a widget's script that is slow to arrive.
OLDER_IPAD = """{
  delete AbortSignal.any;
  const create = URL.createObjectURL;
  const pause = "await new Promise((resolve) => setTimeout(resolve, 300));";
  URL.createObjectURL = (blob) => create(new Blob([pause, blob], { type: blob.type }));
}"""
COUNT_REQUESTS = "window.asked = 0; navigator.storage.persist = async () => ++window.asked"


def test_an_older_ipad_plays_and_is_asked_once_to_keep_its_games(browser, server):
    with Player(browser, "about:blank") as player:
        player.context.add_init_script(f"{OLDER_IPAD}; {COUNT_REQUESTS}")
        player.page.goto(server + "#game")
        assert player.ready().page.evaluate("asked") == 0
        player.guess("pats")
        player.guess("lode")
        assert player.page.evaluate("asked") == 1
        assert (player.requests.count(server), player.errors) == (1, [])


@pytest.mark.slow
def test_plain_voila_serves_it_too_even_to_an_older_ipad(browser):
    with serving_with_voila(app_notebook()) as server, Player(browser, "about:blank") as player:
        player.context.route("https://**", lambda route: route.abort())  # Voila's own CDN
        player.context.add_init_script(OLDER_IPAD)
        player.page.goto(server.url)
        player.reply(0, 0)
        assert len(player.board("Solver")) == 1
