"""What the pictures of a solution draw with."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen
from PySide6.QtWidgets import QApplication

from puzzlelab.gui.widgets.canvas import rounded, write
from puzzlelab.gui.widgets.theme import colours, em

WHOLE = math.inf
"""The moment at which every step is done and none is singled out."""


def text_width(text: str, pixels: float, *, bold: bool = False) -> float:
    font = QFont(QApplication.font())
    font.setBold(bold)
    font.setPixelSize(max(1, round(pixels)))
    return QFontMetricsF(font).horizontalAdvance(text)


def around(centre: QPointF, width: float, height: float) -> QRectF:
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)


def fitting_type(box: QRectF, across: float, down: float) -> float:
    """A size of type, in pixels, for a picture that is so many letters across and down."""
    return min(max(min(box.width() / across, box.height() / down), em(0.68)), em(2))


def stroke(colour: str | QColor, width: float, *, dashed: bool = False) -> QPen:
    style = Qt.PenStyle.DotLine if dashed else Qt.PenStyle.SolidLine
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


@dataclass
class Sketch:
    painter: QPainter
    box: QRectF
    moment: float = WHOLE
    """How many steps are done. Between whole numbers, one is under way."""
    colour: str = ""
    """That of the solution's technique."""
    target: int | None = None

    def done(self, step: int) -> float:
        """How much of a step has been drawn, from 0 to 1."""
        return min(1.0, max(0.0, self.moment - step + 1))

    def is_current(self, step: int) -> bool:
        return step > 0 and step - 1 < self.moment <= step

    def say(
        self,
        box: QRectF,
        text: str,
        size: float,
        ink: str = "",
        *,
        bold: bool = False,
        step: int = 0,
    ) -> None:
        """Text, which fades in with its step."""
        if opacity := self.done(step):
            before = self.painter.opacity()
            self.painter.setOpacity(before * opacity)
            write(self.painter, box, text, ink or colours().text, size, bold=bold)
            self.painter.setOpacity(before)

    def label(
        self,
        at: QPointF,
        text: str,
        size: float,
        ink: str = "",
        *,
        bold: bool = False,
        step: int = 0,
    ) -> None:
        """Text about a point, nudged sideways if it would leave the picture."""
        width = min(text_width(text, size, bold=bold) + 2, self.box.width())
        box = around(at, width, size)
        box.moveLeft(min(max(box.left(), self.box.left()), self.box.right() - width))
        self.say(box, text, size, ink, bold=bold, step=step)

    def line(self, start: QPointF, end: QPointF, pen: QPen) -> None:
        self.painter.setPen(pen)
        self.painter.drawLine(QLineF(start, end))

    def result(self, box: QRectF, text: str, size: float, *, on_target: bool) -> None:
        """Only the target wears its colours."""
        if on_target:
            rounded(self.painter, box, 0.4 * size, colours().board, colours().gold, size / 14)
        else:
            rounded(self.painter, box, 0.4 * size, colours().panel, colours().text, size / 9)
        self.say(box, text, size, colours().gold if on_target else colours().text, bold=True)
