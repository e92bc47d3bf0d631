"""An *exploration* is a layout that someone builds card by card, to see its sets.

Its cards lie row by row in the order in which they came, and one that goes leaves a gap.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from puzzlelab.common import figures
from puzzlelab.common.errors import InputError
from puzzlelab.common.undo import History
from puzzlelab.common.wording import Phrase, nphrase, phrase, tr
from puzzlelab.setgame.cards import (
    DECK,
    MOST_CARDS,
    WORDS,
    Card,
    Layout,
    Triple,
    Words,
    find_sets,
    layout_text,
    third_card,
)
from puzzlelab.setgame.facts import deck_facts, layout_count
from puzzlelab.setgame.features import card_phrase
from puzzlelab.setgame.notation import parse_cards
from puzzlelab.setgame.play.places import Places, Rows
from puzzlelab.storage.values import Count, require

_ROWS, _ACROSS = 3, 4
_EMPTY = Places((None,) * (_ROWS * _ACROSS))


@dataclass(frozen=True)
class ExploreTable:
    """Explore's cards at one moment, and where they lie."""

    entered: Layout = ()
    """The cards, in the order in which they were added."""
    places: Places = _EMPTY
    """Whole rows, with their gaps."""
    across: int = _ACROSS

    @classmethod
    def laid(cls, layout: Layout, rows: Rows = ()) -> "ExploreTable":
        """With no rows given, as many as a game deals lie in three, as they would on its table."""
        if rows:
            across = max(len(rows[0]), _ACROSS)
            spots = [card for row in rows for card in (*row, *[None] * (across - len(row)))]
            return cls(layout, *_in_rows(spots, across))
        across = math.ceil(len(layout) / _ROWS) if len(layout) <= MOST_CARDS else _ACROSS
        return cls(layout, *_in_rows(layout, max(across, _ACROSS)))

    def then(self, layout: Layout) -> "ExploreTable":
        if not layout or not self.entered:
            return ExploreTable.laid(layout)
        return ExploreTable(layout, *_in_rows(self.places.then(layout).spots, self.across))

    @cached_property
    def sets(self) -> list[Triple]:
        return find_sets(self.places.cards)

    class Saved(Struct):
        cards: str
        places: tuple[Count, ...]
        across: Annotated[int, Meta(ge=_ACROSS, le=len(DECK))]
        room: Annotated[int, Meta(ge=1, le=2 * len(DECK))]

    def saved(self) -> Saved:
        spots = self.places.spots
        places = tuple(map(spots.index, self.entered))
        return self.Saved(layout_text(self.entered), places, self.across, len(spots))

    @classmethod
    def restored(cls, saved: Saved) -> "ExploreTable":
        entered = parse_cards(saved.cards)
        held = dict(zip(saved.places, entered, strict=True))
        spots = [held.get(place) for place in range(saved.room)]
        require(set(entered) <= set(spots), "a place for each card")
        return cls(entered, *_in_rows(spots, saved.across))


def _in_rows(spots: Sequence[Card | None], across: int) -> tuple[Places, int]:
    """Only a table that would get too tall to read is laid out wider."""
    while len(spots) > across * (across + 1):
        across += 2
    room = across * max(_ROWS, math.ceil(len(spots) / across))
    return Places((*spots, *[None] * (room - len(spots)))), across


def check_new(cards: Sequence[Card], layout: Layout, words: Words) -> None:
    """A card that comes twice is a slip in copying a table, and would hide its sets."""
    for card in cards:
        if card in layout:
            raise InputError(
                phrase(
                    "The card {code} ({name}) is on your table already.",
                    code=str(card),
                    name=card_phrase(card, words),
                )
            )


class LayoutExploration:
    def __init__(self, table: ExploreTable | None = None) -> None:
        self.history = History(table or ExploreTable())
        self._chosen: Triple | None = None

    @property
    def table(self) -> ExploreTable:
        return self.history.present

    @property
    def layout(self) -> Layout:
        """The cards, in the order in which they lie."""
        return self.table.places.cards

    @property
    def sets(self) -> list[Triple]:
        return self.table.sets

    @property
    def chosen(self) -> Triple | None:
        """The set that is marked and explained: the first, until another is chosen."""
        return self._chosen if self._chosen in self.sets else next(iter(self.sets), None)

    def choose(self, cards: Triple) -> None:
        self._chosen = cards

    def add(self, cards: Sequence[Card], words: Words = WORDS) -> None:
        check_new(cards, self.layout, words)
        self._change((*self.table.entered, *cards))

    def remove(self, cards: Sequence[Card]) -> None:
        self._change(tuple(card for card in self.table.entered if card not in cards))

    def toggle(self, card: Card) -> None:
        if card in self.layout:
            self.remove([card])
        else:
            self.add([card])

    def take(self) -> None:
        self.remove(self.chosen or ())

    def lay_out(self, layout: Layout, rows: Rows = ()) -> None:
        """Replace all the cards on the table."""
        if not set(layout) <= set(DECK):
            raise InputError(phrase("Explore has the usual deck, whose cards have no border."))
        self.history.move_to(ExploreTable.laid(layout, rows))

    def _change(self, layout: Layout) -> None:
        self.history.move_to(self.table.then(layout))

    @property
    def third(self) -> Card | None:
        """The card that makes a set with the last two to come."""
        entered = self.table.entered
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


def facts_text() -> str:
    facts = deck_facts()
    one, two, three, four = (
        tr("{sets:n} ({share})", sets=sets, share=figures.round_percent(sets / facts.sets))
        for sets in facts.sets_by_differences.values()
    )
    return tr(
        "{cards:n} cards make {sets:n} sets, and each card is in {each:n}. One feature differs in "
        "{one} of them, two in {two}, three in {three} and all four in {four}. There are "
        "{layouts:n} layouts of 12.",
        cards=facts.cards,
        sets=facts.sets,
        each=facts.sets_per_card,
        one=one,
        two=two,
        three=three,
        four=four,
        layouts=layout_count(12),
    )
