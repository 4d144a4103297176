"""Rooms in the app. Each `Tab` is a new kernel; tabs with one `key` and storage are one browser."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cowsbulls import word_list
from cowsbulls.lists.recipe import Recipe
from cowsbulls.rooms import desk, file
from cowsbulls.storage.documents import seal
from cowsbulls.storage.links import _SHARED_URL
from cowsbulls.ui.panels import rooms
from tests.rooms.overhearing import plain
from tests.serving import wait_until
from tests.ui.screen import Visit

SECRET = "zest"
OPEN = []


class Tab(Visit):
    def __init__(self, key, storage=None, draft=None):
        super().__init__(storage)
        OPEN.append(self.app)
        self.key, self.draft, self.shown = key, dict(draft or {}), []
        for screen in (self.header, *self.screens.values()):
            screen.browser["key"] = key
            screen.panel.observe(lambda change: self.shown.append(change.new), "_html")
        self.game = self.tab("Game")

    def reloaded(self):
        return Tab(self.key, self.storage, self.draft)

    def make(self, word=SECRET, hints="yes"):
        self.game.press("More", "Challenge a room")
        self.game.submit("make_room", word=word, hints=hints)
        code = self.game.page.select_one(".cb-code")
        return code and code.text

    def join(self, code, name=""):
        self.game.act("room", word=code)
        self.game.submit("join_room", name=name)
        return self

    def reveal(self):
        self.game.press("Reveal the", "Reveal it")
        rows = self.game.page.select("tr.row")
        return [[cell.text for cell in row(["th", "td"])] for row in rows]

    @property
    def told(self):
        """All that its browser has been sent, with every sealed part opened."""
        sent = [repr(screen.sent) for screen in (self.header, *self.screens.values())]
        return plain(" ".join([*self.shown, *sent]))

    def change_game(self, **fields):
        stored = json.loads(self.storage["game"])
        stored["other"] |= fields
        self.storage["game"] = json.dumps(stored)


@pytest.fixture(autouse=True)
def _closed_afterwards():
    yield
    while OPEN:
        app = OPEN.pop()
        app.close()
        app._switchboard.jobs.wait()  # Python may abort if it exits while a chart is being drawn


@pytest.fixture
def maker():
    return Tab("maker")


def test_no_message_holds_the_secret_until_the_game_is_over(maker):
    # Accepted, but not among the list's secrets, so that it would show in a stored list too.
    secret = min(word for word in word_list().accepted - set(word_list()) if word > "kelp")
    code = maker.make(secret)
    ann = Tab("ann").join(code, "Ann")
    guesses = (word for word in sorted(word_list().accepted) if word != secret)
    while len(ann.visitor.game.account.indices) > 1:
        left = [word for word in ann.visitor.game.account.candidates if word != secret]
        ann.game.play(left[0])
    ann.game.play(next(guesses))
    for _ in range(4):
        ann.game.act("hint")
    data = ann.tab("Data")
    for action in ("peek", "list", "download_candidates", "download_turns"):
        data.act(action)
    data.act("what_if", word="cold")
    assert "1 word left" in data.text
    ann.tab("Settings").act("export")
    ann.tab("Game").press("Statistics")
    assert {hint.kind for hint in ann.visitor.game.hints} == {"count", "in", "peek"}
    maker.game.act("seen")
    assert secret not in ann.told | maker.told

    ann.game.give_up()
    assert secret in plain(ann.storage["game"])
    assert secret not in maker.told


def test_with_hints_off_data_gives_no_count(maker):
    ann = Tab("ann").join(maker.make(hints=""))
    ann.game.play("cold")
    left = len(ann.visitor.game.account.indices)
    assert "no hints" in ann.game.text
    ann.game.act("hint")
    data = ann.tab("Data")
    assert "Show the counts" not in data.text
    for action in ("peek", "download_turns"):
        data.act(action)
        assert "Hints are off in this room" in data.text
    assert f"{left:,}" not in data.text
    assert not [sent for sent, _ in data.sent if "download" in sent]
    assert ann.visitor.game.hints == []


def test_a_page_cannot_take_back_a_turn_or_claim_a_result(maker):
    code = maker.make()
    ann = Tab("ann").join(code, "Ann")
    settings = ann.tab("Settings")
    settings.act("export")
    ann.tab("Game").play("cold", "mint")
    ann.game.press("Hint")
    rows = ann.game.rows

    ann.tab("Settings").upload("import", "old.json", settings.download[1])
    settings.press("Import everything")
    assert ann.tab("Game").rows == rows
    ann.change_game(turns=[], hints=[])
    assert ann.reloaded().game.rows == rows
    ann.change_game(turns=[["bond", 4, 0]], secret=seal("bond", ""))
    forged = ann.reloaded()
    assert (forged.game.rows, forged.visitor.stats.results) == (rows, ())
    emptied = Tab("ann")
    emptied.game.act("room", word=code)
    assert emptied.game.rows == rows
    assert "joined in another browser" in Tab("bob", dict(ann.storage)).game.text
    assert maker.reveal() == [["Ann", "unfinished", "2", "1", "COLD MINT"]]


def test_a_guess_whose_answer_was_lost_counts_once(maker):
    ann = Tab("ann").join(maker.make())
    for count, word in enumerate(["cold", SECRET], 1):
        message = ann.game.message(**ann.game.form("guess", word=word))
        ann.game.deliver(message)
        ann = Tab("ann", dict(ann.storage))
        answer = ann.game.deliver(message)
        assert (answer["refused"], len(ann.game.rows)) == (False, count)
        ann.game.keep(answer)
    assert [(result.won, result.guesses) for result in ann.visitor.stats.results] == [(True, 2)]


def test_a_wrong_code_or_a_second_thought_costs_no_game(maker):
    code, ann = maker.make(), Tab("ann")
    ann.game.play(next(word for word in ("cold", "mint") if word != ann.secret))
    rows = ann.game.rows
    ann.game.press("More")
    ann.game.submit("room", word="33333" if code != "33333" else "44444")
    assert "There is no room" in ann.game.text
    ann.game.submit("room", word=code.lower())
    ann = ann.reloaded()
    assert "maker will see your game" in ann.game.text
    assert "Joining ends your random game, which will count as given up" in ann.game.text
    ann.game.submit("join_room", name="n" * 31)
    assert "A name may have 30 characters" in ann.game.text
    ann.game.press("Not now")
    assert (ann.game.rows, ann.visitor.stats.results) == (rows, ())
    assert maker.reveal() == []


def test_leaving_for_another_game_gives_up(maker):
    ann = Tab("ann").join(maker.make(), "<b>Ann</b>")
    ann.game.play("cold")
    ann.game.press("Random", "End it and start")
    assert maker.reveal() == [["<b>Ann</b>", "gave up", "1", "0", "COLD"]]


def test_both_views_fill_in_by_themselves(maker, monkeypatch):
    monkeypatch.setattr(rooms, "_MAKER_LOOKS", 0.02)
    monkeypatch.setattr(rooms, "_PLAYER_LOOKS", 0.02)
    code = maker.make()
    ann, bob = Tab("ann").join(code, "Ann"), Tab("bob").join(code, "Bobby")
    bob.game.play("mint")
    assert "How the room did" not in bob.game.text
    ann.game.play("cold", SECRET)
    wait_until(lambda: "2 joined 1 still playing 1 found it" in maker.game.text, "the counts")
    wait_until(lambda: re.search(r"1 in 2.*Best needs \d", str(maker.game.page)), "the histogram")
    ann.game.press("How the room did")
    assert "1 found it, 0 did not, 1 still playing. 2 guesses1" in ann.game.text
    maker.game.act("download_room", code=code)
    assert "Reveal the word first" in maker.game.text

    maker.reveal()
    wait_until(lambda: "Time is up" in bob.game.text, "the end of Bob's game")
    wait_until(lambda: "1 did not, 0 still playing" in ann.game.text, "Ann's histogram")
    assert bob.reloaded().visitor.stats.results == ()
    ann.game.act("download_room", code=code)
    ann.game.act("room_page", page="results", code=code)
    assert not {"bobby", "mint"} & ann.told
    maker.game.press("Download the turns")
    assert len(maker.game.download[1].splitlines()) == 4


def test_a_game_outlives_its_room(maker):
    code = maker.make()
    ann, bob = Tab("ann").join(code), Tab("bob").join(code)
    ann.tab("Solver").reply(0, 2)
    ann.tab("Game").play("cold")
    bob.game.play(SECRET)
    maker.game.press("Delete the room", "Delete it")
    assert f"Room {code} is deleted" in maker.game.text

    ann, bob = ann.reloaded(), bob.reloaded()
    assert f"Room {code} has been deleted or has expired" in ann.game.text
    assert len(ann.game.rows) == len(ann.visitor.solving.position.turns) == 1
    assert not ann.header.page.select(".refused")
    ann.game.press("New game")
    assert (ann.visitor.game.mode, ann.visitor.stats.results) == ("random", ())
    assert "You got it in 1!" in bob.game.text
    bob.game.press("How the room did")
    assert "has been deleted" in bob.game.text
    assert len(bob.visitor.stats.results) == 1


def test_the_frozen_game_goes_on_in_the_frozen_room(path, monkeypatch):
    samples = Path(__file__).parents[1] / "samples"
    path.parent.mkdir()
    shutil.copyfile(samples / "rooms-1.sqlite", path)
    monkeypatch.setattr(desk, "_expiry", lambda: 0)
    zoe = Tab("key of Zoë", {"game": (samples / "room-game-3.json").read_text("utf-8")})
    assert "Room W4CDH, no hints" in zoe.game.text
    zoe.game.play("νερό")
    assert "You got it in 2!" in zoe.game.text


def test_a_damaged_file_stops_rooms_and_nothing_else(maker, path):
    ann = Tab("ann").join(maker.make())
    ann.game.play("cold")
    maker.game.text  # noqa: B018 (waits for Best)
    for app in OPEN:
        app.close()
        app._switchboard.visitor.desk._file.close()
    whole = path.read_bytes()
    path.write_text("Something else")

    assert "rooms.sqlite is damaged" in maker.reloaded().game.text
    assert "rooms.sqlite is damaged" in ann.reloaded().game.text
    other = Tab("other")
    assert other.make() is None
    assert "rooms.sqlite is damaged" in other.game.text
    other.game.press("Cancel")
    other.game.play(other.secret)
    assert "You got it in 1!" in other.game.text
    assert path.read_text() == "Something else"

    path.write_bytes(whole)
    ann = ann.reloaded()
    ann.game.play(SECRET)
    assert "You got it in 2!" in ann.game.text


def test_the_maker_is_told_unasked_when_moves_cannot_be_kept(maker, monkeypatch):
    monkeypatch.setattr(rooms, "_MAKER_LOOKS", 0.02)
    ann = Tab("ann").join(maker.make())
    wait_until(lambda: "1 still playing" in maker.game.text, "the counts")

    def unwritable(path, connect=file._connect):
        connection = connect(path)
        connection.execute("PRAGMA query_only = ON")
        return connection

    with monkeypatch.context() as full_disk:
        full_disk.setattr(file, "_connect", unwritable)
        for tab in (maker, ann):
            tab.visitor.desk._file.close()
        ann.game.play("cold")
        assert "rooms.sqlite cannot be used" in ann.game.text
        wait_until(lambda: "cannot be used" in maker.game.text, "the maker to be told", 20)
    wait_until(lambda: "1 still playing" in maker.game.text, "the room to come back")
    ann.game.play("cold")
    assert maker.reveal() == [["Player 1", "unfinished", "1", "0", "COLD"]]


def test_a_secret_of_digits_is_not_called_a_code_beside_the_rooms(maker):
    maker.visitor.change_rules(Recipe("digits"))
    code = maker.make("0123")
    maker.game.press("Reveal the secret", "Reveal it")
    assert f"The secret of room {code} was" in maker.game.text


def test_a_newcomer_is_taught_the_rules_of_the_room_that_they_join(maker):
    maker.app._switchboard.visitor.change_rules(Recipe("digits"))
    code = maker.make("1234")
    pupil = Tab("pupil")
    pupil.game.act("room", word=code)
    pupil.header.act("drawer", name="how", open="yes")
    assert "Find a code of four symbols" in pupil.header.text
    pupil.game.press("Not now")
    assert "Find a four-letter word" in pupil.header.text


def test_links_say_who_can_reach_them(maker, monkeypatch):
    def links():
        maker.game.press("More")
        maker.game.submit("make_link", word="zest")
        pages = [maker.game.page]
        maker.game.press("More")
        maker.make()
        pages.append(maker.game.page)
        maker.game.press("Back to the game")
        return {(p.textarea.text.split("#")[0], "this computer only" in p.text) for p in pages}

    monkeypatch.setenv(_SHARED_URL, "")
    assert links() == {("http://localhost/", True)}
    monkeypatch.setenv(_SHARED_URL, "http://192.0.2.7:8866/")
    assert links() == {("http://192.0.2.7:8866/", False)}


def test_an_app_that_is_not_served_has_no_rooms(monkeypatch):
    monkeypatch.delenv(file.VARIABLE)
    ann = Tab("ann")
    ann.game.press("More")
    assert "Challenge a room" not in ann.game.text
    ann.game.act("room", word="K7MXP")
    assert "only in an app that" in ann.game.text


def test_a_player_loads_no_pandas(maker):
    program = f"""
import sys
from tests.ui.screen import Visit
game = Visit().tab("Game")
game.browser["key"] = "ann"
game.act("room", word="{maker.make()}")
game.submit("join_room", name="Ann")
game.play("cold", "{SECRET}")
game.press("How the room did")
assert "1 found it" in game.text
print(sorted({{"pandas", "matplotlib", "numba"}} & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "[]\n", done.stderr
