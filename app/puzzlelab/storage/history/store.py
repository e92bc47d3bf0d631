"""Keeps entries, and answers questions about them. Trouble with the file never stops play."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple, TypeVar

from puzzlelab.storage.history import schema
from puzzlelab.storage.history.entries import Entry, Outcome
from puzzlelab.storage.history.file import HistoryError, HistoryFile, in_memory, is_sound

T = TypeVar("T")

_PAGE = 1000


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


class PlayHistory:
    def __init__(self, path: Path | None = None) -> None:
        """With no path, it lasts only as long as the program."""
        self._file = path and HistoryFile(path)
        self._waiting: list[Entry] = []
        """What the file has not taken. It is offered again with every later entry."""
        self._stand_in = None if path else in_memory()
        """While entries wait, they are here with all that could be read of the file."""
        self.trouble: HistoryError | None = None

    def record(self, entry: Entry) -> bool:
        """Whether it is safe on the disk. If not, `trouble` says why."""
        if self._file:
            self._waiting.append(entry)
            try:
                with self._file.writing() as database:
                    for each in self._waiting:
                        schema.insert(database, each)
            except HistoryError as error:
                self.trouble = error
            else:
                self._waiting.clear()
                self._drop_stand_in()
                self.trouble = None
                return True
        self._stand_in = self._stand_in or self._copy()
        schema.insert(self._stand_in, entry)
        return not self._file

    def _copy(self) -> sqlite3.Connection:
        assert self._file
        copy = in_memory()
        with suppress(HistoryError), self._file.reading() as database:
            if is_sound(database):
                database.backup(copy)
        return copy

    def _drop_stand_in(self) -> None:
        if self._stand_in:
            self._stand_in.close()
        self._stand_in = None

    def clear(self, game: str | None = None) -> None:
        """Raises HistoryError, with nothing cleared."""

        def delete(database: sqlite3.Connection) -> None:
            for table in ("entries", "results", "days"):
                database.execute(f"DELETE FROM {table} WHERE game = coalesce(?, game)", [game])

        if self._file and self._file.exists:
            with self._file.writing() as database:
                delete(database)
        if self._stand_in:
            delete(self._stand_in)
        self._waiting = [entry for entry in self._waiting if game not in (None, entry.game)]

    def _rows(self, read: Callable[[sqlite3.Row], T], query: str, *values: object) -> list[T]:
        """Raises HistoryError."""
        if self._stand_in:
            return list(map(read, self._stand_in.execute(query, values)))
        assert self._file
        with self._file.reading() as database:
            return list(map(read, database.execute(query, values)))

    def _ask(self, read: Callable[[sqlite3.Row], T], query: str, *values: object) -> list[T]:
        try:
            return self._rows(read, query, *values)
        except HistoryError as error:
            self.trouble = error
            return []

    def latest(self, game: str, count: int) -> list[Entry]:
        """The newest first."""
        query = "SELECT * FROM entries WHERE game = ? ORDER BY number DESC LIMIT ?"
        return self._ask(schema.entry_from, query, game, count)

    def best(self, game: str, contest: str, *, highest: bool = False) -> Best | None:
        """The lowest result unless told otherwise, from the first entry to reach it."""
        query = f"""
            SELECT value, day, id FROM results JOIN entries ON entry = number
            WHERE results.game = ?1 AND contest = ?2 AND value = (
                SELECT {"max" if highest else "min"}(value) FROM results
                WHERE game = ?1 AND contest = ?2
            ) ORDER BY entry LIMIT 1"""
        found = self._ask(
            lambda r: Best(r[0], date.fromisoformat(r[1]), r[2]), query, game, contest
        )
        return found[0] if found else None

    def days(self, game: str, modes: Sequence[str] = ()) -> list[Day]:
        """Those with any play, in order: of these modes, if any are given."""
        among = f"AND mode IN ({', '.join('?' * len(modes))})" if modes else ""
        query = f"""
            SELECT day, sum(played), sum(measured), total(total) FROM days
            WHERE game = ? {among} GROUP BY day ORDER BY day"""
        return self._ask(lambda r: Day(date.fromisoformat(r[0]), *r[1:]), query, game, *modes)

    def dailies(self, game: str) -> list[date]:
        """The days whose daily puzzle was played to its end, in order."""
        query = """
            SELECT DISTINCT daily FROM entries
            WHERE game = ? AND daily IS NOT NULL AND outcome != ? ORDER BY daily"""
        return self._ask(lambda row: date.fromisoformat(row[0]), query, game, Outcome.ABANDONED)

    def count(self, game: str | None = None) -> int:
        """Raises HistoryError."""
        query = "SELECT count(*) FROM entries WHERE game = coalesce(?, game)"
        return self._rows(lambda row: int(row[0]), query, game)[0]

    def entries(self, game: str | None = None, last: int | None = None) -> Iterator[Entry]:
        """The oldest first. Raises HistoryError, since a part must not pass for the whole."""
        of_game = "FROM entries WHERE game = coalesce(?, game)"
        after = 0
        if last is not None:
            query = f"SELECT number {of_game} ORDER BY number DESC LIMIT 1 OFFSET ?"
            after = sum(self._rows(lambda row: int(row[0]), query, game, last))
        # A page at a time, so that a slow reader keeps no window from writing.
        query = f"SELECT * {of_game} AND number > ? ORDER BY number LIMIT {_PAGE}"
        while page := self._rows(lambda r: (r["number"], schema.entry_from(r)), query, game, after):
            yield from (entry for _, entry in page)
            after = page[-1][0]
