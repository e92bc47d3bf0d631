"""Takes a class pack to its files or to a printer, without holding up the window.

Puzzles are drawn and files written on a worker. Pages are painted here, one at each turn of the
event loop: they share their paths with the cards on screen, which is not safe across threads.
"""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, Literal

from PySide6.QtCore import QCoreApplication, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QPagedPaintDevice
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QWidget

from puzzlelab.common.errors import InputError
from puzzlelab.common.files import why_not_written
from puzzlelab.common.packs import PupilSheet
from puzzlelab.common.wording import ntr, phrase, tr
from puzzlelab.common.work import Work
from puzzlelab.gui.packs.pages import ONE_COPY, PackPages, Part, PrintOrder
from puzzlelab.gui.shell.dialogs import Answers, ask
from puzzlelab.gui.shell.exporter import file_dialog
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.theme import appearance
from puzzlelab.storage.pack_files import check_places, key_beside, write_together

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


class PackPrinter(QObject):
    """Makes every page of a pack, and prints or saves them."""

    progressed = Signal(float, str)
    ended = Signal(str, str)
    """With what to say, and its role: good, muted or error."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.busy = False
        self._sheets: Sequence[PupilSheet[Any]] = ()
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

    def save(
        self, pages: PackPages[Any], places: Mapping[Part, Path], order: PrintOrder = ONE_COPY
    ) -> None:
        names = [path.name for path in places.values()]
        self._said["good"] = tr("Saved {files:and}.", files=names)
        self._said["muted"] = tr("Cancelled. Nothing was saved.")
        self._start(pages, partial(self._into_files, pages, places, order))

    def print(
        self, pages: PackPages[Any], part: Part, printer: QPagedPaintDevice, order: PrintOrder
    ) -> None:
        self._said["muted"] = tr("Cancelled. Nothing was printed.")
        self._start(pages, partial(self._onto_paper, pages, part, printer, order))

    def cancel(self) -> None:
        """Stop, unless the files are already being put in place."""
        if self.busy and not self._writing.running:
            self._drawing.stop()
            self._end(self._said["muted"], "muted")

    def _start(self, pages: PackPages[Any], painting: Callable[[], Work[float]]) -> None:
        self.busy, self._painting, self._wanted = True, painting(), pages.pack.sheet_count
        self._drew(())
        self._drawing.start(pages.pack.draw())

    def _drew(self, sheets: Sequence[PupilSheet[Any]]) -> None:
        self._sheets = sheets
        number = min(len(sheets) + 1, self._wanted)
        doing = tr("Making sheet {number:n} of {count:n}…", number=number, count=self._wanted)
        self.progressed.emit(_DRAWING * len(sheets) / self._wanted, doing)

    def _into_files(
        self, pages: PackPages[Any], places: Mapping[Part, Path], order: PrintOrder
    ) -> Work[float]:
        contents: dict[Path, bytes] = {}
        with closing(pages.pdfs(self._sheets, places, contents, order)) as painting:
            yield from painting
        self._writing.start(_write(contents))

    def _onto_paper(
        self, pages: PackPages[Any], part: Part, printer: QPagedPaintDevice, order: PrintOrder
    ) -> Work[float]:
        wanted = order.arrange(pages.of(part, self._sheets))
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


class DestinationChooser:
    """Asks where a pack should go: into which two files, or to which printer."""

    def __init__(self, parent: QWidget, settings: Settings, output: PackPrinter) -> None:
        self._parent, self._settings, self._output = parent, settings, output
        self._printer: QPrinter | None = None

    def choose_files(self, pages: PackPages[Any], name: Path) -> None:
        self._choose_file(tr("Save the sheets"), name.name, partial(self._place_key, pages))

    def _choose_file(self, title: str, name: str, then: Callable[[Path], object]) -> None:
        dialog = file_dialog(self._parent, self._settings, title, "PDF (*.pdf)")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("pdf")
        dialog.selectFile(name)
        dialog.fileSelected.connect(lambda chosen: then(Path(chosen)))
        dialog.open()

    def _place_key(self, pages: PackPages[Any], sheets: Path) -> None:
        self._settings.put("export_folder", str(sheets.parent))
        key, save = key_beside(sheets), partial(self._save, pages, sheets)
        if not os.path.lexists(key):
            save(key)
            return
        role = QMessageBox.ButtonRole
        rename = partial(self._choose_file, tr("Save the key"), key.name, save)
        answers: Answers = {
            tr("Choose another name…"): (role.ActionRole, rename),
            tr("Replace"): (role.DestructiveRole, lambda: save(key)),
            tr("Cancel"): (role.RejectRole, lambda: None),
        }
        question = tr("The key would be saved as {file}, which already exists.", file=key.name)
        ask(self._parent, tr("Replace the key?"), question, answers)

    def _save(self, pages: PackPages[Any], sheets: Path, key: Path) -> None:
        try:
            check_places(sheets, key)
        except InputError as error:
            self._output.ended.emit(error.shown(), "error")
        except OSError as error:
            self._output.ended.emit(unsaved(error).shown(), "error")
        else:
            self._output.save(pages, {"sheets": sheets, "key": key})

    def choose_printer(self, pages: PackPages[Any], part: Part, name: Path) -> None:
        printer = self._printer = self._printer or QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName((key_beside(name) if part == "key" else name).stem)
        printer.setPageSize(pages.page_size)
        printer.setCopyCount(1)
        printer.setPrintRange(QPrinter.PrintRange.AllPages)
        printer.setFromTo(0, 0)
        printer.setDuplex(QPrinter.DuplexMode.DuplexNone)  # or two pupils would share a leaf
        if printer.outputFileName():  # or the key would be offered the sheets' file
            printer.setOutputFileName("")
        if sys.platform != "linux" and printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
            # The system's own dialog would not open at all.
            self._output.ended.emit(tr("There is no printer. Add one, or save the pack."), "error")
            return
        dialog = QPrintDialog(printer, self._parent)
        dialog.setMinMax(1, pages.count(part))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        appearance().dress(dialog)
        dialog.finished.connect(lambda yes: self._print(pages, part, printer) if yes else None)
        QDialog.open(dialog)  # its own wants a slot's name

    def _print(self, pages: PackPages[Any], part: Part, printer: QPrinter) -> None:
        file = printer.outputFileName()
        order = PrintOrder(
            copies=printer.copyCount() if file or not printer.supportsMultipleCopies() else 1,
            collated=printer.collateCopies(),
            reverse=printer.pageOrder() == QPrinter.PageOrder.LastPageFirst,
            first=printer.fromPage() or 1,
            last=printer.toPage() or None,
        )
        if file:  # Qt would leave half a file if cancelled
            self._output.save(pages, {part: Path(file)}, order)
        else:
            printer.setFullPage(True)  # the pages have margins of their own
            self._output.print(pages, part, printer, order)
