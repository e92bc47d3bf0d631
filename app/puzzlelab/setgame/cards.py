"""Cards, sets and layouts.

A *card* has four *features* (number, colour, shading, shape) of three values each. Three different
cards are a *set* when each feature is all the same or all different. A *layout* is the cards on
the table, in the order in which they lie.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import NamedTuple, Self

from puzzlelab.common.errors import check_range
from puzzlelab.common.wording import phrase

FEATURES = ("number", "colour", "shading", "shape")
SYMBOLS = ("123", "RGP", "@O=", "0SD")

Words = tuple[tuple[str, str, str], ...]
WORDS: Words = (
    ("one", "two", "three"),
    ("red", "green", "purple"),
    ("solid", "open", "striped"),
    ("oval", "squiggle", "diamond"),
)
SOLID, OPEN, STRIPED = range(3)
WHAT_A_SET_IS = (
    "Three cards are a set when each of number, colour, shading and shape is all the same or "
    "all different."
)


class _Features(NamedTuple):
    number: int
    colour: int
    shading: int
    shape: int


class Card(_Features):
    """Each feature is 0, 1 or 2, in the order of the notation: `123`, `RGP`, `@O=`, `0SD`."""

    __slots__ = ()

    def __new__(cls, number: int, colour: int, shading: int, shape: int) -> Self:
        values = (number, colour, shading, shape)
        name = phrase("Each feature of a card")
        return super().__new__(cls, *(check_range(name, value, 0, 2) for value in values))

    @classmethod
    def _make(cls, iterable: Iterable[int]) -> Self:  # type: ignore[override]
        return cls(*iterable)  # so that `_replace` is checked too

    def __str__(self) -> str:
        return "".join(symbols[value] for symbols, value in zip(SYMBOLS, self, strict=True))

    def name(self, words: Words = WORDS) -> str:
        """'three red striped ovals'."""
        singular = " ".join(names[value] for names, value in zip(words, self, strict=True))
        return singular + ("s" if self.number else "")


Layout = tuple[Card, ...]
Triple = tuple[Card, Card, Card]

DECK: Layout = tuple(Card(*values) for values in product(range(3), repeat=4))
FEWEST_CARDS = 3
MOST_CARDS = 21
"""No more are ever dealt, since any 21 cards hold a set."""


def third_card(a: Card, b: Card) -> Card:
    """The one card that completes a set with these two."""
    return DECK[
        27 * (-(a.number + b.number) % 3)
        + 9 * (-(a.colour + b.colour) % 3)
        + 3 * (-(a.shading + b.shading) % 3)
        + -(a.shape + b.shape) % 3
    ]


def is_set(a: Card, b: Card, c: Card) -> bool:
    return a != b and third_card(a, b) == c


def find_sets(layout: Sequence[Card]) -> list[Triple]:
    """Every set in the layout, in lexicographic order of position."""
    position = {card: index for index, card in enumerate(layout)}
    return [
        (a, b, c)
        for a, b in combinations(position, 2)
        if position.get(c := third_card(a, b), -1) > position[b]
    ]


def completing_cards(layout: Sequence[Card]) -> set[Card]:
    """The cards not in the layout that would make a set with two that are."""
    return {third_card(a, b) for a, b in combinations(layout, 2)} - set(layout)


def layout_text(layout: Sequence[Card]) -> str:
    return " ".join(map(str, layout))


@dataclass(frozen=True)
class Verdict:
    """How one feature of three cards stands to the rule."""

    feature: str
    holds: bool
    reason: str


def explain(cards: Sequence[Card], words: Words = WORDS) -> list[Verdict]:
    """Why three cards are a set, or are not, feature by feature."""
    verdicts = []
    for feature, names, values in zip(FEATURES, words, zip(*cards, strict=True), strict=True):
        odd, *_, usual = sorted(values, key=values.count)
        different = len(set(values))
        if different == 3:
            reason = "all different"
        elif different == 1:
            reason = f"all {names[usual]}{'s' if feature == 'shape' else ''}"
        elif feature == "number":
            reason = f"two have {names[usual]} symbol{'s' * bool(usual)} and one has {names[odd]}"
        elif feature == "shape":
            article = "an" if names[odd] == "oval" else "a"
            reason = f"two are {names[usual]}s and one is {article} {names[odd]}"
        else:
            reason = f"two are {names[usual]} and one is {names[odd]}"
        verdicts.append(Verdict(feature, different != 2, reason))
    return verdicts


def why_not_a_set(cards: Sequence[Card], words: Words = WORDS) -> str:
    return "; ".join(verdict.reason for verdict in explain(cards, words) if not verdict.holds)
