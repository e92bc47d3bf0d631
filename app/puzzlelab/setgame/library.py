"""The public forms of the functions on cards, which take a card however it is given."""

from collections.abc import Iterable, Sequence

from puzzlelab.common.errors import InputError, check_items, quoted
from puzzlelab.common.wording import phrase
from puzzlelab.setgame import cards
from puzzlelab.setgame.cards import USUAL_FEATURES, VARYING, Card, Group, card_with
from puzzlelab.setgame.notation import parse_cards
from puzzlelab.setgame.variants import Rule, Variant

CardLike = Card | str | Sequence[int]
"""A card, its code or name, or the values of its features."""


def _card(given: CardLike, variant: Variant) -> Card:
    if isinstance(given, Card) and variant.features == len(given):
        return given
    if isinstance(given, Card | str):
        if len(named := parse_cards(str(given), features=variant.features)) == 1:
            return named[0]
    elif isinstance(given, Iterable):
        values = tuple(given)
        if len(values) in (variant.features, USUAL_FEATURES):
            return _card(card_with(dict(zip(VARYING[len(values)], values, strict=True))), variant)
    raise InputError(phrase("{text} is not one card.", text=quoted(str(given))))


def _cards(given: Iterable[CardLike] | str, variant: Variant) -> list[Card]:
    listed = parse_cards(given, features=variant.features) if isinstance(given, str) else given
    return [_card(card, variant) for card in check_items(phrase("The cards"), listed)]


def deck(features: int = USUAL_FEATURES) -> tuple[Card, ...]:
    """The 9, 27, 81 or 243 cards of two to five features."""
    return Variant(features).deck


def third_card(a: CardLike, b: CardLike, *, features: int = USUAL_FEATURES) -> Card:
    """The one card that completes a set with these two."""
    variant = Variant(features)
    return cards.third_card(_card(a, variant), _card(b, variant))


def is_set(
    a: CardLike,
    b: CardLike,
    c: CardLike,
    d: CardLike | None = None,
    *,
    features: int = USUAL_FEATURES,
    rule: Rule = "set",
) -> bool:
    """Under the rule `superset`, whether four cards are a SuperSet."""
    variant, given = Variant(features, rule), (a, b, c) if d is None else (a, b, c, d)
    if len(given) != variant.set_size:
        raise InputError(phrase("The rule 'set' takes three cards, and 'superset' takes four."))
    return variant.is_set(_cards(given, variant))


def find_sets(
    layout: Iterable[CardLike] | str, *, features: int = USUAL_FEATURES, rule: Rule = "set"
) -> list[Group]:
    """Every set in the layout, or every SuperSet, in lexicographic order of position."""
    variant = Variant(features, rule)
    return variant.find_sets(_cards(layout, variant))


def missing_card(four: Iterable[CardLike] | str, *, features: int = USUAL_FEATURES) -> Card | None:
    """The third card of both pairs of a SuperSet, or None if the cards are not one."""
    variant = Variant(features, "superset")
    return variant.missing_card(_cards(four, variant))
