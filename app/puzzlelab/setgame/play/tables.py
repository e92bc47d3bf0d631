"""The full game and the puzzle, as states of the table and the moves between them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import Dice
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.setgame.cards import DECK, SOLID, Card, Layout, Triple, find_sets, is_set
from puzzlelab.setgame.features import not_a_set
from puzzlelab.setgame.play.places import Places


class MoveError(InputError):
    """A move that the rules do not allow."""

    reason: Phrase


class WrongCallError(MoveError):
    """A player's claim that is untrue, and so counts as a mistake."""


@dataclass(frozen=True)
class Table(ABC):
    places: Places
    found: tuple[Triple, ...]

    @property
    def layout(self) -> Layout:
        return self.places.cards

    @property
    @abstractmethod
    def sets_to_find(self) -> list[Triple]: ...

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
    def _taken(self, cards: Triple) -> Self: ...

    @abstractmethod
    def call_no_set(self) -> Self: ...

    def take(self, cards: Sequence[Card]) -> Self:
        if len(cards) != 3 or len(set(cards)) != 3:
            raise MoveError(phrase("A set is three different cards."))
        for card in cards:
            if card not in self.layout:
                raise MoveError(phrase("The card {card} is not on the table.", card=str(card)))
        a, b, c = sorted(cards, key=self.layout.index)
        if not is_set(a, b, c):
            raise WrongCallError(not_a_set(cards))
        return self._taken((a, b, c))


@dataclass(frozen=True)
class GameTable(Table):
    """Sets leave the table and are replaced from the deck."""

    deck: Layout
    usual_size: int

    @classmethod
    def deal(cls, seed: int, *, beginner: bool = False, opening: Layout = ()) -> Self:
        """A new game, which may start from a given layout. Beginners get the 27 solid cards."""
        cards = [card for card in DECK if card.shading == SOLID or not beginner]
        rest = Dice("set game", seed).shuffled(card for card in cards if card not in opening)
        size = 9 if beginner else 12
        dealt = max(size, len(opening) + -len(opening) % 3)
        order = (*opening, *rest)
        return cls(Places.laid(order[:dealt]), (), order[dealt:], size)

    @property
    def sets_to_find(self) -> list[Triple]:
        return find_sets(self.layout)

    @property
    def over(self) -> bool:
        return not self.deck and not self.sets_to_find

    @property
    def goal(self) -> None:
        return None

    @property
    def score(self) -> Phrase:
        return nphrase("{count:n} set", "{count:n} sets", len(self.found))

    @property
    def remaining(self) -> Phrase:
        if self.over:
            return nphrase(
                "{count:n} card left over", "{count:n} cards left over", len(self.layout)
            )
        return nphrase("{count:n} card in the deck", "{count:n} cards in the deck", len(self.deck))

    def _taken(self, cards: Triple) -> Self:
        kept = tuple(card for card in self.layout if card not in cards)
        table = self._dealt(kept, 3 if len(kept) < self.usual_size else 0)
        return replace(table, found=(*self.found, cards))

    def call_no_set(self) -> Self:
        if self.sets_to_find:
            raise WrongCallError(phrase("There is a set here. Look again, or ask for a hint."))
        return self._dealt(self.layout, 3)

    def _dealt(self, kept: Layout, count: int) -> Self:
        places = self.places.then(kept + self.deck[:count])
        return replace(self, places=places, deck=self.deck[count:])


@dataclass(frozen=True)
class PuzzleTable(Table):
    """The cards stay, and one may be in several sets."""

    called_no_set: bool = False

    @property
    def sets_to_find(self) -> list[Triple]:
        return [triple for triple in find_sets(self.layout) if triple not in self.found]

    @property
    def over(self) -> bool:
        return not self.sets_to_find and (bool(self.found) or self.called_no_set)

    @property
    def goal(self) -> int:
        return len(find_sets(self.layout))

    @property
    def score(self) -> Phrase:
        return phrase("{found:n} of {goal:n}", found=len(self.found), goal=self.goal)

    @property
    def remaining(self) -> Phrase:
        return nphrase("{count:n} set to find", "{count:n} sets to find", len(self.sets_to_find))

    def _taken(self, cards: Triple) -> Self:
        if cards in self.found:
            raise MoveError(phrase("You have found that set already."))
        return replace(self, found=(*self.found, cards))

    def call_no_set(self) -> Self:
        if self.sets_to_find:
            raise WrongCallError(phrase("There is a set still to find."))
        return replace(self, called_no_set=True)
