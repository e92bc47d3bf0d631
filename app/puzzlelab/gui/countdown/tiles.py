"""The fields for a puzzle's tiles and target."""

import re
from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QFontMetrics, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from puzzlelab.common.errors import InputError, check_range
from puzzlelab.common.text import parse_number
from puzzlelab.countdown.notation import parse_numbers, parse_puzzle
from puzzlelab.countdown.puzzle import (
    LARGEST_TARGET,
    MOST_TILES,
    Tiles,
    check_tile,
    check_tiles,
    lowest_target,
)
from puzzlelab.gui.widgets.controls import CENTRE, Problem, Text, button, column, restyle, row
from puzzlelab.gui.widgets.theme import GAP, SMALL, font, sized

_SEVERAL_NUMBERS = re.compile(r"\d[^\d.]+\d")
_ONE_GROUPED_NUMBER = re.compile(r"\s*\d{1,3}(\D\d{3})+\s*")
_BEFORE_TARGET = re.compile(r"^\s*(=|-?>|→|:)?\s*")
_MORE_FOLLOWS = re.compile(r"\s*(\d+)(?:,?\s+|(?=[-=:]))(\S.*)")
_HEIGHT = 52


def _parse_target(text: str, *, chains: bool) -> int:
    return parse_number(
        _BEFORE_TARGET.sub("", text), "The target", lowest_target(chains=chains), LARGEST_TARGET
    )


def check_texts(texts: list[str]) -> None:
    """Refuse remembered fields that make no puzzle under any rules."""
    *tiles, target = texts
    check_range("The number of tiles", len(tiles), 1, MOST_TILES)
    for tile in parse_numbers(" ".join(tiles)):
        check_tile(tile, chains=True)
    _parse_target(str(target), chains=True)


