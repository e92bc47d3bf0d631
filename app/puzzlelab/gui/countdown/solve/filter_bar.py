"""Chips that narrow the list to solutions with, or without, a tile or an operator."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from puzzlelab.countdown.expression import OPERATORS, pretty
from puzzlelab.countdown.puzzle import MOST_TILES, Tiles
from puzzlelab.countdown.search.solutions import Filter
from puzzlelab.gui.widgets.controls import Text, restyle, row
from puzzlelab.gui.widgets.theme import GAP

_NEXT_WISH = {"any": "with", "with": "without", "without": "any"}
_PREFIXES = {"any": "", "with": "✓ ", "without": "no "}
_OPERATOR_NAMES = ("addition", "subtraction", "multiplication", "division")


class Chip(QPushButton):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "chip")
        self.setAutoDefault(True)
        self.wish, self._label, self._name = "any", "", ""
        self.clicked.connect(self._cycle)

    def set_label(self, label: str, name: str) -> None:
        self._label, self._name = label, name
        self.setToolTip(f"Click for solutions with {name}, and again for those without")
        self.set_wish("any")

    def set_wish(self, wish: str) -> None:
        self.wish = wish
        self.setText(_PREFIXES[wish] + self._label)
        self.setAccessibleName(
            f"{'With or without' if wish == 'any' else wish.title()} {self._name}"
        )
        restyle(self, "wish", wish)

    def _cycle(self) -> None:
        self.set_wish(_NEXT_WISH[self.wish])
        self.changed.emit()


class FilterBar(QWidget):
    changed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.tiles = [Chip() for _ in range(MOST_TILES)]
        self.operators = {sign: Chip() for sign in OPERATORS}
        chips = row(row(*self.tiles, spacing=2), row(*self.operators.values(), spacing=2))
        self.setLayout(row(Text("Filter", "muted"), chips, spacing=GAP))
        for chip in (*self.tiles, *self.operators.values()):
            chip.changed.connect(self._announce)

    def reset(self, tiles: Tiles) -> None:
        for chip, tile in zip(self.tiles, [*tiles, *[0] * MOST_TILES], strict=False):
            chip.set_label(str(tile), f"the tile {tile}")
            chip.setVisible(bool(tile))
        for (sign, chip), name in zip(self.operators.items(), _OPERATOR_NAMES, strict=True):
            chip.set_label(pretty(sign), name)

    def _announce(self) -> None:
        def tiles(wish: str) -> frozenset[int]:
            return frozenset(place for place, chip in enumerate(self.tiles) if chip.wish == wish)

        def signs(wish: str) -> frozenset[str]:
            return frozenset(sign for sign, chip in self.operators.items() if chip.wish == wish)

        self.changed.emit(Filter(tiles("with"), tiles("without"), signs("with"), signs("without")))
