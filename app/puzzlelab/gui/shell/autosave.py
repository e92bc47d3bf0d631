"""Writes a window's session and games as they change, and says so whenever it cannot."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import cast

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from puzzlelab.common.errors import InputError
from puzzlelab.common.files import why_not_written
from puzzlelab.common.wording import Phrase, phrase, tr
from puzzlelab.common.work import Work, result_of
from puzzlelab.documents.document import Document, document_of, read_document
from puzzlelab.documents.workspace import Workspace
from puzzlelab.gui.shell.sessions import HEARTBEAT, SessionFile
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import Page, View
from puzzlelab.gui.shell.worker import Job
from puzzlelab.storage.database import DatabaseError
from puzzlelab.storage.games import NOBODY, Changes, HasSavedGames, Key, SavedGames
from puzzlelab.storage.history.store import PlayHistory
from puzzlelab.storage.players import FIRST_PLAYER
from puzzlelab.storage.upgrades import (
    GAMES_IN_SETTINGS,
    Stored,
    games_of_version_1,
    settings_in_session_1,
)

_AFTER_A_CHANGE, _DURING_WORK, _TRY_AGAIN = 300, 2000, 1000
"""Milliseconds."""


class GameAutosave(QObject):
    """Each move is written at once, on a worker, since a network home can take a while."""

    trouble_changed = Signal()
    announced = Signal(str)
    caught_up = Signal()
    """Another window may have changed the players, or added to the history."""

    def __init__(self, window: QWidget, history: PlayHistory) -> None:
        super().__init__(window)
        self._window, self._history = window, history
        self._games = SavedGames(history.database)
        self._trouble: DatabaseError | None = None
        self._writing = Job(self, self._written)
        self._writing.finished.connect(self._go_on)
        self._retry = QTimer(self, singleShot=True, interval=_TRY_AGAIN)
        self._retry.timeout.connect(self.catch_up)

    @property
    def trouble(self) -> Phrase | None:
        error = self._trouble or self._history.trouble
        return error.reason if error else None

    def bring_in_old_games(self, settings: Settings, sessions: list[Stored]) -> bool:
        """Whether they are safe in the database. Until then they also stay where they were."""
        games = games_of_version_1(settings.as_stored(), sessions)
        self._games.bring_in(
            {
                Key(NOBODY if game in GAMES_IN_SETTINGS else FIRST_PLAYER.id, game, kind): saved
                for (game, kind), saved in games.items()
            }
        )
        for key, value in settings_in_session_1(sessions[-1] if sessions else {}).items():
            settings.put(key, value)
        if self.write_now():
            return False
        for name in {game for game, _ in games} & GAMES_IN_SETTINGS.keys():
            settings.remove(GAMES_IN_SETTINGS[name])
        return True

    def attach(self, page: Page) -> None:
        if page.saved_under:
            player = self._history.player.id if isinstance(page, View) else NOBODY
            self._games.attach(cast(HasSavedGames, page), player)
            self._take_up()
            page.history_changed.connect(self._notice)

    def detach(self, page: Page) -> None:
        self._games.notice(page.saved_under, in_use=False)
        self._games.detach(page.saved_under)
        self._write()

    def _notice(self) -> None:
        # Behind another window, or while closing, only time and the computer change a game.
        in_use = self._window.isActiveWindow() and self._window.isVisible()
        self._games.notice(cast(Page, self.sender()).saved_under, in_use=in_use)
        self._go_on()

    def catch_up(self) -> None:
        """Take up what another window has played, and offer again whatever waits."""
        with suppress(DatabaseError):  # the players stay as they were last read
            self._history.players.read()
        self._take_up()
        self.caught_up.emit()

    def _take_up(self) -> None:
        self._history.write()
        self._trouble = self._trouble if self._games.waiting else None
        try:
            if not self._games.take_up():
                self.announced.emit(tr("The saved game could not be read, so this is a new one"))
        except DatabaseError as error:
            self._trouble = error
        self._write()
        self._go_on()

    def _go_on(self) -> None:
        if not self.trouble:
            self._write()
        elif not self._retry.isActive() and not self._writing.closed:
            self._retry.start()
        self.trouble_changed.emit()

    def _write(self) -> None:
        if self._games.waiting and not self._writing.running:
            self._writing.start(self._work(dict(self._games.waiting)))

    def _work(self, changes: Changes) -> Work[tuple[Changes, DatabaseError | None]]:
        try:
            self._games.write(changes)
        except DatabaseError as error:
            yield {}, error
        else:
            yield changes, None

    def _written(self, outcome: tuple[Changes, DatabaseError | None]) -> None:
        changes, self._trouble = outcome
        self._games.written(changes)
        if not all(change.by_a_move for change in changes.values()):
            self._retry.start()  # the file may have kept another window's instead

    def write_now(self) -> Phrase | None:
        """Why not, if some play is still unwritten."""
        self._writing.stop()
        self._writing.join()
        self._history.write()
        if self._games.waiting:
            self._written(result_of(self._work(dict(self._games.waiting))))
        if self.trouble:
            self._go_on()
        return self.trouble if self._games.waiting or self._history.waiting else None

    def close(self) -> None:
        self.write_now()
        self._retry.stop()


class SessionAutosave(QObject):
    trouble_changed = Signal()
    updated = Signal()
    """The document has been looked at, and may have become saved or unsaved."""

    def __init__(
        self, window: QWidget, workspace: Workspace, folder: Path, view: Callable[[], str]
    ) -> None:
        super().__init__(window)
        self._window, self.workspace, self.view = window, workspace, view
        self.file = SessionFile(folder)
        self.trouble: Phrase | None = None
        self._on_disk: Document | None = None
        self._closed = False
        self._writing = Job(self, self._written)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.update)
        self._heartbeat = QTimer(self, interval=1000 * HEARTBEAT)
        self._heartbeat.timeout.connect(self.file.show_life)
        self._heartbeat.start()

    def resume_latest(self, left: dict[Path, Stored], *, take_over: bool) -> str | None:
        """Carry on from the window that closed last, and give the view that it showed."""
        for path, stored in left.items():
            with suppress(InputError):  # a damaged or newer one is left where it is
                document = document_of(stored)
                self.workspace.resume(document)
                if take_over:
                    self.file.take_over(path)
                return document.view
        return None

    def recover(self, path: Path) -> str:
        """Carry on from unsaved work that another window left. Raises InputError."""
        document = read_document(path)
        self._stop_writing()
        self.workspace.resume(document)
        self.file.take_over(path)
        self._on_disk = None
        return document.view

    def notice_change(self) -> None:
        if not self._timer.isActive():
            busy = any(job.running for job in self._window.findChildren(Job))
            self._timer.start(_DURING_WORK if busy else _AFTER_A_CHANGE)

    def update(self) -> None:
        self.updated.emit()
        if self._writing.running:
            self._timer.start(_AFTER_A_CHANGE)
        elif not self._closed and (now := self.workspace.session(self.view())) != self._on_disk:
            self._on_disk = None
            self._writing.start(self._work(now))

    def _work(self, document: Document) -> Work[Document | OSError]:
        try:
            self.file.path.parent.mkdir(parents=True, exist_ok=True)
            result_of(document.write(self.file.path))
        except OSError as error:
            yield error
        else:
            yield document

    def _written(self, outcome: Document | OSError) -> None:
        self.trouble = None
        if isinstance(outcome, Document):
            self._on_disk = outcome
        elif not self._closed:
            self._timer.start(_TRY_AGAIN)
            if self.workspace.unsaved:
                said = {"path": str(self.file.path.parent), "cause": why_not_written(outcome)}
                self.trouble = phrase("{path} cannot be written: {cause}.", **said)
        self.trouble_changed.emit()

    def will_come_back(self) -> bool:
        """Whether, if the window closes now, the next launch will show all that is unsaved."""
        if self._closed or not self.workspace.unsaved:
            return True
        return self.file.alone and self._write_now()

    def close(self, *, give_up_unsaved: bool = False) -> None:
        if not self._closed:
            self._closed = True
            self._stop_writing()
            self.file.discard() if give_up_unsaved else self._write_now()
            self.file.release()
        self._timer.stop()
        self._heartbeat.stop()

    def _write_now(self) -> bool:
        self._stop_writing()
        now = self.workspace.session(self.view())
        if now != self._on_disk or not self.file.path.exists():
            self._on_disk = None
            self._written(result_of(self._work(now)))
        return self._on_disk is not None

    def _stop_writing(self) -> None:
        self._writing.stop()
        self._writing.join()
