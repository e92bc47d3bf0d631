"""A *position* is a key's place, named for what it types on a US keyboard: "Q" follows Tab.

Its *letter* is what the user's own layout has there: A in France, Й in Russia.
"""

import sys
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent

_ROWS = {2: "1234567890-", 16: "QWERTYUIOP", 30: "ASDFGHJ", 44: "ZXCVBNM"}
_SCAN_CODES = {code: key for first, row in _ROWS.items() for code, key in enumerate(row, first)}
_XKB_CODES = {code + 8: key for code, key in _SCAN_CODES.items()}
_MAC_CODES = {
    code: key
    for code, key in enumerate("ASDFHGZXCV BQWERYT123465 97-80 OU IP  J      NM")
    if key != " "
}

Ask = Callable[[Iterable[int]], Mapping[int, str]]
"""What the keys with these codes type, with no modifier. It may raise OSError."""


def _letter(typed: str) -> str:
    """As on a key cap. Greek has both σ and ς, so only a capital that leads back is used."""
    capital = typed.title()
    letter = capital if capital.lower() == typed else typed
    return f"◌{letter}" if unicodedata.category(letter[0]).startswith("M") else letter


class Keyboard(QObject):
    """Where the system cannot be asked, as on macOS, a key has its US letter until pressed."""

    changed = Signal()
    """Some position has another letter."""

    def __init__(self, codes: Mapping[int, str] = _XKB_CODES, ask: Ask | None = None) -> None:
        super().__init__()
        self._positions, self._ask = codes, ask
        self._letters = {position: position for position in codes.values()}
        self._answered = False
        self.look()

    def letter(self, position: str) -> str:
        return self._letters[position]

    def look(self) -> None:
        """Ask the system again, since Qt does not tell of a change of layout on Linux."""
        typed: Mapping[int, str] = {}
        with suppress(OSError):
            typed = self._ask(self._positions) if self._ask else {}
        self._answered = bool(typed)
        self._note(typed)

    def _note(self, typed: Mapping[int, str]) -> None:
        known = {
            self._positions[code]: _letter(text)
            for code, text in typed.items()
            if text.strip() and text.isprintable()
        }
        if not known.items() <= self._letters.items():
            self._letters |= known
            self.changed.emit()

    def _code(self, event: QKeyEvent) -> int:
        if self._positions is _MAC_CODES:  # where 0 is a key, and a real press always has flags
            real = event.nativeVirtualKey() or event.nativeModifiers()
            return event.nativeVirtualKey() if real else -1
        return event.nativeScanCode()

    def position(self, event: QKeyEvent) -> str | None:
        """A press that a program made up has no place, so it goes by its letter."""
        if (code := self._code(event)) in self._positions:
            if not self._answered and not event.modifiers():
                self._note({code: event.text().lower()})
            return self._positions[code]
        if event.modifiers() & Qt.KeyboardModifier.KeypadModifier:
            return None
        typed = event.text().lower() or (chr(event.key()).lower() if event.key() < 0x2000 else "")
        return next((key for key, letter in self._letters.items() if letter.lower() == typed), None)


@cache
def keyboard() -> Keyboard:
    platform = QGuiApplication.platformName()
    if platform == "cocoa":
        return Keyboard(_MAC_CODES)
    if sys.platform == "win32" and platform == "windows":
        from puzzlelab.gui.keyboard import windows

        return Keyboard(_SCAN_CODES, windows.typed)
    if platform == "xcb":
        from puzzlelab.gui.keyboard import xkb

        return Keyboard(_XKB_CODES, xkb.typed_on_x11)
    if platform.startswith("wayland"):
        from puzzlelab.gui.keyboard import wayland

        return Keyboard(_XKB_CODES, wayland.typed)
    return Keyboard()


@dataclass(frozen=True)
class Letter:
    """For a blank in a phrase: the letter at a position, as it is when the phrase is shown."""

    position: str

    def __str__(self) -> str:
        return keyboard().letter(self.position)
