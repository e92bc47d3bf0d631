"""The largest step of many packed solutions at once, with their steps in the order given."""

from collections.abc import Generator

import numpy as np
from numpy.typing import NDArray

from puzzlelab.countdown.puzzle import Tiles
from puzzlelab.countdown.search.solutions import FIRST_OPERATOR, Indexes, Rows

_AT_ONCE = 20_000
_OPERATIONS = (np.add, np.subtract, np.multiply, np.divide)


def largest_steps(
    tiles: Tiles, rows: Rows, order: Indexes
) -> Generator[None, None, NDArray[np.float64]]:
    """For the rows in this order. As floats, which is enough to sort by."""
    largest = np.empty(len(order))
    for start in range(0, len(order), _AT_ONCE):
        piece = slice(start, start + _AT_ONCE)
        largest[piece] = _largest(np.array(tiles, float), rows[order[piece]])
        yield None
    return largest


def _largest(tiles: NDArray[np.float64], rows: Rows) -> NDArray[np.float64]:
    """A stack machine, run on all the rows side by side."""
    stacks, depths = np.zeros((len(rows), len(tiles))), np.zeros(len(rows), np.intp)
    lengths, largest = 2 * rows["tiles"] - 1, np.zeros(len(rows))
    for place in range(lengths.max()):
        tokens, live = rows["tokens"][:, place], place < lengths
        at = np.flatnonzero(live & (tokens < FIRST_OPERATOR))
        stacks[at, depths[at]] = tiles[tokens[at]]
        depths[at] += 1
        for token, operation in enumerate(_OPERATIONS, FIRST_OPERATOR):
            at = np.flatnonzero(live & (tokens == token))
            depths[at] -= 1
            made = operation(stacks[at, depths[at] - 1], stacks[at, depths[at]])
            stacks[at, depths[at] - 1] = made
            largest[at] = np.maximum(largest[at], made)
    return np.maximum(largest, stacks[:, 0])
