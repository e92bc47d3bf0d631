"""The Play view: matches of rounds against the clock, with a coach and a history."""

from collections.abc import Callable
from datetime import date
from typing import ClassVar

from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import phrase, tr
from puzzlelab.common.work import Work
from puzzlelab.countdown.play import progress, records
from puzzlelab.countdown.play.attempt import Attempt, Phase
from puzzlelab.countdown.play.match import Match, Mode
from puzzlelab.countdown.play.matches import MatchesByMode, outdated
from puzzlelab.countdown.play.summary import rounds_report
from puzzlelab.countdown.play.training import GAME, Trainee, Trainer
from puzzlelab.countdown.play.working import Working
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.countdown.rounds.draw import Selection
from puzzlelab.countdown.rounds.round import Round
from puzzlelab.countdown.rounds.source import Playlist
from puzzlelab.gui import export
from puzzlelab.gui.countdown.play.area import PlayingArea
from puzzlelab.gui.countdown.play.jobs import CoachJobs, RoundDealer
from puzzlelab.gui.countdown.play.setup import PlayControls
from puzzlelab.gui.progress.pages import ProgressPages
from puzzlelab.gui.shell.history import play_history
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.view import View
from puzzlelab.gui.widgets.layouts import column
from puzzlelab.storage.history.progress import Progress
from puzzlelab.storage.history.store import PlayHistory


class CountdownPlayView(View):
    saved_under: ClassVar = GAME
    saved_as: ClassVar = Match.Saved
    keys: ClassVar = {
        phrase("Ctrl+Enter"): phrase("Start, declare, hand in, or go on"),
        phrase("Enter"): phrase("Hand in an exact answer"),
        phrase("Tab, Space"): phrase("Pick tiles and operators"),
    }

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.today: Callable[[], date] = date.today
        self.area = PlayingArea(self)
        self.stage, self.desk = self.area.stage, self.area.desk
        self.pages = ProgressPages(self, GAME, self.area, self._progress)
        self.setup = PlayControls(settings, self.pages.button)
        self.matches = MatchesByMode(self.setup.chosen)
        self.trainee, self.trainer = Trainee.of(play_history()), Trainer()
        self.dealer, self.coach = RoundDealer(self), CoachJobs(self)
        self.arrange(column(self.setup, (self.pages, 1)), self.area.first)
        self.backstage += [self.setup]
        self._connect()
        self._turn_to(settings.get("mode", Mode.TRAIN))

    def _connect(self) -> None:
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self.area).activated.connect(self.go_on)
        self.setup.changed.connect(self._change_setup)
        self.setup.mode_chosen.connect(self._turn_to)
        self.setup.round_requested.connect(self._play_seed)
        self.setup.entry.returnPressed.connect(self._take_entry)
        self.setup.list_chosen.connect(self._play_list)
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

    @property
    def match(self) -> Match:
        return self.matches.present

    def _progress(self, history: PlayHistory) -> Progress:
        """Of the game that is chosen. The daily round and a list choose none."""
        game = self.match.setup.source.game if self.match.draws else None
        return progress.progress_of(history, self.today(), game)

    def _turn_to(self, mode: Mode) -> None:
        self.matches.turn_to(mode, self.today())
        self.pages.show_play()
        self._arrive()

    def _arrive(self) -> None:
        """At another match, which may have no round yet."""
        self.dealer.stop()
        self._catch_up()
        self.settings.put("mode", self.match.mode)
        self.setup.choose(self.match)
        if self.match.needs_round:
            self._lay_out()
        self.refresh()

    def _lay_out(self) -> None:
        """With the target hidden, to wait for Start."""
        self._deal(self._drawing(self.setup.seed.peek()), start=False)

    def _catch_up(self) -> None:
        self.trainee = self.trainee.caught_up(play_history())

    @property
    def _seeded(self) -> bool:
        return bool(self.setup.seed.text().strip())

    def _drawing(self, seed: int) -> Work[Round | None]:
        """A seed that was typed gives everyone the same round."""
        self._catch_up()
        if self._seeded or not self.match.adapts:
            return self.match.next_round(seed)
        game = self.match.setup.source.game
        return self.trainer.next_round(self.trainee, game, seed, self.today())

    def _deal(self, work: Work[Round | None], *, start: bool) -> None:
        self.dealer.deal(self.match, self.match.deal(work, self.trainee), start=start)

    def _next_round(self) -> None:
        try:
            seed = self.setup.seed.take() if self.match.draws else 0
            self._deal(self._drawing(seed), start=True)
        except InputError as error:
            self.setup.fold.setChecked(True)
            self._say_if_backstage(error)

    def _laid_out(self, start: bool) -> None:
        self.refresh()
        example = not self._seeded and self.match.example
        if start and not example and self.area.isVisible():
            self.go_on()

    def _play_seed(self) -> None:
        """In a match that has not begun, it is the first round's. Otherwise it goes to Train."""
        fresh = self.match.draws and not self.match.played
        self._turn_to(self.match.mode if fresh else Mode.TRAIN)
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
            self._turn_to(Mode.TRAIN)
            self._deal(self.match.setup.prepare(item), start=True)
        elif isinstance(item, Playlist):
            self._play_list(item)
            self.go_on()

    def _play_list(self, playlist: Playlist) -> None:
        self.matches.play_list(playlist)
        self.pages.show_play()
        self._arrive()
        if not self.match.in_mid_round:
            self._lay_out()

    def _change_setup(self) -> None:
        if self.matches.change_setup(self.setup.chosen):
            self._lay_out()
        self.refresh()

    def _practise(self, drill: Selection) -> None:
        self.matches.practise(drill)
        self.setup.fold.setChecked(True)  # where the drill can be given up
        self._arrive()
        if not self.match.in_mid_round:
            self._next_round()

    def _forget(self) -> None:
        self.matches.forget()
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

    def hand_in_if_done(self) -> bool:
        done = bool(self.match.attempt and self.match.attempt.has_answer)
        if done:
            self.go_on()
        return done

    def leave(self) -> None:
        """A round that has begun counts."""
        self.matches.move_on(self.today())
        self._arrive()
        self.first.setFocus()

    def take_hint(self) -> None:
        self.coach.ask_for_hint()
        self.refresh()

    def give_up(self) -> None:
        self._do(Attempt.give_up)
        self.first.setFocus()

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
            play_history().record(records.entry_of(match, attempt, play_history()))
            self._catch_up()

    def refresh(self) -> None:
        self._record()
        self.coach.follow(self.match.attempt)
        self.setup.show_match(self.match)
        self.area.show_match(self.match, self.coach.debrief, self.trainee, self.today())
        self.desk.show_hinting(self.coach.hinting.running)
        self.first = self.area.first
        self.history_changed.emit()

    def saved_games(self) -> dict[str, Match.Saved]:
        return self.matches.saved()

    def load_game(self, saved: Match.Saved) -> None:
        self.matches.take_up(Match.restored(saved))
        if saved.mode is self.match.mode:
            self._turn_to(saved.mode)
        else:
            self.refresh()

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
