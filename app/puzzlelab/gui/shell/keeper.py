"""Keeps the window's title true, and its session up to date, as things change."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from puzzlelab.common.errors import InputError
from puzzlelab.common.work import Work
from puzzlelab.documents.document import PARTS, Document, read_document
from puzzlelab.gui.shell.sessions import Session
from puzzlelab.gui.shell.worker import Job

if TYPE_CHECKING:
    from puzzlelab.gui.shell.window import MainWindow

_AFTER_A_CHANGE, _DURING_WORK = 300, 2000
"""Milliseconds."""


def _quietly(work: Work[int]) -> Work[int]:
    with suppress(OSError):  # closing the window will ask instead
        yield from work


class Keeper(QObject):
    def __init__(self, window: "MainWindow", sessions: Path | None) -> None:
        """With no folder for sessions, nothing is kept and nothing is asked."""
        super().__init__(window)
        self._window, self._workspace = window, window.filing.workspace
        self.session = Session(sessions) if sessions else None
        self._kept: Document | None = None
        self._on_disk: Document | None = None
        """Known to be written, unlike `_kept`, so that closing need not write it twice."""
        self._writing = Job(self)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.update)

    def resume_latest(self) -> str | None:
        """Carry on from the window that closed last, and give the view that it showed."""
        for path in self.session.left_behind() if self.session else ():
            with suppress(InputError):  # a damaged or newer one is left where it is
                if session := self._take_over(path):
                    return session.view
        return None

    def recover(self, path: Path) -> None:
        """Carry on from unsaved work that another window left."""

        def resume() -> None:
            with self._window.filing.reporting():
                if session := self._take_over(path):
                    self._window.open_on(session.view)
                    self.update()

        self._window.filing.once_safe(PARTS, resume)

    def _take_over(self, path: Path) -> Document | None:
        session = read_document(path)
        self._stop_writing()
        if not self.session or not self.session.take_over(path):
            return None
        self._workspace.resume(session)
        return session

    def notice_change(self) -> None:
        if not self._timer.isActive():
            busy = any(job.running for job in self._window.findChildren(Job))
            self._timer.start(_DURING_WORK if busy else _AFTER_A_CHANGE)

    def update(self) -> None:
        now = self._workspace.session(self._window.key)
        unsaved = bool(now.extras["unsaved"])
        # Qt puts its mark at [*], and the application's name after.
        self._window.setWindowTitle(self._window.filing.name.replace("[*]", "[*][*]") + "[*]")
        self._window.setWindowModified(unsaved)
        if self._writing.running:
            self._timer.start(_AFTER_A_CHANGE)
        elif self.session and now != self._kept:
            self._kept, self._on_disk = now, None
            self._writing.start(_quietly(self.session.keeping(now.to_json(), unsaved=unsaved)))

    def will_come_back(self) -> bool:
        """Whether, if the window closes now, the next launch will show all that is unsaved."""
        if not self.session or not self._workspace.unsaved:
            return True
        return self.session.alone and self._keep_now(self.session)

    def give_up_unsaved(self) -> None:
        self._stop_writing()
        if self.session:
            self.session.discard()
            self.session.release()
            self.session = None

    def close(self) -> None:
        if self.session:
            self._keep_now(self.session)
            self.session.release()
            self.session = None
        self._timer.stop()

    def _keep_now(self, session: Session) -> bool:
        self._stop_writing()
        now = self._workspace.session(self._window.key)
        if now != self._on_disk:
            written = session.keep(now.to_json(), unsaved=bool(now.extras["unsaved"]))
            self._on_disk = now if written else None
        return self._on_disk is not None

    def _stop_writing(self) -> None:
        self._writing.stop()
        self._writing.join()
        self._kept = None
