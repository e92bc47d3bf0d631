"""Opens any file, or a pipe, as sheets of rows. Its content says what it is, not its name."""

import codecs
import io
import locale
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.files import why_not_read
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.storage.delimited import LONGEST_LINE, split_lines
from puzzlelab.storage.rows import MOST_BYTES, MOST_ROWS, Sheet, too_large
from puzzlelab.storage.workbooks import open_workbook

Source = str | os.PathLike[str] | IO[bytes]

_HEAD = 512
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MARKS = {  # UTF-32's begins with UTF-16's
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_OTHER_TEXT = re.compile(r'\s*(%PDF|\{\\rtf|<[?!a-z]|(\[\s*)?\{\s*")', re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class Book:
    name: str
    """For messages."""
    sheets: list[Sheet] = field(default_factory=list)
    notes: list[Phrase] = field(default_factory=list)
    """What the user should know of how it was read. Reading on may add to them."""


@contextmanager
def open_book(source: Source, encoding: str | None = None) -> Iterator[Book]:
    """Whatever is wrong with the file, now or as its rows are read, is an InputError."""
    if isinstance(source, str | os.PathLike):
        book = Book(quoted(Path(source).name or str(source), 80))
    elif isinstance(source, io.TextIOBase) or not hasattr(source, "read"):
        raise InputError(phrase("Give a file's path, or a stream of bytes."))
    else:
        book = Book(quoted("-"))
    with ExitStack() as stack:
        with _reading(book.name):
            if isinstance(source, str | os.PathLike):
                source = stack.enter_context(Path(source).open("rb"))
            stream = _Metered(source, book.name)
            if stream.head.startswith(_ZIP):
                # A workbook's index is at its end, where a pipe cannot look.
                copy = stack.enter_context(tempfile.TemporaryFile())
                copy.writelines(iter(lambda: stream.read(2**20), b""))
                book.sheets.extend(stack.enter_context(open_workbook(copy, book.name)))
            else:
                rows, divided = split_lines(_lines(stream, encoding, book))
                book.sheets.append(Sheet("", rows, stream.share, divided))
        yield book


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = why_not_read(error)
        raise InputError(
            phrase("Could not read {name}: {reason}.", name=name, reason=reason)
        ) from error


class _Metered(io.RawIOBase):
    """A stream whose head has been looked at, and that keeps count of what it gives."""

    def __init__(self, source: IO[bytes], name: str) -> None:
        self._name, self._given, self._size = name, 0, 0
        if source.seekable():
            start = source.tell()
            self._size = source.seek(0, os.SEEK_END) - start
            source.seek(start)
        if self._size > MOST_BYTES:
            raise too_large(name)
        self.head = source.read(_HEAD)
        self._read = getattr(source, "read1", source.read)  # which takes what a pipe has so far

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        piece = self.head[self._given : self._given + len(buffer)] or self._read(len(buffer))
        buffer[: len(piece)] = piece
        self._given += len(piece)
        if self._given > MOST_BYTES:
            raise too_large(self._name)
        return len(piece)

    def share(self) -> float | None:
        return min(1.0, self._given / self._size) if self._size else None


def _encoding(head: bytes, chosen: str | None) -> str:
    for mark, marked in _MARKS.items():
        if head.startswith(mark):
            return marked
    if chosen:
        try:
            b"1".decode(chosen, "replace")
        except (LookupError, ValueError):
            raise InputError(
                phrase("There is no encoding called {name}.", name=quoted(chosen))
            ) from None
        return chosen
    for start, wide in enumerate(("utf-16-be", "utf-16-le")):
        if 4 * head[start::2].count(0) > len(head) > 20 * head[1 - start :: 2].count(0):
            return wide
    return "utf-8"


def _refuse_foreign(head: bytes, encoding: str, name: str) -> None:
    if head.startswith(_OLD_OFFICE):
        raise InputError(
            phrase(
                "{name} is an old .xls file, or has a password. Save it as plain .xlsx or CSV.",
                name=name,
            )
        )
    text = head.decode(encoding, "replace").lstrip("\ufeff")
    if len(_CONTROL.findall(text)) > 1 + len(text) // 40 or _OTHER_TEXT.match(text):
        raise InputError(phrase("{name} is not plain text, CSV, TSV or .xlsx.", name=name))


def _lines(stream: _Metered, chosen: str | None, book: Book) -> Iterator[str]:
    encoding = _encoding(stream.head, chosen)
    _refuse_foreign(stream.head, encoding, book.name)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    with _reading(book.name), io.TextIOWrapper(io.BufferedReader(stream), encoding, errors) as text:
        for _ in range(MOST_ROWS + 1):
            line = rest = text.readline(LONGEST_LINE + 1)
            if not line:
                return
            while len(rest) > LONGEST_LINE and not rest.endswith("\n"):
                rest = text.readline(LONGEST_LINE + 1)
            if not line.isascii():
                line = _from_code_page(line, book) if _UNDECODED.search(line) else line
                line = line.removeprefix("\ufeff")  # on any line, where files were joined
            yield line
    raise too_large(book.name)


def _from_code_page(line: str, book: Book) -> str:
    """Excel's plain CSV is in the computer's own code page, and does not say which that is."""
    page = own if (own := locale.getencoding()).startswith("cp") else "cp1252"
    note = phrase(
        "{name} is not UTF-8, and was read as {encoding}. If its words look wrong, save it as "
        "UTF-8 or choose its encoding.",
        name=book.name,
        encoding=page,
    )
    if note not in book.notes:
        book.notes.append(note)
    return line.encode("utf-8", "surrogateescape").decode(page, "replace")
