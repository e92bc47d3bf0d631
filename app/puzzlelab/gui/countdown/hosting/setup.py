"""The page on which a host names the players and chooses the rounds."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QWidget

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import ntr, tr
from puzzlelab.countdown.hosting.match import HostedMatch
from puzzlelab.countdown.hosting.players import MOST_PLAYERS, read_names
from puzzlelab.countdown.hosting.programme import GAMES, Playlist, read_playlist
from puzzlelab.countdown.hosting.scores import Scoring
from puzzlelab.countdown.play.attempt import TIME_LIMITS
from puzzlelab.countdown.play.rounds import Game, Grade
from puzzlelab.countdown.play.selection import BY_LEVEL, DRILLS, Selection
from puzzlelab.gui.shell.exporter import file_dialog
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.controls import button, choice, number_box
from puzzlelab.gui.widgets.labels import Line, Text, restyle
from puzzlelab.gui.widgets.layouts import panel, row
from puzzlelab.gui.widgets.lettering import pixel_font

_LISTED = "listed"
_SELECTIONS = (Selection(), Selection(Grade.ANY), *BY_LEVEL, *DRILLS)


class Setup(QWidget):
    changed = Signal()

    def __init__(self, match: HostedMatch, settings: Settings) -> None:
        super().__init__()
        self._match, self._settings = match, settings
        self.reading = Job(self, self._read)
        self.names = QPlainTextEdit(tabChangesFocus=True)
        self.names.setAccessibleName(tr("Players or teams"))
        self.names.setPlaceholderText(
            tr("Type or paste up to {most:n} names, one a line.", most=MOST_PLAYERS)
        )
        self.count = Text(wrap=True)
        scorings = {
            Scoring.EVERYONE.value: tr("Everyone scores 10, 7 or 5"),
            Scoring.NEAREST.value: tr("Only the nearest, as on television"),
        }
        self.scoring = choice(tr("Scoring"), scorings)
        self.rounds = choice(tr("Rounds"), {})
        self.seconds = number_box(tr("Seconds on the clock"), TIME_LIMITS[0], 0, TIME_LIMITS[-1])
        self.open_button = button(tr("Open a list of rounds…"), self._choose_file)
        self.note = Text(wrap=True)
        self.format = Text(
            tr("One round a line, target last: 25 50 75 100 3 6 952"), "muted", wrap=True
        )
        self.rescoring = Text(wrap=True)
        self.fields = self.names, self.rounds, self.seconds, self.scoring
        self._headings = players, rounds, seconds, scoring = [
            Line(each.accessibleName()) for each in self.fields
        ]
        for box in (self.scoring, self.rounds):
            box.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
        self._panels = (
            panel(players, (self.names, 1), self.count, self.rescoring),
            panel(
                *(rounds, self.rounds, row(self.open_button, None), self.note, self.format, None),
                *(seconds, row(self.seconds, None), None),
                *(scoring, self.scoring),
            ),
        )
        self.setLayout(row(*((each, 1) for each in self._panels)))

        self.fill()
        self.names.textChanged.connect(self._typed)
        self.scoring.currentIndexChanged.connect(self.seat)
        self.rounds.currentIndexChanged.connect(self._choose_rounds)
        self.seconds.valueChanged.connect(self._choose_seconds)
        self.reading.refused.connect(self._refuse_list)

    def fill(self) -> None:
        """From the match, except for names that were typed and never taken."""
        sheet, programme = self._match.sheet, self._match.programme
        playlist = programme.playlist
        with (
            QSignalBlocker(self.names),
            QSignalBlocker(self.scoring),
            QSignalBlocker(self.rounds),
            QSignalBlocker(self.seconds),
        ):
            names = self._settings.get("host_names", "") or "\n".join(sheet.players)
            if names != self.names.toPlainText():
                self.names.setPlainText(names)
            self.scoring.setCurrentIndex(self.scoring.findData(sheet.scoring.value))
            self.seconds.setValue(programme.seconds)
            self.rounds.clear()
            for each in _SELECTIONS:
                if not all(map(each.why_never, GAMES)):
                    self.rounds.addItem(each.label(Game.ONE_LARGE).shown(), each.to_json())
            if playlist:
                self.rounds.insertItem(0, playlist.name, _LISTED)
            chosen = _LISTED if playlist else programme.selection.to_json()
            self.rounds.setCurrentIndex(self.rounds.findData(chosen))
        self.note.say(playlist.summary if playlist else "", "muted")
        self.format.setVisible(not playlist or playlist.faults > 0)
        warning = tr(
            "Changing the scoring, or removing a name, rescores the rounds already played."
        )
        self.rescoring.setText(warning if sheet.declarations else "")
        self.rescoring.setVisible(bool(sheet.declarations))
        self._count_names()

    def _typed(self) -> None:
        self._settings.put("host_names", self.names.toPlainText())
        self._count_names()

    def _count_names(self) -> None:
        try:
            count = len(read_names(self.names.toPlainText()))
        except InputError as error:
            self.count.say(error.shown(), "error")
        else:
            some = ntr("{count:n} name", "{count:n} names", count)
            self.count.say(some if count else tr("With no names, no score is kept."), "muted")
        restyle(self.names, "invalid", self.count.property("role") == "error")

    def seat(self) -> bool:
        """Take the scoring, and the names if they can be read."""
        self.seconds.interpretText()
        try:
            names = read_names(self.names.toPlainText())
        except InputError:
            names = None
        else:
            self._settings.put("host_names", "")
        players = self._match.sheet.players if names is None else names
        self._match.seat(players, Scoring(self.scoring.currentData()))
        self.changed.emit()
        return names is not None

    def _choose_seconds(self, seconds: int) -> None:
        self._match.change(seconds=seconds)
        self.changed.emit()

    def _choose_rounds(self) -> None:
        if (chosen := self.rounds.currentData()) != _LISTED:
            self._match.change(selection=Selection.from_json(chosen))
            if self._match.programme.playlist:
                self.play_from(None)
            self.changed.emit()

    def _choose_file(self) -> None:
        kinds = f"{tr('Lists of rounds')} (*.txt *.csv *.tsv *.xlsx);;{tr('All files')} (*)"
        dialog = file_dialog(self, self._settings, tr("Open"), kinds)
        dialog.setFileMode(dialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.open_list(Path(name)))
        dialog.open()

    def open_list(self, path: Path) -> None:
        self.note.say(tr("Reading…"), "muted")
        self.reading.start(read_playlist(path))

    def _refuse_list(self, reason: str) -> None:
        self.note.say(reason, "error")
        self.format.show()

    def _read(self, playlist: Playlist | None) -> None:
        if playlist:
            self.play_from(playlist)

    def play_from(self, playlist: Playlist | None) -> None:
        self.seat()
        if playlist and not self._match.sheet.declarations:  # there is no score to carry on from
            self._match.start_afresh()
        self._match.play_from(playlist)
        self.fill()
        self.changed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A style sheet stops fonts from being handed down, so each part is given its own."""
        size = min(self.height() / 23, self.width() / 50)
        plain = (*self.fields, self.count, self.open_button)
        for part in (
            *plain,
            self.names.viewport(),
            self.scoring.view(),
            self.rounds.view(),
            self.seconds.lineEdit(),
        ):
            part.setFont(pixel_font(size, bold=False))
        for small in (self.note, self.format, self.rescoring):
            small.setFont(pixel_font(0.8 * size, bold=small is self.rescoring))
        for heading in self._headings:
            heading.setFont(pixel_font(1.15 * size, bold=True))
        self.seconds.setMinimumWidth(round(5 * size))
        for each in self._panels:
            if layout := each.layout():
                layout.setContentsMargins(*[round(size)] * 4)
                layout.setSpacing(round(size / 2.5))
