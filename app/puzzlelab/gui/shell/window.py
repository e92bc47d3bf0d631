"""The main window: two tabs of three views, and what passes between them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QMenuBar, QMessageBox, QStackedWidget

from puzzlelab.common.wording import tr
from puzzlelab.documents.document import PARTS
from puzzlelab.documents.workspace import DocumentView, Workspace
from puzzlelab.gui.export import Export
from puzzlelab.gui.shell import clipboard
from puzzlelab.gui.shell.autosave import GameAutosave, SessionAutosave
from puzzlelab.gui.shell.dialogs import Answers, ask
from puzzlelab.gui.shell.drops import FileDrops
from puzzlelab.gui.shell.exporter import Exporter
from puzzlelab.gui.shell.file_actions import FileActions
from puzzlelab.gui.shell.frame import ViewScroller
from puzzlelab.gui.shell.full_window import FullWindowPage
from puzzlelab.gui.shell.header import Header
from puzzlelab.gui.shell.history import play_history
from puzzlelab.gui.shell.language import chosen_language, speak
from puzzlelab.gui.shell.menus import MenuCommands, Menus
from puzzlelab.gui.shell.players import PlayerBar, resume_last_player
from puzzlelab.gui.shell.registry import (
    CLASS_PACK,
    FULL_WINDOW_PAGES,
    GAMES,
    LIST_OF_ROUNDS,
    RULES,
    VIEWS,
    found,
    game_of,
    view_names,
)
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import ListHandlers, View
from puzzlelab.gui.shell.worker import Job, stop_all
from puzzlelab.gui.widgets.labels import Problem
from puzzlelab.gui.widgets.layouts import column, holder
from puzzlelab.gui.widgets.theme import LEAST_SIZE, appearance
from puzzlelab.storage.players import Player


def _open_flag(page: str) -> str:
    return f"{FULL_WINDOW_PAGES[page][0]}/{page}_open"


class MainWindow(QMainWindow):
    def __init__(self, settings: Settings, sessions: Path, file: Path | None = None) -> None:
        """It opens on a file if given one, and otherwise on the latest of the sessions."""
        self.presenting = False
        super().__init__()
        self._settings = settings
        speak(chosen_language(settings))
        self._frames: dict[str, ViewScroller] = {}
        self._views: dict[str, View] = {}
        self.page: FullWindowPage | None = None
        self._page_name = ""
        self._presenting_under_page = False
        """The full screen is the view's own, and so outlasts the page."""
        self.workspace = Workspace()
        self.history = play_history()
        resume_last_player(self.history, settings)
        self.games = GameAutosave(self, self.history)
        self.session = SessionAutosave(self, self.workspace, sessions, lambda: self.key)
        self.files = FileActions(self, settings, self.session, self.built, self.save)
        self._drops, self._leaving_play_unsaved = FileDrops(self), False
        self._furnish()
        self.files.opened.connect(self.open_on)
        self.files.list_opened.connect(self._open_list)
        self.games.announced.connect(self._announce)
        self.games.trouble_changed.connect(self._show_trouble)
        self.session.trouble_changed.connect(self._show_trouble)
        self.session.updated.connect(self._show_title)
        self.setAcceptDrops(True)
        self._drops.watch(self)
        self._drops.dropped.connect(self.files.open, Qt.ConnectionType.QueuedConnection)
        room = self.screen().availableSize() - QSize(16, 40)
        self.setMinimumSize(LEAST_SIZE.boundedTo(room))
        self.resize(QSize(1260, 740).boundedTo(room))
        self.restoreGeometry(QByteArray.fromBase64(settings.get("geometry", "").encode()))
        for key in settings.get("view_of_each_game", "").split():
            self.header.choose(key)
        self.header.choose(settings.get("view", next(iter(VIEWS)), VIEWS.__contains__))
        left = self.session.file.left_behind()
        safe = self.games.bring_in_old_games(settings, list(left.values())[::-1])
        self.open_on(None if file else self.session.resume_latest(left, take_over=safe))
        if file:
            self.files.open(file)
        elif left_open := [
            name for name in FULL_WINDOW_PAGES if settings.get(_open_flag(name), False)
        ]:
            self.open_page(left_open[0], after_restart=True)
        self._follow_state()
        self.session.update()
        if settings.too_new:
            self.header.announce(
                tr("A newer Puzzle Lab wrote the settings, so they are left alone")
            )

    def _furnish(self) -> None:
        """With all that has words in it."""
        settings = self._settings
        commands = MenuCommands(
            open_view=self.open,
            open_page=self.open_page,
            open_class_pack=self.open_class_pack,
            show_rules=self._show_rules,
            export=lambda export: self.exporter.choose_file(export),
            toggle_presentation=self.toggle_presentation,
            change_language=self.change_language,
            is_saving=lambda: self.exporter.busy,
        )
        self.menus = Menus(self, settings, self.files, commands)
        self.players = PlayerBar(self.history, settings)
        views = {name.shown(): view_names(game) for game, name in GAMES.items()}
        self.header = Header(views, self.players)
        appearance().dress(self.menuBar())
        appearance().dress(self.header)
        self.exporter = Exporter(self, self.header, settings)
        self._stack, self._pages = QStackedWidget(), QStackedWidget()
        self._pages.addWidget(holder(column(self.header, (self._stack, 1), spacing=0)))
        self.trouble = Problem()
        self.trouble.setObjectName("trouble")
        appearance().dress(self.trouble)
        self.setCentralWidget(holder(column(self.trouble, (self._pages, 1), spacing=0)))
        self._show_trouble()

        self.header.view_chosen.connect(self._show_view)
        self.header.host_requested.connect(lambda: self.open_page("host"))
        self.header.presentation_left.connect(self.toggle_presentation)
        self.exporter.ready_to_quit.connect(self.close)
        self.players.chosen.connect(self._change_player)
        self.players.announced.connect(self._announce)
        self.players.export_requested.connect(self.exporter.choose_file)
        self.games.caught_up.connect(self.players.catch_up)

    def _put_away(self, view: View) -> None:
        view.stop()
        view.pause_clock()
        self.games.detach(view)

    def _change_player(self, player: Player) -> None:
        """Views with games are built afresh, and take up that player's as after a restart."""
        for key in [key for key, view in self._views.items() if view.saved_under]:
            self._put_away(self._views[key])
            self.workspace.detach(name for name, part in PARTS.items() if part.view == key)
            view, frame = self._views.pop(key), self._frames.pop(key)
            stop_all(view)
            view.blockSignals(True)
            frame.hide()
            frame.deleteLater()
        self.history.player = player
        self._show_view()
        if self.page:
            self.menus.follow(self.page, game_of(self.key))
        (self.page or self.view.first).setFocus()

    def change_language(self, language: str) -> None:
        """Everything is built afresh, and the views take up their models as after a restart."""
        key = self.key
        self._close_page()
        for view in self._views.values():
            self._put_away(view)
        self.games.caught_up.disconnect(self.players.catch_up)
        dialogs = self.findChildren(QDialog)
        for part in (self._pages, self.exporter, *dialogs):
            stop_all(part)
        self.workspace.detach()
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
        self.session.update()

    @property
    def key(self) -> str:
        return self.header.key

    @property
    def view(self) -> View:
        return self._views[self.key]

    def open(self, key: str) -> View:
        self._close_page()
        self.header.choose(key)
        self._show_view()
        self.view.first.setFocus()
        return self.view

    def open_on(self, key: str | None) -> None:
        """A view that a file names, if there is such a view."""
        self.open(key if key in VIEWS else self.key)

    def save(self, export: Export, path: Path, then: Callable[[], object] = lambda: None) -> None:
        self.exporter.save(export, path, then)

    def open_class_pack(self) -> None:
        found(CLASS_PACK)(self, self._settings, game_of(self.key)).open()

    def _show_rules(self, technique: object = None) -> None:
        found(RULES)(self, game_of(self.key), technique)

    def _open_list(self, path: Path) -> None:
        handlers = ListHandlers(
            menu_bar=self.menuBar,
            announce=self._announce,
            hand_over=self._hand_over,
            host=partial(self.open_page, "host"),
            print=lambda rounds: found(CLASS_PACK)(
                self, self._settings, "countdown", rounds
            ).open(),
        )
        found(LIST_OF_ROUNDS)(self, path, handlers)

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
        self.players.setVisible(bool(self.view.saved_under))
        self._settings.put("view", key)
        self._settings.put("view_of_each_game", " ".join(self.header.keys))
        self.session.notice_change()

    def built(self, key: str) -> View:
        """A view is built when it is first wanted, which keeps the launch short."""
        if key not in self._views:
            self._build(key)
        return self._views[key]

    def _build(self, key: str) -> None:
        view: View = found(VIEWS[key][1])(self._settings.section(key))
        self._views[key] = view
        view.help_requested.connect(self._show_rules)
        view.handed_over.connect(self._hand_over)
        view.export_requested.connect(self.exporter.choose_file)
        view.announced.connect(self.header.announce)
        view.page_requested.connect(self.open_page)
        view.history_changed.connect(self.menus.follow_history)
        self._frames[key] = ViewScroller(view, self._stack)
        self._stack.addWidget(self._frames[key])
        self._drops.watch(view)
        self.games.attach(view)
        for name in (name for name, part in PARTS.items() if part.view == key):
            self.workspace.attach(name, cast(DocumentView, view))
            view.history_changed.connect(self.session.notice_change)

    def _hand_over(self, key: str, item: object) -> None:
        self.open(key).receive(item)

    def open_page(
        self, name: str, item: object = None, *, after_restart: bool = False
    ) -> FullWindowPage:
        if self.page and name == self._page_name and item is None:
            return self.page
        if not self.page:
            self._presenting_under_page = self.isFullScreen() and not after_restart
        self._close_page()
        self.view.stop()
        section, place = FULL_WINDOW_PAGES[name]
        page: FullWindowPage = found(place)(self._settings.section(section))
        self.page, self._page_name = page, name
        self._settings.put(_open_flag(name), True)
        appearance().dress(page)
        self._pages.addWidget(page)
        self._pages.setCurrentWidget(page)
        page.closed.connect(self._leave_page)
        page.export_requested.connect(self.exporter.choose_file)
        self.exporter.announced.connect(page.announce)
        page.history_changed.connect(self.menus.follow_history)
        self.games.attach(page)
        page.setFocus()
        self._stack.setEnabled(False)  # so that no hidden view can take the keyboard
        self.menus.follow(page, game_of(self.key))
        page.begin(item, after_restart=after_restart)
        return page

    def _leave_page(self) -> None:
        self._close_page()
        if self.isFullScreen() and not self._presenting_under_page:
            self.toggle_presentation()

    def _close_page(self) -> None:
        if page := self.page:
            self.page = None
            self._settings.put(_open_flag(self._page_name), False)
            stop_all(page)
            self._stack.setEnabled(True)
            self._pages.removeWidget(page)
            self.games.detach(page)
            page.deleteLater()
            self.view.first.setFocus()
            self.menus.follow(self.view, game_of(self.key))

    def _announce(self, message: str) -> None:
        (self.page or self.header).announce(message)

    def _show_trouble(self) -> None:
        reason = self.games.trouble or self.session.trouble
        said = tr("Not saved. {reason} Puzzle Lab keeps trying.", reason=reason) if reason else ""
        self.trouble.report(said)

    def _show_title(self) -> None:
        # Qt puts its mark at [*], and the application's name after.
        self.setWindowTitle(self.files.name.replace("[*]", "[*][*]") + "[*]")
        self.setWindowModified(bool(self.workspace.unsaved))

    def toggle_presentation(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _follow_state(self) -> None:
        """A full screen is a presentation, however it came about."""
        if self.presenting != self.isFullScreen():
            self.presenting = self.isFullScreen()
            self._presenting_under_page &= self.presenting
            self.menuBar().setVisible(not self.presenting)
            self.header.present(self.presenting)
            self.view.present(self.presenting)
            appearance().set_stage(self.screen().size() if self.presenting else None)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowBlocked and self.isVisible():
            (self.page or self.view).pause_clock()
        return super().event(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.WindowStateChange and self._views:
            self._follow_state()
        elif event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.games.catch_up()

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
        elif not self._leaving_play_unsaved and (reason := self.games.write_now()):
            event.ignore()
            answers: Answers = {
                tr("Cancel"): (QMessageBox.ButtonRole.RejectRole, lambda: None),
                tr("Quit anyway"): (QMessageBox.ButtonRole.DestructiveRole, self._quit_anyway),
            }
            question = tr("{reason} If you quit now, your latest play is lost.", reason=reason)
            ask(self, tr("Unsaved changes"), question, answers)
        elif not self.session.will_come_back():
            event.ignore()
            self.files.once_safe(PARTS, self._close_as_it_is)
        else:
            self.shut_down()

    def _quit_anyway(self) -> None:
        self._leaving_play_unsaved = True
        self.close()
        self._leaving_play_unsaved = False

    def _close_as_it_is(self) -> None:
        self.session.close(give_up_unsaved=True)
        self._quit_anyway()

    def shut_down(self) -> None:
        """At once, with no question asked. A file that is being saved is left as it was."""
        if self.isVisible():
            self._settings.put("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        self.hide()
        stop_all(self)
        self.games.close()
        self.session.close()
        appearance().set_stage(None)
        clipboard.let_go()
        self._settings.save()
