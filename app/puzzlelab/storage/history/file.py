"""The history file: opening it for one transaction, and saying what is wrong with it.

No connection is kept, so any thread may read, and a file that was moved away is noticed. It has
SQLite's rollback journal, since the write-ahead log fails on the network homes that schools use.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from platformdirs import user_data_path

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.storage.history import schema

_PATIENCE = 3.0
"""The seconds to wait for another window to finish writing."""


def usual_path() -> Path:
    return user_data_path("puzzlelab", appauthor=False) / "history.sqlite"


class HistoryError(InputError):
    pass


def in_memory() -> sqlite3.Connection:
    """An empty history."""
    database = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    database.row_factory = sqlite3.Row
    schema.migrate(database)
    return database


def is_sound(database: sqlite3.Connection) -> bool:
    return bool(database.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")


class HistoryFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._checked = False

    @property
    def exists(self) -> bool:
        return os.path.exists(self.path)  # noqa: PTH110 - Path's own raises in a barred folder

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Reading makes no file. Raises HistoryError."""
        with self._explained():
            if self.exists:
                with self._connected() as database:
                    if version := schema.version_of(database):
                        if version < len(schema.MIGRATIONS):
                            with self.writing():
                                pass
                        yield database
                        return
            with closing(in_memory()) as empty:
                yield empty

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of it is on the disk afterwards, or none. Raises HistoryError."""
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._connected() as database:
                self._check(database)
                database.execute("BEGIN IMMEDIATE")
                schema.migrate(database)
                yield database
                database.execute("COMMIT")

    def _check(self, database: sqlite3.Connection) -> None:
        """SQLite would write on in a file whose damage lies elsewhere."""
        schema.version_of(database)
        if not self._checked and not is_sound(database):
            raise sqlite3.DatabaseError("malformed")
        self._checked = True

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self.path, _PATIENCE, isolation_level=None)) as database:
            database.row_factory = sqlite3.Row
            database.execute("PRAGMA secure_delete = ON")  # what is cleared is really gone
            yield database

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except HistoryError:
            raise
        except (sqlite3.Error, OSError, ValueError, TypeError) as error:
            self._checked = False
            raise HistoryError(self._reason(error)) from error

    def _reason(self, error: Exception) -> Phrase:
        path = str(self.path)
        if isinstance(error, schema.NewerFileError):
            return phrase("A newer Puzzle Lab wrote {path}, so it is left alone.", path=path)
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return phrase("Another program is holding {path}.", path=path)
        if code == sqlite3.SQLITE_FULL:
            return phrase("There is no room on the disk for {path}.", path=path)
        barred = (
            sqlite3.SQLITE_READONLY,
            sqlite3.SQLITE_CANTOPEN,
            sqlite3.SQLITE_PERM,
            sqlite3.SQLITE_IOERR,
        )
        if isinstance(error, OSError) or code in barred:
            return phrase("{path} cannot be written.", path=path)
        return phrase(
            "{path} is damaged, so it is left alone. Move it away to start a new history.",
            path=path,
        )
