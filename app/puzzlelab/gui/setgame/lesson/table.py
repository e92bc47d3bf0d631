"""The table of cards, which in the lesson can also show the sets that have been broken."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPen

from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.marks import IN_SET, PICKED, WRONG, Mark
from puzzlelab.gui.setgame.motion import Pose
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.gui.widgets.canvas import grown, rounded, write
from puzzlelab.gui.widgets.theme import LIGHT, colours
from puzzlelab.setgame.cards import Card, is_set
from puzzlelab.setgame.lesson.record import TWELVE
from puzzlelab.setgame.lesson.screen import Cards


def _marks(cards: Cards) -> dict[Card, Mark]:
    if len(cards.marked) < 3:
        return dict.fromkeys(cards.marked, PICKED)
    return dict.fromkeys(cards.marked, IN_SET if is_set(*cards.marked) else WRONG)


class LessonTable(CardTable):
    def __init__(self) -> None:
        super().__init__(tr("Cards"), pickable=True)
        self.broken: tuple[tuple[int, ...], ...] = ()

    def lay(self, cards: Cards) -> None:
        self.usual, self.broken = min(len(cards.places.spots), TWELVE), cards.broken
        self.setAccessibleName(cards.caption or tr("Cards"))
        self.show_cards(cards.places, _marks(cards), links=cards.joined)

    def _draw(self, painter: QPainter, poses: list[Pose], *, settled: bool) -> None:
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
            for colour, across in (("white", 3.4), (LIGHT.bad, 2.6)):
                painter.setPen(QPen(QColor(colour), across * width, c=Qt.PenCapStyle.RoundCap))
                painter.drawPoints(points[1:])
            label = grown(gap, -gap.height() / 7)
            dashed = Qt.PenStyle.DashLine
            rounded(painter, label, 2 * width, colours().felt, colours().bad, width / 2, dashed)
            size = gap.width() / 5
            write(painter, grown(label, -width), tr("gone"), colours().bad, size, bold=True)
