"""The main window: two tabs of three views, and what passes between them."""

from pathlib import Path
from pkgutil import resolve_name
from typing import cast

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QMenuBar, QStackedWidget

from puzzlelab.common.wording import Phrase, phrase, tr
from puzzlelab.documents.document import PARTS
from puzzlelab.documents.workspace import HOLDERS, Holder
from puzzlelab.gui.export import Export
from puzzlelab.gui.shell import clipboard
from puzzlelab.gui.shell.drops import Drops
from puzzlelab.gui.shell.exporter import Exporter
from puzzlelab.gui.shell.filing import Filing
from puzzlelab.gui.shell.frame import Frame
from puzzlelab.gui.shell.header import Header
from puzzlelab.gui.shell.keeper import Keeper
from puzzlelab.gui.shell.language import chosen_language, speak
from puzzlelab.gui.shell.menus import Menus
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import Cover, View
from puzzlelab.gui.shell.worker import Job, stop_all
from puzzlelab.gui.widgets.layouts import column, holder
from puzzlelab.gui.widgets.theme import LEAST_SIZE, appearance

GAMES = {"set": phrase("Set"), "countdown": phrase("Countdown")}
VIEWS: dict[str, tuple[Phrase, str]] = {
    "set/simulate": (phrase("Simulate"), "setgame.simulate.view:SimulateView"),
    "set/play": (phrase("Play"), "setgame.play.view:PlayView"),
    "set/explore": (phrase("Explore"), "setgame.explore.view:ExploreView"),
    "countdown/solve": (phrase("Solve"), "countdown.solve.view:SolveView"),
    "countdown/play": (phrase("Play"), "countdown.play.view:PlayView"),
    "countdown/census": (phrase("Whole game"), "countdown.census.view:CensusView"),
}


def game_of(key: str) -> str:
    return key.partition("/")[0]


def view_class(key: str) -> type[View]:
    """Imported when it is first wanted, which keeps the launch short."""
    return cast(type[View], resolve_name(f"puzzlelab.gui.{VIEWS[key][1]}"))


def _full_name(key: str) -> Phrase:
    return phrase("{game}: {view}", game=GAMES[game_of(key)], view=VIEWS[key][0])


def _view_names(game: str) -> dict[str, str]:
    return {key: name.shown() for key, (name, _) in VIEWS.items() if game_of(key) == game}


