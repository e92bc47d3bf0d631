"""The Play view: a round against the clock."""

from contextlib import suppress
from typing import ClassVar

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from puzzlelab.common import figures
from puzzlelab.common.errors import InputError
from puzzlelab.common.text import parse_number
from puzzlelab.countdown.expression import Expression, pretty
from puzzlelab.countdown.play.attempt import Attempt, Phase, Working, total
from puzzlelab.countdown.play.rounds import Grade, Round
from puzzlelab.countdown.puzzle import LARGEST_TARGET, Puzzle
from puzzlelab.countdown.reports import rounds_report
from puzzlelab.gui import export
from puzzlelab.gui.countdown.play.setup import RoundSetup
from puzzlelab.gui.countdown.play.stage import Stage
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import View
from puzzlelab.gui.widgets.controls import (
    Problem,
    Text,
    button,
    column,
    field,
    heading,
    holder,
    panel,
    row,
)
from puzzlelab.gui.widgets.theme import MARGIN, sized

_PROMPTS = {
    Phase.READY: "Get as near to the target as you can with + − × ÷, using each tile at most once. "
    "Press Start to see it.",
    Phase.THINKING: "Click a number, an operator and another number, or type your working.",
    Phase.DECLARING: "Time is up. What number did you get?",
    Phase.SHOWING: "Now show how you made it. Take your time.",
}
_BLANK = Round(Puzzle((1,), 1), Expression((1,)), 0, Grade.ANY)
"""Stands in for the few milliseconds before the first round is drawn."""
_ACTIONS = {
    Phase.READY: "Start",
    Phase.THINKING: "Check answer",
    Phase.DECLARING: "Declare",
    Phase.SHOWING: "Check answer",
    Phase.SCORED: "Next round",
}


