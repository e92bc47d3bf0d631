"""Takes a class pack to its files or to a printer, without holding up the window.

Puzzles are drawn and files written on a worker. Pages are painted here, one at each turn of the
event loop: they share their paths with the cards on screen, which is not safe across threads.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, Literal

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal
from PySide6.QtGui import QPagedPaintDevice

from puzzlelab.common.errors import InputError
from puzzlelab.common.files import why_not_written
from puzzlelab.common.packs import Sheet
from puzzlelab.common.wording import ntr, phrase, tr
from puzzlelab.common.work import Work
from puzzlelab.gui.packs.pages import Pages, Part
from puzzlelab.gui.shell.worker import Job
from puzzlelab.storage.pack_files import write_together

_DRAWING = 0.5
"""The share of the progress bar that drawing the puzzles takes."""


def unsaved(error: OSError) -> InputError:
    return InputError(
        phrase("Could not save {path}: {cause}.", path=error.filename, cause=why_not_written(error))
    )


def _write(contents: Mapping[Path, bytes]) -> Work[None]:
    try:
        yield from write_together(contents)
    except OSError as error:
        raise unsaved(error) from error


class Press(QObject):
    progressed = Signal(float, str)
    ended = Signal(str, str)
    """With what to say, and its role: good, muted or error."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.busy = False
        self._sheets: Sequence[Sheet[Any]] = ()
        self._wanted = 1
        self._painting: Work[float] | None = None
        self._said: dict[Literal["good", "muted"], str] = {}
        """What to say if the work ends now: finished, or cancelled."""
        self._drawing, self._writing = Job(self, self._drew), Job(self)
        self._turns = QTimer(self, interval=1)
        self._turns.timeout.connect(self._paint_a_page)
        self._drawing.finished.connect(self._turns.start)
        self._writing.finished.connect(lambda: self._end(self._said["good"], "good"))
        for job in (self._drawing, self._writing):
            job.refused.connect(lambda reason: self._end(reason, "error"))
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self.cancel)

    def save(self, pages: Pages[Any], places: Mapping[Part, Path]) -> None:
        names = [path.name for path in places.values()]
        self._said["good"] = tr("Saved {files:and}.", files=names)
        self._said["muted"] = tr("Cancelled. Nothing was saved.")
        self._start(pages, partial(self._into_files, pages, places))

    def print(self, pages: Pages[Any], part: Part, printer: QPagedPaintDevice) -> None:
        self._said["muted"] = tr("Cancelled. Nothing was printed.")
        self._start(pages, partial(self._onto_paper, pages, part, printer))

    def cancel(self) -> None:
        """Once the files are being put in place, it is too late."""
        if self.busy and not self._writing.running:
            self._drawing.stop()
            self._end(self._said["muted"], "muted")

    def _start(self, pages: Pages[Any], painting: Callable[[], Work[float]]) -> None:
        self.busy, self._painting, self._wanted = True, painting(), pages.pack.sheet_count
        self._drew(())
        self._drawing.start(pages.pack.draw())

    def _drew(self, sheets: Sequence[Sheet[Any]]) -> None:
        self._sheets = sheets
        number = min(len(sheets) + 1, self._wanted)
        doing = tr("Making sheet {number:n} of {count:n}…", number=number, count=self._wanted)
        self.progressed.emit(_DRAWING * len(sheets) / self._wanted, doing)

    def _into_files(self, pages: Pages[Any], places: Mapping[Part, Path]) -> Work[float]:
        contents: dict[Path, bytes] = {}
        with closing(pages.pdfs(self._sheets, places, contents)) as painting:
            yield from painting
        self._writing.start(_write(contents))

    def _onto_paper(self, pages: Pages[Any], part: Part, printer: QPagedPaintDevice) -> Work[float]:
        wanted = pages.of(part, self._sheets)
        with closing(pages.send(wanted, printer)) as sending:
            for sent in sending:
                # Qt cannot call a job back from CUPS, so this promises no more.
                self._said["muted"] = ntr(
                    "Cancelled. {count:n} page had been sent to the printer.",
                    "Cancelled. {count:n} pages had been sent to the printer.",
                    sent,
                )
                yield sent / len(wanted)
        self._said["good"] = ntr(
            "Sent {count:n} page to the printer.",
            "Sent {count:n} pages to the printer.",
            len(wanted),
        )

    def _paint_a_page(self) -> None:
        assert self._painting
        try:
            share = next(self._painting, None)
        except InputError as error:
            self._end(error.shown(), "error")
            return
        if share is not None:
            self.progressed.emit(_DRAWING + (1 - _DRAWING) * share, tr("Laying out the pages…"))
        elif self._writing.running:
            self._turns.stop()
        else:
            self._end(self._said["good"], "good")

    def _end(self, message: str, role: str) -> None:
        self._turns.stop()
        if self._painting:
            self._painting.close()
        self.busy, self._painting = False, None
        self.ended.emit(message, role)
