"""The answer to Whole game's question, as large as it fits, and the five picks that it is among."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from puzzlelab.common import figures
from puzzlelab.countdown.play.rounds import so_many_large
from puzzlelab.countdown.puzzle import ROUND_TILES
from puzzlelab.countdown.search.census import LARGE_COUNTS
from puzzlelab.countdown.whole_game import Advice, WholeGame
from puzzlelab.gui.widgets.canvas import Canvas, grown, rounded, write
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT
from puzzlelab.gui.widgets.theme import colours

_WIDTH, _HEIGHT = 22, 24
"""In units, of which the ordinary text is about one high."""


class AdviceBoard(Canvas):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setMinimumSize(240, 200)
        self._advice: Advice | None = None
        self.headline = self.reason = self.extent = ""
        self.chances: list[str] = []

    def show_game(self, game: WholeGame, otherwise: tuple[str, str]) -> None:
        """`otherwise` is a headline and a reason for as long as there is no advice."""
        advice = self._advice = game.advice
        self.extent = game.extent.shown()
        self.headline, self.reason = (
            (advice.headline.shown(), advice.reason.shown()) if advice else otherwise
        )
        self.chances = list(map(figures.percent, advice.chances)) if advice else []
        picks = (f"{so_many_large(n).shown()}: {text}" for n, text in enumerate(self.chances))
        self.setAccessibleDescription("\n".join([self.headline, self.reason, *picks, self.extent]))
        self.update()

    def draw(self, painter: QPainter) -> None:
        theme, whole = colours(), QRectF(self.rect())
        rounded(painter, grown(whole, -0.5), 10, theme.panel, theme.line)
        unit = min(whole.width() / _WIDTH, whole.height() / _HEIGHT)
        pitch = min(3.6 * unit, (whole.height() - 11.6 * unit) / len(LARGE_COUNTS))
        top = (whole.height() - 10.4 * unit - len(LARGE_COUNTS) * pitch) / 2
        left, width = 1.3 * unit, whole.width() - 2.6 * unit

        ink = theme.text if self._advice else theme.muted
        title = QRectF(left, top, width, 4.2 * unit)
        write(painter, title, self.headline, ink, 3.4 * unit, bold=True, align=LEFT)
        self._write_reason(painter, QRectF(left, title.bottom(), width, 3.2 * unit), 1.0 * unit)
        for large in LARGE_COUNTS:
            line = QRectF(left, top + 8.6 * unit + large * pitch, width, pitch)
            self._draw_pick(painter, line, large, unit)
        foot = QRectF(left, line.bottom() + 0.3 * unit, width, 1.4 * unit)
        write(painter, foot, self.extent, theme.muted, 0.8 * unit, align=LEFT)

    def _write_reason(self, painter: QPainter, box: QRectF, pixels: float) -> None:
        font, flags = QFont(self.font()), Qt.TextFlag.TextWordWrap
        for size in range(max(1, round(pixels)), 0, -1):
            font.setPixelSize(size)
            if QFontMetricsF(font).boundingRect(box, flags, self.reason).height() <= box.height():
                break
        painter.setFont(font)
        painter.setPen(QColor(colours().text))
        painter.drawText(box, flags, self.reason)

    def _draw_pick(self, painter: QPainter, line: QRectF, large: int, unit: float) -> None:
        """Its six tiles with the large ones tall, its name, and its chance as a bar."""
        theme = colours()
        best = self._advice is not None and large == self._advice.order[0]
        if best:
            rounded(painter, line.adjusted(-0.6 * unit, 1, 0.6 * unit, -1), unit / 2, theme.tint)
        middle = line.center().y()
        for place in range(ROUND_TILES):
            height = (1.3 if place < large else 0.7) * unit
            left = line.left() + 0.85 * unit * place
            tile = QRectF(left, middle + 0.65 * unit - height, 0.7 * unit, height)
            rounded(painter, tile, 0.15 * unit, theme.tile if place < large else theme.edge)
        words = QRectF(line.left() + 6 * unit, middle - unit, line.width() - 6 * unit, 1.3 * unit)
        name = so_many_large(large).shown()
        write(painter, words, name, theme.text, 0.95 * unit, bold=best, align=LEFT)
        bar = QRectF(words.left(), words.bottom() + 0.1 * unit, words.width(), 0.4 * unit)
        rounded(painter, bar, 0.2 * unit, theme.well)
        if self._advice:
            chance = self.chances[large]
            write(painter, words, chance, theme.text, 0.95 * unit, bold=best, align=RIGHT)
            bar.setWidth(bar.width() * self._advice.chances[large])
            rounded(painter, bar, 0.2 * unit, theme.link if best else theme.faint)
