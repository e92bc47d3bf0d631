"""Simulate's two small menus: how a run is dealt, and what the plot shows."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QFormLayout, QLineEdit, QMenu, QPushButton, QWidget

from puzzlelab.common import figures
from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import parse_optional_seed
from puzzlelab.common.wording import tr
from puzzlelab.gui.widgets.controls import Switch, field
from puzzlelab.gui.widgets.dropdown import Dropdown
from puzzlelab.gui.widgets.labels import Problem, Text
from puzzlelab.gui.widgets.layouts import column
from puzzlelab.gui.widgets.theme import GAP, em
from puzzlelab.setgame.notation import parse_sizes
from puzzlelab.setgame.study.plan import parse_trials, seed_text, sizes_shown
from puzzlelab.setgame.study.plots.page import LOOKS
from puzzlelab.setgame.study.study import Study


class RunMenu(Dropdown):
    """The arrow beside Run."""

    replanned = Signal(object)

    def __init__(self, study: Study) -> None:
        super().__init__("")
        self.setObjectName("run_menu")
        self.setAccessibleName(tr("Deals, pace and seed"))
        self.panel.setAccessibleName(self.accessibleName())
        self.setToolTip(self.accessibleName())
        self._study = study
        self.trials = field(tr("Deals"))
        self.trials.setToolTip(tr("Games are played until they have met about as many layouts."))
        self.pace = Switch(tr("Pace"), {"watch": tr("Watch"), "full": tr("Full speed")})
        self.seed = field(tr("Seed"), hint=tr("new each time"))
        self.seed.setToolTip(tr("The same seed deals the same cards again."))
        self.sizes = field(tr("Sizes in Numbers"))
        self.sizes.setToolTip(tr("Count deals of several sizes at once, such as 12, 15 or 9-18."))
        self.seed_now = Text(role="muted")
        self.problem = Problem()
        self._fields: dict[str, tuple[QLineEdit, Callable[[str], Any], Callable[[Any], str]]] = {
            "trials": (self.trials, parse_trials, figures.integer),
            "seed": (self.seed, parse_optional_seed, seed_text),
            "sizes": (self.sizes, self._parse_sizes, sizes_shown),
        }
        self._written: dict[str, object] = {}
        form = QFormLayout()
        form.setSpacing(GAP)
        self.inputs: list[QWidget] = [self.trials, self.pace, self.seed, self.sizes]
        for part in self.inputs:
            form.addRow(Text(part.accessibleName(), "muted"), part)
        self.fill(column(form, self.seed_now, self.problem))
        self.show_study(study)

        for line, _, _ in self._fields.values():
            line.editingFinished.connect(self.read)
        self.pace.currentIndexChanged.connect(lambda: self._replan(pace=self.pace.currentData()))

    def drop(self) -> None:
        self.seed.setMinimumWidth(em(11))
        super().drop()

    def show_study(self, study: Study) -> None:
        if study is not self._study:
            self._written = {}
            self.problem.dismiss()
        self._study, plan = study, study.plan
        # A field is rewritten only when its value changes, so that what is being typed stays.
        for name, (line, _, written) in self._fields.items():
            if name not in self._written or self._written[name] != getattr(plan, name):
                self._written[name] = getattr(plan, name)
                line.setText(written(getattr(plan, name)))
        with QSignalBlocker(self.pace):
            self.pace.choose(plan.pace)
        self.seed_now.setText(tr("This run's seed is {seed}.", seed=study.run.seed))

    def read(self) -> bool:
        """Pass on what is in the fields, or say what is wrong with one."""
        with suppress(InputError):
            typed = {
                name: self.problem.read(line, parse)
                for name, (line, parse, _) in self._fields.items()
            }
            self.problem.dismiss()
            self._replan(**typed)
            return True
        self.panel.adjustSize()
        return False

    def _parse_sizes(self, text: str) -> tuple[int, ...]:
        """New sizes never leave out the one that the question is about."""
        plan, asked = self._study.plan, self._study.options.size
        sizes = parse_sizes(text, plan.variant.most_cards)
        return tuple(sorted({*sizes, *{asked}.intersection(plan.sizes)}))

    def _replan(self, **changes: Any) -> None:
        if (plan := replace(self._study.plan, **changes)) != self._study.plan:
            self.replanned.emit(plan)


class ShowMenu(QPushButton):
    """Beside the plot: its experiments, and the form of its answers."""

    replanned = Signal(object)
    looked = Signal(object)
    """With the plot options that the user chose."""
    asked = Signal(int, object)

    def __init__(self, study: Study) -> None:
        super().__init__(tr("Show"))
        self.setProperty("role", "menu")
        self.setToolTip(tr("Turn experiments on or off, or change how answers are shown"))
        self._study = study
        menu = QMenu(self)
        menu.setToolTipsVisible(True)
        self.setMenu(menu)
        self.experiments = {}
        for key, look in LOOKS.items():
            self.experiments[key] = tick = menu.addAction(study.plan.offered[key].title.shown())
            tick.setToolTip(look.about.shown())
            tick.triggered.connect(self._tick)
        menu.addSeparator()
        self.tables = menu.addMenu(tr("Games start with"))
        self.sources = menu.addMenu("")
        menu.addSeparator()
        self.as_chance = menu.addAction(tr("As chance of no set"))
        self.as_chance.triggered.connect(lambda on: self._look(as_chance=on))
        self.hide_answers = menu.addAction(tr("Hide answers"))
        self.hide_answers.setToolTip(tr("Let a class guess: hides exact values and marked sets."))
        self.hide_answers.triggered.connect(lambda on: self._look(hide_answers=on))
        for tick in (*self.experiments.values(), self.as_chance, self.hide_answers):
            tick.setCheckable(True)
        menu.aboutToShow.connect(self.fill_submenus)

    def show_study(self, study: Study) -> None:
        self._study = study
        for key, tick in self.experiments.items():
            tick.setChecked(key in study.plan.ticked)
        self.as_chance.setChecked(study.options.as_chance)
        self.hide_answers.setChecked(study.options.hide_answers)

    def fill_submenus(self) -> None:
        study = self._study
        tables = {table: tr("{cards} cards", cards=table) for table in study.tables}
        _offer(self.tables, tables, study.plan.variant.table, self._start_games_with)
        repeated = study.options.data == "repeats"
        self.sources.setTitle(tr("Samples of") if repeated else tr("Cards on the table"))
        sources = {key: each.title.shown() for key, each in study.sources.items()}
        _offer(self.sources, sources, study.source, lambda key: self._look(source=key))

    def _tick(self) -> None:
        ticked = frozenset(key for key, tick in self.experiments.items() if tick.isChecked())
        self.replanned.emit(replace(self._study.plan, ticked=ticked))

    def _start_games_with(self, table: int) -> None:
        self.asked.emit(self._study.layout_size, replace(self._study.plan.variant, table=table))

    def _look(self, **changes: Any) -> None:
        self.looked.emit(replace(self._study.options, **changes))


def _offer(
    menu: QMenu, options: Mapping[Any, str], chosen: object, choose: Callable[[Any], None]
) -> None:
    """A menu with nothing to choose between is left out."""
    menu.clear()
    group = menu.findChild(QActionGroup) or QActionGroup(menu)
    for key, label in options.items():
        action = group.addAction(menu.addAction(label))
        action.setCheckable(True)
        action.setChecked(key == chosen)
        action.triggered.connect(partial(lambda key, _=False: choose(key), key))
    menu.menuAction().setVisible(len(options) > 1)
