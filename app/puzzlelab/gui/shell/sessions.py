"""A *session* is one window's document, kept in a file of its own for the next launch.

No window writes another's file: it takes one over by renaming it. So taking a window for closed
when it is not loses nothing, and a lock need only be a sign of life.
"""

import os
import secrets
import time
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path
from PySide6.QtCore import QLockFile

from puzzlelab.common.errors import InputError
from puzzlelab.storage.json_files import read_object
from puzzlelab.storage.upgrades import Stored

HEARTBEAT = 20
"""Seconds between an open window's signs of life."""
_SUFFIX = ".puzzlelab"
_MOST_SPARE = 3
"""Sessions with nothing unsaved, beyond which the oldest go."""


def usual_folder() -> Path:
    return user_state_path("puzzlelab", appauthor=False) / "sessions"


def _is_open(session: Path) -> bool:
    """Nothing is written to find out, so it works on a full disk.

    The system drops a lock with its process, but a file server may keep one for a computer that
    has lost power.
    """
    lock = session.with_suffix(".lock")
    with suppress(OSError):
        alive = abs(time.time() - lock.stat().st_mtime) < 5 * HEARTBEAT
        return alive and not QLockFile(str(lock)).removeStaleLockFile()
    return False


def _remove(session: Path) -> None:
    """With whatever lies beside it under its name."""
    for path in session.parent.glob(f"{session.stem}.*"):
        with suppress(OSError):
            path.unlink()


class SessionFile:
    def __init__(self, folder: Path) -> None:
        self.path = folder / f"{secrets.token_hex(6)}{_SUFFIX}"
        self._lock = QLockFile(str(self.path.with_suffix(".lock")))
        self.show_life()

    def show_life(self) -> None:
        with suppress(OSError):
            try:
                os.utime(self._lock.fileName())
            except FileNotFoundError:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._lock.tryLock(0)

    def left_behind(self) -> dict[Path, Stored]:
        """By windows that have closed, the newest first. Damaged ones are left out."""
        found = []
        for path in set(self.path.parent.glob(f"*{_SUFFIX}")) - {self.path}:
            with suppress(OSError, InputError):  # another window may have just taken it
                if not _is_open(path):
                    found.append((path.stat().st_mtime_ns, path, read_object(path)))
        return {path: stored for _, path, stored in sorted(found, reverse=True)}

    def unsaved_left_behind(self) -> list[Path]:
        return [path for path, stored in self.left_behind().items() if stored.get("unsaved")]

    @property
    def alone(self) -> bool:
        """Whether no other window is open, so that this is the one that will come back."""
        locks = set(self.path.parent.glob("*.lock")) - {self.path.with_suffix(".lock")}
        return not any(map(_is_open, locks))

    def take_over(self, path: Path) -> None:
        """Its file becomes this one's, where the folder can be written."""
        with suppress(OSError):
            path.replace(self.path)
            _remove(path)

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()

    def release(self) -> None:
        spare = [path for path, stored in self.left_behind().items() if stored.get("unsaved") == []]
        for path in spare[_MOST_SPARE:]:
            _remove(path)
        if self.alone:  # what a window that was killed had half written
            for draft in self.path.parent.glob(".*.part"):
                _remove(draft)
        self._lock.unlock()
