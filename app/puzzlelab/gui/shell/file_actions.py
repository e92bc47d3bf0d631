"""File > New, Open, Recent and Save, and the questions that keep work from being lost."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QFileInfo, QLocale, QObject, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import tr
from puzzlelab.documents.document import PARTS, SUFFIX, is_document, read_document
from puzzlelab.gui.export import Export
from puzzlelab.gui.shell.autosave import SessionAutosave
from puzzlelab.gui.shell.dialogs import Answers, ask, warn
from puzzlelab.gui.shell.exporter import file_dialog
from puzzlelab.gui.shell.settings import Settings

Then = Callable[[], object]
_OPENED = f"*.{SUFFIX} *.json *.txt *.csv *.jsonl *.tsv *.xlsx *.ods *.xls"
_MOST_RECENT = 8
_Role = QMessageBox.ButtonRole


def _nothing() -> None:
    pass


def _all_text(items: list[str]) -> bool:
    return all(isinstance(item, str) for item in items)


class FileActions(QObject):
    opened = Signal(str)
    """A document has been, with the view that it names."""
    list_opened = Signal(object)
    """With the path of a file that is no document."""

    def __init__(
        self,
        parent: QWidget,
        settings: Settings,
        session: SessionAutosave,
        built: Callable[[str], Any],
        write: Callable[[Export, Path, Then], None],
    ) -> None:
        """`built` gives a view by its key."""
        super().__init__(parent)
        self._parent, self._settings, self._session = parent, settings, session
        self._built, self._write = built, write
        self.workspace = session.workspace

    @property
    def name(self) -> str:
        return self.workspace.path.name if self.workspace.path else tr("Untitled")

    @property
    def recent(self) -> list[Path]:
        return list(map(Path, self._settings.get("recent", list[str](), _all_text)))

    def recent_entries(self) -> list[list[tuple[str, Then]]]:
        """For Open recent: the files, and then any unsaved work that other windows left."""

        def file(path: Path) -> tuple[str, Then]:
            folder = path.parent.name or str(path.parent)
            return tr("{file} in {folder}", file=path.name, folder=folder), partial(self.open, path)

        def session(path: Path) -> tuple[str, Then]:
            when = QLocale().toString(
                QFileInfo(path).lastModified(), QLocale.FormatType.ShortFormat
            )
            return tr("Unsaved work of {when}", when=when), partial(self._recover, path)

        unsaved = self._session.file.unsaved_left_behind()
        return [list(map(file, self.recent)), list(map(session, unsaved))]

    def _remember(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.recent])
        self._settings.put("recent", list(map(str, paths))[:_MOST_RECENT])

    def new(self) -> None:
        def clear() -> None:
            for part in PARTS.values():
                self._built(part.view).clear()
            self.workspace.start_afresh()
            self._session.update()

        self.once_safe(PARTS, clear)

    def choose_and_open(self) -> None:
        kinds = (
            f"{tr('Documents, exports and lists of rounds')} ({_OPENED})",
            f"{tr('All files')} (*)",
        )
        dialog = file_dialog(self._parent, self._settings, tr("Open"), ";;".join(kinds))
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.open(Path(name)))
        dialog.open()

    def open(self, path: Path) -> None:
        from puzzlelab.countdown.lists.reader import is_json_list

        with self._reporting():
            if is_document(path) and not is_json_list(path):
                self.once_safe(read_document(path).parts, partial(self._open_document, path))
            else:
                self.list_opened.emit(path)
                self._remember(path)

    def _open_document(self, path: Path) -> None:
        with self._reporting():
            document = read_document(path)  # again: on the way here it may have been saved over
            self.workspace.open(document, path)
            self.opened.emit(document.view)
            self._remember(path)
            self._session.update()

    def _recover(self, session: Path) -> None:
        def resume() -> None:
            with self._reporting():
                self.opened.emit(self._session.recover(session))
                self._session.update()

        self.once_safe(PARTS, resume)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            warn(self._parent, tr("Cannot open the file"), error.shown())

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
        ask(self._parent, tr("Unsaved changes"), question, answers)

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
            ask(self._parent, tr("The file has changed"), question, answers)
        else:
            self.save_to(path, then)

    def save_as(self, then: Then = _nothing) -> None:
        kinds = f"{tr('Puzzle Lab document')} (*.{SUFFIX})"
        dialog = file_dialog(self._parent, self._settings, tr("Save as"), kinds)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(SUFFIX)
        dialog.selectFile(str(self.workspace.path or f"{self.name}.{SUFFIX}"))
        dialog.fileSelected.connect(lambda name: self.save_to(Path(name), then))
        dialog.open()

    def save_to(self, path: Path, then: Then = _nothing) -> None:
        for part in PARTS.values():
            self._built(part.view)
        document = self.workspace.document(self._session.view())

        def saved() -> None:
            self.workspace.was_saved(document, path)
            self._remember(path)
            self._session.update()
            then()

        export = Export(self.name, SUFFIX, document.pieces)
        self._write(export, path, saved)