class NumberField(QLineEdit):
    pasted = Signal(str)
    """More than one number was pasted: it is a whole puzzle."""
    moved_on = Signal(bool)
    """A space was typed, or (True) the sign that comes before a target."""

    def __init__(self, name: str, role: str, width: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", role)
        self.setAlignment(CENTRE)
        self.setFixedHeight(_HEIGHT)
        self._is_tile, self._width = role == "tile", width
        self._pasting = True
        self.textEdited.connect(self._notice_paste)
        self.textChanged.connect(self._fit)
        self._fit()

    def _fit(self) -> None:
        """A long number gets smaller type and a little more room."""
        text = self.text()
        size = font(1.75 if len(text) <= 4 or not self._is_tile else 1.05, bold=True)
        self.setFont(size)
        needed = QFontMetrics(size).horizontalAdvance(text[: 7 if self._is_tile else 13]) + 14
        self.setFixedWidth(max(self._width, needed))

    def holds_puzzle(self, text: str) -> bool:
        grouped = not self._is_tile and _ONE_GROUPED_NUMBER.fullmatch(text)
        return bool(_SEVERAL_NUMBERS.search(text)) and not grouped

    def _notice_paste(self, text: str) -> None:
        """However it came: by keys, the menu, a middle click or a drop."""
        clipboard = QApplication.clipboard()
        sources = [clipboard.text()]
        if clipboard.supportsSelection():
            sources.append(clipboard.text(clipboard.Mode.Selection))
        arrived = next((each for each in sources if each.strip() and each.strip() in text), text)
        if self.holds_puzzle(arrived) and self._pasting:
            self.pasted.emit(arrived)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Typing replaces the number, as it does after Tab."""
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.OtherFocusReason:
            self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        arrow = event.text() == ">" and self.text().endswith("-")
        if self._is_tile and (arrow or event.text() in (" ", "=", ":")):
            if arrow:
                self.backspace()
            self.moved_on.emit(event.text() != " ")
            return
        self._pasting = event.matches(QKeySequence.StandardKey.Paste)
        super().keyPressEvent(event)
        self._pasting = True


class PuzzleInput(QWidget):
    tiles_edited = Signal()
    submitted = Signal()

    def __init__(self, problem: Problem) -> None:
        super().__init__()
        self._problem = problem
        self.chains = False
        self.fields = [NumberField(f"Tile {n}", "tile", 60) for n in range(1, MOST_TILES + 1)]
        self.target = NumberField("Target", "target", 104)
        self.add_button = button("+", self._add, "chip", "Add a tile")
        self.remove_button = button("−", self._remove, "chip", "Remove the last tile")
        self._count = 0
        self._running_on = False
        """Whether the target was reached only because the tiles ran out."""
        self.target.textEdited.connect(self._run_on)
        buttons = column(self.add_button, self.remove_button, spacing=2)
        arrow = Text("→", "muted")
        sized(arrow, 1.5)
        self.setLayout(
            row(row(*self.fields, buttons, spacing=SMALL), arrow, self.target, spacing=GAP)
        )
        for each in (*self.fields, self.target):
            each.returnPressed.connect(partial(self._submit, each))
            each.pasted.connect(partial(self.paste, culprit=each))
            each.textEdited.connect(problem.dismiss)
        for place, each in enumerate(self.fields):
            each.textEdited.connect(self.tiles_edited)
            each.moved_on.connect(partial(self._move_on, place))

    @property
    def shown(self) -> list[NumberField]:
        return self.fields[: self._count]

    @property
    def texts(self) -> list[str]:
        """The tiles and then the target, as typed."""
        return [each.text() for each in (*self.shown, self.target)]

    def set_texts(self, tiles: Iterable[object], target: object) -> None:
        texts, self._running_on = [str(tile) for tile in tiles], False
        for each, text in zip(self.fields, texts + [""] * MOST_TILES, strict=False):
            each.setText(text)
        self.target.setText(str(target))
        self._problem.dismiss()
        self._show_count(max(1, len(texts)))

    def _show_count(self, count: int) -> None:
        self._count = count
        for place, each in enumerate(self.fields):
            each.setVisible(place < count)
        self.add_button.setEnabled(count < MOST_TILES)
        self.remove_button.setEnabled(count > 1)
        self.tiles_edited.emit()

    def _submit(self, field: NumberField) -> None:
        whole_puzzle = field is self.fields[0] and field.holds_puzzle(field.text())
        self._running_on = False
        if not whole_puzzle or self.paste(field.text(), field):
            self.submitted.emit()

    def _add(self) -> None:
        self._show_count(self._count + 1)
        self._focus(self.shown[-1])

    def _remove(self) -> None:
        self._show_count(self._count - 1)

    def _move_on(self, place: int, to_target: bool) -> None:
        """So that a whole puzzle can be typed straight through, as `3 3 8 8 = 24`."""
        here = self.fields[place]
        blank = here.text() in ("", here.selectedText())
        if to_target and (place or not blank):
            self._show_count(place + (not blank))
        if to_target or place + 1 == self._count:
            self._running_on = not to_target
            self._focus(self.target)
        elif not blank or here.hasSelectedText():
            self._focus(self.fields[place + 1])

    def _run_on(self, text: str) -> None:
        """A number that turns out not to be the last was one more tile."""
        more = _MORE_FOLLOWS.fullmatch(text)
        if more and self._running_on and self._count < MOST_TILES:
            self.fields[self._count].setText(more[1])
            self.target.setText(more[2])
            self._show_count(self._count + 1)

    @staticmethod
    def _focus(field: QLineEdit) -> None:
        field.setFocus()
        field.selectAll()

    def paste(self, text: str, culprit: NumberField | None = None) -> bool:
        try:
            tiles, target = parse_puzzle(text)
            check_range("The number of tiles", len(tiles), 1, MOST_TILES)
        except InputError as error:
            self._problem.report(str(error), culprit)
            return False
        self.set_texts(tiles, target)
        return True

    def _tiles_in(self, text: str) -> Tiles:
        return tuple(check_tile(tile, chains=self.chains) for tile in parse_numbers(text))

    def tiles(self) -> Tiles:
        """Blank fields do not count. Raises InputError, quietly."""
        typed = (tile for each in self.shown for tile in self._tiles_in(each.text()))
        return check_tiles(typed, chains=self.chains)

    def read(self) -> tuple[Tiles, int]:
        """The same with the target, but an error is first shown beside its field."""
        for each in self.shown:
            self._problem.read(each, self._tiles_in)
        tiles = self._problem.read(self.shown[0], lambda _: self.tiles())
        target = self._problem.read(self.target, partial(_parse_target, chains=self.chains))
        tidied = [*map(str, tiles), _BEFORE_TARGET.sub("", self.target.text()).strip()]
        if tidied != self.texts:
            self.set_texts(tiles, tidied[-1])
        self._problem.dismiss()
        return tiles, target

    def light_up(self, used: Iterable[int] | None) -> None:
        """Dim the tiles that a solution leaves out; with None, dim none."""
        wanted = None if used is None else [str(tile) for tile in used]
        for each in self.fields:
            lit = wanted is None or each.text() in wanted
            if wanted and lit:
                wanted.remove(each.text())
            restyle(each, "unused", not lit)
            each.setAccessibleDescription("" if lit else "Not used by the selected solution")
