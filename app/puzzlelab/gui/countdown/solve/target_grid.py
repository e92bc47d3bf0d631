"""The target map's grid: a cell for each target, a hundred to a row."""

import math
from collections import defaultdict

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen

from puzzlelab.common import figures
from puzzlelab.countdown.puzzle import ROUND_TARGETS, ROUND_TILES
from puzzlelab.countdown.search.targets import TargetMap
from puzzlelab.gui.widgets.canvas import Canvas, grown, rounded, write
from puzzlelab.gui.widgets.controls import LEFT, RIGHT
from puzzlelab.gui.widgets.theme import GAP, MARGIN, colours

COLUMNS, ROW_HEIGHT, HEAD = 100, 12, 36


def _ramp(share: float) -> QColor:
    stops = [QColor(stop) for stop in colours().ramp]
    channels = zip(*((stop.redF(), stop.greenF(), stop.blueF()) for stop in stops), strict=True)
    return QColor.fromRgbF(*(float(np.interp(share, (0, 0.5, 1), each)) for each in channels))


class TargetGrid(Canvas):
    chosen = Signal(object)
    pointed = Signal(object)
    """The target under the pointer, or None."""

    def __init__(self) -> None:
        super().__init__("Target map")
        self.found: TargetMap | None = None
        self.targets = ROUND_TARGETS
        self.current: int | None = None
        self._pointed: int | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.show_map(None, ROUND_TARGETS)

    def show_map(self, found: TargetMap | None, targets: range) -> None:
        self.found, self.targets = found, targets
        self._most = max(ROUND_TILES, int(found.tiles_needed.max()) if found else 0)
        self._first_row = targets.start // COLUMNS
        self._rows = targets[-1] // COLUMNS - self._first_row + 1
        self._left = self.fontMetrics().horizontalAdvance(figures.integer(targets[-1])) + GAP
        self.setFixedHeight(HEAD + ROW_HEIGHT * self._rows + 2)
        self.update()

    def set_current(self, target: int | None) -> None:
        self.current = target
        self.update()

    def cell(self, target: int) -> QRectF:
        line, place = divmod(target, COLUMNS)
        width = (self.width() - self._left - 2) / COLUMNS
        left, right = (self._left + round(edge * width) for edge in (place, place + 1))
        return QRectF(
            left, HEAD + (line - self._first_row) * ROW_HEIGHT, right - left - 1, ROW_HEIGHT - 1
        )

    def _shade(self, tiles: int) -> QColor:
        return _ramp((tiles - 1) / (self._most - 1))

    def draw(self, painter: QPainter) -> None:
        visible = self.visibleRegion().boundingRect() if self.on_screen(painter) else self.rect()
        first = max(0, (visible.top() - HEAD) // ROW_HEIGHT)
        lines = range(first, min(self._rows, math.ceil((visible.bottom() - HEAD) / ROW_HEIGHT) + 1))
        start, stop = ((self._first_row + line) * COLUMNS for line in (lines.start, lines.stop))
        needed = self.found.tiles_needed.tolist() if self.found else [0] * len(self.targets)
        cells = defaultdict(list)
        for target in range(max(start, self.targets.start), min(stop, self.targets.stop)):
            cells[needed[target - self.targets.start]].append(self.cell(target))
        for tiles, boxes in cells.items():
            self._draw_cells(painter, boxes, tiles)

        for line in lines:
            label = figures.integer((self._first_row + line) * COLUMNS)
            box = QRectF(0, HEAD + line * ROW_HEIGHT, self._left - 4, ROW_HEIGHT - 1)
            write(painter, box, label, colours().muted, 11, align=RIGHT)
        for place in range(0, COLUMNS, 10):
            box = QRectF(self.cell(place).left(), HEAD - 14, 30, 13)
            write(painter, box, f"+{place}", colours().muted, 11, align=LEFT)
        self._draw_legend(painter)
        for ringed, width in ((self._pointed, 1.2), (self.current, 3 if self.hasFocus() else 2)):
            if ringed is not None and ringed in self.targets:
                box = self.cell(ringed)
                rounded(painter, grown(box, 0.5), 2, None, colours().panel, width + 2)
                rounded(painter, grown(box, 1), 2, None, colours().text, width)

    def _draw_cells(self, painter: QPainter, boxes: list[QRectF], tiles: int) -> None:
        if tiles or not (self.found and self.found.settled):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._shade(tiles) if tiles else QColor(colours().well))
            painter.drawRects(boxes)
            return
        painter.setPen(QPen(QColor(colours().bad), 1.3))
        crosses = [grown(QRectF(box.center(), box.center()), 3) for box in boxes]
        painter.drawLines([QLineF(box.topLeft(), box.bottomRight()) for box in crosses])
        painter.drawLines([QLineF(box.bottomLeft(), box.topRight()) for box in crosses])

    def _draw_legend(self, painter: QPainter) -> None:
        if not self.found:
            return
        keys = [
            (tiles, str(tiles)) for tiles in range(1, min(self._most, len(self.found.tiles)) + 1)
        ]
        keys.append((0, "out of reach" if self.found.settled else "not yet known"))
        write(
            painter, QRectF(self._left, 2, 100, 14), "Tiles needed", colours().muted, 12, align=LEFT
        )
        x = self._left + 90
        for tiles, label in keys:
            self._draw_cells(painter, [QRectF(x, 3, 11, 11)], tiles)
            write(painter, QRectF(x + 15, 2, 100, 14), label, colours().text, 12, align=LEFT)
            x += 15 + 8 * len(label) + MARGIN

    def _target_at(self, point: QPointF) -> int | None:
        place = math.floor((point.x() - self._left) * COLUMNS / (self.width() - self._left - 2))
        target = (self._first_row + math.floor((point.y() - HEAD) / ROW_HEIGHT)) * COLUMNS + place
        return target if 0 <= place < COLUMNS and target in self.targets else None

    def _point(self, target: int | None) -> None:
        if target != self._pointed:
            self._pointed = target
            self.pointed.emit(target)
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point(self._target_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (target := self._target_at(event.position())) is not None:
            self.chosen.emit(target)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        moves = {
            Qt.Key.Key_Left: -1,
            Qt.Key.Key_Right: 1,
            Qt.Key.Key_Up: -COLUMNS,
            Qt.Key.Key_Down: COLUMNS,
        }
        if (move := moves.get(Qt.Key(event.key()))) is None:
            event.ignore()
            return
        self._point(None)
        if self.current is None or self.current not in self.targets:
            self.chosen.emit(self.targets.start)
        elif self.current + move in self.targets:
            self.chosen.emit(self.current + move)
