"""Puzzles and their rules.

Number *tiles* are combined with + - * / to reach a *target*. Each *step* joins two numbers into
one. An answer's *distance* is how far it ends from the target.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from puzzlelab.common.errors import InputError, check_items, check_range
from puzzlelab.common.wording import phrase

SMALL_TILES = tuple(number for number in range(1, 11) for _ in range(2))
LARGE_TILES = (25, 50, 75, 100)
ROUND_TILES = 6
HAND_TILES = 4
ROUND_TARGETS = range(100, 1000)
DRAWN_TARGETS = range(101, 1000)

MOST_TILES = 10
LARGEST_TILE = 10**6
LARGEST_TARGET = 10**9
PRODUCT_LIMIT = 2**60
MOST_TARGETS = 10**6

Tiles = tuple[int, ...]

_TILE, _TILES, _TARGET = phrase("A tile"), phrase("The tiles"), phrase("The target")
_TILE_COUNT = phrase("The number of tiles")


@dataclass(frozen=True)
class Rules:
    """By default each tile is used at most once and each step gives a positive whole number."""

    use_all: bool = False
    fractions: bool = False


TELEVISION = Rules()
GAME_24 = Rules(use_all=True, fractions=True)


def check_tile(tile: int, *, chains: bool = False) -> int:
    return check_range(_TILE, tile, 0 if chains else 1, LARGEST_TILE)


def check_tiles(tiles: Iterable[int], *, chains: bool = False) -> Tiles:
    """Chains needs two tiles, and lets one be 0."""
    checked = tuple(check_tile(tile, chains=chains) for tile in check_items(_TILES, tiles))
    check_range(_TILE_COUNT, len(checked), 2 if chains else 1, MOST_TILES)
    if math.prod(tile + 1 for tile in checked) >= PRODUCT_LIMIT:
        raise InputError(
            phrase(
                "These tiles are too large together: the product of (tile + 1) must be below 2^60."
            )
        )
    return checked


def lowest_target(*, chains: bool) -> int:
    return -LARGEST_TARGET if chains else 1


def check_target(target: int, *, chains: bool = False) -> int:
    return check_range(_TARGET, target, lowest_target(chains=chains), LARGEST_TARGET)


def target_range(first: int, last: int, most: int = MOST_TARGETS) -> range:
    first = check_range(phrase("The first target"), first, 1, LARGEST_TARGET)
    last = check_range(phrase("The last target"), last, first, LARGEST_TARGET)
    if last - first >= most:
        raise InputError(
            phrase(
                "A map holds at most {most:n} targets, not {asked:n}.",
                most=most,
                asked=last - first + 1,
            )
        )
    return range(first, last + 1)


@dataclass(frozen=True)
class Puzzle:
    tiles: Tiles
    target: int
    rules: Rules = TELEVISION

    def __post_init__(self) -> None:
        # As Python's own integers, whatever kind was given.
        object.__setattr__(self, "tiles", check_tiles(self.tiles))
        object.__setattr__(self, "target", check_target(self.target))

    @classmethod
    def of(cls, tiles: Iterable[int], target: int, use_all: bool, fractions: bool) -> "Puzzle":
        """From the arguments of a public function."""
        return cls(check_tiles(tiles), target, Rules(bool(use_all), bool(fractions)))

    @property
    def is_hand(self) -> bool:
        """Of the 24 game, where an answer is right or wrong."""
        return self.rules == GAME_24 and len(self.tiles) == HAND_TILES

    def to_json(self) -> list[Any]:
        """The arguments of `of`."""
        return [list(self.tiles), self.target, self.rules.use_all, self.rules.fractions]

    def __str__(self) -> str:
        return f"{' '.join(map(str, self.tiles))} -> {self.target}"


def points_for(distance: int) -> int:
    return 10 if distance == 0 else 7 if distance <= 5 else 5 if distance <= 10 else 0
