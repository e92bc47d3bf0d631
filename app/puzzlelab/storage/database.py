"""The one file that holds all play: opening it for a transaction, and saying what is wrong with it.

No connection is kept, so any thread may use it, and a file that was moved away is noticed. It has
SQLite's rollback journal, since the write-ahead log fails on the network homes that schools use.
"""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from platformdirs import user_data_path

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.storage import upgrades

_CHECK = "PRAGMA quick_check(1)"
_HELD = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_BARRED = (
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_IOERR,
)


def usual_path() -> Path:
    return user_data_path("puzzlelab", appauthor=False) / "history.sqlite"


class DatabaseError(InputError):
    pass


class _NewerFileError(sqlite3.DatabaseError):
    pass


def _version(connection: sqlite3.Connection) -> int:
    """0 for an empty file. Raises for one that is not ours, or not ours yet."""
    application, version, tables = connection.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    ours = application == upgrades.APPLICATION_ID and version >= 1
    if not ours and (application or version or tables):
        raise sqlite3.DatabaseError("not a history")
    if version > len(upgrades.DATABASE):
        raise _NewerFileError
    return int(version)


def _migrate(connection: sqlite3.Connection) -> None:
    """Within the caller's transaction, so that a step is taken whole, and by one window."""
    had = _version(connection)
    for version, statements in enumerate(upgrades.DATABASE[had:], had + 1):
        for statement in statements:
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {version}")


@contextmanager
def in_memory(original: sqlite3.Connection | None = None) -> Iterator[sqlite3.Connection]:
    """A copy, or else an empty database, with today's tables."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
        copy.row_factory = sqlite3.Row
        if original:
            original.backup(copy)
        _migrate(copy)
        yield copy


class Database:
    def __init__(self, path: Path, patience: float = 3.0) -> None:
        """It waits so many seconds for another program, and not again while that one holds on."""
        self.path, self._patience = path, patience
        self._held = self._checked = False
        self._turn = threading.Lock()
        """Our own threads take turns, so that one is never taken for another program."""

    @property
    def exists(self) -> bool:
        return os.path.exists(self.path)  # noqa: PTH110 - Path's own raises in a barred folder

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Reading makes no file, and changes none. Raises DatabaseError."""
        if not self.exists:
            with in_memory() as empty:
                yield empty
            return
        with self._connected() as connection:
            connection.execute("BEGIN")  # or a backup would wait for ever for a lock
            if _version(connection) == len(upgrades.DATABASE):
                yield connection
            else:
                with in_memory(connection) as upgraded:
                    yield upgraded

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of it is on the disk afterwards, or none. Raises DatabaseError."""
        with self._connected() as connection:
            connection.execute("PRAGMA secure_delete = ON")  # what is cleared is really gone
            _version(connection)
            # SQLite would write on in a file whose damage lies elsewhere.
            if not self._checked and connection.execute(_CHECK).fetchone()[0] != "ok":
                raise sqlite3.DatabaseError("malformed")
            self._checked = True
            connection.execute("BEGIN IMMEDIATE")
            _migrate(connection)
            yield connection
            connection.execute("COMMIT")
            self._held = False

    def upgrade(self) -> None:
        """Until then, each reading of an older file upgrades a copy. Raises DatabaseError."""
        if self.exists:
            with self._connected() as connection:
                is_older = 0 < _version(connection) < len(upgrades.DATABASE)
            if is_older:
                with self.writing():
                    pass

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        with self._turn:
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                timeout = 0 if self._held else self._patience
                connection = sqlite3.connect(self.path, timeout=timeout, isolation_level=None)
                with closing(connection):
                    connection.row_factory = sqlite3.Row
                    yield connection
            except InputError:
                raise
            except (sqlite3.Error, OSError, ValueError) as error:
                code = getattr(error, "sqlite_errorcode", 0) & 0xFF
                self._held = code in _HELD
                self._checked &= self._held
                raise DatabaseError(self._reason(error, code)) from error

    def _reason(self, error: Exception, code: int) -> Phrase:
        path = str(self.path)
        if isinstance(error, _NewerFileError):
            return phrase("A newer Puzzle Lab wrote {path}, so it is left alone.", path=path)
        if code in _HELD:
            return phrase("Another program is holding {path}.", path=path)
        if code == sqlite3.SQLITE_FULL:
            return phrase("There is no room on the disk for {path}.", path=path)
        if isinstance(error, OSError) or code in _BARRED:
            return phrase("{path} cannot be written.", path=path)
        return phrase(
            "{path} is damaged, so it is left alone. Move it away to start a new history.",
            path=path,
        )
