"""The Progress page: bests, a plot over time, weak spots, and what to do about them."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMessageBox, QSizePolicy, QWidget

from puzzlelab.common.wording import ntr, tr
from puzzlelab.gui import export
from puzzlelab.gui.plotting.figure import Figure
from puzzlelab.gui.progress.recording import play_history, trouble_text
from puzzlelab.gui.progress.spots import Spots, shown
from puzzlelab.gui.progress.trend import trend_chart
from puzzlelab.gui.shell.dialogs import ask
from puzzlelab.gui.widgets.controls import button, menu_button
from puzzlelab.gui.widgets.labels import Line, Problem, heading
from puzzlelab.gui.widgets.layouts import column, panel, row
from puzzlelab.storage.history.file import HistoryError
from puzzlelab.storage.history.progress import Progress
from puzzlelab.storage.history.reports import history_report

_MOST_HEADLINES = 5


class ProgressPage(QWidget):
    closed = Signal()
    cleared = Signal()
    practise = Signal(object)
    replay = Signal(object)
    export_requested = Signal(object)

    def __init__(self, game: str) -> None:
        super().__init__()
        self._game = game
        self.progress: Progress | None = None
        self.problem = Problem()
        self.headlines = [(heading("", 1.9), Line(role="muted")) for _ in range(_MOST_HEADLINES)]
        self._tiles = [panel(*headline, spacing=0) for headline in self.headlines]
        self.figure, self.spots = Figure(tr("Progress over time")), Spots()
        # A stack that holds wrapped text insists on its pages' preferred height.
        self.figure.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.practise_button = button("", self._practise, "primary")
        self.replay_button = button("", self._replay)
        self.back_button = button(tr("Back to play"), self.closed.emit, tip=tr("Key: Esc"))
        saves = {each.label: partial(self.export_requested.emit, each) for each in self._data()}
        self.menu = menu_button(tr("History"), {**saves, tr("Clear…"): self._ask_to_clear})
        self.setLayout(
            column(
                self.problem,
                row(*((tile, 1) for tile in self._tiles)),
                (row((panel(self.figure), 6), (panel(self.spots), 5)), 1),
                row(self.back_button, self.menu, None, self.replay_button, self.practise_button),
            )
        )

    def show_progress(self, progress: Progress) -> None:
        self.progress = progress
        trouble = play_history().trouble
        self.problem.report(trouble_text(trouble) if trouble else "")
        for index, tile in enumerate(self._tiles):
            tile.setVisible(index < len(progress.headlines))
        for (figure, label), headline in zip(self.headlines, progress.headlines, strict=False):
            figure.setText(shown(headline.figure) or "–")
            label.setText(headline.label.shown())
        self.figure.show_chart(trend_chart(progress.trend))
        self.spots.show_spots(progress.breakdowns, progress.weakest)
        self.practise_button.setVisible(bool(progress.weakest))
        if progress.weakest:
            self.practise_button.setText(tr("Practise: {spot}", spot=progress.weakest.label))
        missed = len(progress.missed or ())
        self.replay_button.setVisible(bool(missed))
        self.replay_button.setText(
            ntr("Replay {count:n} missed round", "Replay {count:n} missed rounds", missed)
        )

    def focus_first(self) -> None:
        self.back_button.setFocus()

    def _practise(self) -> None:
        if self.progress and self.progress.weakest:
            self.practise.emit(self.progress.weakest.key)

    def _replay(self) -> None:
        if self.progress and self.progress.missed:
            self.replay.emit(self.progress.missed)

    def _data(self) -> list[export.Export]:
        return export.data(tr("History"), lambda: history_report(play_history(), self._game))

    def exports(self) -> list[export.Export]:
        chart = partial(trend_chart, self.progress.trend) if self.progress else None
        return [*self._data(), *export.plot(tr("Progress"), self.figure, chart)]

    def _ask_to_clear(self) -> None:
        question = tr(
            "Clear all your past play of this game, with its bests and its streak? "
            "This cannot be undone."
        )
        answers = {
            tr("Keep it"): (QMessageBox.ButtonRole.RejectRole, lambda: None),
            tr("Clear history"): (QMessageBox.ButtonRole.DestructiveRole, self._clear),
        }
        ask(self, tr("Clear history"), question, answers)

    def _clear(self) -> None:
        try:
            play_history().clear(self._game)
        except HistoryError as error:
            self.problem.report(error.shown())
        else:
            self.cleared.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """No letter reaches the game behind."""
        if event.key() == Qt.Key.Key_Escape:
            self.closed.emit()
