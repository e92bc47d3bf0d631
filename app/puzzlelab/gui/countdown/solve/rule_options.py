"""Solve's rules, and in a corner of their own the other ways to list solutions."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QRadioButton

from puzzlelab.common.wording import tr
from puzzlelab.countdown.puzzle import TELEVISION, Rules
from puzzlelab.countdown.solving.methods import DISTINCT, METHODS, Method
from puzzlelab.gui.countdown.rule_controls import RuleControls
from puzzlelab.gui.widgets.controls import explained
from puzzlelab.gui.widgets.dropdown import Dropdown
from puzzlelab.gui.widgets.labels import Text, heading
from puzzlelab.gui.widgets.layouts import column, row
from puzzlelab.gui.widgets.theme import MARGIN, em


class RuleOptions(Dropdown):
    method_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__(tr("Rules"))
        self.brief = Text(role="news")
        """Any rules but television's are always on show."""
        self.controls = RuleControls()
        self.methods = {method: QRadioButton(method.name.shown()) for method in METHODS.values()}
        rules = column(
            heading(tr("Rules"), 1.0),
            self.controls,
            Text(tr("Television has neither. The 24 game has both."), "muted", wrap=True),
            None,
        )
        ways = (explained(box, each.description.shown()) for each, box in self.methods.items())
        corner = column(heading(tr("Ways to list solutions"), 1.0), *ways)
        self.fill(row((rules, 2), (corner, 3), spacing=2 * MARGIN))
        for method, choice in self.methods.items():
            choice.toggled.connect(partial(self._choose_method, method))

    def drop(self) -> None:
        self.panel.setFixedWidth(em(36))
        super().drop()

    def _choose_method(self, method: Method, chosen: bool) -> None:
        if chosen:
            self.method_chosen.emit(method)

    def show_choice(self, rules: Rules, method: Method) -> None:
        self.setToolTip(method.in_brief(rules).shown())
        self.brief.setText(tr("Rules: {rules}", rules=self.toolTip()))
        self.brief.setVisible(rules != TELEVISION or method is not DISTINCT)
        with QSignalBlocker(self):
            self.methods[method].setChecked(True)
        self.controls.show_rules(rules)
        self.controls.setEnabled(method.takes_rules)
