"""Many small rounds at once, on tables that are made once for them all."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlelab.common._kernel import Stop
from puzzlelab.countdown.explain.difficulty import difficulties
from puzzlelab.countdown.explain.weighing import ease_keys, run_starts, scales_for, weigh
from puzzlelab.countdown.puzzle import LARGE_TILES, ROUND_TILES, SMALL_TILES, Rules, Tiles
from puzzlelab.countdown.search._groups import Groups
from puzzlelab.countdown.search._search import Lister
from puzzlelab.countdown.search.rows import ROW, Indexes, Rows

_DEPTH = 4

# A solution names a tile by its first position, which must be below 16.
TELEVISION_TILES = LARGE_TILES + tuple(sorted(set(SMALL_TILES))) * 2


class Appraisal(NamedTuple):
    """Of those rounds that have solutions."""

    places: Indexes
    easiest: Rows
    """Weighed."""
    solutions: Indexes
    difficulty: NDArray[np.int64]


class Tables:
    """For rounds of up to six of some tiles. Threads can share them."""

    def __init__(self, tiles: Tiles, rules: Rules) -> None:
        self.tiles, self._rules = tiles, rules
        largest = min(len(tiles), ROUND_TILES)
        self.groups = Groups(tiles, largest, rules)
        for size in range(2, min(_DEPTH + 1, largest)):
            self.groups.tabulate(self.groups.of_size(size))

    def appraise(
        self, groups: Sequence[int], targets: Sequence[int], reach: int, stop: Stop
    ) -> Appraisal:
        """Solve each group for its target, or for the nearest value that is within reach."""
        batches: list[bytes] = []
        use_all = self._rules.use_all
        lister = Lister(self.groups, use_all, stop, batches.append)
        counts = lister.run_rounds(groups, targets, use_all, reach)
        rows = np.frombuffer(b"".join(batches), ROW)
        weighed = weigh(scales_for(self.tiles, self._rules), rows)

        keys, places = ease_keys(weighed), np.repeat(np.arange(len(counts)), counts)
        order = np.lexsort((keys, places))
        forms = run_starts(places, keys[order])
        order, places = order[forms], places[forms]
        starts = run_starts(places)
        return Appraisal(
            places[starts],
            weighed[order[starts]],
            np.diff(starts, append=len(order)),
            difficulties(weighed["effort"][order], starts),
        )
