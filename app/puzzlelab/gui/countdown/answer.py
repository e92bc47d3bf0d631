"""One solution on show: large, with its technique, its idea and a picture that plays."""

import math
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLayout, QSizePolicy, QWidget

from puzzlelab.common.wording import phrase_as, tr
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.solving.showing import Showing
from puzzlelab.gui import export
from puzzlelab.gui.countdown.badges import badge_icon, badge_size
from puzzlelab.gui.countdown.drawing.headline import LEADING, Headline
from puzzlelab.gui.countdown.drawing.scene import Plate, Scene, draw_solution
from puzzlelab.gui.widgets.canvas import Canvas, write
from puzzlelab.gui.widgets.controls import Switch, button, menu_button
from puzzlelab.gui.widgets.labels import Line, Text
from puzzlelab.gui.widgets.layouts import LEFT, column, row
from puzzlelab.gui.widgets.theme import SMALL, appearance, colours, em, sized


def _draw_plate(showing: Showing, form: str, painter: QPainter, box: QRectF) -> None:
    Headline(showing, box.width(), em(2), 0).draw(painter, QRectF(0, 0, box.width(), em(3)))
    idea = showing.idea.shown() if showing.idea else ""
    write(painter, QRectF(0, em(3), box.width(), em(2)), idea, colours().text, em(1), align=LEFT)
    draw_solution(painter, box.adjusted(2, em(5.5), -2, -2), showing, form)


_PLAY = phrase_as("an animation", "Play")


class Banner(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("Solution"))
        self.headline: Headline | None = None

    def show_solution(self, showing: Showing | None, width: int, size: float) -> None:
        """In a presentation its type is at least a twelfth of the screen, if two lines allow."""
        stage = appearance().stage
        smallest = math.ceil(stage.height() / 12) if stage else em(1.15)
        size = max(size, smallest)
        self.headline = made = Headline(showing, width, size, smallest) if showing else None
        tall = max(size, len(made.lines) * made.size) if made else size
        self.setFixedHeight(math.ceil(LEADING * tall))
        self.setAccessibleDescription(showing.text if showing else "")
        self.update()

    def draw(self, painter: QPainter) -> None:
        if self.headline:
            self.headline.draw(painter, QRectF(self.rect()))


class _Stage(QWidget):
    """The picture, with its controls under it or, where height is short, beside it."""

    def __init__(self, scene: Scene, controls: QBoxLayout, caption: Line) -> None:
        super().__init__()
        self._controls, self._caption = controls, caption
        self._both = column((scene, 1), controls, spacing=SMALL)
        self._both.setAlignment(controls, Qt.AlignmentFlag.AlignBottom)
        self.setLayout(self._both)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def resizeEvent(self, event: QResizeEvent) -> None:
        beside = self.height() < em(9)
        stacked = beside and self.height() >= em(4.4)
        across, down = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
        self._both.setDirection(across if beside else down)
        self._controls.setDirection(down if stacked else across)
        self._caption.setHidden(beside)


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
        self.banner, self.idea, self.scene = Banner(), Text(wrap=True), Scene()
        forms = {"idea": tr("Idea"), "tree": tr("Tree"), "steps": tr("Steps")}
        self.form = Switch(tr("Picture"), forms)
        self.form.setSizePolicy(self.form.sizePolicy().horizontalPolicy(), QSizePolicy.Policy.Fixed)
        self.play_button = button("", self.scene.play_or_pause, tip=tr("Play it step by step"))
        self.back = button("‹", lambda: self.scene.move_by(-1), "chip", tr("Back one step"))
        self.forward = button("›", lambda: self.scene.move_by(+1), "chip", tr("On one step"))
        self.caption = Line()

        top = row((self.standing, 1), self.technique, self.copy_button, spacing=SMALL)
        stepping = (self.play_button, self.back, self.forward)
        controls = row(row(*stepping, spacing=2), (self.caption, 1), self.form)
        self._stage = _Stage(self.scene, controls, self.caption)
        layout = column(top, self.banner, self.idea, (self._stage, 1), spacing=SMALL)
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
        self.scene.show_solution(showing)
        self.standing.setText(showing.standing.shown() if showing else "")
        self.idea.setText(showing.idea.shown() if showing and showing.idea else "")
        self.copy_button.setEnabled(showing is not None)
        if showing:
            self._offer_idea(offered=showing.technique is not None)
        self._restyle()
        self._follow_step()

    def _offer_idea(self, *, offered: bool) -> None:
        """A chain has none, so its tree stands in until a solution that has one comes."""
        idea = self.form.buttons["idea"]
        if idea.isHidden() == offered and self.form.currentData() != "steps":
            self.form.choose("idea" if offered else "tree")
        idea.setHidden(not offered)

    def _restyle(self) -> None:
        technique = self.showing.technique if self.showing else None
        self.technique.setVisible(technique is not None)
        if technique:
            self.technique.setText(GUIDE[technique].name.shown())
            self.technique.setAccessibleDescription(GUIDE[technique].description.shown())
            self.technique.setIcon(badge_icon(technique))
            self.technique.setIconSize(badge_size())
        self._fit()

    def _fit(self) -> None:
        """The words grow with the room."""
        lines = min(self.height(), 0.8 * self.width()) / em(1)
        self.banner.show_solution(self.showing, self.width(), em(min(3.2, max(1.5, lines / 12))))
        sized(self.idea, 1.5 if lines > 40 else 1.2 if lines > 23 else 1.05)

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
        self.play_button.setText(tr("Pause") if self.scene.playing else _PLAY.shown())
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
