"""A lesson on a real server, which restarts in the middle of it."""

import contextlib
import io
from urllib.parse import urlsplit

import pandas as pd
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests import naive
from tests.browser.player import PHONE, Player
from tests.rooms.overhearing import plain
from tests.serving import serving

SECRET = "zest"


def heard(*players):
    return plain(" ".join(str(frame) for player in players for frame in player.frames))


def join(player, name):
    expect(player.panel("Game")).to_contain_text("maker will see your game")
    player.page.get_by_label("Your name").fill(name)
    player.button("Join")
    expect(player.page.get_by_label("Type a guess")).to_be_attached()


@pytest.mark.accident
def test_a_maker_and_three_phones(browser, tmp_path):
    env = {"COWSBULLS_DATA": str(tmp_path)}
    with contextlib.ExitStack() as lesson:
        first = lesson.enter_context(serving(env=env))
        maker = lesson.enter_context(Player(browser, f"{first.url}#game")).ready()
        maker.button("More")
        maker.button("Challenge a room")
        maker.page.get_by_label("Your secret, or nothing").fill(SECRET)
        assert not list(tmp_path.iterdir())
        maker.button("Make the room")
        view, code = maker.panel("Game"), maker.page.locator(".cb-code").inner_text()
        picture = Image.open(io.BytesIO(maker.page.get_by_alt_text("QR code").screenshot()))
        link = zxingcpp.read_barcode(picture).text
        assert link == f"{first.url}#room={code}"

        ann, bob, cat = (
            lesson.enter_context(Player(browser, url, **PHONE)).ready()
            for url in (link, link, f"{first.url}#game")
        )
        cat.button("More")
        cat.page.get_by_label("Room code").fill(code.lower())
        cat.button("Join")
        for player, name in ((ann, "Ann"), (bob, "=Bob <b>"), (cat, "")):
            join(player, name)
        ann.guess("cold")
        ann.reload().guess("mint")
        bob.guess("sate")
        second = bob.another_tab(link).ready()
        second.expect_turns("Game", 1)
        second.guess("rest")
        cat.guess("fish")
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
    assert [each.name for each in tmp_path.iterdir()] == ["rooms.sqlite"]
