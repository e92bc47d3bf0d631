"""The picture on a screen of the lesson: its cards and options, and where each part goes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter

from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.lesson.choices import Choice, SetChoice, named
from puzzlelab.gui.setgame.lesson.drawing import (
    DotField,
    TextSizes,
    checks_of,
    colour_of,
    draw_bars,
    draw_checks,
    draw_figure,
    draw_heaps,
    draw_sets,
    draw_signs,
)
from puzzlelab.gui.setgame.marks import IN_SET, PICKED, WRONG, CardMark
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.gui.widgets.boxes import across, cut_bottom, cut_top, down, middle
from puzzlelab.gui.widgets.canvas import Canvas, write
from puzzlelab.gui.widgets.controls import show_checked
from puzzlelab.gui.widgets.screen_reader import Part, announce
from puzzlelab.setgame.cards import Card, is_set
from puzzlelab.setgame.lesson.measurements import TWELVE
from puzzlelab.setgame.lesson.screen import CardPicture, Screen, ScreenLayout
from puzzlelab.setgame.lesson.steps.leftovers import SET_LETTERS

LETTERS = "ABCDE"


def _marks(cards: CardPicture) -> dict[Card, CardMark]:
    if len(cards.marked) < 3:
        return dict.fromkeys(cards.marked, PICKED)
    return dict.fromkeys(cards.marked, IN_SET if is_set(*cards.marked) else WRONG)


@dataclass(frozen=True)
class PictureLayout:
    """A box for each of the screen's parts of the same name."""

    cards: Sequence[QRectF] = ()
    judged: Sequence[QRectF] = ()
    offered: Sequence[QRectF] = ()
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


def _rule(screen: Screen, room: QRectF, sizes: TextSizes) -> PictureLayout:
    halves = across(room, (1, 1), 2 * sizes.unit)
    cards, judged = zip(*(down(half, (9, 8), sizes.unit / 2) for half in halves), strict=True)
    return PictureLayout(cards=cards, judged=judged)


def _lying(table: QRectF) -> QRectF:
    """Low enough that twelve cards lie, and so look alike from one screen to the next."""
    return middle(table, table.width(), 0.62 * table.width())


def _option_column(screen: Screen, side: QRectF, sizes: TextSizes) -> list[QRectF]:
    column = middle(side, 14 * sizes.text, 3.7 * sizes.text * len(_options(screen)))
    return down(column, _options(screen), 0.6 * sizes.unit)


def _table(screen: Screen, room: QRectF, sizes: TextSizes) -> PictureLayout:
    cards, side = across(room, (3, 2), 1.5 * sizes.unit)
    both = screen.figures and screen.bars
    figure, bars = down(side, (1, 1), sizes.unit / 2) if both else (side, side)
    options = _option_column(screen, side, sizes)
    return PictureLayout(cards=[cards], judged=[side], options=options, figures=[figure], bars=bars)


def _sets(screen: Screen, room: QRectF, sizes: TextSizes) -> PictureLayout:
    cards, sets, side = across(room, (10.5, 7, 4.3), sizes.unit)
    offered = down(sets, _equal(screen.offered), 0.4 * sizes.unit)
    options = _option_column(screen, side, sizes)
    return PictureLayout(cards=[_lying(cards)], offered=offered, options=options, figures=[side])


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
    if screen.layout is ScreenLayout.SUM:
        shares = (1.05, 2.2, 1.15, 1.15)  # the second kind has nine layouts in ten
        boxes, figures = (across(row, shares, sizes.unit / 2) for row in (pictures, strip))
    else:
        boxes = across(pictures, _equal(screen.cards or screen.heaps), 1.5 * sizes.unit)
        figures = across(strip, _equal(screen.figures), 1.5 * sizes.unit)
    options = across(middle(strip, 48 * sizes.text, 3 * sizes.text), _options(screen), sizes.unit)
    return PictureLayout(cards=boxes, heaps=boxes, figures=figures, options=options)


_PLANNERS: dict[ScreenLayout, Callable[[Screen, QRectF, TextSizes], PictureLayout]] = {
    ScreenLayout.RULE: _rule,
    ScreenLayout.TABLE: _table,
    ScreenLayout.SETS: _sets,
    ScreenLayout.COUNT: _count,
    ScreenLayout.RESULT: _result,
    ScreenLayout.SIDE_BY_SIDE: _side_by_side,
    ScreenLayout.SUM: _side_by_side,
}


