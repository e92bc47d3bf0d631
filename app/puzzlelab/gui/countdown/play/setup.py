"""Choosing a round: drawn from a seed, or pasted."""

from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import parse_optional_seed
from puzzlelab.countdown.notation import parse_puzzle
from puzzlelab.countdown.play.attempt import THINKING_SECONDS
from puzzlelab.countdown.play.rounds import Grade, Round, draw_round, prepare_round
from puzzlelab.countdown.puzzle import GAME_24, TELEVISION, Puzzle
from puzzlelab.countdown.search.census import LARGE_COUNTS
from puzzlelab.gui.countdown.play.worksheet import countdown_worksheet
from puzzlelab.gui.export.offers import Export
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.controls import (
    Fold,
    Problem,
    SeedField,
    Text,
    button,
    choice,
    column,
    field,
    holder,
    number_box,
    row,
)

_LEVELS = {
    Grade.ANY: "Any round",
    Grade.SOLVABLE: "Solvable",
    Grade.EASY: "Easy",
    Grade.MEDIUM: "Medium",
    Grade.HARD: "Hard",
}


class RoundSetup(QWidget):
    drawn = Signal(object, bool)
    """A round, and whether to start the clock."""
    worksheet_requested = Signal(object)

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.game = choice(
            "Tiles", {**{str(n): f"{n} large" for n in LARGE_COUNTS}, "24": "24 game"}
        )
        self.game.setCurrentIndex(1)
        self.level = choice("Level", {level.value: name for level, name in _LEVELS.items()})
        self.level.setCurrentIndex(1)
        self.new_button = button("New round", self.draw)
        self.entry = field("Your own round", hint="or paste a round: 25 50 75 100 3 6 = 952")
        self.timed = QCheckBox("Clock")
        self.timed.setChecked(True)
        self.seconds = number_box("Seconds on the clock", 5, THINKING_SECONDS, 600, " seconds")
        self.count = number_box("Rounds on a worksheet", 1, 8, 96, " rounds")
        self.problem = Problem()
        self.seed = SeedField(self.problem)
        self.drawing = Job(self, self._found)
        self._start = self.in_play = False

        worksheet = button("Worksheet…", lambda: self.worksheet_requested.emit(self.worksheet()))
        more = (Text("Seed", "muted"), self.seed, Text("A worksheet has", "muted"), self.count)
        folded = holder(row(self.timed, self.seconds, *more, None))
        self.fold = Fold("Options", folded)
        top = row(self.game, self.level, self.new_button, (self.entry, 1), worksheet, self.fold)
        self.setLayout(column(top, folded, self.problem))

        settings.keep_choice("game", self.game)
        settings.keep_choice("level", self.level)
        settings.keep_toggle("timed", self.timed)
        settings.keep_number("seconds", self.seconds)
        settings.keep_number("worksheet", self.count)
        settings.keep_text("seed", self.seed, parse_optional_seed)
        for chooser in (self.game, self.level):
            chooser.currentIndexChanged.connect(self.lay_out)
        self.seed.returnPressed.connect(self.draw)
        self.entry.returnPressed.connect(self.take_entry)

    @property
    def clock_seconds(self) -> int | None:
        return self.seconds.value() if self.timed.isChecked() else None

    @property
    def _large(self) -> int | None:
        return None if self.game.currentData() == "24" else int(self.game.currentData())

    def lay_out(self) -> None:
        """Draw with the target hidden, and wait for Start. A round in play is left alone."""
        if not self.in_play:
            self.draw(start=False)

    def draw(self, *, start: bool = True) -> None:
        try:
            seed = self.seed.take() if start else self.seed.peek()
        except InputError:
            self.fold.setChecked(True)
            return
        self._start = start
        self.drawing.start(draw_round(seed, self._large, Grade(self.level.currentData())))

    def take_entry(self) -> None:
        def parse(text: str) -> Puzzle:
            return Puzzle(*parse_puzzle(text), GAME_24 if self._large is None else TELEVISION)

        with suppress(InputError):
            puzzle = self.problem.read(self.entry, parse)
            self.problem.dismiss()
            self._start = True
            self.drawing.start(prepare_round(puzzle))

    def worksheet(self) -> Export:
        return countdown_worksheet(
            self.count.value(), self._large, Grade(self.level.currentData()), self.seed.peek()
        )

    def _found(self, found: Round | None) -> None:
        if found:
            self.drawn.emit(found, self._start)
