"""A user's hands, for the self-test and the tests."""

import time
from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QWidget

from puzzlelab.gui.shell.worker import Job

_PATIENCE = 60

Snap = Callable[[str], None]


class CheckFailedError(Exception):
    pass


def expect(holds: object, what: str) -> None:
    if not holds:
        raise CheckFailedError(f"expected {what}")


def click(control: QAbstractButton) -> None:
    expect(control.isVisible(), f"the control {control.text()!r} to be on screen")
    near_left = QPoint(8, control.height() // 2)  # a check box takes clicks only on its label
    QTest.mouseClick(control, Qt.MouseButton.LeftButton, pos=near_left)


def enter(field: QLineEdit, text: str) -> None:
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def settle(widget: QWidget) -> None:
    """Let the window run until all its jobs have ended."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        QCoreApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if not any(job.running for job in widget.window().findChildren(Job)):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            return
        expect(time.monotonic() < deadline, f"the work to end within {_PATIENCE} seconds")
        time.sleep(0.002)  # QTest.qWait would hold the GIL against the workers
