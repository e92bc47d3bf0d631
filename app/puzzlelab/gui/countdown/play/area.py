"""The playing area: the board beside the desk, or at the end of a match its summary."""

from datetime import date

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QPushButton, QStackedWidget

from puzzlelab.countdown.play import commentary
from puzzlelab.countdown.play.attempt import Attempt, Phase
from puzzlelab.countdown.play.coach import Debrief
from puzzlelab.countdown.play.match import Match
from puzzlelab.countdown.play.review import review_of
from puzzlelab.countdown.play.summary import summary_of
from puzzlelab.gui.countdown.play.desk import Desk, Player
from puzzlelab.gui.countdown.play.hint import HintPanel
from puzzlelab.gui.countdown.play.review import ReviewBoard
from puzzlelab.gui.countdown.play.stage import Stage
from puzzlelab.gui.countdown.play.summary import SummaryPage
from puzzlelab.gui.progress.recording import play_history
from puzzlelab.gui.widgets.layouts import column, holder, row
from puzzlelab.gui.widgets.theme import MARGIN


class PlayingArea(QStackedWidget):
    time_ran_out = Signal()

    def __init__(self, player: Player) -> None:
        super().__init__()
        self.stage, self.review, self.desk = Stage(), ReviewBoard(), Desk(player)
        self.ending = SummaryPage(player.go_on, player.replay_missed)
        self._boards = QStackedWidget()
        for board in (self.stage, self.review):
            self._boards.addWidget(board)
        self.hint = HintPanel()
        board_side = holder(column((self._boards, 1), self.hint))
        self._round = holder(row((board_side, 5), (self.desk, 3), spacing=MARGIN))
        for page in (self._round, self.ending):
            self.addWidget(page)
        self._attempt: Attempt | None = None
        self._phase = Phase.READY
        self._ticker = QTimer(self, interval=50)
        self._ticker.timeout.connect(self._tick)

    def hasHeightForWidth(self) -> bool:
        """Or a stack would insist on all the room that the hints would like."""
        return False

    @property
    def first(self) -> QPushButton:
        """The button for the one next thing to do."""
        return (self.ending if self.currentWidget() is self.ending else self.desk).action_button

    @property
    def picture(self) -> Stage | ReviewBoard:
        return self.review if self._phase is Phase.SCORED else self.stage

    def show_match(self, match: Match, debrief: Debrief | None, today: date) -> None:
        attempt, phase, history = match.attempt, match.phase, play_history()
        moved_on = attempt is self._attempt and phase is not self._phase
        self._attempt, self._phase = attempt, phase
        if attempt and phase is Phase.THINKING and attempt.seconds:
            self._ticker.start()
        else:
            self._ticker.stop()
        action = commentary.action(match, today)
        self.setCurrentWidget(self.ending if match.closed else self._round)
        if match.closed:
            self.ending.show_summary(summary_of(match, history), action)
            return
        self.desk.show_match(match, action, history)
        self.hint.show_hint(*commentary.hint_given(attempt) if attempt else ("", ""))
        self._boards.setCurrentWidget(self.picture)
        if not attempt:
            self.stage.clear()
            return
        self.stage.show_attempt(attempt)
        if phase is Phase.SCORED:
            self.review.show_review(review_of(attempt, debrief))
        if moved_on and attempt.exact:
            self.review.celebrate()
        if moved_on and phase is Phase.DECLARING:
            self.desk.ask_for_declaration(attempt.declarable)

    def _tick(self) -> None:
        if self._attempt and self._attempt.phase is self._phase:
            self.stage.show_clock(self._attempt)
        else:
            self.time_ran_out.emit()
