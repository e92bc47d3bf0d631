"""The one grammar of numbers. It reads whatever `figures.py` writes, in any locale.

A *numeral* is digits with *marks* between them, and perhaps an exponent. A mark groups digits or is
a decimal point, and `1,250` or `1.250` could be either, so a numeral may have two *readings*.
Everything here takes text that has been through `tidy`, except `parse_number`.
"""

import re
from decimal import Decimal
from fractions import Fraction

from puzzlelab.common.errors import InputError, check_range, not_a_whole_number
from puzzlelab.common.text import NARROW_SPACE, tidy
from puzzlelab.common.wording import Phrase, localisation, phrase

SURE_MARKS = "'’_\u066c\u2e41\u12c8"
"""These only ever group digits. The last three are Arabic's, Adlam's and Ge'ez's."""
_POINTS = ".,\u066b"
_GROUP_MARKS = f".,{SURE_MARKS} {NARROW_SPACE}"

NUMERAL = rf"\d++(?:[{_GROUP_MARKS}{_POINTS}]\d++)*+(?:[eE]\+?\d\d?(?!\d))?"
"""A pattern for as much as might be one numeral."""

_GROUPED = re.compile(
    rf"[1-9]\d{{0,2}}([{_GROUP_MARKS}])\d{{3}}(\1\d{{3}})*"
    r"|[1-9]\d?(,\d\d)+,\d{3}"  # India's lakhs and crores
    r"|\d+(_\d+)+"  # Python's
)
_IN_PAIRS = re.compile(rf"[1-9]\d?({NARROW_SPACE}\d\d)+")  # Toki Pona's
_SCIENTIFIC = re.compile(r"\d+([.,]\d+)?[eE]\+?\d\d?")
_DECIMAL = re.compile(rf"(.+)([{_POINTS}])(\d+)")
_MINUS = str.maketrans("−–", "--")


def _value(digits: str) -> Fraction:
    return Fraction(Decimal(digits))  # int() refuses a few thousand digits


def is_grouped(numeral: str) -> bool:
    """Whether its marks stand where they would in one large whole number."""
    return bool(_GROUPED.fullmatch(numeral))


def _as_digits(numeral: str) -> Fraction | None:
    if numeral.isdecimal() or is_grouped(numeral) or _IN_PAIRS.fullmatch(numeral):
        return _value(re.sub(r"\D", "", numeral))
    return None


def _as_decimal(numeral: str) -> Fraction | None:
    if _SCIENTIFIC.fullmatch(numeral):
        return _value(numeral.replace(",", "."))
    parts = _DECIMAL.fullmatch(numeral)
    if not parts or parts[2] in parts[1] or (units := _as_digits(parts[1])) is None:
        return None
    return units + _value(f"0.{parts[3]}")


def readings(numeral: str) -> list[Fraction]:
    """What it could mean, the likeliest first."""
    both = [_as_digits(numeral), _as_decimal(numeral)]
    if "." in numeral and localisation().decimal_point == ".":
        both.reverse()
    return [reading for reading in both if reading is not None]


def read_integer(text: str) -> int | None:
    """A whole number with any sign. A spreadsheet's `25.0` is one, but `25.000` is grouped."""
    text = text.translate(_MINUS)
    sign, numeral = (-1, text[1:]) if text.startswith("-") else (1, text.removeprefix("+"))
    if numeral.isdecimal() and len(numeral) < 20:
        return sign * int(numeral)
    value = _as_digits(numeral)
    if value is None and (numeral.endswith((".0", ".00")) or _SCIENTIFIC.fullmatch(numeral)):
        value = _as_decimal(numeral)
    return None if value is None or value.denominator != 1 else sign * value.numerator


def parse_number(text: str, name: Phrase | str, low: int, high: int) -> int:
    """One whole number, alone in its field: 1000000, 1,000,000, 1 000 000 or 1e6."""
    if not (text := tidy(text)):
        raise InputError(phrase("{name} is missing.", name=name))
    if (number := read_integer(text)) is None:
        raise not_a_whole_number(name, text)
    return check_range(name, number, low, high)
