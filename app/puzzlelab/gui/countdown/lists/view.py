"""File > Open on a file of rounds: a list to play, host, print, solve or mark."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMargins, QSignalBlocker
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QPushButton,
    QWidget,
)

from puzzlelab.common.wording import tr
from puzzlelab.countdown.explain.difficulty import LEVEL_NAMES
from puzzlelab.countdown.lists.listing import (
    Grading,
    RoundList,
    RowFilter,
    RowsRead,
    read_lines,
)
from puzzlelab.countdown.lists.reader import RoundReader
from puzzlelab.countdown.play.match import LIST
from puzzlelab.countdown.play.training import GAME
from puzzlelab.countdown.puzzle import TELEVISION, Rules
from puzzlelab.countdown.rounds.source import Playlist
from puzzlelab.gui.countdown.lists.opening import RoundsOpener
from puzzlelab.gui.countdown.lists.table import RoundListView
from puzzlelab.gui.countdown.rule_controls import RuleControls
from puzzlelab.gui.shell.dialogs import warn
from puzzlelab.gui.shell.history import play_history
from puzzlelab.gui.shell.view import ListHandlers
from puzzlelab.gui.shell.worker import Job, stop_all
from puzzlelab.gui.widgets.controls import ProgressBar, button, choice
from puzzlelab.gui.widgets.dropdown import Dropdown
from puzzlelab.gui.widgets.labels import Line, Problem, Text, heading
from puzzlelab.gui.widgets.layouts import column, holder, panel, row
from puzzlelab.gui.widgets.theme import MARGIN, appearance, em

_SHOWINGS: list[RowFilter | int] = [RowFilter.ALL, *LEVEL_NAMES, RowFilter.FAULTS]
_REMEMBERED = 3000
"""Played rows are sought among so many of the latest rounds."""


def open_rounds(parent: QWidget, path: Path, handlers: ListHandlers) -> None:
    """The list appears, in place of any earlier one, once the file has given its first rows."""
    opener = RoundsOpener(parent, marks=True)
    opener.opened.connect(lambda listed: RoundsDialog(parent, listed, handlers))
    opener.refused.connect(partial(warn, parent, tr("Could not open the file")))
    for ended in (opener.opened, opener.refused, opener.cancelled):
        ended.connect(lambda *_: handlers.announce(""))
        ended.connect(opener.deleteLater)
    handlers.announce(tr("Opening {name}…", name=path.name))
    opener.open(path)


def _points_won() -> dict[str, int]:
    """By a round's text, from the last time that it was played from a list."""
    entries = reversed(play_history().latest(GAME, _REMEMBERED))
    return {each.puzzle: each.points or 0 for each in entries if each.mode == LIST}


class RulesButton(Dropdown):
    """It names the rules, and drops the controls that change them."""

    def __init__(self) -> None:
        super().__init__(tr("Rules"))
        self.controls = RuleControls()
        self.fill(column(self.controls))
        self.controls.chosen.connect(self.show_rules)

    def show_rules(self, rules: Rules) -> None:
        self.controls.show_rules(rules)
        self.setText(tr("Rules") if rules == TELEVISION else rules.in_brief().shown())


