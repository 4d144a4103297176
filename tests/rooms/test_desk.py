"""Each `tab` has a connection of its own, as each kernel does."""

import contextlib
import io
import shutil
import sqlite3
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

from cowsbulls import IllegalGuess, WordList, word_list
from cowsbulls.analysis.game_tables import csv_file
from cowsbulls.analysis.plots.style import render
from cowsbulls.play.game import Hint
from cowsbulls.rooms import desk, results
from cowsbulls.rooms.desk import Desk, NoRoom, sweep
from cowsbulls.rooms.file import FileError, RoomError, served_rooms
from cowsbulls.rooms.room import Bar, Tally
from tests import naive

SAMPLE = Path(__file__).parents[1] / "samples" / "rooms-1.sqlite"
DAY = 24 * 3600


def tab(key):
    opened = Desk(served_rooms())
    opened.key = key
    return opened


def make(key="maker", word="zest", hints=True, words=None):
    return tab(key).make(words or word_list(), word, hints=hints, form=uuid.uuid4().hex)


def play(code, name, *guesses):
    player = tab(f"key of {name}")
    player.join(code, name)
    for guess in guesses:
        player.guess(code, guess)
    return player


@pytest.fixture
def clock(monkeypatch):
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return now


def on_disk(path):
    return b"".join(each.read_bytes() for each in path.parent.iterdir())


def test_nothing_is_stored_until_a_room_is_made(path):
    with pytest.raises(NoRoom, match="no room K7MXP"):
        tab("a").look_up("k7mxp")
    with pytest.raises(IllegalGuess):
        make(word="zzzz")
    sweep(served_rooms())
    assert tab("a").made() == []
    assert not path.parent.exists()


def test_a_code_is_forgiving_to_type_and_a_form_makes_one_room():
    maker = tab("maker")
    code, again = (maker.make(word_list(), "", hints=True, form="f") for _ in range(2))
    assert code == again
    assert tab("a").look_up(f" {code[:2].lower()}-{code[2:]} ").code == code
    with pytest.raises(RoomError, match="HELLO is not a room’s code"):
        tab("a").look_up("hello")
    maker.reveal(code)
    assert maker.view(code).secret in word_list().familiar


def test_each_learns_only_what_is_theirs_to_know():
    code = make()
    ann, bob = play(code, "Ann", "cold"), play(code, "Bob", "best", "zest")

    def known(room):
        return room.secret, room.tally, len(room.players)

    tally = Tally(playing=1, found=(2,), missed=0, best=0)
    assert ann.view(code).turns == (("cold", (0, 0)),)
    assert known(ann.view(code)) == known(tab("stranger").look_up(code)) == ("", None, 0)
    assert known(bob.view(code)) == ("zest", tally, 0)
    assert known(tab("maker").view(code)) == ("", tally, 0)
    for act in (bob.reveal, bob.delete, bob.play_best, tab("stranger").view):
        with pytest.raises(NoRoom):
            act(code)

    tab("maker").reveal(code)
    tally = tally._replace(playing=0, missed=1)
    assert known(tab("maker").view(code)) == ("zest", tally, 2)
    assert known(ann.view(code)) == ("zest", tally, 0)
    assert known(tab("stranger").look_up(code)) == ("", None, 0)
    assert ann.guess(code, "zest").own.state == "unfinished"
    with pytest.raises(RoomError, match="has revealed the word"):
        play(code, "Late")


def test_the_first_result_stands():
    code = make()
    play(code, "Ann", "cold").give_up(code)
    again = tab("key of Ann")
    again.join(code, "Somebody else")
    own = again.guess(code, "zest").own
    assert (own.name, own.state, own.guesses) == ("Ann", "gave up", ("cold",))
    assert play(code, "Bob", "zest").give_up(code).own.state == "found"


def test_a_class_that_plays_at_once_loses_no_turn():
    code, guesses = make(), ("cold", "mint", "best", "zest")
    with ThreadPoolExecutor(12) as pool:
        list(pool.map(lambda n: play(code, f"P{n}", *guesses), range(24)))
    tab("maker").reveal(code)
    players = tab("maker").view(code).players
    assert [(p.number, p.guesses) for p in players] == [(n, guesses) for n in range(1, 25)]


