"""A *player* is a name, with a history and games in progress. There is always at least one."""

import secrets
import sqlite3
import unicodedata
from dataclasses import astuple, dataclass

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.text import LONGEST_NAME, one_line, tidy
from puzzlelab.common.wording import phrase, tr
from puzzlelab.storage.database import Database


@dataclass(frozen=True)
class Player:
    id: str
    name: str

    @property
    def shown(self) -> str:
        """Until the first player is renamed, their name is in the window's language."""
        return tr("Player 1") if self == FIRST_PLAYER else self.name


FIRST_PLAYER = Player("first", "Player 1")


def _folded(name: str) -> str:
    """The same for all the ways of typing one name."""
    return unicodedata.normalize("NFKD", tidy(one_line(name)).casefold()).replace("’", "'")


def _listed(connection: sqlite3.Connection) -> list[Player]:
    rows = connection.execute("SELECT id, name FROM players WHERE name IS NOT NULL")
    return sorted((Player(*row) for row in rows), key=lambda player: _folded(player.name))


def _free_name(typed: str, others: list[Player]) -> str:
    name = one_line(unicodedata.normalize("NFC", typed))
    if not _folded(name):
        raise InputError(phrase("Type a name."))
    for other in others:
        if _folded(name) in (_folded(other.name), _folded(other.shown)):
            taken = quoted(other.shown, LONGEST_NAME)
            raise InputError(phrase("There is already a player called {name}.", name=taken))
    return name


class Players:
    """As one window last read them. A change that is refused raises InputError.

    A removed player leaves a row with no name, so that the file takes nothing more for them
    from another window.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self.known = [FIRST_PLAYER]
        """In the order of their names."""

    def read(self) -> None:
        """A file that was started afresh is given those who are known. Raises DatabaseError."""
        with self._database.reading() as connection:
            listed = _listed(connection)
            ids = {row[0] for row in connection.execute("SELECT id FROM players")}
        if missing := [astuple(each) for each in self.known if each.id not in ids]:
            with self._database.writing() as connection:
                connection.executemany("INSERT OR IGNORE INTO players VALUES (?, ?)", missing)
                listed = _listed(connection)
        self.known = listed

    def find(self, player: Player) -> Player | None:
        """Under their present name, unless they have been removed."""
        return next((each for each in self.known if each.id == player.id), None)

    def named(self, name: str) -> Player:
        for player in self.known:
            if _folded(player.name) == _folded(name):
                return player
        names = ", ".join(quoted(each.name, LONGEST_NAME) for each in self.known)
        raise InputError(f"No player is called {quoted(name, LONGEST_NAME)}. There are: {names}.")

    def add(self, name: str) -> Player:
        with self._database.writing() as connection:
            player = Player(secrets.token_hex(12), _free_name(name, _listed(connection)))
            connection.execute("INSERT INTO players VALUES (?, ?)", astuple(player))
            listed = _listed(connection)
        self.known = listed
        return player

    def rename(self, player: Player, name: str) -> None:
        with self._database.writing() as connection:
            others = [each for each in _listed(connection) if each.id != player.id]
            connection.execute(
                "UPDATE players SET name = ? WHERE id = ? AND name IS NOT NULL",
                (_free_name(name, others), player.id),
            )
            listed = _listed(connection)
        self.known = listed

    def remove(self, player: Player) -> None:
        """With their history and their games."""
        with self._database.writing() as connection:
            connection.execute("UPDATE players SET name = NULL WHERE id = ?", [player.id])
            if not (listed := _listed(connection)):
                raise InputError(phrase("The only player cannot be removed."))
            for table in ("entries", "results", "days", "games"):
                connection.execute(f"DELETE FROM {table} WHERE player = ?", [player.id])
        self.known = listed
