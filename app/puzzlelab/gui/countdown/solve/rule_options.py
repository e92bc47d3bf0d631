"""The Solve view's rules and options, folded away until they are wanted."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from puzzlelab.countdown.puzzle import TELEVISION, Rules
from puzzlelab.gui.shell.settings import Settings
from puzzlelab.gui.widgets.controls import Fold, button, holder, row
from puzzlelab.gui.widgets.theme import MARGIN


def _box(text: str, tip: str) -> QCheckBox:
    box = QCheckBox(text)
    box.setToolTip(tip)
    return box


class RuleOptions(QWidget):
    changed = Signal()
    game_24_chosen = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.use_all = _box("Use all", "Every tile must be used")
        self.fractions = _box("Fractions", "A step may give a fraction")
        self.padded = _box("Show padded", "Also list solutions with needless steps, such as × 1")
        self.chains = _box(
            "Chains", "Yacine Chaouche’s method: try every way to join all the tiles on one by one"
        )
        self.default_button = button(
            "Default", lambda: self.choose(TELEVISION), tip="As on television"
        )
        self.game_24_button = button(
            "24 game", self.game_24_chosen.emit, tip="Four cards, all used, make 24"
        )
        rules = holder(
            row(
                self.use_all,
                self.fractions,
                self.default_button,
                self.game_24_button,
                spacing=MARGIN,
            )
        )
        more = holder(row(self.padded, self.chains, spacing=MARGIN))
        self.rules_fold, self.options_fold = Fold("Rules", rules), Fold("Options", more)
        self.setLayout(row(None, rules, more, spacing=2 * MARGIN))
        self._boxes = {
            "use_all": self.use_all,
            "fractions": self.fractions,
            "padded": self.padded,
            "chains": self.chains,
        }
        for key, box in self._boxes.items():
            settings.keep_toggle(key, box)
            box.toggled.connect(self._toggled)
        for fold in (self.rules_fold, self.options_fold):
            fold.toggled.connect(self._show_state)
        self._show_state()

    @property
    def rules(self) -> Rules:
        return Rules(self.use_all.isChecked(), self.fractions.isChecked())

    @property
    def description(self) -> str:
        """The rules in force, in a line."""
        if self.chains.isChecked():
            return "Chains: every tile, joined on one at a time. Steps may be zero or negative."
        tiles = "using every tile once" if self.rules.use_all else "using each at most once"
        steps = (
            "Steps may give fractions."
            if self.rules.fractions
            else "Every step is a positive whole number."
        )
        return f"Combine tiles with + − × ÷, {tiles}. {steps}"

    def choose(self, rules: Rules) -> None:
        with QSignalBlocker(self):
            self.chains.setChecked(False)
            self.use_all.setChecked(rules.use_all)
            self.fractions.setChecked(rules.fractions)
        self.changed.emit()

    def _toggled(self) -> None:
        self._show_state()
        self.changed.emit()

    def _show_state(self) -> None:
        chains = self.chains.isChecked()
        self.use_all.setEnabled(not chains)
        self.fractions.setEnabled(not chains)
        self.padded.setEnabled(not chains and not self.use_all.isChecked())
        self.setHidden(not self.rules_fold.isChecked() and not self.options_fold.isChecked())
