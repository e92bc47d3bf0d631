"""One solution on show: large, with its technique, its idea and a picture that plays."""

import math
from functools import partial
from itertools import chain

from PySide6.QtCore import QMimeData, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLayout, QSizePolicy, QWidget

from puzzlelab.common.wording import phrase_as, tr
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.solving.labels import unbroken
from puzzlelab.countdown.solving.shown import ShownSolution
from puzzlelab.gui import export
from puzzlelab.gui.countdown.badges import badge_icon, badge_size
from puzzlelab.gui.countdown.drawing.headline import LEADING, SolutionLine
from puzzlelab.gui.countdown.drawing.scene import ExportedPicture, SolutionPicture, draw_plate
from puzzlelab.gui.shell.clipboard import copy_data
from puzzlelab.gui.widgets.canvas import Canvas
from puzzlelab.gui.widgets.controls import Switch, button, menu_button
from puzzlelab.gui.widgets.labels import Line, Text
from puzzlelab.gui.widgets.layouts import column, row
from puzzlelab.gui.widgets.pictures import image
from puzzlelab.gui.widgets.screen_reader import announce
from puzzlelab.gui.widgets.theme import SMALL, appearance, em, sized

_PLAY = phrase_as("an animation", "Play")


class SolutionBanner(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("Solution"))
        self.headline: SolutionLine | None = None

    def show_solution(self, showing: ShownSolution | None, width: int, size: float) -> None:
        """In a presentation its type is at least a twelfth of the screen, if two lines allow."""
        stage = appearance().stage
        smallest = math.ceil(stage.height() / 12) if stage else em(1.15)
        size = max(size, smallest)
        self.headline = made = SolutionLine(showing, width, size, smallest) if showing else None
        tall = max(size, len(made.lines) * made.size) if made else size
        self.setFixedHeight(math.ceil(LEADING * tall))
        self.describe(showing.text if showing else "")

    def draw(self, painter: QPainter) -> None:
        if self.headline:
            self.headline.draw(painter, QRectF(self.rect()))


class _Stage(QWidget):
    """The picture, with its controls under it or, where height is short, beside it."""

    def __init__(self, scene: SolutionPicture, controls: QBoxLayout, caption: Line) -> None:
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


class AnswerPanel(QWidget):
    copied = Signal(str)
    """With what to announce."""
    technique_wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.round = ""
        """Heads a copy or an export. Without it, the solution's standing does."""
        self.standing = Line(role="muted")
        self.technique = button("", self._ask_about_technique, "technique")
        self.copy_button = menu_button(
            tr("Copy"),
            {
                tr("Text"): lambda: self.copy(text=True),
                tr("Picture"): lambda: self.copy(picture=True),
                tr("Expression"): self._copy_expression,
            },
        )
        self.banner, self.idea, self.scene = SolutionBanner(), Text(wrap=True), SolutionPicture()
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
    def showing(self) -> ShownSolution | None:
        return self.scene.showing

    def show_solution(self, showing: ShownSolution | None) -> None:
        self.scene.show_solution(showing)
        self.standing.setText(showing.standing.shown() if showing else "")
        self.idea.setText(unbroken(showing.idea.shown()) if showing and showing.idea else "")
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
        """The words grow with the room, and a long idea shrinks rather than hide the controls."""
        lines = min(self.height(), 0.8 * self.width()) / em(1)
        self.banner.show_solution(self.showing, self.width(), em(min(3.2, max(1.5, lines / 12))))
        buttons = self.copy_button.sizeHint().height() + self.form.sizeHint().height()
        room = self.height() - self.banner.height() - buttons - 3 * SMALL
        for size in (1.5 if lines > 40 else 1.2 if lines > 23 else 1.05, 0.95, 0.85):
            sized(self.idea, size)
            if self.idea.heightForWidth(self.width()) <= room:
                break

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
        announce(self._stage, self.caption.text())
        self.play_button.setText(tr("Pause") if self.scene.playing else _PLAY.shown())
        for control in (self.play_button, self.back, self.forward):
            control.setEnabled(bool(steps))

    def as_text(self) -> str:
        return str(self.showing.expression) if self.showing else ""

    @property
    def _title(self) -> str:
        return self.round or self.standing.text()

    def _plate(self, showing: ShownSolution, form: str) -> ExportedPicture:
        paint = partial(draw_plate, showing=showing, form=form, title=self._title, size=em(1.15))
        return ExportedPicture(em(44), em(28), paint)

    def copy(self, *, text: bool = False, picture: bool = False) -> None:
        """Given both, the program that pastes takes whichever suits it."""
        if showing := self.showing:
            data = QMimeData()
            if text:
                data.setText("\n".join((self._title, *showing.in_words)))
            if picture:
                data.setImageData(image(self._plate(showing, self.scene.form)))
            said = copy_data(data)
            self.copied.emit(tr("Copied the round and its solution") if text else said)

    def _copy_expression(self) -> None:
        data = QMimeData()
        data.setText(self.as_text())
        self.copied.emit(copy_data(data))

    def exports(self) -> list[export.Export]:
        """The form that is on show comes first."""
        if not (showing := self.showing):
            return []
        names = ({"idea": tr("Idea")} if showing.picture else {}) | {"tree": tr("Tree")}
        forms = sorted(names, key=lambda form: form != self.scene.form)
        plates = [export.picture(names[form], self._plate(showing, form)) for form in forms]
        return export.any_of(tr("Picture of the solution"), list(chain(*plates)))
