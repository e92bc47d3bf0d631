"""An *exploration* is a layout that someone builds card by card, to see its sets.

Its cards lie row by row in the order in which they came, and one that goes leaves a gap. A card
is *safe* if adding it would make no new set.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from puzzlelab.common.errors import InputError, check_range
from puzzlelab.common.undo import History
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.setgame.cards import (
    DECK,
    MOST_CARDS,
    WORDS,
    Card,
    Layout,
    Triple,
    Words,
    completing_cards,
    find_sets,
    layout_text,
    third_card,
)
from puzzlelab.setgame.facts import LARGEST_SET_FREE
from puzzlelab.setgame.features import card_phrase
from puzzlelab.setgame.notation import parse_cards
from puzzlelab.setgame.play.places import Places

_ROWS, _ACROSS = 3, 4
_EMPTY = Places((None,) * (_ROWS * _ACROSS))


@dataclass(frozen=True)
class Spread:
    """The cards at one moment."""

    entered: Layout = ()
    """In the order in which they came."""
    places: Places = _EMPTY
    """Whole rows, with their gaps."""
    across: int = _ACROSS

    @classmethod
    def laid(cls, layout: Layout) -> "Spread":
        """As many as a game deals lie in three rows, as they would on its table."""
        across = math.ceil(len(layout) / _ROWS) if len(layout) <= MOST_CARDS else _ACROSS
        return cls(layout, *_in_rows(layout, max(across, _ACROSS)))

    def then(self, layout: Layout) -> "Spread":
        if not layout or not self.entered:
            return Spread.laid(layout)
        return Spread(layout, *_in_rows(self.places.then(layout).spots, self.across))

    @cached_property
    def sets(self) -> list[Triple]:
        return find_sets(self.places.cards)

    def to_json(self) -> dict[str, Any]:
        return {
            "cards": layout_text(self.entered),
            "places": [self.places.spots.index(card) for card in self.entered],
            "across": self.across,
            "room": len(self.places.spots),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Spread":
        name, entered = phrase("A place on the table"), parse_cards(stored["cards"])
        across = check_range(name, stored["across"], _ACROSS, len(DECK))
        room = check_range(name, stored["room"], 1, 2 * len(DECK))
        places = (check_range(name, place, 0, room - 1) for place in stored["places"])
        held = dict(zip(places, entered, strict=False))
        if len(held) != len(entered):
            raise InputError(phrase("Each card must have a place of its own."))
        return cls(entered, *_in_rows([held.get(place) for place in range(room)], across))


def _in_rows(spots: Sequence[Card | None], across: int) -> tuple[Places, int]:
    """Only a table that would get too tall to read is laid out wider."""
    while len(spots) > across * (across + 1):
        across += 2
    room = across * max(_ROWS, math.ceil(len(spots) / across))
    return Places((*spots, *[None] * (room - len(spots)))), across


class Exploration:
    def __init__(self, spread: Spread | None = None) -> None:
        self.history = History(spread or Spread())
        self._chosen: Triple | None = None

    @property
    def spread(self) -> Spread:
        return self.history.present

    @property
    def layout(self) -> Layout:
        """In the order in which the cards lie."""
        return self.spread.places.cards

    @property
    def sets(self) -> list[Triple]:
        return self.spread.sets

    @property
    def chosen(self) -> Triple | None:
        """The set that is marked and explained: the first, until another is chosen."""
        return self._chosen if self._chosen in self.sets else next(iter(self.sets), None)

    def choose(self, cards: Triple) -> None:
        self._chosen = cards

    def add(self, cards: Sequence[Card], words: Words = WORDS) -> None:
        """A card that comes twice is a slip in copying a table, and would hide its sets."""
        for card in cards:
            if card in self.layout:
                raise InputError(
                    phrase(
                        "The card {code} ({name}) is on your table already.",
                        code=str(card),
                        name=card_phrase(card, words),
                    )
                )
        self._change((*self.spread.entered, *cards))

    def remove(self, cards: Sequence[Card]) -> None:
        self._change(tuple(card for card in self.spread.entered if card not in cards))

    def toggle(self, card: Card) -> None:
        if card in self.layout:
            self.remove([card])
        else:
            self.add([card])

    def take(self) -> None:
        self.remove(self.chosen or ())

    def lay_out(self, layout: Layout) -> None:
        """In place of all that is there."""
        if not set(layout) <= set(DECK):
            raise InputError(phrase("Explore has the usual deck, whose cards have no border."))
        self.history.move_to(Spread.laid(layout))

    def _change(self, layout: Layout) -> None:
        self.history.move_to(self.spread.then(layout))

    @property
    def completing(self) -> set[Card]:
        return completing_cards(self.layout)

    @property
    def third(self) -> Card | None:
        """The card that makes a set with the last two to come."""
        entered = self.spread.entered
        return third_card(*entered[-2:]) if len(entered) >= 2 else None

    @property
    def answer(self) -> Phrase:
        if not self.layout:
            return phrase("No cards")
        if not self.sets:
            return phrase("No set")
        return nphrase("{count:n} set", "{count:n} sets", len(self.sets))

    @property
    def size(self) -> Phrase:
        return nphrase("in {count:n} card", "in {count:n} cards", len(self.layout))

    @property
    def is_largest_set_free(self) -> bool:
        return len(self.layout) == LARGEST_SET_FREE and not self.sets

    @property
    def safety(self) -> Phrase:
        most, completing = LARGEST_SET_FREE, len(self.completing)
        if self.is_largest_set_free:
            return phrase("{most:n} cards and no set: that is the most there can be!", most=most)
        if len(self.layout) < 2:
            return phrase(
                "How many cards can you pick without a set? The most is {most:n}.", most=most
            )
        return phrase(
            "Of the cards left, {completing:n} would add a set and {safe:n} would not.",
            completing=completing,
            safe=len(DECK) - len(self.layout) - completing,
        )

    def about_third(self, words: Words = WORDS) -> Phrase:
        if self.third is None:
            return phrase("Pick any two cards: exactly one third card makes a set with them.")
        name = card_phrase(self.third, words)
        if self.third in self.layout:
            return phrase("The last two cards you added make a set with {card}.", card=name)
        return phrase(
            "To make a set, the last two cards you added need a third: {card} (marked 3).",
            card=name,
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "spreads": [spread.to_json() for spread in self.history.states],
            "position": self.history.position,
            "chosen": layout_text(self.chosen or ()),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Exploration":
        opened = cls()
        opened.history = History.restored(
            map(Spread.from_json, stored["spreads"]), stored["position"]
        )
        chosen = parse_cards(stored["chosen"])
        opened._chosen = next((cards for cards in opened.sets if cards == chosen), None)
        return opened
