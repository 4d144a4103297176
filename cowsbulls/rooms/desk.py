"""All that a browser may do with a server's rooms, and the limits on it."""

import hashlib
import re
import secrets
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from sqlite3 import Connection, Row

import msgspec

from cowsbulls.coach.review import rival_line
from cowsbulls.core.errors import IllegalGuess
from cowsbulls.core.position import Turn
from cowsbulls.core.text import quote
from cowsbulls.core.words import MAX_WORDS, WordList
from cowsbulls.lists.recipe import Recipe
from cowsbulls.play.game import Game, Hint
from cowsbulls.play.hosts import random_secret
from cowsbulls.rooms.file import RoomError, RoomsFile
from cowsbulls.rooms.room import Player, Room, State, Tally
from cowsbulls.storage import documents
from cowsbulls.storage.parts import dump_recipe, load_recipe

# No vowel, so that a code spells nothing, and none of the look-alikes 0O 1IL 2Z 5S 6G 8B UV.
SYMBOLS = "34679CDFHJKMNPRTWXY"
CODE_LENGTH = 5
DAYS_KEPT = 30
LONGEST_NAME = 30
MOST_PLAYERS = 500
MOST_ROOMS = 200
MOST_ROOMS_OF_A_BROWSER = 20
MOST_MISSES = 10  # in a minute

# The version of the saved games whose `list` the file's version 1 shares.
_LIST_VERSION = 3


class NoRoom(RoomError):
    """The room has gone, never was, or is not this browser's: the answer must not tell which."""

    def __init__(self, code: str) -> None:
        self.code = quote(code)
        super().__init__(
            f"There is no room {self.code} here. Check the code. A room is deleted by its maker, "
            f"or expires after {DAYS_KEPT} days."
        )


def sweep(file: RoomsFile) -> None:
    """Delete the rooms that have expired. Nobody could see them any more."""
    with file.transaction(write=True) as db:
        db.execute("DELETE FROM rooms WHERE made <= ?", [_expiry()])
        db.execute("DELETE FROM misses WHERE time <= ?", [time.time() - 60])
    file.scrub()


