"""The top row, which chooses the mode and the rounds, and the options that fold away under it."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QPushButton, QWidget

from puzzlelab.common import figures
from puzzlelab.common.seeds import parse_optional_seed
from puzzlelab.common.wording import tr
from puzzlelab.countdown.play.attempt import TIME_LIMITS
from puzzlelab.countdown.play.match import Match, MatchSetup, Mode
from puzzlelab.countdown.play.opponent import Strength
from puzzlelab.countdown.rounds.draw import Selection
from puzzlelab.countdown.rounds.source import RoundSource
from puzzlelab.gui.countdown.picker import GamePicker
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.widgets.controls import (
    Fold,
    SeedField,
    Switch,
    choice,
    field,
    number_box,
)
from puzzlelab.gui.widgets.labels import Problem, Text
from puzzlelab.gui.widgets.layouts import column, holder, row
from puzzlelab.gui.widgets.theme import MARGIN, em

_ALONE = "alone"


class PlayControls(QWidget):
    changed = Signal()
    mode_chosen = Signal(object)
    round_requested = Signal()
    list_chosen = Signal(object)

    def __init__(self, settings: Settings, progress: QPushButton) -> None:
        super().__init__()
        self._settings = settings
        self.mode = Switch(tr("Mode"), {mode.value: mode.label.shown() for mode in Mode})
        strengths = {each.value: each.label.shown() for each in Strength}
        self.opponent = choice(tr("Opponent"), {_ALONE: tr("No opponent"), **strengths})
        self.opponent.setMinimumWidth(em(7))  # it gives way to a game with a long name
        self.rounds = Switch(tr("Rounds"), {count: figures.integer(count) for count in (5, 10)})
        self.picker = GamePicker(settings, settings.get("rounds", RoundSource()))
        self.entry = field(tr("Your own round"), hint=tr("Type or paste: 25 50 75 100 3 6 = 952"))
        self.timed = QCheckBox(tr("Seconds on the clock"))
        self.seconds = number_box(tr("Seconds on the clock"), TIME_LIMITS[0], 0, TIME_LIMITS[-1])
        self.problem = Problem()
        self.seed = SeedField(self.problem)
        self.round_seed = Text(role="muted")

        self._level = holder(row(Text(tr("Level of the rounds")), self.picker.level))
        self._length = holder(row(Text(tr("Rounds")), self.rounds))
        clock = row(self.timed, self.seconds)
        seed = row(Text(tr("Seed")), self.seed, self.round_seed)
        own = row(Text(tr("Your own round")), (self.entry, 1))
        folded = holder(
            column(
                row(self._level, self._length, clock, None, spacing=2 * MARGIN),
                row((seed, 1), (own, 2), spacing=2 * MARGIN),
            )
        )
        self.fold = Fold(tr("Options"), folded)
        top = row(self.mode, self.picker, self.opponent, None, progress, self.fold)
        self.setLayout(column(top, folded, self.problem))

        usual = MatchSetup()
        self.timed.setChecked(usual.timed)
        self.seconds.setValue(usual.seconds)
        self.opponent.setCurrentIndex(self.opponent.findData(Strength.MATCHED.value))
        settings.keep_choice("opponent", self.opponent)
        settings.keep_choice("match_length", self.rounds)
        settings.keep_toggle("timed", self.timed)
        settings.keep_number("seconds", self.seconds)
        settings.keep_text("seed", self.seed, parse_optional_seed)
        self.mode.currentIndexChanged.connect(
            lambda: self.mode_chosen.emit(Mode(self.mode.currentData()))
        )
        self.picker.changed.connect(self._picked)
        self.picker.refused.connect(self.problem.report)
        self.opponent.currentIndexChanged.connect(self.changed)
        self.rounds.currentIndexChanged.connect(self.changed)
        self.timed.toggled.connect(self.changed)
        self.seconds.valueChanged.connect(self.changed)
        self.seed.returnPressed.connect(self.round_requested)

    @property
    def chosen(self) -> MatchSetup:
        opponent = self.opponent.currentData()
        return MatchSetup(
            self.picker.source,
            self.timed.isChecked(),
            self.seconds.value(),
            self.rounds.currentData(),
            None if opponent == _ALONE else Strength(opponent),
        )

    def _picked(self, source: RoundSource) -> None:
        self.problem.dismiss()
        if source.playlist:
            self.list_chosen.emit(source.playlist)
        else:
            self._settings.put("rounds", source)
            self.changed.emit()

    def choose(self, match: Match) -> None:
        """Quietly: `changed` is for what the user does here."""
        setup = match.setup
        self.picker.show_source(setup.source)
        with QSignalBlocker(self):
            self.mode.choose(match.mode.value)
            self.timed.setChecked(setup.timed)
            self.seconds.setValue(setup.seconds)
            if match.mode is Mode.MATCH and match.draws:
                self.rounds.choose(setup.rounds)
                self.opponent.setCurrentIndex(self.opponent.findData(str(setup.opponent or _ALONE)))

    def show_match(self, match: Match) -> None:
        for control in (self.picker, self._level):
            control.setVisible(match.draws)
        for control in (self.opponent, self._length):
            control.setVisible(match.draws and match.mode is Mode.MATCH)
            control.setEnabled(match.closed or not match.played)
        unchosen = tr("Suited to you") if match.mode is Mode.TRAIN else Selection().label.shown()
        self.picker.level.setItemText(0, unchosen)
        seed = match.attempt.round.seed if match.attempt else None
        self.round_seed.setText("" if seed is None else tr("this round: {seed}", seed=seed))
