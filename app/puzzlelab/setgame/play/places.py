"""Where cards lie, as on a real table: a card keeps its place until the table closes up.

A layout's order decides which set is the first, and closes up when cards leave. *Places* are only
for showing it, so they never change what happens in a game.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from puzzlelab.setgame.cards import MOST_CARDS, Card, Layout

Rows = Sequence[Sequence[Card | None]]
"""A table from top to bottom. None is a gap."""
_GAP = "____"
"""The notation reads it as a space."""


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
        places = cls.laid(first)
        for layout in later:
            places = places.then(layout).closed_up(len(first))
        return places

    @property
    def cards(self) -> Layout:
        return tuple(card for card in self.spots if card is not None)

    def then(self, layout: Sequence[Card]) -> "Places":
        """Cards that stay do not move. New ones take the earliest gaps, and then further places.

        No place is given up: see `closed_up`.
        """
        new = [card for card in layout if card not in self.spots]
        waiting = iter(new)
        filled = [card if card in layout else next(waiting, None) for card in self.spots]
        return Places((*filled, *waiting), frozenset(new))

    def closed_up(self, usual: int) -> "Places":
        """Give up the places beyond the usual number. Only their cards move, into the gaps."""
        size = max(usual, len(self.cards))
        moving = (card for card in self.spots[size:] if card)
        return Places(tuple(card or next(moving, None) for card in self.spots[:size]), self.new)


def rows_text(rows: Rows) -> str:
    return "\n".join(" ".join(str(card or _GAP) for card in row) for row in rows)


def rows_in(text: str, layout: Layout) -> Rows:
    """How the cards read from this text lie, if it has two or three even rows of codes."""
    lines = [line.split() for line in text.splitlines() if line.strip()]
    even = len(lines) in (2, 3) and len({*map(len, lines)}) == 1 and len(lines[0]) <= MOST_CARDS
    if not even or sum(word != _GAP for line in lines for word in line) != len(layout):
        return []
    cards = iter(layout)
    return [[None if word == _GAP else next(cards) for word in line] for line in lines]


def as_dealt_from(text: str, layout: Layout) -> Layout:
    """A game deals down its columns, so cards that are written in rows are read that way."""
    columns = zip(*rows_in(text, layout), strict=True)
    return tuple(card for column in columns for card in column if card) or layout