class LessonPicture(Canvas):
    card_picked = Signal(object)
    option_chosen = Signal(int)
    set_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__(tr("Picture"))
        self.shown = Screen("", "", ScreenLayout.RESULT)
        self._plan, self._sizes = PictureLayout(), TextSizes(1, 1, 1)
        self.tables = [CardTable(tr("Cards")) for _ in range(3)]
        self.tables[0].picked.connect(self.card_picked)
        self.dots = DotField()
        self.sets = [SetChoice(letter) for letter in SET_LETTERS]
        self.options = [Choice(letter) for letter in LETTERS]
        for choice in (*self.sets, *self.options):
            choice.toggled.connect(self._choose)
        for child in (*self.tables, self.dots, *self.sets, *self.options):
            child.setParent(self)

    def show_screen(self, screen: Screen, guess: int | None, sizes: TextSizes) -> None:
        self.shown, self._sizes = screen, sizes
        self._plan = _PLANNERS[screen.layout](screen, QRectF(self.rect()), sizes)
        self._lay_tables()
        if screen.dots:
            self.dots.setGeometry(self._plan.dots.toRect())
            self.dots.show_dots(screen.dots)
            announce(self.dots, screen.cards[0].caption if self.dots.hasFocus() else "")
        self.dots.setVisible(bool(screen.dots))
        self._offer(screen.question.options if screen.question else (), guess)
        self.update()

    def _card_boxes(self, cards: CardPicture, box: QRectF) -> list[QRectF]:
        """Those of the caption, the table and the sets beside it."""
        height = min(1.7 * self._sizes.text, box.height() / 5) if cards.caption else 0
        caption, rest = cut_top(box, height)
        if cards.sets is None:
            return [caption, _lying(rest) if cards.caption else rest, QRectF()]
        table, beside = across(rest, (4, 3), self._sizes.unit / 4)
        return [caption, middle(table, table.width(), 0.8 * table.width()), beside]

    def _lay_tables(self) -> None:
        shown = self.shown.cards
        for table, cards, box in zip(self.tables, shown, self._plan.cards, strict=False):
            geometry = self._card_boxes(cards, box)[1].toRect()
            moved = geometry != table.geometry()
            table.setGeometry(geometry)
            table.pickable = self.shown.pickable
            table.usual = min(len(cards.places.spots), TWELVE)
            table.setAccessibleName(cards.caption or tr("Cards"))
            table.show_cards(cards.places, _marks(cards))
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
            show_checked(option, index == guess)
        for option, text, box in zip(self.options, options, self._plan.options, strict=False):
            option.offer(text, box, 1.45 * self._sizes.text, options)
        offered = self.shown.offered
        for index, choice in enumerate(self.sets):
            choice.setVisible(index < len(offered))
        for choice, each, box in zip(self.sets, offered, self._plan.offered, strict=False):
            choice.offer_set(each, box, self._sizes.text)

    def _choose(self) -> None:
        if isinstance(choice := self.sender(), SetChoice):
            self.set_chosen.emit(self.sets.index(choice))
        elif isinstance(choice, Choice):
            self.option_chosen.emit(self.options.index(choice))

    def parts(self) -> Iterator[Part]:
        screen, where = self.shown, self._plan
        for cards, box in zip(screen.cards, where.cards, strict=False):
            for found in cards.sets or ():
                yield Part(named(found), box, cards.caption)
        for judged, box in zip(screen.judged, where.judged, strict=False):
            yield from (Part(f"{name}, {why or '?'}", box) for name, _, why in checks_of(judged))
        for heap, box in zip(screen.heaps, where.heaps, strict=False):
            yield Part(", ".join((heap.title, *heap.notes)), box)
        for figure, box in zip(screen.figures, where.figures, strict=False):
            yield Part(f"{figure.text} {figure.caption}", box)
        if bars := screen.bars:
            for bar in bars.bars:
                yield Part(f"{bar.label}, {bar.text}", where.bars, bars.title)

    def draw(self, painter: QPainter) -> None:
        screen, where, sizes = self.shown, self._plan, self._sizes
        for cards, box in zip(screen.cards, where.cards, strict=False):
            strip, _, beside = self._card_boxes(cards, box)
            if cards.caption:
                size = strip.height() / 1.55
                write(painter, strip, cards.caption, colour_of(cards.topic), size, bold=True)
            if cards.sets is not None:
                none = "?" if screen.question else tr("no set")
                draw_sets(painter, beside, cards.sets, none, sizes)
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
