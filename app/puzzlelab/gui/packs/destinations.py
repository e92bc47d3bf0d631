"""Asks where a class pack should go: into which two files, or to which printer."""

import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QWidget

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import tr
from puzzlelab.gui.packs.pages import Pages, Part
from puzzlelab.gui.packs.press import Press, unsaved
from puzzlelab.gui.shell.dialogs import Answers, ask
from puzzlelab.gui.shell.exporter import file_dialog
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.widgets.theme import appearance
from puzzlelab.storage.pack_files import check_places, key_beside


class Destinations:
    def __init__(self, parent: QWidget, settings: Settings, press: Press) -> None:
        self._parent, self._settings, self._press = parent, settings, press
        self._printer: QPrinter | None = None

    def choose_files(self, pages: Pages[Any], name: Path) -> None:
        self._choose_file(tr("Save the sheets"), name.name, partial(self._place_key, pages))

    def _choose_file(self, title: str, name: str, then: Callable[[Path], object]) -> None:
        dialog = file_dialog(self._parent, self._settings, title, "PDF (*.pdf)")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("pdf")
        dialog.selectFile(name)
        dialog.fileSelected.connect(lambda chosen: then(Path(chosen)))
        dialog.open()

    def _place_key(self, pages: Pages[Any], sheets: Path) -> None:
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

    def _save(self, pages: Pages[Any], sheets: Path, key: Path) -> None:
        try:
            check_places(sheets, key)
        except InputError as error:
            self._press.ended.emit(error.shown(), "error")
        except OSError as error:
            self._press.ended.emit(unsaved(error).shown(), "error")
        else:
            self._press.save(pages, {"sheets": sheets, "key": key})

    def choose_printer(self, pages: Pages[Any], part: Part, name: Path) -> None:
        printer = self._printer = self._printer or QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName((key_beside(name) if part == "key" else name).stem)
        printer.setPageSize(pages.page_size)
        printer.setCopyCount(1)
        printer.setDuplex(QPrinter.DuplexMode.DuplexNone)  # or two pupils would share a leaf
        if printer.outputFileName():  # or the key would be offered the sheets' file
            printer.setOutputFileName("")
        if sys.platform != "linux" and printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
            # The system's own dialog would not open at all.
            self._press.ended.emit(tr("There is no printer. Add one, or save the pack."), "error")
            return
        dialog = QPrintDialog(printer, self._parent)
        dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        appearance().dress(dialog)
        dialog.finished.connect(lambda yes: self._print(pages, part, printer) if yes else None)
        QDialog.open(dialog)  # its own wants a slot's name

    def _print(self, pages: Pages[Any], part: Part, printer: QPrinter) -> None:
        if file := printer.outputFileName():  # Qt would leave half a file if cancelled
            self._press.save(pages, {part: Path(file)})
        else:
            printer.setFullPage(True)  # the pages have margins of their own
            self._press.print(pages, part, printer)
