"""Runs kernels on all cores for a generator, in an order that the thread count cannot change."""

import os
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from itertools import islice
from queue import Full, Queue, SimpleQueue
from threading import Thread, current_thread
from typing import Any, Self, TypeVar

from puzzlelab.common._kernel import Stop, prepare_thread
from puzzlelab.common.errors import check_range
from puzzlelab.common.priority import in_background, lower_this_thread
from puzzlelab.common.wording import phrase
from puzzlelab.common.work import HEARTBEAT

T = TypeVar("T")

MOST_THREADS = 256
_MOST_BATCHES = 64
"""A task that is this far ahead of its turn waits."""

Send = Callable[[bytes], None]
_Tasks = SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None]


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def thread_count(threads: int | None) -> int:
    if threads is None:
        return min(core_count(), MOST_THREADS)
    threads = check_range(phrase("The number of threads"), threads, 1, MOST_THREADS)
    # Far more threads than cores would only make the work slow to stop.
    return min(threads, max(8, core_count()))


def _serve(tasks: _Tasks, stop: Stop, *, give_way: bool) -> None:
    prepare_thread()
    if give_way:
        lower_this_thread()
    for future, task in iter(tasks.get, None):
        if stop.is_set():
            return
        try:
            future.set_result(task())
        except BaseException as error:
            future.set_exception(error)


def _dismiss(threads: list[Thread], tasks: _Tasks, stop: Stop) -> None:
    stop.set()
    for _ in threads:
        tasks.put(None)
    for thread in threads:
        if thread is not current_thread():  # the garbage collector may call this on any thread
            thread.join()


class Pool:
    """Leaving the `with` block, as closing the generator does, stops the kernels and waits.

    So does the end of the program. A ThreadPoolExecutor would instead wait there for tasks that
    are themselves waiting for an abandoned generator to read on.
    """

    def __init__(self, threads: int | None) -> None:
        self.stop = Stop()
        self._size = thread_count(threads)
        self._threads: list[Thread] = []
        self._tasks: _Tasks = SimpleQueue()
        self._close = weakref.finalize(self, _dismiss, self._threads, self._tasks, self.stop)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    def _submit(self, task: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._tasks.put((future, task))
        if len(self._threads) < self._size:
            serve = partial(_serve, self._tasks, self.stop, give_way=in_background.get())
            thread = Thread(target=serve, name="kernel", daemon=True)
            try:
                thread.start()
            except RuntimeError as error:  # there is no room for its stack
                raise MemoryError from error
            self._threads.append(thread)
        return future

    def results(self, tasks: Iterable[Callable[[], T]]) -> Iterator[T | None]:
        """Each task's result in the order given, and None at each heartbeat between."""
        waiting = iter(tasks)
        started: deque[Future[T]] = deque()
        while True:
            started.extend(map(self._submit, islice(waiting, 8 * self._size - len(started))))
            if not started:
                return
            done, _ = wait([started[0]], HEARTBEAT)
            yield started.popleft().result() if done else None

    def stream(self, tasks: Iterable[Callable[[Send], object]]) -> Iterator[tuple[bytes, bool]]:
        """What the tasks send while they run, in the order given, and whether one just ended."""
        queues: deque[Queue[bytes]] = deque()

        def send(queue: Queue[bytes], batch: bytes) -> None:
            while not self.stop.is_set():
                with suppress(Full):
                    return queue.put(batch, timeout=HEARTBEAT / 4)
            return None

        def posted(task: Callable[[Send], object], queue: Queue[bytes]) -> bool:
            task(partial(send, queue))
            return True

        def with_queues() -> Iterator[Callable[[], bool]]:
            for task in tasks:
                queues.append(Queue(_MOST_BATCHES))
                yield partial(posted, task, queues[-1])

        for ended in self.results(with_queues()):
            queue = queues.popleft() if ended else queues[0]
            yield b"".join([queue.get() for _ in range(queue.qsize())]), bool(ended)
