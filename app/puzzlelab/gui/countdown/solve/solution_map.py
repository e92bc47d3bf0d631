"""The map of solutions as a control: click a family to open it, and a solution to show it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPen,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)

from puzzlelab.common.wording import ntr, tr
from puzzlelab.common.work import Work, result_of
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.solving.branches import Branch, Branches, BranchKind, TreeRoot
from puzzlelab.countdown.solving.model import SolveModel
from puzzlelab.gui import export
from puzzlelab.gui.countdown.badges import colour_of, draw_badge
from puzzlelab.gui.countdown.drawing.scene import ExportedPicture
from puzzlelab.gui.countdown.drawing.sketch import Sketch, around, stroke
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.canvas import Canvas, grown, rounded, write
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT
from puzzlelab.gui.widgets.lettering import width_of
from puzzlelab.gui.widgets.screen_reader import Part
from puzzlelab.gui.widgets.theme import appearance, colours, em, faded

LINE = 1.6
"""The least height of a line, in lines of text."""
_TIGHT_LINE = 1.2
"""What a line shrinks to where even three do not fit."""
_KEY = 1.2
"""The height of the words that say what the bars are, in lines of text."""
_ARROWS = {BranchKind.ABOVE: "▲", BranchKind.BELOW: "▼"}


def _name(branch: Branch) -> str:
    return GUIDE[branch.technique].name.shown() if branch.technique else ""


@dataclass
class MapDrawing:
    box: QRectF
    root: TreeRoot
    branches: Sequence[Branch]

    def __post_init__(self) -> None:
        self._has_key = self.box.height() >= em(_KEY + len(self.branches) * _TIGHT_LINE)
        box = self.box = self.box.adjusted(0, em(_KEY) if self._has_key else 0, 0, 0)
        self.pitch = min(box.height() / max(1, len(self.branches)), em(2.4))
        self.size = size = max(em(0.82), min(self.pitch / 1.9, box.width() / 30))
        self._families = [each for each in self.branches if each.kind is BranchKind.FAMILY]
        self._most = max([0.01, *(each.share for each in self._families)])
        width = width_of(self.root.text, 1.2 * size, bold=True) + size
        self._root = around(
            QPointF(box.left() + width / 2 + 1, box.center().y()), width, 2.3 * size
        )
        self._left = self._root.right() + max(2 * size, 0.13 * box.width())
        self._words = self._left + 2 * size

    def line(self, place: int) -> QRectF:
        top = self.box.center().y() + (place - len(self.branches) / 2) * self.pitch
        left = self._left - self.size / 3
        return QRectF(left, top, self.box.right() - left, self.pitch)

    def place_at(self, y: float) -> int | None:
        place = int((y - self.line(0).top()) // self.pitch)
        return place if 0 <= place < len(self.branches) else None

    def thickness(self, branch: Branch) -> float:
        return max(1.5, 1.1 * self.size * branch.share / self._most)

    def draw(self, painter: QPainter) -> None:
        self._draw_limbs(painter)
        sketch = Sketch(painter, self.box)
        sketch.result(self._root, self.root.text, 1.2 * self.size, on_target=self.root.on_target)
        if self._families and self._has_key:
            key = QRectF(self.box.left(), self.line(0).top() - em(_KEY), self.box.width(), em(_KEY))
            said = tr("Share of the people who solve it")
            write(
                painter,
                key.adjusted(0, 0, -self.size / 2, 0),
                said,
                colours().muted,
                em(0.75),
                align=RIGHT,
            )
        columns = self._columns()
        # From the bottom up, so that a family's badge covers the top of its twigs.
        for place, branch in reversed(list(enumerate(self.branches))):
            line = self.line(place).adjusted(0, 0, -self.size / 2, 0)
            line.setLeft(self._words)
            if branch.kind is BranchKind.FAMILY:
                self._draw_family(painter, line, branch, *columns)
            elif branch.technique is None:
                self._draw_unseen(painter, line, branch)
            else:
                self._draw_twig(painter, line, branch)

    def _columns(self) -> tuple[float, float, float]:
        """The widths of headings, techniques and shares. Techniques are left out if need be."""
        size, families = self.size, self._families
        headings = max((width_of(each.text, size, bold=True) for each in families), default=0)
        names = max((width_of(_name(each), 0.92 * size) for each in families), default=0)
        shares = max((width_of(each.percent, size) for each in families), default=0) + size
        room = self.box.right() - self._words - shares
        headings = min(headings + size, room - size)
        return headings, names + size if headings + names + 3.5 * size < room else 0, shares

    def _draw_limbs(self, painter: QPainter) -> None:
        limbs = [
            (self.line(place).center().y(), branch)
            for place, branch in enumerate(self.branches)
            if branch.kind not in (BranchKind.SOLUTION, BranchKind.REST)
        ]
        widths = [self.thickness(each) if each.technique else 1.5 for _, each in limbs]
        squeeze = min(1, 0.7 * self._root.height() / max(1, sum(widths)))
        top = self._root.center().y() - squeeze * sum(widths) / 2
        left, right = self._root.right(), self._left + 1
        middle = (left + right) / 2
        for (y, branch), width, edge in zip(limbs, widths, accumulate(widths), strict=True):
            low = top + squeeze * edge
            high = low - squeeze * width
            path = QPainterPath(QPointF(left, high))
            path.cubicTo(middle, high, middle, y - width / 2, right, y - width / 2)
            if branch.technique is None:
                painter.strokePath(path, stroke(colours().faint, width, dashed=True))
                continue
            path.lineTo(right, y + width / 2)
            path.cubicTo(middle, y + width / 2, middle, low, left, low)
            ink = faded(colour_of(branch.technique), 0.45)
            painter.setBrush(ink)
            painter.setPen(QPen(ink, 0.8))
            painter.drawPath(path)

    def _draw_family(
        self,
        painter: QPainter,
        line: QRectF,
        branch: Branch,
        heading: float,
        name: float,
        share: float,
    ) -> None:
        assert branch.technique is not None
        size, y = self.size, line.center().y()
        badge = around(QPointF(self._left + 0.7 * size, y), 1.4 * size, 1.4 * size)
        draw_badge(painter, badge, branch.technique)
        words = QRectF(line.left(), line.top(), heading - size / 2, line.height())
        write(painter, words, branch.text, colours().text, size, bold=True, align=LEFT)
        line = line.adjusted(heading, 0, 0, 0)
        if name:
            write(painter, line, _name(branch), colours().muted, 0.92 * size, align=LEFT)
        length = max(3, (line.width() - name - share) * branch.share / self._most)
        bar = QRectF(line.left() + name, y - 0.3 * size, length, 0.6 * size)
        rounded(painter, bar, 2, faded(colour_of(branch.technique), 0.75))
        line.setLeft(bar.right() + size / 2)
        write(painter, line, branch.percent, colours().text, size, align=LEFT)

    def _draw_twig(self, painter: QPainter, line: QRectF, branch: Branch) -> None:
        size, y = self.size, line.center().y()
        x = self._left + 0.7 * size
        path = QPainterPath(QPointF(x, max(self.box.top(), y - self.pitch - size / 2)))
        path.lineTo(x, y - size / 2)
        path.quadTo(x, y, x + size / 2, y)
        path.lineTo(line.left() - size / 3, y)
        painter.strokePath(path, stroke(colour_of(branch.technique), 1.4))
        ink = colours().text if branch.kind is BranchKind.SOLUTION else colours().link
        write(painter, line, branch.text, ink, size, align=LEFT)

    def _draw_unseen(self, painter: QPainter, line: QRectF, branch: Branch) -> None:
        size = self.size
        arrow = QRectF(self._left, line.top(), 1.4 * size, line.height())
        sign = _ARROWS.get(branch.kind, "+" if branch.count else "−")
        write(painter, arrow, sign, colours().link, 0.8 * size, bold=True)
        write(painter, line, branch.text, colours().link, size, align=LEFT)
        if branch.count:
            write(painter, line, branch.percent, colours().muted, size, align=RIGHT)


_EXPORTED_LINES = 30
_NOTCH = 60
"""Eighths of a degree of the wheel, for one line."""


def _described(branch: Branch) -> str:
    if branch.kind is not BranchKind.FAMILY or branch.technique is None:
        return branch.text
    return ntr(
        "{heading}: {technique}, {count:n} solution, {share} of solvers",
        "{heading}: {technique}, {count:n} solutions, {share} of solvers",
        branch.count,
        heading=branch.text,
        share=branch.percent,
        technique=GUIDE[branch.technique].name,
    )


def _window(branches: Branches, first: int) -> Work[list[Branch]]:
    yield branches.window(first)


class SolutionMap(Canvas):
    family_chosen = Signal(int)
    chosen = Signal(int)
    list_wanted = Signal()

    def __init__(self, model: SolveModel) -> None:
        super().__init__(tr("Map of solutions"))
        self._model = model
        self.branches: Branches | None = None
        self.lines: list[Branch] = []
        """Those in view."""
        self._first = self._cursor = self._turned = 0
        self._pointed: int | None = None
        self._naming = Job(self, self._show_lines)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        appearance().changed.connect(self.refresh)

    def minimumSizeHint(self) -> QSize:
        """A family needs a line between the two that lead up and down."""
        return QSize(em(10), em(3 * _TIGHT_LINE))

    def refresh(self) -> None:
        """The family of the solution on show is brought into view."""
        room = max(1, (self.height() - em(_KEY)) // em(LINE))
        self.branches = self._model.branches(room) if self.isVisible() else None
        if self.branches is None:
            self._first = self._cursor = 0
        family = self._model.family
        wanted = range(0)
        if self.branches and family is not None:
            wanted = self.branches.lines_of(family)
        self._cursor = self._cursor if self._cursor in wanted or not wanted else wanted[0]
        self._scroll_to(self._first, wanted)

    def _scroll_to(self, first: int, wanted: range = range(0)) -> None:
        self._naming.stop()
        if not self.branches:
            self._show_lines([])
            return
        self._first = self.branches.first_to_show(first, wanted)
        work = _window(self.branches, self._first)
        if self._model.question.is_quick:
            self._show_lines(result_of(work))
        else:  # the heading of a long solution's family takes milliseconds
            self._naming.start(work)

    def _show_lines(self, lines: list[Branch]) -> None:
        self.lines = lines
        self.update()

    @property
    def drawing(self) -> MapDrawing:
        root = self.branches.root if self.branches else TreeRoot("", False)
        return MapDrawing(grown(QRectF(self.rect()), -1), root, self.lines)

    def draw(self, painter: QPainter) -> None:
        if not self.lines:
            return
        drawing, entry, family = self.drawing, self._model.entry_on_show, self._model.family
        twig_in_view = any(line.entry == entry for line in self.lines if line.entry is not None)
        for place, line in enumerate(self.lines):
            is_family = line.kind is BranchKind.FAMILY and line.family == family
            on_show = line.entry == entry if twig_in_view else is_family
            pointed = colours().window if place == self._pointed else None
            ring = colours().link if self.hasFocus() and line.position == self._cursor else None
            ground = colours().tint if on_show else pointed
            rounded(painter, grown(drawing.line(place), -1), 6, ground, ring, 1.5)
        drawing.draw(painter)

    def parts(self) -> Iterator[Part]:
        for place, line in enumerate(self.lines):
            yield Part(
                _described(line),
                self.drawing.line(place),
                press=partial(self._activate, line),
                has_cursor=line.kind not in _ARROWS and line.position == self._cursor,
            )

    def _activate(self, line: Branch) -> None:
        if line.kind in _ARROWS:
            page = max(1, len(self.lines) - 2)
            self._scroll_to(self._first + (page if line.kind is BranchKind.BELOW else -page))
            return
        self._cursor = line.position
        if line.kind is BranchKind.FAMILY:
            self.family_chosen.emit(line.family)
        elif line.kind is BranchKind.SOLUTION:
            self.chosen.emit(line.entry)
        elif line.kind is BranchKind.FOLD:
            self._model.unfolded = not self._model.unfolded
            self.branches = self._model.branches(self.branches.room) if self.branches else None
            self._cursor = min(self._cursor, len(self.branches or ()) - 1)
            self._scroll_to(self._first, range(self._cursor, self._cursor + 1))
        else:
            self.list_wanted.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (place := self.drawing.place_at(event.position().y())) is not None:
            self._activate(self.lines[place])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self.drawing.place_at(event.position().y()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def _point_at(self, place: int | None) -> None:
        self._pointed, shapes = place, Qt.CursorShape
        self.setCursor(shapes.ArrowCursor if place is None else shapes.PointingHandCursor)
        self.setToolTip("" if place is None else _described(self.lines[place]))
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        lines, self._turned = divmod(self._turned - event.angleDelta().y(), _NOTCH)
        self._scroll_to(self._first + lines)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, page, count = Qt.Key, max(1, len(self.lines) - 2), len(self.branches or ())
        moves = {key.Key_Up: -1, key.Key_Down: 1, key.Key_PageUp: -page, key.Key_PageDown: page}
        moves |= {key.Key_Home: -count, key.Key_End: count}
        if not self.branches:
            event.ignore()
        elif event.key() in (key.Key_Return, key.Key_Enter, key.Key_Space):
            self._activate(self.branches.at(min(self._cursor, count - 1)))
        elif move := moves.get(key(event.key())):
            self._cursor = min(max(self._cursor + move, 0), count - 1)
            self._scroll_to(self._first, range(self._cursor, self._cursor + 1))
            line = self.branches.at(self._cursor)
            if line.kind is BranchKind.SOLUTION:
                self._activate(line)
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def exports(self) -> list[export.Export]:
        if not (branches := self._model.branches(_EXPORTED_LINES)):
            return []
        opened, root = self._model.wanted.family, branches.root
        wanted = range(0) if opened is None else branches.lines_of(opened)
        lines = branches.window(branches.first_to_show(0, wanted))

        def paint(painter: QPainter, box: QRectF) -> None:
            MapDrawing(box, root, lines).draw(painter)

        plate = ExportedPicture(em(44), em(2 * len(lines) + 3), paint)
        name = tr("Map of solutions")
        return export.any_of(name, export.picture(name, plate))
