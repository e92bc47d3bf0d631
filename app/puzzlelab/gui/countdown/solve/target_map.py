"""The target map: which targets the current tiles can make, kept up to date as they are edited."""

import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QScrollArea, QWidget

from puzzlelab.common import figures
from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import tr
from puzzlelab.countdown.puzzle import ROUND_TARGETS
from puzzlelab.countdown.solving.model import SolveModel
from puzzlelab.countdown.solving.target_map import (
    OUT_OF_REACH,
    SHADING_NAMES,
    UNKNOWN,
    Shading,
    TargetMapModel,
    map_reach,
    parse_range,
    range_text,
)
from puzzlelab.gui import export
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.canvas import Canvas, grown, rounded, write
from puzzlelab.gui.widgets.controls import Fold, choice, field
from puzzlelab.gui.widgets.labels import Line, Problem
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT, column, holder, panel, row
from puzzlelab.gui.widgets.lettering import width_of
from puzzlelab.gui.widgets.screen_reader import Part
from puzzlelab.gui.widgets.theme import DARK, GAP, LIGHT, MARGIN, appearance, colours, em, faded

_RAMP = ("#fbf0be", "#5cc0c0", "#2a4cb4")
"""From easy to hard, in both themes."""
_NUMBERED = 100
"""So few targets have room for their numbers."""


def shade_colour(shade: int, shades: int) -> QColor:
    stops = [QColor(stop) for stop in _RAMP]
    channels = zip(*((stop.redF(), stop.greenF(), stop.blueF()) for stop in stops), strict=True)
    share = shade / max(1, shades - 1)
    return QColor.fromRgbF(*(float(np.interp(share, (0, 0.5, 1), each)) for each in channels))


@lru_cache(maxsize=1)
def _edges(left: int, right: int, columns: int) -> list[int]:
    """On whole pixels, so that every gap is as sharp as the next."""
    return [left + round(edge * (right - left) / columns) for edge in range(columns + 1)]


