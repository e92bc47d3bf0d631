"""The numbers in one cell or line. Plain digits take a short cut; the rest go to `notation`."""

from contextlib import suppress
from decimal import Decimal, InvalidOperation

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.numerals import parse_number
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.countdown.notation import parse_numbers, parse_puzzle
from puzzlelab.countdown.puzzle import LARGEST_TARGET, LARGEST_TILE, Tiles

_TILE, _TARGET = phrase("A tile"), phrase("The target")
_PLAIN = {str(number): number for number in range(1, 1000)}
"""Looking a word up both checks and converts it, in half the time of `int`."""


def tile_in(cell: str) -> int:
    return _PLAIN.get(cell) or _one_number(cell, _TILE, LARGEST_TILE)


def target_in(cell: str) -> int:
    return _PLAIN.get(cell) or _one_number(cell, _TARGET, LARGEST_TARGET)


def tiles_in(cell: str) -> Tiles:
    # No tile has so many groups of digits, and a comma before a space groups none.
    listed = cell.count(",") > 3 and " " not in cell
    words = cell.split(",") if listed else cell.replace(", ", " ").split(" ")
    try:
        return tuple([_PLAIN[word] for word in words])
    except KeyError:
        for joiner in "-/":  # 25-50-75-100; with only three numbers it might be a date
            if cell.count(joiner) > 2 and all(map(str.strip, cell.split(joiner))):
                cell = cell.replace(joiner, " ")
        return parse_numbers(cell)


def puzzle_in(line: str) -> tuple[Tiles, int]:
    words = line.split()
    if words[-2:-1] in (["="], ["->"]):
        del words[-2]
    # Any other kind of space may be grouping digits.
    if len(words) > 1 and line.isascii():
        with suppress(KeyError):
            *tiles, target = [_PLAIN[word] for word in words]
            return tuple(tiles), target
    return parse_puzzle(line)


def _one_number(cell: str, name: Phrase, most: int) -> int:
    """Also as a spreadsheet may write it: 952.00, 952,0 or 9.52E+02. Or a playing card."""
    before, point, after = cell.replace(",", ".").partition(".")
    if point and len(after) == 3 and after.isdecimal():
        if "." in cell and before.isdecimal():
            raise InputError(
                phrase(
                    "{text} is ambiguous: its point may mark thousands or decimals. Leave it out.",
                    text=quoted(cell),
                )
            )
    elif point:
        with suppress(InvalidOperation):
            number = Decimal(f"{before}.{after}")
            if number.adjusted() < 30 and number == int(number):
                cell = str(int(number))
    elif len(cell) == 1 and cell.isalpha():
        with suppress(InputError):
            (card,) = parse_numbers(cell)
            return card
    return parse_number(cell, name, 1, most)
