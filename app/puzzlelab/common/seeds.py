"""Seeds, and dice for the puzzles and games that must never change under a seed."""

import hashlib
import secrets
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import accumulate
from typing import TypeVar

from puzzlelab.common.errors import check_range
from puzzlelab.common.numerals import parse_number
from puzzlelab.common.wording import phrase

T = TypeVar("T")

LARGEST_SEED = 2**64 - 1
_SEED = phrase("The seed")


def new_seed() -> int:
    """Short enough to read out to a class."""
    return 100_000 + secrets.randbelow(900_000)


def seed_or_new(seed: int | None) -> int:
    return new_seed() if seed is None else check_range(_SEED, seed, 0, LARGEST_SEED)


def parse_optional_seed(text: str) -> int | None:
    return parse_number(text, _SEED, 0, LARGEST_SEED) if text.strip() else None


def seed_of_day(day: date) -> int:
    return int(day.strftime("%Y%m%d"))


def seeds_from(first: int, number: int) -> list[int]:
    """For a worksheet, so that each of its puzzles can be dealt again by itself."""
    return [(first + step) % (LARGEST_SEED + 1) for step in range(number)]


class Dice:
    """Random choices from SHA-256, because `random` may shuffle differently in a later Python."""

    def __init__(self, purpose: str, seed: int) -> None:
        self._prefix, self._throws = f"{purpose}:{seed}:", 0

    def below(self, bound: int) -> int:
        message = f"{self._prefix}{self._throws}".encode()
        self._throws += 1
        return int.from_bytes(hashlib.sha256(message).digest(), "big") % bound

    def weighted(self, weights: Sequence[int]) -> int:
        """An index, with a chance in proportion to its weight."""
        totals = list(accumulate(weights))
        return bisect_right(totals, self.below(totals[-1]))

    def top(self, items: Iterable[T], number: int) -> list[T]:
        """The first few of `shuffled`. The throws for the rest are counted, but not made."""
        pile = list(items)
        taken = [pile.pop(self.below(len(pile))) for _ in range(number)]
        self._throws += len(pile)
        return taken

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pile = list(items)
        return [pile.pop(self.below(left)) for left in range(len(pile), 0, -1)]
