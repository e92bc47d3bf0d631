"""The File menu's two lists, which are made afresh each time that they open."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QFileInfo, QLocale
from PySide6.QtWidgets import QMenu

from puzzlelab.common.wording import tr

if TYPE_CHECKING:
    from puzzlelab.gui.shell.window import MainWindow


def _entry(menu: QMenu, text: str, slot: Callable[[], object]) -> None:
    # In a menu, & marks a key and a tab begins the shortcut.
    action = menu.addAction(" ".join(text.split()).replace("&", "&&"))
    action.triggered.connect(lambda: slot())


def list_recent(menu: QMenu, window: "MainWindow") -> None:
    menu.clear()
    for path in window.filing.recent:
        name = tr("{file} in {folder}", file=path.name, folder=path.parent.name or str(path.parent))
        _entry(menu, name, partial(window.filing.open, path))
    menu.addSeparator()
    session = window.keeper.session
    for path in session.unsaved_left_behind() if session else ():
        when = QLocale().toString(QFileInfo(path).lastModified(), QLocale.FormatType.ShortFormat)
        _entry(menu, tr("Unsaved work of {when}", when=when), partial(window.keeper.recover, path))
    if menu.isEmpty():
        menu.addAction(tr("No files yet")).setEnabled(False)


def list_exports(menu: QMenu, window: "MainWindow") -> None:
    menu.clear()
    for old in menu.findChildren(QMenu):
        old.deleteLater()
    exports, choose = window.view.exports(), window.exporter.choose_file
    for index, export in enumerate(exports):
        if index and export.name != exports[index - 1].name:
            menu.addSeparator()
        if export.sizes:
            sizes = menu.addMenu(export.title)
            for name, sized in (*export.sizes, (tr("As on screen"), export)):
                _entry(sizes, f"{name}…", partial(choose, sized))
        else:
            _entry(menu, export.label, partial(choose, export))
    if not exports:
        menu.addAction(tr("Nothing to export yet")).setEnabled(False)
