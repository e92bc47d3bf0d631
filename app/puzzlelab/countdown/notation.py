"""Reads tiles and targets as people type and paste them."""

import re

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.text import parse_number, tidy, whole
from puzzlelab.countdown.puzzle import LARGEST_TARGET, Tiles, target_range

_BEFORE_TARGET = re.compile(r"\btarget\b\s*[:=]?|[-–—−=]+>|[→⇒⟶➜➔=:]", re.IGNORECASE)
_TILES_LABEL = re.compile(r"^(numbers|tiles)\s*[:=]?", re.IGNORECASE)
_BETWEEN_NUMBERS = re.compile(r"""[\s;|()\[\]{}"'“”‘’]+""")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+")
# Nobody writes a tile as 050, or puts an apostrophe between two.
_GROUPED_OTHERWISE = re.compile(r"\b\d{1,3}(?:[, ]0\d\d|['’]\d{3})\b(?:,\d{3}\b)*")
_TARGET_FIRST = re.compile(r"(target\b.*?)\b((?:numbers|tiles)\b.*)", re.IGNORECASE | re.DOTALL)


def parse_numbers(text: str) -> Tiles:
    """Whole numbers, separated by spaces, commas, semicolons, lines or brackets."""
    text = re.sub("[−–]", "-", _TILES_LABEL.sub("", tidy(text))).removesuffix(".")
    if grouped := _GROUPED_OTHERWISE.search(text):
        raise _ambiguous(grouped[0])
    words = [word for piece in _BETWEEN_NUMBERS.split(text) if (word := piece.strip(","))]
    numbers = []
    for word in words:
        if len(words) > 1 and _GROUPED.fullmatch(word):
            raise _ambiguous(word)
        for number in filter(None, word.split(",")):
            if not re.fullmatch(r"[-+]?\d+(\.00?)?", number):  # a spreadsheet may give 25.0
                raise InputError(f"{quoted(number)} is not a whole number.")
            numbers.append(whole(number))
    return tuple(numbers)


def _ambiguous(word: str) -> InputError:
    digits = re.findall(r"-?\d+", word)
    one, several = "".join(digits), ", ".join(str(whole(each)) for each in digits)
    return InputError(f"{quoted(word)} is ambiguous: write {quoted(one)} or {quoted(several)}.")


def split_puzzle(text: str) -> tuple[Tiles, int | None]:
    """The numbers, and the target if one is marked as such by `=`, `->` or `:`."""
    if turned := _TARGET_FIRST.fullmatch(text := tidy(text)):
        text = f"{turned[2]} {turned[1]}"
    before, *after = _BEFORE_TARGET.split(_TILES_LABEL.sub("", text))
    if not after:
        return parse_numbers(before), None
    if len(after) > 1:
        raise InputError("A puzzle has one target, after a single =, -> or :.")
    if _GROUPED.fullmatch(after[0].strip()):
        raise _ambiguous(after[0].strip())
    targets = parse_numbers(after[0])
    if not targets:
        raise InputError("The target is missing.")
    if len(targets) > 1:
        raise InputError(f"The target must be one number, not {quoted(after[0].strip())}.")
    return parse_numbers(before), targets[0]


def parse_puzzle(text: str) -> tuple[Tiles, int]:
    """The tiles and the target, which follows `=`, `->` or `:`, or else is the last number."""
    numbers, target = split_puzzle(text)
    if target is not None:
        return numbers, target
    if len(numbers) < 2:
        raise InputError("Give the tiles and then the target, as in 25 50 75 100 3 6 952.")
    return numbers[:-1], numbers[-1]


def parse_target_range(text: str, most: int) -> range:
    """`100-999`, `100 to 999`, `100..999` or `100 999`."""
    ends = re.split(r"\s*(?:[-–—−…:]|\.{2,3}|to)\s*", text := tidy(text))
    if len(ends) == 1:
        ends = re.split(r"[,;]?\s+", text)
    if len(ends) != 2:
        raise InputError(f"Give the first and last target, such as 100-999, not {quoted(text)}.")
    first, last = (parse_number(end, "A target", 1, LARGEST_TARGET) for end in ends)
    return target_range(first, last, most)
