"""Writing a file so that it is either whole or untouched."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from puzzlelab.common.work import Work


def write_atomically(path: Path, pieces: Iterable[bytes]) -> Work[int]:
    """Yield the bytes written so far. An error, or closing the work, leaves any old file whole."""
    path = Path(os.path.realpath(path))  # so that a link still points at the file afterwards
    with suppress(FileNotFoundError):
        path.stat()  # which raises for a loop of links
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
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
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
