"""Numbers written for people, in the localisation in use. `numerals.py` reads them back."""

import math
from decimal import Decimal
from fractions import Fraction

from puzzlelab.common.wording import Phrase, exact_number, localisation, phrase


def integer(number: int) -> str:
    return localisation().number(int(number), 0)


def decimal(number: float, places: int) -> str:
    return localisation().number(float(number), places)


def exact(number: int | Fraction) -> str:
    return exact_number(number, localisation())


def significant(number: float, digits: int = 3) -> str:
    """To this many significant figures, never with an exponent."""
    places = digits - 1 - math.floor(math.log10(number)) if number else 0
    return decimal(number, max(0, places))


def _last_place(value: float, doubt: float, most: int) -> int:
    """The power of ten of the last digit worth giving, which is the first in doubt."""
    first = math.floor(math.log10(value))
    doubtful = math.floor(math.log10(doubt)) if 0 < doubt < math.inf else first
    return min(first, max(doubtful, first - most + 1))


def round_justified(value: float, doubt: float, most: int = 6) -> float:
    """An estimate, rounded at its first doubtful digit, to between one and `most` figures."""
    return round(value, -_last_place(value, doubt, most)) if value else 0


def justified(value: float, doubt: float, most: int = 6) -> str:
    """29.77 give or take 0.33 is '29.8'; 2,906 give or take 300 is '2,900'."""
    rounded = round_justified(value, doubt, most)
    # Rounding may have carried into a new digit, as from 9.96 to 10.
    return decimal(rounded, max(0, -_last_place(rounded, doubt, most)) if rounded else 0)


def percent(share: float, digits: int = 3) -> str:
    return significant(100 * share, digits) + localisation().percent_sign


def round_percent(share: float) -> str:
    return plain(round(100 * share, 10)) + localisation().percent_sign


def seconds(number: float) -> Phrase:
    return phrase("{seconds} s", seconds=decimal(number, 1))


def plain(number: float) -> str:
    """A round number, as on an axis: with just the decimals that it has."""
    return decimal(number, len(f"{Decimal(f'{number:.12g}'):f}".partition(".")[2]))


def compact(number: float) -> str:
    """'10k', '2M'."""
    for suffix, size in (("T", 1e12), ("G", 1e9), ("M", 1e6), ("k", 1e3)):
        if number >= size:
            return plain(number / size) + suffix
    return plain(number)
