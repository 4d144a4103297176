"""The SQLite file of a server's rooms, which all its kernels share."""

import logging
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path

import msgspec

from cowsbulls.core.errors import CowsBullsError, SavedDataError
from cowsbulls.storage.documents import VERSIONS
from cowsbulls.storage.paths import data_dir

NAME = "rooms.sqlite"
VARIABLE = "COWSBULLS_SERVED_ROOMS"

_APPLICATION = int.from_bytes(b"cows")
_TABLES = (
    """CREATE TABLE rooms (
        code TEXT PRIMARY KEY,
        maker TEXT NOT NULL,
        form TEXT NOT NULL,
        made REAL NOT NULL,
        secret TEXT NOT NULL,
        hints INTEGER NOT NULL,
        revealed INTEGER NOT NULL DEFAULT 0,
        best TEXT NOT NULL DEFAULT '[]',
        list TEXT NOT NULL
    )""",
    """CREATE TABLE players (
        room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
        browser TEXT NOT NULL,
        number INTEGER NOT NULL,
        name TEXT NOT NULL,
        game TEXT NOT NULL,
        state TEXT NOT NULL DEFAULT 'playing',
        guesses TEXT NOT NULL DEFAULT '[]',
        hints TEXT NOT NULL DEFAULT '[]',
        PRIMARY KEY (room, browser)
    )""",
    "CREATE TABLE misses (browser TEXT NOT NULL, tab TEXT NOT NULL, time REAL NOT NULL)",
)

log = logging.getLogger("cowsbulls")


class RoomError(CowsBullsError):
    """A room cannot be made, found, joined or played in."""


class FileError(RoomError):
    """The file cannot be used. What it holds is left as it is."""

    def __init__(self, fault: str) -> None:
        super().__init__(
            f"Rooms are out of order: the server’s file {NAME} {fault}. It is left as it is, and "
            "the server’s console says where. Everything else works."
        )


def serve_rooms() -> "RoomsFile":
    """Give this server's kernels rooms. An app that nobody else can join has none."""
    path = data_dir().absolute() / NAME
    os.environ[VARIABLE] = str(path)
    return RoomsFile(path)


def served_rooms() -> "RoomsFile | None":
    path = os.environ.get(VARIABLE)
    return RoomsFile(Path(path)) if path else None


class RoomsFile:
    """One process's connection, which is opened at its first use."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._logged = False

    @contextmanager
    def transaction(
        self, *, write: bool = False, create: bool = False
    ) -> Iterator[sqlite3.Connection]:
        """All or nothing. Until it is asked to `create` the file, a missing one reads as empty."""
        with self._lock, self._faults(), self._connected(create) as connection, connection:
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection

    def check_writable(self) -> None:
        """Write what is there already. A full disk or a read-only file can still be read."""
        with self._lock, self._faults(), self._connected(False) as connection:
            connection.execute(f"PRAGMA application_id = {_APPLICATION}")

    def scrub(self) -> None:
        """Empty the write-ahead log, which may still hold what was deleted."""
        with self._lock, self._faults(), self._connected(False) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _connected(self, create: bool) -> AbstractContextManager[sqlite3.Connection]:
        if not self.path.exists():
            self.close()
            if not create:
                return closing(_connect(":memory:"))
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch(0o600)  # words and names are not for this computer's other users
        if not os.access(self.path, os.W_OK):
            # SQLite would leave a read-only log beside it, which outlasts the file's repair.
            raise FileError("is read-only")
        self._connection = self._connection or _connect(self.path)
        return nullcontext(self._connection)

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except FileError:
            self._give_up()
            raise
        except (OSError, sqlite3.OperationalError) as error:
            self._give_up()
            reason = error.strerror if isinstance(error, OSError) else error
            raise FileError(f"cannot be used ({reason})") from None
        except (sqlite3.DatabaseError, msgspec.DecodeError, SavedDataError):
            self._give_up()
            raise FileError("is damaged") from None

    def _give_up(self) -> None:
        self.close()
        if not self._logged:
            log.error("Rooms are out of order. Their file is %s", self.path)
        self._logged = True


def _connect(path: Path | str) -> sqlite3.Connection:
    """Nothing is written to a file before it is known to be empty, or ours and whole."""
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        if _is_empty(connection):
            # With a write-ahead log, no move waits for a reader or for the disk.
            connection.execute("PRAGMA journal_mode = WAL")
            _make_tables(connection)
        _check(connection)
        for setting in ("synchronous = NORMAL", "foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {setting}")
    except BaseException:
        connection.close()
        raise
    connection.row_factory = sqlite3.Row
    return connection


def _is_empty(connection: sqlite3.Connection) -> bool:
    return not connection.execute("SELECT 1 FROM sqlite_master").fetchall()


def _make_tables(connection: sqlite3.Connection) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if _is_empty(connection):  # another kernel may have come first
            for table in _TABLES:
                connection.execute(table)
            connection.execute(f"PRAGMA application_id = {_APPLICATION}")
            connection.execute(f"PRAGMA user_version = {VERSIONS['rooms']}")


def _check(connection: sqlite3.Connection) -> None:
    application, version, state = (
        connection.execute(f"PRAGMA {name}").fetchall()[0][0]
        for name in ("application_id", "user_version", "quick_check")
    )
    if application != _APPLICATION:
        raise FileError("belongs to another program")
    if version > VERSIONS["rooms"]:
        raise FileError("came from a newer version of Cows and Bulls")
    if state != "ok" or version < 1:
        raise FileError("is damaged")
