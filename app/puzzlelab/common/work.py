"""Long *work* is a generator of snapshots. The last one is its result, and closing it stops it."""

from collections import deque
from collections.abc import Generator, Iterable
from typing import TypeVar

T = TypeVar("T")

Work = Generator[T, None, None]

HEARTBEAT = 0.02
"""Seconds that work may go without yielding."""


def result_of(work: Iterable[T]) -> T:
    """Wait for long work to end, and give its result. No earlier snapshot is kept."""
    return deque(work, maxlen=1).pop()