class TargetGrid(Canvas):
    chosen = Signal(object)
    pointed = Signal()

    def __init__(self) -> None:
        super().__init__(tr("Target map"))
        self.reach: TargetMapModel | None = None
        self.targets = ROUND_TARGETS
        self.current: int | None = None
        self.under_pointer: int | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.show_map(None, ROUND_TARGETS)

    def show_map(self, reach: TargetMapModel | None, targets: range) -> None:
        self.reach, self.targets = reach, targets
        self._numbered = len(targets) <= _NUMBERED
        self.columns = 25 if self._numbered else 100
        self._first_row = targets.start // self.columns
        self._rows = targets[-1] // self.columns - self._first_row + 1
        self._type = em(0.68)
        labels = width_of(figures.integer(targets[-1]), self._type) + GAP
        self._left = 2 if self._numbered else round(labels)
        self._pitch = em(1.4 if self._numbered else 0.72)
        self._head = em(1.5 if self._numbered else 2.2)
        self.setFixedHeight(self._head + self._pitch * self._rows + 3)
        self.update()

    def set_current(self, target: int | None) -> None:
        self.current = target
        self.update()

    def cell(self, target: int) -> QRectF:
        line, place = divmod(target, self.columns)
        left, right = _edges(self._left, self.width() - 2, self.columns)[place : place + 2]
        top = self._head + (line - self._first_row) * self._pitch
        return QRectF(left, top, right - left - 1, self._pitch - 1)

    def parts(self) -> Iterator[Part]:
        """Only the target at the cursor, since the arrows reach the hundreds of others."""
        if (target := self.current) is not None and target in self.targets:
            name = self.reach.about(target).shown() if self.reach else figures.integer(target)
            yield Part(
                name, self.cell(target), press=partial(self.chosen.emit, target), has_cursor=True
            )

    def draw(self, painter: QPainter) -> None:
        visible = self.visibleRegion().boundingRect() if self.on_screen(painter) else self.rect()
        first = max(0, (visible.top() - self._head) // self._pitch)
        last = min(self._rows, math.ceil((visible.bottom() - self._head) / self._pitch) + 1)
        start, stop = ((self._first_row + line) * self.columns for line in (first, last))
        shades = self.reach.shades.tolist() if self.reach else [UNKNOWN] * len(self.targets)
        legend = self.reach.legend if self.reach else []
        by_shade = defaultdict(list)
        for target in range(max(start, self.targets.start), min(stop, self.targets.stop)):
            by_shade[shades[target - self.targets.start]].append(target)
        for shade, targets in by_shade.items():
            ink = self._draw_cells(painter, list(map(self.cell, targets)), shade, len(legend))
            for target in targets if self._numbered else ():
                write(painter, self.cell(target), str(target), ink, em(0.75))
        if not self._numbered:
            self._draw_axes(painter, range(start, stop, self.columns))
        self._draw_legend(painter, legend)
        for ringed, width in ((self.under_pointer, 1.2), (self.current, 2 + self.hasFocus())):
            if ringed is not None and ringed in self.targets:
                box = self.cell(ringed)
                rounded(painter, grown(box, 0.5), 2, None, colours().panel, width + 2)
                rounded(painter, grown(box, 1), 2, None, colours().text, width)

    def _draw_cells(self, painter: QPainter, boxes: list[QRectF], shade: int, shades: int) -> str:
        """Gives the ink to write on them with."""
        if shade != OUT_OF_REACH:
            fill = QColor(colours().well) if shade == UNKNOWN else shade_colour(shade, shades)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(fill)
            painter.drawRects(boxes)
            return LIGHT.text if fill.lightnessF() > 0.5 else DARK.text
        if self._numbered:  # struck out, as a cross would hide the number
            painter.setPen(QPen(faded(colours().bad, 0.6), 1.1))
            inside = (grown(box, -box.height() / 6) for box in boxes)
            painter.drawLines([QLineF(box.bottomLeft(), box.topRight()) for box in inside])
            return colours().muted
        # A few crosses should catch the eye, but a field of them should not.
        painter.setPen(QPen(faded(colours().bad, 1 if len(boxes) < self.columns else 0.3), 1.1))
        arm = min(em(0.17), boxes[0].width() / 2)
        crosses = [grown(QRectF(box.center(), box.center()), arm) for box in boxes]
        painter.drawLines([QLineF(box.topLeft(), box.bottomRight()) for box in crosses])
        painter.drawLines([QLineF(box.bottomLeft(), box.topRight()) for box in crosses])
        return colours().muted

    def _draw_axes(self, painter: QPainter, hundreds: range) -> None:
        for hundred in hundreds:
            box = QRectF(0, self.cell(hundred).top(), self._left - 4, self._pitch - 1)
            write(painter, box, figures.integer(hundred), colours().muted, self._type, align=RIGHT)
        for place in range(0, self.columns, 10):
            box = QRectF(self.cell(place).left(), self._head - em(0.9), em(3), em(0.8))
            write(painter, box, f"+{place}", colours().muted, self._type, align=LEFT)

    def _draw_legend(self, painter: QPainter, legend: list[str]) -> None:
        if not self.reach:
            return
        size, title = em(0.75), SHADING_NAMES[self.reach.shading].shown()
        box = QRectF(self._left, 2, self.width(), em(1))
        if not self.on_screen(painter):  # where the choice of colours names them
            write(painter, box, title, colours().muted, size, align=LEFT)
            box.translate(width_of(title, size) + size, 0)
        keys = [*enumerate(legend), (OUT_OF_REACH, tr("out of reach"))]
        for shade, label in (
            keys if self.reach.finished else [*keys, (UNKNOWN, tr("not yet known"))]
        ):
            swatch = QRectF(box.left(), box.center().y() - size / 2, size, size)
            self._draw_cells(painter, [swatch], shade, len(legend))
            write(painter, box.translated(1.35 * size, 0), label, colours().text, size, align=LEFT)
            box.translate(width_of(label, size) + 2.5 * size, 0)

    def _target_at(self, point: QPointF) -> int | None:
        across = (point.x() - self._left) / (self.width() - self._left - 2)
        line = self._first_row + math.floor((point.y() - self._head) / self._pitch)
        target = line * self.columns + math.floor(across * self.columns)
        return target if 0 <= across < 1 and target in self.targets else None

    def _point(self, target: int | None) -> None:
        if target != self.under_pointer:
            self.under_pointer = target
            self.pointed.emit()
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
            Qt.Key.Key_Up: -self.columns,
            Qt.Key.Key_Down: self.columns,
        }
        if (move := moves.get(Qt.Key(event.key()))) is None:
            event.ignore()
            return
        self._point(None)
        if self.current is None or self.current not in self.targets:
            self.chosen.emit(self.targets.start)
        elif self.current + move in self.targets:
            self.chosen.emit(self.current + move)


