"""Solve's rules, and in a corner of their own the other ways to list solutions."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QRadioButton, QSizePolicy, QVBoxLayout

from puzzlelab.common.wording import tr
from puzzlelab.countdown.puzzle import Rules
from puzzlelab.countdown.solving.methods import DISTINCT, METHODS, Method
from puzzlelab.gui.countdown.solve.dropdown import Dropdown
from puzzlelab.gui.widgets.labels import Text, heading
from puzzlelab.gui.widgets.layouts import RIGHT, column, row
from puzzlelab.gui.widgets.theme import MARGIN, em


def _explained(control: QAbstractButton, words: str) -> QVBoxLayout:
    note = Text(words, "muted", wrap=True)
    note.setContentsMargins(22, 0, 0, 0)
    control.setAccessibleDescription(words)
    return column(control, note, spacing=0)


class Brief(Text):
    """The rules in force, said only where there is room for all of it."""

    def __init__(self) -> None:
        super().__init__(role="muted")
        self.setAlignment(RIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.sizeHint().width() <= self.width():
            super().paintEvent(event)


class RuleOptions(Dropdown):
    rules_chosen = Signal(object)
    method_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__(tr("Rules"))
        self.brief = Brief()
        self.use_all, self.fractions = QCheckBox(tr("Use all")), QCheckBox(tr("Fractions"))
        self.methods = {method: QRadioButton(method.name.shown()) for method in METHODS.values()}
        self.distinct, self.padded, self.chains = self.methods.values()
        rules = column(
            heading(tr("Rules"), 1.0),
            _explained(self.use_all, tr("Every tile must be used.")),
            _explained(self.fractions, tr("A step may give a fraction.")),
            Text(tr("Television has neither. The 24 game has both."), "muted", wrap=True),
            None,
        )
        ways = (_explained(box, each.description.shown()) for each, box in self.methods.items())
        corner = column(heading(tr("Ways to list solutions"), 1.0), *ways)
        self.fill(row((rules, 2), (corner, 3), spacing=2 * MARGIN))
        for box in (self.use_all, self.fractions):
            box.toggled.connect(self._choose_rules)
        for method, choice in self.methods.items():
            choice.toggled.connect(partial(self._choose_method, method))

    def drop(self) -> None:
        self.panel.setFixedWidth(em(36))
        super().drop()

    def _choose_rules(self) -> None:
        self.rules_chosen.emit(Rules(self.use_all.isChecked(), self.fractions.isChecked()))

    def _choose_method(self, method: Method, chosen: bool) -> None:
        if chosen:
            self.method_chosen.emit(method)

    def show_choice(self, rules: Rules, method: Method) -> None:
        self.brief.setText(method.in_brief(rules).shown())
        self.setToolTip(self.brief.text())
        unusual = [rules.use_all, rules.fractions] if method.takes_rules else []
        count = [*unusual, method is not DISTINCT].count(True)
        self.setText(tr("Rules ({count})", count=count) if count else tr("Rules"))
        with QSignalBlocker(self):
            self.methods[method].setChecked(True)
            for box, on in ((self.use_all, rules.use_all), (self.fractions, rules.fractions)):
                box.setChecked(on)
                box.setEnabled(method.takes_rules)
