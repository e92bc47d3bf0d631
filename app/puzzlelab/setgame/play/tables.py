"""Playing by oneself: the full game and the puzzle, as states that can be undone."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from puzzlelab.common.clock import Clock
from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import Dice
from puzzlelab.setgame.cards import (
    DECK,
    SOLID,
    WORDS,
    Card,
    Layout,
    Triple,
    Words,
    find_sets,
    is_set,
    why_not_a_set,
)


class WrongCallError(InputError):
    """A player's claim that is untrue, and so counts as a mistake."""


@dataclass(frozen=True)
class Table(ABC):
    layout: Layout
    found: tuple[Triple, ...]

    @property
    @abstractmethod
    def sets_to_find(self) -> list[Triple]: ...

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @abstractmethod
    def _taken(self, cards: Triple) -> Self: ...

    @abstractmethod
    def call_no_set(self) -> Self: ...

    def take(self, cards: Sequence[Card], words: Words = WORDS) -> Self:
        if len(cards) != 3 or len(set(cards)) != 3:
            raise InputError("A set is three different cards.")
        for card in cards:
            if card not in self.layout:
                raise InputError(f"The card {card} is not on the table.")
        a, b, c = sorted(cards, key=self.layout.index)
        if not is_set(a, b, c):
            raise WrongCallError(f"Not a set: {why_not_a_set(cards, words)}.")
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
        return cls(order[:dealt], (), order[dealt:], size)

    @property
    def sets_to_find(self) -> list[Triple]:
        return find_sets(self.layout)

    @property
    def over(self) -> bool:
        return not self.deck and not self.sets_to_find

    def _taken(self, cards: Triple) -> Self:
        """Cards keep their places: gaps are filled from the deck, or from the end of the layout."""
        if self.deck and len(self.layout) <= self.usual_size:
            kept, spare, deck = self.layout, list(self.deck[:3]), self.deck[3:]
        else:
            kept, deck = self.layout[:-3], self.deck
            spare = [card for card in self.layout[-3:] if card not in cards]
        layout = tuple(spare.pop(0) if card in cards else card for card in kept)
        return replace(self, layout=layout, deck=deck, found=(*self.found, cards))

    def call_no_set(self) -> Self:
        if self.sets_to_find:
            raise WrongCallError("There is a set here. Look again, or ask for a hint.")
        return replace(self, layout=self.layout + self.deck[:3], deck=self.deck[3:])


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

    def _taken(self, cards: Triple) -> Self:
        if cards in self.found:
            raise InputError("You have found that set already.")
        return replace(self, found=(*self.found, cards))

    def call_no_set(self) -> Self:
        if self.sets_to_find:
            raise WrongCallError("There is a set still to find.")
        return replace(self, called_no_set=True)


class Sitting:
    """One player at one table: the clock, the moves to undo, the hints and the mistakes."""

    def __init__(self, table: Table, clock: Clock | None = None) -> None:
        self._tables = [table]
        self.clock = clock or Clock()
        self.hinted: Layout = ()
        self.hints = 0
        self.mistakes = 0

    @property
    def table(self) -> Table:
        return self._tables[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._tables) > 1

    def take(self, cards: Sequence[Card], words: Words = WORDS) -> None:
        try:
            self._tables.append(self.table.take(cards, words))
        except WrongCallError:
            self.mistakes += 1
            raise
        self._moved()

    def call_no_set(self) -> None:
        try:
            self._tables.append(self.table.call_no_set())
        except WrongCallError:
            self.mistakes += 1
            raise
        self._moved()

    def undo(self) -> None:
        if self.can_undo:
            self._tables.pop()
            self._moved()

    def hint(self) -> Layout:
        """One more card of a set each time. Empty when there is no set."""
        sets = self.table.sets_to_find
        if len(self.hinted) < 3:
            self.hints += 1
            self.hinted = sets[0][: len(self.hinted) + 1] if sets else ()
        return self.hinted

    def _moved(self) -> None:
        self.hinted = ()
        if self.table.over:
            self.clock.stop()
        else:
            self.clock.start()