def test_no_move_waits_while_another_player_reads_the_room(path, monkeypatch):
    code, read, free = make(), desk._words, []

    def read_and_try_to_write(stored):
        with contextlib.closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as db:
            free.append(db.execute("BEGIN IMMEDIATE"))
        return read(stored)

    monkeypatch.setattr(desk, "_words", read_and_try_to_write)
    assert play(code, "Ada", "sate", "zest").view(code).own.state == "found"
    assert free


def test_wrong_codes_hold_up_their_own_browser_and_tab_alone(clock):
    code, other = make(), make()
    wrong = next(each for each in ("33333", "44444", "66666") if each not in (code, other))
    pest = play(other, "Pest")
    for attempt in range(desk.MOST_MISSES):
        with pytest.raises(NoRoom):
            (pest if attempt % 2 else tab(pest.key)).look_up(wrong)
    for typed in (wrong, code):  # or the answer would tell a right code
        with pytest.raises(RoomError, match=r"10 wrong codes\. Try again in a minute"):
            tab(pest.key).join(typed, "")
    assert pest.look_up(other).own.name == "Pest"
    assert play(code, "Ann").view(code).own.number == 1
    clock[0] += 61
    assert pest.look_up(code).code == code

    for attempt in range(desk.MOST_MISSES + 1):
        pest.key = f"new key {attempt}"
        with pytest.raises(RoomError, match="no room" if attempt < 10 else "wrong codes"):
            pest.look_up(wrong)


def test_the_limits_are_refused_by_name(monkeypatch):
    for name, value in {"MOST_PLAYERS": 2, "MOST_ROOMS": 3, "MOST_ROOMS_OF_A_BROWSER": 2}.items():
        monkeypatch.setattr(desk, name, value)
    code = make()
    with pytest.raises(RoomError, match="30 characters, and that has 31"):
        play(code, "n" * 31)
    play(code, "n" * 30)
    assert play(code, " A\u202enn\n\tLee\0\ud800").view(code).own.name == "Ann Lee"
    with pytest.raises(RoomError, match="is full: it has 2 players"):
        play(code, "Third")
    make()
    with pytest.raises(RoomError, match="You have 2 rooms"):
        make()
    make("colleague")
    with pytest.raises(RoomError, match="This server has 3 rooms"):
        make("colleague")


def test_a_room_that_is_deleted_or_expires_leaves_no_name_on_disk(path, clock):
    old = make()
    players = [play(old, "Oldtimer", "cold")]
    clock[0] += 29 * DAY
    code, kept = make(), make()
    players += [play(code, "Deleted", "cold"), play(kept, "Remaining", "cold")]
    tab("maker").delete(code)
    assert b"Deleted" not in on_disk(path)
    assert players[0].view(old).own.name == "Oldtimer"
    clock[0] += DAY
    with pytest.raises(NoRoom, match="expires after 30 days"):
        players[0].guess(old, "zest")
    sweep(served_rooms())
    assert [name in on_disk(path) for name in (b"Oldtimer", b"Remaining")] == [False, True]
    assert b"key of" not in on_disk(path)


def _change(path, *statements):
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.executescript(";".join(statements))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("My notes. " * 99), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged"),
        (lambda p: p.write_bytes(p.read_bytes()[:12288].ljust(p.stat().st_size, b"x")), "damaged"),
        (lambda path: _change(path, "PRAGMA user_version = 2"), "newer version"),
        (lambda path: _change(path, "PRAGMA application_id = 0"), "another program"),
    ],
)
def test_a_file_that_is_not_whole_and_ours_is_left_alone(path, spoil, message):
    path.parent.mkdir()
    shutil.copyfile(SAMPLE, path)
    spoil(path)
    before = path.read_bytes()
    for act in (make, lambda: tab("a").look_up("K7MXP"), lambda: sweep(served_rooms())):
        with pytest.raises(FileError, match=message):
            act()
    assert on_disk(path) == before


def test_a_file_that_cannot_be_written_is_named_on_the_console_alone(path, caplog):
    path.parent.write_text("in the way")
    with pytest.raises(FileError, match="cannot be used") as refusal:
        make()
    assert str(path) in caplog.text
    assert str(path.parent) not in str(refusal.value)


