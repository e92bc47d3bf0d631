"""How a game, sprint or puzzle went: its time against the best, and each set's share of it."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from puzzlelab.common.figures import decimal, integer
from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.groups import draw_group, place_group
from puzzlelab.gui.widgets.canvas import Canvas, rounded, write
from puzzlelab.gui.widgets.labels import Text
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT, column, panel
from puzzlelab.gui.widgets.theme import GAP, colours, em, headline, sized
from puzzlelab.setgame.play.finishes import Move, Spent, laps, time_text
from puzzlelab.setgame.play.sitting import Sitting

_WIDEST_BAR, _ROOM_FOR_A_FIGURE = 4.5, 1.3
"""In lines of text."""


class Laps(Canvas):
    """A bar for each set, with the slowest set's cards above."""

    def __init__(self) -> None:
        super().__init__(tr("Seconds for each set"))
        self.laps: Sequence[Move] = ()

    def show_laps(self, sets: Sequence[Move]) -> None:
        self.laps = sets
        times = (decimal(spent.seconds, 1) for _, spent in sets if spent)
        self.setAccessibleDescription("; ".join(times))
        self.update()

    def draw(self, painter: QPainter) -> None:
        times = [spent.seconds if spent else 0 for _, spent in self.laps]
        if not self.laps:
            write(painter, QRectF(self.rect()), tr("There is no set here."), colours().muted, em(1))
        if not any(times):
            return
        slowest, line, muted = times.index(max(times)), em(1), colours().muted
        self._draw_heading(painter, self.laps[slowest])
        width = min(em(_WIDEST_BAR), self.width() / len(times))
        left, floor = (self.width() - width * len(times)) / 2, self.height() - 2.2 * line
        every = math.ceil(em(_ROOM_FOR_A_FIGURE) / width)
        for index, (_, spent) in enumerate(self.laps):
            height = max(2, (floor - 3.5 * line - GAP) * times[index] / times[slowest])
            slot = QRectF(left + index * width, floor - height, width, height)
            above = QRectF(slot.center().x() - line, slot.top() - line, 2 * line, line)
            below = above.translated(0, height + 1.1 * line)
            if (index + 1) % every == 0:
                write(painter, below, integer(index + 1), muted, 0.65 * line)
            if not spent:
                continue
            bar = slot.adjusted(0.14 * width, 0, -0.14 * width, 0)
            rounded(painter, bar, min(4, width / 6), colours().series[index == slowest])
            if every == 1 or index == slowest:
                figure = decimal(spent.seconds, int(width > 2 * line or spent.seconds < 10))
                write(painter, above, figure, colours().text, 0.7 * line)
            signs = "?" * bool(spent.hints) + "!" * bool(spent.mistakes)
            write(painter, below.translated(0, line), signs, colours().bad, 0.85 * line, bold=True)

    def _draw_heading(self, painter: QPainter, slowest: Move) -> None:
        line, muted = em(1), colours().muted
        picture = QRectF(0, GAP, 3 * line * (2 * len(slowest.cards) - 3), 2 * line)
        picture.moveRight(self.width() - 1)
        draw_group(painter, place_group(picture, len(slowest.cards)), slowest.cards)
        words = QRectF(0, GAP, picture.left() - GAP, line)
        write(painter, words.translated(0, line / 2), tr("Slowest"), muted, 0.8 * line, align=RIGHT)
        words.setWidth(words.width() - 4.5 * line)
        write(painter, words, tr("Seconds for each set"), colours().text, 0.8 * line, align=LEFT)
        if any(spent and spent != Spent(spent.milliseconds) for _, spent in self.laps):
            legend = tr("“?” marks a hint, and “!” a mistake")
            write(painter, words.translated(0, line), legend, muted, 0.8 * line, align=LEFT)


class Summary(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.time = headline(Text(), 4.0)
        self.standing = sized(Text(wrap=True), 1.3, bold=True)
        self.laps = Laps()
        self.setLayout(column(panel(column(self.time, self.standing, spacing=0), (self.laps, 1))))

    def show_sitting(self, sitting: Sitting) -> None:
        seconds = sitting.spent.seconds
        self.time.setText(time_text(seconds).shown())
        if sitting.standing:
            message = sitting.standing.message(seconds)
            self.standing.say(message.text.shown(), message.tone)
        self.laps.show_laps(laps(sitting.moves))
