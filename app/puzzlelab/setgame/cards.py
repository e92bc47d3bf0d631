"""Cards, sets and layouts.

A *card* has four *features* (number, colour, shading, shape) of three values each. Three different
cards are a *set* when each feature is all the same or all different. A *layout* is the cards on
the table, in the order in which they lie.

Smaller decks are parts of the usual one. The deck of five features gives each card a *border*.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple, Self

from puzzlelab.common.errors import check_range
from puzzlelab.common.wording import phrase

SYMBOLS = ("123", "RGP", "@O=", "0SD")

Words = tuple[tuple[str, str, str], ...]
WORDS: Words = (
    ("one", "two", "three"),
    ("red", "green", "purple"),
    ("solid", "open", "striped"),
    ("oval", "squiggle", "diamond"),
)
SOLID, OPEN, STRIPED = range(3)

BORDER_SYMBOLS = "PDW"
BORDER_WORDS = ("plain", "dotted", "wavy")
PLAIN, DOTTED, WAVY = range(3)

NUMBER, COLOUR, SHADING, SHAPE, BORDER = range(5)
VARYING = {
    2: (NUMBER, COLOUR),
    3: (NUMBER, COLOUR, SHAPE),
    4: (NUMBER, COLOUR, SHADING, SHAPE),
    5: (NUMBER, COLOUR, SHADING, SHAPE, BORDER),
}
"""The features in which a deck's cards differ. In any other they are solid, or ovals."""
USUAL_FEATURES = len(SYMBOLS)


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


class BorderedCard(Card):
    """A card with a fifth feature after the usual four: its border, in the order `PDW`."""

    __slots__ = ()

    def __new__(cls, number: int, colour: int, shading: int, shape: int, border: int) -> Self:
        border = check_range(phrase("Each feature of a card"), border, 0, 2)
        return tuple.__new__(cls, (*Card(number, colour, shading, shape), border))

    @property
    def face(self) -> Card:
        """The usual card that is inside the border."""
        return Card(*self[:BORDER])

    @property
    def border(self) -> int:
        return self[-1]

    def __repr__(self) -> str:
        return f"Bordered{repr(self.face).removesuffix(')')}, border={self.border})"

    def __str__(self) -> str:
        return f"{self.face}{BORDER_SYMBOLS[self.border]}"

    def name(self, words: Words = WORDS) -> str:
        return f"{self.face.name(words)} with a {BORDER_WORDS[self.border]} border"

    def _asdict(self) -> dict[str, int]:
        return self.face._asdict() | {"border": self.border}

    def _replace(self, **changes: int) -> Self:
        return type(self)(**self._asdict() | changes)


Layout = tuple[Card, ...]
Triple = tuple[Card, Card, Card]
Group = tuple[Card, ...]
"""The three cards of a set, or the four of a SuperSet."""


def card_with(values: Mapping[int, int]) -> Card:
    """The card with these values of its features. By default it is solid, and an oval."""
    face = [values.get(feature, 0) for feature in range(BORDER)]
    return BorderedCard._make([*face, values[BORDER]]) if BORDER in values else Card(*face)


def check_feature_count(features: int) -> int:
    return check_range(phrase("The number of features"), features, min(VARYING), max(VARYING))


@cache
def deck_of(features: int) -> Layout:
    """In order: a card's place, written in base 3, is the values of the features that vary."""
    return tuple(
        card_with(dict(zip(VARYING[features], values, strict=True)))
        for values in product(range(3), repeat=features)
    )


DECK = deck_of(USUAL_FEATURES)
FEWEST_CARDS = 3
MOST_CARDS = 21
"""No more are ever dealt, since any 21 cards hold a set."""


def third_card(a: Card, b: Card) -> Card:
    """The one card that completes a set with these two."""
    place = (
        27 * (-(a.number + b.number) % 3)
        + 9 * (-(a.colour + b.colour) % 3)
        + 3 * (-(a.shading + b.shading) % 3)
        + -(a.shape + b.shape) % 3
    )
    if isinstance(a, BorderedCard):
        return deck_of(len(a))[3 * place + -(a[-1] + b[-1]) % 3]
    return DECK[place]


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


def superset_pairs(cards: Sequence[Card]) -> tuple[Group, Group] | None:
    """The two pairs of a SuperSet, which have the same third card. There is only one such split."""
    if len(cards) == len(set(cards)) == 4:
        a, b, c, d = cards
        for one, other in (((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c))):
            if third_card(*one) == third_card(*other):
                return one, other
    return None


def find_supersets(layout: Sequence[Card]) -> list[Group]:
    """Every SuperSet in the layout, in lexicographic order of position."""
    cards = list(dict.fromkeys(layout))
    pairs: dict[Card, list[tuple[int, int]]] = {}
    for a, b in combinations(range(len(cards)), 2):
        pairs.setdefault(third_card(cards[a], cards[b]), []).append((a, b))
    places = (sorted(a + b) for alike in pairs.values() for a, b in combinations(alike, 2))
    return [tuple(cards[place] for place in four) for four in sorted(places)]


def completing_cards(layout: Sequence[Card]) -> set[Card]:
    """The cards not in the layout that would make a set with two that are."""
    return {third_card(a, b) for a, b in combinations(layout, 2)} - set(layout)


def layout_text(layout: Sequence[Card]) -> str:
    return " ".join(map(str, layout))
