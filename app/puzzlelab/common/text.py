"""Text as people type and paste it."""

import codecs
import re
import unicodedata
from decimal import Decimal

from puzzlelab.common.errors import InputError, check_range, quoted
from puzzlelab.common.wording import Phrase

LONGEST_INPUT = 10_000

_GROUPED = re.compile(r"\d{1,3}([,.' ’])\d{3}(\1\d{3})*|\d{1,2}(,\d\d)+,\d{3}|\d+(_\d+)+")


def tidy(text: str) -> str:
    """Fold full-width forms and odd spaces to plain ones, and drop invisible marks."""
    if len(text) > LONGEST_INPUT:
        raise InputError(f"The text is longer than {LONGEST_INPUT:,} characters.")
    return "".join(map(_plain, text)).strip()


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf":
        return " " if character == "\u200b" else ""
    if category in ("Zl", "Zp"):
        return "\n"
    if category == "Nd":
        return str(unicodedata.digit(character))
    if category == "No":  # folding would turn 5² into 52
        return character
    return unicodedata.normalize("NFKC", character)


def decoded(data: bytes) -> str:
    """A file's text, however Windows or a spreadsheet saved it."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def whole(digits: str) -> int:
    """Like int(), which refuses a few thousand digits."""
    return int(Decimal(digits))


def parse_number(text: str, name: Phrase | str, low: int, high: int) -> int:
    """One whole number, alone in its field: 1000000, 1,000,000, 1 000 000 or 1e6."""
    text = tidy(text).replace("−", "-")
    if not text:
        raise InputError(f"{name} is missing.")
    sign, digits = (-1, text[1:]) if text.startswith("-") else (1, text.removeprefix("+"))
    if _GROUPED.fullmatch(digits) and not digits.startswith("0"):
        digits = re.sub(r"\D", "", digits)
    if not re.fullmatch(r"\d+([eE]\+?\d\d?)?", digits):
        raise InputError(f"{name} must be a whole number, not {quoted(text)}.")
    return check_range(name, sign * whole(digits), low, high)
