"""Finds every solution of a puzzle, or of the nearest values where there is none."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from puzzlelab.common.errors import check_range
from puzzlelab.common.pool import Pool
from puzzlelab.common.wording import phrase
from puzzlelab.common.work import Work
from puzzlelab.countdown.expression import OPERATORS
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.countdown.search._sweep import Nearest
from puzzlelab.countdown.search.plan import SearchPlan, search_threads
from puzzlelab.countdown.search.solutions import ROW_SIZE, Solutions
from puzzlelab.countdown.search.store import ResultBuffer

DEFAULT_LIMIT = 1_000_000
MOST_SOLUTIONS = 6_000_000
"""With the tables, the tasks' buffers and a sort, more could pass 1 GB."""


@dataclass(frozen=True)
class Search:
    """A snapshot of a search."""

    puzzle: Puzzle
    padded: bool
    limit: int
    solutions: Solutions
    """As found, which is by rising number of tiles."""
    nearest: int | None = None
    """A value that is as near to the target as any found so far."""
    provisional: bool = True
    """Whether a nearer value might yet be found."""
    progress: float = 0.0
    finished: bool = False
    complete: bool = False
    """Finished, and not by reaching the limit."""

    @property
    def distance(self) -> int | None:
        return None if self.nearest is None else abs(self.nearest - self.puzzle.target)


def solve(
    tiles: Iterable[int],
    target: int,
    *,
    use_all: bool = False,
    fractions: bool = False,
    padded: bool = False,
    limit: int = DEFAULT_LIMIT,
    threads: int | None = None,
    operations: str = OPERATORS,
) -> Work[Search]:
    """Search for every distinct solution, yielding what is found so far. Close it to stop."""
    puzzle = Puzzle.of(tiles, target, use_all, fractions, operations)
    return search(puzzle, padded=padded, limit=limit, threads=threads)


def search(
    puzzle: Puzzle, *, padded: bool = False, limit: int = DEFAULT_LIMIT, threads: int | None = None
) -> Work[Search]:
    limit = checked_limit(limit)
    return _search(puzzle, bool(padded) or puzzle.rules.use_all, limit, search_threads(threads))


def checked_limit(limit: int) -> int:
    return min(check_range(phrase("The limit"), limit, 1, 10**18), MOST_SOLUTIONS)


def _search(puzzle: Puzzle, padded: bool, limit: int, threads: int) -> Work[Search]:
    store = ResultBuffer(ROW_SIZE, limit)
    state = Search(puzzle, padded, limit, Solutions(puzzle.tiles, store.packed))
    with Pool(threads) as pool:
        levels = SearchPlan(pool, puzzle.tiles, puzzle.rules)
        fewest = 0
        for size, nearest, progress in approach(levels, puzzle.target):
            before, state = state, replace(state, nearest=nearest, progress=progress / 2)
            if state.distance != before.distance:
                fewest = size
            yield state

        assert state.distance is not None
        sides = {puzzle.target - state.distance, puzzle.target + state.distance}
        values = sorted(value for value in sides if value > 0)
        begun = state.progress
        for size in range(fewest, levels.sizes.stop):
            for progress in levels.solve(size, values, padded, store.extend):
                state = replace(
                    state,
                    solutions=Solutions(puzzle.tiles, store.packed),
                    provisional=False,
                    progress=begun + (1 - begun) * progress,
                )
                if store.overflowed:
                    break
                yield state
            if store.overflowed:
                break
    yield replace(state, progress=1.0, finished=True, complete=not store.overflowed)


def approach(levels: SearchPlan, target: int) -> Iterator[tuple[int, int | None, float]]:
    """Narrow a window around the target: the level, the nearest value so far and the progress."""
    window = Nearest(target)
    for size in levels.sizes:
        for progress in levels.sweep(size, window):
            yield size, window.value, progress
        window.settle()
        if window.closed:
            return
