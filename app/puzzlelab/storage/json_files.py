"""Files that hold one JSON object. Reading one runs no code, and takes bounded time and memory."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

from puzzlelab.common.errors import InputError
from puzzlelab.common.files import why_not_read
from puzzlelab.common.text import decoded
from puzzlelab.common.wording import phrase
from puzzlelab.storage.upgrades import Stored
from puzzlelab.storage.values import json_text

MOST_BYTES = 32 * 2**20
_LONGEST_NUMBER = 40
_LONG_LIST = re.compile(r',\s{0,9}"(solutions|targets)": \[')
_OPENING = 4096

FOREIGN = phrase("it is not a Puzzle Lab file")


def looks_like_json(path: Path) -> bool:
    return _read(path, _OPENING).lstrip().startswith("{")


def read_object(path: Path) -> Stored:
    """The reason in an InputError does not name the file: the caller does."""
    if _size(path) <= MOST_BYTES:
        text = _read(path, MOST_BYTES)
    elif long_list := _LONG_LIST.search(opening := _read(path, _OPENING)):
        text = opening[: long_list.start()] + "}"  # an export's puzzle comes before its results
    else:
        raise InputError(phrase("it is larger than {most:n} MB", most=MOST_BYTES >> 20))
    if not text.strip():
        raise InputError(phrase("it is empty"))
    if not text.lstrip().startswith("{"):
        raise InputError(FOREIGN)
    try:
        stored: Stored = json.loads(text, parse_int=_integer, parse_constant=_refuse)
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) or not text.rstrip().endswith("}"):
            raise InputError(phrase("it is cut short")) from None
        raise InputError(phrase("it is damaged at line {line}", line=error.lineno)) from None
    except (ValueError, RecursionError):
        raise InputError(phrase("it is damaged")) from None
    return stored


def _size(path: Path) -> int:
    try:
        size = path.stat().st_size
    except OSError as error:
        raise InputError(why_not_read(error)) from None
    if not path.is_file():  # reading a pipe or a device might never end
        raise InputError(phrase("it is not a file"))
    return size


def _read(path: Path, most: int) -> str:
    _size(path)
    try:
        with path.open("rb") as file:
            return decoded(file.read(most))
    except OSError as error:
        raise InputError(why_not_read(error)) from None


def _integer(digits: str) -> int:
    return int(digits) if len(digits) <= _LONGEST_NUMBER else _refuse(digits)


def _refuse(text: str) -> NoReturn:
    raise ValueError(text)


def object_pieces(stored: Stored) -> Iterator[bytes]:
    """With a key to a line, and a line at a time, so that other threads get their turn."""
    for index, (key, value) in enumerate(stored.items()):
        yield f"{',' if index else '{'}\n{json.dumps(key)}: {json_text(value)}".encode()
    yield b"\n}\n"
