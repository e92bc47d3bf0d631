"""A *sprint* is ten sets against the clock. Its table always holds one, so no time goes on luck.

For practice, every set on the table *differs* in the same number of features.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from puzzlelab.common.seeds import Dice
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.setgame.cards import DECK, Group, Layout, find_sets, layout_text, third_card
from puzzlelab.setgame.play.places import Places
from puzzlelab.setgame.play.tables import GameTable, MoveError
from puzzlelab.setgame.variants import USUAL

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
    differing: int = 0
    """0 for sets of every kind."""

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
