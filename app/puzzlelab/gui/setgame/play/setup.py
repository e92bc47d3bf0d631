"""Choosing what to play, and dealing it."""

from datetime import date

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QWidget

from puzzlelab.common.errors import InputError, check_range
from puzzlelab.common.seeds import new_seed, parse_optional_seed
from puzzlelab.gui.export.offers import Export
from puzzlelab.gui.setgame.play.worksheet import set_worksheet
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.controls import (
    Fold,
    Problem,
    SeedField,
    Switch,
    Text,
    button,
    column,
    holder,
    number_box,
    row,
)
from puzzlelab.setgame.cards import FEWEST_CARDS, MOST_CARDS, Layout
from puzzlelab.setgame.play.puzzles import (
    DEFAULT_CARDS,
    DEFAULT_SETS,
    Puzzle,
    search_puzzle,
    seed_of_day,
)
from puzzlelab.setgame.play.tables import GameTable, PuzzleTable, Table

_MOST_SETS = 14
"""In 12 cards, as `set exact --cards 12` shows."""
_GOALS = {
    "game": "Take sets until the deck runs out.",
    "beginner": "The same game with the 27 solid cards only.",
    "puzzle": "Find every set. A card may be in several.",
}


class PlaySetup(QWidget):
    dealt = Signal(object, bool)
    """A table, and whether to start the clock."""
    worksheet_requested = Signal(object)

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.mode = Switch(
            "What to play", {"game": "Game", "beginner": "Beginners", "puzzle": "Puzzle"}
        )
        self.sets = number_box("Sets in the puzzle", 0, DEFAULT_SETS, _MOST_SETS, " sets")
        self.new_button = button("New", self.deal)
        self.today_button = button("Today’s puzzle", self._deal_todays)
        self.count = number_box("Puzzles on a worksheet", 1, 6, 60, " puzzles")
        self.problem = Problem()
        self.seed = SeedField(self.problem)
        self._goal, self._dealt_seed = Text(role="muted"), Text(role="muted")
        self.making = Job(self, self._made)
        self.parameters: dict[str, object] = {}
        """What is needed to deal the same again."""
        self._start = self.in_play = False

        worksheet = button("Worksheet…", lambda: self.worksheet_requested.emit(self.worksheet()))
        self._puzzle_controls = holder(row(self.sets, self.today_button, worksheet))
        folded = holder(
            row(
                Text("Seed", "muted"), self.seed, Text("A worksheet has", "muted"), self.count, None
            )
        )
        self.fold = Fold("Options", folded)
        top = row(
            self.mode,
            self.new_button,
            self._puzzle_controls,
            (self._goal, 1),
            self._dealt_seed,
            self.fold,
        )
        self._goal.setMinimumWidth(1)
        self.setLayout(column(top, folded, self.problem))

        settings.keep_choice("mode", self.mode)
        settings.keep_number("sets", self.sets)
        settings.keep_number("worksheet", self.count)
        settings.keep_text("seed", self.seed, parse_optional_seed)
        self.mode.currentIndexChanged.connect(self.lay_out)
        self.sets.valueChanged.connect(self._follow_sets)
        self.seed.returnPressed.connect(self.deal)
        self.making.refused.connect(self.problem.report)

    def is_typing(self) -> bool:
        return isinstance(QApplication.focusWidget(), QLineEdit | QAbstractSpinBox)

    def lay_out(self) -> None:
        """Deal face down, and wait for Start."""
        self.deal(start=False)

    def deal(self, *, start: bool = True, seed: int | None = None) -> None:
        mode = self._show_mode()
        try:
            seed = seed or (self.seed.take() if start else self.seed.peek())
        except InputError:
            self.fold.setChecked(True)
            return
        self.problem.dismiss()
        self.making.stop()
        self._start = start
        if mode == "puzzle":
            self.making.start(search_puzzle(DEFAULT_CARDS, self.sets.value(), seed))
        else:
            self._present(GameTable.deal(seed, beginner=mode == "beginner"), seed)

    def deal_from(self, layout: Layout) -> None:
        """Find the sets of a given layout, or play a game on from it."""
        try:
            check_range("The number of cards to play with", len(layout), FEWEST_CARDS, MOST_CARDS)
        except InputError as error:
            self.problem.report(str(error))
            return
        if self.mode.currentData() == "beginner" or len(layout) % 3:
            self.mode.choose("puzzle")
        self.making.stop()
        self.problem.dismiss()
        self._start = True
        if self.mode.currentData() == "puzzle":
            self._present(PuzzleTable(layout, ()), None)
        else:
            seed = new_seed()
            self._present(GameTable.deal(seed, opening=layout), seed)

    def worksheet(self) -> Export:
        return set_worksheet(self.count.value(), self.sets.value(), self.seed.peek())

    def _follow_sets(self) -> None:
        if not self.in_play:  # a turn of the wheel must not end a puzzle
            self.lay_out()

    def _deal_todays(self) -> None:
        self.sets.setValue(DEFAULT_SETS)  # so that everyone gets the same
        self.deal(seed=seed_of_day(date.today()))

    def _show_mode(self) -> str:
        mode: str = self.mode.currentData()
        self._puzzle_controls.setVisible(mode == "puzzle")
        self._goal.setText(_GOALS[mode])
        return mode

    def _made(self, puzzle: Puzzle | None) -> None:
        if puzzle:
            self._present(PuzzleTable(puzzle.cards, ()), puzzle.seed)

    def _present(self, table: Table, seed: int | None) -> None:
        self.parameters = {"mode": self.mode.currentData(), "seed": seed}
        self._dealt_seed.setText("" if seed is None else f"seed {seed}")
        self.dealt.emit(table, self._start)