class Desk:
    """One tab's way to the rooms. Its browser is known by `key`, which the file holds as a hash."""

    def __init__(self, file: RoomsFile | None) -> None:
        self.key = ""
        self._served = file
        self._tab = secrets.token_hex(8)

    @property
    def is_open(self) -> bool:
        return self._served is not None

    @property
    def _file(self) -> RoomsFile:
        if self._served is None:
            raise RoomError("Rooms are only in an app that `cowsbulls serve` runs.")
        return self._served

    # Anyone

    def make(self, words: WordList, word: str, *, hints: bool, form: str) -> str:
        """A new room's code. No `word` means a random one, and one `form` makes one room."""
        secret = words.check_guess(word) if word.strip() else random_secret(words)
        if secret not in words and len(words.accepted) > MAX_WORDS:
            raise IllegalGuess("On a list this long, a room’s word must be one of its secrets.")
        form, recipe = _hashed(form), Recipe.of(words)
        # One game needs no weights, and no words for other rules.
        recipe = replace(recipe, weights=(), extra=tuple(w for w in recipe.extra if w in words))
        stored = documents.to_json(dump_recipe(recipe))
        with self._file.transaction(write=True, create=True) as db:
            db.execute("DELETE FROM rooms WHERE made <= ?", [_expiry()])
            rooms = db.execute("SELECT code, maker, form FROM rooms").fetchall()
            own = {room["form"]: room["code"] for room in rooms if room["maker"] == self._browser}
            if form in own:
                return str(own[form])
            if len(own) >= MOST_ROOMS_OF_A_BROWSER:
                raise RoomError(f"You have {len(own)} rooms, which is the limit. Delete one first.")
            if len(rooms) >= MOST_ROOMS:
                raise RoomError(
                    f"This server has {len(rooms)} rooms, which is its limit. There is space "
                    "again once one is deleted or expires."
                )
            taken = {room["code"] for room in rooms}
            code = next(code for code in iter(_new_code, None) if code not in taken)
            db.execute(
                "INSERT INTO rooms (code, maker, form, made, secret, hints, list) "
                "VALUES (?, ?, ?, ?, ?, ?, ?)",
                [code, self._browser, form, time.time(), secret, hints, stored],
            )
        return code

    def look_up(self, typed: str) -> Room:
        """The room with this code. Wrong codes hold up the browser that tries them, and no other.

        They count for its tab too, so that a new key alone gives no further tries.
        """
        code = re.sub(r"[\s-]", "", typed[:100]).upper()
        if not re.fullmatch(f"[{SYMBOLS}]{{{CODE_LENGTH}}}", code):
            raise RoomError(
                f"{quote(typed) or 'That'} is not a room’s code. A code has {CODE_LENGTH} "
                f"characters, out of {SYMBOLS}."
            )
        room = self._read(code)
        if room and (room.is_maker or room.own):
            return room
        with self._file.transaction(write=not room) as db:
            who, since = [self._browser, self._tab], time.time() - 60
            query = "SELECT 1 FROM misses WHERE (browser = ? OR tab = ?) AND time > ?"
            if len(db.execute(query, [*who, since]).fetchall()) >= MOST_MISSES:
                raise RoomError(f"That was {MOST_MISSES} wrong codes. Try again in a minute.")
            if room:
                return room
            db.execute("DELETE FROM misses WHERE time <= ?", [since])
            db.execute("INSERT INTO misses VALUES (?, ?, ?)", [*who, time.time()])
        raise NoRoom(code)

    def join(self, typed: str, name: str) -> Room:
        """A browser joins once. After that it comes back to the same game, under the same name."""
        room, name = self.look_up(typed), _tidy(name)
        code = room.code
        with self._file.transaction(write=True) as db:
            if not (row := _row(db, code)):
                raise NoRoom(code)
            if not self._own(db, code):
                check_open(replace(room, revealed=bool(row["revealed"])))
                (count,) = db.execute("SELECT count(*) FROM players WHERE room = ?", [code])
                if count[0] >= MOST_PLAYERS:
                    raise RoomError(f"Room {code} is full: it has {MOST_PLAYERS} players.")
                db.execute(
                    "INSERT INTO players (room, browser, number, name, game) "
                    "VALUES (?, ?, ?, ?, ?)",
                    [code, self._browser, count[0] + 1, name, secrets.token_hex(6)],
                )
        return self.view(code)

    def made(self) -> list[tuple[str, float]]:
        """This browser's rooms, newest first: the code, and when it was made."""
        with self._file.transaction() as db:
            query = "SELECT code, made FROM rooms WHERE maker = ? AND made > ? ORDER BY made DESC"
            return [(code, made) for code, made in db.execute(query, [self._browser, _expiry()])]

    def view(self, code: str) -> Room:
        """A room that this browser has made or joined."""
        room = self._read(code)
        if not (room and (room.is_maker or room.own)):
            raise NoRoom(code)
        return room

    # A player

    def guess(self, code: str, word: str) -> Room:
        """Score a word that the game has checked. One that another tab just played counts once."""

        def move(player: Player, row: Row) -> Player:
            state: State = "found" if word == row["secret"] else "playing"
            guesses = tuple(dict.fromkeys([*player.guesses, word]))
            return player._replace(state=state, guesses=guesses)

        return self._play(code, move)

    def give_up(self, code: str) -> Room:
        return self._play(code, lambda player, _: player._replace(state="gave up"))

    def take_hint(self, code: str, hint: Hint) -> Room:
        def move(player: Player, row: Row) -> Player:
            if not row["hints"]:
                raise RoomError("Hints are off in this room.")
            return player._replace(hints=tuple(dict.fromkeys([*player.hints, hint])))

        return self._play(code, move)

    def _play(self, code: str, move: Callable[[Player, Row], Player]) -> Room:
        """The first result stands: a game that is over takes no move."""
        with self._file.transaction(write=True) as db:
            row, player = _row(db, code), self._own(db, code)
            if not (row and player):
                raise NoRoom(code)
            if player.state == "playing":
                player = move(player, row)
                lists = map(documents.to_json, (player.guesses, player.hints))
                db.execute(
                    "UPDATE players SET state = ?, guesses = ?, hints = ? "
                    "WHERE room = ? AND browser = ?",
                    [player.state, *lists, code, self._browser],
                )
        return self.view(code)

    # The maker

    def oversee(self, code: str) -> Room:
        """A room that this browser made. While it is open, moves that cannot be kept are news."""
        room = self.view(code)
        if not room.is_maker:
            raise NoRoom(code)
        if not room.revealed:
            self._file.check_writable()
        return room

    def play_best(self, code: str) -> None:
        """Let Best play, once for the whole room. It may take seconds."""
        with self._as_maker(code) as (_, row):
            game = Game(_words(row["list"]), row["secret"], mode="challenge")
        guesses = documents.to_json([turn.guess for turn in rival_line(game).turns])
        with self._as_maker(code) as (db, _):
            db.execute("UPDATE rooms SET best = ? WHERE code = ?", [guesses, code])

    def reveal(self, code: str) -> None:
        """This ends every game, since the word is then there for all to read."""
        with self._as_maker(code) as (db, _):
            db.execute("UPDATE rooms SET revealed = 1 WHERE code = ?", [code])
            db.execute(
                "UPDATE players SET state = 'unfinished' WHERE room = ? AND state = 'playing'",
                [code],
            )

    def delete(self, code: str) -> None:
        with self._as_maker(code) as (db, _):
            db.execute("DELETE FROM rooms WHERE code = ?", [code])
        self._file.scrub()

    @contextmanager
    def _as_maker(self, code: str) -> Iterator[tuple[Connection, Row]]:
        with self._file.transaction(write=True) as db:
            row = _row(db, code)
            if not (row and row["maker"] == self._browser):
                raise NoRoom(code)
            yield db, row

    # Reading

    @property
    def _browser(self) -> str:
        if not self.key:
            raise RoomError("This page has not said which browser it is in. Reload it.")
        return _hashed(self.key)

    def _read(self, code: str) -> Room | None:
        """Apart from any write, since every other player's move would wait for it."""
        with self._file.transaction() as db:
            row = _row(db, code)
            return self._room(db, row) if row else None

    def _own(self, db: Connection, code: str) -> Player | None:
        query = "SELECT * FROM players WHERE room = ? AND browser = ?"
        return next(map(_player, db.execute(query, [code, self._browser]).fetchall()), None)

    def _room(self, db: Connection, row: Row) -> Room:
        """The one place that decides who may know what."""
        code, words, secret = row["code"], _words(row["list"]), row["secret"]
        own, is_maker = self._own(db, code), row["maker"] == self._browser
        turns = tuple(Turn(g, words.rules.score(g, secret)) for g in own.guesses) if own else ()
        room = Room(code, words, bool(row["hints"]), bool(row["revealed"]), is_maker, own, turns)
        over = own is not None and own.state != "playing"
        if not (is_maker or over):
            return room
        query = "SELECT * FROM players WHERE room = ? ORDER BY number"
        players = tuple(map(_player, db.execute(query, [code])))
        best = _GUESSES.decode(row["best"])
        room = replace(room, tally=Tally.of(players, len(best)), secret=secret if over else "")
        if is_maker and room.revealed:
            return replace(room, secret=secret, players=players, best=best)
        return room


