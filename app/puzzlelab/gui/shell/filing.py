"""File > New, Open, Recent and Save, and the questions that keep work from being lost."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QMessageBox

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import tr
from puzzlelab.documents.document import PARTS, SUFFIX, is_document, read_document
from puzzlelab.documents.workspace import Workspace
from puzzlelab.gui.export import Export
from puzzlelab.gui.shell.dialogs import Answers, ask, warn
from puzzlelab.gui.shell.exporter import file_dialog
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.storage.json_files import object_pieces

if TYPE_CHECKING:
    from puzzlelab.gui.shell.window import MainWindow

Then = Callable[[], object]
_OPENED = f"*.{SUFFIX} *.json *.txt *.csv *.tsv *.xlsx"
_MOST_RECENT = 8
_Role = QMessageBox.ButtonRole


def _nothing() -> None:
    pass


def _all_text(items: list[str]) -> bool:
    return all(isinstance(item, str) for item in items)


class Filing(QObject):
    def __init__(self, window: "MainWindow", settings: Settings) -> None:
        super().__init__(window)
        self._window, self._settings = window, settings
        self.workspace = Workspace()

    @property
    def name(self) -> str:
        return self.workspace.path.name if self.workspace.path else tr("Untitled")

    @property
    def recent(self) -> list[Path]:
        return list(map(Path, self._settings.get("recent", list[str](), _all_text)))

    def _remember(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.recent])
        self._settings.put("recent", list(map(str, paths))[:_MOST_RECENT])

    def new(self) -> None:
        def clear() -> None:
            for part in PARTS.values():
                view: Any = self._window.built(part.view)
                view.clear()
            self.workspace.start_afresh()
            self._window.keeper.update()

        self.once_safe(PARTS, clear)

    def choose_and_open(self) -> None:
        kinds = (
            f"{tr('Documents, exports and lists of rounds')} ({_OPENED})",
            f"{tr('All files')} (*)",
        )
        dialog = file_dialog(self._window, self._settings, tr("Open"), ";;".join(kinds))
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.open(Path(name)))
        dialog.open()

    def open(self, path: Path) -> None:
        with self.reporting():
            if is_document(path):
                self.once_safe(read_document(path).parts, partial(self._open_document, path))
            else:
                from puzzlelab.gui.countdown.batch.view import open_rounds

                open_rounds(self._window, path)
                self._remember(path)

    def _open_document(self, path: Path) -> None:
        with self.reporting():
            document = read_document(path)  # again: on the way here it may have been saved over
            self.workspace.open(document, path)
            self._window.open_on(document.view)
            self._remember(path)
            self._window.keeper.update()

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            warn(self._window, tr("Cannot open the file"), error.shown())

    def once_safe(self, parts: Iterable[str], then: Then) -> None:
        """Go on to replace some parts, once any changes to them are saved or given up."""
        if self.workspace.unsaved.isdisjoint(parts):
            then()
            return
        answers: Answers = {
            tr("Save"): (_Role.AcceptRole, partial(self.save, then)),
            tr("Don’t save"): (_Role.DestructiveRole, then),
            tr("Cancel"): (_Role.RejectRole, _nothing),
        }
        question = tr("Save the changes to {name} first?", name=self.name)
        ask(self._window, tr("Unsaved changes"), question, answers)

    def save(self, then: Then = _nothing) -> None:
        path = self.workspace.path
        if path is None:
            self.save_as(then)
        elif self.workspace.changed_elsewhere:
            answers: Answers = {
                tr("Save as…"): (_Role.AcceptRole, partial(self.save_as, then)),
                tr("Replace it"): (_Role.DestructiveRole, partial(self.save_to, path, then)),
                tr("Cancel"): (_Role.RejectRole, _nothing),
            }
            question = tr("Another window or program has changed {name}.", name=self.name)
            ask(self._window, tr("The file has changed"), question, answers)
        else:
            self.save_to(path, then)

    def save_as(self, then: Then = _nothing) -> None:
        kinds = f"{tr('Puzzle Lab document')} (*.{SUFFIX})"
        dialog = file_dialog(self._window, self._settings, tr("Save as"), kinds)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(SUFFIX)
        dialog.selectFile(str(self.workspace.path or f"{self.name}.{SUFFIX}"))
        dialog.fileSelected.connect(lambda name: self.save_to(Path(name), then))
        dialog.open()

    def save_to(self, path: Path, then: Then = _nothing) -> None:
        for part in PARTS.values():
            self._window.built(part.view)
        document = self.workspace.document(self._window.key)

        def saved() -> None:
            self.workspace.was_saved(document, path)
            self._remember(path)
            self._window.keeper.update()
            then()

        export = Export(self.name, SUFFIX, lambda: object_pieces(document.to_json()))
        self._window.exporter.save(export, path, saved)