class RoundsDialog(QDialog):
    """It steps aside for a round that is opened, and an entry in the menu bar brings it back."""

    def __init__(self, parent: QWidget, listed: RoundReader, handlers: ListHandlers) -> None:
        super().__init__(parent)
        self._window, self._handlers = parent, handlers
        appearance().dress(self)
        self.setWindowTitle(listed.title)
        self.rounds = RoundList(answer_at=listed.answer_at)
        self.reading, self.answering = Job(self, self._read), Job(self, self._answered)
        self.way_back = QAction(tr("&List of rounds"), self, shortcut=QKeySequence("Ctrl+L"))
        self._appeared = False

        self.summary, self.notes = heading(""), Text(role="muted", wrap=True)
        self.problem, self.progress, self.status = Problem(), ProgressBar(), Line(role="muted")
        self.table = RoundListView(self.rounds)
        names = [tr("Every level"), *(name.shown() for name in LEVEL_NAMES.values())]
        self.showing = choice(tr("Show"), dict(enumerate([*names, tr("Rows with faults")])))
        self.marking = choice(tr("Answers to mark"), {})
        self._marking_row = holder(row(Text(tr("Mark the answers in")), self.marking))
        self.rules = RulesButton()
        self.reveal = QCheckBox(tr("Show answers"))
        self.play_button = button(
            tr("Play"),
            self._play,
            "primary",
            tr("Play these rounds as a match, from this one on (Enter)"),
        )
        self.solve_button = button(tr("Open in Solve"), self._solve)
        self.host_button = button(
            tr("Host"), self._host, tip=tr("Host these rounds for a room, from this one on")
        )
        self.print_button = button(
            tr("Print…"), self._print, tip=tr("Print these rounds, with a key")
        )
        layout = column(
            row(self.summary, None, self.rules),
            self.notes,
            self.problem,
            row(self.showing, self.reveal, self._marking_row, None, spacing=MARGIN),
            (panel(self.table), 1),
            self.progress,
            row((self.status, 1), self.print_button, *self._openers),
        )
        layout.setContentsMargins(MARGIN, MARGIN, MARGIN, MARGIN)
        self.setLayout(layout)
        self._marking_row.setVisible(bool(listed.columns))

        self.way_back.triggered.connect(self._come_forward)
        self.finished.connect(self._leave)
        self.table.chosen.connect(self._play)
        self.table.selectionModel().currentChanged.connect(self._show_state)
        self.showing.currentIndexChanged.connect(self._list_again)
        self.reveal.toggled.connect(self._reveal)
        self.marking.currentIndexChanged.connect(self._mark)
        self.rules.controls.chosen.connect(self._answer)
        self.reading.finished.connect(self._answer)
        self.reading.refused.connect(self._refused)
        self.answering.refused.connect(self.problem.report)
        self.answering.ended.connect(self._refresh)
        self.reading.start(read_lines(listed))

    @property
    def _openers(self) -> tuple[QPushButton, ...]:
        return self.host_button, self.solve_button, self.play_button

    @property
    def _place(self) -> int:
        """Of the chosen row, or -1."""
        return self.table.currentIndex().row()

    def _read(self, reading: RowsRead) -> None:
        self.rounds.take_reading(reading)
        if not self._appeared:
            self._appear()
        self._refresh()

    def _appear(self) -> None:
        for earlier in self._window.findChildren(RoundsDialog):
            if earlier is not self:
                earlier.reject()
        self._appeared = True
        self._offer_marking()
        self.rules.show_rules(self.rounds.rules)
        self._list_again()
        self._handlers.menu_bar().addAction(self.way_back)
        self._window.addAction(self.way_back)  # for its key, when a presentation hides the bar
        self._come_forward()

    def _offer_marking(self) -> None:
        names = (f"{name[:24]}…" if name[25:] else name for name in self.rounds.reading.columns)
        marked = self.rounds.answer_at
        with QSignalBlocker(self.marking):
            self.marking.addItems([tr("No column"), *names])
            self.marking.setCurrentIndex(0 if marked is None else marked + 1)

    def _come_forward(self) -> None:
        points = _points_won()
        if points != self.rounds.points:
            self.rounds.points = points
            self.table.selectRow(self.rounds.next_unplayed(max(self._place, 0)))
        self._refresh()
        if self.isHidden():  # the window may since have moved, or become a presentation
            self.setGeometry(self._window.geometry().marginsRemoved(QMargins(*[em(1.5)] * 4)))
        self.show()
        self.table.fit_columns()
        self.activateWindow()
        self.table.setFocus()

    def _refused(self, message: str) -> None:
        self.problem.report(message)
        self._answer()

    def _leave(self) -> None:
        stop_all(self)
        self._handlers.menu_bar().removeAction(self.way_back)
        self._window.removeAction(self.way_back)
        self.deleteLater()

    def _answer(self) -> None:
        rules = self.rules.controls.rules
        if self.reading.running:
            self.rounds.rules = rules
            return
        self.answering.start(self.rounds.answering(rules))
        if isinstance(self.rounds.showing, int):
            self._list_again()
        self.table.fit_columns()
        self._refresh()

    def _answered(self, found: tuple[Sequence[Grading | None], int]) -> None:
        first = self.rounds.answered
        self.rounds.answers, self.rounds.answered = found
        if self.rounds.revealed and not first:
            self.table.fit_columns()
        self.table.show_answers_from(first)
        self._refresh()

    def _list_again(self) -> None:
        self.table.rows.start_again(_SHOWINGS[self.showing.currentIndex()])
        self._refresh()

    def _reveal(self, on: bool) -> None:
        self.rounds.revealed = on
        self.table.fit_columns()
        self._refresh()

    def _mark(self, index: int) -> None:
        self.rounds.answer_at = index - 1 if index else None
        self.table.fit_columns()
        self._refresh()

    def _refresh(self) -> None:
        rounds, reading = self.rounds, self.rounds.reading
        self.table.rows.catch_up()
        if rounds.shown and not self.table.currentIndex().isValid():
            self.table.selectRow(0)
        self.summary.setText(rounds.summary)
        notes = [note.shown() for note in reading.notes]
        hidden = [at for at in sorted(reading.spoilers) if at != rounds.answer_at]
        if hidden and not rounds.revealed:
            names = [self.marking.itemText(at + 1) for at in hidden]
            notes.append(tr("Hidden, so as to give no answer away: {names:and}.", names=names))
        self.notes.setText(" ".join(notes))
        self.notes.setVisible(bool(notes))
        self.progress.setVisible(self.reading.running or self.answering.running)
        answered = rounds.answered / max(1, reading.count)
        self.progress.set_share(reading.share if self.reading.running else answered)
        self._show_state()

    def _show_state(self) -> None:
        place = self._place
        fault = self.rounds.entry(place).error if place >= 0 else None
        for opener in self._openers:
            opener.setEnabled(place >= 0 and not fault)
        self.print_button.setEnabled(self.rounds.shows_a_round)
        if fault:
            self.status.say(fault.shown(), "error")
        elif self.reading.running:
            self.status.say(tr("Reading…"), "muted")
        elif self.answering.running:
            self.status.say(tr("Working out the levels…"), "muted")
        elif place >= 0 and (marked := self.rounds.mark(place)):
            self.status.say(marked.verdict.shown(), "muted")
        else:
            self.status.say("" if self.rounds.shown else tr("There are none of those."), "muted")

    def _playlist(self, start: int) -> Playlist:
        return Playlist.from_list(self.windowTitle(), self.rounds, start)

    def _play(self) -> None:
        if self.play_button.isEnabled():
            self._step_aside()
            self._handlers.hand_over("countdown/play", self._playlist(self._place))

    def _solve(self) -> None:
        self._step_aside()
        self._handlers.hand_over("countdown/solve", self.rounds.puzzle(self._place))
        self.table.selectRow(min(self._place + 1, len(self.rounds.shown) - 1))  # for next time

    def _host(self) -> None:
        self._step_aside()
        self._handlers.host(self._playlist(self._place))

    def _print(self) -> None:
        self._step_aside()
        self._handlers.print(self._playlist(0))

    def _step_aside(self) -> None:
        self.hide()
        self._window.activateWindow()
        self._handlers.announce(tr("Ctrl+L goes back to the list"))
