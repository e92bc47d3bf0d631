"""The flat arrays that the kernels fill, and names for the parts of a game's."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlelab.setgame.cards import MOST_CARDS
from puzzlelab.setgame.simulation.replay import OPENING_SIZE, Turn
from puzzlelab.setgame.simulation.tally import Spread, Tally

Counts = NDArray[np.int64]

GAME_SIZES = (12, 15, 18, 21)
TURNS_OF_EVERY_GAME = 23
"""Every game still has a deck at this turn. After it, only those that have been stuck do."""
MOST_TURNS = 48
"""While the deck lasts: 23 turns deal, and no more than that shrink the layout again."""


class SizeSums(NamedTuple):
    """Sums over games, for layouts of one size, in the order in which the kernel adds them."""

    sets: int
    no_sets: int
    sets_squared: int
    product: int
    no_sets_squared: int


class TurnTallies(NamedTuple):
    """The layouts of 12 cards met at one turn."""

    dealt: Tally
    """Those with new cards among them."""
    shrunk: Tally
    """Those left when a set was taken from 15."""


class Origins(NamedTuple):
    """All the layouts of 12 cards, by how they came about."""

    opening: Tally
    refilled: Tally
    """Nine leftovers and three new cards."""
    shrunk: Tally
    """Twelve left over from fifteen."""


def pooled(tallies: Iterable[Tally]) -> Tally:
    """Several tallies of 12 cards as one."""
    parts = list(tallies)
    return Tally(OPENING_SIZE, sum(t.sets for t in parts), sum(t.no_sets for t in parts))


class GameCounts:
    """The counts of some games. `by_size`, `by_turn` and `endings` are views for the kernel."""

    _TURNS_AT = len(SizeSums._fields) * len(GAME_SIZES)
    _ENDINGS_AT = _TURNS_AT + 4 * MOST_TURNS
    _LENGTH = _ENDINGS_AT + MOST_CARDS // 3 + 1

    def __init__(self, flat: Counts | None = None) -> None:
        self.flat = np.zeros(self._LENGTH, np.int64) if flat is None else flat
        self.by_size = self.flat[: self._TURNS_AT].reshape(len(GAME_SIZES), -1)
        """A `SizeSums` for each size."""
        self.by_turn = self.flat[self._TURNS_AT : self._ENDINGS_AT].reshape(MOST_TURNS, 2, 2)
        """Layouts of 12 by [turn, shrunk from 15, holds no set]."""
        self.endings = self.flat[self._ENDINGS_AT :]
        """Games by a third of the number of cards left over."""

    @property
    def games(self) -> int:
        return int(self.endings.sum())

    def tally(self, size: int) -> Tally:
        sums = SizeSums(*self.by_size[GAME_SIZES.index(size)].tolist())
        spread = Spread(self.games, sums.sets_squared, sums.product, sums.no_sets_squared)
        return Tally(size, sums.sets, sums.no_sets, spread=spread)

    @property
    def turns(self) -> list[TurnTallies]:
        return [
            TurnTallies(*(Tally(OPENING_SIZE, sets, no_sets) for sets, no_sets in origins))
            for origins in self.by_turn.tolist()
        ]

    @property
    def origins(self) -> Origins:
        first, *later = self.turns
        refilled, shrunk = map(pooled, zip(*later, strict=True))
        return Origins(first.dealt, refilled, shrunk)

    @property
    def cards_left(self) -> dict[int, int]:
        """How many games ended with each number of cards."""
        return {3 * index: games for index, games in enumerate(self.endings.tolist())}

    def add_turns(self, turns: Iterable[Turn]) -> None:
        """Tally the turns of one game, or the first few of a game that is being stepped through."""
        met = np.zeros((len(GAME_SIZES), 2), np.int64)
        for index, turn in enumerate(turns):
            if turn.deck_left:
                no_set = int(turn.taken is None)
                met[GAME_SIZES.index(len(turn.layout)), no_set] += 1
                if len(turn.layout) == OPENING_SIZE:
                    self.by_turn[index, int(turn.shrunk), no_set] += 1
        sets, no_sets = met.T
        self.by_size += np.column_stack([sets, no_sets, sets**2, sets * no_sets, no_sets**2])
