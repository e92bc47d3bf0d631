"""The main window: two tabs of three views, and what passes between them."""

import os
from pathlib import Path

from PySide6.QtCore import QByteArray, QSignalBlocker, QSize, QStandardPaths, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QFileDialog, QFrame, QMainWindow, QStackedWidget, QTabBar

from puzzlelab.gui.countdown.census.view import CensusView
from puzzlelab.gui.countdown.play.view import PlayView as CountdownPlayView
from puzzlelab.gui.countdown.solve.view import SolveView
from puzzlelab.gui.export.offers import Export
from puzzlelab.gui.export.saving import Saving
from puzzlelab.gui.setgame.explore.view import ExploreView
from puzzlelab.gui.setgame.play.view import PlayView as SetPlayView
from puzzlelab.gui.setgame.simulate.view import SimulateView
from puzzlelab.gui.shell.dialogs import warn
from puzzlelab.gui.shell.menus import Menus
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import Cover, View
from puzzlelab.gui.shell.worker import stop_all
from puzzlelab.gui.widgets.controls import Switch, Text, column, holder, row
from puzzlelab.gui.widgets.theme import MARGIN, SMALL, sized

GAMES = {"set": "Set", "countdown": "Countdown"}
VIEWS: dict[str, tuple[str, type[View]]] = {
    "set/simulate": ("Simulate", SimulateView),
    "set/play": ("Play", SetPlayView),
    "set/explore": ("Explore", ExploreView),
    "countdown/solve": ("Solve", SolveView),
    "countdown/play": ("Play", CountdownPlayView),
    "countdown/census": ("Whole game", CensusView),
}


def full_name(key: str) -> str:
    return f"{GAMES[key.partition('/')[0]]}: {VIEWS[key][0]}"


class MainWindow(QMainWindow):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.setWindowTitle("Puzzle Lab")
        self._settings = settings
        self._views: dict[str, View] = {}
        self.menus = Menus(
            self, settings, {key: (full_name(key), kind.keys) for key, (_, kind) in VIEWS.items()}
        )
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setAccessibleName("Game")
        sized(self.tabs, 1.15, bold=True)
        self.switches: list[Switch] = []
        for game, name in GAMES.items():
            self.tabs.addTab(name)
            views = {key: title for key, (title, _) in VIEWS.items() if key.startswith(game)}
            self.switches.append(Switch(f"{name} views", views))
            self.switches[-1].currentIndexChanged.connect(self._show_view)
        self.announcement = Text(role="good")
        self._announcing = QTimer(self, singleShot=True, interval=4000)
        self._announcing.timeout.connect(self.announcement.clear)
        self._stack = QStackedWidget()

        header = QFrame()
        header.setObjectName("header")
        switches = row(*self.switches)
        switches.setContentsMargins(0, 0, 0, SMALL)
        bar = row(self.tabs, None, self.announcement, switches, spacing=MARGIN)
        bar.setContentsMargins(MARGIN, 0, MARGIN, 1)
        header.setLayout(bar)
        self._pages = QStackedWidget()
        self._pages.addWidget(holder(column(header, (self._stack, 1), spacing=0)))
        self.setCentralWidget(self._pages)

        self.tabs.currentChanged.connect(self._show_view)
        self.menus.view_chosen.connect(self.open)
        self.menus.export_chosen.connect(self._choose_file)
        self.resize(QSize(1260, 740).boundedTo(self.screen().availableSize() - QSize(16, 40)))
        self.restoreGeometry(QByteArray.fromBase64(settings.get("geometry", "").encode()))
        self.open(settings.get("view", next(iter(VIEWS)), VIEWS.__contains__))

    @property
    def key(self) -> str:
        key: str = self.switches[self.tabs.currentIndex()].currentData()
        return key

    @property
    def view(self) -> View:
        return self._views[self.key]

    def open(self, key: str) -> View:
        self._uncover()
        game = list(GAMES).index(key.partition("/")[0])
        with QSignalBlocker(self.tabs), QSignalBlocker(self.switches[game]):
            self.tabs.setCurrentIndex(game)
            self.switches[game].choose(key)
        self._show_view()
        self.view.first.setFocus()
        return self.view

    def _show_view(self) -> None:
        """A view is built when it is first wanted, which keeps the launch short."""
        key = self.key
        if key not in self._views:
            view = self._views[key] = VIEWS[key][1](self._settings.section(key))
            view.handed_over.connect(self._hand_over)
            view.export_requested.connect(self._choose_file)
            view.announced.connect(self.announce)
            view.cover_requested.connect(self._cover)
            view.history_changed.connect(self.menus.follow_history)
            self.menus.view = view
            self._stack.addWidget(view)
        for index, switch in enumerate(self.switches):
            switch.setVisible(index == self.tabs.currentIndex())
        in_header = (
            self.focusWidget() is self.tabs
            or self.focusWidget() in self.switches[self.tabs.currentIndex()].buttons.values()
        )
        self._stack.setCurrentWidget(self.view)
        if not in_header:
            self.view.first.setFocus()
        self.menus.view = self.view
        self.menus.follow_history()
        self._settings.put("view", key)

    def _cover(self, cover: Cover) -> None:
        self._pages.addWidget(cover)
        self._pages.setCurrentWidget(cover)
        cover.closed.connect(self._uncover)
        cover.setFocus()

    def _uncover(self) -> None:
        if self._pages.count() > 1 and (cover := self._pages.widget(1)):
            stop_all(cover)
            self._pages.removeWidget(cover)
            cover.deleteLater()
            self.view.first.setFocus()

    def _hand_over(self, key: str, item: object) -> None:
        self.open(key).receive(item)

    def announce(self, message: str) -> None:
        self.announcement.setText(
            self.fontMetrics().elidedText(message, Qt.TextElideMode.ElideMiddle, 400)
        )
        self._announcing.start()

    def _choose_file(self, export: Export) -> None:
        documents = QStandardPaths.writableLocation(
            QStandardPaths.StandardLocation.DocumentsLocation
        )
        usual = documents if Path(documents).is_dir() else str(Path.home())
        folder = self._settings.get("export_folder", usual, os.path.isdir)
        dialog = QFileDialog(
            self,
            f"Export {export.label.rstrip('…')}",
            folder,
            f"{export.suffix.upper()} (*.{export.suffix})",
        )
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(export.suffix)
        dialog.selectFile(export.file_name)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(lambda name: self.save(export, Path(name)))
        dialog.open()

    def save(self, export: Export, path: Path) -> None:
        self._settings.put("export_folder", str(path.parent))
        saving = Saving(export, path, self)
        saving.saved.connect(self.announce)
        saving.failed.connect(self._report_failure)
        self.announce(f"Saving {path.name}…")
        self._announcing.stop()
        saving.start()

    def _report_failure(self, message: str) -> None:
        self.announcement.clear()
        warn(self, "Export failed", message)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.view.stop()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._settings.put("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        self.hide()
        stop_all(self)
        self._settings.save()
