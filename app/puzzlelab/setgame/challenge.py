"""Explore's *challenge*: to lay as many cards as possible with no set among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from puzzlelab.common.errors import InputError
from puzzlelab.common.undo import History
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.setgame.cards import (
    DECK,
    WORDS,
    Card,
    Layout,
    Triple,
    Words,
    completing_cards,
    find_sets,
    layout_text,
)
from puzzlelab.setgame.explore import check_new
from puzzlelab.setgame.facts import LARGEST_SET_FREE, chance_of_no_set
from puzzlelab.setgame.notation import parse_cards
from puzzlelab.setgame.play.places import Places
from puzzlelab.storage.values import Count, require

_EMPTY = Places((None,) * LARGEST_SET_FREE)


class WouldMakeSetError(InputError):
    def __init__(self, cards: Triple) -> None:
        super().__init__(phrase("Not laid: that would make this set."))
        self.cards = cards


@dataclass(frozen=True)
class ChallengeTable:
    places: Places = _EMPTY
    copied: bool = False
    """Several of its cards came at once, as an answer from elsewhere would."""


class Challenge:
    """One player's cards, which never hold a set, and the most that they have laid."""

    def __init__(self) -> None:
        self.history = History(ChallengeTable())
        self.best = 0

    @property
    def table(self) -> ChallengeTable:
        return self.history.present

    @property
    def layout(self) -> Layout:
        return self.table.places.cards

    def add(self, cards: Sequence[Card], words: Words = WORDS) -> None:
        """Lay all of the cards, or raise InputError and lay none."""
        check_new(cards, self.layout, words)
        self._move(self.table.places, (*self.layout, *cards), self.table.copied or len(cards) > 1)

    def toggle(self, card: Card) -> None:
        if card in self.layout:
            left = tuple(each for each in self.layout if each != card)
            self._move(self.table.places, left, self.table.copied and bool(left))
        else:
            self.add([card])

    def lay_out(self, layout: Layout) -> None:
        """Replace all the cards on the table."""
        self._move(_EMPTY, layout, len(layout) > 1)

    def _move(self, places: Places, layout: Layout, copied: bool) -> None:
        if sets := find_sets(layout):
            raise WouldMakeSetError(sets[0])
        self.history.move_to(ChallengeTable(Places(places.then(layout).spots), copied))
        if not copied:
            self.best = max(self.best, len(layout))

    @property
    def completing(self) -> set[Card]:
        return completing_cards(self.layout)

    @property
    def choices(self) -> int:
        """How many of the other cards would make no set."""
        return len(DECK) - len(self.layout) - len(self.completing)

    @property
    def is_won(self) -> bool:
        return len(self.layout) == LARGEST_SET_FREE

    @property
    def advice(self) -> Phrase:
        if self.is_won:
            return phrase(
                "{most:n} cards and no set: that is the most there can be!", most=LARGEST_SET_FREE
            )
        if not self.choices:
            return phrase("Stuck: every card left would make a set. Take one back or start again.")
        if not self.completing:
            return phrase("Pick any card. Those that would make a set get crossed out.")
        return nphrase(
            "{count:n} card to choose from. The crossed-out ones would make a set.",
            "{count:n} cards to choose from. The crossed-out ones would make a set.",
            self.choices,
        )

    @property
    def record(self) -> Phrase:
        said = {"best": self.best, "most": LARGEST_SET_FREE}
        if self.best:
            return phrase("Your best is {best:n}. Nobody can pass {most:n}.", **said)
        return phrase("Nobody can pass {most:n}.", most=LARGEST_SET_FREE)

    class Saved(Struct):
        cards: str
        places: tuple[Count, ...]
        copied: bool
        best: Annotated[int, Meta(ge=0, le=LARGEST_SET_FREE)]

    def saved(self) -> Saved:
        places = tuple(map(self.table.places.spots.index, self.layout))
        return self.Saved(layout_text(self.layout), places, self.table.copied, self.best)

    def load(self, saved: Saved) -> None:
        """Carry on from an earlier launch or another window. A best is never lowered."""
        held = dict(zip(saved.places, parse_cards(saved.cards), strict=True))
        places = Places(tuple(map(held.get, range(LARGEST_SET_FREE))))
        require(len(places.cards) == len(saved.places), "a place for each card")
        require(not find_sets(places.cards), "no set")
        self.history = History(ChallengeTable(places, saved.copied))
        self.best = max(self.best, saved.best)


def rarity(size: int) -> Phrase | None:
    """How few of all layouts of this size have no set, to two figures. None if all have none."""
    chance = chance_of_no_set(size)
    if chance == 1:
        return None
    if chance > 0.1:
        return phrase(
            "With {size:n} cards, about {share:n} layouts in 100 have no set.",
            share=round(100 * chance),
            size=size,
        )
    return phrase(
        "With {size:n} cards, about 1 layout in {layouts:n} has no set.",
        size=size,
        layouts=int(float(f"{float(1 / chance):.2g}")),
    )
