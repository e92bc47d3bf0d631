"""Writing an export to its file."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from puzzlelab.common.errors import InputError
from puzzlelab.common.files import write_atomically
from puzzlelab.common.work import Work
from puzzlelab.gui.export.offers import Export
from puzzlelab.gui.shell.worker import Job


def _write(path: Path, pieces: Iterable[bytes]) -> Work[int]:
    try:
        yield from write_atomically(path, pieces)
    except OSError as error:
        raise InputError(f"Could not save {path}: {error.strerror or error}.") from error


class Saving(QObject):
    """One export on its way to a file, off the GUI thread. It deletes itself at the end."""

    saved = Signal(str)
    failed = Signal(str)

    def __init__(self, export: Export, path: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._export, self._path = export, path
        self._prepared: object = None
        self._preparing, self._writing = Job(self, self._keep), Job(self)
        self._preparing.finished.connect(self._start_writing)
        self._writing.finished.connect(self._succeed)
        for job in (self._preparing, self._writing):
            job.refused.connect(self._fail)

    @property
    def running(self) -> bool:
        return self._preparing.running or self._writing.running

    def start(self) -> None:
        if self._export.prepare:
            self._preparing.start(self._export.prepare())
        else:
            self._start_writing()

    def _keep(self, snapshot: object) -> None:
        self._prepared = snapshot

    def _start_writing(self) -> None:
        self._writing.start(_write(self._path, self._export.content(self._prepared)))

    def _succeed(self) -> None:
        self.saved.emit(f"Saved {self._path.name}")
        self.deleteLater()

    def _fail(self, message: str) -> None:
        self.failed.emit(message)
        self.deleteLater()
