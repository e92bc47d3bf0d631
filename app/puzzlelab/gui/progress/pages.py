"""A Play view's playing area, with Progress behind it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QStackedWidget, QWidget

from puzzlelab.common.wording import tr
from puzzlelab.gui import export
from puzzlelab.gui.shell.history import play_history
from puzzlelab.gui.shell.view import View
from puzzlelab.storage.history.progress import Progress
from puzzlelab.storage.history.store import PlayHistory

if TYPE_CHECKING:
    from puzzlelab.gui.progress.page import ProgressPage


class ProgressPages(QStackedWidget):
    opened = Signal()
    """Progress has hidden the playing area, so its clock should stop."""
    cleared = Signal()
    practise = Signal(object)
    """With the key of what to practise. The playing area is back by then."""

    def __init__(
        self, view: View, game: str, play: QWidget, read: Callable[[PlayHistory], Progress]
    ) -> None:
        super().__init__()
        self._view, self._game, self._play, self._read = view, game, play, read
        self.page: ProgressPage | None = None
        """Built when it is first wanted."""
        self.button = QPushButton(tr("Progress"), autoDefault=True)
        self.button.setCheckable(True)
        self.button.setToolTip(tr("Your bests, your streak and your weak spots"))
        self.button.toggled.connect(self._turn)
        self.addWidget(play)

    @property
    def showing_progress(self) -> bool:
        return self.button.isChecked()

    def show_progress(self) -> None:
        self.button.setChecked(True)

    def show_play(self) -> None:
        self.button.setChecked(False)

    def _turn(self, to_progress: bool) -> None:
        if not to_progress:
            self.setCurrentWidget(self._play)
            self._view.first.setFocus()
            return
        self.opened.emit()
        self.page = self.page or self._build()
        self._refresh()
        self.setCurrentWidget(self.page)
        self.page.focus_first()

    def _build(self) -> "ProgressPage":
        from puzzlelab.gui.progress.page import ProgressPage

        page = ProgressPage(self._game)
        page.closed.connect(self.show_play)
        page.cleared.connect(self._refresh)
        page.cleared.connect(self.cleared)
        page.export_requested.connect(self._view.export_requested)
        page.practise.connect(self.show_play)
        page.practise.connect(self.practise)
        self.addWidget(page)
        return page

    def _refresh(self) -> None:
        if self.page:
            self.page.show_progress(self._read(play_history()))

    def exports(self) -> list[export.Export]:
        """While Progress is on show, these stand in for the view's own."""
        return self.page.exports() if self.page and self.showing_progress else []
