"""A stopwatch that knows nothing of dates or time zones."""

import time
from collections.abc import Callable


class Clock:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._banked = 0.0
        self._started: float | None = None

    @property
    def running(self) -> bool:
        return self._started is not None

    @property
    def seconds(self) -> float:
        return self._banked + (0.0 if self._started is None else self._now() - self._started)

    def start(self) -> None:
        if self._started is None:
            self._started = self._now()

    def stop(self) -> None:
        self._banked, self._started = self.seconds, None

    def reset(self, seconds: float = 0.0) -> None:
        """Stop, with this much time already spent."""
        self._banked, self._started = seconds, None


def clock_text(seconds: float) -> str:
    """'0:07', '12:30', '1:02:03'."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
