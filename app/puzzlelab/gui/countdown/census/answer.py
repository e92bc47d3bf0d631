"""The answer to Whole game's question, as large as it fits, and the five picks that it is among."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from puzzlelab.common import figures
from puzzlelab.common.wording import tr
from puzzlelab.countdown.puzzle import ROUND_TILES
from puzzlelab.countdown.rounds.game import so_many_large
from puzzlelab.countdown.search.census import LARGE_COUNTS
from puzzlelab.countdown.whole_game import WholeGame, best_pick, whole_percent
from puzzlelab.gui.widgets.canvas import Canvas, grown, rounded, write
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT
from puzzlelab.gui.widgets.lettering import paragraph
from puzzlelab.gui.widgets.theme import colours

_WIDTH, _HEIGHT = 22, 26
"""In units, of which the ordinary text is about one high."""
_BESIDE = 5
"""The width of the second column of figures."""


class ChanceColumn(NamedTuple):
    """Somebody's, by number of large tiles. They are empty until they are known."""

    name: str
    shares: list[float]
    texts: list[str]


class AdviceBoard(Canvas):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setMinimumSize(240, 200)
        self._pick: int | None = None
        self.headline = self.reason = self.extent = ""
        self.columns: list[ChanceColumn] = []
        """The advice goes by the first, which has the bars."""

    def show_game(self, game: WholeGame, otherwise: tuple[str, str]) -> None:
        """`otherwise` is a headline and a reason for as long as there is no advice."""
        advice, people, solver = game.advice, game.contestants, game.solver
        self._pick, self.extent = advice.pick if advice else None, game.extent.shown()
        self.headline, self.reason = (
            (advice.headline.shown(), advice.reason.shown()) if advice else otherwise
        )
        self.columns = [
            ChanceColumn(tr("Perfect solver"), solver, list(map(figures.percent, solver)))
        ]
        if game.for_contestants:
            texts = list(map(whole_percent, people))
            self.columns.insert(0, ChanceColumn(tr("Contestants"), people, texts))
        lines = [self.headline, self.reason]
        for name, _, texts in self.columns:
            picks = (
                tr("{name}: {share}", name=so_many_large(large).shown(), share=text)
                for large, text in enumerate(texts)
            )
            lines += [name, *picks] if texts else []
        self.describe(*lines, self.extent)

    def draw(self, painter: QPainter) -> None:
        theme, whole = colours(), QRectF(self.rect())
        rounded(painter, grown(whole, -0.5), 10, theme.panel, theme.line)
        unit = min(whole.width() / _WIDTH, whole.height() / _HEIGHT)
        pitch = min(3.6 * unit, (whole.height() - 13.6 * unit) / len(LARGE_COUNTS))
        top = (whole.height() - 12.6 * unit - len(LARGE_COUNTS) * pitch) / 2
        left, width = 1.3 * unit, whole.width() - 2.6 * unit
        from_top = Qt.AlignmentFlag.AlignLeft

        ink = theme.muted if self._pick is None else theme.text
        title = QRectF(left, top, width, 4.2 * unit)
        write(painter, title, self.headline, ink, 3.4 * unit, bold=True, align=LEFT)
        reason = QRectF(left, title.bottom(), width, 3.2 * unit)
        paragraph(painter, reason, self.reason, theme.text, unit, align=from_top)
        heads = QRectF(left, top + 7.8 * unit, width, 1.4 * unit)
        for column, box in zip(self.columns, self._boxes(heads, unit), strict=True):
            write(painter, box, column.name, theme.muted, 0.8 * unit, align=RIGHT)
        for large in LARGE_COUNTS:
            line = QRectF(left, heads.bottom() + large * pitch, width, pitch)
            self._draw_pick(painter, line, large, unit)
        foot = QRectF(left, line.bottom() + 0.4 * unit, width, 3 * unit)
        paragraph(painter, foot, self.extent, theme.muted, 0.75 * unit, align=from_top)

    def _boxes(self, line: QRectF, unit: float) -> list[QRectF]:
        """Where a line has each column."""
        first = line.adjusted(5.6 * unit, 0, 0, 0)
        if not self.columns[1:]:
            return [first]
        second = line.adjusted(line.width() - _BESIDE * unit, 0, 0, 0)
        return [first.adjusted(0, 0, -(_BESIDE + 0.5) * unit, 0), second]

    def _draw_pick(self, painter: QPainter, line: QRectF, large: int, unit: float) -> None:
        """Its six tiles with the large ones tall, its name, and its chances."""
        theme, advised = colours(), large == self._pick
        if advised:
            rounded(painter, line.adjusted(-0.6 * unit, 1, 0.6 * unit, -1), unit / 2, theme.tint)
        middle = line.center().y()
        for place in range(ROUND_TILES):
            height = (1.3 if place < large else 0.7) * unit
            left = line.left() + 0.85 * unit * place
            tile = QRectF(left, middle + 0.65 * unit - height, 0.7 * unit, height)
            rounded(painter, tile, 0.15 * unit, theme.tile if place < large else theme.edge)
        boxes = self._boxes(QRectF(line.left(), middle - unit, line.width(), 1.3 * unit), unit)
        words, name = boxes[0], so_many_large(large).shown()
        write(painter, words, name, theme.text, 0.95 * unit, bold=advised, align=LEFT)
        for column, box, ink in zip(self.columns, boxes, (theme.text, theme.muted), strict=False):
            if column.shares:
                best = self._pick is not None and large == best_pick(column.shares)
                write(painter, box, column.texts[large], ink, 0.95 * unit, bold=best, align=RIGHT)
        bar = QRectF(words.left(), words.bottom() + 0.1 * unit, words.width(), 0.4 * unit)
        rounded(painter, bar, 0.2 * unit, theme.well)
        if shares := self.columns[0].shares:
            bar.setWidth(bar.width() * shares[large])
            rounded(painter, bar, 0.2 * unit, theme.link if advised else theme.faint)
