"""The controls for a match's setup, and for a round of the player's own."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from puzzlelab.common.seeds import parse_optional_seed
from puzzlelab.common.wording import tr
from puzzlelab.countdown.play.attempt import TIME_LIMITS
from puzzlelab.countdown.play.match import Setup
from puzzlelab.countdown.play.rounds import Game, Grade
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.widgets.controls import Fold, SeedField, button, choice, field, number_box
from puzzlelab.gui.widgets.labels import Problem, Text
from puzzlelab.gui.widgets.layouts import column, holder, row
from puzzlelab.gui.widgets.theme import MARGIN


class RoundSetup(QWidget):
    changed = Signal()
    round_requested = Signal()
    host_requested = Signal()
    pack_requested = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        grades = {
            Grade.ANY.value: tr("Any round"),
            Grade.SOLVABLE.value: tr("Solvable"),
            Grade.EASY.value: tr("Easy"),
            Grade.MEDIUM.value: tr("Medium"),
            Grade.HARD.value: tr("Hard"),
        }
        self.game = choice(tr("Tiles"), {game.value: game.label.shown() for game in Game})
        self.grade = choice(tr("Grade"), grades)
        self.new_button = button(tr("New round"), self.round_requested.emit)
        self.entry = field(tr("Your own round"), hint=tr("or paste one: 25 50 75 100 3 6 = 952"))
        self.timed = QCheckBox(tr("Seconds on the clock"))
        self.seconds = number_box(tr("Seconds on the clock"), TIME_LIMITS[0], 0, TIME_LIMITS[-1])
        self.choose(Setup())
        self.problem = Problem()
        self.seed = SeedField(self.problem)

        pack = button(tr("Class pack…"), self.pack_requested.emit)
        host = button(tr("Host…"), self.host_requested.emit, tip=tr("Run a match on a projector"))
        folded = holder(
            row(
                row(self.timed, self.seconds),
                row(Text(tr("Seed")), self.seed),
                None,
                spacing=2 * MARGIN,
            )
        )
        self.fold = Fold(tr("Options"), folded)
        top = row(self.game, self.grade, self.new_button, (self.entry, 1), host, pack, self.fold)
        self.setLayout(column(top, folded, self.problem))

        settings.keep_choice("game", self.game)
        settings.keep_choice("level", self.grade)
        settings.keep_toggle("timed", self.timed)
        settings.keep_number("seconds", self.seconds)
        settings.keep_text("seed", self.seed, parse_optional_seed)
        for signal in (
            self.game.currentIndexChanged,
            self.grade.currentIndexChanged,
            self.timed.toggled,
            self.seconds.valueChanged,
        ):
            signal.connect(self.changed)
        self.seed.returnPressed.connect(self.round_requested)

    @property
    def chosen(self) -> Setup:
        return Setup(
            Game(self.game.currentData()),
            Grade(self.grade.currentData()),
            self.timed.isChecked(),
            self.seconds.value(),
        )

    def choose(self, setup: Setup) -> None:
        with QSignalBlocker(self):
            self.game.setCurrentIndex(self.game.findData(setup.game.value))
            self.grade.setCurrentIndex(self.grade.findData(setup.grade.value))
            self.timed.setChecked(setup.timed)
            self.seconds.setValue(setup.seconds)
