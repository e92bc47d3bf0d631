"""Exact facts about the deck."""

import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from puzzlelab.setgame.cards import DECK, find_sets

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


def layout_count(size: int) -> int:
    return math.comb(len(DECK), size)


def chance_of_no_set(size: int) -> Fraction:
    return Fraction(SET_FREE_LAYOUTS[size], layout_count(size))


def mean_sets(size: int) -> Fraction:
    """Of the 79 cards that could join a pair, one makes a set."""
    return Fraction(math.comb(size, 3), len(DECK) - 2)


@dataclass(frozen=True)
class DeckFacts:
    cards: int
    sets: int
    sets_per_card: int
    sets_by_differences: dict[int, int]
    """The four kinds of set, by how many features are all different."""


def deck_facts() -> DeckFacts:
    sets = find_sets(DECK)
    kinds = Counter(sum(x != y for x, y in zip(a, b, strict=True)) for a, b, _ in sets)
    per_card = sum(DECK[0] in triple for triple in sets)
    return DeckFacts(len(DECK), len(sets), per_card, dict(sorted(kinds.items())))
