"""Real deals and turns from a seed, chosen because each shows one thing clearly."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, count, takewhile

import numpy as np

from puzzlelab.setgame.cards import Layout, find_sets
from puzzlelab.setgame.lesson.measurements import (
    DOTS,
    NINE,
    TWELVE,
    GameRecords,
    Origin,
    Turns,
    record,
)
from puzzlelab.setgame.play.places import Places
from puzzlelab.setgame.simulation.replay import Turn, replayed, shuffled_deck

_SETS_TO_FIND = 5
"""More than usual, so that a beginner soon finds one."""


@dataclass(frozen=True)
class ExampleTurn:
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
        return self._deal(TWELVE, _SETS_TO_FIND)

    @cached_property
    def without_a_set(self) -> Layout:
        return self._deal(TWELVE, 0)

    @cached_property
    def game(self) -> tuple[Places, ...]:
        """A game that never needs more than 12 cards, for as long as the deck lasts."""
        turns = next(self._games_from(lambda games: games.twelves & (games.sizes.max() == TWELVE)))
        return _as_they_lie(tuple(takewhile(lambda turn: turn.deck_left, turns)))

    @cached_property
    def three_moves(self) -> tuple[ExampleTurn, ...]:
        """A move for each of a layout's three sets. Only the first breaks both of the others."""
        turn, following = next(
            turns[:2]
            for turns in self._games_from(
                lambda games: games.twelves & (games.sets == 3) & (games.sets_left == 0)
            )
            if set.isdisjoint(*map(set, find_sets(turns[0].layout)[1:]))
        )
        before, new, moves = Places.laid(turn.layout), following.layout[NINE:], []
        for taken in find_sets(turn.layout):
            left = before.then(_without(turn.layout, taken))
            moves.append(ExampleTurn(before, taken, left, left.then(left.cards + new)))
        return tuple(moves)

    @cached_property
    def stuck_twice(self) -> tuple[Places, ...]:
        """Twelve cards with no set, then fifteen, and then twelve with no set again."""

        def two_turns_before(games: GameRecords) -> Turns:
            again = games.twelves_from(Origin.SHRUNK) & (games.sets == 0)
            turns: Turns = games.twelves[:, :-2] & again[:, 2:]
            return turns

        return _as_they_lie(next(self._games_from(two_turns_before))[:3])

    def nines(self, pair: int) -> tuple[Layout, Layout]:
        """Fresh cards, and leftovers. The first pair is typical; the rest are just as they come."""
        if not pair:
            return self._deal(NINE, 1), self.three_moves[0].left.cards
        turns = [
            turn
            for turn in replayed(self.seed, pair, "first")
            if turn.deck_left and turn.taken and len(turn.layout) == TWELVE
        ]
        turn = turns[len(turns) // 2]
        return shuffled_deck(self.seed, pair)[:NINE], _without(turn.layout, turn.taken or ())

    def _deal(self, size: int, sets: int) -> Layout:
        """A deal with this many sets, from beyond those that become dots, so none is met twice."""
        deals = (shuffled_deck(self.seed, trial)[:size] for trial in count(DOTS * size))
        return next(cards for cards in deals if len(find_sets(cards)) == sets)

    def _games_from(self, wanted: Callable[[GameRecords], Turns]) -> Iterator[tuple[Turn, ...]]:
        """From each turn that is as wanted, the rest of its game."""
        for game in count():
            for turn in np.flatnonzero(wanted(record(self.seed, game, game + 1))):
                yield replayed(self.seed, game, "first")[turn:]


def gone(before: Places, after: Places) -> Layout:
    return _without(before.cards, after.cards)


def _without(layout: Layout, taken: Layout) -> Layout:
    return tuple(card for card in layout if card not in taken)


def _as_they_lie(turns: tuple[Turn, ...]) -> tuple[Places, ...]:
    """Not closed up, so that a class can see that the cards left are the very same."""
    first, *later = (turn.layout for turn in turns)
    return tuple(accumulate(later, Places.then, initial=Places.laid(first)))
