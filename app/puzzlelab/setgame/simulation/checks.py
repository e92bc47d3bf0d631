"""Checks on what a caller, or a stored study, asks to have simulated."""

from typing import Any

from puzzlelab.common.errors import InputError, check_range
from puzzlelab.common.wording import phrase
from puzzlelab.setgame.cards import FEWEST_CARDS, MOST_CARDS


def check_sizes(sizes: Any, most: int = MOST_CARDS) -> tuple[int, ...]:
    """One layout size or several, as Python's own integers in rising order."""
    try:
        several = [sizes] if isinstance(sizes, str | bytes) else iter(sizes)
    except TypeError:
        several = [sizes]
    name = phrase("A layout size")
    if checked := {check_range(name, size, FEWEST_CARDS, most) for size in several}:
        return tuple(sorted(checked))
    raise InputError(phrase("Give at least one layout size, such as 12."))


def stored_count(value: object, most: int = 2**63 - 1) -> int:
    return check_range(phrase("A stored count"), value, 0, most)
