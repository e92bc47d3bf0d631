"""Long *work* is a generator of snapshots. The last one is its result, and closing it stops it."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from typing import TypeVar

T = TypeVar("T")

Work = Generator[T, None, None]

HEARTBEAT = 0.02
"""Seconds that work may go without yielding."""


def result_of(work: Iterable[T]) -> T:
    """Wait for long work to end, and give its result. No earlier snapshot is kept."""
    return deque(work, maxlen=1).pop()


def gathered(searches: Iterable[Callable[[], Work[T | None]]]) -> Work[list[T]]:
    """Run searches that yield None until they have a result, and collect the results."""
    results: list[T] = []
    for search in searches:
        for result in search():
            results = results if result is None else [*results, result]
            yield results