class MainWindow(QMainWindow):
    def __init__(
        self, settings: Settings, sessions: Path | None = None, file: Path | None = None
    ) -> None:
        """It opens on a file if given one, and otherwise on the latest of the sessions."""
        self.presenting = False
        super().__init__()
        self._settings = settings
        speak(chosen_language(settings))
        self._frames: dict[str, Frame] = {}
        self._views: dict[str, View] = {}
        self.cover: Cover | None = None
        self.filing = Filing(self, settings)
        self.keeper, self._drops = Keeper(self, sessions), Drops(self)
        self._furnish()
        self.setAcceptDrops(True)
        self._drops.watch(self)
        self._drops.dropped.connect(self.filing.open, Qt.ConnectionType.QueuedConnection)
        room = self.screen().availableSize() - QSize(16, 40)
        self.setMinimumSize(LEAST_SIZE.boundedTo(room))
        self.resize(QSize(1260, 740).boundedTo(room))
        self.restoreGeometry(QByteArray.fromBase64(settings.get("geometry", "").encode()))
        self.header.choose(settings.get("view", next(iter(VIEWS)), VIEWS.__contains__))
        self.open_on(None if file else self.keeper.resume_latest())
        if file:
            self.filing.open(file)
        elif settings.section("countdown/play").get("host_open", False):
            self.host_match(resume=True)
        self._follow_state()
        self.keeper.update()
        if settings.too_new:
            self.header.announce(
                tr("A newer Puzzle Lab wrote the settings, so they are left alone")
            )

    def _furnish(self) -> None:
        """With all that has words in it."""
        settings = self._settings
        self.menus = Menus(
            self,
            settings,
            {key: _full_name(key) for key in VIEWS},
            lambda key: view_class(key).keys,
        )
        self.header = Header({name.shown(): _view_names(game) for game, name in GAMES.items()})
        appearance().dress(self.menuBar())
        appearance().dress(self.header)
        self.exporter = Exporter(self, self.header, settings)
        self._stack, self._pages = QStackedWidget(), QStackedWidget()
        self._pages.addWidget(holder(column(self.header, (self._stack, 1), spacing=0)))
        self.setCentralWidget(self._pages)

        self.header.view_chosen.connect(self._show_view)
        self.header.presentation_left.connect(self.toggle_presentation)
        self.exporter.ready_to_quit.connect(self.close)

    def change_language(self, language: str) -> None:
        """Everything is built afresh, and the views take up their models as after a restart."""
        key = self.key
        self._uncover()
        for view in self._views.values():
            view.stop()
        dialogs = self.findChildren(QDialog)
        for part in (self._pages, self.exporter, *dialogs):
            stop_all(part)
        self.filing.workspace.detach_all()
        for dialog in dialogs:
            dialog.close()
        for action in self.actions():
            self.removeAction(action)
        self.setMenuBar(QMenuBar())
        for old in (self.menus, self.exporter, self._pages):
            old.deleteLater()
        self._views, self._frames, self.presenting = {}, {}, False
        self._settings.put("language", language)
        speak(language)
        self._furnish()
        self.open(key)
        self._follow_state()
        self.keeper.update()

    @property
    def key(self) -> str:
        return self.header.key

    @property
    def view(self) -> View:
        return self._views[self.key]

    def open(self, key: str) -> View:
        self._uncover()
        self.header.choose(key)
        self._show_view()
        self.view.first.setFocus()
        return self.view

    def open_on(self, key: str | None) -> None:
        """A view that a file names, if there is such a view."""
        self.open(key if key in VIEWS else self.key)

    def save(self, export: Export, path: Path) -> None:
        self.exporter.save(export, path)

    def open_class_pack(self) -> None:
        from puzzlelab.gui.packs.dialog import PackDialog

        PackDialog(self, self._settings, game_of(self.key)).open()

    def host_match(self, *, resume: bool = False) -> None:
        from puzzlelab.gui.countdown.hosting.cover import host

        host(self.built("countdown/play"), resume=resume)

    def _show_view(self) -> None:
        key = self.key
        self.header.choose(key)
        self.built(key)
        in_header = self.header.isAncestorOf(self.focusWidget() or self)
        self._stack.setCurrentWidget(self._frames[key])
        if self.view.presenting != self.presenting:
            self.view.present(self.presenting)
        if not in_header:
            self.view.first.setFocus()
        self.menus.follow(self.view, game_of(key))
        self._settings.put("view", key)
        self.keeper.notice_change()

    def built(self, key: str) -> View:
        """A view is built when it is first wanted, which keeps the launch short."""
        if key not in self._views:
            self._build(key)
        return self._views[key]

    def _build(self, key: str) -> None:
        view = self._views[key] = view_class(key)(self._settings.section(key))
        view.handed_over.connect(self._hand_over)
        view.export_requested.connect(self.exporter.choose_file)
        view.announced.connect(self.header.announce)
        view.cover_requested.connect(self._cover)
        view.pack_requested.connect(self.open_class_pack)
        view.history_changed.connect(self.menus.follow_history)
        self._frames[key] = Frame(view, self._stack)
        self._stack.addWidget(self._frames[key])
        self._drops.watch(view)
        for part in (part for part, holder_key in HOLDERS.items() if holder_key == key):
            self.filing.workspace.attach(part, cast(Holder, view))
            view.history_changed.connect(self.keeper.notice_change)

    def _hand_over(self, key: str, item: object) -> None:
        self.open(key).receive(item)

    def _cover(self, cover: Cover) -> None:
        self._uncover()
        self.view.stop()
        self.cover = cover
        appearance().dress(cover)
        self._pages.addWidget(cover)
        self._pages.setCurrentWidget(cover)
        cover.closed.connect(self._uncover)
        cover.export_requested.connect(self.exporter.choose_file)
        self.exporter.announced.connect(cover.announce)
        cover.history_changed.connect(self.menus.follow_history)
        cover.setFocus()
        self.menus.follow(None, game_of(self.key))

    def _uncover(self) -> None:
        if cover := self.cover:
            self.cover = None
            stop_all(cover)
            self._pages.removeWidget(cover)
            cover.deleteLater()
            self.view.first.setFocus()
            self.menus.follow(self.view, game_of(self.key))

    def toggle_presentation(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _follow_state(self) -> None:
        """A full screen is a presentation, however it came about."""
        if self.presenting != self.isFullScreen():
            self.presenting = self.isFullScreen()
            self.menuBar().setVisible(not self.presenting)
            self.header.present(self.presenting)
            self.view.present(self.presenting)
            appearance().set_stage(self.screen().size() if self.presenting else None)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowBlocked and self.isVisible():
            (self.cover or self.view).pause_clock()
        return super().event(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.WindowStateChange and self._views:
            self._follow_state()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.presenting:  # it may have moved to a projector
            appearance().set_stage(self.screen().size())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Esc ends the newest thing: an export, the view's work, or the presentation."""
        if event.key() != Qt.Key.Key_Escape:
            return
        if self.exporter.busy:
            self.exporter.cancel()
            return
        working = any(job.running for job in self.view.findChildren(Job))
        self.view.stop()
        if self.presenting and not working:
            self.toggle_presentation()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.exporter.busy:
            event.ignore()
            self.exporter.finish_before_quitting()
        elif not self.keeper.will_come_back():
            event.ignore()
            self.filing.once_safe(PARTS, self._close_as_it_is)
        else:
            self.shut_down()

    def _close_as_it_is(self) -> None:
        self.keeper.give_up_unsaved()
        self.close()

    def shut_down(self) -> None:
        """At once, with no question asked. A file that is being saved is left as it was."""
        if self.isVisible():
            self._settings.put("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        self.hide()
        stop_all(self)
        self.keeper.close()
        appearance().set_stage(None)
        clipboard.let_go()
        self._settings.save()
