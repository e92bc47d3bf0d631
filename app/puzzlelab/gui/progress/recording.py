"""The one history that all views share."""

from pathlib import Path

from puzzlelab.common.wording import tr
from puzzlelab.gui.shell.view import View
from puzzlelab.storage.history.entries import Entry
from puzzlelab.storage.history.file import HistoryError
from puzzlelab.storage.history.store import PlayHistory

_history: PlayHistory | None = None


def use_history(path: Path | None) -> None:
    """Until it is given a file, the history is only in memory."""
    global _history
    _history = PlayHistory(path) if path else None


def play_history() -> PlayHistory:
    global _history
    _history = _history or PlayHistory()
    return _history


def trouble_text(trouble: HistoryError) -> str:
    return tr("{reason} You can play on, but it will not be kept.", reason=trouble.reason)


def record(view: View, entry: Entry) -> None:
    """Trouble gets a line in the header each time. Progress says what it is."""
    if not play_history().record(entry):
        view.announced.emit(tr("Not kept in your history: Progress says why"))
