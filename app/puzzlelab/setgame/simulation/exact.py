"""Counts every layout of a size by its number of sets, exactly.

Layouts fall into few classes under the deck's symmetries (see `_classes.pyx`). The classes are
grown a card at a time, each with its *weight*, the number of layouts in it. The last three cards
are then added in every way.
"""

import math
from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from puzzlelab.common.errors import check_range
from puzzlelab.common.pool import Pool, thread_count
from puzzlelab.common.wording import phrase
from puzzlelab.common.work import Work
from puzzlelab.setgame.cards import DECK, FEWEST_CARDS
from puzzlelab.setgame.simulation import _classes
from puzzlelab.setgame.simulation.experiments import most_sets_bound

MOST_EXACT_CARDS = 15

_GROWN_PER_TASK = 8
_COUNTED_PER_TASK = 200
_GROWING_SHARE = 0.4

Masks = NDArray[np.uint64]
Weights = NDArray[np.int64]


@dataclass(frozen=True)
class ExactCounts:
    cards: int
    progress: float
    layouts: tuple[int, ...] = ()
    """How many layouts hold 0, 1, 2... sets. Empty until the count is complete."""


def exact_counts(cards: int, *, threads: int | None = None) -> Work[ExactCounts]:
    """Count the layouts of 3 to 15 cards by their number of sets. Close it to stop."""
    cards = check_range(phrase("The number of cards"), cards, FEWEST_CARDS, MOST_EXACT_CARDS)
    return _count(cards, thread_count(threads))


def _count(cards: int, threads: int) -> Work[ExactCounts]:
    with Pool(threads) as pool:
        masks, weights = np.zeros((1, 2), np.uint64), np.ones(1, np.int64)
        for size in range(cards - 3):
            masks, weights = yield from _grow(pool, masks, weights, size, cards)

        def count(start: int) -> Weights:
            part = slice(start, start + _COUNTED_PER_TASK)
            layouts = np.zeros(most_sets_bound(cards) + 1, np.int64)
            _classes.count_sets(masks[part], weights[part], layouts)
            return layouts

        starts = range(0, len(masks), _COUNTED_PER_TASK)
        parts = []
        for layouts in pool.results(partial(count, start) for start in starts):
            if layouts is not None:
                parts.append(layouts)
            done = len(parts) / len(starts)
            yield ExactCounts(cards, _GROWING_SHARE + (1 - _GROWING_SHARE) * done)
    # A layout is met once for each choice of its last three cards.
    totals = np.trim_zeros(np.sum(parts, axis=0) // math.comb(cards, 3), "b")
    yield ExactCounts(cards, 1.0, tuple(totals.tolist()))


def _grow(
    pool: Pool, masks: Masks, weights: Weights, size: int, cards: int
) -> Generator[ExactCounts, None, tuple[Masks, Weights]]:
    """From the classes of `size` cards to those of one more."""

    def grow(start: int) -> Masks:
        part = masks[start : start + _GROWN_PER_TASK]
        grown = np.empty((len(part), len(DECK) - size, 2), np.uint64)
        _classes.grow(part, grown)
        return grown

    # Each size has about five times the classes of the one before.
    share = _GROWING_SHARE / 5 ** (cards - 4 - size)
    classes: Counter[bytes] = Counter()
    done = 0
    starts = range(0, len(masks), _GROWN_PER_TASK)
    for grown in pool.results(partial(grow, start) for start in starts):
        for forms in [] if grown is None else grown.view("V16")[:, :, 0].tolist():
            weight = int(weights[done])
            for form in forms:
                classes[form] += weight
            done += 1
        yield ExactCounts(cards, share * (1 + 4 * done / len(masks)) / 5)
    larger = np.frombuffer(b"".join(classes), np.uint64).reshape(-1, 2)
    # A layout is met once for each choice of its last card.
    return larger, np.fromiter(classes.values(), np.int64) // (size + 1)
