"""What every view offers the window's menus."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import ClassVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QBoxLayout, QMenuBar, QWidget

from puzzlelab.common.undo import Undoable
from puzzlelab.common.wording import Phrase
from puzzlelab.gui.export import Export
from puzzlelab.gui.shell.clipboard import copied
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.widgets.theme import MARGIN

Keys = Mapping[Phrase, Phrase]
"""A view's own keys, and what each does."""


class Page(QWidget):
    """What the window shows: a view, or a full-window page over it."""

    export_requested = Signal(object)
    history_changed = Signal()
    """The model may have changed, and with it what can be undone or redone."""

    saved_under: ClassVar[str] = ""
    """If it has games in progress, the name that they are kept under: see `HasSavedGames`."""

    @property
    def history(self) -> Undoable | None:
        """The model's moves, in a view that has any."""
        return None

    def undo(self) -> None:
        if self.history and self.history.can_undo:
            self.history.undo()
            self.refresh()

    def redo(self) -> None:
        if self.history and self.history.can_redo:
            self.history.redo()
            self.refresh()

    def refresh(self) -> None:
        """Draw the model afresh. A view with a history ends by emitting `history_changed`."""

    def pause_clock(self) -> None:
        """No one plays against a clock that is out of sight, or behind a dialog."""


class View(Page):
    handed_over = Signal(str, object)
    """Open another view, by its key, with this layout or puzzle."""
    announced = Signal(str)
    page_requested = Signal(str, object)
    """Open a full-window page, by its name, with this list of rounds or with nothing."""
    help_requested = Signal(object)
    """Open the rules at this technique."""

    keys: ClassVar[Keys] = {}
    """For the list of shortcuts."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.backstage: list[QWidget] = []
        """Seeds and setup, which a presentation hides. Nothing else may show or hide these."""
        self.presenting = False

    def arrange(self, layout: QBoxLayout, first: QWidget) -> None:
        layout.setContentsMargins(MARGIN, MARGIN, MARGIN, MARGIN)
        self.setLayout(layout)
        self.first = first
        """What has the keyboard when the view opens."""

    def exports(self) -> list[Export]:
        raise NotImplementedError

    def as_text(self) -> str:
        """For Edit > Copy."""
        raise NotImplementedError

    def paste(self, text: str) -> None:
        raise NotImplementedError

    def receive(self, item: object) -> None:
        """Take what another view has handed over."""

    def present(self, on: bool) -> None:
        self.presenting = on
        for widget in self.backstage:
            widget.setVisible(not on)

    def stop(self) -> None:
        """Stop any long work, as Esc does."""

    def copy(self, text: str | None = None) -> None:
        if text := self.as_text() if text is None else text:
            QApplication.clipboard().setText(text)
            self.announced.emit(copied(text))


@dataclass(frozen=True)
class ListHandlers:
    """What a list of rounds needs of the window."""

    menu_bar: Callable[[], QMenuBar]
    announce: Callable[[str], object]
    hand_over: Callable[[str, object], object]
    """Open a view, by its key, with a puzzle or a playlist."""
    host: Callable[[object], object]
    print: Callable[[object], object]
