"""The fields for a puzzle's tiles and target. They draw an entry, and pass on what is typed."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QSize, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QFontMetrics,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from puzzlelab.common.wording import tr
from puzzlelab.countdown.puzzle import MOST_TILES
from puzzlelab.countdown.solving.entry import TARGET, TypedPuzzle
from puzzlelab.gui.countdown.drawing.sketch import stroke
from puzzlelab.gui.widgets.controls import button
from puzzlelab.gui.widgets.labels import Text
from puzzlelab.gui.widgets.layouts import CENTRE, column, holder, row
from puzzlelab.gui.widgets.theme import SMALL, appearance, em, font, sized

_SCALES = (1.6, 1.3, 1.05, 0.8)
_HISTORY_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class TileField(QLineEdit):
    """However it gets the focus, typing replaces its number."""

    entered = Signal(str, str)
    """Its text after an edit, and the piece that the edit put in."""

    def __init__(self, name: str, role: str, width: float, longest: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", role)
        self.setAlignment(CENTRE)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self._width, self._longest = width, longest
        self._edit_starts = 0
        self._just_focused = self.ticked = False
        self.textEdited.connect(self._announce)
        self.selectionChanged.connect(self._follow_cursor)
        self.cursorPositionChanged.connect(self._follow_cursor)
        self.textChanged.connect(self._fit)
        appearance().changed.connect(self._fit)
        self._fit()

    def _width_at(self, scale: float) -> int:
        digits = self.text()[: self._longest]
        return QFontMetrics(font(scale, bold=True)).horizontalAdvance(digits) + 12

    def _fit(self) -> None:
        """A long number, or a narrow window, gets smaller type."""
        scale = next(
            (each for each in _SCALES if self._width_at(each) <= self.width()), _SCALES[-1]
        )
        self.setFont(font(scale, bold=True))
        self.updateGeometry()

    def minimumSizeHint(self) -> QSize:
        return QSize(max(em(2.2), self._width_at(_SCALES[-1])), em(3.3))

    def sizeHint(self) -> QSize:
        return QSize(max(em(self._width), self._width_at(1.3)), em(3.3))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _follow_cursor(self) -> None:
        selecting = self.hasSelectedText()
        self._edit_starts = self.selectionStart() if selecting else self.cursorPosition()

    def _announce(self, text: str) -> None:
        """Qt says that the text has changed before it says that the cursor has moved."""
        self.entered.emit(text, text[self._edit_starts : self.cursorPosition()])

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._just_focused = event.reason() == Qt.FocusReason.MouseFocusReason
        if event.reason() == Qt.FocusReason.OtherFocusReason:
            self.selectAll()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._just_focused and not self.hasSelectedText():
            self.selectAll()
        self._just_focused = False

    def event(self, event: QEvent) -> bool:
        """Undo and Redo are left to the menu, for which they mean whole puzzles."""
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and any(map(event.matches, _HISTORY_KEYS)):
            return False
        return super().event(event)

    def set_ticked(self, ticked: bool) -> None:
        if ticked != self.ticked:
            self.ticked = ticked
            note = tr("Used by the solution on show") if ticked else ""
            self.setToolTip(note)
            self.setAccessibleDescription(note)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.ticked:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                unit = self.height() / 16
                painter.translate(self.width() - 4.2 * unit, 2.8 * unit)
                painter.setPen(stroke("white", unit / 2))
                corners = ((0, 0), (0.7, 0.7), (2, -0.8))
                painter.drawPolyline([QPointF(x, y) * unit for x, y in corners])


class PuzzleInput(QWidget):
    entered = Signal(int, str, str)
    """A field's place, its text, and the piece that was put in."""
    submitted = Signal(int)
    added = Signal()
    removed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.fields = [
            TileField(tr("Tile {number}", number=place + 1), "tile", 4.2, 7)
            for place in range(MOST_TILES)
        ]
        self.target = TileField(tr("Target"), "target", 6.4, 13)
        self.add_button = button("+", self.added.emit, "spin", tr("Add a tile"))
        self.remove_button = button("−", self.removed.emit, "spin", tr("Remove the last tile"))
        self.resizing = holder(column(self.add_button, self.remove_button, spacing=2))
        arrow = sized(Text("→", "muted"), 1.4)
        self.setLayout(row(*self.fields, self.resizing, arrow, self.target, spacing=SMALL))
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        for place, each in (*enumerate(self.fields), (TARGET, self.target)):
            each.entered.connect(partial(self.entered.emit, place))
            each.returnPressed.connect(partial(self.submitted.emit, place))

    @property
    def shown(self) -> list[TileField]:
        return [each for each in self.fields if not each.isHidden()]

    @property
    def texts(self) -> list[str]:
        """The tiles and then the target."""
        return [each.text() for each in (*self.shown, self.target)]

    def field(self, place: int) -> TileField:
        return self.target if place == TARGET else self.fields[place]

    def show_entry(self, entry: TypedPuzzle) -> None:
        count = len(entry.tiles)
        if any(each.hasFocus() for each in self.fields[count:]):
            self.move_to(entry.cursor)
        for place, each in enumerate(self.fields):
            each.setHidden(place >= count)
            each.setEnabled(place < count)  # so that a key on its way to a lost tile is dropped
        for each, text in zip((*self.shown, self.target), entry.texts, strict=True):
            if each.text() != text:
                each.setText(text)
        self.add_button.setEnabled(count < MOST_TILES)
        self.remove_button.setEnabled(count > 1)

    def move_to(self, place: int) -> None:
        self.field(place).setFocus()
        self.field(place).selectAll()

    def tick(self, used: Iterable[int]) -> None:
        left = Counter(map(str, used))
        for each in self.shown:
            each.set_ticked(left[each.text()] > 0)
            left[each.text()] -= 1
