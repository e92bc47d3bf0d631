"""Which columns hold the tiles and the target: by their headings, or else by what is in them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile
from statistics import median_low
from typing import TypeVar

from puzzlelab.common.errors import InputError, quoted
from puzzlelab.common.wording import phrase
from puzzlelab.countdown.notation import split_puzzle
from puzzlelab.countdown.puzzle import LARGE_TILES, ROUND_TARGETS, ROUND_TILES, Tiles
from puzzlelab.countdown.sheets.cells import target_in, tiles_in
from puzzlelab.countdown.sheets.headings import Meaning, meaning

T = TypeVar("T")

_HAND, _HAND_TARGET = 4, 24


def attempt(parse: Callable[[str], T], text: str) -> T | None:
    try:
        return parse(text)
    except InputError:
        return None


@dataclass(frozen=True)
class Column:
    place: int
    heading: str
    cells: Sequence[str]
    """Those of the first rows that are not empty."""

    @property
    def name(self) -> str:
        return " ".join(self.heading.split()) or f"column {self.place + 1}"

    @cached_property
    def meaning(self) -> Meaning | None:
        return meaning(self.heading)

    def _mostly(self, count: int) -> bool:
        return 2 * count > len(self.cells)

    @cached_property
    def numbers(self) -> list[int]:
        """Empty, unless it is a column of single numbers."""
        found = [number for cell in self.cells if (number := attempt(target_in, cell))]
        return found if self._mostly(len(found)) else []

    @cached_property
    def lists(self) -> bool:
        """Whether it holds several numbers to a cell, with a target or without."""
        return not self.numbers and self._mostly(len(self._split))

    @cached_property
    def _split(self) -> list[tuple[Tiles, int | None]]:
        parts = (attempt(split_puzzle, cell) for cell in self.cells)
        return [each for each in parts if each and len(each[0]) > 1]

    @property
    def hides_tile(self) -> bool:
        """Whether a cell is a piece of a typed line, such as '[25' or '1. 25'."""
        pieces = (attempt(tiles_in, cell) for cell in self.cells if not attempt(target_in, cell))
        return not self.lists and any(piece and len(piece) == 1 for piece in pieces)

    @cached_property
    def puzzles(self) -> bool:
        """Whether it holds tiles with a marked target."""
        return self._mostly(sum(target is not None for _, target in self._split))

    @property
    def counts(self) -> bool:
        """As a round's number does, though it may skip or begin again now and then."""
        steps = [after - before == 1 for before, after in pairwise(self.numbers)]
        return 3 * sum(steps) >= 2 * len(steps) > 0

    @property
    def like_tiles(self) -> bool:
        return median_low(self.numbers) <= max(LARGE_TILES)

    @property
    def like_targets(self) -> bool:
        usual = median_low(self.numbers)
        return usual in ROUND_TARGETS[1:] or set(self.numbers) == {_HAND_TARGET}


@dataclass(frozen=True)
class Choice:
    tiles: Sequence[Column]
    target: Column | None = None
    """With none, the target is the last of the numbers, as when it is typed."""
    inferred: bool = False
    """Neither the headings nor the usual order settled it, so the user should be told."""


def choose_columns(columns: Sequence[Column]) -> Choice:
    target = _named_target(columns)
    tiles = _named_tiles(columns)
    rest = [
        column
        for column in columns
        if column is not target and column not in tiles and column.meaning is not Meaning.OTHER
    ]
    lists = [column for column in rest if column.lists]
    numbers = [column for column in rest if column.numbers]
    if tiles and target:
        return Choice(tiles, target)
    if target:
        return _tiles_for(target, lists, numbers)
    if len(tiles) == 1 and tiles[0].puzzles:
        return Choice(tiles)
    if tiles:
        return Choice(tiles, _only_target(numbers), inferred=True)
    if len(lists) > 1:
        raise _ambiguous_tiles(lists)
    if not lists:
        return _among_numbers(numbers)
    if lists[0].meaning is Meaning.PUZZLE or lists[0].puzzles:
        return Choice(lists)
    if all(column.counts and column.like_tiles for column in numbers):
        return Choice(lists)
    return Choice(lists, _only_target(numbers), inferred=len(numbers) > 1)


def _headed(wanted: Meaning, columns: Sequence[Column]) -> list[Column]:
    return [column for column in columns if column.meaning is wanted]


def _named_target(columns: Sequence[Column]) -> Column | None:
    named = _headed(Meaning.TARGET, columns) or _headed(Meaning.TOTAL, columns)
    if len(named) > 1:
        raise _ambiguous_target(named)
    return named[0] if named else None


