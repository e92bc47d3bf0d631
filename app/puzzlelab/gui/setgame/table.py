"""A table of cards: where they lie, how they are marked, and which one was picked."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip

from puzzlelab.gui.setgame.painter import (
    LONG,
    SHORT,
    card_pixmap,
    corner_radius,
    draw_blank,
    draw_card,
    inks,
)
from puzzlelab.gui.widgets.canvas import Canvas, grown, rounded, show_focus, write
from puzzlelab.gui.widgets.theme import DARK, GAP, LIGHT, colours, faded
from puzzlelab.setgame.cards import MOST_CARDS, Card, Layout

_GAP_SHARE = 0.085


@dataclass(frozen=True)
class Mark:
    """A ring always comes with a badge, so that its colour is never the only sign."""

    ring: str = ""
    badge: str = ""
    faded: bool = False


# Cards are white in both themes, so their marks do not change with the theme.
IN_SET = Mark(DARK.accent, "✓")
HINTED, WRONG = Mark(LIGHT.good, "?"), Mark(LIGHT.bad, "✕")
THIRD, COMPLETES = Mark(LIGHT.good, "3"), Mark(badge="✕", faded=True)


@dataclass(frozen=True)
class Grid:
    """Cards fill each column from the top, so that three more make a new column."""

    rows: int
    boxes: list[QRectF]


def place_cards(count: int, area: QRectF, rows: int | None = None) -> Grid:
    """The largest cards that fit, lying or standing. Up to 21 lie in three rows, as in play."""
    if rows is None and 6 < count <= MOST_CARDS:
        rows = 3
    gap = _GAP_SHARE * LONG

    def scale(shape: tuple[int, int, int]) -> float:
        lines, width, height = shape
        across = math.ceil(max(count, 3) / lines) * (width + gap) - gap
        return min(area.width() / across, area.height() / (lines * (height + gap) - gap))

    choices = [rows] if rows else range(1, max(count, 1) + 1)
    shapes = [(n, *sides) for n in choices for sides in ((LONG, SHORT), (SHORT, LONG))]
    lines, width, height = best = max(shapes, key=scale)
    width, height, gap = (max(1, int(length * scale(best))) for length in (width, height, gap))
    left = round(area.center().x() - (math.ceil(count / lines) * (width + gap) - gap) / 2)
    top = round(area.center().y() - (lines * (height + gap) - gap) / 2)
    corners = (
        (index // lines * (width + gap), index % lines * (height + gap)) for index in range(count)
    )
    return Grid(lines, [QRectF(left + x, top + y, width, height) for x, y in corners])


def place_sets(count: int, area: QRectF) -> list[list[QRectF]]:
    """Three boxes side by side for each set, in as many columns as makes them largest."""

    def in_columns(columns: int) -> list[list[QRectF]]:
        rows = math.ceil(count / columns)
        width, height = area.width() / columns, area.height() / rows
        cells = (
            QRectF(area.left() + n // rows * width, area.top() + n % rows * height, width, height)
            for n in range(count)
        )
        return [place_cards(3, grown(cell, -3), rows=1).boxes for cell in cells]

    return max(
        map(in_columns, (1, 2, 3)), key=lambda sets: sets[0][0].width() * sets[0][0].height()
    )


class CardTable(Canvas):
    picked = Signal(object)

    def __init__(self, name: str, *, pickable: bool = False, rows: int | None = None) -> None:
        super().__init__(name)
        self.cards: Layout = ()
        self.marks: Mapping[Card, Mark] = {}
        self.letters = ""
        """The key that picks the card in each place."""
        self.notice = ""
        """Said in place of the cards, which are then face down."""
        self.places = 0
        """Keep room for this many cards, so that the first few do not change size."""
        self._rows, self._pickable = rows, pickable
        self._cursor: int | None = None
        self._pressed: int | None = None
        self.setMinimumSize(150, 44)
        if pickable:
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_cards(
        self, cards: Sequence[Card], marks: Mapping[Card, Mark] | None = None, notice: str = ""
    ) -> None:
        state = (tuple(cards), marks or {}, notice)
        if state != (self.cards, self.marks, self.notice):
            self.cards, self.marks, self.notice = state
            if self._cursor is not None:
                self._cursor = min(self._cursor, len(cards) - 1) if cards else None
            self.setAccessibleDescription(notice or "; ".join(map(self._name, cards)))
            self.update()

    @property
    def grid(self) -> Grid:
        inset = GAP + min(self.width(), self.height()) / 50
        area, count = grown(QRectF(self.rect()), -inset), len(self.cards)
        grid = place_cards(max(count, self.places), area, self._rows)
        return Grid(grid.rows, grid.boxes[:count])

    def draw(self, painter: QPainter) -> None:
        rounded(painter, QRectF(self.rect()), 10, colours().felt)
        if self.on_screen(painter):
            show_focus(painter, self)
        boxes = self.grid.boxes
        if self.notice:
            self._draw_face_down(painter, boxes)
            return
        for place, (card, box) in enumerate(zip(self.cards, boxes, strict=True)):
            self._draw_place(painter, place, card, box)
        if self._cursor is not None and self.hasFocus() and self.on_screen(painter):
            box = boxes[self._cursor]
            dashed = Qt.PenStyle.DashLine
            rounded(painter, grown(box, 2), corner_radius(box) + 2, None, colours().text, 2, dashed)

    def _draw_face_down(self, painter: QPainter, boxes: list[QRectF]) -> None:
        for box in boxes:
            draw_blank(painter, box, colours().tile)
            rounded(painter, grown(box, -corner_radius(box)), 4, None, faded("white", 0.35), 1.5)
        size = self.fontMetrics().height() * (1.3 if boxes else 0.9)
        banner = QRectF(
            0, 0, min(self.width() - 2 * GAP, len(self.notice) * size * 0.62 + 40), 3 * size
        )
        banner.moveCenter(QRectF(self.rect()).center())
        rounded(painter, banner, 10, colours().panel if boxes else None)
        write(painter, grown(banner, -GAP), self.notice, colours().text, size, bold=bool(boxes))

    def _draw_place(self, painter: QPainter, place: int, card: Card, box: QRectF) -> None:
        mark, radius, ink = self.marks.get(card, Mark()), corner_radius(box), inks()
        if self.on_screen(painter):
            size = int(box.width()), int(box.height())
            painter.drawPixmap(
                box.topLeft(), card_pixmap(card, ink, *size, self.devicePixelRatio())
            )
        else:
            draw_card(painter, box, card, ink)
        if mark.faded:
            rounded(painter, box, radius, faded(colours().felt, 0.5))
        side = min(max(15, 2.1 * radius), 30)
        if place < len(self.letters):
            # In whichever corner a squiggle curves away from.
            top = box.top() + 1 if box.height() > box.width() else box.bottom() - side - 1
            corner = QRectF(box.left() + 2, top, side, side)
            write(painter, corner, self.letters[place], LIGHT.muted, 0.62 * side, bold=True)
        colour = mark.ring or LIGHT.muted
        if mark.ring:
            rounded(painter, box, radius, None, colour, max(2.5, radius / 2.6))
        if mark.badge:
            badge = QRectF(box.right() - 0.75 * side, box.top() - 0.25 * side, side, side)
            rounded(painter, badge, side / 2, colour)
            write(painter, badge, mark.badge, "white", 0.66 * side, bold=True)

    @staticmethod
    def _name(card: Card) -> str:
        return card.name(inks().words)

    def _place_at(self, point: QPointF) -> int | None:
        boxes = [] if self.notice else self.grid.boxes
        return next((place for place, box in enumerate(boxes) if box.contains(point)), None)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and not self.letters:
            place = self._place_at(QPointF(event.pos()))
            card = None if place is None else self.cards[place]
            QToolTip.showText(
                event.globalPos(), f"{self._name(card)} ({card})" if card else "", self
            )
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._cursor, self._pressed = None, self._place_at(event.position())
        self.update()
        if (
            self._pickable
            and self._pressed is not None
            and event.button() == Qt.MouseButton.LeftButton
        ):
            self.picked.emit(self.cards[self._pressed])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A double click is one pick: the second half would undo it, or pick a fresh card."""
        if self._place_at(event.position()) != self._pressed:
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, rows = Qt.Key(event.key()), self.grid.rows
        moves = {
            Qt.Key.Key_Up: -1,
            Qt.Key.Key_Down: 1,
            Qt.Key.Key_Left: -rows,
            Qt.Key.Key_Right: rows,
        }
        if self.notice or not self.cards:
            event.ignore()
        elif key in moves:
            target = 0 if self._cursor is None else self._cursor + moves[key]
            if 0 <= target < len(self.cards):
                self._cursor = target
                self.setAccessibleDescription(self._name(self.cards[target]))
                self.update()
        elif key in (Qt.Key.Key_Space, Qt.Key.Key_Return) and self._cursor is not None:
            self.picked.emit(self.cards[self._cursor])
        else:
            event.ignore()
