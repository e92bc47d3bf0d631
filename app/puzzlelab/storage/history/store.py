"""Keeps entries, and answers questions about them. Trouble with the file never stops play."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from copy import copy
from dataclasses import replace
from datetime import date
from typing import NamedTuple, TypeVar

from puzzlelab.storage.database import Database, DatabaseError, in_memory
from puzzlelab.storage.history.entries import Entry, Outcome
from puzzlelab.storage.players import FIRST_PLAYER, Player, Players
from puzzlelab.storage.values import json_text, plain, typed

T = TypeVar("T")

RECENT = 300
"""Weak spots come from so many of a game's latest entries, so that a weakness can be outgrown."""
_PAGE = 1000
_AS_JSON = ("moves", "results", "details")
_OWN = "player = ? AND game = ?"
_OWN_OR_ANY = "player = coalesce(?, player) AND game = coalesce(?, game)"
"""It can use no index."""


class Best(NamedTuple):
    value: float
    day: date
    id: str
    """Of the entry that set it."""


class Day(NamedTuple):
    day: date
    played: int
    measured: int
    total: float
    """Of the entries' measures."""


def _insert(connection: sqlite3.Connection, entry: Entry) -> None:
    """An entry that is there already stays as it was."""
    # It may have been made while the history could not be read.
    known = connection.execute(
        f"SELECT 1 FROM (SELECT puzzle FROM entries WHERE {_OWN} ORDER BY number DESC LIMIT ?) "
        "WHERE puzzle = ?",
        (entry.player, entry.game, RECENT, entry.puzzle),
    ).fetchone()
    row = plain(entry) | {"finished": entry.finished.isoformat()}
    row |= {name: json_text(row[name]) for name in _AS_JSON}
    row["day"] = entry.finished.date().isoformat()
    added = connection.execute(
        f"INSERT INTO entries ({', '.join(row)}) VALUES (:{', :'.join(row)}) "
        "ON CONFLICT (id) DO NOTHING",
        row,
    )
    if added.rowcount and not entry.hints and not known:
        connection.executemany(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?)",
            [
                (entry.player, entry.game, *result, added.lastrowid)
                for result in entry.results.items()
            ],
        )


def _entry(row: sqlite3.Row) -> Entry:
    return typed(dict(row) | {name: json.loads(row[name]) for name in _AS_JSON}, Entry)


