"""What the commands share: options, progress, and printing."""

import re
import sys
from collections.abc import Callable, Iterable, Sequence

import click

from puzzlelab.cli.streams import drop_output, reader_has_gone
from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.numerals import parse_number
from puzzlelab.common.pool import MOST_THREADS
from puzzlelab.common.report import DataReport, without_controls


class Number(click.ParamType[int]):
    """A whole number as people write it: 1000000, 1,000,000 or 1e6."""

    name = "N"

    def __init__(self, low: int, high: int) -> None:
        self.low, self.high = low, high

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> int:
        return parse_number(str(value), param.opts[0] if param else "It", self.low, self.high)


format_option = click.option(
    "--format",
    "form",
    type=click.Choice(["table", "csv", "json"], case_sensitive=False),
    default="table",
    help="How to print the result.",
)
threads_option = click.option(
    "--threads", type=Number(1, MOST_THREADS), help="How many cores to use.  [default: all]"
)


# So that `->` and negative numbers reach the parsers, which have better words for them.
FREE_TEXT = {"ignore_unknown_options": True}


def free_text(words: tuple[str, ...]) -> str:
    for word in words:
        if re.match(r"--?[a-zA-Z]", word):
            raise InputError(f"No such option: {quoted(word)}.")
    return " ".join(words)


def write(pieces: Iterable[str]) -> None:
    """A reader that has had enough, as `head` does, ends the command quietly."""
    try:
        sys.stdout.writelines(pieces)
        sys.stdout.flush()
    except OSError as error:
        if not reader_has_gone(error):
            raise
        drop_output()
        raise click.exceptions.Exit(0) from None


def say(*lines: str) -> None:
    write(f"{without_controls(line)}\n" for line in lines)


def table(columns: Sequence[str], rows: Iterable[Sequence[object]], words: int = 0) -> None:
    """The first `words` columns are text; the rest are aligned as numbers."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, column in enumerate(columns):
        grid.add_column(without_controls(column), justify="left" if index < words else "right")
    for row in rows:
        grid.add_row(
            *(f"{cell:,}" if isinstance(cell, int) else without_controls(str(cell)) for cell in row)
        )
    # Wide enough that no figure is ever cut short, whatever the terminal.
    console = Console(width=1000, markup=False, highlight=False)
    with console.capture() as captured:
        console.print(grid)
    write([captured.get()])


def show(form: str, report: DataReport, for_people: Callable[[], None]) -> None:
    if form == "table":
        for_people()
    else:
        write(report.json() if form == "json" else report.csv())
