"""Being told to quit by the system, as by SIGTERM or Ctrl-C in a terminal."""

import signal
import socket
from collections.abc import Callable

from PySide6.QtCore import QObject, QSocketNotifier

_ENDINGS = [
    getattr(signal, name) for name in ("SIGTERM", "SIGINT", "SIGHUP") if hasattr(signal, name)
]


class QuitSignals(QObject):
    """Python's handlers cannot run while Qt's loop sleeps, so a socket carries the signal to it."""

    def __init__(self, parent: QObject, tidy_up: Callable[[], None]) -> None:
        super().__init__(parent)
        self._tidy_up = tidy_up
        self._inbox, self._outbox = socket.socketpair()
        self._outbox.setblocking(False)
        signal.set_wakeup_fd(self._outbox.fileno())
        for ending in _ENDINGS:
            if signal.getsignal(ending) != signal.SIG_IGN:  # as under nohup
                signal.signal(ending, lambda *_: None)
        notifier = QSocketNotifier(self._inbox.fileno(), QSocketNotifier.Type.Read, self)
        notifier.activated.connect(self._end)

    def _end(self) -> None:
        (number,) = self._inbox.recv(1)
        signal.signal(number, signal.SIG_DFL)
        self._tidy_up()
        signal.raise_signal(number)
