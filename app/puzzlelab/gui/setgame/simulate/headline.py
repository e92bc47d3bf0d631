"""The answer, in the largest figures on the screen."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetricsF, QPainter

from puzzlelab.common.wording import tr
from puzzlelab.gui.plotting.items import series_colour
from puzzlelab.gui.setgame.simulate.plots.digits import UNKNOWN
from puzzlelab.gui.setgame.simulate.plots.plot import HeadlineFigure
from puzzlelab.gui.widgets.canvas import Canvas
from puzzlelab.gui.widgets.theme import GAP, SMALL, colours, em, font

_LINE = 1.4
"""A line's height, for text of height 1."""
_FIGURE_LINE = 1.1
_SMALLEST_WORDS = 0.92
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip


class Headline(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("The odds so far"))
        self.setToolTip(tr("30:1 is 30 layouts with a set for each one without: 1 in 31 has none."))
        self.answers: Sequence[HeadlineFigure] = ()
        self._figure_size = self._word_size = 1.0

    def show_answers(self, answers: Sequence[HeadlineFigure]) -> None:
        if answers != self.answers:
            self.answers = answers
            said = (
                tr("{name}: {figure}. {words}.", name=a.name, figure=a.figure, words=a.plain_words)
                for a in answers
            )
            self.setAccessibleDescription(" ".join(said))
            self.update()

    def set_digit_height(self, pixels: float) -> None:
        """The height of the digits' own ink. The words around them grow too, but less."""
        digit = QFontMetricsF(_font(100, bold=True)).tightBoundingRect("1")
        self._figure_size = 100 * pixels / digit.height()
        self._word_size = max(1.1 * QFontInfo(font()).pixelSize(), 0.23 * self._figure_size)
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, round(_FIGURE_LINE * self._figure_size + 2 * _LINE * self._word_size))

    def minimumSizeHint(self) -> QSize:
        """Less than it has in a large window, or that window could not be made smaller."""
        return QSize(0, em(4))

    def draw(self, painter: QPainter) -> None:
        if not self.answers:
            return
        width = self.width() / len(self.answers)
        room = width - 2 * SMALL - 2
        names = [answer.name for answer in self.answers]
        words = [answer.plain_words for answer in self.answers]
        figures = [a.figure.replace(":", "\N{HAIR SPACE}:\N{HAIR SPACE}") for a in self.answers]
        # Words that one line would make too small to read take two.
        size = min(_fitting(names, room, self._word_size), _fitting(words, room, self._word_size))
        least = _SMALLEST_WORDS * QFontInfo(font()).pixelSize()
        size, line = (size, _LINE * self._word_size) if size >= least else (least, 2.4 * least)
        tallest = min(self._figure_size, (self.height() - 2 * line) / _FIGURE_LINE + 1)
        figure_size = _fitting(figures, 0.84 * room if len(figures) > 2 else room - GAP, tallest)
        for index, (answer, figure) in enumerate(zip(self.answers, figures, strict=True)):
            colour, known = series_colour(answer.style), answer.figure != UNKNOWN
            above = QRectF(index * width, 0, width, line)
            middle = above.adjusted(0, line, 0, self.height() - 2 * line)
            below = above.translated(0, self.height() - line)
            for box, text, ink, lettering in (
                (above, answer.name, colour, _font(size, bold=True)),
                (
                    middle,
                    figure,
                    colour if known else colours().faint,
                    _font(figure_size, bold=True),
                ),
                (below, answer.plain_words, colours().text, _font(size, bold=False)),
            ):
                painter.setFont(lettering)
                painter.setPen(QColor(ink))
                painter.drawText(box.adjusted(SMALL, 0, -SMALL, 0), _CENTRED, text)


def _font(pixels: float, *, bold: bool) -> QFont:
    made = font(bold=bold)
    made.setPixelSize(max(1, int(pixels)))
    return made


def _fitting(texts: Sequence[str], room: float, size: float) -> float:
    """This size of text, or as much less as lets the longest of them fit."""
    longest = max(map(QFontMetricsF(_font(size, bold=True)).horizontalAdvance, texts))
    return size * min(1, room / longest)
