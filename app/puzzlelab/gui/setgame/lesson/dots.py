"""A dot for each layout: grey if it holds a set, and a bold cross if it holds none."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QEasingCurve, QLineF, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen

from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.lesson.lettering import colour_of
from puzzlelab.gui.widgets.canvas import Canvas, grown, rounded, show_focus
from puzzlelab.gui.widgets.theme import appearance, colours, faded
from puzzlelab.setgame.lesson.screen import Dots, Tone

_BLOCK = 10.7
"""From one block of a hundred to the next, in dots."""
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -10, Qt.Key.Key_Down: 10}


def draw_dots(
    painter: QPainter,
    with_set: Sequence[QPointF],
    without: Sequence[QPointF],
    pitch: float,
    tone: Tone,
) -> None:
    def pen(colour: QColor | str, width: float) -> QPen:
        return QPen(QColor(colour), width * pitch, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)

    painter.setPen(pen(faded(colours().faint, 0.7), 0.55))
    painter.drawPoints(list(with_set))
    # Small crosses crowd their neighbours a little, so as to stand out from the back of a room.
    painter.setPen(pen(colour_of(tone), 0.96 if pitch > 12 else 1.08))
    painter.drawPoints(list(without))
    painter.setPen(pen(colours().panel, 0.11 if pitch > 12 else 0.07))
    arms = QPointF(0.2, 0.2) * pitch, QPointF(0.2, -0.2) * pitch
    painter.drawLines([QLineF(centre - arm, centre + arm) for centre in without for arm in arms])


def _cell(index: int) -> QPointF:
    """Rows of ten make blocks of a hundred, five abreast, so that a dot keeps its place."""
    block, within = divmod(index, 100)
    return QPointF(block % 5 * _BLOCK + within % 10 + 0.5, block // 5 * _BLOCK + within // 10 + 0.5)


class DotField(Canvas):
    """It draws back as more dots come, so that few are large and a thousand still fit."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__(tr("A dot for each layout"))
        self.field = Dots((), Tone.PLAIN, 0)
        self._before = 0
        self.arrival = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=900)
        self.arrival.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self.arrival.valueChanged.connect(self._restyle)
        self.arrival.finished.connect(self._restyle)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_dots(self, field: Dots) -> None:
        before = self.field.dots if self.isVisible() and field.tone is self.field.tone else ()
        self.field = field
        if len(field.dots) != len(before):
            self.arrival.stop()
            self._before = len(before)
            if len(field.dots) > len(before) and appearance().motion:
                self.arrival.start()
        self.update()

    @property
    def _progress(self) -> float:
        running = self.arrival.state() == QVariantAnimation.State.Running
        return float(self.arrival.currentValue()) if running else 1.0

    def _framing(self, count: int) -> tuple[QPointF, float]:
        """The place of the first dot's corner, and the pitch, at which so many fill the room."""
        room = grown(QRectF(self.rect()), -self.height() / 22)
        width = min(count, 10) + min((count - 1) // 100, 4) * _BLOCK
        height = min(math.ceil(count / 10), 10) + (count - 1) // 500 * _BLOCK
        pitch = min(room.width() / width, room.height() / max(height, 2))
        return room.center() - QPointF(width, height) * pitch / 2, pitch

    def _view(self) -> tuple[QPointF, float]:
        count, progress = len(self.field.dots), self._progress
        (start, large), (end, small) = self._framing(self._before or count), self._framing(count)
        return start + (end - start) * progress, large + (small - large) * progress

    def centre_of(self, index: int) -> QPointF:
        corner, pitch = self._view()
        return corner + _cell(index) * pitch

    def draw(self, painter: QPainter) -> None:
        rounded(painter, grown(QRectF(self.rect()), -0.5), 10, colours().panel, colours().line)
        show_focus(painter, self)
        (corner, pitch), progress = self._view(), self._progress
        count = len(self.field.dots)
        arrived = self.field.dots[: math.ceil(count + (self._before - count) * (1 - progress**2))]
        with_set: list[QPointF] = []
        without: list[QPointF] = []
        for index, dot in enumerate(arrived):
            (with_set if dot.sets else without).append(corner + _cell(index) * pitch)
        draw_dots(painter, with_set, without, pitch, self.field.tone)
        if progress == 1 and count > 1:
            radius = 0.52 * pitch + 2
            painter.setPen(QPen(QColor(colours().text), max(2, pitch / 14)))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(self.centre_of(self.field.chosen), radius, radius)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        corner, pitch = self._view()
        point = (event.position() - corner) / pitch
        distances = [QLineF(point, _cell(index)).length() for index in range(len(self.field.dots))]
        if min(distances) < 1:
            self.chosen.emit(distances.index(min(distances)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self.chosen.emit(self.field.chosen + step)
        else:
            event.ignore()
