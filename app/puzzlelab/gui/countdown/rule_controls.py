"""The controls for a round's rules, which Solve, a list of rounds and House rules share."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from puzzlelab.common.wording import tr
from puzzlelab.countdown.expression import pretty
from puzzlelab.countdown.puzzle import OPERATIONS, Rules
from puzzlelab.gui.widgets.controls import Switch, explained, show_checked
from puzzlelab.gui.widgets.layouts import column


class RuleControls(QWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Rules"))
        signs = {each: " ".join(pretty(each)) for each in OPERATIONS}
        self.operations = Switch(tr("Operations"), signs)
        self.use_all, self.fractions = QCheckBox(tr("Use all")), QCheckBox(tr("Fractions"))
        self.setLayout(
            column(
                self.operations,
                explained(self.use_all, tr("Every tile must be used.")),
                explained(self.fractions, tr("A step may give a fraction.")),
            )
        )
        self.operations.currentIndexChanged.connect(self._choose)
        for box in (self.use_all, self.fractions):
            box.toggled.connect(self._choose)

    @property
    def rules(self) -> Rules:
        signs = self.operations.currentData()
        return Rules(self.use_all.isChecked(), self.fractions.isChecked(), signs)

    def show_rules(self, rules: Rules) -> None:
        with QSignalBlocker(self.operations):
            self.operations.choose(rules.operations)
        show_checked(self.use_all, rules.use_all)
        show_checked(self.fractions, rules.fractions)
        self.fractions.setEnabled(not rules.bars_a_sign)

    def _choose(self) -> None:
        self.show_rules(self.rules)
        self.chosen.emit(self.rules)