class PlayHistory:
    """It records, reads and clears for the present player alone, unless asked for `everyone`."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.players, self.player = Players(database), FIRST_PLAYER
        self.changes = 0
        """How often it has recorded or cleared."""
        self.waiting: list[Entry] = []
        """What the file has not yet taken, of any player."""
        self.trouble: DatabaseError | None = None
        """Why entries are waiting."""
        self.unreadable: DatabaseError | None = None
        """Why the last question got no answer."""

    def of(self, player: Player) -> "PlayHistory":
        """A copy to read from, on any thread and whoever plays meanwhile."""
        theirs = copy(self)
        theirs.player, theirs.waiting = player, list(self.waiting)
        return theirs

    def record(self, entry: Entry) -> None:
        self.waiting.append(replace(entry, player=self.player.id))
        self.changes += 1
        self.write()

    def write(self) -> None:
        """Offer the file all that waits."""
        try:
            if self.waiting:
                with self.database.writing() as connection:
                    for entry in self.waiting:
                        _insert(connection, entry)
        except DatabaseError as error:
            self.trouble = error
        else:
            self.waiting, self.trouble = [], None

    def _among(self, game: str | None, everyone: bool) -> tuple[str, tuple[str | None, ...]]:
        """A condition, and its values."""
        player = None if everyone else self.player.id
        return _OWN if player and game else _OWN_OR_ANY, (player, game)

    def clear(self, game: str | None = None, *, everyone: bool = False) -> None:
        """Raises DatabaseError, with nothing cleared."""
        among, values = self._among(game, everyone)
        if self.database.exists:
            with self.database.writing() as connection:
                for table in ("entries", "results", "days"):
                    connection.execute(f"DELETE FROM {table} WHERE {among}", values)
        self.waiting = [
            entry
            for entry in self.waiting
            if game not in (None, entry.game) or not (everyone or entry.player == self.player.id)
        ]
        self.changes += 1

    def _rows(self, read: Callable[[sqlite3.Row], T], query: str, *values: object) -> list[T]:
        """With the entries that wait, which go into a copy. Raises DatabaseError."""
        with self.database.reading() as connection, ExitStack() as stack:
            if self.waiting:
                connection = stack.enter_context(in_memory(connection))
            for entry in self.waiting:
                _insert(connection, entry)
            return list(map(read, connection.execute(query, values)))

    def _ask(self, read: Callable[[sqlite3.Row], T], query: str, *values: object) -> list[T]:
        """No answer, if the file cannot be read: one from a part of the history could be wrong."""
        self.unreadable = None
        try:
            return self._rows(read, query, *values)
        except DatabaseError as error:
            self.unreadable = error
            return []

    def latest(self, game: str, count: int) -> list[Entry]:
        """The newest first."""
        query = f"SELECT * FROM entries WHERE {_OWN} ORDER BY number DESC LIMIT ?"
        return self._ask(_entry, query, self.player.id, game, count)

    def best(self, game: str, contest: str, *, highest: bool = False) -> Best | None:
        """The lowest result unless told otherwise, from the first entry to reach it."""
        contested = f"FROM results WHERE {_OWN} AND contest = ?"
        query = f"""
            SELECT value, day, id FROM (SELECT value, entry {contested})
            JOIN entries ON entry = number
            WHERE value = (SELECT {"max" if highest else "min"}(value) {contested})
            ORDER BY entry LIMIT 1"""
        values = 2 * (self.player.id, game, contest)
        found = self._ask(lambda r: Best(r[0], date.fromisoformat(r[1]), r[2]), query, *values)
        return found[0] if found else None

    def days(self, game: str, modes: Sequence[str] = ()) -> list[Day]:
        """Those with any play, in order: of these modes, if any are given."""
        among = f"AND mode IN ({', '.join('?' * len(modes))})" if modes else ""
        query = f"""
            SELECT day, sum(played), sum(measured), total(total) FROM days
            WHERE {_OWN} {among} GROUP BY day ORDER BY day"""
        return self._ask(
            lambda r: Day(date.fromisoformat(r[0]), *r[1:]), query, self.player.id, game, *modes
        )

    def dailies(self, game: str) -> list[date]:
        """The days whose daily puzzle was played to its end, in order."""
        query = f"""
            SELECT DISTINCT daily FROM entries
            WHERE {_OWN} AND daily IS NOT NULL AND outcome != ? ORDER BY daily"""
        return self._ask(
            lambda row: date.fromisoformat(row[0]), query, self.player.id, game, Outcome.ABANDONED
        )

    def count(self, game: str | None = None, *, everyone: bool = False) -> int:
        """Raises DatabaseError."""
        among, values = self._among(game, everyone)
        query = f"SELECT count(*) FROM entries WHERE {among}"
        return self._rows(lambda row: int(row[0]), query, *values)[0]

    def entries(
        self, game: str | None = None, last: int | None = None, *, everyone: bool = False
    ) -> Iterator[Entry]:
        """The oldest first. Raises DatabaseError, since a part must not pass for the whole."""
        among, values = self._among(game, everyone)
        after = 0
        if last is not None:
            query = (
                f"SELECT number FROM entries WHERE {among} ORDER BY number DESC LIMIT 1 OFFSET ?"
            )
            after = sum(self._rows(lambda row: int(row[0]), query, *values, last))
        # A page at a time, so that a slow reader keeps no window from writing.
        query = f"SELECT * FROM entries WHERE {among} AND number > ? ORDER BY number LIMIT {_PAGE}"
        while page := self._rows(lambda r: (r["number"], _entry(r)), query, *values, after):
            yield from (entry for _, entry in page)
            after = page[-1][0]
