"""Solutions *weighed*: packed rows for ranking, with their steps in a person's order."""

import numpy as np
from numpy.typing import NDArray

from puzzlelab.countdown.explain._weigh import Scales
from puzzlelab.countdown.explain.effort import SMALL_WEIGHTS, WEIGHTS
from puzzlelab.countdown.puzzle import Rules, Tiles
from puzzlelab.countdown.search.rows import ROW, Indexes, Rows

WEIGHED = np.dtype(
    [
        ("form", "u8"),  # a fingerprint that only mirror images share
        ("family", "u8"),  # likewise for a family
        ("largest", "f8"),
        ("effort", "i4"),
        ("value", "u4"),
        ("technique", "u1"),
        ("tiles", "u1"),
        ("tokens", ROW["tokens"]),
    ]
)
_EFFORT_BITS = 18


def scales_for(tiles: Tiles, rules: Rules, *, padded: bool = False) -> Scales:
    usual, small = (
        {cost.name: weight for cost, weight in weights.items()}
        for weights in (WEIGHTS, SMALL_WEIGHTS)
    )
    return Scales(tiles, rules.fractions, padded or rules.use_all, usual, small)


def weigh(scales: Scales, rows: Rows) -> Rows:
    weighed = np.empty(len(rows), WEIGHED)
    scales.weigh(rows.view(np.uint8), weighed.view(np.uint8))
    return weighed


def ease_keys(weighed: Rows) -> NDArray[np.uint64]:
    """These sort easiest first, whatever order the solutions were found in, and are equal for
    mirror images."""
    keys: NDArray[np.uint64] = weighed["form"] >> _EFFORT_BITS
    keys |= weighed["effort"].astype(np.uint64) << 64 - _EFFORT_BITS
    return keys


def run_starts(*columns: NDArray[np.integer]) -> Indexes:
    """The places at which some column changes, and 0."""
    changed = np.zeros(len(columns[0]), bool)
    changed[:1] = True
    for column in columns:
        changed[1:] |= column[1:] != column[:-1]
    return np.flatnonzero(changed)
