"""Small controls, so that every view is made of the same parts."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QComboBox,
    QFrame,
    QLineEdit,
    QMenu,
    QProgressBar,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import new_seed, parse_optional_seed, seed_or_new, seeds_from
from puzzlelab.common.wording import tr
from puzzlelab.gui.widgets.labels import Problem, Text
from puzzlelab.gui.widgets.layouts import column, row
from puzzlelab.gui.widgets.number_box import NumberBox
from puzzlelab.gui.widgets.theme import RESOURCES


def button(
    text: str, slot: Callable[[], object], role: str = "", tip: str = "", *, checkable: bool = False
) -> QPushButton:
    made = QPushButton(text)
    made.setProperty("role", role)
    made.setAutoDefault(True)  # so that Enter presses it, as Space does
    made.setToolTip(tip)
    if text and not any(character.isalpha() for character in text):
        made.setAccessibleName(tip)
    made.setCheckable(checkable)
    # A screen reader can toggle a button, which is no click.
    (made.toggled if checkable else made.clicked).connect(lambda: slot())
    return made


def show_checked(checkable: QAbstractButton, on: bool) -> None:
    """Follow the model, without acting as if the user had toggled it."""
    with QSignalBlocker(checkable):
        checkable.setChecked(on)


def explained(control: QAbstractButton, words: str) -> QVBoxLayout:
    """A tick box or radio button, with a note under its label."""
    note = Text(words, "muted", wrap=True)
    note.setContentsMargins(22, 0, 0, 0)
    control.setAccessibleDescription(words)
    return column(control, note, spacing=0)


def literal(text: str) -> str:
    """For a button or a menu, where & marks a key and a tab begins the shortcut."""
    return " ".join(text.split()).replace("&", "&&")


def menu_button(text: str, entries: Mapping[str, Callable[[], object]]) -> QPushButton:
    made = QPushButton(text)
    made.setProperty("role", "menu")
    menu = QMenu(made)
    for label, slot in entries.items():
        menu.addAction(label).triggered.connect(lambda _=False, slot=slot: slot())
    made.setMenu(menu)
    return made


def field(name: str, text: str = "", hint: str = "") -> QLineEdit:
    made = QLineEdit(text)
    made.setAccessibleName(name)
    made.setPlaceholderText(hint)
    return made


class SeedField(QLineEdit):
    """Blank for a new seed each time. A typed seed counts up, so a class can follow one series."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(placeholderText=tr("new each time"))
        self.setAccessibleName(tr("Seed"))
        self._problem = problem

    def peek(self) -> int:
        """The typed seed, or a new one if there is none that makes sense."""
        try:
            return seed_or_new(parse_optional_seed(self.text()))
        except InputError:
            return new_seed()

    def take(self) -> int:
        """Raises InputError, having shown it."""
        typed = self._problem.read(self, parse_optional_seed)
        self._problem.dismiss()
        if typed is not None:
            self.setText(str(seeds_from(typed, 2)[1]))
        return seed_or_new(typed)

    def count_past(self, seed: int | None) -> None:
        """For when what was peeked at is put to use."""
        if seed == self.peek() and self.text().strip():
            self.setText(str(seeds_from(seed, 2)[1]))


def choice(name: str, options: Mapping[Any, str]) -> QComboBox:
    made = QComboBox()
    made.setAccessibleName(name)
    made.setToolTip(name)
    made.setMaxVisibleItems(16)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    for key, label in options.items():
        made.addItem(label, key)
    return made


def number_box(name: str, low: int, value: int, high: int, suffix: str = "") -> NumberBox:
    made = NumberBox()
    made.setAccessibleName(name)
    made.setToolTip(name)
    made.setRange(low, high)
    made.setValue(value)
    made.setSuffix(suffix)
    return made


class ProgressBar(QProgressBar):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Progress"))
        self.setTextVisible(False)
        self.setRange(0, 1000)

    def set_share(self, share: float) -> None:
        # Left to itself, a new value repaints the window there and then, out of turn.
        self.setUpdatesEnabled(False)
        self.setValue(round(1000 * share))
        self.setUpdatesEnabled(True)


class Fold(QPushButton):
    """Shows and hides what few people need."""

    def __init__(self, text: str, content: QWidget) -> None:
        super().__init__(text)
        self.setProperty("role", "fold")
        self.setCheckable(True)
        self.setAutoDefault(True)
        self._content = content
        self.toggled.connect(self._unfold)
        self._unfold(False)

    def _unfold(self, shown: bool) -> None:
        self.setIcon(QIcon(str(RESOURCES / ("down.svg" if shown else "right.svg"))))
        self._content.setVisible(shown)


class Switch(QFrame):
    """A few choices side by side. With QComboBox's names, so either can stand in for the other."""

    currentIndexChanged = Signal(int)

    def __init__(self, name: str, options: Mapping[Any, str]) -> None:
        super().__init__()
        self.setObjectName("switch")
        self.setAccessibleName(name)
        self._keys = list(options)
        self.buttons = {key: QPushButton(label) for key, label in options.items()}
        layout = row(*self.buttons.values(), spacing=0)
        layout.setContentsMargins(2, 2, 2, 2)
        self.setLayout(layout)
        self._group = QButtonGroup(self)
        for index, segment in enumerate(self.buttons.values()):
            segment.setCheckable(True)
            segment.setAutoExclusive(True)  # so that a screen reader calls it a radio button
            segment.setChecked(index == 0)
            segment.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self._group.addButton(segment, index)
        self._group.idToggled.connect(self._toggled)

    def _toggled(self, index: int, on: bool) -> None:
        if on:
            self.currentIndexChanged.emit(index)

    def count(self) -> int:
        return len(self._keys)

    def itemData(self, index: int) -> Any:
        return self._keys[index]

    def currentData(self) -> Any:
        return self._keys[self._group.checkedId()]

    def setCurrentIndex(self, index: int) -> None:
        self._group.button(index).setChecked(True)

    def choose(self, key: object) -> None:
        self.buttons[key].setChecked(True)
