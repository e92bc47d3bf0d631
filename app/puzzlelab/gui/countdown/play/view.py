"""The Play view: matches of rounds against the clock, with a coach and a history."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import Any, ClassVar

from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import phrase, tr
from puzzlelab.countdown.play import progress
from puzzlelab.countdown.play.attempt import Attempt, Phase
from puzzlelab.countdown.play.match import Match, Mode
from puzzlelab.countdown.play.matches import Matches, outdated
from puzzlelab.countdown.play.rounds import prepare_round
from puzzlelab.countdown.play.working import Working
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.countdown.reports import rounds_report
from puzzlelab.gui import export
from puzzlelab.gui.countdown.play.area import PlayingArea
from puzzlelab.gui.countdown.play.coaching import Coaching
from puzzlelab.gui.countdown.play.dealer import Dealer
from puzzlelab.gui.countdown.play.setup import RoundSetup
from puzzlelab.gui.progress.pages import ProgressPages
from puzzlelab.gui.progress.recording import play_history, record
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import View
from puzzlelab.gui.widgets.layouts import column


class PlayView(View):
    keys: ClassVar = {
        phrase("Ctrl+Enter"): phrase("Start, declare, hand in, or go on"),
        phrase("Tab, Space"): phrase("Pick tiles and operators"),
    }

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.today: Callable[[], date] = date.today
        self.area = PlayingArea(self)
        self.stage, self.desk = self.area.stage, self.area.desk
        self.pages = ProgressPages(
            self, progress.GAME, self.area, lambda kept: progress.progress_of(kept, self.today())
        )
        self.setup = RoundSetup(settings, self.pages.button)
        self.matches = Matches(self.setup.chosen)
        self.dealer, self.coach = Dealer(self), Coaching(self)
        self.arrange(column(self.setup, (self.pages, 1)), self.area.first)
        self.backstage += [self.setup, self.desk.seed]
        self._connect()
        self._turn_to(Mode.FREE)

    def _connect(self) -> None:
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self.area).activated.connect(self.go_on)
        self.setup.changed.connect(self._change_setup)
        self.setup.mode_chosen.connect(self._turn_to)
        self.setup.round_requested.connect(self._play_seed)
        self.setup.entry.returnPressed.connect(self._take_entry)
        self.setup.announced.connect(self.announced)
        self.setup.host_requested.connect(self._host)
        self.setup.pack_requested.connect(self.pack_requested)
        self.stage.place_clicked.connect(lambda at: self._work(lambda w: w.pick_place(at)))
        self.stage.sign_clicked.connect(lambda sign: self._work(lambda w: w.pick_sign(sign)))
        self.desk.editor.textChanged.connect(self._typed)
        self.desk.declaration.returnPressed.connect(self.go_on)
        self.area.time_ran_out.connect(self.refresh)
        self.dealer.laid_out.connect(self._laid_out)
        self.coach.answered.connect(self.refresh)
        for worker in (self.dealer, self.coach):
            worker.refused.connect(self.desk.problem.report)
        self.pages.opened.connect(self.pause_clock)
        self.pages.cleared.connect(self._forget)
        self.pages.practise.connect(self._practise)
        self.pages.replay.connect(lambda missed: self._replay(progress.puzzles_of(missed)))

    @property
    def match(self) -> Match:
        return self.matches.present

    def _turn_to(self, mode: Mode) -> None:
        self.matches.turn_to(mode, self.today())
        self.pages.show_play()
        self._arrive()

    def _arrive(self) -> None:
        """At another match, which may have no round yet."""
        self.dealer.stop()
        self.setup.choose(self.match.setup)
        if self.match.needs_round:
            self._lay_out()
        self.refresh()

    def _lay_out(self) -> None:
        """With the target hidden, to wait for Start."""
        self.dealer.deal(self.match, self.match.next_round(self.setup.seed.peek()), start=False)

    def _next_round(self) -> None:
        try:
            seed = self.setup.seed.take() if self.match.mode.draws else 0
            self.dealer.deal(self.match, self.match.next_round(seed), start=True)
        except InputError as error:
            self.setup.fold.setChecked(True)
            self._say_if_backstage(error)

    def _laid_out(self, start: bool) -> None:
        self.refresh()
        if start and self.area.isVisible():
            self.go_on()

    def _play_seed(self) -> None:
        """In practice or a match that has not begun, it is the next round's. Else in free play."""
        fresh = self.match.mode.endless or (self.match.mode.draws and not self.match.played)
        self._turn_to(self.match.mode if fresh else Mode.FREE)
        self._next_round()

    def _take_entry(self) -> None:
        try:
            self.receive(self.setup.problem.read(self.setup.entry, self.match.setup.read_puzzle))
        except InputError as error:
            self.setup.fold.setChecked(True)
            self._say_if_backstage(error)

    def _say_if_backstage(self, error: InputError) -> None:
        if self.presenting:
            self.desk.problem.report(error.shown())

    def receive(self, item: object) -> None:
        if isinstance(item, Puzzle):
            self.setup.problem.dismiss()
            self._turn_to(Mode.FREE)
            self.dealer.deal(self.match, prepare_round(item), start=True)

    def _change_setup(self) -> None:
        if self.matches.change_setup(self.setup.chosen):
            self._lay_out()
        self.refresh()

    def _practise(self, weakest: object) -> None:
        self.matches.practise(progress.practising(self.matches.usual_setup, weakest))
        self._arrive()
        if not self.match.in_mid_round:
            self._next_round()

    def _forget(self) -> None:
        self.matches.forget()
        self._arrive()

    def replay_missed(self) -> None:
        self._replay(self.match.missed)

    def _replay(self, puzzles: Sequence[Puzzle]) -> None:
        if puzzles:
            self.matches.replay(puzzles)
            self._arrive()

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
        match, attempt = self.match, self.match.attempt
        if self.dealer.running:
            self.dealer.then_start = True
        elif match.over or outdated(match, self.today()):
            self.matches.move_on(self.today())
            self._arrive()
        elif not attempt or attempt.verdict:
            self._next_round()
        else:
            if not attempt.begun:
                self.setup.seed.count_past(attempt.round.seed)
            self._do(lambda attempt: attempt.go_on(self.desk.declaration.text()))
        if self.isVisible() and self.match.phase is not Phase.DECLARING:
            (self.desk.editor if self.match.open_working else self.first).setFocus()

    def leave(self) -> None:
        """A round that has begun counts."""
        if self.match.mode.endless:
            self._next_round()
        else:
            self.match.close()
            self._arrive()
            self.first.setFocus()

    def take_hint(self) -> None:
        self.coach.ask_for_hint()
        self.refresh()

    def give_up(self) -> None:
        self._do(Attempt.give_up)
        self.first.setFocus()

    def _host(self) -> None:
        from puzzlelab.gui.countdown.hosting.cover import host

        host(self)

    def open_in_solve(self) -> None:
        self._do(lambda attempt: self.handed_over.emit("countdown/solve", attempt.round.puzzle))

    def pause_clock(self) -> None:
        self._do(Attempt.pause)

    def hideEvent(self, event: QHideEvent) -> None:
        self.pause_clock()

    def showEvent(self, event: QShowEvent) -> None:
        if outdated(self.match, self.today()):
            self._turn_to(Mode.DAILY)

    @property
    def history(self) -> Working | None:
        return None if self.pages.showing_progress else self.match.open_working

    def _record(self) -> None:
        for match, attempt in self.matches.newly_ended():
            record(self, progress.entry_of(match, attempt, play_history()))

    def refresh(self) -> None:
        self._record()
        self.coach.follow(self.match.attempt)
        self.setup.show_mode(self.match.mode, self.matches.modes)
        self.area.show_match(self.match, self.coach.debrief, self.today())
        self.desk.show_hinting(self.coach.hinting.running)
        self.first = self.area.first
        self.history_changed.emit()

    def saved(self) -> dict[str, Any]:
        return self.matches.to_json()

    def load(self, data: Mapping[str, Any]) -> None:
        loaded = Matches.from_json(data)
        self.matches.give_way_to(loaded)
        self._record()
        self.matches = loaded
        self._turn_to(self.match.mode)

    def stop(self) -> None:
        self.dealer.stop()
        self.coach.hinting.stop()

    def paste(self, text: str) -> None:
        self.setup.entry.setText(text.strip().replace("\n", " "))
        self._take_entry()

    def as_text(self) -> str:
        attempt, summary = self.match.attempt, self.area.ending.summary
        if self.match.closed and summary:
            return summary.text
        return str(attempt.round.puzzle) if attempt and attempt.phase is not Phase.READY else ""

    def exports(self) -> list[export.Export]:
        rounds = export.data(tr("Rounds"), lambda: rounds_report(self.match))
        picture = export.picture(tr("Round"), self.area.picture)
        return self.pages.exports() or [*rounds, *picture]
