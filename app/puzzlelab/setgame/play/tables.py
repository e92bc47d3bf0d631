"""The game, the puzzle and the sprint, as states of the table and the moves between them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import Dice
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.setgame.cards import DECK, Card, Group, Layout, find_sets, layout_text, third_card
from puzzlelab.setgame.play.places import Places
from puzzlelab.setgame.variants import USUAL, Variant


class MoveError(InputError):
    """A move that the rules do not allow."""

    reason: Phrase


class WrongCallError(MoveError):
    """A player's claim that is untrue, and so counts as a mistake."""


@dataclass(frozen=True)
class SetTable(ABC):
    places: Places
    found: tuple[Group, ...]
    variant: Variant = field(default=USUAL, kw_only=True)

    @property
    def layout(self) -> Layout:
        return self.places.cards

    @property
    @abstractmethod
    def sets_to_find(self) -> list[Group]: ...

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    @abstractmethod
    def goal(self) -> int | None:
        """How many sets there are to find in all, if that is known."""

    @property
    @abstractmethod
    def score(self) -> Phrase: ...

    @property
    @abstractmethod
    def remaining(self) -> Phrase: ...

    @abstractmethod
    def _taken(self, cards: Group) -> Self: ...

    @abstractmethod
    def call_no_set(self) -> Self: ...

    def take(self, cards: Sequence[Card]) -> Self:
        size = self.variant.set_size
        if len(cards) != size or len(set(cards)) != size:
            raise MoveError(phrase("Pick {size:n} different cards.", size=size))
        for card in cards:
            if card not in self.layout:
                raise MoveError(phrase("The card {card} is not on the table.", card=str(card)))
        if not self.variant.is_set(cards):
            raise WrongCallError(self.variant.verdict(cards))
        return self._taken(tuple(sorted(cards, key=self.layout.index)))


@dataclass(frozen=True)
class GameTable(SetTable):
    """Sets leave the table and are replaced from the deck."""

    deck: Layout

    @classmethod
    def deal(cls, seed: int, variant: Variant = USUAL, *, opening: Layout = ()) -> Self:
        """A new game, which may start from a given layout."""
        rest = Dice("set game", seed).shuffled(card for card in variant.deck if card not in opening)
        dealt = max(variant.table, len(opening))
        order = (*opening, *rest)
        return cls(Places.laid(order[:dealt]), (), order[dealt:], variant=variant)

    @property
    def sets_to_find(self) -> list[Group]:
        return self.variant.find_sets(self.layout)

    @property
    def over(self) -> bool:
        return not self.deck and not self.sets_to_find

    @property
    def goal(self) -> int | None:
        return None

    @property
    def score(self) -> Phrase:
        if self.variant.is_superset:  # the word is too long for a headline
            return phrase("{found:n} found", found=len(self.found))
        return self.variant.amount(len(self.found))

    @property
    def remaining(self) -> Phrase:
        if self.over:
            return nphrase(
                "{count:n} card left over", "{count:n} cards left over", len(self.layout)
            )
        return nphrase("{count:n} card in the deck", "{count:n} cards in the deck", len(self.deck))

    def _taken(self, cards: Group) -> Self:
        kept = tuple(card for card in self.layout if card not in cards)
        table = self._dealt(kept, self.variant.cards_to_deal(len(kept), took_a_set=True))
        return replace(table, found=(*self.found, cards))

    def call_no_set(self) -> Self:
        if self.sets_to_find and self.variant.is_superset:
            raise WrongCallError(phrase("There is a SuperSet here. Look again, or ask for a hint."))
        if self.sets_to_find:
            raise WrongCallError(phrase("There is a set here. Look again, or ask for a hint."))
        return self._dealt(
            self.layout, self.variant.cards_to_deal(len(self.layout), took_a_set=False)
        )

    def _dealt(self, kept: Layout, count: int) -> Self:
        places = self.places.then(kept + self.deck[:count]).closed_up(self.variant.table)
        return replace(self, places=places, deck=self.deck[count:])


@dataclass(frozen=True)
class PuzzleTable(SetTable):
    """The cards stay, and one may be in several sets."""

    called_no_set: bool = False

    @property
    def sets_to_find(self) -> list[Group]:
        return [
            triple for triple in self.variant.find_sets(self.layout) if triple not in self.found
        ]

    @property
    def over(self) -> bool:
        return not self.sets_to_find and (bool(self.found) or self.called_no_set)

    @property
    def goal(self) -> int:
        return len(self.variant.find_sets(self.layout))

    @property
    def score(self) -> Phrase:
        return phrase("{found:n} of {goal:n}", found=len(self.found), goal=self.goal)

    @property
    def remaining(self) -> Phrase:
        return nphrase("{count:n} set to find", "{count:n} sets to find", len(self.sets_to_find))

    def _taken(self, cards: Group) -> Self:
        if cards in self.found:
            raise MoveError(phrase("You have found that set already."))
        return replace(self, found=(*self.found, cards))

    def call_no_set(self) -> Self:
        if self.sets_to_find:
            raise WrongCallError(phrase("There is a set still to find."))
        return replace(self, called_no_set=True)


SPRINT_SETS = 10


def differing(cards: Group) -> int:
    """In how many features the cards of a set differ. Any two of them tell."""
    return sum(one != other for one, other in zip(*cards[:2], strict=True))


def differing_phrase(features: int) -> Phrase:
    return nphrase("{count:n} feature differs", "{count:n} features differ", features)


def _fillings(kept: Layout, deck: Layout, wanted: int) -> Iterator[Layout]:
    """Full tables that hold a set, with cards from as near the top of the deck as can be."""
    if len(kept) == USUAL.table:
        if find_sets(kept):
            yield kept
        return
    for place, card in enumerate(deck):
        made = {differing((card, other)) for other in kept if third_card(card, other) in kept}
        if not wanted or made <= {wanted}:
            yield from _fillings((*kept, card), deck[place + 1 :], wanted)


@dataclass(frozen=True)
class SprintTable(GameTable):
    """Ten sets against the clock. The table always holds one, so no time goes on luck."""

    differing: int = 0
    """For practice, the number of features in which every set differs; 0 for any."""

    @classmethod
    def begin(cls, seed: int, differing: int = 0) -> Self:
        deck = tuple(Dice(f"set sprint {differing}", seed).shuffled(DECK))
        table = cls(Places(), (), deck, differing)._dealt((), USUAL.table)
        return replace(table, places=Places.laid(table.layout))

    @property
    def over(self) -> bool:
        return len(self.found) == SPRINT_SETS

    @property
    def goal(self) -> int:
        return SPRINT_SETS

    @property
    def score(self) -> Phrase:
        return phrase("{found:n} of {goal:n}", found=len(self.found), goal=self.goal)

    @property
    def remaining(self) -> Phrase:
        left = self.goal - len(self.found)
        return nphrase("{count:n} set to find", "{count:n} sets to find", left)

    def _taken(self, cards: Group) -> Self:
        if self.over:
            raise MoveError(phrase("The sprint is over."))
        return super()._taken(cards)

    def _dealt(self, kept: Layout, count: int) -> Self:
        """The last card is often there to make a set, so its place must not give it away."""
        new = next(_fillings(kept, self.deck, self.differing))[len(kept) :]
        mixed = Dice(f"set sprint {layout_text(new)}", 0).shuffled(new)
        deck = tuple(card for card in self.deck if card not in new)
        return replace(self, places=self.places.then((*kept, *mixed)), deck=deck)
