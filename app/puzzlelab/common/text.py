"""Text as people type and paste it."""

import codecs
import re
import unicodedata

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.wording import phrase

LONGEST_INPUT = 10_000

NARROW_SPACE = "\u202f"
"""Stands for every narrow or no-break space. Unlike a plain one, it may be inside a number."""

_FOLDED = str.maketrans(
    dict.fromkeys("\u00a0\u2007\u2009\u200a\u202f", NARROW_SPACE)
    | dict.fromkeys("\r\u0085\u2028\u2029", "\n")
    | dict.fromkeys("、､،", ",")
    | {"\u200b": " ", "。": ".", "؛": ";"}
    | dict.fromkeys("\ufe0e\ufe0f\u20e3")  # what makes an emoji of a sign or a digit
)
_GAP = re.compile(r"\s+")


def tidy(text: str) -> str:
    """Fold full-width forms to plain ones, drop invisible marks, and make each gap one character.

    With no run of spaces left to retrace, the patterns that read the text take linear time.
    """
    if not isinstance(text, str):
        raise InputError(phrase("Give text, not {value}.", value=quoted(repr(text))))
    if len(text) > LONGEST_INPUT:
        raise InputError(phrase("The text is longer than {most:n} characters.", most=LONGEST_INPUT))
    text = text.translate(_FOLDED)
    return _GAP.sub(_one_gap, text if text.isascii() else "".join(map(_plain, text))).strip()


def _one_gap(gap: re.Match[str]) -> str:
    return "\n" if "\n" in gap[0] else gap[0] if gap[0] == NARROW_SPACE else " "


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf":
        return ""
    if category == "Nd":
        return str(unicodedata.digit(character))
    if category == "No" or character == NARROW_SPACE:  # folding would turn 5² into 52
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
