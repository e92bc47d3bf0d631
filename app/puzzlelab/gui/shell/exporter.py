"""Asks where an export should go, and looks after it until it is there."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, QObject, QSize, QStandardPaths, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox, QTreeView, QWidget

from puzzlelab.common.errors import InputError
from puzzlelab.common.files import why_not_written, write_atomically
from puzzlelab.common.wording import phrase, tr
from puzzlelab.common.work import Work
from puzzlelab.gui.export import Export
from puzzlelab.gui.shell.dialogs import ask, warn
from puzzlelab.gui.shell.header import Header
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.worker import Job, stop_all
from puzzlelab.gui.widgets.theme import appearance, em


def _write(path: Path, pieces: Iterable[bytes]) -> Work[int]:
    try:
        yield from write_atomically(path, pieces)
    except OSError as error:
        cause = why_not_written(error)
        raise InputError(
            phrase("Could not save {path}: {cause}.", path=str(path), cause=cause)
        ) from error


class FileWriter(QObject):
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


def file_dialog(parent: QWidget, settings: Settings, title: str, kinds: str) -> QFileDialog:
    """It opens in the folder that was last saved to."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    usual = documents if Path(documents).is_dir() else str(Path.home())
    dialog = QFileDialog(parent, title, settings.get("export_folder", usual, os.path.isdir), kinds)
    # Qt's own catalogues lack these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("&Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Files of &type:"))
    appearance().dress(dialog)
    if files := dialog.findChild(QTreeView):  # whose widths Qt has chosen for English headings
        header = files.header()
        for part in range(header.count()):
            header.resizeSection(part, max(header.sectionSize(part), header.sectionSizeHint(part)))
        wanted = QSize(header.length() + em(13), em(27))
        dialog.resize(wanted.boundedTo(parent.screen().availableSize()))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return dialog


class Exporter(QObject):
    ready_to_quit = Signal()
    announced = Signal(str)

    def __init__(self, window: QWidget, header: Header, settings: Settings) -> None:
        super().__init__(window)
        self._window, self._header, self._settings = window, header, settings
        self._savings: list[FileWriter] = []
        self._quitting: QMessageBox | None = None
        self.announced.connect(header.announce)
        header.cancelled.connect(self.cancel)

    @property
    def busy(self) -> bool:
        return any(saving.running for saving in self._savings)

    def choose_file(self, export: Export) -> None:
        export = export.as_it_is_now()
        kinds = ";;".join(each.kind for each in export.choices or [export])
        title = tr("Export {what}", what=export.title)
        dialog = file_dialog(self._window, self._settings, title, kinds)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(export.suffix)
        dialog.selectFile(export.file_name)

        def save(name: str) -> None:
            self.save(export.chosen(dialog.selectedNameFilter(), Path(name).suffix), Path(name))

        dialog.filterSelected.connect(
            lambda kind: dialog.setDefaultSuffix(export.chosen(kind, "").suffix)
        )
        dialog.fileSelected.connect(save)
        dialog.open()

    def save(self, export: Export, path: Path, then: Callable[[], object] = lambda: None) -> None:
        self._settings.put("export_folder", str(path.parent))
        saving = FileWriter(export, path, self)
        saving.progressed.connect(self._show_progress)
        saving.ended.connect(partial(self._ended, saving, then))
        saving.start()
        self._savings.append(saving)
        self._show_progress()

    def cancel(self) -> None:
        while self._savings:
            saving = self._savings.pop()
            saving.cancel()
            saving.deleteLater()
            self._show_progress()
            self.announced.emit(tr("Cancelled: {file} was not saved", file=saving.path.name))

    def finish_before_quitting(self) -> None:
        """`ready_to_quit` follows, unless a file cannot be saved or the user stays."""
        if self._quitting:
            return
        text = tr(
            "{file} is still being saved. Puzzle Lab will quit when it is done.",
            file=self._savings[-1].path.name,
        )
        answers = {
            tr("Keep working"): (QMessageBox.ButtonRole.RejectRole, lambda: None),
            tr("Quit without it"): (QMessageBox.ButtonRole.DestructiveRole, self._abandon),
        }
        self._quitting = ask(self._window, tr("Still saving"), text, answers)
        self._quitting.finished.connect(lambda: setattr(self, "_quitting", None))

    def _abandon(self) -> None:
        self.cancel()
        self.ready_to_quit.emit()

    def _show_progress(self) -> None:
        message = ""
        for saving in self._savings[-1:]:
            message = tr("Saving {file}…", file=saving.path.name)
            if saving.written:
                size = QLocale().formattedDataSize(
                    saving.written, 1, QLocale.DataSizeFormat.DataSizeSIFormat
                )
                message = tr("Saving {file}… {size} so far", file=saving.path.name, size=size)
        self._header.show_busy(message)

    def _ended(self, saving: FileWriter, then: Callable[[], object], failure: str) -> None:
        self._savings.remove(saving)
        saving.deleteLater()
        self._show_progress()
        if (quitting := self._quitting) and (failure or not self.busy):
            quitting.close()
        if failure:
            warn(self._window, tr("Not saved"), failure)
            return
        if not self.busy:
            self.announced.emit(tr("Saved {file}", file=saving.path.name))
        then()
        if quitting and not self.busy:
            self.ready_to_quit.emit()
