"""Text as people type and paste it."""

import math
import re
import unicodedata

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.wording import phrase

LONGEST_INPUT = 10_000
LONGEST_NAME = 60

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
    """A file's text, however Windows or a spreadsheet saved it. What is no text comes out as �."""
    from charset_normalizer import from_bytes

    # Digits and spaces have zero bytes in UTF-16. Without any, short text would pass for Chinese.
    unmarked = ["utf_16_le", "utf_16_be"] if b"\0" in data else ["cp1252"]
    matches = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "utf_32", *unmarked],
        threshold=math.inf,  # tables and card codes look like a mess beside prose
        preemptive_behaviour=False,
    )
    # Nearly any bytes are cp1252, and it is ranked above UTF-8 that has an invisible mark.
    found = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    return data.decode(found.encoding if found else "utf_8", "replace").removeprefix("\ufeff")


def one_line(name: str) -> str:
    """A name that someone typed, made printable and cut to length.

    Control characters would break an SVG, and half a surrogate pair any file.
    """
    if not isinstance(name, str):
        raise InputError(phrase("A name must be text."))
    visible = "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in name)
    return " ".join(visible.split())[:LONGEST_NAME].rstrip()
