"""What every view offers the window's menus."""

from collections.abc import Mapping
from typing import ClassVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QBoxLayout, QWidget

from puzzlelab.gui.export import Export
from puzzlelab.gui.settings import Settings
from puzzlelab.gui.theme import MARGIN


class View(QWidget):
    handed_over = Signal(str, object)
    """Open another view, by its key, with this layout or puzzle."""
    export_requested = Signal(object)
    announced = Signal(str)

    keys: ClassVar[Mapping[str, str]] = {}
    """For the list of shortcuts."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings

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

    def undo(self) -> None:
        """Take back the last move, in a view that has moves."""

    def stop(self) -> None:
        """Esc."""

    def copy(self, text: str | None = None) -> None:
        if text := self.as_text() if text is None else text:
            QApplication.clipboard().setText(text)
            self.announced.emit("Copied")
