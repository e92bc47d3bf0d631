"""Games in progress: one of each kind for each player, and a hosted match and a lesson.

All windows share them. A window writes a game only when it has changed there, and takes up what
another has written. If both have changed it, a move counts, and a clock that merely ran does not.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, ClassVar, NamedTuple, Protocol

from msgspec import Struct

from puzzlelab.storage.database import Database, DatabaseError
from puzzlelab.storage.history.entries import new_id
from puzzlelab.storage.values import DAMAGE, json_text, typed

NOBODY = ""
"""In place of a player's id, for a game that a whole room plays."""

_GONE = json_text(None)
_CLOCKS = ("spent", "seconds_spent")
"""The fields of saved games that change with time alone."""


class Key(NamedTuple):
    player: str
    game: str
    kind: str
    """Such as "sprint", of the game "set"."""


class HasSavedGames(Protocol):
    saved_under: ClassVar[str]
    saved_as: ClassVar[type[Struct]]

    def saved_games(self) -> Mapping[str, Struct]:
        """Those that have begun, by kind."""

    def load_game(self, saved: Any) -> None: ...


class GameChange(NamedTuple):
    state: str
    before: str | None
    """What the file held when this window last read or wrote it."""
    by_a_move: bool


Changes = Mapping[Key, GameChange]


def _states(view: HasSavedGames) -> dict[str, str]:
    return {kind: json_text(saved) for kind, saved in view.saved_games().items()}


def _without_clocks(state: str) -> object:
    return json.loads(state, object_hook=lambda fields: fields | dict.fromkeys(_CLOCKS))


class SavedGames:
    """As one window sees them. Only `write` may be called on another thread."""

    def __init__(self, database: Database) -> None:
        self._database, self._writer = database, new_id()
        self._views: dict[str, HasSavedGames] = {}
        self._players: dict[str, str] = {}
        """Whose games each view shows."""
        self._shown: dict[str, dict[str, str]] = {}
        """Each view's states when it was last looked at."""
        self._read: dict[Key, str] = {}
        self._stored: dict[Key, str] = {}
        """All that the file last held, so that a player who comes while it is locked has theirs."""
        self.waiting: dict[Key, GameChange] = {}

    def attach(self, view: HasSavedGames, player: str) -> None:
        """It is given the player's games that wait. `take_up` gives it those in the file."""
        game = view.saved_under
        self._views[game], self._players[game], self._shown[game] = view, player, _states(view)
        self._read = {
            key: state
            for key, state in self._read.items()
            if key.game != game or key in self.waiting
        }
        for key, change in list(self.waiting.items()):
            if (key.player, key.game) == (player, game):
                self._load(game, change.state)

    def detach(self, game: str) -> None:
        self._views.pop(game, None)
        self._players.pop(game, None)

    def take_up(self) -> bool:
        """Load what is new in the file. False if any of it is damaged. Raises DatabaseError."""
        try:
            self._stored = self._in_file() if self._views else self._stored
        finally:
            sound = self._load_what_is_new()
        return sound

    def _load_what_is_new(self) -> bool:
        sound = True
        for key, state in self._stored.items():
            on_show = self._players.get(key.game) == key.player
            if on_show and key not in self.waiting and state != self._read.get(key):
                self._read[key] = state
                sound &= self._load(key.game, state)
        return sound

    def _in_file(self) -> dict[Key, str]:
        with self._database.reading() as connection:
            rows = connection.execute("SELECT state, player, game, kind FROM games")
            return {Key(*key): state for state, *key in rows}

    def _load(self, game: str, state: str) -> bool:
        view = self._views.pop(game)  # so that loading is not noticed as a change
        try:
            if state != _GONE:
                view.load_game(typed(json.loads(state), view.saved_as))
        except DAMAGE:
            return False
        finally:
            self._views[game], self._shown[game] = view, _states(view)
        return True

    def notice(self, game: str, *, in_use: bool) -> None:
        """Its view's games may have changed. Nobody makes a move in a view that is not in use."""
        if game not in self._views:
            return
        before, now = self._shown[game], _states(self._views[game])
        self._shown[game] = now
        for kind in {kind for kind, _ in before.items() ^ now.items()}:
            key, state = Key(self._players[game], game, kind), now.get(kind, _GONE)
            moved = in_use and _without_clocks(state) != _without_clocks(before.get(kind, _GONE))
            moved |= key in self.waiting and self.waiting[key].by_a_move
            self.waiting[key] = GameChange(state, self._read.get(key), moved)

    def bring_in(self, games: Mapping[Key, Any]) -> None:
        """Games from elsewhere. None takes the place of one that the file has had."""
        wanted = set(games)
        with suppress(DatabaseError):
            wanted -= self._in_file().keys() if games else set()
        self.waiting |= {key: GameChange(json_text(games[key]), None, False) for key in wanted}

    def write(self, changes: Changes) -> None:
        """Then call `written`. Raises DatabaseError."""
        with self._database.writing() as connection:
            connection.executemany(
                "INSERT INTO games VALUES (:player, :game, :kind, :state, :writer) "
                "ON CONFLICT (player, game, kind) DO UPDATE SET state = :state, writer = :writer "
                "WHERE :by_a_move OR writer = :writer OR state = :before",
                [
                    {**key._asdict(), "writer": self._writer, **change._asdict()}
                    for key, change in changes.items()
                ],
            )

    def written(self, changes: Changes) -> None:
        """Where the file kept another window's game instead, `take_up` will now find it new."""
        for key, change in changes.items():
            self._read[key] = self._stored[key] = change.state
            if self.waiting.get(key) is change:
                del self.waiting[key]
