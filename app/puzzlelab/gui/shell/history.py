"""The one history that all views share."""

from pathlib import Path

from puzzlelab.storage.database import Database
from puzzlelab.storage.history.store import PlayHistory

_PATIENCE = 0.1
"""The seconds for which another program may hold up the window."""

_history: PlayHistory


def use_history(path: Path) -> None:
    """Before any window is made."""
    global _history
    _history = PlayHistory(Database(path, _PATIENCE))


def play_history() -> PlayHistory:
    return _history
