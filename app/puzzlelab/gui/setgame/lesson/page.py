"""The lesson over the whole window: its words, its picture, and the ways of moving through it."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication

from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.lesson.drawing import TextSizes
from puzzlelab.gui.setgame.lesson.picture import LETTERS, LessonPicture
from puzzlelab.gui.shell.full_window import FullWindowPage, Key, page_button
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.boxes import across, cut_bottom, cut_top, down
from puzzlelab.gui.widgets.controls import show_checked
from puzzlelab.gui.widgets.labels import Text
from puzzlelab.gui.widgets.layouts import CENTRE
from puzzlelab.gui.widgets.lettering import place_buttons, place_label
from puzzlelab.gui.widgets.screen_reader import announce
from puzzlelab.gui.widgets.theme import appearance, colours
from puzzlelab.setgame.lesson.lesson import STEPS, Lesson
from puzzlelab.setgame.lesson.measurements import Measurements
from puzzlelab.setgame.lesson.steps.leftovers import SET_LETTERS

_BEAT_MILLISECONDS = 1300


class LessonPage(FullWindowPage):
    saved_under: ClassVar = "lesson"
    saved_as: ClassVar = Lesson.Saved

    def __init__(self, settings: Settings) -> None:
        super().__init__(tr("Lesson"), settings)
        self.lesson = Lesson()
        self._header = QRectF()

        self.headline, self.text = Text(wrap=True), Text(wrap=True)
        self.stage = LessonPicture()
        for label in (self.headline, self.text):
            label.setAlignment(CENTRE)
            label.setParent(self)
        self.stage.setParent(self)
        self.again = page_button(self, tr("Try other cards"), partial(self._do, Lesson.deal_again))
        self.finish = page_button(self, tr("Finish"), self.leave)
        self.steps = [
            page_button(
                self,
                tr("{number} {step}", number=index + 1, step=step.name),
                partial(self._go, Lesson.go_to, index),
                "step",
                checkable=True,
            )
            for index, step in enumerate(STEPS)
        ]
        self.restart = page_button(self, tr("Start again"), self._start_again, "step")
        self.keep_clicker_working()

        self.stage.card_picked.connect(partial(self._do, Lesson.pick))
        self.stage.option_chosen.connect(partial(self._do, Lesson.choose))
        self.stage.set_chosen.connect(partial(self._do, Lesson.take))
        self.stage.dots.chosen.connect(partial(self._do, Lesson.look_at))
        self.beat = QTimer(self, interval=_BEAT_MILLISECONDS)
        self.beat.timeout.connect(partial(self._do, Lesson.play_on))
        appearance().changed.connect(self.refresh)
        self.job = Job(self, self._learn)
        self.job.start(self.lesson.measuring())

    def _do(self, action: Callable[..., None], *arguments: Any) -> None:
        action(self.lesson, *arguments)
        self.refresh()
        self.history_changed.emit()

    def saved_games(self) -> dict[str, Lesson.Saved]:
        return {"": self.lesson.saved()}

    def load_game(self, saved: Lesson.Saved) -> None:
        self._begin(Lesson.restored(saved))
        self.refresh()

    def leave(self) -> None:
        """A finished lesson gives way to a new one."""
        if self.lesson.finished:
            self.lesson = Lesson()
            self.history_changed.emit()
        super().leave()

    def _begin(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.job.start(lesson.measuring())

    def _go(self, action: Callable[..., None], where: int) -> None:
        if QApplication.focusWidget() not in (self.onward, self.back, *self.steps):
            self.setFocus()
        self._do(action, where)

    def go_on(self) -> None:
        self._go(Lesson.move, 1)

    def go_back(self) -> None:
        self._go(Lesson.move, -1)

    def press_onward(self) -> None:
        """Only the button finishes: one click too many on a clicker must not end the lesson."""
        if self.lesson.at_end:
            self.leave()
        else:
            self.go_on()

    def _start_again(self) -> None:
        self._begin(Lesson())
        self._go(Lesson.go_to, 0)

    def _learn(self, measurements: Measurements) -> None:
        self.lesson.learn(measurements)
        if self.lesson.screen != self.stage.shown:
            self.refresh()

    def refresh(self) -> None:
        lesson, screen = self.lesson, self.lesson.screen
        self.headline.setText(screen.headline)
        self.text.setText(screen.text)
        self.aside.setText(screen.aside)
        found = (f"{figure.text} {figure.caption}" for figure in screen.figures)
        announce(self, "\n".join((screen.headline, screen.text, *found, screen.aside)).strip())
        self.onward.setText(tr("Finish") if lesson.at_end else screen.onward or tr("Next"))
        if lesson.at_start and self.back.hasFocus():
            self.setFocus()
        self.back.setEnabled(not lesson.at_start)
        self.again.setVisible(screen.redealable)
        self.finish.setVisible(lesson.finished and not lesson.at_end)
        for index, step in enumerate(self.steps):
            show_checked(step, index == lesson.step)
        if not (screen.playing and appearance().motion):
            self.beat.stop()
        elif not self.beat.isActive():
            self.beat.start()
        sizes = TextSizes.of(self.window().size())
        self._arrange(sizes)
        self.stage.show_screen(screen, lesson.guess, sizes)
        self.update()

    def _arrange(self, sizes: TextSizes) -> None:
        control = min(sizes.text, 1.15 * sizes.unit)
        head, body = self.arrange_frame(control, [self.restart], [self.again, self.finish])
        self._header = QRectF(0, 0, self.width(), head.bottom() + 1)
        tabs = across(head, [1] * len(STEPS))
        place_buttons(dict(zip(self.steps, tabs, strict=True)), 0.85 * control)
        words, picture = cut_top(body, 5.4 * sizes.text, 0.6 * sizes.unit)
        headline, text = down(words, (2.3, 3.1))
        place_label(self.headline, headline, 1.8 * sizes.text, bold=True)
        place_label(self.text, text, 1.25 * sizes.text)
        self.stage.setGeometry(picture.toRect())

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

    def other_key(self, key: int) -> bool:
        if (option := key - Key.Key_A) in range(len(LETTERS)):
            self._do(Lesson.choose, option)
        elif (offered := key - Key.Key_X) in range(len(SET_LETTERS)):
            self._do(Lesson.take, offered)
        elif (step := key - Key.Key_1) in range(len(STEPS)):
            self._go(Lesson.go_to, step)
        else:
            return False
        return True
