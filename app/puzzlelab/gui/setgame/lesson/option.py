"""One answer to a question. A class can vote by its letter, and that letter's key chooses it."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton

from puzzlelab.gui.widgets.canvas import grown, rounded, write
from puzzlelab.gui.widgets.layouts import LEFT
from puzzlelab.gui.widgets.lettering import common_size
from puzzlelab.gui.widgets.theme import colours

LETTERS = "ABCDE"


class Option(QPushButton):
    def __init__(self, letter: str) -> None:
        super().__init__(autoDefault=True)
        self._letter = letter
        self._pixels = 1.0
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def offer(self, text: str, box: QRectF, pixels: float, others: tuple[str, ...]) -> None:
        """In a size that suits all of the question's options."""
        self.setText(text)
        self.setGeometry(box.toRect())
        self._pixels = common_size(others, self._boxes()[1], pixels, bold=True)

    def _boxes(self) -> tuple[QRectF, QRectF]:
        """For the letter, and for the text."""
        side = min(0.62 * self.height(), self.width() / 6)
        badge = QRectF(0.35 * side, (self.height() - side) / 2, side, side)
        return badge, QRectF(self.rect()).adjusted(1.75 * side, 0, -0.3 * side, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, chosen, (badge, words) = colours(), self.isChecked(), self._boxes()
        fill = theme.accent if chosen else theme.tint if self.underMouse() else theme.panel
        edge, width = (theme.text, 3) if self.hasFocus() else (theme.edge, 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            rounded(painter, grown(QRectF(self.rect()), -1.5), 10, fill, edge, width)
            rounded(painter, badge, badge.width() / 2, "white" if chosen else theme.well)
            sign, ink = ("✓", theme.accent) if chosen else (self._letter, theme.muted)
            write(painter, badge, sign, ink, 0.62 * badge.height(), bold=True)
            ink = "white" if chosen else theme.text
            write(painter, words, self.text(), ink, self._pixels, bold=True, align=LEFT)
