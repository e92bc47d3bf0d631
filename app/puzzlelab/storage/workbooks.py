"""Reads .xlsx workbooks, a row at a time."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, time
from typing import IO, Any

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import phrase
from puzzlelab.storage.rows import MOST_BYTES, MOST_ROWS, Row, Sheet, too_large


@contextmanager
def open_workbook(file: IO[bytes], name: str) -> Iterator[list[Sheet]]:
    """Its visible sheets. A formula gives the value that was last worked out for it."""
    import openpyxl  # which takes as long as the rest of a command's start

    # It warns of styles and extensions that it would lose in saving, which we never do.
    warnings.filterwarnings("ignore", module="openpyxl")
    with _blaming(name):
        with zipfile.ZipFile(file) as archive:
            parts = archive.infolist()
        if not any(part.filename.endswith("workbook.xml") for part in parts):
            raise InputError(
                phrase("{name} is not an .xlsx workbook. Save it as .xlsx or CSV.", name=name)
            )
        if sum(part.file_size for part in parts) > MOST_BYTES:
            raise too_large(name)
        book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    with closing(book):
        yield [_sheet(page, name) for page in book.worksheets if page.sheet_state == "visible"]


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:  # zipfile, the XML parser and openpyxl have dozens between them
        raise InputError(phrase("{name} is damaged or cut short.", name=name)) from error


def _sheet(page: Any, name: str) -> Sheet:
    claimed, number = page.max_row, 0
    page.reset_dimensions()  # some programs claim too few rows and columns

    def rows() -> Iterator[Row]:
        nonlocal number
        with _blaming(name):
            for number, values in enumerate(page.iter_rows(values_only=True), 1):
                if number > MOST_ROWS:
                    raise too_large(name)
                cells = list(map(_text, values))
                if any(cells):
                    yield Row(number, cells, "\t".join(filter(None, cells)))

    def share() -> float | None:
        return number / claimed if claimed and number <= claimed else None

    return Sheet(page.title, rows(), share, divided=True)


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # all that a spreadsheet shows, so 952.0000000000001 is 952
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value).strip()
