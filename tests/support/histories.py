"""Entries for a history, made up."""

import atexit
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from puzzlelab.gui.shell.history import play_history
from puzzlelab.storage.database import Database
from puzzlelab.storage.games import NOBODY, GameChange, Key, SavedGames
from puzzlelab.storage.history.entries import Entry, Outcome, new_id
from puzzlelab.storage.history.store import PlayHistory

_SCRATCH = TemporaryDirectory()
atexit.register(_SCRATCH.cleanup)
NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)


def entry(days_on=0, **changes):
    usual = {
        "id": new_id(),
        "game": "countdown",
        "mode": "free",
        "puzzle": "75 4 10 6 6 2 -> 282",
        "outcome": Outcome.SOLVED,
        "seconds": 12.5,
        "finished": NOON + timedelta(days_on),
    }
    return Entry(**usual | changes)


def rated_round(days_on=0, *, got=True, **changes):
    """Of television, at a newcomer's rating."""
    usual = {"tiles": [75, 4, 10, 6, 6, 2], "seed": 1, "level": 1, "rating": 1300}
    details = usual | {"technique": "near-multiple"} | changes
    return entry(days_on, outcome=Outcome.SOLVED if got else Outcome.MISSED, details=details)


def new_history(path=None):
    """With no path, in a folder that goes when the tests end."""
    return PlayHistory(Database(path or Path(_SCRATCH.name, new_id())))


def store_game(game, state, kind="", player=NOBODY):
    """In the database of the windows."""
    SavedGames(play_history().database).write(
        {Key(player, game, kind): GameChange(state, None, True)}
    )
