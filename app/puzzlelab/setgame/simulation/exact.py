"""Counts every layout of a size by its number of sets, exactly.

Layouts fall into few classes under the deck's symmetries (see `_classes.pyx`). The classes are
grown a card at a time, each with its *weight*, the number of layouts in it. The last three cards
are then counted without merging classes.
"""

from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from puzzlelab.common.errors import InputError, check_range
from puzzlelab.common.pool import Pool, thread_count
from puzzlelab.common.wording import phrase
from puzzlelab.common.work import Work, result_of
from puzzlelab.setgame.cards import FEWEST_CARDS, USUAL_FEATURES
from puzzlelab.setgame.facts import chance_of_no_set, layout_count, most_sets_bound
from puzzlelab.setgame.simulation import _classes
from puzzlelab.setgame.variants import USUAL, Rule, Variant

MOST_EXACT_CARDS = 15
"""The largest layout of the usual game that can be counted exactly."""

_GROWN_PER_TASK = 32
_COUNTED_PER_TASK = 200
_GROWING_SHARE = 0.6

Masks = NDArray[np.uint64]
Weights = NDArray[np.int64]


@dataclass(frozen=True)
class ExactCounts:
    cards: int
    progress: float
    layouts: tuple[int, ...] = ()
    """How many layouts hold 0, 1, 2... sets. Empty until the count is complete."""
    variant: Variant = USUAL


def most_exact_cards(variant: Variant) -> int:
    if variant.features == USUAL_FEATURES:
        return 9 if variant.is_superset else MOST_EXACT_CARDS
    return 7 if variant.features > USUAL_FEATURES else len(variant.deck)


def exact_counts(
    cards: int, *, threads: int | None = None, features: int = USUAL_FEATURES, rule: Rule = "set"
) -> Work[ExactCounts]:
    """Count the layouts of 3 to 15 cards by their number of sets. Close it to stop.

    Other decks and rules have other limits: see `most_exact_cards`.
    """
    variant = Variant(features, rule)
    return _count(check_exact_cards(cards, variant), variant, thread_count(threads))


def check_exact_cards(cards: int, variant: Variant) -> int:
    name, most = phrase("The number of cards"), most_exact_cards(variant)
    if variant.has_usual_sets or not isinstance(cards, int) or not most < cards <= 10**6:
        return check_range(name, cards, FEWEST_CARDS, most)
    raise InputError(
        phrase(
            "Exact counts for {game} go up to {most} cards, not {cards:n}.",
            game=variant.name,
            most=most,
            cards=cards,
        )
    )


def known_chance_of_no_set(size: int, variant: Variant) -> Fraction | None:
    """The exact chance in a fresh deal, if it is published, nil, or quick to count."""
    if size > variant.set_free_bound:
        return Fraction(0)
    if size < variant.set_size:
        return Fraction(1)
    if variant.has_usual_sets:
        return chance_of_no_set(size)
    if size > most_exact_cards(variant):
        return None
    return Fraction(_set_free(size, variant.features, variant.rule), layout_count(size, variant))


@cache
def _set_free(size: int, features: int, rule: Rule) -> int:
    return result_of(exact_counts(size, features=features, rule=rule)).layouts[0]


def _count(cards: int, variant: Variant, threads: int) -> Work[ExactCounts]:
    deck = len(variant.deck)
    with Pool(threads) as pool:
        masks, weights = np.zeros((1, -(-deck // 64)), np.uint64), np.ones(1, np.int64)
        for size in range(cards - 3):
            masks, weights = yield from _grow(pool, masks, weights, size, cards, variant)

        shape = cards - 2, most_sets_bound(cards, variant) + 1

        def count(start: int) -> Weights:
            part, ways = slice(start, start + _COUNTED_PER_TASK), np.zeros(shape, np.int64)
            _classes.count_sets(masks[part], weights[part], deck, variant.is_superset, ways)
            return ways

        starts = range(0, len(masks), _COUNTED_PER_TASK)
        ways, done = np.zeros(shape, np.int64), 0
        for more in pool.results(partial(count, start) for start in starts):
            if more is not None:
                ways += more
                done += 1
            progress = _GROWING_SHARE + (1 - _GROWING_SHARE) * done / len(starts)
            yield ExactCounts(cards, progress, (), variant)
    # A layout is met once for each choice of its last two cards, and of a leader of the rest.
    leaders = np.arange(1, cards - 1)[:, np.newaxis]
    totals = np.trim_zeros((ways // leaders).sum(axis=0) // (cards * (cards - 1)), "b")
    yield ExactCounts(cards, 1.0, tuple(totals.tolist()), variant)


def _grow(
    pool: Pool, masks: Masks, weights: Weights, size: int, cards: int, variant: Variant
) -> Generator[ExactCounts, None, tuple[Masks, Weights]]:
    """From the classes of `size` cards to those of one more."""
    deck, words = len(variant.deck), masks.shape[1]

    def grow(start: int) -> tuple[list[bytes], list[int]]:
        """Each larger layout's standard form and leaders, and the weight of the smaller."""
        part = masks[start : start + _GROWN_PER_TASK]
        grown = np.empty((len(part), deck, words + 1), np.uint64)
        _classes.grow(part, deck, variant.is_superset, grown)
        smaller, added = grown[:, :, words].nonzero()
        forms = grown[smaller, added].view(f"V{8 * (words + 1)}")[:, 0]
        return forms.tolist(), weights[start + smaller].tolist()

    # Each size has about five times the classes of the one before.
    share = _GROWING_SHARE / 5 ** (cards - 4 - size)
    classes: Counter[bytes] = Counter()
    done = 0
    starts = range(0, len(masks), _GROWN_PER_TASK)
    for grown in pool.results(partial(grow, start) for start in starts):
        if grown is not None:
            for form, weight in zip(*grown, strict=True):
                classes[form] += weight
            done += 1
        yield ExactCounts(cards, share * (1 + 4 * done / len(starts)) / 5, (), variant)
    larger = np.frombuffer(b"".join(classes), np.uint64).reshape(-1, words + 1)
    # A layout is met once for each of its leaders.
    leaders = larger[:, words].astype(np.int64)
    return larger[:, :words].copy(), np.fromiter(classes.values(), np.int64) // leaders
