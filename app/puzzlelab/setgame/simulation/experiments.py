"""The experiments: what one trial is, and how its counts are read.

Every experiment reduces a range of trials to one flat array of counts, so results merge by adding.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from puzzlelab.common.errors import InputError, check_range, listed, quoted
from puzzlelab.setgame.cards import FEWEST_CARDS, MOST_CARDS
from puzzlelab.setgame.facts import chance_of_no_set
from puzzlelab.setgame.simulation.kernels import trials
from puzzlelab.setgame.simulation.replay import OPENING_SIZE, PICKS, Pick, Turn
from puzzlelab.setgame.simulation.tally import Spread, Tally, odds

Counts = NDArray[np.int64]

DEFAULT_SIZES = (12, 15)
GAME_SIZES = (12, 15, 18, 21)
LAYOUTS_PER_GAME = 25
MOST_TURNS = 48
"""While the deck lasts: 23 turns deal, and no more than that shrink the layout again."""


class Experiment(ABC):
    name: ClassVar[str]
    batch: ClassVar[int] = 2**20
    """Trials in one task: about 15 milliseconds' worth."""
    layouts_per_trial: ClassVar[int] = 1

    @abstractmethod
    def count(self, seed: int, first: int, last: int) -> Counts:
        """Run trials `first` to `last - 1`."""

    @abstractmethod
    def tallies(self, counts: Counts) -> tuple[Tally, ...]: ...

    def share(self, layouts: int) -> int:
        """This experiment's part in a run of several, in which each meets about as many layouts."""
        return -(-layouts // self.layouts_per_trial)


@dataclass(frozen=True)
class Opening(Experiment):
    """Shuffle, and tally the first cards. Counts are by how many were dealt before a set came."""

    sizes: tuple[int, ...] = DEFAULT_SIZES
    name = "opening"

    def __post_init__(self) -> None:
        if not self.sizes:
            raise InputError("Give at least one layout size, such as 12.")
        for size in self.sizes:
            check_range("A layout size", size, FEWEST_CARDS, MOST_CARDS)

    def set_free(self, size: int) -> int:
        """How many of a layout's first cards must hold no set for it to be tallied."""
        return 0

    def count(self, seed: int, first: int, last: int) -> Counts:
        deals = np.zeros(MOST_CARDS + 1, np.int64)
        trials.tally_deals(seed, first, last, max(self.sizes), deals)
        return deals

    def tallies(self, counts: Counts) -> tuple[Tally, ...]:
        deals = counts.tolist()
        return tuple(
            Tally(size, sum(deals[self.set_free(size) : size]), sum(deals[size:]), self.exact(size))
            for size in self.sizes
        )

    def exact(self, size: int) -> float:
        return odds(chance_of_no_set(size) / chance_of_no_set(self.set_free(size)))


@dataclass(frozen=True)
class AfterNoSet(Opening):
    """The same deals, tallied only where the layout held no set before its last three cards."""

    name = "after-no-set"

    def set_free(self, size: int) -> int:
        return size - 3


@dataclass(frozen=True)
class Histogram(Experiment):
    """The same deals again. Counts are by the number of sets in the layout."""

    size: int = OPENING_SIZE
    name = "histogram"

    def __post_init__(self) -> None:
        check_range("The number of cards", self.size, FEWEST_CARDS, MOST_CARDS)

    def count(self, seed: int, first: int, last: int) -> Counts:
        deals = np.zeros(most_sets_bound(self.size) + 1, np.int64)
        trials.tally_sets(seed, first, last, self.size, deals)
        return deals

    def tallies(self, counts: Counts) -> tuple[Tally, ...]:
        exact = odds(chance_of_no_set(self.size))
        return (Tally(self.size, int(counts[1:].sum()), int(counts[0]), exact),)


def most_sets_bound(size: int) -> int:
    """A card's sets share no other card, so it is in at most (size - 1) // 2 of them."""
    return size * ((size - 1) // 2) // 3


class GameCounts:
    """Named views of a game experiment's flat counts."""

    _TURNS_AT = 5 * len(GAME_SIZES)
    _ENDINGS_AT = _TURNS_AT + 4 * MOST_TURNS

    def __init__(self, flat: Counts | None = None) -> None:
        self.flat = np.zeros(self.ending_index(MOST_CARDS) + 1, np.int64) if flat is None else flat
        self.by_size = self.flat[: self._TURNS_AT].reshape(-1, 5)
        """For each size, sums over games of Sets, NoSets, and then their `Spread`."""
        self.by_turn = self.flat[self._TURNS_AT : self._ENDINGS_AT].reshape(-1, 2, 2)
        """Layouts of 12 by [turn, shrunk from 15, holds no set]."""
        self.endings = self.flat[self._ENDINGS_AT :]
        """Games by a third of the number of cards left over."""

    @classmethod
    def ending_index(cls, cards_left: int) -> int:
        return cls._ENDINGS_AT + cards_left // 3

    @property
    def cards_left(self) -> dict[int, int]:
        return {3 * index: games for index, games in enumerate(self.endings.tolist())}

    def by_origin(self) -> tuple[Tally, Tally]:
        """Layouts of 12 that were just dealt, and those that shrank from 15."""
        dealt, shrunk = self.by_turn.sum(axis=0).tolist()
        return Tally(OPENING_SIZE, *dealt), Tally(OPENING_SIZE, *shrunk)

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


@dataclass(frozen=True)
class Game(Experiment):
    """Play a whole game, and tally each layout met while the deck has cards."""

    pick: Pick = "first"
    name = "game"
    batch = 2**15
    layouts_per_trial = LAYOUTS_PER_GAME

    def __post_init__(self) -> None:
        if self.pick not in PICKS:
            raise InputError(f"The pick rule is {listed(PICKS, 'or')}, not {quoted(self.pick)}.")

    def count(self, seed: int, first: int, last: int) -> Counts:
        counts = GameCounts()
        trials.tally_games(
            seed, first, last, self.pick == "random", counts.by_size, counts.by_turn, counts.endings
        )
        return counts.flat

    def tallies(self, counts: Counts) -> tuple[Tally, ...]:
        named = GameCounts(counts)
        games = int(named.endings.sum())
        return tuple(
            Tally(size, sets, no_sets, spread=Spread(games, *sums))
            for size, (sets, no_sets, *sums) in zip(GAME_SIZES, named.by_size.tolist(), strict=True)
        )


EXPERIMENT_NAMES = (Opening.name, Game.name, AfterNoSet.name)


def experiment_named(name: str, sizes: Iterable[int], pick: Pick) -> Experiment:
    in_order = tuple(sorted(set(sizes)))
    for experiment in (Opening(in_order), Game(pick), AfterNoSet(in_order)):
        if experiment.name == name:
            return experiment
    raise InputError(f"The experiment is {listed(EXPERIMENT_NAMES, 'or')}, not {quoted(name)}.")
