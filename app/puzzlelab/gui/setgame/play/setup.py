"""Choosing what to play."""

from datetime import date

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QWidget

from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import parse_optional_seed
from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.controls import Fold, SeedField, Switch, button, number_box
from puzzlelab.gui.widgets.labels import Line, Problem, Text
from puzzlelab.gui.widgets.layouts import RIGHT, column, holder, row
from puzzlelab.setgame.play.deals import AIMS, MOST_SETS, Deal, Mode, deal_puzzle, parse_opening
from puzzlelab.setgame.play.puzzles import DEFAULT_SETS, seed_of_day


class PlaySetup(QWidget):
    dealt = Signal(object, bool)
    """A deal, and whether to start the clock."""
    pack_requested = Signal()

    def __init__(self, settings: Settings, problem: Problem) -> None:
        super().__init__()
        self._problem = problem
        modes = {
            "game": tr("Game"),
            "beginner": tr("3 features"),
            "five": tr("5 features"),
            "superset": tr("SuperSet"),
            "puzzle": tr("Puzzle"),
        }
        self.mode = Switch(tr("What to play"), modes)
        self.mode.buttons["beginner"].setToolTip(AIMS["beginner"].shown())
        self.sets = number_box(tr("Sets in the puzzle"), 0, DEFAULT_SETS, MOST_SETS)
        self.new_button = button(tr("New"), self.deal)
        self.today_button = button(tr("Today’s puzzle"), self._deal_todays)
        self.seed = SeedField(problem)
        self.dealt_seed = Line(role="muted")
        self.dealt_seed.setAlignment(RIGHT)
        self.making = Job(self, self._made)
        self._start = False

        pack = button(tr("Class pack…"), self.pack_requested.emit)
        self._puzzle_controls = holder(row(Text(tr("Sets"), "muted"), self.sets, self.today_button))
        folded = holder(
            row(
                Text(tr("Next seed"), "muted"),
                self.seed,
                None,
            )
        )
        self.fold = Fold(tr("Options"), folded)
        top = row(
            self.mode, self.new_button, self._puzzle_controls, (self.dealt_seed, 1), pack, self.fold
        )
        self.setLayout(column(top, folded))

        settings.keep_choice("mode", self.mode)
        settings.keep_number("sets", self.sets)
        settings.keep_text("seed", self.seed, parse_optional_seed)
        self.seed.returnPressed.connect(self.deal)
        self.making.refused.connect(problem.report)

    def is_typing(self) -> bool:
        return isinstance(QApplication.focusWidget(), QLineEdit | QAbstractSpinBox)

    def lay_out(self) -> None:
        """Deal face down, and wait for Start."""
        self._deal(self.seed.peek(), start=False)

    def deal(self) -> None:
        try:
            seed = self.seed.take()
        except InputError:
            self.fold.setChecked(True)
        else:
            self._deal(seed, start=True)

    def deal_from(self, text: str) -> None:
        """Raises InputError if these cards cannot be played."""
        wanted: Mode = self.mode.currentData()
        self.adopt(Deal.from_cards(parse_opening(text, inks().words, wanted), wanted), start=True)

    def adopt(self, deal: Deal, *, start: bool) -> None:
        """A deal that was not made here."""
        self.mode.choose(deal.mode)
        self._prepare(start=start)
        self._made(deal)

    def _deal_todays(self) -> None:
        self.sets.setValue(DEFAULT_SETS)  # so that everyone gets the same
        self._deal(seed_of_day(date.today()), start=True)

    def _deal(self, seed: int, *, start: bool) -> None:
        self._prepare(start=start)
        mode: Mode = self.mode.currentData()
        if mode == "puzzle":
            self.making.start(deal_puzzle(self.sets.value(), seed))
        else:
            self._made(Deal(mode, seed))

    def _prepare(self, *, start: bool) -> None:
        self._puzzle_controls.setVisible(self.mode.currentData() == "puzzle")
        self._problem.dismiss()
        self.making.stop()
        self._start = start

    def _made(self, deal: Deal | None) -> None:
        if deal:
            seed = "" if deal.seed is None else tr("seed {seed}", seed=deal.seed)
            self.dealt_seed.setText(seed)
            self.dealt.emit(deal, self._start)
