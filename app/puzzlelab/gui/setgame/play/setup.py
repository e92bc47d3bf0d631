"""Choosing what to play."""

from datetime import date

from PySide6.QtCore import QDate, QLocale, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QCheckBox, QLineEdit, QWidget

from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import parse_optional_seed
from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.setgame.play.racers import RacerPicker
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.shell.worker import Job
from puzzlelab.gui.widgets.controls import Fold, SeedField, Switch, button, choice, number_box
from puzzlelab.gui.widgets.labels import Line, Problem, Text
from puzzlelab.gui.widgets.layouts import column, holder, row
from puzzlelab.gui.widgets.theme import appearance
from puzzlelab.setgame.play.deals import (
    DIFFERING,
    KINDS,
    MOST_SETS,
    Deal,
    deal_daily,
    deal_puzzle,
    parse_opening,
    sprint_kind,
)
from puzzlelab.setgame.play.puzzles import DEFAULT_SETS
from puzzlelab.setgame.play.tables import differing_phrase


class PlaySetup(QWidget):
    dealt = Signal(object, bool)
    """A deal, and whether to start the clock."""
    kind_chosen = Signal()

    def __init__(
        self, settings: Settings, problem: Problem, progress_button: QWidget, layout_menu: QWidget
    ) -> None:
        super().__init__()
        self._settings, self._problem = settings, problem
        modes = {
            "game": tr("Game"),
            "race": tr("Race"),
            "sprint": tr("Sprint"),
            "puzzle": tr("Puzzle"),
            "daily": tr("Daily"),
        }
        self.mode = Switch(tr("What to play"), modes)
        self.mode.buttons["race"].setToolTip(tr("Two to four players, or against the computer"))
        self.mode.buttons["sprint"].setToolTip(tr("Take ten sets against the clock."))
        self.mode.buttons["daily"].setToolTip(tr("Today’s puzzle, the same for everyone"))
        games = {
            "game": tr("Usual cards"),
            "beginner": tr("3 features"),
            "five": tr("5 features"),
            "superset": tr("SuperSet"),
        }
        practices = {sprint_kind(count): differing_phrase(count).shown() for count in DIFFERING}
        self.kinds = {
            "game": choice(tr("Kind of game"), games),
            "sprint": choice(tr("Kind of set"), {"sprint": tr("Any sets"), **practices}),
        }
        for box in self.kinds.values():  # or, after a click, it would take the cards' letters
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.sets = number_box(tr("Sets in the puzzle"), 0, DEFAULT_SETS, MOST_SETS)
        self.racers = RacerPicker(settings)
        self.new_button = button(tr("New"), self.deal)
        self.seed = SeedField(problem)
        self.dealt_seed = Line(role="muted")
        self.layout_menu = layout_menu
        self.calls = QCheckBox(tr("Call “No set” myself"))
        self.calls.setToolTip(tr("Otherwise a table with no set gets three more cards by itself"))
        self.calls.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.making = Job(self, self._made)
        self._start = False
        self._refused = ("", "")
        """The last pasted text that was refused, and the reason."""

        sets = holder(row(Text(tr("Sets"), "muted"), self.sets))
        self._controls: dict[str, QWidget] = {**self.kinds, "puzzle": sets, "race": self.racers}
        """What each mode has to choose."""
        seeds = (Text(tr("Next seed"), "muted"), self.seed, (self.dealt_seed, 1))
        folded = holder(row(*seeds, self.calls, layout_menu))
        self.fold = Fold(tr("Options"), folded)
        chosen = (self.mode, *self._controls.values(), self.new_button)
        self.setLayout(column(row(*chosen, None, progress_button, self.fold), folded))

        self.choose(settings.get("mode", "game", KINDS.__contains__))
        settings.keep_number("sets", self.sets)
        settings.keep_toggle("call_no_set", self.calls)
        settings.keep_text("seed", self.seed, parse_optional_seed)
        self.mode.currentIndexChanged.connect(self._follow_controls)
        for box in self.kinds.values():
            box.currentIndexChanged.connect(self._follow_controls)
        self.seed.returnPressed.connect(self.deal)
        self.making.refused.connect(problem.report)
        appearance().changed.connect(self._refuse_again)

    @property
    def kind(self) -> str:
        mode = self.mode.currentData()
        return str(self.kinds[mode].currentData() if mode in self.kinds else mode)

    def choose(self, kind: str) -> None:
        """Select a kind of deal without emitting `kind_chosen`."""
        with QSignalBlocker(self):
            for mode, box in self.kinds.items():
                if (index := box.findData(kind)) >= 0:
                    box.setCurrentIndex(index)
                    kind = mode
            self.mode.choose(kind)
            self._follow_controls()

    def _follow_controls(self) -> None:
        mode = self.mode.currentData()
        for owner, control in self._controls.items():
            control.setVisible(owner == mode)
        self.calls.setEnabled(mode == "game")
        self._settings.put("mode", self.kind)
        self.kind_chosen.emit()

    def is_typing(self) -> bool:
        return isinstance(QApplication.focusWidget(), QLineEdit | QAbstractSpinBox)

    def lay_out(self) -> None:
        """Deal face down, and wait for Start."""
        self._deal(self.seed.peek(), start=False)

    def deal(self) -> None:
        try:
            seed = 0 if self.kind == "daily" else self.seed.take()
        except InputError:
            self.fold.setChecked(True)
        else:
            self._deal(seed, start=True)

    def deal_from(self, text: str) -> None:
        """Cards that cannot be played are reported, and change nothing."""
        wanted = KINDS[self.kind]
        try:
            deal = Deal.from_cards(parse_opening(text, inks().words, wanted), wanted)
        except InputError as error:
            self._refuse(text, error)
        else:
            self.show_deal(deal)
            self.dealt.emit(deal, True)

    def _refuse_again(self) -> None:
        """The reason may name a card, whose colour has another name in the other palette."""
        text, reason = self._refused
        if reason and self._problem.text() == reason:
            try:
                parse_opening(text, inks().words, KINDS[self.kind])
            except InputError as error:
                self._refuse(text, error)

    def _refuse(self, text: str, error: InputError) -> None:
        self._refused = text, error.shown()
        self._problem.report(error.shown())

    def show_deal(self, deal: Deal) -> None:
        self.making.stop()
        self._problem.dismiss()
        self.choose(deal.kind)
        self.new_button.setVisible(deal.day != date.today())  # there is only one a day
        if deal.day:
            day = QDate(deal.day.year, deal.day.month, deal.day.day)
            self.dealt_seed.setText(QLocale().toString(day, "d MMMM"))
        else:
            self.dealt_seed.setText("" if deal.seed is None else tr("seed {seed}", seed=deal.seed))

    def _deal(self, seed: int, *, start: bool) -> None:
        self._start = start
        self._problem.dismiss()
        if self.kind == "daily":
            self.making.start(deal_daily(date.today()))
        elif self.kind == "puzzle":
            self.making.start(deal_puzzle(self.sets.value(), seed))
        else:
            self._made(Deal.of_kind(self.kind, seed))

    def _made(self, deal: Deal | None) -> None:
        if deal:
            self.show_deal(deal)
            self.dealt.emit(deal, self._start)
