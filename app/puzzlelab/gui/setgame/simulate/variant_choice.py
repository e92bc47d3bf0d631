"""Chooses a variant: how many features, which rule, and how many cards on the table."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from puzzlelab.common.wording import tr
from puzzlelab.gui.widgets.controls import choice, number_box
from puzzlelab.gui.widgets.labels import Text
from puzzlelab.gui.widgets.theme import SMALL, sized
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
