"""Each action of Settings, made while the page has lost its kernel."""

import contextlib
import json

import pytest
from playwright.sync_api import expect

import cowsbulls as cb
from cowsbulls.storage.paths import app_notebook
from tests.browser.player import Player
from tests.server.network import Network
from tests.serving import serving
from tests.ui.screen import Visit

pytestmark = pytest.mark.slow

# A seat's idle time is up as soon as a file exists, so that no test waits for it.
PAUSING = """
import os
from cowsbulls.server import seats
seats.REFILL_SECONDS = 0
seats.Seats.idle_seconds = property(lambda _: 0 if os.path.exists({!r}) else 600, lambda *_: None)
"""
# A hidden page puts off its reload, so several actions can be made before it.
HIDE = "Object.defineProperty(document, 'hidden', { get: () => true, configurable: true })"


@pytest.fixture(scope="module")
def pausing(tmp_path_factory):
    flag = tmp_path_factory.mktemp("idle") / "now"
    with serving(notebook=app_notebook(), first=PAUSING.format(str(flag))) as server:
        yield server.url, flag


@pytest.fixture
def trial(browser, pausing, request):
    """A player in Settings, and `with gap():` for what they do between two kernels."""
    url, flag = pausing
    with Network(url) as network, Player(browser, f"{network.url}#settings") as player:
        page = player.ready().page

        @contextlib.contextmanager
        def gap():
            if request.param == "pause":
                flag.touch()
                expect(page.locator("#cb-notice")).to_contain_text("Paused")
                flag.unlink()
            else:
                network.cut()
                expect(page.locator("#cb-notice")).to_contain_text("connection was lost")
            page.evaluate(HIDE)
            yield
            network.come_back()
            with page.expect_event("domcontentloaded"):
                page.evaluate("delete document.hidden")
            player.ready()

        yield player, gap
        assert player.errors == []


def choose(player, label, name, content):
    field = player.panel("Settings").get_by_label(label, exact=True)
    field.set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
    expect(field).to_have_value("")  # the page has read it


def an_export():
    """Of a visitor with a list of their own, who has added MINT to it."""
    visit = Visit(words=cb.WordList(["cold", "cord"]))
    solver = visit.tab("Solver")
    solver.reply(4, 0, own="mint")
    solver.press("Add MINT", "Think of another")
    settings = visit.tab("Settings")
    settings.press("Export")
    return settings.download[1]


@pytest.mark.parametrize("trial", ["pause", "cut"], indirect=True)
def test_each_action_does_what_it_showed(trial):
    player, gap = trial
    page, settings, downloads = player.page, player.panel("Settings"), []
    page.on("download", lambda download: downloads.append(download))
    player.tab("Solver")
    player.reply(0, 0)
    player.tab("Settings").get_by_label("Length").select_option("5")
    expect(settings).to_contain_text("Apply")
    with gap():
        player.button("Cancel")
        settings.get_by_label("Theme").select_option("dark")
        player.button("Export")
        choose(player, "Import", "theirs.json", an_export())
    expect(settings).to_contain_text("would replace yours")
    expect(settings.get_by_label("Length")).to_have_value("4")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    (download,) = downloads
    assert json.loads(download.path().read_bytes())["settings"]["theme"] == "dark"

    with gap():
        player.button("Import everything")
    expect(settings).to_contain_text("games and settings are now in use")

    with gap():
        player.button("Remove MINT")
        settings.get_by_label("Repeats").select_option("once")
    expect(settings).to_contain_text("Apply: play with 2 words")

    with gap():
        player.button("Apply")
        choose(player, "Load a word list", "both.csv", b"english,german\ncold,kalt\nbook,boot\n")
    expect(settings.get_by_label("Repeats")).to_have_value("once")
    assert Visit(stored(page)).app.solver.position.words.rules.repeats == "once"

    with gap():
        player.button("Use column german")
    expect(settings).to_contain_text("BOOT, KALT")

    with gap():
        player.button("Apply")
    expect(settings).to_contain_text("The new rules are in force")
    assert Visit(stored(page)).app.solver.position.candidates == ("boot", "kalt")


def stored(page):
    texts = page.evaluate("({ ...localStorage })")
    return {key.removeprefix("cowsbulls:"): text for key, text in texts.items()}


@pytest.mark.parametrize("trial", ["pause"], indirect=True)
def test_apply_asks_about_a_game_and_says_when_a_file_was_not_kept(trial):
    player, gap = trial
    settings = player.panel("Settings")
    expect(player.tab("Game")).to_contain_text("The puzzle for")
    player.button("Random")
    expect(player.panel("Game")).to_contain_text("I’m thinking")
    player.guess("cats")
    player.tab("Settings").get_by_label("Length").select_option("5")
    expect(settings).to_contain_text("Apply")
    with gap():
        player.button("Apply")
    expect(settings).to_contain_text("New rules end the game in progress")

    with gap():
        player.button("End it and apply")
        choose(player, "Load a word list", "large.txt", b"colds\n" * 1_000_000)
    expect(settings).to_contain_text("no room to keep the file. Choose it again")
    assert Visit(stored(player.page)).app.solver.position.words == cb.word_list(length=5)
