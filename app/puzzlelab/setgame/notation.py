"""Reads cards and layout sizes as people write them."""

import re
from collections.abc import Iterable

from puzzlelab.common.errors import InputError, check_items, quoted
from puzzlelab.common.numerals import parse_number
from puzzlelab.common.text import tidy
from puzzlelab.common.wording import phrase
from puzzlelab.setgame.cards import (
    FEATURES,
    FEWEST_CARDS,
    MOST_CARDS,
    SYMBOLS,
    WORDS,
    Card,
    Layout,
    Words,
)
from puzzlelab.setgame.features import FEATURE_WORDS, card_phrase

_SYNONYMS = {
    "1": "one",
    "2": "two",
    "3": "three",
    "a": "one",
    "an": "one",
    "filled": "solid",
    "empty": "open",
    "hollow": "open",
    "outline": "open",
    "outlined": "open",
    "stripe": "striped",
    "shaded": "striped",
}
_BETWEEN_CARDS = re.compile(r"[,;|\r\n()\[\]{}]")
_LIST_MARK = re.compile(r"^(\d++[.)]|[*•])\s", re.MULTILINE)
_WORD = re.compile(r"""[^\s"'`‘’“”.-]+""")

Vocabulary = dict[str, tuple[int, int]]


def parse_cards(text: str | Iterable[str | Card], words: Words = WORDS) -> Layout:
    """Cards as codes (`3R=0`) or words (`two green open diamonds`), in any kind of list."""
    if not isinstance(text, str):
        text = ", ".join(map(str, check_items(phrase("The cards"), text)))
    vocabulary = {
        name: (feature, value)
        for known in (WORDS, words)
        for feature, names in enumerate(known)
        for value, name in enumerate(names)
    }
    layout: list[Card] = []
    for clause in _BETWEEN_CARDS.split(_LIST_MARK.sub("", tidy(text))):
        for card in _read_clause(_WORD.findall(clause), vocabulary):
            if card in layout:
                raise InputError(
                    phrase(
                        "The card {code} ({name}) is there twice.",
                        code=str(card),
                        name=card_phrase(card, words),
                    )
                )
            layout.append(card)
    return tuple(layout)


def parse_layout(text: str, words: Words = WORDS) -> Layout:
    """The same, where some cards are called for."""
    if layout := parse_cards(text, words):
        return layout
    raise InputError(phrase("Give some cards, such as 3R=0 2R=S 1R=D."))


def _read_clause(tokens: list[str], vocabulary: Vocabulary) -> list[Card]:
    cards = []
    features: dict[int, int] = {}
    said: list[str] = []
    for token in tokens:
        word = token.lower()
        word = word if word in vocabulary else word.removesuffix("s")
        if word == "and":
            continue
        if meaning := vocabulary.get(_SYNONYMS.get(word, word)):
            if meaning[0] in features:
                break
            features[meaning[0]] = meaning[1]
            said.append(token)
            if len(features) == len(FEATURES):
                cards.append(Card(*(value for _, value in sorted(features.items()))))
                features, said = {}, []
        else:
            cards.append(_read_code(token))
            if features:
                break
    if features:
        missing = [name for index, name in enumerate(FEATURE_WORDS) if index not in features]
        raise InputError(
            phrase("{text} has no {missing:or}.", text=quoted(" ".join(said)), missing=missing)
        )
    return cards


def _read_code(token: str) -> Card:
    if len(token) != len(FEATURES) or not token[0].isdigit():
        raise InputError(
            phrase(
                "{text} is not a card. Write one as 3R=0 or 'three red striped ovals'.",
                text=quoted(token),
            )
        )
    # The letter O and the digit 0 look alike, so the position decides.
    number, colour, shading, shape = (character.upper() for character in token)
    code = (number, colour, shading.replace("0", "O"), shape.replace("O", "0"))
    for feature, symbols, symbol in zip(FEATURE_WORDS, SYMBOLS, code, strict=True):
        if symbol not in tuple(symbols):
            raise InputError(
                phrase(
                    "{text} is not a card: its {feature} must be {symbols:or}.",
                    text=quoted(token),
                    feature=feature,
                    symbols=symbols,
                )
            )
    return Card(*map(str.index, SYMBOLS, code))


def parse_sizes(text: str) -> tuple[int, ...]:
    """Layout sizes such as `12, 15` or `9-12`, in rising order."""
    sizes: set[int] = set()
    text = re.sub(r"\s?(-|–|\.\.|to)\s?", "-", tidy(text))
    for part in re.findall(r"[^\s,;\[\]()]+", text):
        span = re.fullmatch(r"(\d+)-(\d+)", part)
        ends = [
            parse_number(end, phrase("A layout size"), FEWEST_CARDS, MOST_CARDS)
            for end in (span.groups() if span else [part])
        ]
        sizes.update(range(min(ends), max(ends) + 1))
    if not sizes:
        raise InputError(phrase("Give at least one layout size, such as 12."))
    return tuple(sorted(sizes))
