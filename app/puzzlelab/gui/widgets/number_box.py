"""A box for a whole number, which never turns what was typed into another number."""

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QSpinBox

from puzzlelab.common.errors import InputError
from puzzlelab.common.numerals import parse_number, read_integer
from puzzlelab.common.text import tidy
from puzzlelab.gui.widgets.labels import Text, restyle
from puzzlelab.gui.widgets.theme import SMALL, appearance

_MOVES = (QEvent.Type.Show, QEvent.Type.Hide, QEvent.Type.Move, QEvent.Type.EnabledChange)


class NumberBox(QSpinBox):
    """Qt's own drops a digit that would pass the limit, so that 90 becomes 9.

    This one keeps whatever is typed. If that will not do, it says why underneath, and its value
    stays as it was.
    """

    doubted = Signal()
    """It has begun or ceased to refuse what was typed."""

    def __init__(self) -> None:
        self._unfit: str | None = None
        self._note: Text | None = None
        self.complaint = ""
        self.floats_note = True
        """Not where the window has a place of its own for the complaint."""
        super().__init__()
        self.setKeyboardTracking(False)
        self.lineEdit().textEdited.connect(self._edited)
        self.editingFinished.connect(self._complain)

    def check(self) -> None:
        """Raises InputError while what was typed is refused."""
        if self.complaint and self._unfit is not None:
            self.valueFromText(self._unfit)

    def valueFromText(self, text: str) -> int:
        bare = text.removesuffix(self.suffix())
        return parse_number(bare, self.accessibleName(), self.minimum(), self.maximum())

    def textFromValue(self, value: int) -> str:
        if self._unfit is not None and value == self.value():
            return self._unfit
        return super().textFromValue(value)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        state = QValidator.State.Intermediate if self._fault(text) else QValidator.State.Acceptable
        return state, text, position

    def fixup(self, text: str) -> str:
        """Qt's own would make 15 of 1,5."""
        return text

    def setValue(self, value: int) -> None:
        self._unfit = None
        super().setValue(value)
        self._complain()

    def stepBy(self, steps: int) -> None:
        if self._unfit is not None:
            self.setValue(self.value())
        super().stepBy(steps)

    def event(self, event: QEvent) -> bool:
        if self._note and event.type() in _MOVES:
            self._place_note()
        return super().event(event)

    def _fault(self, text: str) -> str:
        try:
            self.valueFromText(text)
        except InputError as error:
            return error.shown()
        return ""

    def _edited(self, text: str) -> None:
        """A number that is too small may yet grow, so that waits until it is entered."""
        bare = text.removesuffix(self.suffix())
        self._unfit = bare if self._fault(bare) else None
        too_large = bool(self._unfit) and bare.strip().isdecimal() and self._exceeds(bare)
        if too_large or self.complaint:
            self._complain()

    def _exceeds(self, text: str) -> bool:
        return (read_integer(tidy(text)) or 0) > self.maximum()

    def _complain(self) -> None:
        complaint = "" if self._unfit is None else self._fault(self._unfit)
        if complaint != self.complaint:
            self.complaint = complaint
            self.setAccessibleDescription(complaint)
            restyle(self, "invalid", bool(complaint))
            if self.floats_note:
                self._place_note()
            self.doubted.emit()

    def _place_note(self) -> None:
        """It floats, so that no layout need leave room for it."""
        window = self.window()
        if not self._note:
            self._note = Text(role="note")
            self._note.setParent(window)
            self._note.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            appearance().dress(self._note)
            self.destroyed.connect(self._note.deleteLater)
        note = self._note
        note.setText(self.complaint)
        note.adjustSize()
        corner = self.mapTo(window, QPoint(0, self.height() + SMALL))
        if corner.y() + note.height() > window.height():
            corner.setY(corner.y() - self.height() - note.height() - 2 * SMALL)
        note.move(max(0, min(corner.x(), window.width() - note.width() - SMALL)), corner.y())
        note.setVisible(bool(self.complaint) and self.isVisible() and self.isEnabled())
        note.raise_()
