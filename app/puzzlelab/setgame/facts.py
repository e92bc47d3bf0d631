"""Exact facts about the decks."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from puzzlelab.setgame.cards import Card, Group, third_card
from puzzlelab.setgame.variants import USUAL, Variant

BOOKLET_RATIOS = {12: 33, 15: 2500}
"""The odds of a set that the game's booklet gives, by layout size."""

SET_FREE_LAYOUTS = (
    1,
    81,
    3_240,
    84_240,
    1_579_500,
    22_441_536,
    247_615_056,
    2_144_076_480,
    14_587_567_020,
    77_541_824_880,
    318_294_370_368,
    991_227_481_920,
    2_284_535_476_080,
    3_764_369_026_080,
    4_217_827_554_720,
    2_970_003_246_912,
    1_141_342_138_404,
    176_310_866_160,
    6_482_268_000,
    13_646_880,
    682_344,
    0,
)
"""By layout size, from Donald Knuth's SETSET-ALL. `exact.py` computes those up to 15 afresh."""

LARGEST_SET_FREE = SET_FREE_LAYOUTS.index(0) - 1


def layout_count(size: int, variant: Variant = USUAL) -> int:
    return math.comb(len(variant.deck), size)


def chance_of_no_set(size: int) -> Fraction:
    """The exact chance in a fresh deal of the usual game."""
    return Fraction(SET_FREE_LAYOUTS[size], layout_count(size))


def mean_sets(size: int, variant: Variant = USUAL) -> Fraction:
    """Of the cards that could join a pair, one makes a set.

    Of the three ways to pair four cards at most one makes a SuperSet, and each does with the
    chance that a second pair has the first's third card.
    """
    others = len(variant.deck) - 2
    if variant.is_superset:
        return Fraction(3 * math.comb(size, 4), others)
    return Fraction(math.comb(size, 3), others)


def most_sets_bound(size: int, variant: Variant = USUAL) -> int:
    """A card's sets share no other card, nor do the pairs that have the same third card."""
    if variant.is_superset:
        return math.comb(size, 2) * (size // 2 - 1) // 2
    return size * ((size - 1) // 2) // 3


@dataclass(frozen=True)
class DeckFacts:
    cards: int
    sets: int
    sets_per_card: int
    sets_by_differences: dict[int, int]
    """The kinds of set, by how many features are not all the same."""


def deck_facts(variant: Variant = USUAL) -> DeckFacts:
    """The deck looks the same from every card, so the sets of its first are enough to go on."""
    first, *others = deck = variant.deck
    kinds = Counter(
        sum(len(set(values)) > 1 for values in zip(*group, strict=True))
        for group in _sets_with(first, others, variant)
    )
    in_deck = {kind: kinds[kind] * len(deck) // variant.set_size for kind in sorted(kinds)}
    return DeckFacts(len(deck), sum(in_deck.values()), kinds.total(), in_deck)


def _sets_with(card: Card, others: Sequence[Card], variant: Variant) -> Iterator[Group]:
    for a, b in combinations(others, 2):
        third = third_card(a, b)
        if variant.is_superset and third != card:
            yield card, third_card(card, third), a, b
        elif not variant.is_superset and third == card:
            yield card, a, b
