"""Runs long work, which is a plain generator, off the GUI thread."""

import gc
import math
import time
from collections.abc import Callable
from contextlib import closing
from typing import Any

from PySide6.QtCore import QObject, QThread, Signal

from puzzlelab.common.errors import OUT_OF_MEMORY, InputError
from puzzlelab.common.priority import in_background
from puzzlelab.common.work import Work

UPDATES_PER_SECOND = 30


class Worker(QThread):
    """Keeps only the newest snapshot, so a busy window is never sent a backlog."""

    progressed = Signal()

    alive = 0

    def __init__(self, work: Work[Any], parent: QObject) -> None:
        super().__init__(parent)
        self._work = work
        self._newest: list[object] = []
        self._due = 0.0
        self.error: Exception | None = None
        # A collection on this thread could destroy a Qt object that belongs to the GUI thread,
        # and crash. So while any worker lives, `take` does the collecting.
        Worker.alive += 1
        gc.disable()

    def run(self) -> None:
        in_background.set(True)
        try:
            with closing(self._work):
                for snapshot in self._work:
                    if self.isInterruptionRequested():
                        return
                    self._newest[:] = [snapshot]
                    if time.monotonic() >= self._due:
                        self._due = math.inf  # until the window has taken this one
                        self.progressed.emit()
        except MemoryError:
            self.error = InputError(OUT_OF_MEMORY)
        except Exception as error:
            self.error = error

    def take(self) -> list[object]:
        """The newest snapshot, unless it has been taken already."""
        counts, thresholds = gc.get_count(), gc.get_threshold()
        if counts[0] > thresholds[0]:
            gc.collect(1 if counts[1] > thresholds[1] else 0)
        self._due = time.monotonic() + 1 / UPDATES_PER_SECOND
        return [self._newest.pop()] if self._newest else []

    def retire(self) -> None:
        self.wait()
        self._newest.clear()
        Worker.alive -= 1
        if not Worker.alive:
            gc.enable()
        self.deleteLater()


class Job(QObject):
    """One piece of work at a time. Nothing is heard from work that was stopped or replaced."""

    updated = Signal(object)
    finished = Signal()
    """The work ran to its end, and its last snapshot has been delivered."""
    refused = Signal(str)
    """The work raised InputError, or ran out of memory."""
    ended = Signal()
    """It is no longer running, for whatever reason."""

    def __init__(self, parent: QObject, on_update: Callable[[Any], None] | None = None) -> None:
        super().__init__(parent)
        self._current: Worker | None = None
        self._workers: list[Worker] = []
        self.closed = False
        """Its owner is going away, so it takes no more work."""
        if on_update:
            self.updated.connect(on_update)

    @property
    def running(self) -> bool:
        return self._current is not None

    def start(self, work: Work[Any]) -> None:
        if self.closed:
            work.close()
            return
        if self._current:
            self._current.requestInterruption()
        self._current = Worker(work, self)
        self._current.progressed.connect(self._deliver)
        self._current.finished.connect(self._reap)
        self._workers.append(self._current)
        self._current.start()

    def stop(self) -> None:
        """Returns at once; the thread winds down by itself."""
        if self._current:
            self._current.requestInterruption()
            self._current = None
            self.ended.emit()

    def join(self) -> None:
        """Wait for stopped work to wind down. Qt aborts if a running thread is destroyed."""
        while self._workers:
            self._workers.pop().retire()

    def _deliver(self) -> None:
        for snapshot in self._current.take() if self._current else []:
            self.updated.emit(snapshot)

    def _reap(self) -> None:
        # Not sender(): a signal can outlive its worker, and a new one may have the same address.
        worker = next((each for each in self._workers if each.isFinished()), None)
        if worker is None:
            return
        self._workers.remove(worker)
        if worker is self._current:
            self._deliver()
        worker.retire()
        if worker is not self._current:  # stopped or replaced, perhaps by that last update
            return
        self._current = None
        self.ended.emit()
        if isinstance(worker.error, InputError):
            self.refused.emit(worker.error.shown())
        elif worker.error:
            raise worker.error
        else:
            self.finished.emit()


def stop_all(owner: QObject) -> None:
    """For good: one job's end, or a last refresh, would otherwise start another."""
    jobs = owner.findChildren(Job)
    for job in jobs:
        job.closed = True
    for job in jobs:
        job.stop()
    for job in jobs:
        job.join()
