"""A solution as a row of a NumPy array."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

ROW = np.dtype(
    [
        ("largest", "u8"),  # sorts as the largest step does
        ("value", "u4"),
        ("positions", "u2"),  # a bit for each tile used; of equal tiles, the first ones
        ("tiles", "u1"),
        ("operators", "u1"),  # a bit for each of + - * /
        ("tokens", "u1", 19),  # postfix: a tile's position, or 16 + an operator's
    ]
)

Rows = NDArray[np.void]
Indexes = NDArray[np.intp]
Mask = NDArray[np.bool_]


def unpacked(packed: memoryview) -> Rows:
    return np.frombuffer(packed, ROW)


def sorted_by(rows: Rows, passing: Mask, names: Sequence[str], *, descending: bool) -> Indexes:
    """Only the first name can be descending."""
    chosen = np.flatnonzero(passing)
    keys = [rows[name][chosen] for name in names]
    if descending:
        keys[0] = ~keys[0]
    return chosen[np.lexsort(keys[::-1])]
