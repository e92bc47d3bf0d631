"""Plays the gong with whatever the system has. Nothing here waits, and no failure is shown."""

import os
import shutil
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, QTemporaryDir, QTimer
from PySide6.QtWidgets import QApplication

from puzzlelab.countdown.hosting.gong import gong

PLAYERS = ("afplay", "pw-play", "paplay", "aplay")


@cache
def _folder() -> QTemporaryDir:
    """It is removed when the program ends."""
    return QTemporaryDir()


def _file() -> Path:
    if not _folder().isValid():
        raise OSError(_folder().errorString())
    path = Path(_folder().filePath("gong.wav"))
    if not path.exists():
        path.write_bytes(gong())
    return path


def _system_environment() -> QProcessEnvironment:
    """A bundle's own libraries would be the wrong ones for the system's player."""
    environment = QProcessEnvironment.systemEnvironment()
    if getattr(sys, "frozen", False):
        environment.insert("LD_LIBRARY_PATH", os.environ.get("LD_LIBRARY_PATH_ORIG", ""))
    return environment


class Gong(QObject):
    """Each player is tried in turn, since one may be installed with no server to play through."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._untried: list[str] = []
        self._process = QProcess(self)
        self._process.setProcessEnvironment(_system_environment())
        self._process.setStandardOutputFile(QProcess.nullDevice())
        self._process.setStandardErrorFile(QProcess.nullDevice())
        self._process.finished.connect(self._ended)
        self._process.errorOccurred.connect(self._failed)

    def sound(self) -> None:
        if sys.platform == "win32":
            import winsound

            try:
                winsound.PlaySound(str(_file()), winsound.SND_FILENAME | winsound.SND_ASYNC)
            except (OSError, RuntimeError):
                QApplication.beep()
        else:
            self.hush()
            self._untried = [path for name in PLAYERS if (path := shutil.which(name))]
            self._try_next()

    def _try_next(self) -> None:
        if self._untried:
            with suppress(OSError):
                self._process.start(self._untried.pop(0), [str(_file())])
                return
        QApplication.beep()

    def _ended(self, status: int) -> None:
        if status:
            self._try_next()

    def _failed(self, error: QProcess.ProcessError) -> None:
        if error is QProcess.ProcessError.FailedToStart:
            QTimer.singleShot(0, self, self._try_next)  # Qt has yet to tidy up after this one

    def hush(self) -> None:
        """Qt complains if a process outlives its object."""
        self._process.blockSignals(True)
        self._process.kill()
        self._process.waitForFinished(200)
        self._process.blockSignals(False)
