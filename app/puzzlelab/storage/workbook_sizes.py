"""Measures a workbook before it is loaded, in little memory.

calamine makes room for every cell up to the last that is filled, and copies a shared text into
each cell that has it. So a small file can ask for gigabytes, and if they are refused the whole
process aborts.
"""

import io
import re
import struct
from collections.abc import Iterable, Iterator
from zipfile import ZipFile

_MOST_UNPACKED = 250 * 10**6
_MOST_COPIED = 10**9
_XLS_DIMENSIONS = re.compile(rb"(?s)\0\x02\x0e\0..\0\0(..[\0\x01]\0).\0(.[\0\x01])\0\0")
"""The record that gives a sheet's first and last row, and its first and last column."""
_XLSX_CELL = re.compile(rb' r="([A-Z]+)(\d+)"[^>/]*>')
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)[ />]([^>]*)")
_ODS_REPEATS = re.compile(rb'-repeated="(\d+)"')


def workbook_fits(data: bytes, most_cells: int, longest_text: int) -> bool:
    if not data.startswith(b"PK"):
        sizes = [struct.unpack("<IH", b"".join(each)) for each in _XLS_DIMENSIONS.findall(data)]
        return sum(height * width for height, width in sizes) <= most_cells
    archive = ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
        return False
    cells = longest_shared = copies = 0

    def pieces(name: str) -> Iterator[bytes]:
        """Of whole tags. A text that is too long ends them, and counts as too many cells."""
        nonlocal longest_shared, copies, cells
        with archive.open(name) as part:
            rest = b""
            while more := part.read(longest_text):
                piece, mark, rest = (rest + more).rpartition(b"<")
                if len(rest := mark + rest) > 4 * longest_text:  # bytes, and not characters
                    cells += most_cells + 1
                    return
                if name.endswith("sharedStrings.xml"):
                    longest_shared = max(longest_shared, *map(len, piece.split(b"<si>")))
                copies += piece.count(b' t="s"')
                yield piece

    for name in archive.namelist():
        if name.endswith(".xml"):
            found = (_ods_cells if name == "content.xml" else _xlsx_cells)(pieces(name))
            cells += found
    return cells <= most_cells and longest_shared * copies <= _MOST_COPIED


def _xlsx_cells(pieces: Iterable[bytes]) -> int:
    height = width = 0
    for piece in pieces:
        if filled := _XLSX_CELL.findall(piece):
            height = max(height, int(filled[-1][1]))
            width = max(width, *map(_column_number, {letters for letters, _ in filled}))
    return height * width


def _column_number(letters: bytes) -> int:
    return 26 * _column_number(letters[:-1]) + letters[-1] - ord("A") + 1 if letters else 0


def _ods_cells(pieces: Iterable[bytes]) -> int:
    """One tag may stand for many rows or cells, and all the sheets are in one part."""
    earlier = row = column = height = width = 0
    for piece in pieces:
        for kind, attributes in _ODS_TAG.findall(piece):
            repeats = int(found[1]) if (found := _ODS_REPEATS.search(attributes)) else 1
            if kind == b"-cell":
                column += repeats
                if b"value-type" in attributes:
                    height, width = row, max(width, column)
            elif kind == b"-row":
                row, column = row + repeats, 0
            else:
                earlier += height * width
                row = height = width = 0
    return earlier + height * width
