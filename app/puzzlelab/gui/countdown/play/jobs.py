"""Play's long work: drawing the next round, and asking the coach."""

from PySide6.QtCore import QObject, Signal

from puzzlelab.common.work import Work
from puzzlelab.countdown.play.attempt import Attempt
from puzzlelab.countdown.play.coach import Debrief, Hint, debrief, next_hint
from puzzlelab.countdown.play.match import Deal, Match
from puzzlelab.gui.shell.worker import Job


class RoundDealer(Job):
    laid_out = Signal(bool)
    """With whether the round is to start at once."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, self._drawn)
        self.then_start = False
        self._match: Match | None = None

    def deal(self, match: Match, work: Work[Deal | None], *, start: bool) -> None:
        self._match, self.then_start = match, start
        self.start(work)

    def _drawn(self, found: Deal | None) -> None:
        if found and self._match:
            self.stop()
            self._match.lay_out(found.round, reply=found.reply, example=found.example)
            self.laid_out.emit(self.then_start)


class CoachJobs(QObject):
    answered = Signal()
    refused = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.debrief: Debrief | None = None
        self.hinting, self._debriefing = Job(self, self._hinted), Job(self, self._debriefed)
        self._about: tuple[Attempt | None, bool] = None, False
        """The attempt, and whether it was over."""
        self._working = ""
        self.hinting.ended.connect(self.answered)
        self.hinting.refused.connect(self.refused)

    def follow(self, attempt: Attempt | None) -> None:
        """What was asked about another round is dropped, and one that is over is debriefed."""
        over = bool(attempt and attempt.verdict)
        if self._about != (attempt, over):
            self._about, self.debrief = (attempt, over), None
            self.stop()
            if attempt and over:
                self._debriefing.start(debrief(attempt.round.puzzle, attempt.working_to_coach))

    def ask_for_hint(self) -> None:
        attempt, _ = self._about
        if attempt and attempt.writing and not self.hinting.running:
            self._working = attempt.working.text
            self.hinting.start(next_hint(attempt.round.puzzle, self._working, attempt.hint))

    def stop(self) -> None:
        self._debriefing.stop()
        self.hinting.stop()

    def _hinted(self, hint: Hint | None) -> None:
        attempt, _ = self._about
        if hint and attempt:
            attempt.take_hint(hint, self._working)

    def _debriefed(self, found: Debrief | None) -> None:
        if found:
            self.debrief = found
            self.answered.emit()
