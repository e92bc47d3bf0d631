"""The census: every selection of six tiles against every three-digit target.

Selections share nearly all their smaller groups, so each is worked out once, and a group's
reach starts from the reach of the groups one tile smaller.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from puzzlelab.common.errors import InputError, check_items, check_range
from puzzlelab.common.pool import Pool, thread_count
from puzzlelab.common.snapshots import Snapshot
from puzzlelab.common.wording import phrase
from puzzlelab.common.work import Work
from puzzlelab.countdown.puzzle import (
    LARGE_TILES,
    LARGEST_TILE,
    ROUND_TARGETS,
    ROUND_TILES,
    SMALL_TILES,
    TELEVISION,
    Tiles,
    check_tiles,
)
from puzzlelab.countdown.search._census import Reach
from puzzlelab.countdown.search._groups import Groups
from puzzlelab.countdown.search.plan import in_pieces, tabulate

LARGE_COUNTS = range(len(LARGE_TILES) + 1)
_GROUPS_PER_TASK = 500
_TABLED_SIZES = (2, 3, 4)


Counts = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Census(Snapshot):
    """A snapshot. The arrays by selection hold those that are done."""

    large: Tiles
    total: int
    positions: Counts
    """By selection: a bit for each of its tiles, among the large ones and then the small."""
    reached: Counts
    """By selection: how many targets it reaches."""
    by_large_and_target: Counts
    """How many selections reach each target, by their number of large tiles."""

    @classmethod
    def empty(cls, large: Tiles, total: int = 1) -> "Census":
        nothing = np.zeros(0, np.int64)
        by_target = np.zeros((len(LARGE_COUNTS), len(ROUND_TARGETS)), np.int64)
        return cls(large, total, nothing, nothing, by_target)

    @property
    def selections(self) -> int:
        return len(self.positions)

    @property
    def finished(self) -> bool:
        return self.selections == self.total

    @property
    def large_counts(self) -> Counts:
        return _large_counts(self.positions)

    @property
    def selections_by_large(self) -> list[int]:
        counts: list[int] = np.bincount(self.large_counts, minlength=len(LARGE_COUNTS)).tolist()
        return counts

    @property
    def by_large(self) -> list[int]:
        """Solvable pairs of a selection and a target."""
        counts: list[int] = self.by_large_and_target.sum(axis=1).tolist()
        return counts

    @property
    def by_target(self) -> dict[int, int]:
        return dict(zip(ROUND_TARGETS, self.by_large_and_target.sum(axis=0).tolist(), strict=True))

    @property
    def perfect_selections(self) -> int:
        """How many reach every target."""
        return int((self.reached == len(ROUND_TARGETS)).sum())

    def hardest_targets(self, count: int) -> list[tuple[int, int]]:
        """Each with the number of selections that reach it."""
        count = check_range(phrase("The number of targets"), count, 0, len(ROUND_TARGETS))
        return sorted(self.by_target.items(), key=lambda item: item[1])[:count]

    def ranking(self, large: int | None = None) -> Counts:
        """The selections from worst to best: all, or those with this many large tiles."""
        order = np.argsort(self.reached, kind="stable")
        return order if large is None else order[self.large_counts[order] == large]

    @property
    def share_by_large(self) -> list[float]:
        """Counting each selection once."""
        return self._solvable_share(np.ones(self.selections))

    @property
    def chance_by_large(self) -> list[float]:
        """In a real draw, where a small tile that is not one of a pair can come in two ways."""
        small = self.positions >> len(self.large)
        unpaired = (small ^ small >> 1) & int("01" * 10, 2)
        return self._solvable_share(2.0 ** np.bitwise_count(unpaired))

    def _solvable_share(self, weights: NDArray[np.float64]) -> list[float]:
        solvable, rounds = (
            np.bincount(self.large_counts, weights * targets, len(LARGE_COUNTS)).tolist()
            for targets in (self.reached, len(ROUND_TARGETS))
        )
        return [
            part / whole if whole else 0.0 for part, whole in zip(solvable, rounds, strict=True)
        ]

    def tiles(self, selection: int) -> Tiles:
        bits = int(self.positions[selection])
        chosen = (tile for place, tile in enumerate(self.large + SMALL_TILES) if bits >> place & 1)
        return tuple(sorted(chosen, reverse=True))


def _large_counts(positions: Counts) -> Counts:
    return np.array(np.bitwise_count(positions & (1 << len(LARGE_TILES)) - 1), np.int64)


def check_large(large: Iterable[int]) -> Tiles:
    tiles = tuple(
        check_range(phrase("A large tile"), tile, max(SMALL_TILES) + 1, LARGEST_TILE)
        for tile in check_items(phrase("The large tiles"), large)
    )
    if len(tiles) != len(LARGE_TILES) or len(set(tiles)) != len(tiles):
        raise InputError(phrase("Give four different large tiles, such as 25, 50, 75, 100."))
    check_tiles(tiles + SMALL_TILES[-2:])
    return tiles


def take_census(large: Iterable[int] = LARGE_TILES, *, threads: int | None = None) -> Work[Census]:
    """Try every selection against every target, yielding the counts so far. Close it to stop."""
    return _count(check_large(large), thread_count(threads))


def _count(large: Tiles, threads: int) -> Work[Census]:
    groups = Groups(large + SMALL_TILES, ROUND_TILES, TELEVISION)
    selections = groups.of_size(ROUND_TILES)
    rows = np.zeros((selections.stop, len(ROUND_TARGETS) + 1), np.uint8)
    reach = Reach(groups, rows, max(large))
    census = Census.empty(large, len(selections))
    with Pool(threads) as pool:
        for _ in _prepare_smaller_groups(pool, groups, reach):
            yield census
        for piece in _mark(pool, reach, selections):
            if piece:
                positions = np.array([groups.positions(index) for index in piece], np.int64)
                census = _with_selections(census, positions, rows[piece.start : piece.stop, :-1])
            yield census


def _prepare_smaller_groups(pool: Pool, groups: Groups, reach: Reach) -> Iterator[object]:
    for size in _TABLED_SIZES:
        yield from tabulate(pool, groups, size)
    for size in range(1, ROUND_TILES):
        yield from _mark(pool, reach, groups.of_size(size))


def _mark(pool: Pool, reach: Reach, indexes: range) -> Iterator[range | None]:
    """Each piece of the groups once it has its marks, and None at each heartbeat between."""

    def mark(piece: range) -> range:
        reach.mark(piece)
        return piece

    return pool.results(partial(mark, piece) for piece in in_pieces(indexes, _GROUPS_PER_TASK))


def _with_selections(census: Census, positions: Counts, marks: NDArray[np.uint8]) -> Census:
    large_counts = _large_counts(positions)
    by_target = [marks[large_counts == each].sum(axis=0, dtype=np.uint16) for each in LARGE_COUNTS]
    return replace(
        census,
        positions=np.r_[census.positions, positions],
        reached=np.r_[census.reached, marks.sum(axis=1, dtype=np.uint16)],
        by_large_and_target=census.by_large_and_target + by_target,
    )
