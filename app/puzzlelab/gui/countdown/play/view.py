"""The Play view: a match of rounds against the clock."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut

from puzzlelab.common import figures
from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import phrase, tr
from puzzlelab.common.work import Work
from puzzlelab.countdown.play.attempt import Attempt, Phase
from puzzlelab.countdown.play.commentary import score_line
from puzzlelab.countdown.play.match import Match
from puzzlelab.countdown.play.rounds import Round, prepare_round
from puzzlelab.countdown.play.working import Working
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.countdown.reports import rounds_report
from puzzlelab.gui import export
from puzzlelab.gui.countdown.play.desk import Desk
from puzzlelab.gui.countdown.play.setup import RoundSetup
from puzzlelab.gui.countdown.play.stage import Stage
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import View
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.layouts import column, row
from puzzlelab.gui.widgets.theme import MARGIN


class PlayView(View):
    keys: ClassVar = {
        phrase("Ctrl+Enter"): phrase("Start, declare, check the answer, or go on"),
        phrase("Tab, Space"): phrase("Pick tiles and operators"),
    }

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.setup, self.stage, self.desk = RoundSetup(settings), Stage(), Desk(self)
        self.match = Match(self.setup.chosen)
        self.drawing = Job(self, self._drawn)
        self._start_when_drawn = False
        self._phase_shown = Phase.READY
        self._ticker = QTimer(self, interval=50)
        self._ticker.timeout.connect(self._tick)

        round_in_play = row((self.stage, 5), (self.desk, 3), spacing=MARGIN)
        self.arrange(column(self.setup, (round_in_play, 1)), self.desk.action_button)
        self.backstage += [self.setup, self.desk.seed]

        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self).activated.connect(self.go_on)
        self.setup.changed.connect(self._change_setup)
        self.setup.round_requested.connect(self._next_round)
        self.setup.host_requested.connect(self._host)
        self.setup.entry.returnPressed.connect(self._take_entry)
        self.setup.pack_requested.connect(self.pack_requested)
        self.stage.place_clicked.connect(lambda at: self._work(lambda w: w.pick_place(at)))
        self.stage.sign_clicked.connect(lambda sign: self._work(lambda w: w.pick_sign(sign)))
        self.desk.editor.textChanged.connect(self._typed)
        self.desk.declaration.returnPressed.connect(self.go_on)
        self._lay_out()

    def _draw(self, work: Work[Round | None], *, start: bool) -> None:
        self._start_when_drawn = start
        self.drawing.start(work)

    def _lay_out(self) -> None:
        """With the target hidden, to wait for Start."""
        self._draw(self.match.setup.draw(self.setup.seed.peek()), start=False)

    def _next_round(self) -> None:
        try:
            self._draw(self.match.setup.draw(self.setup.seed.take()), start=True)
        except InputError as error:
            self.setup.fold.setChecked(True)
            self._say_if_backstage(error)

    def _take_entry(self) -> None:
        try:
            self.receive(self.setup.problem.read(self.setup.entry, self.match.setup.read_puzzle))
        except InputError as error:
            self._say_if_backstage(error)

    def _say_if_backstage(self, error: InputError) -> None:
        if self.presenting:
            self.desk.problem.report(error.shown())

    def receive(self, item: object) -> None:
        if isinstance(item, Puzzle):
            self.setup.problem.dismiss()
            self._draw(prepare_round(item), start=True)

    def _drawn(self, found: Round | None) -> None:
        if found:
            self.match.lay_out(found)
            if self._start_when_drawn:
                self.go_on()
            else:
                self.refresh()

    def _change_setup(self) -> None:
        if self.match.change_setup(self.setup.chosen):
            self._lay_out()
        self.refresh()

    def _do(self, move: Callable[[Attempt], object]) -> None:
        if self.match.attempt:
            try:
                move(self.match.attempt)
            except InputError as error:
                self.refresh()
                declaring = self.match.phase is Phase.DECLARING
                self.desk.problem.report(
                    error.shown(), self.desk.declaration if declaring else None
                )
            else:
                self.refresh()

    def _work(self, move: Callable[[Working], object]) -> None:
        self._do(lambda attempt: attempt.writing and move(attempt.working))

    def _typed(self) -> None:
        self._work(lambda working: working.write(self.desk.editor.toPlainText()))

    def go_on(self) -> None:
        """The one next thing to do."""
        if self.match.phase is Phase.SCORED:
            self._next_round()
            return
        self._do(lambda attempt: attempt.go_on(self.desk.declaration.text()))
        if self.match.open_working and self.isVisible():
            self.desk.editor.setFocus()

    def take_hint(self) -> None:
        self._do(Attempt.take_hint)

    def give_up(self) -> None:
        self._do(Attempt.give_up)

    def _host(self) -> None:
        from puzzlelab.gui.countdown.hosting.cover import host

        host(self)

    def open_in_solve(self) -> None:
        self._do(lambda attempt: self.handed_over.emit("countdown/solve", attempt.round.puzzle))

    @property
    def history(self) -> Working | None:
        return self.match.open_working

    def _tick(self) -> None:
        if self.match.phase is not self._phase_shown:
            self.refresh()
        elif self.match.attempt:
            self.stage.show_clock(self.match.attempt)

    def refresh(self) -> None:
        if not (attempt := self.match.attempt):
            return
        before, phase = self._phase_shown, attempt.phase
        self._phase_shown = phase
        self.stage.show_attempt(attempt)
        self.desk.show_attempt(attempt)
        self.desk.score.setText(score_line(self.match))
        illegal = attempt.working.illegal if attempt.writing else None
        self.desk.problem.report(illegal.shown() if illegal else "")
        if phase is Phase.THINKING and attempt.seconds:
            self._ticker.start()
        else:
            self._ticker.stop()
        if phase is Phase.DECLARING and before is not phase:
            self._ask_for_declaration(attempt.declarable)
        self.history_changed.emit()

    def _ask_for_declaration(self, likely: int | None) -> None:
        self.desk.declaration.setText("" if likely is None else figures.integer(likely))
        self.desk.declaration.selectAll()
        if self.isVisible():
            self.desk.declaration.setFocus()

    def saved(self) -> dict[str, Any]:
        return self.match.to_json()

    def load(self, data: Mapping[str, Any]) -> None:
        self.match = Match.from_json(data)
        self.drawing.stop()
        self.setup.choose(self.match.setup)
        if not self.match.attempt:
            self._lay_out()
        self.refresh()

    def stop(self) -> None:
        self.drawing.stop()

    def paste(self, text: str) -> None:
        self.setup.entry.setText(text.strip().replace("\n", " "))
        self._take_entry()

    def as_text(self) -> str:
        attempt = self.match.attempt
        return str(attempt.round.puzzle) if attempt and attempt.phase is not Phase.READY else ""

    def exports(self) -> list[export.Export]:
        rounds = export.data(tr("Rounds"), lambda: rounds_report(self.match))
        return [*rounds, *export.picture(tr("Round"), self.stage)]
