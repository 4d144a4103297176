"""A lesson on a real server, which restarts in the middle of it."""

import contextlib
import io
from urllib.parse import urlsplit

import pandas as pd
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from cowsbulls.storage.paths import app_notebook
from tests import naive
from tests.browser.player import PHONE, Player
from tests.rooms.overhearing import plain
from tests.serving import serving

SECRET = "zest"
# While a file exists, a seat that is idle for three seconds is taken back.
IMPATIENT = """
import os
from cowsbulls.server import seats
seats.REFILL_SECONDS = 0
seats.Seats.idle_seconds = property(lambda _: 3 if os.path.exists({!r}) else 600, lambda *_: None)
"""


def heard(*players):
    return plain(" ".join(str(frame) for player in players for frame in player.frames))


def join(player, name):
    expect(player.panel("Game")).to_contain_text("maker will see your game")
    player.page.get_by_label("Your name").fill(name)
    player.button("Join")
    expect(player.page.get_by_label("Type a guess")).to_be_attached()


@pytest.mark.slow
def test_a_maker_and_three_phones(browser, tmp_path):
    data, impatient = tmp_path / "data", tmp_path / "impatient"
    env, changes = {"COWSBULLS_DATA": str(data)}, IMPATIENT.format(str(impatient))
    with contextlib.ExitStack() as lesson:
        first = lesson.enter_context(serving(env=env, notebook=app_notebook(), first=changes))
        maker = lesson.enter_context(Player(browser, f"{first.url}#game")).ready()
        maker.button("More")
        maker.button("Challenge a room")
        maker.page.get_by_label("Your secret, or nothing").fill(SECRET)
        assert not data.exists()
        maker.button("Make the room")
        view, code = maker.panel("Game"), maker.page.locator(".cb-code").inner_text()
        picture = Image.open(io.BytesIO(maker.page.get_by_alt_text("QR code").screenshot()))
        link = zxingcpp.read_barcode(picture).text
        assert link == f"{first.url}#room={code}"
        impatient.touch()
        maker.page.wait_for_timeout(5000)
        impatient.unlink()
        expect(maker.page.locator("#cb-notice")).to_be_hidden(timeout=1)

        ann, bob, cat = phones = [
            lesson.enter_context(Player(browser, url, **PHONE))
            for url in (link, link, f"{first.url}#game")
        ]
        for phone in phones:
            phone.ready()
        expect(ann.page.get_by_role("button", name="Join")).to_be_in_viewport(ratio=1)
        cat.button("More")
        cat.page.get_by_label("Room code").fill(code.lower())
        cat.button("Join")
        for player, name in ((ann, "Ann"), (bob, "=Bob <b>"), (cat, "")):
            join(player, name)
        ann.guess("cold")
        for phone in phones:
            phone.touch = False  # the keys on the screen work, and typing is far quicker
        bob.guess("sate")
        ann.page.reload()
        second = bob.another_tab(link)
        cat.guess("fish")
        ann.ready().guess("mint")
        second.ready().expect_turns("Game", 1)
        second.guess("rest")
        expect(view).to_contain_text("3 still playing")

        everyone = (maker, ann, bob, second, cat)
        for player in everyone:
            player.page.evaluate("window.cbReady = false")
        first.stop()
        assert first.complaints == []
        again = lesson.enter_context(serving("--port", urlsplit(first.url).port, env=env))
        for player in everyone:
            player.ready()
        expect(view).to_contain_text("3 still playing")
        assert "rest" in heard(bob)
        assert SECRET not in heard(*everyone)

        cat.button("Give up")
        cat.button("Show me the word")
        ann.guess(SECRET)
        expect(view).to_contain_text("1 still playing")
        bob.expect_turns("Game", 2)
        bob.guess("best")
        assert SECRET not in heard(maker, bob, second)
        bob.guess(SECRET)
        expect(view).to_contain_text("2 found it")
        ann.button("How the room did")
        expect(ann.panel("Game")).to_contain_text("2 found it, 1 did not, 0 still playing")
        assert not {"bob", "fish"} & heard(ann)
        assert SECRET not in heard(maker)

        maker.button("Reveal the word")
        maker.button("Reveal it")
        expect(view.locator("tr.row")).to_have_count(3)
        assert [
            row.locator("th, td").all_inner_texts() for row in view.locator("tr.row").all()
        ] == [
            ["Ann", "found", "3", "0", "COLD MINT ZEST"],
            ["=Bob <b>", "found", "4", "0", "SATE REST BEST ZEST"],
            ["Player 3", "gave up", "1", "0", "FISH"],
        ]
        expect(view.locator(".cb-chart img")).to_have_count(2)
        with maker.page.expect_download() as download:
            maker.button("Download the turns")
        turns = pd.read_csv(download.value.path())
        assert turns["name"].tolist() == ["Ann"] * 3 + ["'=Bob <b>"] * 4 + ["Player 3"]
        replies = turns[["right_place", "wrong_place"]].itertuples(index=False, name=None)
        assert list(replies) == [naive.score(guess, SECRET, "every") for guess in turns["guess"]]

        keys = [player.page.evaluate("localStorage['cowsbulls:key']") for player in everyone]
        sent = " ".join(str(frame) for player in everyone for frame in player.frames)
        assert len(set(keys)) == 4
        assert not [key for key in keys if key in sent + download.value.path().read_text()]
        assert [player.errors for player in everyone] == [[]] * 5
        assert again.complaints == []
    assert [each.name for each in data.iterdir()] == ["rooms.sqlite"]
