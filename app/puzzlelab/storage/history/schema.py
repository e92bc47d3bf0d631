"""The history file's tables, their version, and an entry as rows."""

import json
import sqlite3
from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from puzzlelab.storage.history.entries import Entry, Move, Outcome

APPLICATION_ID = int.from_bytes(b"PzLb")

MIGRATIONS: list[Sequence[str]] = [
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE entries (
            number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
            finished TEXT NOT NULL, day TEXT NOT NULL,
            game TEXT NOT NULL, mode TEXT NOT NULL, puzzle TEXT NOT NULL, outcome TEXT NOT NULL,
            seconds REAL NOT NULL, hints INTEGER NOT NULL, mistakes INTEGER NOT NULL,
            points INTEGER, daily TEXT, measure REAL,
            moves TEXT NOT NULL, results TEXT NOT NULL, details TEXT NOT NULL
        )""",
        """CREATE TABLE results (
            game TEXT, contest TEXT, value REAL, entry INTEGER,
            PRIMARY KEY (game, contest, value, entry)
        ) WITHOUT ROWID""",
        """CREATE TABLE days (
            game TEXT, day TEXT, mode TEXT, played INTEGER, measured INTEGER, total REAL,
            PRIMARY KEY (game, day, mode)
        ) WITHOUT ROWID""",
        """CREATE TRIGGER count_the_day AFTER INSERT ON entries BEGIN
            INSERT INTO days
            VALUES (new.game, new.day, new.mode, 1, new.measure NOTNULL, ifnull(new.measure, 0))
            ON CONFLICT (game, day, mode) DO UPDATE SET played = played + 1,
                measured = measured + excluded.measured, total = total + excluded.total;
        END""",
        # Progress reads those two tables and these, and only the latest few entries themselves.
        "CREATE INDEX by_game ON entries (game)",
        "CREATE INDEX dailies ON entries (game, daily, outcome) WHERE daily IS NOT NULL",
    ),
]
"""To change the schema, add the statements that turn the latest version into the next. A file's
`user_version` is the number of these that it has had."""


class NewerFileError(sqlite3.DatabaseError):
    pass


def version_of(database: sqlite3.Connection) -> int:
    """0 for an empty file. Raises for one that is not ours, or not ours yet."""
    application, version, tables = database.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if (application != APPLICATION_ID or version < 1) and (application or version or tables):
        raise sqlite3.DatabaseError("not a history")
    if version > len(MIGRATIONS):
        raise NewerFileError
    return int(version)


def migrate(database: sqlite3.Connection) -> None:
    """Within the caller's transaction, so that a step is taken whole, and by one window."""
    had = version_of(database)
    for version, statements in enumerate(MIGRATIONS[had:], had + 1):
        for statement in statements:
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {version}")


_AS_THEY_ARE = ("id", "game", "mode", "puzzle", "seconds", "hints", "mistakes", "points", "measure")


def insert(database: sqlite3.Connection, entry: Entry) -> None:
    """An entry that is there already stays as it was."""
    row = {name: getattr(entry, name) for name in _AS_THEY_ARE} | {
        "finished": entry.finished.isoformat(),
        "day": entry.finished.date().isoformat(),
        "outcome": entry.outcome.value,
        "daily": entry.daily and entry.daily.isoformat(),
        "moves": _json(entry.moves),
        "results": _json(dict(entry.results)),
        "details": _json(dict(entry.details)),
    }
    added = database.execute(
        f"INSERT INTO entries ({', '.join(row)}) VALUES (:{', :'.join(row)}) "
        "ON CONFLICT (id) DO NOTHING",
        row,
    )
    if added.rowcount and not entry.hints:
        database.executemany(
            "INSERT INTO results VALUES (?, ?, ?, ?)",
            [(entry.game, *result, added.lastrowid) for result in entry.results.items()],
        )


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def entry_from(row: sqlite3.Row) -> Entry:
    return Entry(
        **{name: row[name] for name in _AS_THEY_ARE},
        finished=datetime.fromisoformat(row["finished"]),
        outcome=Outcome(row["outcome"]),
        daily=row["daily"] and date.fromisoformat(row["daily"]),
        moves=tuple(Move(*move) for move in json.loads(row["moves"])),
        results=json.loads(row["results"]),
        details=json.loads(row["details"]),
    )
