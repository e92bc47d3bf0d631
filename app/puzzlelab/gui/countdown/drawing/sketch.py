"""What the pictures of a solution draw with."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from puzzlelab.gui.widgets.canvas import rounded, write
from puzzlelab.gui.widgets.lettering import width_of
from puzzlelab.gui.widgets.theme import colours, em

WHOLE = math.inf
"""The moment at which every step is done and none is singled out."""
TYPE = 20
"""The picture of an idea is laid out for type of this size, and then zoomed."""


def around(centre: QPointF, width: float, height: float) -> QRectF:
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)


def zoom_for(box: QRectF, across: float, down: float) -> tuple[float, QRectF]:
    """The zoom at which so many sizes of type fit across and down, and the room that then is."""
    zoom = min(box.width() / across, box.height() / down, em(2)) / TYPE
    return zoom, QRectF(0, 0, box.width() / zoom, box.height() / zoom)


@dataclass(frozen=True)
class Words:
    """A line of text, and the box that it fills."""

    text: str
    box: QRectF
    size: float
    bold: bool
    step: int

    @classmethod
    def at(
        cls, centre: QPointF, text: str, size: float = TYPE, *, bold: bool = True, step: int = 0
    ) -> "Words":
        box = around(centre, width_of(text, size, bold=bold) + 2, 1.1 * size)
        return cls(text, box, size, bold, step)

    def within(self, room: QRectF) -> "Words":
        """Nudged sideways, and narrowed if need be."""
        width = min(self.box.width(), room.width())
        left = min(max(self.box.left(), room.left()), room.right() - width)
        return replace(self, box=QRectF(left, self.box.top(), width, self.box.height()))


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

    def put(self, words: Words, ink: str = "") -> None:
        self.say(words.box, words.text, words.size, ink, bold=words.bold, step=words.step)

    @contextmanager
    def zoomed(self, zoom: float) -> Iterator[None]:
        """For drawing in the room that `zoom_for` gave."""
        self.painter.save()
        self.painter.translate(self.box.topLeft())
        self.painter.scale(zoom, zoom)
        yield
        self.painter.restore()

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
