"""The two files of a class pack, which are written together or not at all."""

import errno
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from puzzlelab.common.errors import InputError
from puzzlelab.common.files import write_atomically
from puzzlelab.common.wording import phrase, tr
from puzzlelab.common.work import Work


def key_beside(sheets: Path) -> Path:
    return sheets.parent / (tr("{name}-key", name=sheets.stem) + ".pdf")


def check_places(sheets: Path, key: Path) -> None:
    """Before the long work. Raises InputError for one file, and OSError for one out of reach."""
    for path in (sheets, key):
        with _blaming(path), closing(write_atomically(path, [b""])) as trial:
            if path.is_dir():
                raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
            if path.exists() and not path.is_file():
                raise InputError(phrase("{path} is not an ordinary file.", path=str(path)))
            next(trial)
    both_exist = sheets.exists() and key.exists()
    if sheets.samefile(key) if both_exist else _plain(sheets) == _plain(key):
        raise InputError(
            phrase("The sheets and the key need a file each, but both are {path}.", path=str(key))
        )


def _plain(path: Path) -> str:
    return os.path.realpath(path).casefold()  # as Windows and macOS compare names


def write_together(contents: Mapping[Path, bytes]) -> Work[None]:
    """No file is replaced until all are drafted, so new sheets never lie beside an old key."""
    with ExitStack() as stack:
        drafts = {}
        for path, content in contents.items():
            drafts[path] = stack.enter_context(closing(write_atomically(path, [content])))
            with _blaming(path):
                next(drafts[path])
            yield None
        for path, draft in drafts.items():
            with _blaming(path):
                next(draft, None)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Name the file that was asked for, and not its draft."""
    try:
        yield
    except OSError as error:
        raise type(error)(error.errno, error.strerror or str(error), str(path)) from error
