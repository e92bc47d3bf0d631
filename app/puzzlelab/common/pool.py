"""Runs kernels on all cores for a generator, in an order that the thread count cannot change."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from itertools import islice
from typing import Self, TypeVar

from puzzlelab.common._kernel import Stop
from puzzlelab.common.errors import check_range
from puzzlelab.common.work import HEARTBEAT

T = TypeVar("T")

MOST_THREADS = 256


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def thread_count(threads: int | None) -> int:
    if threads is None:
        return min(core_count(), MOST_THREADS)
    # Far more threads than cores would only make the work slow to stop.
    return min(check_range("The number of threads", threads, 1, MOST_THREADS), max(8, core_count()))


class Outbox:
    """Carries a running task's finds to the generator. A task far ahead of its turn waits here."""

    CAPACITY = 64

    def __init__(self, stop: Stop) -> None:
        self._stop = stop
        self._batches: deque[bytes] = deque()

    def put(self, batch: bytes) -> None:
        while len(self._batches) >= self.CAPACITY and not self._stop.is_set():
            time.sleep(HEARTBEAT / 4)
        self._batches.append(batch)

    def take(self) -> bytes:
        return b"".join([self._batches.popleft() for _ in range(len(self._batches))])


class Pool:
    """Leaving the `with` block, as closing the generator does, stops the kernels and waits."""

    def __init__(self, threads: int | None) -> None:
        self.stop = Stop()
        self._threads = thread_count(threads)
        self._executor = ThreadPoolExecutor(self._threads, "kernel")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop.set()
        self._executor.shutdown(cancel_futures=True)

    def results(self, tasks: Iterable[Callable[[], T]]) -> Iterator[T | None]:
        """Each task's result in the order given, and None at each heartbeat between."""
        waiting = iter(tasks)
        started: deque[Future[T]] = deque()
        while True:
            room = 8 * self._threads - len(started)
            started.extend(map(self._executor.submit, islice(waiting, room)))
            if not started:
                return
            done, _ = wait([started[0]], HEARTBEAT)
            yield started.popleft().result() if done else None

    def stream(
        self, tasks: Iterable[Callable[[Callable[[bytes], None]], object]]
    ) -> Iterator[tuple[bytes, bool]]:
        """What the tasks send while they run, in the order given, and whether one just ended."""
        outboxes: deque[Outbox] = deque()

        def posted(task: Callable[[Callable[[bytes], None]], object], outbox: Outbox) -> bool:
            task(outbox.put)
            return True

        def with_outboxes() -> Iterator[Callable[[], bool]]:
            for task in tasks:
                outboxes.append(Outbox(self.stop))
                yield partial(posted, task, outboxes[-1])

        for ended in self.results(with_outboxes()):
            yield (outboxes.popleft() if ended else outboxes[0]).take(), bool(ended)
