"""How long Simulate takes to show a first estimate once its question has changed."""

import time

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication


class _Stopwatch(QObject):
    """Times each key from when it was due until figures that follow it have been painted."""

    def __init__(self, view):
        super().__init__()
        self._view = view
        self.waiting, self._asked, self.seconds = [], [], []
        view.question.asked.connect(self._ask)

    @property
    def done(self):
        return not self.waiting and not self._asked

    def _ask(self):
        self._asked, self.waiting = self._asked + self.waiting, []

    def eventFilter(self, window, event):
        if event.type() != QEvent.Type.UpdateRequest:
            return False
        window.event(event)
        if self._view.plots.headline.answers[0].figure != "?":
            self.seconds += [time.perf_counter() - due for due in self._asked]
            self._asked = []
        return True


def first_estimates(window, interval):
    """Step from the deck's usual table up to 21 cards and down to 4, a key every `interval` s."""
    view, loop = window.view, QEventLoop()
    box, stopwatch = view.question.cards, _Stopwatch(view)
    keys = [Qt.Key.Key_Up] * (21 - box.value()) + [Qt.Key.Key_Down] * 17
    began = time.perf_counter()
    due = [(began + (index + 1) * interval, key) for index, key in enumerate(keys)]

    def press():
        """Keys that fell due while the window was busy come together, as a keyboard's do."""
        while due and due[0][0] <= time.perf_counter():
            at, key = due.pop(0)
            stopwatch.waiting.append(at)
            QApplication.sendEvent(box, QKeyEvent(QEvent.Type.KeyPress, key, Qt.NoModifier))
        if not due and stopwatch.done:
            loop.quit()

    timer = QTimer(interval=1)
    timer.timeout.connect(press)
    window.installEventFilter(stopwatch)
    timer.start()
    loop.exec()
    window.removeEventFilter(stopwatch)
    return stopwatch.seconds
