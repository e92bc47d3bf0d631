"""Searches go *level* by level: all that one tile can make, then two, and so on.

This module plans a level: which tables it needs, and how it is shared out as tasks. Both depend
on the tiles and the rules alone, so the thread count cannot change what is found, or its order.
"""

from collections.abc import Callable, Iterator
from functools import partial

from puzzlelab.common.pool import Pool, thread_count
from puzzlelab.countdown.puzzle import Rules, Tiles
from puzzlelab.countdown.search._groups import Groups
from puzzlelab.countdown.search._outlines import Outlines
from puzzlelab.countdown.search._search import Lister
from puzzlelab.countdown.search._sweep import Sweep, Window

_GROWTH = 8
"""About how much more work a group is with one tile more."""
_TASK_WORK = 8**7
_SKETCHED_FROM = 9
"""With fractions, the level from which it pays to sketch the groups beyond the tables."""
_MOST_THREADS = 16
"""Each thread may hold some 20 MB of solutions that wait their turn."""


def search_threads(threads: int | None) -> int:
    return min(thread_count(threads), _MOST_THREADS)


def in_pieces(indexes: range, length: int) -> Iterator[range]:
    return (indexes[start : start + length] for start in range(0, len(indexes), length))


def tabulate(
    pool: Pool, groups: Groups, size: int, then: Callable[[range], None] = lambda _: None
) -> Iterator[None]:
    """Table the groups of one size, in tasks of a few milliseconds each."""

    def run(piece: range) -> None:
        groups.tabulate(piece)
        then(piece)

    per_task = 1 + 8**7 // (24 if groups.fractions else 9) ** size
    pieces = in_pieces(groups.of_size(size), per_task)
    for _ in pool.results(partial(run, piece) for piece in pieces):
        yield


class SearchPlan:
    """Each method that does work is a generator of the share of the whole search that is done."""

    def __init__(self, pool: Pool, tiles: Tiles, rules: Rules) -> None:
        self._pool = pool
        self._groups = Groups(tiles, len(tiles), rules)
        self._outlines = Outlines(self._groups)
        self._outlines.trace(self._groups.of_size(1))
        self._tabled = self._sketched = 1
        self.sizes = range(len(tiles) if rules.use_all else 1, len(tiles) + 1)
        self._work: dict[int, int] = {
            size: len(self._groups.of_size(size)) * _GROWTH**size for size in self.sizes
        }

    def _shares(self, size: int) -> int:
        return 1 + self._work[size] * (_GROWTH if self._groups.fractions else 1) // _TASK_WORK

    def _progress(self, size: int, share: float) -> float:
        before = sum(work for level, work in self._work.items() if level < size)
        return (before + share * self._work[size]) / sum(self._work.values())

    def _prepare(self, size: int) -> Iterator[float]:
        """A split's small side must be tabled. Deeper is faster, up to 6 tiles (200 MB)."""
        depth = min((size + 2) // 2, 5) if self._groups.fractions else min((size + 3) // 2, 6)
        while self._tabled < min(depth, size - 1):
            for _ in tabulate(self._pool, self._groups, self._tabled + 1, self._outlines.trace):
                yield self._progress(size, 0)
            self._tabled += 1
        if self._groups.fractions and size >= _SKETCHED_FROM and self._sketched <= self._tabled:
            self._sketched = self._tabled + 1
            groups = self._groups.of_size(self._sketched)
            for _ in self._pool.results(partial(self._outlines.sketch, each) for each in groups):
                yield self._progress(size, 0)

    def sweep(self, size: int, window: Window) -> Iterator[float]:
        """Tell the window of the values in it that this many tiles make."""
        yield from self._prepare(size)
        shares, done = self._shares(size), 0

        def run(share: int) -> bool:
            Sweep(self._outlines, window, self._pool.stop).run(size, share, shares)
            return True

        wanted = (share for share in range(shares) if not window.closed)
        for ended in self._pool.results(partial(run, share) for share in wanted):
            done += bool(ended)
            yield self._progress(size, done / shares)

    def solve(
        self, size: int, values: list[int], padded: bool, keep: Callable[[bytes], None]
    ) -> Iterator[float]:
        """Hand over every solution that makes one of the values with this many tiles."""
        yield from self._prepare(size)
        shares, done = self._shares(size), 0

        def run(share: int, send: Callable[[bytes], None]) -> None:
            for value in values:
                lister = Lister(self._groups, padded, self._pool.stop, send, self._outlines)
                lister.run(value, size, share, shares)

        for batch, ended in self._pool.stream(partial(run, share) for share in range(shares)):
            keep(batch)
            done += ended
            yield self._progress(size, done / shares)
