"""The census: every selection of six tiles against every three-digit target.

Selections share nearly all their smaller groups, so each group is tabled once, and a group's
reach starts from the reach of the groups one tile smaller.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from puzzlelab.common.errors import InputError, check_range
from puzzlelab.common.pool import Pool, thread_count
from puzzlelab.common.work import Work
from puzzlelab.countdown.puzzle import (
    LARGE_TILES,
    LARGEST_TILE,
    ROUND_TARGETS,
    ROUND_TILES,
    SMALL_TILES,
    Tiles,
    check_tiles,
)
from puzzlelab.countdown.search._census import mark_reach
from puzzlelab.countdown.search._groups import Groups
from puzzlelab.countdown.search.plan import in_pieces, tabulate

LARGE_COUNTS = range(len(LARGE_TILES) + 1)
_GROUPS_PER_TASK = 250

Counts = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Census:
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
    tiles = tuple(check_range("A large tile", tile, 11, LARGEST_TILE) for tile in large)
    if len(tiles) != len(LARGE_TILES) or len(set(tiles)) != len(tiles):
        raise InputError("Give four different large tiles, such as 25, 50, 75, 100.")
    check_tiles(tiles + SMALL_TILES[-2:])
    return tiles


def take_census(large: Iterable[int] = LARGE_TILES, threads: int | None = None) -> Work[Census]:
    return _count(check_large(large), thread_count(threads))


def _count(large: Tiles, threads: int) -> Work[Census]:
    groups = Groups(large + SMALL_TILES, ROUND_TILES, False)
    selections = groups.of_size(ROUND_TILES)
    positions = np.array([groups.positions(index) for index in selections], np.int64)
    reached = np.zeros(len(selections), np.int64)
    reach = np.zeros((selections.stop, len(ROUND_TARGETS) + 1), np.uint8)
    census = Census.empty(large, len(selections))

    with Pool(threads) as pool:

        def mark(piece: range) -> range:
            mark_reach(groups, piece, reach, ROUND_TARGETS)
            return piece

        for size in range(1, ROUND_TILES + 1):
            for _ in tabulate(pool, groups, size) if 1 < size < ROUND_TILES else ():
                yield census
            pieces = in_pieces(groups.of_size(size), _GROUPS_PER_TASK)
            for piece in pool.results(partial(mark, piece) for piece in pieces):
                if piece and size == ROUND_TILES:
                    marks = reach[piece.start : piece.stop, :-1]
                    start, done = census.selections, census.selections + len(piece)
                    reached[start:done] = marks.sum(axis=1, dtype=np.uint16)
                    counts = _large_counts(positions[start:done])
                    by_target = census.by_large_and_target + [
                        marks[counts == count].sum(axis=0, dtype=np.uint16)
                        for count in LARGE_COUNTS
                    ]
                    census = Census(
                        large, census.total, positions[:done], reached[:done], by_target
                    )
                yield census
