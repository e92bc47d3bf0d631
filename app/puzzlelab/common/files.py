"""Writing a file so that it is either whole or untouched, and saying why a file is refused."""

import errno
import os
import secrets
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.common.work import Work

_SHARING_VIOLATION = 32
_HELD = phrase(
    "another program may have it open. Close it there and try again, or choose another name"
)
_HELD_FROM_READERS = phrase(
    "another program may have it open, or it is not yours to read. Close it there and try again"
)
_A_FOLDER = phrase("Is a directory")
_COMMON_CAUSES = {
    str(cause): cause
    for cause in (
        _A_FOLDER,
        phrase("No such file or directory"),
        phrase("Not a directory"),
        phrase("Permission denied"),
        phrase("No space left on device"),
        phrase("Read-only file system"),
        phrase("File name too long"),
    )
}
"""The system's own words, as phrases that can be translated."""


class _HeldError(PermissionError):
    """Windows will not replace a file while any program has it open."""


def _cause(error: OSError) -> Phrase | str:
    # By its number, as Windows has other words for it, in the system's language.
    return _COMMON_CAUSES.get(os.strerror(error.errno or 0)) or error.strerror or str(error)


def why_not_written(error: OSError) -> Phrase | str:
    return _HELD if isinstance(error, _HeldError) else _cause(error)


def why_not_read(error: OSError) -> Phrase | str:
    if sys.platform == "win32" and isinstance(error, PermissionError) and error.filename:
        # It says the same of a folder, of a file in use, and of someone else's.
        return _A_FOLDER if Path(error.filename).is_dir() else _HELD_FROM_READERS
    return _cause(error)


def write_atomically(path: Path, pieces: Iterable[bytes]) -> Work[int]:
    """Yield the bytes written so far. An error, or closing the work, leaves any old file whole."""
    path = Path(os.path.realpath(path))  # so that a link still points at the file afterwards
    with suppress(FileNotFoundError):
        path.stat()  # which raises for a loop of links
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    if _is_held(path):  # said now, before any long work or any file that goes with this one
        raise _HeldError(errno.EACCES, str(_HELD), str(path))
    draft = path.with_name(f".puzzlelab-{secrets.token_hex(6)}.part")
    file = draft.open("xb")
    try:
        with file:
            written = 0
            for piece in pieces:
                written += file.write(piece)
                yield written
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        _replace(path, draft)
    finally:
        draft.unlink(missing_ok=True)


def _is_held(path: Path) -> bool:
    if sys.platform == "win32" and path.is_file():
        try:
            path.rename(path)
        except OSError as error:
            return error.winerror == _SHARING_VIOLATION
    return False


def _replace(path: Path, draft: Path) -> None:
    try:
        draft.replace(path)
    except PermissionError as error:
        if error.errno == errno.EACCES and path.is_file():  # both it and its folder are writable
            raise _HeldError(error.errno, str(_HELD), str(path)) from error
        raise
