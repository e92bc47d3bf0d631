"""The flat arrays that the kernels fill, and names for the parts of a game's."""

from collections.abc import Iterable
from functools import cache
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlelab.setgame.simulation.replay import Turn
from puzzlelab.setgame.simulation.tally import GameSquares, Tally
from puzzlelab.setgame.variants import EXTRA_CARDS, USUAL, Variant

Counts = NDArray[np.int64]


@cache
def game_sizes(variant: Variant) -> tuple[int, ...]:
    """The sizes that a game's table can have while the deck lasts."""
    sizes = [variant.table]
    for size in sizes:
        after = {max(size - variant.set_size, variant.table)}
        if size <= variant.set_free_bound and size + EXTRA_CARDS < len(variant.deck):
            after.add(size + EXTRA_CARDS)
        sizes.extend(after.difference(sizes))
    return tuple(sorted(sizes))


def turns_of_every_game(variant: Variant) -> int:
    """Every game still has a deck at this turn. After it, only those that have been stuck do."""
    return -((variant.table - len(variant.deck)) // variant.set_size)


def most_turns(variant: Variant) -> int:
    """While the deck lasts, a turn deals three cards or takes at least as many."""
    return 2 * ((len(variant.deck) - variant.table) // EXTRA_CARDS + 1)


MOST_TURNS = most_turns(USUAL)


class SizeSums(NamedTuple):
    """Sums over games, for layouts of one size, in the order in which the kernel adds them."""

    sets: int
    no_sets: int
    sets_squared: int
    product: int
    no_sets_squared: int

    @classmethod
    def of(cls, sums: Counts) -> "SizeSums":
        return cls(*sums.tolist())

    def tally(self, size: int, games: int) -> Tally:
        spread = GameSquares(games, self.sets_squared, self.product, self.no_sets_squared)
        return Tally(size, self.sets, self.no_sets, spread=spread)


class TurnTallies(NamedTuple):
    """The layouts of the table size met at one turn."""

    dealt: Tally
    """Those with new cards among them."""
    shrunk: Tally
    """Those left when a set was taken from a larger one."""


class Origins(NamedTuple):
    """All the layouts of the table size, by how they came about."""

    opening: Tally
    refilled: Tally
    """Leftovers and new cards: in the usual game, nine and three."""
    shrunk: Tally
    """All left over: in the usual game, twelve from fifteen."""


def pooled(tallies: Iterable[Tally]) -> Tally:
    """Several tallies of one size as one."""
    parts = list(tallies)
    size = parts[0].size if parts else 0
    return Tally(size, sum(t.sets for t in parts), sum(t.no_sets for t in parts))


class GameCounts:
    """The counts of some games. `by_size`, `by_turn` and `endings` are views for the kernel."""

    def __init__(self, flat: Counts | None = None, variant: Variant = USUAL) -> None:
        self.variant = variant
        step = 1 if variant.is_superset else EXTRA_CARDS
        self._sizes = range(variant.table, variant.widest_table + 1, step)
        turns_at = len(SizeSums._fields) * len(self._sizes)
        endings_at = turns_at + 4 * most_turns(variant)
        length = endings_at + (variant.set_free_bound + 1) // variant.set_size + 1
        self.flat = np.zeros(length, np.int64) if flat is None else flat
        self.by_size = self.flat[:turns_at].reshape(len(self._sizes), -1)
        """A `SizeSums` for the table size and each above it: every third, unless in SuperSet."""
        self.by_turn = self.flat[turns_at:endings_at].reshape(-1, 2, 2)
        """Layouts of the table size by [turn, shrunk from a larger one, holds no set]."""
        self.endings = self.flat[endings_at:]
        """Games by how many sets' worth of cards were left over."""

    @property
    def games(self) -> int:
        return int(self.endings.sum())

    def tally(self, size: int) -> Tally:
        return SizeSums.of(self.by_size[self._sizes.index(size)]).tally(size, self.games)

    @property
    def turns(self) -> list[TurnTallies]:
        return [
            TurnTallies(*(Tally(self.variant.table, sets, no_sets) for sets, no_sets in origins))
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
        deck, step = len(self.variant.deck), self.variant.set_size
        return dict(zip(count(deck % step, step), self.endings.tolist(), strict=False))

    def add_turns(self, turns: Iterable[Turn]) -> None:
        """Tally the turns of one game, or the first few of a game that is being stepped through."""
        met = np.zeros((len(self._sizes), 2), np.int64)
        for index, turn in enumerate(turns):
            if turn.deck_left:
                no_set = int(turn.taken is None)
                met[self._sizes.index(len(turn.layout)), no_set] += 1
                if len(turn.layout) == self.variant.table:
                    self.by_turn[index, int(turn.shrunk), no_set] += 1
        sets, no_sets = met.T
        self.by_size += np.column_stack([sets, no_sets, sets**2, sets * no_sets, no_sets**2])

    def add_up(self, games: int) -> bool:
        """Whether this many whole games could have given them."""
        by_turn = self.by_turn.astype(object)  # whose sums cannot overflow
        return bool(
            sum(self.endings.tolist()) == by_turn[0, 0].sum() == games
            and by_turn.sum(axis=(1, 2)).max() <= games
            and by_turn.sum(axis=(0, 1)).tolist() == self.by_size[0, :2].tolist()
            and all(self.tally(size).fits(games, most_turns(self.variant)) for size in self._sizes)
        )
