"""Real deals and turns from a seed, chosen because each shows one thing clearly."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, count, takewhile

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
_CROSSWORD = ((3, 4, 5), (3, 6, 9), (5, 2, 1))
"""Places for a set, and for two that each share a card with it, at which no lines cross."""


@dataclass(frozen=True)
class ExampleTurn:
    """One turn as it lies on the table: a set is taken, and its gaps are filled."""

    before: Places
    taken: Layout
    left: Places
    broken: tuple[tuple[int, ...], ...]
    """The places of the other sets, each starting with the card that was taken from it."""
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
    def spoiling_move(self) -> ExampleTurn:
        """Three sets, of which taking one breaks the other two."""
        turn, following = next(
            turns[:2]
            for turns in self._games_from(
                lambda games: games.twelves & (games.sets == 3) & (games.sets_left == 0)
            )
            if _as_a_crossword(turns[0])
        )
        before = Places.laid(_as_a_crossword(turn))
        left, refilled = before.then(_kept(turn)), before.then(following.layout)
        return ExampleTurn(before, turn.taken or (), left, _CROSSWORD[1:], refilled)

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
            return self._deal(NINE, 1), self.spoiling_move.left.cards
        turns = [
            turn
            for turn in replayed(self.seed, pair, "random")
            if turn.deck_left and turn.taken and len(turn.layout) == TWELVE
        ]
        return shuffled_deck(self.seed, pair)[:NINE], _kept(turns[len(turns) // 2])

    def _deal(self, size: int, sets: int) -> Layout:
        """A deal with this many sets, from beyond those that become dots, so none is met twice."""
        deals = (shuffled_deck(self.seed, trial)[:size] for trial in count(DOTS * size))
        return next(cards for cards in deals if len(find_sets(cards)) == sets)

    def _games_from(self, wanted: Callable[[GameRecords], Turns]) -> Iterator[tuple[Turn, ...]]:
        """From each turn that is as wanted, the rest of its game."""
        for game in count():
            for turn in np.flatnonzero(wanted(record(self.seed, game, game + 1))):
                yield replayed(self.seed, game, "random")[turn:]


def _as_a_crossword(turn: Turn) -> Layout:
    """The cards in the places of `_CROSSWORD`, or none if their sets do not meet in that way."""
    taken = turn.taken or ()
    first, second = (
        sorted(cards, key=lambda card: card not in taken)
        for cards in find_sets(turn.layout)
        if cards != taken
    )
    if set(first) & set(second):
        return ()
    (middle,) = set(taken) - {first[0], second[0]}
    lines = ((first[0], middle, second[0]), first, second)
    placed = dict(zip(chain(*_CROSSWORD), chain(*lines), strict=True))
    others = (card for card in turn.layout if card not in placed.values())
    return tuple(placed.get(place) or next(others) for place in range(TWELVE))


def gone(before: Places, after: Places) -> Layout:
    return tuple(card for card in before.cards if card not in after.cards)


def _kept(turn: Turn) -> Layout:
    return tuple(card for card in turn.layout if card not in (turn.taken or ()))


def _as_they_lie(turns: tuple[Turn, ...]) -> tuple[Places, ...]:
    first, *later = (turn.layout for turn in turns)
    return tuple(accumulate(later, Places.then, initial=Places.laid(first)))
