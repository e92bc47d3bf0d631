"""The board once a round is over: a celebration or a repair, and the picture of a solution."""

import math

from PySide6.QtCore import QEasingCurve, QLineF, QPointF, QRectF, QVariantAnimation
from PySide6.QtGui import QColor, QPainter

from puzzlelab.common.wording import tr
from puzzlelab.countdown.play.review import Review, ReviewLine
from puzzlelab.countdown.solving.labels import unbroken
from puzzlelab.gui.countdown.drawing.scene import draw_plate
from puzzlelab.gui.countdown.drawing.sketch import stroke
from puzzlelab.gui.widgets.boxes import across, cut_bottom, cut_top, middle
from puzzlelab.gui.widgets.canvas import Canvas, grown, rounded, write
from puzzlelab.gui.widgets.layouts import CENTRE, LEFT
from puzzlelab.gui.widgets.lettering import paragraph, width_of
from puzzlelab.gui.widgets.theme import appearance, colours

_RAYS = 28
_UNITS_DOWN, _UNITS_ACROSS = 25, 33
"""A unit is the size of the type of a sentence."""


class ReviewBoard(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("How the round went"))
        self.review: Review | None = None
        self.burst = QVariantAnimation(self, startValue=0.7, endValue=1.0, duration=600)
        self.burst.setEasingCurve(QEasingCurve.Type.OutElastic)
        self.burst.valueChanged.connect(self._restyle)

    def show_review(self, review: Review) -> None:
        self.review = review
        self.describe(*review.lines, news=True)

    def celebrate(self) -> None:
        if appearance().motion:
            self.burst.start()

    def draw(self, painter: QPainter) -> None:
        whole = QRectF(self.rect())
        rounded(painter, whole, 10, colours().felt)
        if not (review := self.review):
            return
        unit = min(whole.height() / _UNITS_DOWN, whole.width() / _UNITS_ACROSS)
        room = middle(grown(whole, -0.6 * unit), 44 * unit, 34 * unit)
        top, rest = cut_top(room, (4.6 if review.celebrate else 2.1) * unit, 0.3 * unit)
        (self._draw_triumph if review.celebrate else _draw_puzzle)(painter, top, review)
        align = CENTRE if review.celebrate else LEFT
        if review.chance:
            rest, foot = cut_bottom(rest, 1.3 * unit, 0.3 * unit)
            write(painter, foot, review.chance, colours().muted, 0.9 * unit, align=align)
        if review.headline:
            is_long = width_of(review.headline, 1.1 * unit, bold=True) > rest.width()
            headline, rest = cut_top(rest, (2.8 if is_long else 1.7) * unit)
            ink = colours().good if review.celebrate else colours().text
            words = unbroken(review.headline)
            paragraph(painter, headline, words, ink, 1.1 * unit, bold=True, align=align)
        for each in review.sums:
            line, rest = cut_top(rest, 1.6 * unit)
            _draw_sum(painter, line, each, centred=review.celebrate)
        if way := review.way:
            card = rest.adjusted(0, 0.3 * unit, 0, 0)
            rounded(painter, card, 8, colours().panel)
            draw_plate(painter, grown(card, -0.6 * unit), way, "idea", way.standing.shown(), unit)

    def _draw_triumph(self, painter: QPainter, box: QRectF, review: Review) -> None:
        """The target's board, lit up, in a ring of rays."""
        theme, unit = colours(), box.height() / 3.8
        moving = self.burst.state() == QVariantAnimation.State.Running and self.on_screen(painter)
        reach = self.burst.currentValue() if moving else 1.0
        for ray in range(_RAYS):
            angle = math.tau * ray / _RAYS
            way = QPointF(5.6 * math.cos(angle), 1.75 * math.sin(angle)) * unit * reach
            painter.setPen(stroke(theme.series[ray % len(theme.series)], unit / 7))
            inner, outer = (0.8, 0.88) if ray % 2 else (0.8, 1.0)
            painter.drawLine(QLineF(box.center() + way * inner, box.center() + way * outer))
        board = middle(box, 5.4 * unit, 2.1 * unit)
        rounded(painter, board, 0.25 * unit, theme.gold, theme.board, unit / 12)
        text = f"{review.target} ✓"
        write(painter, grown(board, -0.25 * unit), text, theme.board, 1.4 * unit, bold=True)


def _draw_puzzle(painter: QPainter, box: QRectF, review: Review) -> None:
    shares = [*(1.0 for _ in review.tiles), 0.2, 2.1]
    side = min(box.height(), box.width() / (1.1 * sum(shares)))
    *tiles, _, board = across(
        QRectF(box.left(), box.top(), 1.1 * side * sum(shares), side), shares, 0.1 * side
    )
    for text, tile in zip(review.tiles, tiles, strict=True):
        rounded(painter, tile, 0.14 * side, colours().tile)
        write(painter, grown(tile, -0.07 * side), text, "white", 0.44 * side, bold=True)
    rounded(painter, board, 0.14 * side, colours().board)
    write(painter, grown(board, -0.1 * side), review.target, colours().gold, 0.7 * side, bold=True)


def _draw_sum(painter: QPainter, working: QRectF, line: ReviewLine, *, centred: bool) -> None:
    theme = colours()
    fitting = 96 * working.width() / width_of(line.text, 100, bold=True)
    size = max(6, int(min(0.7 * working.height(), fitting)))
    x = working.left() + centred * (working.width() - width_of(line.text, size, bold=True)) / 2
    for run in line.runs:
        word = run.text.strip()
        left = x + width_of(run.text[: run.text.find(word)], size, bold=True)
        place = QRectF(left, working.top(), width_of(word, size, bold=True), working.height())
        ink = theme.muted if line.faulty else theme.text
        if run.changed:
            ink = _mark(painter, middle(place, place.width(), 1.1 * size), faulty=line.faulty)
        write(painter, grown(place, 1), word, ink, size, bold=True)
        x += width_of(run.text, size, bold=True)


def _mark(painter: QPainter, box: QRectF, *, faulty: bool) -> str:
    """Underline what must go, or light up what is new, and give the ink for it."""
    theme, margin = colours(), box.height() / 14
    if faulty:
        painter.fillRect(QRectF(box.left(), box.bottom(), box.width(), margin), QColor(theme.bad))
        return theme.bad
    rounded(painter, box.adjusted(-margin / 2, -margin, margin / 2, margin), 2 * margin, theme.gold)
    return theme.board
