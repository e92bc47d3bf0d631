"""What every kind of file is read as: *sheets* of *rows* of *cells*, all of them text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import phrase

MOST_ROWS = 2**20
"""As many as a spreadsheet has."""
MOST_BYTES = 500 * 10**6


class Row(NamedTuple):
    number: int
    """As a spreadsheet would number it."""
    cells: list[str]
    line: str
    """The row as it was typed, for a file that turns out to be no table."""
    cut: bool = False
    """It was too long, and only its start is here."""


@dataclass(frozen=True)
class Sheet:
    name: str
    """Empty, unless it is one of a workbook's."""
    rows: Iterator[Row]
    """Those that are not empty."""
    share: Callable[[], float | None]
    """How much has been read, if that can be known."""
    divided: bool
    """Whether most rows have several cells."""


def too_large(name: str) -> InputError:
    return InputError(
        phrase(
            "{name} is too large: the limit is {rows:n} rows and {megabytes:n} MB.",
            name=name,
            rows=MOST_ROWS,
            megabytes=MOST_BYTES // 10**6,
        )
    )
