"""One solution as its idea, its tree or its steps, whole or played step by step."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QEasingCurve, QRectF, QSize, Qt, QTimer, QVariantAnimation, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication

from puzzlelab.common.wording import tr
from puzzlelab.countdown.solving.labels import unbroken
from puzzlelab.countdown.solving.pictures import AreaPicture, EqualShares, NumberLine
from puzzlelab.countdown.solving.shown import ShownSolution
from puzzlelab.gui.countdown.badges import colour_of
from puzzlelab.gui.countdown.drawing.blocks import draw_area, draw_shares
from puzzlelab.gui.countdown.drawing.headline import SolutionLine
from puzzlelab.gui.countdown.drawing.line import draw_line
from puzzlelab.gui.countdown.drawing.sketch import WHOLE, Sketch
from puzzlelab.gui.countdown.drawing.steps import draw_groundwork, draw_steps
from puzzlelab.gui.countdown.drawing.tree import draw_tree
from puzzlelab.gui.widgets.boxes import cut_top
from puzzlelab.gui.widgets.canvas import Canvas, grown, write
from puzzlelab.gui.widgets.layouts import LEFT
from puzzlelab.gui.widgets.lettering import paragraph, width_of
from puzzlelab.gui.widgets.theme import appearance, colours, em

_LEAST_LINES = 5
"""No picture can be read in less height than this."""
_DRAWING, _STEP = 650, 1500
"""In milliseconds: how long a step takes to draw, and how long it lasts when played."""


def draw_solution(
    painter: QPainter, box: QRectF, showing: ShownSolution, form: str, moment: float = WHOLE
) -> None:
    sketch = Sketch(painter, box, moment, colour_of(showing.technique), showing.target)
    if form == "idea":
        draw_groundwork(sketch, showing.groundwork)
    match showing.picture if form == "idea" else form:
        case NumberLine() as line:
            draw_line(sketch, line)
        case AreaPicture() as area:
            draw_area(sketch, area)
        case EqualShares() as shares:
            draw_shares(sketch, shares)
        case "steps":
            draw_steps(sketch, showing.expression)
        case _:
            draw_tree(sketch, showing.expression)


def draw_plate(
    painter: QPainter, box: QRectF, showing: ShownSolution, form: str, title: str, size: float
) -> None:
    """A title, the solution and its idea in type of this size, over the picture."""
    heading, rest = cut_top(box, 1.3 * size)
    write(painter, heading, title, colours().muted, 0.9 * size, align=LEFT)
    working, rest = cut_top(rest, 2.6 * size)
    SolutionLine(showing, box.width(), 1.7 * size, 0).draw(painter, working)
    if showing.idea:
        idea = unbroken(showing.idea.shown())
        lines = min(3, math.ceil(1.1 * width_of(idea, size) / box.width()))
        words, rest = cut_top(rest, 1.3 * size * lines, size / 3)
        paragraph(painter, words, idea, colours().text, size, align=LEFT)
    if rest.height() >= em(_LEAST_LINES):
        draw_solution(painter, grown(rest, -2), showing, form)


@dataclass(frozen=True)
class ExportedPicture:
    """A picture to export, at a size of its own, whether or not it is on screen."""

    width: int
    height: int
    paint: Callable[[QPainter, QRectF], None]

    def size(self) -> QSize:
        return QSize(self.width, self.height)

    def logicalDpiY(self) -> int:
        return round(QApplication.primaryScreen().logicalDotsPerInchY())

    def draw(self, painter: QPainter) -> None:
        self.paint(painter, QRectF(0, 0, self.width, self.height))


class SolutionPicture(Canvas):
    stepped = Signal()

    def __init__(self) -> None:
        super().__init__(tr("Picture of the solution"))
        self.showing: ShownSolution | None = None
        self.form = "idea"
        self.step: int | None = None
        """How many steps are done; with None, all of them and none singled out."""
        self._drawing = QVariantAnimation(self, startValue=-1.0, endValue=0.0, duration=_DRAWING)
        self._drawing.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._drawing.valueChanged.connect(self._restyle)
        self._playing = QTimer(self, interval=_STEP, timerType=Qt.TimerType.PreciseTimer)
        self._playing.timeout.connect(self._play_on)

    @property
    def playing(self) -> bool:
        return self._playing.isActive()

    @property
    def steps(self) -> list[str]:
        return self.showing.steps if self.showing else []

    def show_solution(self, showing: ShownSolution | None) -> None:
        same = showing and self.showing and showing.expression == self.showing.expression
        self.showing = showing
        self.describe(*self.steps)
        if not same:
            self._playing.stop()
            self._go_to(None)

    def show_form(self, form: str) -> None:
        self.form = form
        self.update()

    def move_by(self, steps: int) -> None:
        """Round and round: the whole, and then each step."""
        self._playing.stop()
        self._go_to(((self.step or 0) + steps) % (len(self.steps) + 1) or None, drawn=steps > 0)

    def play_or_pause(self) -> None:
        if self.playing:
            self.pause()
        elif self.steps:
            self.step = None if self.step == len(self.steps) else self.step
            self._playing.start()
            self._play_on()

    def pause(self) -> None:
        self._playing.stop()
        self.stepped.emit()

    def _play_on(self) -> None:
        if self.step == len(self.steps):
            self._playing.stop()
            self._go_to(None)
        else:
            self._go_to((self.step or 0) + 1, drawn=True)

    def _go_to(self, step: int | None, *, drawn: bool = False) -> None:
        self.step = step
        self._drawing.stop()
        if step and drawn and appearance().motion:
            self._drawing.start()
        self.update()
        self.stepped.emit()

    def draw(self, painter: QPainter) -> None:
        if self.showing and self.height() >= em(_LEAST_LINES):
            under_way = self._drawing.state() == QVariantAnimation.State.Running
            behind = self._drawing.currentValue() if under_way else 0
            moment = WHOLE if self.step is None else self.step + behind
            for form, box in self._arranged().items():
                draw_solution(painter, box, self.showing, form, moment)

    def _arranged(self) -> dict[str, QRectF]:
        """With room to spare, the tree and the steps play along under the idea."""
        box = grown(QRectF(self.rect()), -2)
        roomy = min(max(0.75 * box.width(), em(25)), em(36))
        if self.form != "idea" or box.height() < roomy:
            return {self.form: box}
        upper, left = 0.58 * box.height(), 0.62 * box.width()
        below = box.adjusted(0, upper + em(1), 0, -em(1))
        return {
            "idea": box.adjusted(0, 0, 0, upper - box.height()),
            "tree": below.adjusted(0, 0, left - box.width(), 0),
            "steps": below.adjusted(left + em(2), em(1), 0, -em(1)),
        }
