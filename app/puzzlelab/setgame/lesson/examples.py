"""Real deals and turns from a seed, chosen because each shows one thing clearly."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, count, takewhile

import numpy as np

from puzzlelab.setgame.cards import Layout, find_sets
from puzzlelab.setgame.lesson.findings import DOTS
from puzzlelab.setgame.lesson.record import NINE, TWELVE, Origin, Record, Turns, record
from puzzlelab.setgame.play.places import Places
from puzzlelab.setgame.simulation.replay import Turn, replayed, shuffled_deck

SETS_IN_EXAMPLE = 3
"""Enough to find one soon, and few enough to tell apart when they are drawn in."""


@dataclass(frozen=True)
class Move:
    """One turn as it lies on the table: a set is taken, and its gaps are filled."""

    before: Places
    taken: Layout
    left: Places
    refilled: Places


@dataclass(frozen=True)
class Examples:
    seed: int

    @cached_property
    def to_search(self) -> Layout:
        return self._deal(TWELVE, SETS_IN_EXAMPLE)

    @cached_property
    def without_a_set(self) -> Layout:
        return self._deal(TWELVE, 0)

    @cached_property
    def game(self) -> tuple[Places, ...]:
        """A game that never needs more than 12 cards, for as long as the deck lasts."""
        turns = self._turns_from(lambda games: games.twelves & (games.sizes.max() == TWELVE))
        return _as_they_lie(tuple(takewhile(lambda turn: turn.deck_left, turns)))

    @cached_property
    def spoiling_move(self) -> Move:
        """Taking one set breaks all the others."""
        turns = self._turns_from(
            lambda games: games.twelves & (games.sets == SETS_IN_EXAMPLE) & (games.sets_left == 0)
        )
        before, refilled = _as_they_lie(turns[:2])
        return Move(before, turns[0].taken or (), before.then(_kept(turns[0])), refilled)

    @cached_property
    def stuck_twice(self) -> tuple[Places, ...]:
        """Twelve cards with no set, then fifteen, and then twelve with no set again."""

        def two_turns_before(games: Record) -> Turns:
            again = games.twelves_from(Origin.SHRUNK) & (games.sets == 0)
            turns: Turns = games.twelves[:, :-2] & again[:, 2:]
            return turns

        return _as_they_lie(self._turns_from(two_turns_before)[:3])

    def nines(self, pair: int) -> tuple[Layout, Layout]:
        """Fresh cards, and leftovers. The first pair is typical; the rest are just as they come."""
        if not pair:
            return self._deal(NINE, 1), self.spoiling_move.left.cards
        turns = [
            turn
            for turn in replayed(self.seed, pair, "random")
            if turn.deck_left and turn.taken and len(turn.layout) == TWELVE
        ]
        return shuffled_deck(self.seed, pair)[:NINE], _kept(turns[len(turns) // 2])

    def _deal(self, size: int, sets: int) -> Layout:
        """From beyond the deals that become dots, so that none is met twice."""
        deals = (shuffled_deck(self.seed, trial)[:size] for trial in count(DOTS * size))
        return next(cards for cards in deals if len(find_sets(cards)) == sets)

    def _turns_from(self, wanted: Callable[[Record], Turns]) -> tuple[Turn, ...]:
        """The rest of a game, from the first turn of any that is as wanted."""
        game, turn = next(
            (game, int(turn))
            for game in count()
            for turn in np.flatnonzero(wanted(record(self.seed, game, game + 1)))
        )
        return replayed(self.seed, game, "random")[turn:]


def _kept(turn: Turn) -> Layout:
    return tuple(card for card in turn.layout if card not in (turn.taken or ()))


def _as_they_lie(turns: tuple[Turn, ...]) -> tuple[Places, ...]:
    first, *later = (turn.layout for turn in turns)
    return tuple(accumulate(later, Places.then, initial=Places.laid(first)))
