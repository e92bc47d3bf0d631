"""The lesson over the whole window: its words, its picture, and the ways of moving through it."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QPushButton

from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.lesson.lettering import Sizes
from puzzlelab.gui.setgame.lesson.option import LETTERS
from puzzlelab.gui.setgame.lesson.stage import Stage
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import Cover
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.boxes import across, cut_bottom, cut_top, down
from puzzlelab.gui.widgets.controls import button
from puzzlelab.gui.widgets.labels import Text
from puzzlelab.gui.widgets.layouts import CENTRE
from puzzlelab.gui.widgets.lettering import place_buttons, place_label
from puzzlelab.gui.widgets.theme import appearance, colours
from puzzlelab.setgame.lesson.findings import Findings
from puzzlelab.setgame.lesson.lesson import STEPS, Lesson

_Key = Qt.Key
_ARROWS = {_Key.Key_Right: 1, _Key.Key_Down: 1, _Key.Key_Left: -1, _Key.Key_Up: -1}
_MOVES = {
    **_ARROWS,
    **dict.fromkeys((_Key.Key_PageDown, _Key.Key_Space, _Key.Key_Return, _Key.Key_Enter), 1),
    **dict.fromkeys((_Key.Key_PageUp, _Key.Key_Backspace), -1),
}
_BEAT_MILLISECONDS = 1300
_SHORTCUT = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


def _resumed(settings: Settings | None) -> Lesson:
    try:
        return Lesson.from_json(json.loads(settings.get("lesson", "") if settings else ""))
    except (ValueError, RecursionError):
        return Lesson()


class LessonCover(Cover):
    def __init__(self, settings: Settings | None = None, lesson: Lesson | None = None) -> None:
        """With settings, a lesson that was left unfinished opens where it was left."""
        super().__init__()
        self.setAccessibleName(tr("Lesson"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._settings = settings
        self.lesson = lesson or _resumed(settings)
        self._header = QRectF()

        self.headline, self.text = Text(wrap=True), Text(wrap=True)
        self.aside = Text(role="muted", wrap=True)
        self.stage = Stage()
        for label in (self.headline, self.text, self.aside):
            label.setAlignment(CENTRE)
            label.setParent(self)
        self.stage.setParent(self)
        self.again = self._button(tr("Try other cards"), partial(self._do, Lesson.deal_again))
        self.onward = self._button("", self._next_or_finish, "primary")
        self.back = self._button(tr("Back"), partial(self._go, Lesson.move, -1))
        self.steps = [
            self._button(
                tr("{number} {step}", number=index + 1, step=step.name),
                partial(self._go, Lesson.go_to, index),
                "step",
            )
            for index, step in enumerate(STEPS)
        ]
        self.restart = self._button(tr("Start again"), self._start_again, "step")
        self.leave = self._button(tr("Close"), self.closed.emit, "step")
        for step in self.steps:
            step.setCheckable(True)
        for control in self.findChildren(QPushButton):
            control.installEventFilter(self)

        self.stage.card_picked.connect(partial(self._do, Lesson.pick))
        self.stage.option_chosen.connect(partial(self._do, Lesson.choose))
        self.stage.dots.chosen.connect(partial(self._do, Lesson.look_at))
        self.beat = QTimer(self, interval=_BEAT_MILLISECONDS)
        self.beat.timeout.connect(partial(self._do, Lesson.play_on))
        appearance().changed.connect(self._refresh)
        self.job = Job(self, self._learn)
        self.job.start(self.lesson.investigation())

    def _button(self, text: str, slot: Callable[[], object], role: str = "") -> QPushButton:
        made = button(text, slot, role)
        made.setParent(self)
        made.setProperty("lesson", True)
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that Space still moves on after a click
        return made

    def _do(self, action: Callable[..., None], *arguments: Any) -> None:
        action(self.lesson, *arguments)
        if self._settings:
            unfinished = "" if self.lesson.at_end else json.dumps(self.lesson.to_json())
            self._settings.put("lesson", unfinished)
        self._refresh()

    def _go(self, action: Callable[..., None], where: int) -> None:
        if QApplication.focusWidget() not in (self.onward, self.back, *self.steps):
            self.setFocus()
        self._do(action, where)

    def _next_or_finish(self) -> None:
        """Only the button finishes: one click too many on a clicker must not end the lesson."""
        if self.lesson.at_end:
            self.closed.emit()
        else:
            self._go(Lesson.move, 1)

    def _start_again(self) -> None:
        self.lesson = Lesson()
        self.job.start(self.lesson.investigation())
        self._go(Lesson.go_to, 0)

    def _learn(self, findings: Findings) -> None:
        self.lesson.learn(findings)
        if self.lesson.screen != self.stage.showing:
            self._refresh()

    def _refresh(self) -> None:
        lesson, screen = self.lesson, self.lesson.screen
        self.headline.setText(screen.headline)
        self.text.setText(screen.text)
        self.aside.setText(screen.aside)
        self.setAccessibleDescription(f"{screen.headline}\n{screen.text}")
        self.onward.setText(tr("Finish") if lesson.at_end else screen.onward or tr("Next"))
        if lesson.at_start and self.back.hasFocus():
            self.setFocus()
        self.back.setEnabled(not lesson.at_start)
        self.again.setVisible(screen.redealable)
        for index, step in enumerate(self.steps):
            step.setChecked(index == lesson.step)
        if not (screen.playing and appearance().motion):
            self.beat.stop()
        elif not self.beat.isActive():
            self.beat.start()
        sizes = Sizes.of(self.window().size())
        self._arrange(sizes, redealable=screen.redealable)
        self.stage.show_screen(screen, lesson.guess, sizes)
        self.update()

    def _arrange(self, sizes: Sizes, *, redealable: bool) -> None:
        """By hand, since a layout would make the window grow to suit the text."""
        unit, whole = sizes.unit, QRectF(self.rect())
        control = min(sizes.text, 1.15 * unit)
        self._header, body = cut_top(whole, 2 * control)
        body.adjust(1.2 * unit, 0.4 * unit, -1.2 * unit, -0.5 * unit)
        words, body = cut_top(body, 5.4 * sizes.text, 0.6 * unit)
        picture, footer = cut_bottom(body, 2.2 * control, 0.6 * unit)

        strip = self._header.adjusted(1.2 * unit, 0, -1.2 * unit, -1)
        *steps, _, restart, leave = across(strip, [*[6] * len(STEPS), 3, 7.5, 4.5])
        tabs = dict(
            zip((*self.steps, self.restart, self.leave), (*steps, restart, leave), strict=True)
        )
        place_buttons(tabs, 0.88 * control)
        headline, text = down(words, (2.3, 3.1))
        place_label(self.headline, headline, 1.8 * sizes.text, bold=True)
        place_label(self.text, text, 1.25 * sizes.text)
        self.stage.setGeometry(picture.toRect())
        back, aside, onward = across(footer, (6, 32, 12), unit / 2)
        if redealable:
            aside, again = across(aside, (23, 9), unit / 2)
            place_buttons({self.again: again}, control)
        place_buttons({self.back: back}, control)
        place_buttons({self.onward: onward}, control, bold=True)
        place_label(self.aside, aside, control)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Under each step's name, a dash for each of its screens, filled in once it is reached."""
        reached = self.lesson.step, self.lesson.part
        with QPainter(self) as painter:
            painter.fillRect(self._header, QColor(colours().panel))
            for index, (step, tab) in enumerate(zip(STEPS, self.steps, strict=True)):
                thickness = max(3, round(self._header.height() / 10))
                _, line = cut_bottom(QRectF(tab.geometry()).adjusted(0, 0, 0, 1), thickness)
                line.adjust(2 * thickness, 0, -2 * thickness, 0)
                for part, dash in enumerate(across(line, [1] * len(step.screens), thickness / 2)):
                    colour = colours().link if (index, part) <= reached else colours().line
                    painter.fillRect(dash, QColor(colour))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A button would spend an arrow on moving the focus."""
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if isinstance(event, QKeyEvent) and pressed and event.key() in _ARROWS:
            self.keyPressEvent(event)
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if event.modifiers() & _SHORTCUT:
            event.ignore()
        elif key == _Key.Key_Escape:
            self.closed.emit()
        elif key in _MOVES:
            self._go(Lesson.move, _MOVES[key])
        elif (option := key - _Key.Key_A) in range(len(LETTERS)):
            self._do(Lesson.choose, option)
        elif (step := key - _Key.Key_1) in range(len(STEPS)):
            self._go(Lesson.go_to, step)
        else:
            event.ignore()
