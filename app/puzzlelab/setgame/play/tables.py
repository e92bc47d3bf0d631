"""The full game and the puzzle, as states of the table and the moves between them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import Dice
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.setgame.cards import Card, Group, Layout
from puzzlelab.setgame.play.places import Places
from puzzlelab.setgame.variants import USUAL, Variant


class MoveError(InputError):
    """A move that the rules do not allow."""

    reason: Phrase


class WrongCallError(MoveError):
    """A player's claim that is untrue, and so counts as a mistake."""


@dataclass(frozen=True)
class Table(ABC):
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
class GameTable(Table):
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
        places = self.places.then(kept + self.deck[:count])
        return replace(self, places=places, deck=self.deck[count:])


@dataclass(frozen=True)
class PuzzleTable(Table):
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
