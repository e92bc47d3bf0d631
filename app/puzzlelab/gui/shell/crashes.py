"""An unexpected error is logged and shown, and the application carries on."""

import logging
import sys
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from platformdirs import user_log_path
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from puzzlelab import __version__
from puzzlelab.common.wording import tr
from puzzlelab.gui.shell.dialogs import warn


def log_path() -> Path:
    return user_log_path("puzzlelab", appauthor=False) / "puzzlelab.log"


def _log(details: str) -> str:
    """Give a sentence on where the details went."""
    path = log_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(path, maxBytes=2**20, backupCount=1, encoding="utf-8")
    except OSError as error:
        return tr(
            "The log at {path} could not be written: {cause}.", path=str(path), cause=error.strerror
        )
    handler.setFormatter(logging.Formatter(f"%(asctime)s Puzzle Lab {__version__}\n%(message)s"))
    handler.emit(logging.makeLogRecord({"msg": details}))
    handler.close()
    return tr("The details are in {path}.", path=str(path))


class CrashReporter(QObject):
    _caught = Signal(str, str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._showing = False
        # Queued, because the error may come from the middle of a paint.
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)
        sys.excepthook = self._catch

    def _catch(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        self._caught.emit(f"{kind.__name__}: {error}\n\n{_log(details)}", details)

    def _show(self, summary: str, details: str) -> None:
        if not self._showing:  # an error that repeats must not bury the window in dialogs
            self._showing = True
            message = tr(
                "Something went wrong, but you can carry on.\n\n{summary}", summary=summary
            )
            warn(self._window, tr("Unexpected error"), message, details).finished.connect(
                self._closed
            )

    def _closed(self) -> None:
        self._showing = False
