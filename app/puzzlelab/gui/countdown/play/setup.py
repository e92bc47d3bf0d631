"""The top row, which chooses the mode and the rounds, and the options that fold away under it."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QPushButton, QWidget

from puzzlelab.common.seeds import parse_optional_seed
from puzzlelab.common.wording import tr
from puzzlelab.countdown.play.attempt import TIME_LIMITS
from puzzlelab.countdown.play.match import Mode, Setup
from puzzlelab.countdown.play.rounds import Game, Grade
from puzzlelab.countdown.play.selection import BY_LEVEL, DRILLS, Selection
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.widgets.controls import Fold, SeedField, choice, field, menu_button, number_box
from puzzlelab.gui.widgets.labels import Problem, Text
from puzzlelab.gui.widgets.layouts import column, holder, row
from puzzlelab.gui.widgets.theme import MARGIN

_ANY_LEVEL = ""


class RoundSetup(QWidget):
    changed = Signal()
    mode_chosen = Signal(object)
    round_requested = Signal()
    announced = Signal(str)
    host_requested = Signal()
    pack_requested = Signal()

    def __init__(self, settings: Settings, progress: QPushButton) -> None:
        super().__init__()
        self._settings = settings
        self.mode = choice(tr("Mode"), {})
        self.game = choice(tr("Tiles"), {game.value: game.label.shown() for game in Game})
        levels = {each.to_json(): each.label(Game.FRENCH).shown() for each in BY_LEVEL + DRILLS}
        self.level = choice(tr("Level or drill"), {_ANY_LEVEL: "", **levels})
        self.level.setMaxVisibleItems(self.level.count())
        self.grade = choice(tr("Rounds to draw at any level"), {grade.value: "" for grade in Grade})
        self.entry = field(tr("Your own round"), hint=tr("Type or paste: 25 50 75 100 3 6 = 952"))
        self.timed = QCheckBox(tr("Seconds on the clock"))
        self.seconds = number_box(tr("Seconds on the clock"), TIME_LIMITS[0], 0, TIME_LIMITS[-1])
        self.problem = Problem()
        self.seed = SeedField(self.problem)

        self.for_class = menu_button(
            tr("Class"),
            {
                tr("Host on a projector…"): self.host_requested.emit,
                tr("Class pack…"): self.pack_requested.emit,
            },
        )
        options = (row(self.timed, self.seconds), self.grade, row(Text(tr("Seed")), self.seed))
        own = row(Text(tr("Your own round")), (self.entry, 1))
        folded = holder(column(row(*options, None, spacing=2 * MARGIN), own))
        self.fold = Fold(tr("Options"), folded)
        top = row(self.mode, self.game, self.level, None, progress, self.for_class, self.fold)
        self.setLayout(column(top, folded, self.problem))

        self._restore()
        self.mode.currentIndexChanged.connect(
            lambda: self.mode_chosen.emit(Mode(self.mode.currentData()))
        )
        self.game.currentIndexChanged.connect(self._choose_game)
        self.level.currentIndexChanged.connect(lambda: self._choose_selection(self.level))
        self.grade.currentIndexChanged.connect(lambda: self._choose_selection(self.grade))
        for signal in (self.timed.toggled, self.seconds.valueChanged):
            signal.connect(lambda: self._change(self._read()))
        self.seed.returnPressed.connect(self.round_requested)

    def _restore(self) -> None:
        self.chosen = Setup()
        self.choose(self.chosen)
        self._settings.keep_choice("game", self.game)
        self._settings.keep_choice("level", self.grade)  # as the grades were once called
        self._settings.keep_choice("selection", self.level)
        self._settings.keep_toggle("timed", self.timed)
        self._settings.keep_number("seconds", self.seconds)
        self._settings.keep_text("seed", self.seed, parse_optional_seed)
        stored = self._read()
        self.choose(stored.with_game(stored.game))

    def _read(self) -> Setup:
        return Setup(
            Game(self.game.currentData()),
            Selection.from_json(self.level.currentData() or self.grade.currentData()),
            self.timed.isChecked(),
            self.seconds.value(),
        )

    def _choose_game(self) -> None:
        self._change(self.chosen.with_game(Game(self.game.currentData())))

    def _choose_selection(self, box: QComboBox) -> None:
        selection = Selection.from_json(box.currentData() or Grade.SOLVABLE)
        self._change(self.chosen.with_selection(selection))

    def _change(self, setup: Setup) -> None:
        if self.signalsBlocked():
            return
        asked = self._read()
        if reason := asked.selection.why_never(asked.game):
            self.announced.emit(reason.shown())
        self.choose(setup)
        self.changed.emit()

    def choose(self, setup: Setup) -> None:
        self.chosen, selection = setup, setup.selection
        for index, grade in enumerate(Grade):
            self.grade.setItemText(index, Selection(grade).label(setup.game).shown())
        graded = selection.grade is not Grade.SOLVABLE
        self.level.setItemText(
            0, selection.label(setup.game).shown() if graded else tr("Any level")
        )
        with QSignalBlocker(self):
            self.game.setCurrentIndex(self.game.findData(setup.game.value))
            self.level.setCurrentIndex(max(0, self.level.findData(selection.to_json())))
            self.grade.setCurrentIndex(self.grade.findData(selection.grade.value))
            self.timed.setChecked(setup.timed)
            self.seconds.setValue(setup.seconds)

    def show_mode(self, present: Mode, modes: Sequence[Mode]) -> None:
        with QSignalBlocker(self.mode):
            if self.mode.count() != len(modes):
                self.mode.clear()
                for mode in modes:
                    self.mode.addItem(mode.label.shown(), mode.value)
            self.mode.setCurrentIndex(modes.index(present))
        for box in (self.game, self.level, self.grade):
            box.setVisible(present.draws)
