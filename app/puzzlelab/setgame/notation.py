"""Reads cards and layout sizes as people write them."""

import re
from collections.abc import Iterable, Iterator

from puzzlelab.common.errors import InputError, check_items, quoted
from puzzlelab.common.numerals import parse_number
from puzzlelab.common.text import tidy
from puzzlelab.common.wording import phrase
from puzzlelab.setgame.cards import (
    BORDER,
    BORDER_SYMBOLS,
    BORDER_WORDS,
    FEWEST_CARDS,
    MOST_CARDS,
    SHADING,
    SHAPE,
    SYMBOLS,
    USUAL_FEATURES,
    VARYING,
    WORDS,
    Card,
    Layout,
    Words,
    card_with,
    check_feature_count,
)
from puzzlelab.setgame.features import FEATURE_WORDS, card_phrase, value_phrase
from puzzlelab.setgame.french import AROUND_A_BORDER, in_english

_EVERYDAY_WORDS = {
    "one": "1 1x x1 a an single",
    "two": "2 2x x2 double pair twin",
    "three": "3 3x x3 triple treble trio",
    "purple": "lilac lavender",
    "solid": "filled full block",
    "open": "empty hollow outline outlined blank clear unfilled unshaded",
    "striped": "stripe stripy stripey stripped shaded hatch hatched crosshatched hashed line lined",
    "oval": "oblong capsule pill ellipse stadium racetrack sausage",
    "squiggle": "squiggly wiggle wave worm snake peanut bean tilde swirl",
    "diamond": "rhombus rhombuses rhombi rhomb",
    "dotted": "dashed",
}
"""Words that people use for two things, such as lozenge, are left out."""
_SYNONYMS = {other: word for word, others in _EVERYDAY_WORDS.items() for other in others.split()}
_FILLING = re.compile(
    r"\ban?\s(?=single|pair|trio)|(?<=filled)[ -]in\b|\bcross[ -](?=hatch)"
    r"|\b(?:of|shape[ds]?|shading|fill)\b",
    re.IGNORECASE,
)
_SYMBOLS = (*SYMBOLS, BORDER_SYMBOLS)
_LOOKALIKES = {(SHADING, "0"): "O", (SHAPE, "O"): "0"}
_AROUND_A_BORDER = re.compile(rf"\bwith(\san?)?\b|\bborders?\b|{AROUND_A_BORDER}", re.IGNORECASE)
_EXAMPLES = {
    2: "3R@0 2R@0 1R@0",
    3: "3R@0 2R@S 1R@D",
    4: "3R=0 2R=S 1R=D",
    5: "3R=0W 2R=SD 1R=DP",
}
_BETWEEN_CARDS = re.compile(r"[,;|\r\n()\[\]{}]")
_LIST_MARK = re.compile(r"^(\d++[.)]|[*•])\s", re.MULTILINE)
_WORD = re.compile(r"""[^\s"'`‘’“”«»._/-]+""")

Meaning = tuple[int, int]
"""A feature and its value."""


def parse_cards(
    text: str | Iterable[str | Card], words: Words = WORDS, *, features: int = USUAL_FEATURES
) -> Layout:
    """Cards as codes (`3R=0`) or words (`two green open diamonds`), in any kind of list.

    The words may be English or French.
    """
    features = check_feature_count(features)
    if not isinstance(text, str):
        text = ", ".join(map(str, check_items(phrase("The cards"), text)))
    vocabulary = {
        name: (feature, value)
        for known in (WORDS, words)
        for feature, names in enumerate((*known, BORDER_WORDS))
        for value, name in enumerate(names)
    }
    layout: list[Card] = []
    for clause in _BETWEEN_CARDS.split(_LIST_MARK.sub("", tidy(text))):
        tokens = _WORD.findall(_FILLING.sub(" ", _AROUND_A_BORDER.sub(" ", clause)))
        said = [token for token in tokens if _in_english(token, vocabulary) != "and"]
        meanings = [vocabulary.get(_in_english(token, vocabulary)) for token in said]
        _refuse_a_wrong_word(said, meanings, words, features)
        for card in _read_clause(said, meanings, features):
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


def parse_layout(text: str, words: Words = WORDS, *, features: int = USUAL_FEATURES) -> Layout:
    """Like `parse_cards`, but text with no cards is an error."""
    if layout := parse_cards(text, words, features=features):
        return layout
    raise InputError(phrase("Give some cards, such as {cards}.", cards=_EXAMPLES[features]))


