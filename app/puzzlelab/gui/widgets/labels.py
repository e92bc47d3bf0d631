"""Labels. None takes its text for markup."""

import html
from collections.abc import Callable
from typing import Self, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QLabel,
    QLineEdit,
    QWidget,
)

from puzzlelab.common.errors import InputError
from puzzlelab.gui.widgets.screen_reader import announce
from puzzlelab.gui.widgets.theme import sized

T = TypeVar("T")


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet looks at."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


class Text(QLabel):
    """A label that never takes its text for markup."""

    def __init__(self, text: str = "", role: str = "", *, wrap: bool = False) -> None:
        self._lines, self._announcing = 0, False
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setWordWrap(wrap)

    def say(self, text: str, role: str = "") -> None:
        """Show a text. A screen reader speaks an error, and all that an announcing label says."""
        self.setText(text)
        restyle(self, "role", role)
        news = text if self._announcing or role == "error" else ""
        announce(self, news, first=role in ("good", "error"))

    def announcing(self, on: bool = True) -> Self:
        """For verdicts and hints, but not for figures that change during a run."""
        self._announcing = on
        return self

    def reserve_lines(self, lines: int) -> "Text":
        """Keep this much room, so that changing text does not shake the layout."""
        self.setWordWrap(True)
        self._lines = lines
        self._make_room()
        self.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        return self

    def _make_room(self) -> None:
        self.setMinimumHeight(self._lines * self.fontMetrics().lineSpacing() + 2)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self._lines:
            self._make_room()


class Line(Text):
    """One line of plain text that gives way when room is short. Its tip then has all of it."""

    elision = Qt.TextElideMode.ElideRight

    @property
    def visible_text(self) -> str:
        room, line = self.contentsRect().width(), self.text().replace("\n", " ")
        metrics = self.fontMetrics()
        if metrics.horizontalAdvance(line) <= room:  # which elidedText can miss by a fraction
            return line
        return metrics.elidedText(line, self.elision, room)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), self.alignment(), self.visible_text)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            self.setToolTip("" if self.visible_text == self.text() else plain_tip(self.text()))
        return super().event(event)


def plain_tip(text: str) -> str:
    """A tip takes whatever looks like markup for markup, so this says outright that it is."""
    return f"<qt>{html.escape(text)}</qt>"


def set_plain_tip(widget: QWidget, text: str) -> None:
    """A screen reader would otherwise be given the tip with its markup."""
    widget.setToolTip(plain_tip(text))
    widget.setAccessibleDescription(text)


def heading(text: str, scale: float = 1.35) -> Text:
    label = Text(text)
    sized(label, scale, bold=True)
    return label


class Problem(Text):
    """A message beside some fields. It takes no room while there is nothing to say."""

    def __init__(self) -> None:
        super().__init__(role="error", wrap=True)
        self._culprit: QWidget | None = None
        self.hide()

    def report(self, message: str, culprit: QWidget | None = None) -> None:
        if self._culprit:
            restyle(self._culprit, "invalid", False)
        self._culprit = culprit
        if culprit:
            restyle(culprit, "invalid", True)
        self.say(message, "error")
        self.setVisible(bool(message))

    def dismiss(self) -> None:
        self.report("")

    def read(self, field: QLineEdit, parse: Callable[[str], T]) -> T:
        """Parse a field. If that raises InputError, it is shown here first."""
        try:
            return parse(field.text())
        except InputError as error:
            self.report(error.shown(), field)
            raise
