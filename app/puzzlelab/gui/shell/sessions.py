"""A *session* is what one window has on screen, kept in a file of its own for the next launch.

A window locks its session, so no other takes it or writes to it. The lock dies with the process.
"""

import secrets
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path
from PySide6.QtCore import QLockFile

from puzzlelab.common.files import write_atomically
from puzzlelab.common.work import Work, result_of
from puzzlelab.storage.json_files import object_pieces
from puzzlelab.storage.upgrades import Stored

_SUFFIX, _UNSAVED = ".puzzlelab", ".unsaved"
_MOST_SPARE = 3
"""Sessions with nothing unsaved, beyond which the oldest go."""


def usual_folder() -> Path:
    return user_state_path("puzzlelab", appauthor=False) / "sessions"


def _locked(path: Path) -> QLockFile | None:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only once its process has gone
    return lock if lock.tryLock(0) else None


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink(missing_ok=True)
        path.with_suffix(_UNSAVED).unlink(missing_ok=True)


class Session:
    def __init__(self, folder: Path) -> None:
        """A new one. If the folder cannot be written, every `keep` fails."""
        self.path = folder / f"{secrets.token_hex(6)}{_SUFFIX}"
        self._lock: QLockFile | None = None
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            self._lock = _locked(self.path)

    def _others(self) -> list[Path]:
        """The newest first."""
        times = {}
        for path in set(self.path.parent.glob(f"*{_SUFFIX}")) - {self.path}:
            with suppress(OSError):  # another window may have just removed it
                times[path] = path.stat().st_mtime_ns
        return sorted(times, key=times.__getitem__, reverse=True)

    def left_behind(self) -> list[Path]:
        """By windows that have closed, the newest first."""
        return [path for path in self._others() if _locked(path)]

    def unsaved_left_behind(self) -> list[Path]:
        return [path for path in self.left_behind() if path.with_suffix(_UNSAVED).exists()]

    @property
    def alone(self) -> bool:
        """Whether no other window is open, so that this is the one that will come back."""
        locks = set(self.path.parent.glob("*.lock")) - {self.path.with_suffix(".lock")}
        return all(map(_locked, locks))

    def take_over(self, path: Path) -> bool:
        """Carry on another session in place of this one, unless a window has just taken it."""
        if not (lock := _locked(path)):
            return False
        self.discard()
        self.path, self._lock = path, lock
        return True

    def keeping(self, stored: Stored, *, unsaved: bool) -> Work[int]:
        yield from write_atomically(self.path, object_pieces(stored))
        mark = self.path.with_suffix(_UNSAVED)
        mark.touch() if unsaved else mark.unlink(missing_ok=True)

    def keep(self, stored: Stored, *, unsaved: bool) -> bool:
        try:
            result_of(self.keeping(stored, unsaved=unsaved))
        except OSError:
            return False
        return True

    def discard(self) -> None:
        _remove(self.path)

    def release(self) -> None:
        spare = [path for path in self.left_behind() if not path.with_suffix(_UNSAVED).exists()]
        for path in spare[_MOST_SPARE:]:
            _remove(path)
        if self.alone:  # what a window that was killed had half written
            for draft in self.path.parent.glob(".*.part"):
                _remove(draft)
        self._lock = None
