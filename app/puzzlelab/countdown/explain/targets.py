"""The target map by difficulty, and by number of solutions."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from puzzlelab.common.work import Work, result_of
from puzzlelab.countdown.explain.ranking import rank
from puzzlelab.countdown.puzzle import ROUND_TARGETS, TELEVISION, Puzzle, Rules, Tiles
from puzzlelab.countdown.search.solver import search


@dataclass(frozen=True, eq=False)
class DifficultyMap:
    tiles: Tiles
    rules: Rules
    targets: range
    solutions: NDArray[np.int64]
    difficulty: NDArray[np.float64]
    level: NDArray[np.uint8]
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
    tiles = tuple(tiles)
    counts, levels = np.zeros(len(targets), np.int64), np.zeros(len(targets), np.uint8)
    difficulty = np.full(len(targets), np.nan)
    for at, target in enumerate(targets):
        found = result_of(search(Puzzle(tiles, target, rules), threads=threads))
        if not found.distance and (ranking := result_of(rank(found))):
            counts[at], levels[at] = len(ranking.order), ranking.level
            difficulty[at] = ranking.difficulty
        yield DifficultyMap(
            tiles, rules, targets, counts.copy(), difficulty.copy(), levels.copy(), at + 1
        )