class PlayView(View):
    keys: ClassVar = {
        "Ctrl+Enter": "Start, declare, check the answer, or go on",
        "Tab, Space": "Pick tiles and operators",
    }

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.setup, self.stage = RoundSetup(settings), Stage()
        self.score, self.prompt = heading("", 1.15), Text(wrap=True)
        self._about = Text(role="muted")
        self.declaration = field("The number that you declare", hint="Your number")
        sized(self.declaration, 1.5, bold=True)
        self.editor = QPlainTextEdit(
            tabChangesFocus=True, placeholderText="(100 + 3) × 9\nor a step on each line"
        )
        self.editor.setAccessibleName("Your working")
        sized(self.editor, 1.45)
        self.editor.setMinimumHeight(60)
        self.problem, self.hints = Problem(), Text(wrap=True)
        sized(self.hints, 1.15)
        self.action_button = button("Start", self._act, "primary", "Ctrl+Enter")
        self.undo_button = button("Undo", self.undo)
        self.hint_button = button("Hint", self._hint, tip="One more step of the simplest solution")
        self.give_up_button = button("Give up", self._give_up)
        self.solutions_button = button("Open all solutions in Solve", self._open_in_solve)
        self._helpers = holder(row(self.undo_button, self.hint_button, self.give_up_button))
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self).activated.connect(self._act)

        self.attempts: list[Attempt] = []
        self._picked: tuple[int | None, str | None] = (None, None)
        self._phase = Phase.READY
        self._ticker = QTimer(self, interval=50)
        self._ticker.timeout.connect(self._tick)

        side = panel(
            row(self.score, None, self._about),
            self.prompt,
            self.declaration,
            (self.editor, 1),
            self.problem,
            self.hints,
            self._helpers,
            self.solutions_button,
            self.action_button,
        )
        side.setFixedWidth(24 * self.fontMetrics().height() - 30)
        self.arrange(
            column(self.setup, (row((self.stage, 1), side, spacing=MARGIN), 1)), self.action_button
        )

        self.setup.drawn.connect(self._begin)
        self.setup.worksheet_requested.connect(self.export_requested)
        self.setup.timed.toggled.connect(self._set_clock)
        self.setup.seconds.valueChanged.connect(self._set_clock)
        self.stage.place_clicked.connect(self._pick_place)
        self.stage.sign_clicked.connect(self._pick_sign)
        self.editor.textChanged.connect(self._edited)
        self.declaration.returnPressed.connect(self._act)
        self._begin(_BLANK, start=False)
        self.setup.lay_out()

    @property
    def attempt(self) -> Attempt:
        return self.attempts[-1]

    @property
    def _working(self) -> Working:
        return Working(self.attempt.round.puzzle, self.editor.toPlainText())

    def _begin(self, drawn: Round, start: bool) -> None:
        scored = [attempt for attempt in self.attempts if attempt.verdict]
        self.attempts = [*scored, Attempt(drawn, self.setup.clock_seconds)]
        self.declaration.clear()
        self.hints.clear()
        self.editor.clear()
        self._edited()
        if start:
            self._act()

    def _set_clock(self) -> None:
        if self.attempt.phase in (Phase.READY, Phase.THINKING):
            self.attempt.seconds = self.setup.clock_seconds
            self._refresh()

    def _act(self) -> None:
        """The one next thing to do."""
        attempt, phase = self.attempt, self.attempt.phase
        if phase is Phase.READY:
            attempt.clock.start()
            self._refresh()
            self.editor.setFocus()
        elif phase is Phase.SCORED:
            self.setup.draw()
        elif attempt.just_ran_out:  # this Enter was meant for the working
            self._refresh()
        elif phase is Phase.DECLARING:
            with suppress(InputError):
                number = self.problem.read(
                    self.declaration,
                    lambda text: parse_number(text, "Your number", 1, 2 * LARGEST_TARGET),
                )
                attempt.declare(number)
                self._edited()
                self.editor.setFocus()
        else:
            try:
                attempt.submit(self.editor.toPlainText())
            except InputError as error:
                self.problem.report(str(error))
            self._refresh()

    def _pick_place(self, place: int) -> None:
        left, sign = self._picked
        if left is None or sign is None or left == place:
            self._picked = (None if left == place else place, None)
            self._refresh()
            return
        try:
            self._write(self._working.with_step(left, sign, place))
        except InputError as error:
            self.problem.report(str(error))
        else:
            self._picked = (self._working.rack.latest, None)
            self._refresh()

    def _pick_sign(self, sign: str) -> None:
        left = self._working.rack.latest if self._picked[0] is None else self._picked[0]
        if left is None:
            self.problem.report("Pick a number first.")
        else:
            self._picked = (left, sign)
            self._refresh()

    def _write(self, text: str) -> None:
        """Through a cursor, so that the editor's own undo can bring anything back."""
        cursor = self.editor.textCursor()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(text)
        self.editor.setTextCursor(cursor)

    def _edited(self) -> None:
        self._picked = (None, None)
        self.problem.report(self._working.illegal or "")
        self._refresh()

    def undo(self) -> None:
        if self._picked[1]:
            self._edited()
        elif not self.editor.isReadOnly():
            self._write(self._working.without_last_step())

    def _hint(self) -> None:
        steps = [step.text(figures.exact) for step in self.attempt.hint()]
        self.hints.say("\n".join(["Hint:", *steps]) if steps else "Hint: one tile is enough.")

    def _give_up(self) -> None:
        self.attempt.give_up()
        self._refresh()

    def _open_in_solve(self) -> None:
        self.handed_over.emit("countdown/solve", self.attempt.round.puzzle)

    def _tick(self) -> None:
        self.stage.show_clock(self.attempt.seconds_left, self.attempt.seconds)
        if self.attempt.phase is not self._phase:
            self._refresh()

    def _refresh(self) -> None:
        attempt, before, rack = self.attempt, self._phase, self._working.rack
        phase = self._phase = attempt.phase
        self.setup.in_play = phase is not Phase.READY
        puzzle, writing = attempt.round.puzzle, phase in (Phase.THINKING, Phase.SHOWING)
        self.stage.show_clock(attempt.seconds_left, attempt.seconds)
        target = "?" if phase is Phase.READY else figures.integer(puzzle.target)
        picked = self._picked if writing else (None, None)
        places = puzzle.tiles if phase is Phase.SCORED else rack.places
        self.stage.show_rack(target, places, puzzle.tiles, picked, enabled=writing)
        points, best = total(self.attempts)
        self.score.setText(f"Score {points} of {best}")
        self._about.setText("" if attempt.round.seed is None else f"seed {attempt.round.seed}")
        self.action_button.setText(_ACTIONS[phase])
        self.editor.setReadOnly(not writing)
        self.declaration.setVisible(phase is Phase.DECLARING)
        self._helpers.setVisible(phase is not Phase.SCORED)
        self.solutions_button.setVisible(phase is Phase.SCORED)
        self.undo_button.setEnabled(writing)
        self.hint_button.setEnabled(writing)
        self.give_up_button.setEnabled(phase is not Phase.READY)
        if attempt.verdict:
            self._show_verdict()
        else:
            declared = "" if attempt.declared is None else f"You declared {attempt.declared}. "
            rule = (
                " Use all four; fractions are allowed." if puzzle.rules.use_all and writing else ""
            )
            self.prompt.say(declared + _PROMPTS[phase] + rule)
        if phase is Phase.THINKING and attempt.seconds:
            self._ticker.start()
        else:
            self._ticker.stop()
        if phase is Phase.DECLARING and before is not phase:
            self.declaration.setText("" if rack.value is None else str(rack.value))
            self.declaration.selectAll()
            if self.isVisible():
                self.declaration.setFocus()

    def _show_verdict(self) -> None:
        verdict, best = self.attempt.verdict, self.attempt.round
        assert verdict is not None
        self.problem.dismiss()
        self.prompt.say(
            f"{verdict.reason}\nYou score {verdict.points}.", "good" if verdict.points else "error"
        )
        title = (
            f"The best is {figures.integer(best.distance)} away:"
            if best.distance
            else "The simplest solution:"
        )
        self.hints.say(f"{title}\n{pretty(str(best.simplest))} = {best.simplest.value}")

    def stop(self) -> None:
        self.setup.drawing.stop()

    def paste(self, text: str) -> None:
        self.setup.entry.setText(" ".join(text.split()))
        self.setup.take_entry()

    def as_text(self) -> str:
        return "" if self.attempt.phase is Phase.READY else str(self.attempt.round.puzzle)

    def exports(self) -> list[export.Export]:
        rounds = export.data("Rounds", lambda: rounds_report(self.attempts))
        return [*rounds, *export.picture("Round", self.stage), self.setup.worksheet()]
