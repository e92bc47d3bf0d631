"""How long the frames of the table's motion take to paint, while a simulation runs."""

import time

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer


class _Stopwatch(QObject):
    """Times each repaint of the whole window that falls while the cards move."""

    def __init__(self, table):
        super().__init__()
        self._table = table
        self.seconds = []

    def eventFilter(self, window, event):
        if event.type() != QEvent.Type.UpdateRequest or self._table.at_rest:
            return False
        began = time.perf_counter()
        window.event(event)
        self.seconds.append(time.perf_counter() - began)
        return True


def frames(window, length=10.0):
    """Watch in Simulate at 1920x1080, and give the seconds that each frame took, sorted."""
    window.resize(1920, 1080)
    view = window.open("set/simulate")
    stopwatch, loop = _Stopwatch(view.cards.table), QEventLoop()
    window.installEventFilter(stopwatch)
    view.run_menu.trials.setText("1e12")
    view.run_button.click()
    QTimer.singleShot(round(1000 * length), loop.quit)
    loop.exec()
    view.stop()
    window.removeEventFilter(stopwatch)
    assert stopwatch.seconds, "no card moved"
    return sorted(stopwatch.seconds)
