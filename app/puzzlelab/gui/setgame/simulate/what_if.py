"""What if…: the experiments to run, and how to run and show them."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QScrollArea, QWidget

from puzzlelab.common import figures
from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import parse_optional_seed
from puzzlelab.common.wording import tr
from puzzlelab.gui.widgets.controls import choice, field, number_box
from puzzlelab.gui.widgets.labels import Problem, Text
from puzzlelab.gui.widgets.layouts import column, panel, row
from puzzlelab.gui.widgets.theme import GAP, SMALL, sized
from puzzlelab.setgame.notation import parse_sizes
from puzzlelab.setgame.study.plan import parse_trials, seed_text, sizes_shown
from puzzlelab.setgame.study.plots.page import LOOKS
from puzzlelab.setgame.study.study import Study
from puzzlelab.setgame.variants import FEATURE_COUNTS, Variant


class VariantChoice(QWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        decks = {count: tr("{count} features", count=count) for count in FEATURE_COUNTS}
        self.features = choice(tr("The features that a card has"), decks)
        self.rule = choice(tr("What to look for"), {"set": tr("Set"), "superset": tr("SuperSet")})
        self.table = number_box(tr("Cards on the table"), 0, 0, 0)
        self.inputs: list[QWidget] = [self.features, self.rule, self.table]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(SMALL)
        grid.setVerticalSpacing(0)
        for place, name in enumerate((tr("Cards"), tr("Look for"), tr("Table"))):
            grid.addWidget(sized(Text(name, "muted"), 0.88), 0, place)
            grid.addWidget(self.inputs[place], 1, place)
            grid.setColumnStretch(place, int(self.inputs[place] is not self.table))
        for combo in (self.features, self.rule):
            combo.currentIndexChanged.connect(lambda: self._choose(None))
        self.table.valueChanged.connect(self._choose)

    def show_variant(self, variant: Variant) -> None:
        with QSignalBlocker(self.features), QSignalBlocker(self.rule), QSignalBlocker(self.table):
            self.features.setCurrentIndex(self.features.findData(variant.features))
            self.rule.setCurrentIndex(self.rule.findData(variant.rule))
            self.table.setRange(variant.table_sizes[0], variant.table_sizes[-1])
            self.table.setValue(variant.table)

    def _choose(self, table: int | None) -> None:
        """Another deck or rule comes with its own usual table."""
        self.chosen.emit(Variant(self.features.currentData(), self.rule.currentData(), table))


class WhatIfPanel(QScrollArea):
    changed = Signal(object, object)
    """With the plan and the plot options that the user chose."""

    def __init__(self, study: Study) -> None:
        super().__init__(widgetResizable=True)
        self._study = study
        offered = study.plan.offered
        self.variant = VariantChoice()
        self.boxes = {key: QCheckBox(offered[key].title.shown()) for key in LOOKS}
        self.trials = field(tr("Deals"))
        self.trials.setToolTip(tr("Games are played until they have met about as many layouts."))
        self.seed = field(tr("Seed"), hint=tr("new each time"))
        self.seed.setToolTip(tr("The same seed deals the same cards again."))
        self.sizes = field(tr("Deal sizes"))
        self.sizes.setToolTip(tr("How many cards a deal has, such as 12, 15 or 9-18."))
        self.pace = choice(tr("Pace"), {"watch": tr("Watch"), "full": tr("Full speed")})
        self.size_plotted = choice(tr("The layouts that are plotted"), {})
        self.source = choice(tr("Whose layouts are on the table"), {})
        self.as_chance = QCheckBox(tr("As chance of no set"))
        self.hide_answers = QCheckBox(tr("Hide answers"))
        self.hide_answers.setToolTip(tr("Let a class guess: hides exact values and marked sets."))
        self.problem = Problem()
        self._fields: dict[str, tuple[QLineEdit, Callable[[str], Any], Callable[[Any], str]]] = {
            "trials": (self.trials, parse_trials, figures.integer),
            "seed": (self.seed, parse_optional_seed, seed_text),
            "sizes": (self.sizes, self._parse_sizes, sizes_shown),
        }
        self._written: dict[str, object] = {}
        self._lay_out()
        self.show_study(study)

        for line, _, _ in self._fields.values():
            line.editingFinished.connect(self.read)
        self.variant.chosen.connect(self._vary)
        for box in self.boxes.values():
            box.toggled.connect(self._tick)
        self.pace.currentIndexChanged.connect(lambda: self._replan(pace=self.pace.currentData()))
        for name, combo in (("size", self.size_plotted), ("source", self.source)):
            combo.currentIndexChanged.connect(partial(self._look_at_choice, name, combo))
        self.as_chance.toggled.connect(lambda on: self._look(as_chance=on))
        self.hide_answers.toggled.connect(lambda on: self._look(hide_answers=on))

    def _lay_out(self) -> None:
        experiments = []
        for key, box in self.boxes.items():
            about = sized(Text(LOOKS[key].about.shown(), "muted", wrap=True), 0.88)
            about.setIndent(22)
            box.setAccessibleDescription(about.text())
            experiments.append(column(box, about, spacing=0))
        grid = QGridLayout()
        grid.setSpacing(SMALL)
        grid.setHorizontalSpacing(GAP)
        for index, widget in enumerate((self.trials, self.sizes, self.seed, self.pace)):
            line, side = divmod(index, 2)
            grid.addWidget(Text(widget.accessibleName(), "muted"), line, 2 * side)
            grid.addWidget(widget, line, 2 * side + 1)
        grid.addWidget(Text(tr("Show"), "muted"), 2, 0)
        grid.addLayout(row(self.size_plotted, (self.source, 1), spacing=SMALL), 2, 1, 1, 3)
        ticks = row(self.as_chance, None, self.hide_answers)
        parts = (self.variant, *experiments, None, grid, self.problem, ticks)
        self.setWidget(panel(*parts, spacing=2))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(tr("What if…"))

    @property
    def inputs(self) -> list[QWidget]:
        """Its controls, in tab order."""
        fields = (self.trials, self.sizes, self.seed, self.pace, self.size_plotted, self.source)
        ticks = (self.as_chance, self.hide_answers)
        return [*self.variant.inputs, *self.boxes.values(), *fields, *ticks]

    def sizeHint(self) -> QSize:
        """The whole content's height, which a scroll area would cap."""
        content = self.widget()
        return QSize(0, content.heightForWidth(self.width()) + 2 * GAP) if content else QSize()

    def show_study(self, study: Study) -> None:
        if study is not self._study:
            self._written = {}
            self.problem.dismiss()
        self._study, plan, options = study, study.plan, study.options
        # A field is rewritten only when its value changes, so that what is being typed stays.
        for name, (line, _, written) in self._fields.items():
            if name not in self._written or self._written[name] != getattr(plan, name):
                self._written[name] = getattr(plan, name)
                line.setText(written(getattr(plan, name)))
        self.variant.show_variant(plan.variant)
        ticks = {box: key in plan.ticked for key, box in self.boxes.items()}
        ticks |= {self.as_chance: options.as_chance, self.hide_answers: options.hide_answers}
        for box, on in ticks.items():
            with QSignalBlocker(box):
                box.setChecked(on)
        with QSignalBlocker(self.pace):
            self.pace.setCurrentIndex(self.pace.findData(plan.pace))
        sizes = {size: tr("{cards} cards", cards=size) for size in plan.tallied_sizes}
        _offer(self.size_plotted, sizes, options.size)
        self.size_plotted.setEnabled(options.plots_size)
        sources = {key: each.title.shown() for key, each in study.sources.items()}
        _offer(self.source, sources, study.source)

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
        self.ensureWidgetVisible(self.problem)
        return False

    def _parse_sizes(self, text: str) -> tuple[int, ...]:
        return parse_sizes(text, self._study.plan.variant.most_cards)

    def _vary(self, variant: Variant) -> None:
        self.changed.emit(self._study.plan.of_variant(variant), self._study.options)

    def _tick(self) -> None:
        self._replan(ticked=frozenset(key for key, box in self.boxes.items() if box.isChecked()))

    def _replan(self, **changes: Any) -> None:
        plan = replace(self._study.plan, **changes)
        if plan != self._study.plan:
            self.changed.emit(plan, self._study.options)

    def _look_at_choice(self, name: str, combo: QComboBox, index: int) -> None:
        self._look(**{name: combo.itemData(index)})

    def _look(self, **changes: Any) -> None:
        self.changed.emit(self._study.plan, replace(self._study.options, **changes))


def _offer(combo: QComboBox, options: Mapping[Any, str], chosen: object) -> None:
    with QSignalBlocker(combo):
        if [combo.itemData(index) for index in range(combo.count())] != list(options):
            combo.clear()
            for key, label in options.items():
                combo.addItem(label, key)
        combo.setCurrentIndex(combo.findData(chosen))
