"""The table of cards that every view uses: where they lie, how they move, and which was picked."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial

from PySide6.QtCore import (
    QEvent,
    QMetaMethod,
    QMimeData,
    QPointF,
    QRect,
    QRectF,
    QSizeF,
    Qt,
    QVariantAnimation,
    Signal,
)
from PySide6.QtGui import (
    QFontMetricsF,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QRegion,
    QResizeEvent,
)
from PySide6.QtWidgets import QToolTip

from puzzlelab.common.wording import ntr, tr
from puzzlelab.gui.setgame.grid import CardGrid, FillOrder, as_dealt, place_cards
from puzzlelab.gui.setgame.marks import ON_TABLE, PICKED, CardMark, badge_side, draw_mark, draw_new
from puzzlelab.gui.setgame.motion import CardPose, TableAnimation, TableState
from puzzlelab.gui.setgame.painter import card_pixmap, corner_radius, draw_blank, draw_card, inks
from puzzlelab.gui.widgets.canvas import Canvas, grown, rounded, show_focus, write
from puzzlelab.gui.widgets.layouts import CENTRE
from puzzlelab.gui.widgets.pictures import image
from puzzlelab.gui.widgets.screen_reader import Part
from puzzlelab.gui.widgets.theme import GAP, LIGHT, SMALL, appearance, colours, em, faded, font
from puzzlelab.setgame.cards import BorderedCard, Card, Layout, layout_text
from puzzlelab.setgame.features import card_phrase
from puzzlelab.setgame.play.places import Places, rows_text

_ARROWS = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}
_PRESSES = (Qt.Key.Key_Space, Qt.Key.Key_Return)


@lru_cache(maxsize=32)
def _grid(count: int, width: int, height: int, pattern: FillOrder, usual: int) -> CardGrid:
    """Cached, since every frame asks for it several times."""
    area = grown(QRectF(0, 0, width, height), -(SMALL + min(width, height) / 42))
    return place_cards(count, area, pattern, usual)


class CardTable(Canvas):
    picked = Signal(object)
    notice_clicked = Signal()
    """The notice was clicked, or pressed with Space or Enter."""

    def __init__(
        self, name: str, *, pickable: bool = False, rows: int | None = None, usual: int = 12
    ) -> None:
        super().__init__(name)
        self.places = Places()
        self.marks: Mapping[Card, CardMark] = {}
        self.notice = ""
        """Text shown over the cards, which are then face down."""
        self.letters: Sequence[str] = ()
        """The key that picks the card in each place."""
        self.usual = usual
        """The table's size in play. It fixes the rows, and whether the cards lie or stand."""
        self.pattern: Callable[[int], FillOrder] = lambda count: (
            FillOrder(rows) if rows else as_dealt(count, self.usual)
        )
        """Gives the order in which a number of places fill."""
        self.pickable = pickable
        self._cursor: int | None = None
        self._pressed: int | None = None
        self._was_face_down = False
        self._motion: TableAnimation | None = None
        self._stirred = QRegion()
        self.animation = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self.animation.valueChanged.connect(self._advance)
        self.animation.finished.connect(self.come_to_rest)
        self.setMinimumSize(150, 44)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def cards(self) -> Layout:
        return self.places.cards

    @property
    def grid(self) -> CardGrid:
        count = len(self.places.spots)
        return _grid(count, self.width(), self.height(), self.pattern(count), self.usual)

    @property
    def places_in_use(self) -> range:
        """An extra column goes once it is empty. Its room is kept, so that no card moves."""
        spots = self.places.spots
        line = self.pattern(len(spots)).length
        last = max((place for place, card in enumerate(spots) if card), default=0)
        return range(min(len(spots), line * math.ceil(max(self.usual, last + 1) / line)))

    def box_of(self, card: Card) -> QRectF:
        return QRectF(self.grid.boxes[self.places.spots.index(card)])

    def show_cards(
        self,
        cards: Places | Sequence[Card],
        marks: Mapping[Card, CardMark] | None = None,
        notice: str = "",
    ) -> None:
        """Plain cards lie in their own order. Whatever changes place is seen to come or go."""
        places = cards if isinstance(cards, Places) else Places.laid(cards)
        state = (places, marks or {}, notice)
        if state == (self.places, self.marks, self.notice):
            return
        before, face_down = self._scene(), bool(notice or (self.notice and self.cards))
        self.places, self.marks, self.notice = state
        if places.spots != before.places.spots:
            self._move_from(before, seen=not face_down)
        if self._cursor is not None and self._cursor >= len(places.spots):
            self._cursor = None
        count = ntr("{count} card", "{count} cards", len(self.cards))
        self.setAccessibleDescription(notice or count)
        self._tell_change(before)
        self.update()

    def _tell_change(self, before: TableState) -> None:
        """A table may announce what has changed since then."""

    def _scene(self) -> TableState:
        return TableState(self.places, self.grid, self.marks)

    def _move_from(self, before: TableState, *, seen: bool) -> None:
        """A change that comes before the last has ended is shown at once, so nothing ever lags."""
        hurried = self.animation.state() == QVariantAnimation.State.Running
        self.come_to_rest()
        if seen and appearance().motion and self.isVisible():
            motion = TableAnimation(before, self._scene())
            self._motion = None if hurried else motion
            self.animation.setDuration(motion.milliseconds)
            self.animation.start()

    @property
    def at_rest(self) -> bool:
        return self._motion is None

    def come_to_rest(self) -> None:
        self.animation.stop()
        if self._motion:
            self._motion = None
            self.update()

    def poses(self) -> list[CardPose]:
        """The cards as they are seen just now."""
        if self._motion:
            return self._motion.poses(self._scene(), self.animation.currentTime())
        return list(self._scene().poses())

    def _advance(self) -> None:
        """Repaint only where a card is moving, or was in the last frame."""
        if self._motion:
            stirred = QRegion()
            for pose in self.poses():
                if pose.moving:
                    stirred += painted_area(pose)
            self.update(stirred + self._stirred)
            self._stirred = stirred

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.come_to_rest()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            poses = [pose for pose in self.poses() if event.region().intersects(painted_area(pose))]
            self._draw(painter, poses)
            show_focus(painter, self)
            if self._cursor is not None and self.hasFocus() and not self.notice:
                draw_cursor(painter, self.grid.boxes[self._cursor])

    def draw(self, painter: QPainter) -> None:
        self._draw(painter, list(self._scene().poses()))

    def _draw(self, painter: QPainter, poses: list[CardPose]) -> None:
        room, boxes = QRectF(self.rect()), self.grid.boxes
        covered = {pose.place for pose in poses if not pose.moving}
        gaps = [boxes[place] for place in self.places_in_use if place not in covered]
        draw_felt(painter, room, gaps)
        if self.notice:
            draw_face_down(painter, room, [pose.home for pose in poses], self.notice)
            return
        ratio = self.devicePixelRatio() if self.on_screen(painter) else None
        tag = self._tag_opacity(painter)
        for pose in poses:
            letter = "".join(self.letters[pose.place : pose.place + 1])
            draw_pose(painter, pose, letter, tag=tag * (pose.card in self.places.new), ratio=ratio)

    def _tag_opacity(self, painter: QPainter) -> float:
        return 1

    def as_text(self) -> str:
        return layout_text(self.cards)

    def as_rows(self) -> str:
        """The cards' codes as they lie, with their gaps."""
        held = dict(zip(self.grid.cells, self.places.spots, strict=True))
        rows, columns = self.pattern(len(held)).extent(len(held))
        return rows_text([[held.get((y, x)) for x in range(columns)] for y in range(rows)])

    def clipboard_data(self) -> QMimeData | None:
        """The cards' codes and their picture, unless they are face down."""
        if self.notice or not self.cards:
            return None
        data = QMimeData()
        data.setText(self.as_text())
        data.setImageData(image(self))
        return data

    def parts(self) -> Iterator[Part]:
        if self.notice:
            heeded = self.isSignalConnected(QMetaMethod.fromSignal(self.notice_clicked))
            turn_up = self.notice_clicked.emit if heeded else None
            yield Part(self.notice, QRectF(self.rect()), press=turn_up)
        elif self.cards:
            yield from map(self._part, sorted(self.places_in_use, key=self.grid.cells.__getitem__))

    def _part(self, place: int) -> Part:
        card, box, (row, column) = (
            self._card_in(place),
            self.grid.boxes[place],
            self.grid.cells[place],
        )
        name = self._described(card, picks=not self.pickable) if card else tr("Empty place")
        where = tr("Row {row}, column {column}", row=row + 1, column=column + 1)
        if card and place < len(self.letters):
            where += ". " + tr("Key: {key}", key=self.letters[place])
        if not self.pickable:
            return Part(name, box, where)
        return Part(
            name,
            box,
            where,
            press=partial(self._pick, place),
            checked=bool(card and self.marks.get(card) in (PICKED, ON_TABLE)),
            has_cursor=place == self._cursor,
            take_cursor=partial(self._put_cursor, place),
        )

    def _described(self, card: Card, *, picks: bool = True) -> str:
        """Without `picks`, it leaves out that the card is picked."""
        mark = self.marks.get(card)
        notes = [mark.meaning.shown()] if mark and (picks or mark != PICKED) else []
        if card in self.places.new:
            notes.append(tr("new"))
        name = card_phrase(card, inks().words).shown()
        return tr("{card} ({notes:and})", card=name, notes=notes) if notes else name

    def _place_at(self, point: QPointF) -> int | None:
        boxes = [] if self.notice else self.grid.boxes
        return next((place for place, box in enumerate(boxes) if box.contains(point)), None)

    def _card_in(self, place: int | None) -> Card | None:
        return None if place is None else self.places.spots[place]

    def _pick(self, place: int | None) -> None:
        if self.pickable and (card := self._card_in(place)):
            self.picked.emit(card)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and not self.letters:
            card = self._card_in(self._place_at(QPointF(event.pos())))
            tip = tr("{code}: {card}", code=card, card=self._described(card)) if card else ""
            QToolTip.showText(event.globalPos(), tip, self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._cursor, self._pressed = None, self._place_at(event.position())
        self.update()
        self._was_face_down = bool(self.notice)
        if event.button() == Qt.MouseButton.LeftButton and self.notice:
            self.notice_clicked.emit()
        elif event.button() == Qt.MouseButton.LeftButton:
            self._pick(self._pressed)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A double click is one pick: the second half would undo it, or pick a fresh card."""
        if not self._was_face_down and self._place_at(event.position()) != self._pressed:
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if self.notice and self.pickable and key in _PRESSES:
            self.notice_clicked.emit()
        elif self.notice or not self.cards or not self.pickable:
            event.ignore()
        elif key in _ARROWS:
            self._move_cursor(*_ARROWS[key])
        elif key in _PRESSES and self._cursor is not None:
            self._pick(self._cursor)
        else:
            event.ignore()

    def _move_cursor(self, down: int, right: int) -> None:
        held = {place: card for place, card in enumerate(self.places.spots) if card}
        if self._cursor is None:
            place: int | None = min(held)
        else:
            place = self.grid.nearest(self._cursor, (down, right), held)
        if place is not None:
            self._put_cursor(place)

    def _put_cursor(self, place: int) -> None:
        self._cursor = place
        self.update()


def painted_area(pose: CardPose) -> QRect:
    """The area that a card may paint on, with its marks and its shadow."""
    return grown(pose.box, 0.55 * badge_side(pose.box) + 2).toAlignedRect()


def draw_felt(painter: QPainter, room: QRectF, gaps: Sequence[QRectF]) -> None:
    rounded(painter, room, 10, colours().felt)
    for box in gaps:
        draw_gap(painter, box)


def draw_gap(painter: QPainter, box: QRectF) -> None:
    rounded(painter, grown(box, -1), corner_radius(box), faded(colours().edge, 0.3))


def draw_face(painter: QPainter, box: QRectF, card: Card, size: QSizeF, ratio: float) -> None:
    """Draw a card from pixels cached at its `size` at rest, stretched while it moves."""
    face = card_pixmap(card, inks(), int(size.width()), int(size.height()), ratio)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, box.size() != size)
    painter.drawPixmap(box, face, QRectF(face.rect()))


def draw_pose(
    painter: QPainter, pose: CardPose, letter: str, *, tag: float, ratio: float | None
) -> None:
    """`tag` is the opacity of the tag "new".

    `ratio` is the screen's, for cached pixels. An export has none, and gets paths.
    """
    box = pose.box
    painter.setOpacity(pose.opacity)
    if pose.lift:
        shadow = box.translated(0, 0.35 * pose.lift * badge_side(box))
        rounded(painter, shadow, corner_radius(box), faded("black", 0.22))
    if ratio is None:
        draw_card(painter, box, pose.card, inks())
    else:
        draw_face(painter, box, pose.card, pose.home.size(), ratio)
    if letter:
        side = badge_side(box)
        corner = QRectF(box.left() + 0.04 * side, box.bottom() - side, side, side)
        if isinstance(pose.card, BorderedCard):  # the border stops short of the letter
            rounded(painter, grown(corner, -2), side / 3, "white")
        size = 0.64 if letter.isalnum() else 1.0  # Dvorak's comma would be a speck
        write(painter, corner, letter, LIGHT.muted, size * side, bold=True)
    if pose.mark:
        draw_mark(painter, box, pose.mark)
    if tag:
        painter.setOpacity(pose.opacity * tag)
        draw_new(painter, box)
    painter.setOpacity(1)


def draw_face_down(painter: QPainter, room: QRectF, boxes: Sequence[QRectF], notice: str) -> None:
    for box in boxes:
        draw_blank(painter, box, colours().tile)
        rounded(painter, grown(box, -corner_radius(box)), 4, None, faded("white", 0.35), 1.5)
    face, wrapped = (
        font(1.7 if boxes else 1.15, bold=bool(boxes)),
        CENTRE | Qt.TextFlag.TextWordWrap,
    )
    text = QFontMetricsF(face).boundingRect(grown(room, -em(1) - GAP), wrapped, notice)
    rounded(painter, text.adjusted(-em(1), -em(0.6), em(1), em(0.6)), 10, colours().panel)
    painter.setFont(face)
    painter.setPen(colours().text)
    painter.drawText(grown(text, 1), wrapped, notice)


def draw_cursor(painter: QPainter, box: QRectF) -> None:
    dashed, clear = Qt.PenStyle.DashLine, 2 + corner_radius(box) / 4  # of any mark's ring
    rounded(painter, grown(box, clear), corner_radius(box) + clear, None, colours().text, 2, dashed)