def check_open(room: Room) -> None:
    if room.revealed:
        raise RoomError(f"Room {room.code} is over: its maker has revealed the {room.words.noun}.")


def _hashed(text: str) -> str:
    """What a page sent, which may be anything, as text of a fixed length."""
    return hashlib.sha256(ascii(text).encode()).hexdigest()


def _expiry() -> float:
    return time.time() - DAYS_KEPT * 24 * 3600


def _new_code() -> str:
    return "".join(secrets.choice(SYMBOLS) for _ in range(CODE_LENGTH))


def _row(db: Connection, code: str) -> Row | None:
    rows = db.execute("SELECT * FROM rooms WHERE code = ? AND made > ?", [code, _expiry()])
    return next(iter(rows.fetchall()), None)


_GUESSES = msgspec.json.Decoder(tuple[str, ...])
_HINTS = msgspec.json.Decoder(tuple[Hint, ...])


def _player(row: Row) -> Player:
    guesses, hints = _GUESSES.decode(row["guesses"]), _HINTS.decode(row["hints"])
    return Player(row["number"], row["name"], row["game"], row["state"], guesses, hints)


@lru_cache(maxsize=2)
def _words(stored: str) -> WordList:
    with documents.reading("A room’s list"):
        return load_recipe(documents.from_json(stored), _LIST_VERSION).words()


def _tidy(name: str) -> str:
    """A name on one line. Joiners stay, since some scripts and emoji need them."""
    if len(name := name.strip()) > LONGEST_NAME:
        raise RoomError(f"A name may have {LONGEST_NAME} characters, and that has {len(name):,}.")
    kept = (c for c in " ".join(name.split()) if c.isprintable() or c in "\u200c\u200d")
    return unicodedata.normalize("NFC", "".join(kept))
