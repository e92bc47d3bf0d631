"""Ctrl with the number row, on layouts such as AZERTY whose digits need Shift."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QWidget

from puzzlelab.gui.keyboard.keys import keyboard


class NumberRow(QObject):
    """The position wins over what it types: AZERTY's 6 is also its minus."""

    def __init__(self, window: QWidget, actions: Mapping[str, QAction]) -> None:
        """Each action under its position."""
        super().__init__(window)
        self._window, self._actions = window, actions
        window.installEventFilter(self)

    def _action_for(self, event: QKeyEvent) -> QAction | None:
        if event.modifiers() != Qt.KeyboardModifier.ControlModifier:
            return None
        position = keyboard().position(event) or ""
        if position not in self._actions or event.key() == ord(position):
            return None  # for the usual shortcuts
        if position == "-":  # it stands in only for a minus that has been taken
            keyboard().look()
            if keyboard().letter("6") != "-":
                return None
        return self._actions[position]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or not (action := self._action_for(event)):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            if focus := self._window.focusWidget():  # which might use the press itself
                focus.installEventFilter(self)
        elif event.type() == QEvent.Type.KeyPress:
            action.trigger()
        return True