def test_a_read_only_file_gets_nothing_beside_it_and_works_once_mended(path, clock, monkeypatch):
    path.parent.mkdir()
    shutil.copyfile(SAMPLE, path)
    clock[0] = 1_798_500_000 + DAY
    maker = tab("maker")
    with monkeypatch.context() as read_only:
        read_only.setattr("os.access", lambda *_: False)  # root may write whatever the mode
        with pytest.raises(FileError, match="is read-only"):
            maker.made()
    assert list(path.parent.iterdir()) == [path]
    assert maker.oversee("W4CDH").is_maker


def test_the_frozen_sample_opens(path, clock):
    path.parent.mkdir()
    shutil.copyfile(SAMPLE, path)
    clock[0] = 1_798_500_000 + DAY
    assert [code for code, _ in tab("maker").made()] == ["W4CDH", "K7MXP"]
    room = tab("maker").view("K7MXP")
    assert (room.secret, room.hints, room.best[-1]) == ("zest", True, "zest")
    assert [(p.label, p.state, p.guesses, p.hints) for p in room.players] == [
        ("Zoë", "found", ("cold", "best", "zest"), (Hint(1, "in", "e"),)),
        ("Bob", "gave up", ("mint",), ()),
        ("Player 3", "unfinished", (), ()),
    ]
    greek = tab("key of Zoë").guess("W4CDH", "νερό")
    assert (greek.hints, list(greek.words)) == (False, ["μέρα", "νερό", "ψωμί"])
    assert greek.turns == (("μέρα", (1, 0)), ("νερό", (4, 0)))


def test_the_histogram_has_every_result_and_best():
    bars = Tally(0, (3, 3, 5), 1, best=2).bars
    assert bars == [Bar("2", 0, True), Bar("3", 2, False), Bar("4", 0, False), Bar("5", 1, False)]
    assert Tally(0, (15, 200), 0, best=0).bars == [Bar("15+", 2, False)]


def test_the_tables_and_charts_are_right_and_keep_names_as_text():
    words = WordList(["bond", "cold", "fish", "mint"], accepted=["bold"])
    code, names = make(word="bold", words=words), ["=1+1", r"$\frac{$ <b>", "_Idle"]
    play(code, names[0], "fish", "cold", "bold").take_hint(code, Hint(3, "count", "1"))
    play(code, names[1], "bold")
    play(code, names[2])
    maker = tab("maker")
    maker.play_best(code)
    maker.reveal(code)
    room = maker.view(code)

    assert results.player_table(room)[["name", "result", "guesses", "hints"]].values.tolist() == [
        [names[1], "found", 1, 0],
        [names[0], "found", 3, 0],
        [names[2], "unfinished", 0, 0],
    ]
    table = pd.read_csv(io.BytesIO(csv_file(results.turn_table(room))))
    assert table["name"].tolist() == ["'=1+1"] * 3 + names[1:]
    turns = [(guess, naive.score(guess, "bold", "every")) for guess in ("fish", "cold", "bold")]
    left = [len(naive.candidates(sorted(words.accepted), turns[:n], "every")) for n in range(4)]
    assert table["after"].tolist()[:4] == [*left[1:], 1]

    drawn, legend = {}, []

    def draw(ax):
        results.plot_candidates(room, ax)
        drawn.update({line.get_label(): list(line.get_ydata()) for line in ax.lines})
        legend.extend((t.get_text(), t.get_parse_math()) for t in ax.get_legend().get_texts())

    render(draw)
    assert [text for text, _ in legend] == [*names[:2], "Best"]
    assert (names[1], False) in legend
    assert drawn[names[0]] == left
    assert len(drawn["Best"]) == len(room.best) + 1


def test_players_of_one_name_are_told_apart_and_long_names_leave_the_chart_its_room():
    code = make()
    for key, name in enumerate(["Sam", "Ann", "Sam", "W" * 30, "W" * 29, "Player 7", ""]):
        player = tab(f"key {key}")
        player.join(code, name)
        if key != 1:
            player.guess(code, "cold")
    tab("maker").reveal(code)
    room, axes = tab("maker").view(code), []
    names = results.player_table(room).sort_values("player")["name"].tolist()
    assert names[:4] == ["Sam (1)", "Ann", "Sam (3)", "W" * 30]
    assert len(set(names)) == 7

    def draw(ax):
        results.plot_candidates(room, ax).figure.draw_without_rendering()
        axes.extend([ax.get_position().width, {t.get_text() for t in ax.get_legend().get_texts()}])

    render(draw, width=324)
    assert axes[0] > 0.7
    assert len(axes[1]) == 6