def _in_english(token: str, vocabulary: dict[str, Meaning]) -> str:
    word = token.lower()
    if word not in vocabulary and word not in _SYNONYMS:
        word = in_english(word) or word.removesuffix("s")
    return _SYNONYMS.get(word, word)


def _refuse_a_wrong_word(
    tokens: list[str], meanings: list[Meaning | None], words: Words, features: int
) -> None:
    """One unknown word in a card that lacks one feature was meant for that feature."""
    unknown = [token for token, meaning in zip(tokens, meanings, strict=True) if not meaning]
    missing = {*VARYING[features]} - {meaning[0] for meaning in meanings if meaning}
    if len(unknown) == len(missing) == 1 and unknown[0].isalpha():
        feature = missing.pop()
        raise InputError(
            phrase(
                "{text} is not a card's {feature}, which must be {choices:or}.",
                text=quoted(unknown[0]),
                feature=FEATURE_WORDS[feature],
                choices=[value_phrase(feature, value, words) for value in range(3)],
            )
        )


def _read_clause(
    tokens: list[str], meanings: list[Meaning | None], features: int
) -> Iterator[Card]:
    """A card in words ends where a feature is named again, or a code begins."""
    values: dict[int, int] = {}
    said: list[str] = []
    for token, meaning in zip(tokens, meanings, strict=True):
        coded = None if meaning else _read_code(token, features)
        if values and (not meaning or meaning[0] in values):
            yield _card_of_deck(" ".join(said), values, features)
            values, said = {}, []
        if meaning:
            values[meaning[0]] = meaning[1]
            said.append(token)
        elif coded:
            yield coded
    if values:
        yield _card_of_deck(" ".join(said), values, features)


def _read_code(token: str, features: int) -> Card:
    """A code may leave out the features that never vary in its deck."""
    named = VARYING[features if len(token) == features else max(VARYING)][: len(token)]
    whole = len(token) in (features, USUAL_FEATURES) or (
        len(token) == max(VARYING) and token[-1].upper() in BORDER_SYMBOLS
    )
    if not whole or not token[0].isdigit():
        example = _read_code(_EXAMPLES[features].split()[0], features)
        raise InputError(
            phrase(
                "{text} is not a card. Write one as {code} or '{name}'.",
                text=quoted(token),
                code=str(example),
                name=card_phrase(example),
            )
        )
    values = {}
    for feature, character in zip(named, token, strict=True):
        # The letter O and the digit 0 look alike, so the position decides.
        symbol = _LOOKALIKES.get((feature, character.upper()), character.upper())
        if symbol not in tuple(_SYMBOLS[feature]):
            raise InputError(
                phrase(
                    "{text} is not a card: its {feature} must be {symbols:or}.",
                    text=quoted(token),
                    feature=FEATURE_WORDS[feature],
                    symbols=_SYMBOLS[feature],
                )
            )
        values[feature] = _SYMBOLS[feature].index(symbol)
    return _card_of_deck(token, values, features)


def _card_of_deck(said: str, values: dict[int, int], features: int) -> Card:
    text, varying = quoted(said), VARYING[features]
    if missing := [FEATURE_WORDS[feature] for feature in varying if feature not in values]:
        raise InputError(phrase("{text} has no {missing:or}.", text=text, missing=missing))
    if BORDER in values and BORDER not in varying:
        reason = phrase("{text} has a border, as only cards with five features do.", text=text)
        raise InputError(reason)
    if not any(value for feature, value in values.items() if feature not in varying):
        return card_with(values)
    if SHAPE in varying:
        raise InputError(
            phrase("With three features all cards are solid, and {text} is not.", text=text)
        )
    raise InputError(
        phrase("With two features all cards are solid ovals, and {text} is not.", text=text)
    )


def parse_sizes(text: str, most: int = MOST_CARDS) -> tuple[int, ...]:
    """Layout sizes such as `12, 15` or `9-12`, in rising order."""
    sizes: set[int] = set()
    text = re.sub(r"\s?(-|–|\.\.|to|à)\s?", "-", tidy(text))
    for part in re.findall(r"[^\s,;\[\]()]+", text):
        span = re.fullmatch(r"(\d+)-(\d+)", part)
        ends = [
            parse_number(end, phrase("A layout size"), FEWEST_CARDS, most)
            for end in (span.groups() if span else [part])
        ]
        sizes.update(range(min(ends), max(ends) + 1))
    if not sizes:
        raise InputError(phrase("Give at least one layout size, such as 12."))
    return tuple(sorted(sizes))
