"""The public forms of the functions on cards, which take a card however it is given."""

from collections.abc import Iterable, Sequence

from puzzlelab.common.errors import InputError, check_items, quoted
from puzzlelab.common.wording import phrase
from puzzlelab.setgame import cards
from puzzlelab.setgame.cards import Card, Triple
from puzzlelab.setgame.notation import parse_cards

CardLike = Card | str | Sequence[int]
"""A card, its code or name, or its four features."""


def _card(given: CardLike) -> Card:
    if isinstance(given, Card):
        return given
    if isinstance(given, str):
        if len(named := parse_cards(given)) == 1:
            return named[0]
    elif isinstance(given, Iterable) and len(features := tuple(given)) == len(cards.FEATURES):
        return Card(*features)
    raise InputError(phrase("{text} is not one card.", text=quoted(str(given))))


def third_card(a: CardLike, b: CardLike) -> Card:
    """The one card that completes a set with these two."""
    return cards.third_card(_card(a), _card(b))


def is_set(a: CardLike, b: CardLike, c: CardLike) -> bool:
    return cards.is_set(_card(a), _card(b), _card(c))


def find_sets(layout: Iterable[CardLike] | str) -> list[Triple]:
    """Every set in the layout, in lexicographic order of position."""
    given = parse_cards(layout) if isinstance(layout, str) else layout
    return cards.find_sets([_card(card) for card in check_items(phrase("The cards"), given)])
