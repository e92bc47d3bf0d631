"""The numbers in one cell or line. Plain digits take a short cut; the rest go to `notation`.

A round is *standard* if it is a television round or a hand of the 24 game.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from functools import lru_cache
from typing import TypeVar

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.numerals import parse_number
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.countdown.lists.headings import HeadingKind, meaning
from puzzlelab.countdown.notation import COURT_CARDS, split_puzzle
from puzzlelab.countdown.puzzle import (
    HAND_TILES,
    LARGE_TILES,
    LARGEST_TARGET,
    ROUND_TARGETS,
    ROUND_TILES,
    SMALL_TILES,
    Tiles,
)

T = TypeVar("T")

_TELEVISION_TILES, _CARDS = {*SMALL_TILES, *LARGE_TILES}, set(range(1, 14))
USUAL_TILES = _TELEVISION_TILES | _CARDS
HAND_TARGET = 24

TIME = re.compile(r"\d+(:\d\d)+")
_PLAIN = {str(number): number for number in range(1, 1000)}
"""Looking a word up both checks and converts it, in half the time of `int`."""
_LABEL = re.compile(
    r"(?:[-*•–]|\(?(?:[a-z]|[ivx]+|\d+[a-z])[).:]|\(\d+\)(?! \()|\d+ [-–—](?!.* [-–—] ))\s+"
    r"|[a-z]\)|[a-z] (?=(?:\d+\D+){6}\d)",
    re.IGNORECASE,
)
"""Before a round in a list: `- `, `A) `, `(ii) `, `3 - `, or a lone letter before six tiles."""
_COUNTED = re.compile(r"([^\W\d]+) ?\d+(?:[.)]| [-–—](?!.* [-–—] )|(?= (?:\d+\D+){6}\d)) ")
"""Likewise `Week 7 - `, if its word is one that heads a column of labels."""
_TARGET_FIRST = re.compile(r"(?:\d+[.)] )?(\d{3}) ?(?:[:=←]|<-) ?((?:\d{1,3}[ ,]+){5}\d{1,3})")
_JOINED = re.compile(r"[1-9]\d{0,2}( ?[-/–] ?[1-9]\d{0,2}){3,}")
"""25-50-75-100. With only three numbers it might be a date."""
_EMPHASIS = re.compile(r"^(\*\*|`)([^*`]+)\1$")
_ARITHMETIC = re.compile(r"[\d)]\s*[-−+*×x÷/]\s*[(\d]")
_DATE = re.compile(r"\d+([-/])\d+\1\d{4}|\d{4}-\d\d-\d\d")


def is_standard(tiles: Tiles, target: int) -> bool:
    if len(tiles) == HAND_TILES:
        return target == HAND_TARGET and _CARDS.issuperset(tiles)
    return (
        len(tiles) == ROUND_TILES
        and target in ROUND_TARGETS
        and _TELEVISION_TILES.issuperset(tiles)
    )


def is_misplaced(tiles: Tiles, target: int) -> bool:
    """Whether a tile looks like the target, and the target like a tile or a score."""
    return target <= max(LARGE_TILES) < max(tiles, default=0)


def attempt(parse: Callable[..., T], *given: object) -> T | None:
    try:
        return parse(*given)
    except InputError:
        return None


def plain_numbers(cells: Iterable[str]) -> Tiles:
    """Empty, unless every cell is just a number from 1 to 999."""
    try:
        return tuple(map(_PLAIN.__getitem__, cells))
    except KeyError:
        return ()


def round_in(text: str) -> tuple[Tiles, int | None]:
    """The numbers, and the target if one is marked as such."""
    # No tile has so many groups of digits, and a comma before a space groups none.
    bare = text[1:-1] if text[:1] + text[-1:] == "[]" else text
    listed = bare.count(",") > 3 and " " not in bare
    words = bare.split(",") if listed else bare.replace(", ", " ").split(" ")
    if plain := plain_numbers(words):
        return plain, None
    if words[-2:-1] in (["="], ["->"]) and (plain := plain_numbers(words[:-2] + words[-1:])):
        return plain[:-1], plain[-1]
    label = _COUNTED.match(text)
    if not (label and meaning(label[1]) is HeadingKind.LABEL):
        label = _LABEL.match(text)
    text = text[label.end() :] if label else text
    if parts := _TARGET_FIRST.fullmatch(text):
        turned = tuple(map(int, re.findall(r"\d+", parts[2]))), int(parts[1])
        if is_standard(*turned):
            return turned
    return split_puzzle(_JOINED.sub(lambda tiles: re.sub(r"\D", " ", tiles[0]), text))


def number_in(cell: str, name: Phrase | str = "") -> int:
    """Also as a spreadsheet may write it: 952.00, 952,0 or 9.52E+02. Or a playing card."""
    if number := _PLAIN.get(cell) or COURT_CARDS.get(cell.upper()):
        return number
    cell = _EMPHASIS.sub(r"\2", cell)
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
            decimal = Decimal(f"{before}.{after}")
            if decimal.adjusted() < 30 and decimal == int(decimal):
                cell = str(int(decimal))
    return parse_number(cell, name, 0, LARGEST_TARGET)


@lru_cache(maxsize=1000)
def numbers_in(cell: str) -> Tiles:
    """One, several or none, with any marked target last."""
    if not cell or TIME.fullmatch(cell):
        return ()
    one = attempt(number_in, cell)
    if (one is None or " " in cell) and (several := attempt(round_in, cell.rstrip("=? "))):
        tiles, target = several
        return tiles if target is None else (*tiles, target)
    return () if one is None else (one,)


def looks_like_working(text: str) -> bool:
    return bool(_ARITHMETIC.search(_DATE.sub("", text[:1000])))
