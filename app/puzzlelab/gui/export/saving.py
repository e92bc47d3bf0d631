"""One export on its way to a file, off the GUI thread."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from puzzlelab.common.errors import InputError
from puzzlelab.common.files import why_not_written, write_atomically
from puzzlelab.common.wording import phrase
from puzzlelab.common.work import Work
from puzzlelab.gui.export.offers import Export
from puzzlelab.gui.shell.worker import Job, stop_all


def _write(path: Path, pieces: Iterable[bytes]) -> Work[int]:
    try:
        yield from write_atomically(path, pieces)
    except OSError as error:
        cause = why_not_written(error)
        raise InputError(
            phrase("Could not save {path}: {cause}.", path=str(path), cause=cause)
        ) from error


class Saving(QObject):
    progressed = Signal()
    ended = Signal(str)
    """With the reason for a failure, or with nothing."""

    def __init__(self, export: Export, path: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.path, self._export = path, export
        self.written = 0
        self._writing = Job(self, self._wrote)
        self._writing.finished.connect(lambda: self.ended.emit(""))
        self._writing.refused.connect(self.ended)

    @property
    def running(self) -> bool:
        return self._writing.running

    def start(self) -> None:
        self._writing.start(_write(self.path, self._export.content()))

    def cancel(self) -> None:
        """When this returns, no part of the file is left."""
        stop_all(self)

    def _wrote(self, written: int) -> None:
        self.written = written
        self.progressed.emit()
