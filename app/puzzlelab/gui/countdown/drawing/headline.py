"""A solution and its value in large type, which shrinks or takes two lines rather than be cut."""

import re
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from puzzlelab.countdown.solving.labels import shown
from puzzlelab.countdown.solving.shown import ShownSolution
from puzzlelab.gui.countdown.drawing.sketch import Sketch, around
from puzzlelab.gui.widgets.canvas import write
from puzzlelab.gui.widgets.layouts import LEFT
from puzzlelab.gui.widgets.lettering import width_of
from puzzlelab.gui.widgets.theme import colours

LEADING = 1.5
_BEFORE_A_SIGN = re.compile(r"(?<=[\d) ])(?=[-−+×÷=])")


def bold_width(text: str) -> float:
    """In sizes of type."""
    return width_of(text, 100, bold=True) / 100


@dataclass(frozen=True)
class SolutionLine:
    showing: ShownSolution
    width: float
    largest: float
    smallest: float
    """Rather than go below this size of type, it takes a second line."""

    @cached_property
    def _board(self) -> float:
        return bold_width(shown(self.showing.expression.value)) + 0.7

    def _size(self, lines: list[str]) -> int:
        widest = max(bold_width(lines[0]), bold_width(lines[-1]) + self._board)
        return max(1, int(min(self.largest, 0.98 * self.width / widest)))

    @cached_property
    def lines(self) -> list[str]:
        text = f"{self.showing.text} = "
        if self._size([text]) >= self.smallest:
            return [text]
        breaks = (match.start() for match in _BEFORE_A_SIGN.finditer(text))
        # Of the breaks that serve equally well, one outside the brackets and between terms.
        return max(
            ([text[:at], text[at:]] for at in breaks),
            key=lambda two: (
                min(self._size(two), self.smallest),
                two[0].count(")") - two[0].count("("),
                two[1][0] in "+−",
                self._size(two),
            ),
        )

    @property
    def size(self) -> int:
        return self._size(self.lines)

    def draw(self, painter: QPainter, box: QRectF) -> None:
        size, value = self.size, self.showing.expression.value
        top = box.center().y() - (len(self.lines) / 2 + 1) * LEADING * size
        line = QRectF(box.left(), top, box.width(), LEADING * size)
        for text in self.lines:
            line.translate(0, line.height())
            write(painter, line, text, colours().text, size, bold=True, align=LEFT)
        width = size * self._board
        x = box.left() + width_of(self.lines[-1], size, bold=True) + width / 2
        board = around(QPointF(x, line.center().y()), width, 1.38 * size)
        on_target = value == self.showing.target
        Sketch(painter, box).result(board, shown(value), size, on_target=on_target)
