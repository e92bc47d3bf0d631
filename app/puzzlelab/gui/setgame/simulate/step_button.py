"""The Step button, with its menu."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton

from puzzlelab.common.wording import tr


class StepButton(QToolButton):
    """One step at a click. Its arrow, or the Down key, offers more steps and a fresh start."""

    stepped = Signal(int)
    reset = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("step")
        self.setText(tr("Step"))
        self.setToolTip(tr("One more deal, and one more turn of the game"))
        self.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        menu = QMenu(self)
        for steps in (10, 100):
            action = menu.addAction(tr("{steps} steps", steps=steps))
            action.triggered.connect(partial(self._step, steps))
        menu.addSeparator()
        menu.addAction(tr("Start again")).triggered.connect(self.reset)
        self.setMenu(menu)
        self.clicked.connect(partial(self._step, 1))

    def _step(self, steps: int, _checked: bool = False) -> None:
        self.stepped.emit(steps)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self.showMenu()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)
