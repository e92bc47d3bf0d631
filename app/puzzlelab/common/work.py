"""Long *work* is a generator of snapshots. The last one is its result, and closing it stops it."""

from collections import deque
from collections.abc import Generator, Iterable
from contextlib import closing
from typing import TypeVar

T = TypeVar("T")

Work = Generator[T, None, None]
Subtask = Generator[None, None, T]
"""Part of some long work: it yields heartbeats, and returns what it found."""

HEARTBEAT = 0.02
"""Seconds that work may go without yielding."""


def result_of(work: Iterable[T]) -> T:
    """Wait for long work to end, and give its result. No earlier snapshot is kept."""
    return deque(work, maxlen=1).pop()


def awaited(work: Work[T | None]) -> Subtask[T]:
    """Pass on the pauses of work that yields None until it is done, and return its result."""
    result = None
    with closing(work):
        for result in work:  # noqa: B007 - the last is wanted
            yield None
    assert result is not None
    return result