class TargetMapPanel(QWidget):
    def __init__(self, model: SolveModel, settings: Settings) -> None:
        super().__init__()
        self._model, self._settings = model, settings
        self.grid = TargetGrid()
        self.range = field(tr("Range of targets"), hint=tr("Other range"))
        self.range.setToolTip(tr("Targets such as 1-99. Left blank, the range follows the puzzle."))
        names = {shading.value: name.shown() for shading, name in SHADING_NAMES.items()}
        self.shading = choice(tr("Colour by"), names)
        self.summary, self.problem = Line(), Problem()
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setWidget(self.grid)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.viewport().setAutoFillBackground(False)
        self.grid.setAutoFillBackground(False)
        self.fold = Fold("", self._scroll)
        self._controls = holder(row(self.shading, self.range))
        top = row(self.fold, (self.summary, 1), self._controls)
        frame = panel(top, self.problem, self._scroll, spacing=0)
        self.setLayout(column(frame))
        if inside := frame.layout():
            inside.setContentsMargins(GAP, 2, MARGIN, 2)

        self.mapping = Job(self, self._show)
        self.mapping.refused.connect(self.problem.report)
        self._mapped: object = None
        """What the map was last begun for."""
        settings.keep_toggle("map", self.fold)
        settings.keep_choice("map_shading", self.shading)
        model.own_range = parse_range(settings.get("map_range", "", parse_range))
        self.fold.toggled.connect(self.refresh)
        self.shading.currentIndexChanged.connect(self.refresh)
        self.range.editingFinished.connect(self._read_range)
        self.grid.pointed.connect(self._describe)
        appearance().changed.connect(self.refresh)

    def refresh(self) -> None:
        model, is_open = self._model, self.fold.isChecked()
        targets = model.map_range
        self.setVisible(model.method.takes_rules)
        self._controls.setVisible(is_open)
        ends = {"first": targets.start, "last": targets[-1]}
        self.fold.setText(tr("Every target from {first:n} to {last:n}", **ends))
        self.range.setFixedWidth(em(7.5))
        if not self.range.hasFocus() and not self.problem.text():
            self.range.setText(range_text(model.own_range))
        self._settings.put("map_range", range_text(model.own_range))
        tiles = None
        with suppress(InputError):
            tiles = model.tiles() if is_open and model.method.takes_rules else None
        wanted = tiles, targets, model.rules, Shading(self.shading.currentData())
        stopped = not self.mapping.running and not (self.grid.reach and self.grid.reach.finished)
        if stopped or wanted != self._mapped:
            self._mapped = wanted
            self.mapping.stop()
            self._show(None)
            if tiles:
                self.mapping.start(map_reach(tiles, *wanted[1:]))
        else:
            self._show(self.grid.reach)
        self.grid.set_current(target := model.question.target)
        if target in targets:
            centre = self.grid.cell(target).center().toPoint()
            self._scroll.ensureVisible(centre.x(), centre.y(), 0, em(0.4))
        self._describe()

    def _read_range(self) -> None:
        with suppress(InputError):
            self._model.own_range = self.problem.read(self.range, parse_range)
            self.problem.dismiss()
            self.refresh()

    def _show(self, reach: TargetMapModel | None) -> None:
        self.grid.show_map(reach, self._model.map_range)
        self._scroll.setFixedHeight(min(self.grid.height(), em(2.2) + 10 * em(0.72) + 3))
        self._describe()

    def _describe(self) -> None:
        reach, target = self.grid.reach, self.grid.under_pointer or self.grid.current
        if reach is None:
            text = ""
        elif target is not None and target in reach.found.targets:
            text = tr("{about} {summary}", summary=reach.summary, about=reach.about(target))
        else:
            text = reach.summary.shown()
        self.summary.setText(text)
        self.grid.describe(reach.summary.shown() if reach and reach.finished else "")

    def exports(self) -> list[export.Export]:
        if (reach := self.grid.reach) is None:
            return []
        name = tr("Target map")
        return export.any_of(
            name, export.picture(name, self.grid) + export.data(name, reach.report)
        )
