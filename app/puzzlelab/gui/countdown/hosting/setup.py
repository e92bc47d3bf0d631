"""The page on which a host names the players and chooses the rounds."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QWidget

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import ntr, tr
from puzzlelab.countdown.hosting.captions import bands
from puzzlelab.countdown.hosting.match import HostedMatch
from puzzlelab.countdown.hosting.players import MOST_PLAYERS, read_names
from puzzlelab.countdown.hosting.scores import WhoScores
from puzzlelab.countdown.play.attempt import TIME_LIMITS
from puzzlelab.countdown.rounds.source import MOST_LISTED, RoundSource
from puzzlelab.gui.countdown.picker import GamePicker
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.widgets.controls import choice, number_box
from puzzlelab.gui.widgets.labels import Line, Text, restyle
from puzzlelab.gui.widgets.layouts import panel, row
from puzzlelab.gui.widgets.lettering import pixel_font


class HostingSetup(QWidget):
    changed = Signal()

    def __init__(self, match: HostedMatch, settings: Settings) -> None:
        super().__init__()
        self._match, self._settings = match, settings
        self.names = QPlainTextEdit(tabChangesFocus=True)
        self.names.setAccessibleName(tr("Players or teams"))
        self.names.setPlaceholderText(
            tr("Type or paste up to {most:n} names, one a line.", most=MOST_PLAYERS)
        )
        self.count = Text(wrap=True)
        scorings = {
            WhoScores.EVERYONE.value: tr("Everyone who is near scores"),
            WhoScores.NEAREST.value: tr("Only the nearest, as on television"),
        }
        self.scoring = choice(tr("Scoring"), scorings)
        self.bands = Text(role="muted", wrap=True)
        self.picker = GamePicker(settings, match.source, stacked=True)
        self.picker.setAccessibleName(tr("Rounds"))
        self.length = number_box(tr("Number of rounds"), 0, 0, MOST_LISTED)
        self.length.setSpecialValueText(tr("No limit"))
        self.length.setKeyboardTracking(False)
        self.seconds = number_box(tr("Seconds on the clock"), TIME_LIMITS[0], 0, TIME_LIMITS[-1])
        self.note = Text(wrap=True)
        self.format = Text(
            tr("One round a line, target last: 25 50 75 100 3 6 952"), "muted", wrap=True
        )
        self.rescoring = Text(wrap=True)
        self.fields = self.names, self.picker.level, self.length, self.seconds, self.scoring
        self._headings = players, rounds, length, seconds, scoring = [
            Line(each.accessibleName())
            for each in (self.names, self.picker, self.length, self.seconds, self.scoring)
        ]
        self.scoring.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._panels = (
            panel(players, (self.names, 1), self.count, self.rescoring),
            panel(
                *(rounds, self.picker, self.note, self.format, None),
                *(row((length, 1), self.length), row((seconds, 1), self.seconds), None),
                *(scoring, self.scoring, self.bands),
            ),
        )
        self.setLayout(row(*((each, 1) for each in self._panels)))

        self.fill()
        self.names.textChanged.connect(self._typed)
        self.scoring.currentIndexChanged.connect(self.take_players)
        self.picker.changed.connect(self.choose_rounds)
        self.length.valueChanged.connect(self._choose_length)
        self.seconds.valueChanged.connect(self._choose_seconds)
        self.picker.refused.connect(self._refuse_list)

    def fill(self) -> None:
        """From the match, except for names that were typed and never taken."""
        sheet, source = self._match.sheet, self._match.source
        playlist = source.playlist
        with (
            QSignalBlocker(self.names),
            QSignalBlocker(self.scoring),
            QSignalBlocker(self.length),
            QSignalBlocker(self.seconds),
        ):
            names = self._settings.get("host_names", "") or "\n".join(sheet.players)
            if names != self.names.toPlainText():
                self.names.setPlainText(names)
            self.scoring.setCurrentIndex(self.scoring.findData(sheet.scoring.value))
            self.seconds.setValue(self._match.seconds)
            self.length.setValue(self._match.length or 0)
        self.picker.show_source(source)
        self.note.say(playlist.summary if playlist else source.game.description.shown(), "muted")
        self.bands.setText(bands(source))
        self.format.setVisible(bool(playlist and playlist.faults))
        warning = tr(
            "Changing the scoring, or removing a name, rescores the rounds already played."
        )
        self.rescoring.setText(warning if sheet.declarations else "")
        self.rescoring.setVisible(bool(sheet.declarations))
        self._count_names()

    @property
    def has_untaken_names(self) -> bool:
        """Typed, but not yet given to the match. They are kept across a restart."""
        return bool(self._settings.get("host_names", ""))

    def drop_untaken_names(self) -> None:
        self._settings.put("host_names", "")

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

    def take_players(self) -> bool:
        """Take the scoring, and the names if they can be read."""
        self.seconds.interpretText()
        self.length.interpretText()
        try:
            names = read_names(self.names.toPlainText())
        except InputError:
            names = None
        else:
            self.drop_untaken_names()
        players = self._match.sheet.players if names is None else names
        self._match.set_players(players, WhoScores(self.scoring.currentData()))
        self.changed.emit()
        return names is not None

    def _choose_seconds(self, seconds: int) -> None:
        self._match.set_seconds(seconds)
        self.changed.emit()

    def _choose_length(self, length: int) -> None:
        self._match.set_length(length or None)
        self.fill()
        self.changed.emit()

    @property
    def _in_play(self) -> RoundSource:
        return self._settings.get("rounds", RoundSource())

    def follow_play(self) -> None:
        """A match that has not begun takes Play's rounds, if they were chosen after its own."""
        seen = self._settings.get("host_rounds_seen", RoundSource())
        if not self._match.rounds and self._in_play != seen:
            self.choose_rounds(self._in_play)

    def choose_rounds(self, source: RoundSource) -> None:
        self._settings.put("host_rounds_seen", self._in_play)
        self._match.choose_rounds(source)
        self.fill()
        self.changed.emit()

    def _refuse_list(self, reason: str) -> None:
        self.note.say(reason, "error")
        self.format.show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A style sheet stops fonts from being handed down, so each part is given its own."""
        size = min(self.height() / 23, self.width() / 50)
        plain = (*self.fields, self.count, self.picker.game, self.picker.menu)
        for part in (
            *plain,
            self.names.viewport(),
            self.scoring.view(),
            self.picker.level.view(),
            self.length.lineEdit(),
            self.seconds.lineEdit(),
        ):
            part.setFont(pixel_font(size, bold=False))
        for small in (self.note, self.format, self.bands, self.rescoring):
            small.setFont(pixel_font(0.8 * size, bold=small is self.rescoring))
        for heading in self._headings:
            heading.setFont(pixel_font(1.15 * size, bold=True))
        for box in (self.length, self.seconds):
            box.setFixedWidth(round(7.5 * size))
        for each in self._panels:
            if layout := each.layout():
                layout.setContentsMargins(*[round(size)] * 4)
                layout.setSpacing(round(size / 2.5))
