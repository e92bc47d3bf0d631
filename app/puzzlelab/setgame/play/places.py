"""Where cards lie, as on a real table: a card keeps its place for as long as it stays.

A layout's order decides which set is the first, and closes up when cards leave. *Places* are only
for showing it, so they never change what happens in a game.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce

from puzzlelab.setgame.cards import Card, Layout


@dataclass(frozen=True)
class Places:
    spots: tuple[Card | None, ...] = ()
    """What lies in each place. None is a gap."""
    new: frozenset[Card] = frozenset()
    """The cards that have just joined the others."""

    @classmethod
    def laid(cls, layout: Iterable[Card]) -> "Places":
        """A fresh deal, in its own order."""
        return cls(tuple(layout))

    @classmethod
    def after(cls, layouts: Iterable[Sequence[Card]]) -> "Places":
        """How the last of a game's layouts lies, given all of them from the first."""
        first, *later = layouts
        return reduce(cls.then, later, cls.laid(first))

    @property
    def cards(self) -> Layout:
        return tuple(card for card in self.spots if card is not None)

    def then(self, layout: Sequence[Card]) -> "Places":
        """Cards that stay do not move. New ones take the earliest gaps, and then further places.

        No place is ever given up, since closing ranks would move the cards that stay.
        """
        new = [card for card in layout if card not in self.spots]
        waiting = iter(new)
        filled = [card if card in layout else next(waiting, None) for card in self.spots]
        return Places((*filled, *waiting), frozenset(new))
