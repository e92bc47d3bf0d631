"""Numbers for the screen, in the user's locale."""

import math

from PySide6.QtCore import QLocale

from puzzlelab.countdown.expression import Number
from puzzlelab.setgame.tally import ratio_decimals


def whole(number: int) -> str:
    return QLocale().toString(int(number))


def decimal(number: float, places: int) -> str:
    return QLocale().toString(float(number), "f", places)


def counted(count: int, noun: str) -> str:
    return f"{whole(count)} {noun}{'' if count == 1 else 's'}"


def exact(number: Number) -> str:
    top = whole(number.numerator)
    return top if number.denominator == 1 else f"{top}/{whole(number.denominator)}"


def figures(number: float, count: int = 3) -> str:
    """To this many significant figures, never with an exponent."""
    places = count - 1 - math.floor(math.log10(number)) if number else 0
    return decimal(number, max(0, places))


def percent(share: float, count: int = 3) -> str:
    return figures(100 * share, count) + QLocale().percent()


def round_percent(share: float) -> str:
    return plain(round(100 * share, 10)) + QLocale().percent()


def odds(ratio: float) -> str:
    """One side of a ratio."""
    return "∞" if math.isinf(ratio) else decimal(ratio, ratio_decimals(ratio))


def ratio(value: float | None) -> str:
    if value is None:
        return "no data"
    return "infinite" if math.isinf(value) else f"{odds(value)}:1"


def plain(number: float) -> str:
    """A round number, as on an axis: with just the decimals that it has."""
    return decimal(
        number, len(f"{number:.14f}".rstrip("0").partition(".")[2]) if number < 100 else 0
    )


def compact(number: float) -> str:
    """'10k', '2M'."""
    for suffix, size in (("T", 1e12), ("G", 1e9), ("M", 1e6), ("k", 1e3)):
        if number >= size:
            return plain(round(number / size, 1)) + suffix
    return plain(number)
