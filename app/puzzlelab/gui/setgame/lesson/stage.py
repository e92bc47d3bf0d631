"""The picture of a screen. Its tables stay from one screen to the next, so cards are seen to go."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QPushButton

from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.lesson import pictures
from puzzlelab.gui.setgame.lesson.dots import DotField
from puzzlelab.gui.setgame.lesson.lettering import Sizes, colour_of, place_buttons
from puzzlelab.gui.setgame.lesson.plans import Plan, cut_top, plan
from puzzlelab.gui.setgame.marks import IN_SET, PICKED, WRONG, Mark
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.gui.widgets.canvas import Canvas, write
from puzzlelab.gui.widgets.controls import button
from puzzlelab.setgame.cards import Card, is_set
from puzzlelab.setgame.lesson.screen import Cards, Scene, Screen

OPTION_KEYS = "ABCDE"
"""A class can vote by letter, and the letter's key chooses."""


def _marks(cards: Cards) -> dict[Card, Mark]:
    if len(cards.marked) < 3:
        return dict.fromkeys(cards.marked, PICKED)
    return dict.fromkeys(cards.marked, IN_SET if is_set(*cards.marked) else WRONG)


class Stage(Canvas):
    card_picked = Signal(object)
    option_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__(tr("Picture"))
        self.showing = Screen("", "", Scene.RESULT)
        self._plan, self._sizes = Plan(), Sizes(1, 1, 1)
        self.tables = [CardTable(tr("Cards"), pickable=not index) for index in range(3)]
        self.tables[0].picked.connect(self.card_picked)
        self.dots = DotField()
        self.options: list[QPushButton] = []
        for index, _ in enumerate(OPTION_KEYS):
            option = button("", partial(self.option_chosen.emit, index), "option")
            option.setCheckable(True)
            option.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.options.append(option)
        for child in (*self.tables, self.dots, *self.options):
            child.setParent(self)

    def show_screen(self, screen: Screen, guess: int | None, sizes: Sizes) -> None:
        self.showing, self._sizes = screen, sizes
        self._plan = plan(screen, QRectF(self.rect()), sizes)
        self._lay_tables()
        if screen.dots:
            self.dots.setGeometry(self._plan.dots.toRect())
            self.dots.show_dots(screen.dots)
        self.dots.setVisible(bool(screen.dots))
        self._offer(screen.question.options if screen.question else (), guess)
        self.setAccessibleDescription("; ".join(self._described()))
        self.update()

    def _caption_and_table(self, cards: Cards, box: QRectF) -> list[QRectF]:
        return cut_top(box, min(1.7 * self._sizes.text, box.height() / 5) if cards.caption else 0)

    def _lay_tables(self) -> None:
        shown = self.showing.cards
        for table, cards, box in zip(self.tables, shown, self._plan.cards, strict=False):
            geometry = self._caption_and_table(cards, box)[1].toRect()
            moved = geometry != table.geometry()
            table.setGeometry(geometry)
            table.usual = min(len(cards.places.spots), 12)
            table.show_cards(cards.places, _marks(cards), links=cards.joined)
            if moved:
                table.come_to_rest()
            table.setAccessibleName(cards.caption or tr("Cards"))
            # A click must not take the keyboard, or a clicker's arrows would stop working.
            policy = Qt.FocusPolicy.TabFocus if self.showing.pickable else Qt.FocusPolicy.NoFocus
            table.setFocusPolicy(policy)
        for index, table in enumerate(self.tables):
            table.setVisible(index < len(shown))

    def _offer(self, options: tuple[str, ...], guess: int | None) -> None:
        for index, option in enumerate(self.options):
            option.setVisible(index < len(options))
            option.setChecked(index == guess)
        for option, letter, text in zip(self.options, OPTION_KEYS, options, strict=False):
            key = "✓" if option.isChecked() else letter
            option.setText(tr("{key}   {option}", key=key, option=text))
        boxes = dict(zip(self.options, self._plan.options, strict=False))
        place_buttons(boxes, 1.45 * self._sizes.text, bold=True)

    def _described(self) -> Iterator[str]:
        screen = self.showing
        for cards in screen.judged:
            yield from (f"{title} {reason}" for title, _, reason in pictures.checks_of(cards))
        yield from (", ".join((heap.title, *heap.notes)) for heap in screen.heaps)
        yield from (f"{figure.text} {figure.caption}" for figure in screen.figures)
        if screen.bars:
            yield screen.bars.title
            yield from (f"{bar.label} {bar.text}" for bar in screen.bars.bars)

    def draw(self, painter: QPainter) -> None:
        screen, where, sizes = self.showing, self._plan, self._sizes
        for cards, box in zip(screen.cards, where.cards, strict=False):
            if cards.caption:
                strip, _ = self._caption_and_table(cards, box)
                size = strip.height() / 1.55
                write(painter, strip, cards.caption, colour_of(cards.tone), size, bold=True)
        for judged, box in zip(screen.judged, where.judged, strict=False):
            pictures.draw_checks(painter, box, judged, sizes)
        if screen.heaps:
            pictures.draw_heaps(painter, where.heaps, screen.heaps, sizes)
        for figure, box in zip(screen.figures, where.figures, strict=False):
            pictures.draw_figure(painter, box, figure, sizes)
        if screen.scene is Scene.SUM and screen.figures:
            pictures.draw_signs(painter, where.figures, sizes)
        if screen.bars:
            pictures.draw_bars(painter, where.bars, screen.bars, sizes)
