"""Draws the map of solutions: the target, a limb for each family, a twig for each solution."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPen

from puzzlelab.common import figures
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.solving.branches import Branch, BranchKind, Root
from puzzlelab.gui.countdown.badges import colour_of, draw_badge
from puzzlelab.gui.countdown.drawing.sketch import Sketch, around, stroke, text_width
from puzzlelab.gui.widgets.canvas import rounded, write
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT
from puzzlelab.gui.widgets.theme import colours, em, faded

LINE = 1.6
"""The least height of a line, in lines of text."""
_ARROWS = {BranchKind.EASIER: "▲", BranchKind.HARDER: "▼"}


def _name(branch: Branch) -> str:
    return GUIDE[branch.technique].name.shown() if branch.technique else ""


@dataclass
class MapDrawing:
    box: QRectF
    root: Root
    branches: Sequence[Branch]

    def __post_init__(self) -> None:
        box = self.box
        self.pitch = min(box.height() / max(1, len(self.branches)), em(2.8))
        self.size = size = max(em(0.82), min(self.pitch / 2.2, box.width() / 36))
        self._families = [each for each in self.branches if each.kind is BranchKind.FAMILY]
        self._most = max((each.count for each in self._families), default=1)
        width = text_width(self.root.text, 1.2 * size, bold=True) + size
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
        return max(1.5, 1.1 * self.size * branch.count / self._most)

    def draw(self, painter: QPainter) -> None:
        self._draw_limbs(painter)
        sketch = Sketch(painter, self.box)
        sketch.result(self._root, self.root.text, 1.2 * self.size, on_target=self.root.on_target)
        columns = self._columns()
        # From the bottom up, so that a family's badge covers the top of its twigs.
        for place, branch in reversed(list(enumerate(self.branches))):
            line = self.line(place).adjusted(0, 0, -self.size / 2, 0)
            line.setLeft(self._words)
            if branch.kind is BranchKind.FAMILY:
                self._draw_family(painter, line, branch, *columns)
            elif branch.kind in _ARROWS:
                self._draw_unseen(painter, line, branch)
            else:
                self._draw_twig(painter, line, branch)

    def _columns(self) -> tuple[float, float, float]:
        """The widths of headings, techniques and counts. Techniques are left out if need be."""
        size, families = self.size, self._families
        headings = max((text_width(each.text, size, bold=True) for each in families), default=0)
        names = max((text_width(_name(each), 0.92 * size) for each in families), default=0)
        counts = text_width(figures.integer(self._most), size) + size
        room = self.box.right() - self._words - counts
        headings = min(headings + size, room - size)
        return headings, names + size if headings + names + 3.5 * size < room else 0, counts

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
        count: float,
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
        length = max(3, (line.width() - name - count) * branch.count / self._most)
        bar = QRectF(line.left() + name, y - 0.3 * size, length, 0.6 * size)
        rounded(painter, bar, 2, faded(colour_of(branch.technique), 0.75))
        line.setLeft(bar.right() + size / 2)
        write(painter, line, figures.integer(branch.count), colours().text, size, align=LEFT)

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
        write(painter, arrow, _ARROWS[branch.kind], colours().link, 0.8 * size)
        write(painter, line, branch.text, colours().link, size, align=LEFT)
        write(painter, line, figures.integer(branch.count), colours().muted, size, align=RIGHT)
