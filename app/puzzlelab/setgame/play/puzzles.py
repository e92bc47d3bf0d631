"""The puzzle: find all the sets in a layout that holds a chosen number of them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count

from puzzlelab.common.errors import InputError, check_range
from puzzlelab.common.seeds import Dice, seed_or_new
from puzzlelab.common.wording import nphrase, phrase
from puzzlelab.common.work import Work, result_of
from puzzlelab.setgame.cards import (
    DECK,
    FEWEST_CARDS,
    MOST_CARDS,
    Layout,
    Triple,
    find_sets,
    third_card,
)
from puzzlelab.setgame.facts import LARGEST_SET_FREE, most_sets_bound
from puzzlelab.setgame.simulation.exact import MOST_EXACT_CARDS, exact_counts

DEFAULT_CARDS, DEFAULT_SETS = 12, 6

_SWAPS_PER_TRY = 200
_TRIES_BEFORE_DOUBT = 50
_MOST_TRIES = 1000


@dataclass(frozen=True)
class Puzzle:
    seed: int
    cards: Layout
    sets: tuple[Triple, ...]


def make_puzzle(
    cards: int = DEFAULT_CARDS, sets: int = DEFAULT_SETS, *, seed: int | None = None
) -> Puzzle:
    """A layout with exactly this many sets. A seed gives the same one in every release."""
    puzzle = result_of(search_puzzle(cards, sets, seed))
    assert puzzle is not None
    return puzzle


def search_puzzle(cards: int, sets: int, seed: int | None) -> Work[Puzzle | None]:
    """Yield None while searching, and then the puzzle."""
    cards = check_range(phrase("The number of cards"), cards, FEWEST_CARDS, MOST_CARDS)
    sets = check_range(phrase("The number of sets"), sets, 0, math.comb(len(DECK), 2) // 3)
    seed = seed_or_new(seed)
    impossible = InputError(
        nphrase(
            "No layout of {cards:n} cards holds exactly {count:n} set.",
            "No layout of {cards:n} cards holds exactly {count:n} sets.",
            sets,
            cards=cards,
        )
    )
    if sets > most_sets_bound(cards) or (not sets and cards > LARGEST_SET_FREE):
        raise impossible
    dice = Dice(f"set puzzle {cards} {sets}", seed)
    for attempt in range(_MOST_TRIES):
        for places in _walk(dice, cards, sets):
            if places:
                layout = tuple(DECK[place] for place in dice.shuffled(places))
                yield Puzzle(seed, layout, tuple(find_sets(layout)))
                return
            yield None
        if attempt == _TRIES_BEFORE_DOUBT and cards <= MOST_EXACT_CARDS:
            for counts in exact_counts(cards):
                if counts.layouts and not any(counts.layouts[sets : sets + 1]):
                    raise impossible
                yield None
    raise InputError(
        nphrase(
            "Found no layout of {cards:n} cards with exactly {count:n} set; there may be none.",
            "Found no layout of {cards:n} cards with exactly {count:n} sets; there may be none.",
            sets,
            cards=cards,
        )
    )


@cache
def _thirds() -> list[list[int]]:
    place = {card: index for index, card in enumerate(DECK)}
    return [[place[third_card(a, b)] for b in DECK] for a in DECK]


def _walk(dice: Dice, cards: int, goal: int) -> Iterator[list[int] | None]:
    """Swap one card at a time, favouring cards that bring the count nearer to the goal.

    Dealing until one fits would take 23 million deals for 14 sets in 12 cards. The weights are
    whole numbers so that no platform's rounding can change a seeded puzzle.
    """
    thirds = _thirds()
    layout: list[int] = []
    completes = [0] * len(DECK)

    def link(card: int, change: int) -> int:
        for other in layout:
            completes[thirds[card][other]] += change
        return change * completes[card]

    sets = 0
    for card in dice.shuffled(range(len(DECK)))[:cards]:
        sets += link(card, +1)
        layout.append(card)
    for swap in count():
        yield layout if sets == goal else None
        if swap == _SWAPS_PER_TRY:
            return
        sets += link(layout.pop(dice.below(cards)), -1)
        misses = [abs(sets + more - goal) for more in completes]
        worst = max(misses)
        weights = [32 ** (worst - miss) for miss in misses]
        for card in layout:
            weights[card] = 0
        card = dice.weighted(weights)
        sets += link(card, +1)
        layout.append(card)
