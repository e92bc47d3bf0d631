"""Narrows the solutions by technique, by a number on the way, and by tiles and operators."""

from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QFormLayout, QPushButton, QWidget

from puzzlelab.common.errors import InputError
from puzzlelab.common.numerals import parse_number
from puzzlelab.common.wording import Phrase, phrase, tr
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.expression import OPERATORS, pretty
from puzzlelab.countdown.puzzle import MOST_TILES, PRODUCT_LIMIT
from puzzlelab.countdown.search.solutions import Filter
from puzzlelab.countdown.solving.model import SolveModel
from puzzlelab.gui.countdown.badges import badge_icon
from puzzlelab.gui.widgets.controls import choice, field
from puzzlelab.gui.widgets.dropdown import Dropdown
from puzzlelab.gui.widgets.labels import Problem, Text, restyle
from puzzlelab.gui.widgets.layouts import column, row
from puzzlelab.gui.widgets.theme import em

_NEXT_WISH = {"any": "with", "with": "without", "without": "any"}
_OPERATOR_NAMES = (
    phrase("addition"),
    phrase("subtraction"),
    phrase("multiplication"),
    phrase("division"),
)


def _parse_through(text: str) -> int | None:
    return parse_number(text, phrase("The number"), 1, PRODUCT_LIMIT) if text.strip() else None


class Chip(QPushButton):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "chip")
        self.setAutoDefault(True)
        self.wish = "any"
        self.clicked.connect(self._cycle)

    def show_wish(self, label: str, name: Phrase, *, needed: bool, barred: bool) -> None:
        self.wish, text, said = (
            ("with", f"✓ {label}", tr("With {name}", name=name))
            if needed
            else ("without", tr("no {label}", label=label), tr("Without {name}", name=name))
            if barred
            else ("any", label, tr("With or without {name}", name=name))
        )
        self.setText(text)
        self.setAccessibleName(said)
        restyle(self, "wish", self.wish)

    def _cycle(self) -> None:
        self.wish = _NEXT_WISH[self.wish]
        self.changed.emit()


class FilterForm(QWidget):
    changed = Signal()

    def __init__(self, model: SolveModel) -> None:
        super().__init__()
        self._model = model
        self.technique = choice(tr("Technique"), {})
        self.through = field(tr("Goes through"), hint=tr("a number that a step gives"))
        self.through.setMinimumWidth(em(14))
        self.tiles = [Chip() for _ in range(MOST_TILES)]
        self.operators = {sign: Chip() for sign in OPERATORS}
        self.problem = Problem()
        form = QFormLayout()
        form.addRow(Text(tr("Technique")), self.technique)
        form.addRow(Text(tr("Goes through")), self.through)
        form.addRow(Text(tr("Tiles")), row(*self.tiles, None, spacing=2))
        form.addRow(Text(tr("Operators")), row(*self.operators.values(), None, spacing=2))
        note = Text(
            tr("Click a tile or operator to require it, and again to bar it."), "muted", wrap=True
        )
        self.setLayout(column(form, note, self.problem))
        self.technique.currentIndexChanged.connect(self._choose_technique)
        self.through.textEdited.connect(self._choose_through)
        for chip in (*self.tiles, *self.operators.values()):
            chip.changed.connect(self._choose_uses)

    def refresh(self) -> None:
        wanted, tiles = self._model.wanted, self._model.question.tiles
        uses, counts = wanted.uses, self._model.technique_counts
        for place, chip in enumerate(self.tiles):
            chip.setHidden(place >= len(tiles))
        for place, tile in enumerate(tiles):
            name = phrase("the tile {tile}", tile=tile)
            needed, barred = place in uses.with_tiles, place in uses.without_tiles
            self.tiles[place].show_wish(str(tile), name, needed=needed, barred=barred)
        for (sign, chip), name in zip(self.operators.items(), _OPERATOR_NAMES, strict=True):
            needed, barred = sign in uses.with_operators, sign in uses.without_operators
            chip.show_wish(pretty(sign), name, needed=needed, barred=barred)
            chip.setHidden(sign not in self._model.question.rules.operations)
        with QSignalBlocker(self.technique):
            self.technique.clear()
            self.technique.addItem(tr("Any"), "")
            for each, count in counts.items():
                label = tr("{name} ({count:n})", name=GUIDE[each].name, count=count)
                self.technique.addItem(badge_icon(each), label, each.value)
            self.technique.setCurrentIndex(self.technique.findData(str(wanted.technique or "")))
        self.technique.setEnabled(bool(counts))
        self.through.setEnabled(bool(counts))

    def show_through(self) -> None:
        self.through.setText(str(self._model.wanted.through or ""))
        self.problem.dismiss()

    def _choose_technique(self) -> None:
        key = self.technique.currentData()
        technique = Technique(key) if key else None
        self._model.filter_by(replace(self._model.wanted, technique=technique, family=None))
        self.changed.emit()

    def _choose_through(self) -> None:
        with suppress(InputError):
            through = self.problem.read(self.through, _parse_through)
            self.problem.dismiss()
            self._model.filter_by(replace(self._model.wanted, through=through, family=None))
            self.changed.emit()

    def _choose_uses(self) -> None:
        shown = self.tiles[: len(self._model.question.tiles)]

        def tiles(wish: str) -> frozenset[int]:
            return frozenset(place for place, chip in enumerate(shown) if chip.wish == wish)

        def signs(wish: str) -> frozenset[str]:
            return frozenset(sign for sign, chip in self.operators.items() if chip.wish == wish)

        uses = Filter(tiles("with"), tiles("without"), signs("with"), signs("without"))
        self._model.filter_by(replace(self._model.wanted, uses=uses, family=None))
        self.refresh()
        self.changed.emit()


class FilterButton(Dropdown):
    changed = Signal()

    def __init__(self, model: SolveModel) -> None:
        super().__init__(tr("Filter"))
        self._model = model
        self.form: FilterForm | None = None

    def drop(self) -> None:
        if self.form is None:
            self.form = FilterForm(self._model)
            self.form.changed.connect(self.changed)
            self.fill(column(self.form))
        self.form.refresh()
        self.form.show_through()
        super().drop()

    def follow_ranking(self) -> None:
        if self.form and self.form.isVisible():
            self.form.refresh()
