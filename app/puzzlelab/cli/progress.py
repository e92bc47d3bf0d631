"""Following long work from a terminal: a progress bar, and Ctrl-C."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, TypeVar

from puzzlelab.common.work import Work, result_of

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")

_QUIET_SECONDS = 0.3


class ProgressDisplay:
    """The bar shows only after a quiet spell, so it never fights with results that stream."""

    def __init__(self) -> None:
        self.interrupted = False
        self._bar: Progress | None = None
        self._quiet_since = time.monotonic()

    def follow(
        self, work: Work[T], share: Callable[[T], float], label: Callable[[T], str] = lambda _: ""
    ) -> Work[T]:
        """Pass snapshots through. Ctrl-C ends them early, so that the output can end in order."""

        def interrupt(*_: object) -> None:
            self.interrupted = True
            signal.signal(signal.SIGINT, usual)  # a second one does not wait

        usual = signal.signal(signal.SIGINT, interrupt)
        try:
            with closing(work):
                for snapshot in work:
                    if (
                        sys.stderr.isatty()
                        and time.monotonic() > self._quiet_since + _QUIET_SECONDS
                    ):
                        self._show(share(snapshot), label(snapshot) or "Working")
                    yield snapshot
                    if self.interrupted:
                        return
        finally:
            signal.signal(signal.SIGINT, usual)
            self._hide()

    def finish(self, work: Work[T], share: Callable[[T], float]) -> T:
        """The result of work that is of no use in part."""
        result = result_of(self.follow(work, share))
        if self.interrupted:
            raise KeyboardInterrupt
        return result

    def make_way(self) -> None:
        """Call this before printing a result in mid-work."""
        if sys.stdout.isatty():
            self._hide()
            self._quiet_since = time.monotonic()

    def _show(self, share: float, label: str) -> None:
        if self._bar is None:
            from rich.console import Console
            from rich.progress import Progress

            self._bar = Progress(
                console=Console(stderr=True), transient=True, redirect_stdout=False
            )
            self._bar.add_task(label, total=1.0)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=share, description=label)

    def _hide(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


@contextmanager
def watching() -> Iterator[ProgressDisplay]:
    """After Ctrl-C the block runs on, with what there is, and then the command is interrupted."""
    watch = ProgressDisplay()
    yield watch
    if watch.interrupted:
        raise KeyboardInterrupt
