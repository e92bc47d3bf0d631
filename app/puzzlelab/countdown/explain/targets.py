"""The target map by difficulty, and by number of solutions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from puzzlelab.common.pool import Pool
from puzzlelab.common.snapshots import Snapshot
from puzzlelab.common.work import Work
from puzzlelab.countdown.explain.difficulty import Rating, rate
from puzzlelab.countdown.explain.ranking import rank
from puzzlelab.countdown.explain.tables import Tables
from puzzlelab.countdown.puzzle import (
    ROUND_TARGETS,
    ROUND_TILES,
    TELEVISION,
    Puzzle,
    Rules,
    Tiles,
    check_tiles,
)
from puzzlelab.countdown.search.plan import SearchPlan, in_pieces, search_threads
from puzzlelab.countdown.search.solutions import ROW_SIZE, Solutions
from puzzlelab.countdown.search.solver import DEFAULT_LIMIT, Search
from puzzlelab.countdown.search.store import ResultBuffer

_TARGETS_PER_TASK = 100

_Found = tuple[int, int, Rating]
"""A target, its number of solutions, and its rating."""
_Progress = Iterator[tuple[int, list[_Found]]]
"""How many targets are done, and which of those that are new have solutions."""


@dataclass(frozen=True, eq=False)
class DifficultyMap(Snapshot):
    tiles: Tiles
    rules: Rules
    targets: range
    solutions: NDArray[np.int64]
    """By target, with mirror images folded. It is 0 out of reach, or if not done yet."""
    difficulty: NDArray[np.float64]
    """NaN where there is no solution."""
    level: NDArray[np.uint8]
    """0 where there is no solution."""
    done: int

    @property
    def progress(self) -> float:
        return self.done / len(self.targets)


def map_difficulty(
    tiles: Iterable[int],
    targets: range = ROUND_TARGETS,
    rules: Rules = TELEVISION,
    threads: int | None = None,
) -> Work[DifficultyMap]:
    return _map(check_tiles(tiles), targets, rules, search_threads(threads))


def _map(tiles: Tiles, targets: range, rules: Rules, threads: int) -> Work[DifficultyMap]:
    solutions, level = np.zeros(len(targets), np.int64), np.zeros(len(targets), np.uint8)
    difficulty = np.full(len(targets), np.nan)
    solve = _all_at_once if len(tiles) <= ROUND_TILES else _one_by_one
    with Pool(threads) as pool:
        for done, found in solve(pool, tiles, targets, rules):
            for target, count, rating in found:
                place = target - targets.start
                solutions[place] = count
                difficulty[place], level[place], _ = rating
            arrays = solutions.copy(), difficulty.copy(), level.copy()
            yield DifficultyMap(tiles, rules, targets, *arrays, done)


def _all_at_once(pool: Pool, tiles: Tiles, targets: range, rules: Rules) -> _Progress:
    tables = Tables(tiles, rules)
    (group,) = tables.groups.of_size(len(tiles))

    def solve(piece: range) -> tuple[int, list[_Found]]:
        found = tables.appraise([group] * len(piece), piece, 0, pool.stop)
        columns = found.easiest["value"], found.solutions, found.difficulty
        rows = zip(*(column.tolist() for column in columns), strict=True)
        exact = (found.easiest["value"] == found.places + piece.start).tolist()
        return piece.stop - targets.start, [
            (target, count, rate(difficulty, tiles, target, rules, exact=True))
            for target, count, difficulty in compress(rows, exact)
        ]

    done = 0
    for result in pool.results(
        partial(solve, piece) for piece in in_pieces(targets, _TARGETS_PER_TASK)
    ):
        done, found = result or (done, [])
        yield done, found


def _one_by_one(pool: Pool, tiles: Tiles, targets: range, rules: Rules) -> _Progress:
    plan = SearchPlan(pool, tiles, rules)
    for done, target in enumerate(targets):
        store = ResultBuffer(ROW_SIZE, DEFAULT_LIMIT)
        for _ in (
            progress
            for size in plan.sizes
            for progress in plan.solve(size, [target], rules.use_all, store.extend)
        ):
            if store.overflowed:
                break
            yield done, []
        if store.packed:
            solutions = Solutions(tiles, store.packed)
            search = Search(Puzzle(tiles, target, rules), rules.use_all, DEFAULT_LIMIT, solutions)
            for ranking in rank(search):
                if ranking:
                    rating = Rating(ranking.difficulty, ranking.level, ranking.chance)
                    yield done, [(target, len(ranking.order), rating)]
                else:
                    yield done, []
        yield done + 1, []
