"""The picture on a screen of the lesson: its cards and options, and where each part goes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import cast

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QPushButton

from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.lesson.drawing import (
    DotField,
    TextSizes,
    checks_of,
    colour_of,
    draw_bars,
    draw_checks,
    draw_figure,
    draw_heaps,
    draw_signs,
)
from puzzlelab.gui.setgame.marks import IN_SET, PICKED, WRONG, CardMark
from puzzlelab.gui.setgame.motion import CardPose
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.gui.widgets.boxes import across, cut_bottom, cut_top, down, middle
from puzzlelab.gui.widgets.canvas import Canvas, grown, rounded, write
from puzzlelab.gui.widgets.layouts import LEFT
from puzzlelab.gui.widgets.lettering import common_size
from puzzlelab.gui.widgets.theme import LIGHT, colours
from puzzlelab.setgame.cards import Card, is_set
from puzzlelab.setgame.lesson.measurements import TWELVE
from puzzlelab.setgame.lesson.screen import CardPicture, Screen, ScreenLayout

LETTERS = "ABCDE"


class AnswerButton(QPushButton):
    def __init__(self, letter: str) -> None:
        super().__init__(autoDefault=True)
        self._letter = letter
        self._pixels = 1.0
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def offer(self, text: str, box: QRectF, pixels: float, others: tuple[str, ...]) -> None:
        """Show the text, in a size that also fits the question's other options."""
        self.setText(text)
        self.setGeometry(box.toRect())
        self._pixels = common_size(others, self._boxes()[1], pixels, bold=True)

    def _boxes(self) -> tuple[QRectF, QRectF]:
        """The boxes of the letter and of the text."""
        side = min(0.62 * self.height(), self.width() / 6)
        badge = QRectF(0.35 * side, (self.height() - side) / 2, side, side)
        return badge, QRectF(self.rect()).adjusted(1.75 * side, 0, -0.3 * side, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, chosen, (badge, words) = colours(), self.isChecked(), self._boxes()
        fill = theme.accent if chosen else theme.tint if self.underMouse() else theme.panel
        edge, width = (theme.text, 3) if self.hasFocus() else (theme.edge, 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            rounded(painter, grown(QRectF(self.rect()), -1.5), 10, fill, edge, width)
            rounded(painter, badge, badge.width() / 2, "white" if chosen else theme.well)
            sign, ink = ("✓", theme.accent) if chosen else (self._letter, theme.muted)
            write(painter, badge, sign, ink, 0.62 * badge.height(), bold=True)
            ink = "white" if chosen else theme.text
            write(painter, words, self.text(), ink, self._pixels, bold=True, align=LEFT)


def _marks(cards: CardPicture) -> dict[Card, CardMark]:
    if len(cards.marked) < 3:
        return dict.fromkeys(cards.marked, PICKED)
    return dict.fromkeys(cards.marked, IN_SET if is_set(*cards.marked) else WRONG)


class LessonTable(CardTable):
    def __init__(self) -> None:
        super().__init__(tr("Cards"), pickable=True)
        self.broken: tuple[tuple[int, ...], ...] = ()

    def lay(self, cards: CardPicture) -> None:
        self.usual, self.broken = min(len(cards.places.spots), TWELVE), cards.broken
        self.setAccessibleName(cards.caption or tr("Cards"))
        self.show_cards(cards.places, _marks(cards), links=cards.joined)

    def _draw(self, painter: QPainter, poses: list[CardPose], *, settled: bool) -> None:
        super()._draw(painter, poses, settled=settled)
        for places in self.broken if settled else ():
            gap, *kept = (self.grid.boxes[place] for place in places)
            width, points = (
                min(gap.width(), gap.height()) / 20,
                [box.center() for box in (gap, *kept)],
            )
            pen = QPen(QColor(LIGHT.bad), width, Qt.PenStyle.DotLine, Qt.PenCapStyle.RoundCap)
            painter.setPen(pen)
            painter.drawPolyline(points)
            for colour, size in (("white", 3.4), (LIGHT.bad, 2.6)):
                painter.setPen(QPen(QColor(colour), size * width, c=Qt.PenCapStyle.RoundCap))
                painter.drawPoints(points[1:])
            label = grown(gap, -gap.height() / 7)
            dashed = Qt.PenStyle.DashLine
            rounded(painter, label, 2 * width, colours().felt, colours().bad, width / 2, dashed)
            size = gap.width() / 5
            write(painter, grown(label, -width), tr("gone"), colours().bad, size, bold=True)


@dataclass(frozen=True)
class PictureLayout:
    """A box for each of the screen's parts of the same name."""

    cards: Sequence[QRectF] = ()
    judged: Sequence[QRectF] = ()
    heaps: Sequence[QRectF] = ()
    figures: Sequence[QRectF] = ()
    options: Sequence[QRectF] = ()
    dots: QRectF = field(default_factory=QRectF)
    bars: QRectF = field(default_factory=QRectF)


def _figure_height(room: QRectF, sizes: TextSizes) -> float:
    return sizes.figure + min(1.6 * sizes.text, room.height() / 8)


def _equal(parts: Sequence[object]) -> list[int]:
    return [1] * len(parts)


def _options(screen: Screen) -> list[int]:
    return _equal(screen.question.options if screen.question else ())


def _option_row(screen: Screen, strip: QRectF, sizes: TextSizes) -> list[QRectF]:
    return across(middle(strip, 48 * sizes.text, 3 * sizes.text), _options(screen), sizes.unit)


def _rule(screen: Screen, room: QRectF, sizes: TextSizes) -> PictureLayout:
    halves = across(room, (1, 1), 2 * sizes.unit)
    cards, judged = zip(*(down(half, (9, 8), sizes.unit / 2) for half in halves), strict=True)
    return PictureLayout(cards=cards, judged=judged)


def _table(screen: Screen, room: QRectF, sizes: TextSizes) -> PictureLayout:
    cards, side = across(room, (3, 2), 1.5 * sizes.unit)
    count = len(_options(screen))
    options = middle(side, 14 * sizes.text, 3.7 * sizes.text * count)
    figure, bars = down(side, (1, 1), sizes.unit / 2) if screen.bars else (side, QRectF())
    return PictureLayout(
        cards=[cards],
        judged=[side],
        options=down(options, _options(screen), 0.6 * sizes.unit),
        figures=[figure],
        bars=bars,
    )


def _count(screen: Screen, room: QRectF, sizes: TextSizes) -> PictureLayout:
    left, right = across(room, (2, 3), 1.5 * sizes.unit)
    height = max(_figure_height(room, sizes), 0.37 * room.height())
    cards, figure = cut_bottom(left, _figure_height(room, sizes), sizes.unit / 3)
    dots, bars = cut_bottom(right, height, sizes.unit / 3)
    return PictureLayout(cards=[cards], dots=dots, figures=[figure], bars=bars)


def _result(screen: Screen, room: QRectF, sizes: TextSizes) -> PictureLayout:
    height = max(_figure_height(room, sizes), 0.44 * room.height())
    figures, bars = cut_top(room, height, sizes.unit / 2)
    return PictureLayout(
        figures=across(figures, _equal(screen.figures), 5 * sizes.unit),
        bars=middle(bars, 46 * sizes.text, bars.height()),
    )


def _side_by_side(screen: Screen, room: QRectF, sizes: TextSizes) -> PictureLayout:
    pictures, strip = cut_bottom(room, _figure_height(room, sizes), sizes.unit / 3)
    boxes = across(pictures, _equal(screen.cards or screen.heaps), 1.5 * sizes.unit)
    return PictureLayout(
        cards=boxes,
        heaps=boxes,
        figures=across(strip, _equal(screen.figures), 1.5 * sizes.unit),
        options=_option_row(screen, strip, sizes),
    )


def _sum(screen: Screen, room: QRectF, sizes: TextSizes) -> PictureLayout:
    pictures, strip = cut_bottom(room, _figure_height(room, sizes), sizes.unit / 3)
    shares = (1.05, 2.2, 1.15, 1.15)  # the second kind has nine layouts in ten
    return PictureLayout(
        heaps=across(pictures, shares, sizes.unit / 2),
        figures=across(strip, shares, sizes.unit / 2),
        options=_option_row(screen, strip, sizes),
    )


_PLANNERS: dict[ScreenLayout, Callable[[Screen, QRectF, TextSizes], PictureLayout]] = {
    ScreenLayout.RULE: _rule,
    ScreenLayout.TABLE: _table,
    ScreenLayout.COUNT: _count,
    ScreenLayout.RESULT: _result,
    ScreenLayout.SIDE_BY_SIDE: _side_by_side,
    ScreenLayout.SUM: _sum,
}


def picture_boxes(screen: Screen, room: QRectF, sizes: TextSizes) -> PictureLayout:
    return _PLANNERS[screen.layout](screen, room, sizes)


class LessonPicture(Canvas):
    card_picked = Signal(object)
    option_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__(tr("Picture"))
        self.shown = Screen("", "", ScreenLayout.RESULT)
        self._plan, self._sizes = PictureLayout(), TextSizes(1, 1, 1)
        self.tables = [LessonTable() for _ in range(3)]
        self.tables[0].picked.connect(self.card_picked)
        self.dots = DotField()
        self.options = [AnswerButton(letter) for letter in LETTERS]
        for option in self.options:
            option.clicked.connect(self._choose)
        for child in (*self.tables, self.dots, *self.options):
            child.setParent(self)

    def show_screen(self, screen: Screen, guess: int | None, sizes: TextSizes) -> None:
        self.shown, self._sizes = screen, sizes
        self._plan = picture_boxes(screen, QRectF(self.rect()), sizes)
        self._lay_tables()
        if screen.dots:
            self.dots.setGeometry(self._plan.dots.toRect())
            self.dots.show_dots(screen.dots)
        self.dots.setVisible(bool(screen.dots))
        self._offer(screen.question.options if screen.question else (), guess)
        self.setAccessibleDescription("; ".join(self._described()))
        self.update()

    def _caption_and_table(self, cards: CardPicture, box: QRectF) -> list[QRectF]:
        return cut_top(box, min(1.7 * self._sizes.text, box.height() / 5) if cards.caption else 0)

    def _lay_tables(self) -> None:
        shown = self.shown.cards
        for table, cards, box in zip(self.tables, shown, self._plan.cards, strict=False):
            geometry = self._caption_and_table(cards, box)[1].toRect()
            moved = geometry != table.geometry()
            table.setGeometry(geometry)
            table.lay(cards)
            if moved:
                table.come_to_rest()
            # A click must not take the keyboard, or a clicker's arrows would stop working.
            policy = Qt.FocusPolicy.TabFocus if self.shown.pickable else Qt.FocusPolicy.NoFocus
            table.setFocusPolicy(policy)
        for index, table in enumerate(self.tables):
            table.setVisible(index < len(shown))

    def _offer(self, options: tuple[str, ...], guess: int | None) -> None:
        for index, option in enumerate(self.options):
            option.setVisible(index < len(options))
            option.setChecked(index == guess)
        for option, text, box in zip(self.options, options, self._plan.options, strict=False):
            option.offer(text, box, 1.45 * self._sizes.text, options)

    def _choose(self) -> None:
        self.option_chosen.emit(self.options.index(cast(AnswerButton, self.sender())))

    def _described(self) -> Iterator[str]:
        screen = self.shown
        for cards in screen.judged:
            yield from (f"{title} {reason}" for title, _, reason in checks_of(cards))
        yield from (", ".join((heap.title, *heap.notes)) for heap in screen.heaps)
        yield from (f"{figure.text} {figure.caption}" for figure in screen.figures)
        if screen.bars:
            yield screen.bars.title
            yield from (f"{bar.label} {bar.text}" for bar in screen.bars.bars)

    def draw(self, painter: QPainter) -> None:
        screen, where, sizes = self.shown, self._plan, self._sizes
        for cards, box in zip(screen.cards, where.cards, strict=False):
            if cards.caption:
                strip, _ = self._caption_and_table(cards, box)
                size = strip.height() / 1.55
                write(painter, strip, cards.caption, colour_of(cards.topic), size, bold=True)
        for judged, box in zip(screen.judged, where.judged, strict=False):
            draw_checks(painter, box, judged, sizes)
        if screen.heaps:
            draw_heaps(painter, where.heaps, screen.heaps, sizes)
        for figure, box in zip(screen.figures, where.figures, strict=False):
            draw_figure(painter, box, figure, sizes)
        if screen.layout is ScreenLayout.SUM and screen.figures:
            draw_signs(painter, where.figures, screen.figures, sizes)
        if screen.bars:
            draw_bars(painter, where.bars, screen.bars, sizes)
