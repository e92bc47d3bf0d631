"""Numbers written for people, in the voice in use. `numerals.py` reads them back."""

import math
from decimal import Decimal
from fractions import Fraction

from puzzlelab.common.wording import Phrase, exact_number, phrase, voice


def integer(number: int) -> str:
    return voice().number(int(number), 0)


def decimal(number: float, places: int) -> str:
    return voice().number(float(number), places)


def exact(number: int | Fraction) -> str:
    return exact_number(number, voice())


def significant(number: float, digits: int = 3) -> str:
    """To this many significant figures, never with an exponent."""
    places = digits - 1 - math.floor(math.log10(number)) if number else 0
    return decimal(number, max(0, places))


def percent(share: float, digits: int = 3) -> str:
    return significant(100 * share, digits) + voice().percent_sign


def round_percent(share: float) -> str:
    return plain(round(100 * share, 10)) + voice().percent_sign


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
