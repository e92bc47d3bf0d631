"""Puzzles and their rules.

Number *tiles* are combined with + - * / to reach a *target*. Each *step* joins two numbers into
one. An answer's *distance* is how far it ends from the target.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from puzzlelab.common.errors import InputError, check_items, check_range, one_of
from puzzlelab.common.text import NARROW_SPACE, tidy
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.countdown.expression import OPERATORS, pretty

SMALL_TILES = tuple(number for number in range(1, 11) for _ in range(2))
LARGE_TILES = (25, 50, 75, 100)
ROUND_TILES = 6
HAND_TILES = 4
ROUND_TARGETS = range(100, 1000)

MOST_TILES = 10
LARGEST_TILE = 10**6
LARGEST_TARGET = 10**9
PRODUCT_LIMIT = 2**60
MOST_TARGETS = 10**6

OPERATIONS = ("+-", "+-*", "+-*/")
TYPED_SIGNS = (
    dict.fromkeys("xX×·⋅∙•∗✕✖❌", "*")
    | dict.fromkeys("÷:∕⁄➗", "/")
    | dict.fromkeys("−–—‐‑➖", "-")
    | {"➕": "+"}
)

Tiles = tuple[int, ...]

_TILE, _TILES, _TARGET = phrase("A tile"), phrase("The tiles"), phrase("The target")
_TILE_COUNT, _OPERATIONS = phrase("The number of tiles"), phrase("The choice of operations")


def read_operations(text: str) -> str:
    """One of `OPERATIONS`, from its signs as people type them, in any order."""
    # A cell of our own CSV starts with a quotation mark, so that it is not taken for a formula.
    signs = {TYPED_SIGNS.get(mark, mark) for mark in tidy(str(text))} - set(
        f" {NARROW_SPACE}\n,;'\""
    )
    meant = next((choice for choice in OPERATIONS if set(choice) == signs), text)
    return one_of(_OPERATIONS, meant, OPERATIONS)


@dataclass(frozen=True)
class Rules:
    """By default each tile is used at most once and each step gives a positive whole number."""

    use_all: bool = False
    fractions: bool = False
    """It also lets a player's steps be zero or negative. Without division it is always off."""
    operations: str = OPERATORS
    """One of `OPERATIONS`."""

    def __post_init__(self) -> None:
        one_of(_OPERATIONS, self.operations, OPERATIONS)
        if "/" not in self.operations:
            object.__setattr__(self, "fractions", False)

    @classmethod
    def of(cls, use_all: bool, fractions: bool, operations: str = OPERATORS) -> "Rules":
        """From the arguments of a public function."""
        return cls(bool(use_all), bool(fractions), read_operations(operations))

    @property
    def bars_a_sign(self) -> bool:
        return self.operations != OPERATORS

    def in_brief(self) -> Phrase:
        """For a label: '+ − × only; every tile'."""
        if self.bars_a_sign:
            signs = " ".join(pretty(self.operations))
            if self.use_all:
                return phrase("{signs} only; every tile", signs=signs)
            return phrase("{signs} only", signs=signs)
        if self.use_all and self.fractions:
            return phrase("Every tile, fractions allowed")
        if self.use_all:
            return phrase("Every tile, in whole numbers")
        if self.fractions:
            return phrase("Fractions allowed")
        return phrase("Each tile at most once, in whole numbers")

    def in_full(self) -> Phrase:
        """For a player: 'Use every tile, and only +, − and ×.'"""
        if self.bars_a_sign:
            signs = tuple(pretty(self.operations))
            if self.use_all:
                return phrase("Use every tile, and only {signs:and}.", signs=signs)
            return phrase("Use only {signs:and}.", signs=signs)
        if self.use_all and self.fractions:
            return phrase("Use every tile; fractions are allowed.")
        if self.use_all:
            return phrase("Use every tile.")
        if self.fractions:
            return phrase("Fractions are allowed.")
        return phrase("Use each tile at most once.")


TELEVISION = Rules()
GAME_24 = Rules(use_all=True, fractions=True)

MOST_POINTS = 10


class Scoring(StrEnum):
    TELEVISION = "television"
    """10 points for the target, 7 within 5 of it and 5 within 10."""
    PROPORTIONAL = "proportional"
    """The same from a target of 100. Below it, 7 within a twentieth and 5 within a tenth."""
    EXACT = "exact"

    def points(self, distance: int, target: int) -> int:
        if not distance:
            return MOST_POINTS
        if self is Scoring.EXACT:
            return 0
        scale = min(target, 100) if self is Scoring.PROPORTIONAL else 100
        return 7 if 20 * distance <= scale else 5 if 10 * distance <= scale else 0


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
    def of(
        cls,
        tiles: Iterable[int],
        target: int,
        use_all: bool,
        fractions: bool,
        operations: str = OPERATORS,
    ) -> "Puzzle":
        """From the arguments of a public function."""
        return cls(check_tiles(tiles), target, Rules.of(use_all, fractions, operations))

    @property
    def is_hand(self) -> bool:
        """Of the 24 game, where an answer is right or wrong."""
        return self.rules == GAME_24 and len(self.tiles) == HAND_TILES

    @property
    def usual_scoring(self) -> Scoring:
        """For a puzzle that comes with no game."""
        if self.is_hand:
            return Scoring.EXACT
        return Scoring.PROPORTIONAL if self.rules.bars_a_sign else Scoring.TELEVISION

    def __str__(self) -> str:
        return f"{' '.join(map(str, self.tiles))} -> {self.target}"
