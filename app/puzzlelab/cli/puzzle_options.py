"""What the Countdown commands share."""

from collections.abc import Callable
from typing import TypeVar

import click

from puzzlelab.cli.output import Number
from puzzlelab.countdown.expression import OPERATORS
from puzzlelab.countdown.puzzle import LARGEST_TARGET, read_operations

Command = TypeVar("Command", bound=Callable[..., None])

puzzle_argument = click.argument("words", nargs=-1, metavar="TILE... TARGET")
use_all_option = click.option("--use-all", is_flag=True, help="Every tile must be used.")
fractions_option = click.option("--fractions", is_flag=True, help="A step may give a fraction.")
operations_option = click.option(
    "--operations",
    metavar="SIGNS",
    default=OPERATORS,
    callback=lambda _context, _option, text: read_operations(text),
    help="+-, +-x or +-x/.  [default: all four]",
)

_LIST_OPTIONS = (
    click.option("--encoding", metavar="NAME", help="Of a text file, such as cp1251."),
    click.option(
        "--sheet", metavar="NAME", help="Of a workbook.  [default: the first with rounds]"
    ),
    click.option("--tiles-in", metavar="COLUMNS", help="Such as Numbers, B-G or 2,3,5."),
    click.option("--target-in", metavar="COLUMN", help="Such as Goal, H or 8."),
    click.option("--target", type=Number(1, LARGEST_TARGET), help="Of every round, such as 24."),
)


def list_options(command: Command) -> Command:
    """For a command that reads a file of rounds. They are fields of `ListOptions`."""
    for option in reversed(_LIST_OPTIONS):
        command = option(command)
    return command
