"""The playing area: the board beside the desk, or at the end of a match its summary."""

from collections.abc import Callable
from datetime import date

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame, QHeaderView, QPushButton, QStackedWidget

from puzzlelab.common.wording import tr
from puzzlelab.countdown.play import commentary
from puzzlelab.countdown.play.attempt import Attempt, Phase
from puzzlelab.countdown.play.coach import Debrief
from puzzlelab.countdown.play.match import Match
from puzzlelab.countdown.play.review import review_of, review_of_example
from puzzlelab.countdown.play.summary import MatchSummary, summary_of
from puzzlelab.countdown.play.training import Trainee
from puzzlelab.gui.countdown.play.board import RoundBoard
from puzzlelab.gui.countdown.play.review import ReviewBoard
from puzzlelab.gui.countdown.play.working import HintPanel, PlayActions, WorkingPanel
from puzzlelab.gui.shell.history import play_history
from puzzlelab.gui.widgets.controls import button
from puzzlelab.gui.widgets.labels import Text, heading
from puzzlelab.gui.widgets.layouts import column, holder, row
from puzzlelab.gui.widgets.screen_reader import announce
from puzzlelab.gui.widgets.tables import TextTable
from puzzlelab.gui.widgets.theme import GAP, MARGIN, em


class SummaryPage(QFrame):
    def __init__(self, go_on: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.summary: MatchSummary | None = None
        self.score, self.standing = heading("", 3.2), heading("", 1.2)
        self.standing.setWordWrap(True)
        self.facts = Text(role="muted", wrap=True)
        self.table = TextTable(tr("The rounds of the match"))
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.action_button = button("", go_on, "primary", tr("Ctrl+Enter"))
        words = column(self.standing, self.facts, spacing=0)
        layout = column(
            row(self.score, (words, 1), spacing=2 * MARGIN),
            (self.table, 1),
            row(None, self.action_button),
        )
        layout.setContentsMargins(MARGIN, GAP, MARGIN, MARGIN)
        self.setLayout(layout)

    def show_summary(self, summary: MatchSummary, action: str) -> None:
        self.summary = summary
        self.score.setText(summary.score)
        self.standing.setText(summary.standing)
        self.standing.setVisible(bool(summary.standing))
        self.facts.setText(summary.facts)
        announce(self, "\n".join((summary.score, summary.standing, summary.facts)))
        self.table.verticalHeader().setMinimumSectionSize(em(1.4))
        self.table.verticalHeader().setMaximumSectionSize(em(3.2))
        self.table.show_rows(summary.columns, summary.rows)
        self.action_button.setText(action)


class PlayingArea(QStackedWidget):
    time_ran_out = Signal()

    def __init__(self, player: PlayActions) -> None:
        super().__init__()
        self.stage, self.review, self.desk = RoundBoard(), ReviewBoard(), WorkingPanel(player)
        self.ending = SummaryPage(player.go_on)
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
    def picture(self) -> RoundBoard | ReviewBoard:
        return self.review if self._boards.currentWidget() is self.review else self.stage

    def show_match(
        self, match: Match, debrief: Debrief | None, trainee: Trainee, today: date
    ) -> None:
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
        self.desk.show_match(match, action, history, trainee)
        self.hint.show_hint(*commentary.hint_given(attempt) if attempt else ("", ""))
        example = match.example
        self._boards.setCurrentWidget(
            self.review if example or phase is Phase.SCORED else self.stage
        )
        if not attempt:
            self.stage.clear()
            return
        self.stage.show_attempt(attempt)
        if example:
            self.review.show_review(review_of_example(example))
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
