"""One solution on show: large, with its technique, its idea and a picture that plays."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from puzzlelab.common.wording import tr
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.solving.parts import shown
from puzzlelab.countdown.solving.showing import Showing
from puzzlelab.gui import export
from puzzlelab.gui.countdown.badges import badge_icon, badge_size
from puzzlelab.gui.countdown.drawing.scene import Plate, Scene, draw_solution
from puzzlelab.gui.countdown.drawing.sketch import Sketch, around, text_width
from puzzlelab.gui.widgets.canvas import Canvas, write
from puzzlelab.gui.widgets.controls import (
    LEFT,
    Line,
    Switch,
    Text,
    button,
    column,
    holder,
    menu_button,
    row,
)
from puzzlelab.gui.widgets.theme import SMALL, appearance, colours, em, sized


def draw_headline(painter: QPainter, box: QRectF, showing: Showing) -> None:
    """As large as there is room for, so it is never cut short."""
    value = showing.expression.value
    text, result = f"{showing.text} = ", shown(value)
    before, after = (text_width(each, 100, bold=True) / 100 for each in (text, result))
    size = int(min(box.height() / 1.55, (box.width() - 6) / (before + after + 0.7)))
    write(painter, box, text, colours().text, size, bold=True, align=LEFT)
    left, width = box.left() + text_width(text, size, bold=True), size * (after + 0.7)
    board = around(QPointF(left + width / 2, box.center().y()), width, 1.4 * size)
    Sketch(painter, box).result(board, result, size, on_target=value == showing.target)


def _draw_plate(showing: Showing, form: str, painter: QPainter, box: QRectF) -> None:
    draw_headline(painter, QRectF(0, 0, box.width(), em(3)), showing)
    idea = showing.idea.shown() if showing.idea else ""
    write(painter, QRectF(0, em(3), box.width(), em(2)), idea, colours().text, em(1), align=LEFT)
    draw_solution(painter, box.adjusted(2, em(5.5), -2, -2), showing, form)


class Headline(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("Solution"))
        self.showing: Showing | None = None

    def draw(self, painter: QPainter) -> None:
        if self.showing:
            draw_headline(painter, QRectF(self.rect()), self.showing)


class Answer(QWidget):
    copied = Signal(str)
    technique_wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.standing = Line(role="muted")
        self.technique = button("", self._ask_about_technique, "technique")
        self.copy_button = menu_button(
            tr("Copy"),
            {
                tr("Expression"): lambda: self.copied.emit(self.as_text()),
                tr("Steps"): lambda: self.copied.emit(
                    "\n".join(self.scene.steps) or self.as_text()
                ),
            },
        )
        self.headline, self.idea, self.scene = Headline(), Text(wrap=True), Scene()
        forms = {"idea": tr("Idea"), "tree": tr("Tree"), "steps": tr("Steps")}
        self.form = Switch(tr("Picture"), forms)
        self.play_button = button("", self.scene.play_or_pause, tip=tr("Play it step by step"))
        self.back = button("‹", lambda: self.scene.move_by(-1), "chip", tr("Back one step"))
        self.forward = button("›", lambda: self.scene.move_by(+1), "chip", tr("On one step"))
        self.caption = Line()

        top = row((self.standing, 1), self.technique, self.copy_button, spacing=SMALL)
        stepping = (self.play_button, self.back, self.forward)
        controls = row(row(*stepping, spacing=2), (self.caption, 1), self.form)
        self._picture = holder(column((self.scene, 1), controls, spacing=SMALL))
        self._picture.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        layout = column(top, self.headline, self.idea, (self._picture, 1000), None, spacing=SMALL)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)

        self.form.currentIndexChanged.connect(self._follow_form)
        self.scene.stepped.connect(self._follow_step)
        appearance().changed.connect(self._restyle)
        self.show_solution(None)

    @property
    def showing(self) -> Showing | None:
        return self.scene.showing

    def show_solution(self, showing: Showing | None) -> None:
        self.headline.showing = showing
        self.headline.setAccessibleDescription(showing.text if showing else "")
        self.headline.update()
        self.scene.show_solution(showing)
        self.standing.setText(showing.standing.shown() if showing else "")
        self.idea.setText(showing.idea.shown() if showing and showing.idea else "")
        self.copy_button.setEnabled(showing is not None)
        self.form.buttons["idea"].setHidden(showing is not None and showing.technique is None)
        if self.form.buttons["idea"].isHidden() and self.form.currentData() == "idea":
            self.form.choose("tree")
        self._restyle()
        self._follow_step()

    def _restyle(self) -> None:
        technique = self.showing.technique if self.showing else None
        self.technique.setVisible(technique is not None)
        if technique:
            self.technique.setText(GUIDE[technique].name.shown())
            self.technique.setToolTip(GUIDE[technique].description.shown())
            self.technique.setIcon(badge_icon(technique))
            self.technique.setIconSize(badge_size())
        self._fit()

    def _fit(self) -> None:
        """The words grow with the room. With too little for it, the picture makes way."""
        lines = min(self.height(), 0.8 * self.width()) / em(1)
        self.headline.setFixedHeight(em(min(4.6, max(2.3, lines / 8))))
        sized(self.idea, 1.5 if lines > 40 else 1.2 if lines > 23 else 1.05)
        self._picture.setVisible(self.height() > em(14))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def minimumSizeHint(self) -> QSize:
        return QSize(em(24), em(8))

    def _ask_about_technique(self) -> None:
        if self.showing:
            self.technique_wanted.emit(self.showing.technique)

    def _follow_form(self) -> None:
        self.scene.show_form(self.form.currentData())

    def _follow_step(self) -> None:
        step, steps = self.scene.step, self.scene.steps
        self.caption.setText(steps[step - 1] if step else "")
        self.play_button.setText(tr("Pause") if self.scene.playing else tr("Play"))
        for control in (self.play_button, self.back, self.forward):
            control.setEnabled(bool(steps))

    def as_text(self) -> str:
        return str(self.showing.expression) if self.showing else ""

    def exports(self) -> list[export.Export]:
        if not (showing := self.showing):
            return []
        names = {"tree": tr("Tree")} | ({"idea": tr("Idea")} if showing.picture else {})
        return [
            offer
            for form, name in names.items()
            for offer in export.picture(
                name, Plate(em(44), em(30), partial(_draw_plate, showing, form))
            )
        ]
