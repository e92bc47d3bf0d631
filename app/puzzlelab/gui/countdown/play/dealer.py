"""Draws each match's next round, on a worker, and lays it out."""

from PySide6.QtCore import QObject, Signal

from puzzlelab.common.work import Work
from puzzlelab.countdown.play.match import Match
from puzzlelab.countdown.play.rounds import Round
from puzzlelab.gui.shell.worker import Job


class Dealer(Job):
    laid_out = Signal(bool)
    """With whether the round is to start at once."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, self._drawn)
        self.then_start = False
        self._match: Match | None = None

    def deal(self, match: Match, work: Work[Round | None], *, start: bool) -> None:
        self._match, self.then_start = match, start
        self.start(work)

    def _drawn(self, found: Round | None) -> None:
        if found and self._match:
            self.stop()
            self._match.lay_out(found)
            self.laid_out.emit(self.then_start)
