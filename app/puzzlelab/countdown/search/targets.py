"""The target map: for some tiles, how many of them each target in a range needs."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from puzzlelab.common.errors import InputError
from puzzlelab.common.pool import Pool
from puzzlelab.common.snapshots import Snapshot
from puzzlelab.common.wording import phrase
from puzzlelab.common.work import Work
from puzzlelab.countdown.expression import OPERATORS
from puzzlelab.countdown.puzzle import (
    ROUND_TARGETS,
    TELEVISION,
    Rules,
    Tiles,
    check_tiles,
    target_range,
)
from puzzlelab.countdown.search._sweep import Unmarked
from puzzlelab.countdown.search.plan import SearchPlan, in_pieces, search_threads
from puzzlelab.countdown.search.solver import approach


@dataclass(frozen=True, eq=False)
class TargetMap(Snapshot):
    tiles: Tiles
    rules: Rules
    targets: range
    tiles_needed: NDArray[np.uint8]
    """For each target; 0 where it is out of reach, or not reached yet."""
    progress: float
    settled: bool = False
    """Whether every 0 is now known to be out of reach."""
    distances: NDArray[np.int64] | None = None
    """From each target to the nearest value that can be made. Only the last snapshot has them."""

    @property
    def reached(self) -> int:
        return int(np.count_nonzero(self.tiles_needed))


def map_targets(
    tiles: Iterable[int],
    targets: range = ROUND_TARGETS,
    rules: Rules = TELEVISION,
    threads: int | None = None,
) -> Work[TargetMap]:
    return _map(check_tiles(tiles), targets, rules, search_threads(threads))


def target_map(
    tiles: Iterable[int],
    targets: range = ROUND_TARGETS,
    *,
    use_all: bool = False,
    fractions: bool = False,
    threads: int | None = None,
    operations: str = OPERATORS,
) -> Work[TargetMap]:
    """Find the fewest tiles that make each target in a range. Close it to stop."""
    if not isinstance(targets, range) or targets.step != 1 or not targets:
        raise InputError(phrase("Give the targets as a range, such as range(100, 1000)."))
    rules = Rules.of(use_all, fractions, operations)
    return map_targets(tiles, target_range(targets[0], targets[-1]), rules, threads)


def _map(tiles: Tiles, targets: range, rules: Rules, threads: int) -> Work[TargetMap]:
    needed = np.zeros(len(targets), np.uint8)
    with Pool(threads) as pool:
        levels = SearchPlan(pool, tiles, rules)
        for size in levels.sizes:
            window = Unmarked(needed, targets.start, size)
            if window.closed:
                break
            for progress in levels.sweep(size, window):
                yield TargetMap(tiles, rules, targets, needed.copy(), progress)

        settled = TargetMap(tiles, rules, targets, needed, 1.0, settled=True)
        # The value nearest to a target at either end may lie outside the range.
        outside: set[int] = set()
        for end in {targets[end] for end in (0, -1) if not needed[end]}:
            for _, nearest, _ in approach(levels, end):
                outside.update([nearest] if nearest else [])
                yield settled
    reached = np.r_[np.flatnonzero(needed) + targets.start, list(outside)].astype(np.int64)
    reached.sort(kind="stable")  # which is quick on what is nearly in order
    distances = []
    for piece in in_pieces(targets, 100_000):
        yield settled
        numbers = np.arange(piece.start, piece.stop)
        above = np.searchsorted(reached, numbers)
        sides = reached[np.clip([above - 1, above], 0, len(reached) - 1)]
        distances.append(np.abs(sides - numbers).min(axis=0))
    yield replace(settled, distances=np.concatenate(distances))
