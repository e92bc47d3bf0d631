"""A file, a pipe or pasted text as *sheets* of *rows* of *cells*, all of them text.

The content says what a file is, not its name. What the cells mean is for the caller to decide.
"""

import csv
import io
import json
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.files import why_not_read
from puzzlelab.common.text import decoded
from puzzlelab.common.wording import phrase
from puzzlelab.storage.workbook_sizes import workbook_fits

Source = str | os.PathLike[str] | IO[bytes]

MOST_BYTES = 50 * 10**6
MOST_ROWS = 2**20
MOST_CELLS = 4 * 10**6
"""Of a workbook or of JSON, the empty ones between them included."""
LONGEST_LINE = 100_000

_HEAD, _HEAD_CELLS = 200, 100_000
_SEPARATORS = "\t;|,"
"""Of two that fit equally the earlier wins, since commas also stand inside cells."""
_MOST_LINES_IN_A_ROW = 100
_WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_NO_TABLE = re.compile(r"\s*(%PDF|\{\\rtf|<[?!a-z])|([^\0]*\0){3}", re.IGNORECASE)
_WORD = re.compile(r"[^ \t,;|、，()\[\]]+(?:,\d{3}$)?")


class Row(NamedTuple):
    number: int
    """As a spreadsheet would number it. The keys of JSON are row 0."""
    cells: list[str]
    """Without the spaces around them. Rows may differ in length."""
    line: str
    """The row as it was typed, for text that turns out to be no table."""


