"""CSV as a file that Excel opens rightly."""

import codecs
from collections.abc import Iterator
from itertools import islice
from tempfile import SpooledTemporaryFile

from puzzlelab.common.report import Report

_ROWS_AT_ONCE = 200
_MEGABYTE = 2**20


def csv_file(report: Report) -> Iterator[bytes]:
    """Excel takes text for UTF-8 only after a byte-order mark. A program may trip over that mark,
    so plain ASCII goes without, and the rows wait until it is known which they are."""
    lines, plain = report.csv("\r\n"), True
    with SpooledTemporaryFile(8 * _MEGABYTE) as rows:
        while some := "".join(islice(lines, _ROWS_AT_ONCE)):
            plain &= some.isascii()
            rows.write(some.encode(errors="replace"))
            yield b""  # a chance to cancel
        rows.seek(0)
        yield b"" if plain else codecs.BOM_UTF8
        yield from iter(lambda: rows.read(_MEGABYTE), b"")
