"""The picture of a screen. Its tables stay from one screen to the next, so cards are seen to go."""

from collections.abc import Iterator
from typing import cast

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter

from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.lesson import pictures
from puzzlelab.gui.setgame.lesson.dots import DotField
from puzzlelab.gui.setgame.lesson.lettering import Sizes, colour_of
from puzzlelab.gui.setgame.lesson.option import LETTERS, Option
from puzzlelab.gui.setgame.lesson.plans import Floorplan, plan
from puzzlelab.gui.setgame.lesson.table import LessonTable
from puzzlelab.gui.widgets.boxes import cut_top
from puzzlelab.gui.widgets.canvas import Canvas, write
from puzzlelab.setgame.lesson.screen import Cards, Scene, Screen


class Stage(Canvas):
    card_picked = Signal(object)
    option_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__(tr("Picture"))
        self.showing = Screen("", "", Scene.RESULT)
        self._plan, self._sizes = Floorplan(), Sizes(1, 1, 1)
        self.tables = [LessonTable() for _ in range(3)]
        self.tables[0].picked.connect(self.card_picked)
        self.dots = DotField()
        self.options = [Option(letter) for letter in LETTERS]
        for option in self.options:
            option.clicked.connect(self._choose)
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
            table.lay(cards)
            if moved:
                table.come_to_rest()
            # A click must not take the keyboard, or a clicker's arrows would stop working.
            policy = Qt.FocusPolicy.TabFocus if self.showing.pickable else Qt.FocusPolicy.NoFocus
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
        self.option_chosen.emit(self.options.index(cast(Option, self.sender())))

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
            pictures.draw_signs(painter, where.figures, screen.figures, sizes)
        if screen.bars:
            pictures.draw_bars(painter, where.bars, screen.bars, sizes)