@dataclass(frozen=True)
class Sheet:
    name: str
    """Empty, unless it is one of a workbook's."""
    rows: Callable[[], Iterator[Row]]
    """Gives those that are not empty, from the top each time."""
    length: int
    """No row has a higher number."""

    @cached_property
    def head(self) -> list[Row]:
        """The first rows: enough to tell what the columns hold."""
        widest = max((len(row.cells) for row in islice(self.rows(), _HEAD)), default=1)
        return list(islice(self.rows(), min(_HEAD, 2 + _HEAD_CELLS // widest)))

    def in_words(self) -> "Sheet":
        """With a cell for each word, for a table that only spaces divide."""

        def rows() -> Iterator[Row]:
            split = (Row(number, _WORD.findall(line), line) for number, _, line in self.rows())
            return (row for row in split if row.cells)

        return replace(self, rows=rows)


def column_letter(place: int) -> str:
    """A for 0, and AA for 26."""
    before, last = divmod(place, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def source_name(source: Source) -> str:
    """For messages."""
    if isinstance(source, str | os.PathLike):
        return quoted(Path(source).name or str(source), 80)
    return quoted("-")


def read_sheets(source: Source, encoding: str | None = None) -> list[Sheet]:
    """Text gives one sheet, and a workbook its visible ones. InputError names the file."""
    name = source_name(source)
    data = _read(source, name)
    if len(data) > MOST_BYTES:
        raise _too_large(name)
    if data.startswith(_WORKBOOKS):
        return _workbook(data, name)
    try:
        text = data.decode(encoding, "replace") if encoding else decoded(data)
    except (LookupError, ValueError):
        raise InputError(
            phrase("There is no encoding called {name}.", name=quoted(str(encoding)))
        ) from None
    if _NO_TABLE.match(text[:1000]):
        raise InputError(phrase("{name} is neither text nor a workbook.", name=name))
    return [text_sheet(text, name)]


def _read(source: Source, name: str) -> bytes:
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                return file.read(MOST_BYTES + 1)
        if isinstance(source, io.TextIOBase) or not hasattr(source, "read"):
            raise InputError(phrase("Give a file's path, or a stream of bytes."))
        data = bytearray()  # a pipe may give less than it is asked for
        while len(data) <= MOST_BYTES and (more := source.read(2**20)):
            data += more
        return bytes(data)
    except OSError as error:
        reason = why_not_read(error)
        raise InputError(
            phrase("Could not read {name}: {reason}.", name=name, reason=reason)
        ) from error


def _too_large(name: str) -> InputError:
    return InputError(
        phrase(
            "{name} is too large: the limits are {megabytes:n} MB, {rows:n} rows, {cells:n} cells "
            "with the empty ones between them, and {longest:n} characters in a row.",
            name=name,
            megabytes=MOST_BYTES // 10**6,
            rows=MOST_ROWS,
            cells=MOST_CELLS,
            longest=LONGEST_LINE,
        )
    )


def text_sheet(text: str, name: str = quoted("-")) -> Sheet:
    """Lines, CSV, cells copied from a spreadsheet, or JSON. The name is for messages."""
    # A byte-order mark may begin any line, where files were joined. Old editors end with Ctrl-Z.
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\n\x1a")
    if _JSON.match(text):
        return _json_sheet(text, name)
    lines = text.split("\n", MOST_ROWS)
    if len(lines) > MOST_ROWS or max(map(len, lines)) > LONGEST_LINE:
        raise _too_large(name)
    if hint := re.fullmatch(r'"?sep=([^"])"?', lines[0], re.IGNORECASE):  # a line for Excel
        lines[0], separator = "", hint[1]
    else:
        separator = max(_SEPARATORS, key=lambda each: _rows_alike(_split(lines, each)))
    return Sheet("", partial(_split, lines, separator), len(lines))


def _rows_alike(rows: Iterator[Row]) -> int:
    """How many of the first have the commonest number of cells, other than one."""
    widths = Counter(len(row.cells) for row in islice(rows, _HEAD) if len(row.cells) > 1)
    return max(widths.values(), default=0)


def _split(lines: Sequence[str], separator: str) -> Iterator[Row]:
    """A quoted cell may run over lines, but a stray quote must not swallow the rows after it."""
    read = partial(csv.reader, delimiter=separator, skipinitialspace=separator != " ")
    at = number = 0
    while at < len(lines):
        line = lines[at]
        if '"' not in line:
            cells, at = line.split(separator), at + 1
        else:
            ahead = lines[at : at + _MOST_LINES_IN_A_ROW]
            reader = read((f"{each}\n" for each in ahead), strict=True)
            try:
                cells, at = next(reader), at + reader.line_num
            except csv.Error:
                cells, at = next(read([line])), at + 1
        number += 1
        if any(cells := list(map(str.strip, cells))):
            yield Row(number, cells, line.strip())


def _json_sheet(text: str, name: str) -> Sheet:
    """Each object is a row, under a header of all their keys."""
    if max(text.count("\n"), 2 * text.count("{"), text.count(",") // 2) > MOST_CELLS:
        raise _too_large(name)
    records = _json_records(text)
    keys = list({key: None for each in records if isinstance(each, dict) for key in each})
    if not keys:
        raise InputError(phrase("{name} is damaged or cut short.", name=name))
    if len(keys) * len(records) > MOST_CELLS:
        raise _too_large(name)

    def rows() -> Iterator[Row]:
        yield _row(0, keys)
        for number, each in enumerate(records, 1):
            row = _row(number, list(map(each.get, keys)) if isinstance(each, dict) else [each])
            if row.line:
                yield row

    return Sheet("", rows, len(records))


def _json_records(text: str) -> list[Any]:
    """Of a list, perhaps the only one in an object, or else of JSON Lines."""
    whole = _json_value(text)
    if isinstance(whole, dict):
        lists = [value for value in whole.values() if isinstance(value, list)]
        wraps = len(lists) == 1 and any(isinstance(item, dict) for item in lists[0])
        return lists[0] if wraps else [whole]
    if isinstance(whole, list):
        return whole
    return [] if text.lstrip().startswith("[") else list(map(_json_value, text.split("\n")))


def _json_value(text: str) -> Any:
    """What is not JSON stays text, so that one bad line spoils only its own row."""
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return text


def _workbook(data: bytes, name: str) -> list[Sheet]:
    """A formula gives the value that was saved with it."""
    import python_calamine as calamine

    try:
        if not workbook_fits(data, MOST_CELLS, LONGEST_LINE):
            raise _too_large(name)
        with calamine.load_workbook(io.BytesIO(data)) as book:
            pages = [
                book.get_sheet_by_name(each.name, load_merged_cells=False)
                for each in book.sheets_metadata
                if each.visible == calamine.SheetVisibleEnum.Visible
                and each.typ == calamine.SheetTypeEnum.WorkSheet
            ]
    except (InputError, MemoryError):
        raise
    except Exception as error:  # zipfile, zlib and calamine have a dozen between them
        raise InputError(
            phrase("{name} is damaged, has a password, or is no workbook.", name=name)
        ) from error
    return [Sheet(page.name, partial(_page_rows, page), page.total_height + 1) for page in pages]


def _page_rows(page: Any) -> Iterator[Row]:
    if page.start:
        margin = [""] * page.start[1]
        for number, values in enumerate(page.iter_rows(), 1):
            if (row := _row(number, margin + values)).line:
                yield row


def _row(number: int, values: Sequence[object]) -> Row:
    cells = list(map(_text, values))
    return Row(number, cells, "\t".join(filter(None, cells)))


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # all that a spreadsheet shows, so 952.0000000000001 is 952
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    # JSON can spell half a surrogate pair, which could not be printed.
    return "" if value is None else str(value).strip().encode(errors="replace").decode()