def _named_tiles(columns: Sequence[Column]) -> list[Column]:
    singles, plurals = _headed(Meaning.TILE, columns), _headed(Meaning.TILES, columns)
    # Beside 'Tile 1' and 'Tile 2', or all alone, 'No.' or 'Number' is the round's.
    singles = [each for each in singles if any(map(str.isdecimal, each.heading))] or singles
    if len(singles) > 1:
        if any(column.lists for column in plurals):
            raise _ambiguous_tiles([*plurals, *singles])
        return singles
    if len({column.heading.casefold() for column in plurals}) > 1:
        plurals = [column for column in plurals if column.lists] or plurals
        if len(plurals) > 1:
            raise _ambiguous_tiles(plurals)
    kinds = _headed(Meaning.KIND, columns)
    named = plurals or (kinds if len(kinds) > 1 else [])
    return [each for column in named for each in _spanned(column, columns)]


def _spanned(column: Column, columns: Sequence[Column]) -> list[Column]:
    """A heading in merged cells is saved above the first of its columns."""
    after = () if column.lists else columns[column.place + 1 :]
    return [column, *takewhile(lambda each: not each.heading and each.numbers, after)]


def _tiles_for(target: Column, lists: list[Column], numbers: list[Column]) -> Choice:
    if len(lists) == 1:
        return Choice(lists, target)
    if lists:
        raise _ambiguous_tiles(lists)
    if not numbers:
        raise InputError(phrase("No column holds the tiles. Head theirs 'Tiles'."))
    lettered = [column for column in numbers if len(column.heading) == 1 and column.heading != "#"]
    if len(lettered) > 1:
        return Choice(lettered, target)
    return Choice(_round_of(numbers, target), target, inferred=True)


def _only_target(numbers: list[Column]) -> Column:
    if not numbers:
        raise InputError(phrase("No column holds the target. Head its column 'Target'."))
    likely = [column for column in numbers if column.like_targets]
    if len(numbers) == 1 and (likely or not numbers[0].counts):
        return numbers[0]
    likely = likely if len(likely) == 1 else [column for column in likely if not column.counts]
    if len(likely) != 1:
        raise _ambiguous_target(numbers)
    return likely[0]


def _among_numbers(numbers: list[Column]) -> Choice:
    """The last is the target, unless the rows plainly say otherwise."""
    if len(numbers) < 2:
        raise InputError(phrase("No column holds the tiles. Head theirs 'Tiles'."))
    *others, last = numbers
    usual_width = len(others) in (ROUND_TILES, _HAND)
    numbered = any(each.counts and (len(each.numbers) > 4 or not usual_width) for each in others)
    # Where rows differ in length, the short ones have their targets among the others' tiles.
    full = [each for each in others if len(each.cells) == len(last.cells)]
    outdone = any(
        each.like_targets or median_low(each.numbers) > max(ROUND_TARGETS[-1], *last.numbers)
        for each in full
    )
    if not numbered and not outdone:
        # Perhaps there is no target, and the last number is only one more tile.
        doubtful = len(full) == len(others) and last.like_tiles and not last.like_targets
        return Choice(others, last, inferred=True) if doubtful else Choice(numbers)
    target = _only_target(numbers)
    tiles = _round_of([each for each in numbers if each is not target], target)
    return Choice(tiles, target, inferred=True)


def _round_of(numbers: list[Column], target: Column) -> list[Column]:
    """The columns that make a television round or a hand of the 24 game, if just those do."""
    wanted = _HAND if set(target.numbers) == {_HAND_TARGET} else ROUND_TILES
    small = [column for column in numbers if column.like_tiles]
    uncounted = [each for each in small if not each.counts]
    for tiles in (uncounted, small):
        if len(tiles) == wanted and not any(each.counts and each.numbers[4:] for each in tiles):
            return tiles
    raise _ambiguous_tiles(numbers)


def names(columns: Sequence[Column]) -> list[str]:
    return [quoted(column.name) for column in columns[:12]]


def _ambiguous_target(columns: Sequence[Column]) -> InputError:
    return InputError(
        phrase(
            "The target is ambiguous: it could be {columns:or}. Head just one column 'Target'.",
            columns=names(columns),
        )
    )


def _ambiguous_tiles(columns: Sequence[Column]) -> InputError:
    return InputError(
        phrase(
            "It is ambiguous which of {columns:and} hold tiles. Head one column 'Tiles', or "
            "several 'Tile 1', 'Tile 2' and so on.",
            columns=names(columns),
        )
    )
