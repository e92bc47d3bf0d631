"""The map of solutions as a control: click a family to open it, and a solution to show it."""

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent

from puzzlelab.common.wording import ntr, tr
from puzzlelab.common.work import Work, result_of
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.solving.branches import Branch, Branches, BranchKind, Root
from puzzlelab.countdown.solving.exploration import Exploration
from puzzlelab.gui import export
from puzzlelab.gui.countdown.drawing.scene import Plate
from puzzlelab.gui.countdown.solve.map_drawing import LINE, MapDrawing
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.canvas import Canvas, grown, rounded
from puzzlelab.gui.widgets.theme import appearance, colours, em

_EXPORTED_LINES = 30
_NOTCH = 60
"""Eighths of a degree of the wheel, for one line."""


def _described(branch: Branch) -> str:
    if branch.kind is not BranchKind.FAMILY or branch.technique is None:
        return branch.text
    return ntr(
        "{heading}: {technique}, {count:n} solution",
        "{heading}: {technique}, {count:n} solutions",
        branch.count,
        heading=branch.text,
        technique=GUIDE[branch.technique].name,
    )


def _window(branches: Branches, first: int) -> Work[list[Branch]]:
    yield branches.window(first)


class SolutionMap(Canvas):
    family_chosen = Signal(int)
    chosen = Signal(int)
    list_wanted = Signal()

    def __init__(self, model: Exploration) -> None:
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
        return QSize(em(10), em(2))

    def refresh(self) -> None:
        """The family of the solution on show is brought into view."""
        room = max(1, self.height() // em(LINE))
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
        root = self.branches.root if self.branches else Root("", False)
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

    def _activate(self, line: Branch) -> None:
        if line.kind in (BranchKind.EASIER, BranchKind.HARDER):
            page = max(1, len(self.lines) - 2)
            self._scroll_to(self._first + (page if line.kind is BranchKind.HARDER else -page))
            return
        self._cursor = line.position
        if line.kind is BranchKind.FAMILY:
            self.family_chosen.emit(line.family)
        elif line.kind is BranchKind.SOLUTION:
            self.chosen.emit(line.entry)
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
            self.setAccessibleDescription(_described(line))
            if line.kind is BranchKind.SOLUTION:
                self._activate(line)
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def showEvent(self, event: QEvent) -> None:
        self.refresh()

    def exports(self) -> list[export.Export]:
        if not (branches := self._model.branches(_EXPORTED_LINES)):
            return []
        opened, root = self._model.sieve.family, branches.root
        wanted = range(0) if opened is None else branches.lines_of(opened)
        lines = branches.window(branches.first_to_show(0, wanted))

        def paint(painter: QPainter, box: QRectF) -> None:
            MapDrawing(box, root, lines).draw(painter)

        plate = Plate(em(44), em(2 * len(lines) + 2), paint)
        return export.picture(tr("Map of solutions"), plate)
