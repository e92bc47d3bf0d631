"""Small controls and layout helpers, so that every view is made of the same parts."""

import html
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QProgressBar,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)
from superqt import QElidingLabel

from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import new_seed, parse_optional_seed, seed_or_new, seeds_from
from puzzlelab.common.wording import tr
from puzzlelab.gui.widgets.theme import GAP, MARGIN, RESOURCES, sized

T = TypeVar("T")
Box = TypeVar("Box", bound=QBoxLayout)

Part = QWidget | QLayout | None
"""In a row or column, None is a gap that takes up the slack."""
Stretched = Part | tuple[Part, int]

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def _filled(box: Box, parts: Iterable[Stretched], spacing: int) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(0, 0, 0, 0)
    for entry in parts:
        part, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, stretch)
        else:
            box.addWidget(part, stretch)
    return box


def row(*parts: Stretched, spacing: int = GAP) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing)


def column(*parts: Stretched, spacing: int = GAP) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing)


def holder(layout: QLayout) -> QWidget:
    """So that a layout can be shown and hidden as one."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def panel(*parts: Stretched, spacing: int = GAP) -> QFrame:
    frame = QFrame()
    frame.setProperty("role", "panel")
    layout = column(*parts, spacing=spacing)
    layout.setContentsMargins(MARGIN, GAP, MARGIN, GAP)
    frame.setLayout(layout)
    return frame


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet looks at."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


class Text(QLabel):
    """A label that never takes its text for markup."""

    def __init__(self, text: str = "", role: str = "", *, wrap: bool = False) -> None:
        self._lines = 0
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setWordWrap(wrap)

    def say(self, text: str, role: str = "") -> None:
        self.setText(text)
        restyle(self, "role", role)

    def reserve_lines(self, lines: int) -> "Text":
        """Keep this much room, so that changing text does not shake the layout."""
        self.setWordWrap(True)
        self._lines = lines
        self._make_room()
        self.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        return self

    def _make_room(self) -> None:
        self.setMinimumHeight(self._lines * self.fontMetrics().lineSpacing() + 2)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self._lines:
            self._make_room()


class Line(QElidingLabel):
    """One line of plain text that gives way when room is short. Its tip then has all of it."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setMinimumWidth(1)
        self.setProperty("role", role)

    def say(self, text: str, role: str = "") -> None:
        self.setText(text)
        restyle(self, "role", role)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FontChange:
            self.setText(self.text())  # superqt elides again only on a resize
        elif event.type() == QEvent.Type.ToolTip:
            cut = self.fontMetrics().horizontalAdvance(self.text()) > self.width()
            self.setToolTip(plain_tip(self.text()) if cut else "")
        return bool(super().event(event))


def plain_tip(text: str) -> str:
    """A tip takes whatever looks like markup for markup, so this says outright that it is."""
    return f"<qt>{html.escape(text)}</qt>"


def heading(text: str, scale: float = 1.35) -> Text:
    label = Text(text)
    sized(label, scale, bold=True)
    return label


class Problem(Text):
    """A message beside some fields. It takes no room while there is nothing to say."""

    def __init__(self) -> None:
        super().__init__(role="error", wrap=True)
        self._culprit: QWidget | None = None
        self.hide()

    def report(self, message: str, culprit: QWidget | None = None) -> None:
        if self._culprit:
            restyle(self._culprit, "invalid", False)
        self._culprit = culprit
        if culprit:
            restyle(culprit, "invalid", True)
        self.setText(message)
        self.setVisible(bool(message))

    def dismiss(self) -> None:
        self.report("")

    def read(self, field: QLineEdit, parse: Callable[[str], T]) -> T:
        """Parse a field. If that raises InputError, it is shown here first."""
        try:
            return parse(field.text())
        except InputError as error:
            self.report(error.shown(), field)
            raise


def button(text: str, slot: Callable[[], object], role: str = "", tip: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setProperty("role", role)
    made.setAutoDefault(True)  # so that Enter presses it, as Space does
    made.setToolTip(tip)
    if not any(character.isalpha() for character in text):
        made.setAccessibleName(tip)
    made.clicked.connect(lambda: slot())
    return made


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


def choice(name: str, options: Mapping[Any, str]) -> QComboBox:
    made = QComboBox()
    made.setAccessibleName(name)
    made.setToolTip(name)
    made.setMaxVisibleItems(16)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    for key, label in options.items():
        made.addItem(label, key)
    return made


def number_box(name: str, low: int, value: int, high: int, suffix: str = "") -> QSpinBox:
    made = QSpinBox()
    made.setAccessibleName(name)
    made.setToolTip(name)
    made.setRange(low, high)
    made.setValue(value)
    made.setSuffix(suffix)
    made.setKeyboardTracking(False)
    return made


class Progress(QProgressBar):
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
