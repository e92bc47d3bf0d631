"""Cards in words: their names, and why three of them are a set or are not."""

from collections.abc import Sequence
from dataclasses import dataclass

from puzzlelab.common.wording import Phrase, nphrase, phrase, phrase_as
from puzzlelab.setgame.cards import (
    BORDER,
    NUMBER,
    SHAPE,
    WORDS,
    BorderedCard,
    Card,
    Words,
)

DEFINITION = phrase(
    "Three cards are a set when each of number, colour, shading and shape is all the same or "
    "all different."
)
FEATURE_WORDS = (
    phrase("number"),
    phrase("colour"),
    phrase("shading"),
    phrase("shape"),
    phrase("border"),
)
FEATURE_TITLES = (phrase("Number"), phrase("Colour"), phrase("Shading"), phrase("Shape"))
_TITLES = (*FEATURE_TITLES, phrase("Border"))

_WORDS = {
    str(word): word
    for word in (
        *(phrase("one"), phrase("two"), phrase("three")),
        *(phrase("red"), phrase("green"), phrase("purple")),
        *(phrase("orange"), phrase("blue"), phrase("black")),
        *(phrase("solid"), phrase("open"), phrase("striped")),
    )
}
_ONE_SHAPE = (phrase("an oval"), phrase("a squiggle"), phrase("a diamond"))
_SHAPES = (phrase("ovals"), phrase("squiggles"), phrase("diamonds"))
_BORDERS = (phrase("plain"), phrase("dotted"), phrase("wavy"))
_ALL_DIFFERENT = (
    phrase_as("numbers", "all different"),
    phrase_as("colours", "all different"),
    phrase_as("shadings", "all different"),
    phrase_as("shapes", "all different"),
    phrase_as("borders", "all different"),
)
"""One for each feature, with which it may have to agree."""


def word_phrase(word: str) -> Phrase:
    return _WORDS.get(word) or Phrase("{word}", {"word": word})


def card_phrase(card: Card, words: Words = WORDS) -> Phrase:
    """'three red striped ovals'."""
    if isinstance(card, BorderedCard):
        face, border = card_phrase(card.face, words), _BORDERS[card.border]
        return phrase("{card} with a {border} border", card=face, border=border)
    number, colour, shading = (word_phrase(words[index][card[index]]) for index in range(SHAPE))
    count, named = card.number + 1, {"number": number, "colour": colour, "shading": shading}
    if card.shape == 0:
        return nphrase(
            "{number} {colour} {shading} oval", "{number} {colour} {shading} ovals", count, **named
        )
    if card.shape == 1:
        return nphrase(
            "{number} {colour} {shading} squiggle",
            "{number} {colour} {shading} squiggles",
            count,
            **named,
        )
    return nphrase(
        "{number} {colour} {shading} diamond",
        "{number} {colour} {shading} diamonds",
        count,
        **named,
    )


@dataclass(frozen=True)
class FeatureCheck:
    """How one feature of three cards stands to the definition of a set."""

    title: Phrase
    holds: bool
    reason: Phrase


def check_features(cards: Sequence[Card], words: Words = WORDS) -> list[FeatureCheck]:
    """Why three cards are a set, or are not, feature by feature."""
    return [
        FeatureCheck(_TITLES[feature], len(set(values)) != 2, _reason(feature, values, words))
        for feature, values in enumerate(zip(*cards, strict=True))
    ]


def _reason(feature: int, values: Sequence[int], words: Words) -> Phrase:
    rarest, *_, commonest = sorted(values, key=values.count)
    odd = value_phrase(feature, rarest, words)
    usual = _SHAPES[commonest] if feature == SHAPE else value_phrase(feature, commonest, words)
    if len(set(values)) == 3:
        return _ALL_DIFFERENT[feature]
    if rarest == commonest and feature == NUMBER:
        return nphrase("{usual} symbol each", "{usual} symbols each", commonest + 1, usual=usual)
    if rarest == commonest:
        return _all_alike(feature, usual)
    if feature == NUMBER:
        return nphrase(
            "two have {usual} symbol and one has {odd}",
            "two have {usual} symbols and one has {odd}",
            commonest + 1,
            usual=usual,
            odd=odd,
        )
    if feature == BORDER:
        return phrase("two have a {usual} border and one has a {odd} one", usual=usual, odd=odd)
    if feature == SHAPE:
        return phrase_as("shapes", "two are {usual} and one is {odd}", usual=usual, odd=odd)
    return phrase("two are {usual} and one is {odd}", usual=usual, odd=odd)


def _all_alike(feature: int, usual: Phrase) -> Phrase:
    if feature == SHAPE:
        return phrase_as("shapes", "all {usual}", usual=usual)
    if feature == BORDER:
        return phrase_as("borders", "all {usual}", usual=usual)
    return phrase("all {usual}", usual=usual)


def value_phrase(feature: int, value: int, words: Words = WORDS) -> Phrase:
    """'red', or 'an oval'."""
    if feature in (SHAPE, BORDER):
        return (_ONE_SHAPE if feature == SHAPE else _BORDERS)[value]
    return word_phrase(words[feature][value])


def third_card_reasons(pair: Sequence[Card], words: Words = WORDS) -> list[Phrase]:
    """For each feature, what two cards ask of the third: 'Colour: red and green, so purple.'"""
    reasons = []
    for feature, (a, b) in enumerate(zip(*pair, strict=True)):
        one, other, third = (value_phrase(feature, v, words) for v in (a, b, -(a + b) % 3))
        values = {"one": one, "other": other, "third": third}
        reasons.append(
            phrase("{feature}: {one} and {other}, so {third}.", feature=_TITLES[feature], **values)
        )
    return reasons


def not_a_set(cards: Sequence[Card], words: Words = WORDS) -> Phrase:
    """'Not a set: two are red and one is green.'"""
    faults = [check.reason for check in check_features(cards, words) if not check.holds]
    return phrase("Not a set: {faults:;}.", faults=faults)
