"""Solve's rules, and in a corner of their own the other ways to list solutions."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QRadioButton, QVBoxLayout

from puzzlelab.common.wording import tr
from puzzlelab.countdown.puzzle import TELEVISION, Rules
from puzzlelab.countdown.solving.methods import DISTINCT, METHODS, Method
from puzzlelab.gui.countdown.house_rules import operations_switch
from puzzlelab.gui.widgets.dropdown import Dropdown
from puzzlelab.gui.widgets.labels import Text, heading
from puzzlelab.gui.widgets.layouts import column, row
from puzzlelab.gui.widgets.theme import MARGIN, em


def _explained(control: QAbstractButton, words: str) -> QVBoxLayout:
    note = Text(words, "muted", wrap=True)
    note.setContentsMargins(22, 0, 0, 0)
    control.setAccessibleDescription(words)
    return column(control, note, spacing=0)


class RuleOptions(Dropdown):
    rules_chosen = Signal(object)
    method_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__(tr("Rules"))
        self.brief = Text(role="news")
        """Any rules but television's are always on show."""
        self.operations = operations_switch()
        self.use_all, self.fractions = QCheckBox(tr("Use all")), QCheckBox(tr("Fractions"))
        self.methods = {method: QRadioButton(method.name.shown()) for method in METHODS.values()}
        rules = column(
            heading(tr("Rules"), 1.0),
            self.operations,
            _explained(self.use_all, tr("Every tile must be used.")),
            _explained(self.fractions, tr("A step may give a fraction.")),
            Text(tr("Television has neither. The 24 game has both."), "muted", wrap=True),
            None,
        )
        ways = (_explained(box, each.description.shown()) for each, box in self.methods.items())
        corner = column(heading(tr("Ways to list solutions"), 1.0), *ways)
        self.fill(row((rules, 2), (corner, 3), spacing=2 * MARGIN))
        self.operations.currentIndexChanged.connect(self._choose_rules)
        for box in (self.use_all, self.fractions):
            box.toggled.connect(self._choose_rules)
        for method, choice in self.methods.items():
            choice.toggled.connect(partial(self._choose_method, method))

    def drop(self) -> None:
        self.panel.setFixedWidth(em(36))
        super().drop()

    def _choose_rules(self) -> None:
        ticks = self.use_all.isChecked(), self.fractions.isChecked()
        self.rules_chosen.emit(Rules(*ticks, self.operations.currentData()))

    def _choose_method(self, method: Method, chosen: bool) -> None:
        if chosen:
            self.method_chosen.emit(method)

    def show_choice(self, rules: Rules, method: Method) -> None:
        self.setToolTip(method.in_brief(rules).shown())
        self.brief.setText(tr("Rules: {rules}", rules=self.toolTip()))
        self.brief.setVisible(rules != TELEVISION or method is not DISTINCT)
        with QSignalBlocker(self):
            self.methods[method].setChecked(True)
            for box, on in ((self.use_all, rules.use_all), (self.fractions, rules.fractions)):
                box.setChecked(on)
            self.operations.choose(rules.operations)
        for control in (self.operations, self.use_all):
            control.setEnabled(method.takes_rules)
        self.fractions.setEnabled(method.takes_rules and not rules.bars_a_sign)
