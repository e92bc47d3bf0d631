"""The simulation behind the lesson, and all that it has found so far."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from puzzlelab.common.work import Work
from puzzlelab.setgame.lesson.estimate import Estimate
from puzzlelab.setgame.lesson.record import NINE, TWELVE, Origin, Turns, record
from puzzlelab.setgame.play.places import Places
from puzzlelab.setgame.simulation.experiments import Histogram
from puzzlelab.setgame.simulation.replay import replayed, shuffled_deck

GAMES = 500_000
DEALS_PER_GAME = 20
"""So that there are about as many fresh deals as layouts met in play."""
DOTS = 1000
_BATCH = 2_000
"""Games between snapshots: about 15 milliseconds' worth."""


class Measure(Enum):
    NO_SET_FRESH = auto()
    NO_SET_IN_PLAY = auto()
    SETS_IN_FRESH_NINE = auto()
    SETS_IN_LEFTOVERS = auto()
    NO_SET_IN_FRESH_NINE = auto()
    NO_SET_IN_LEFTOVERS = auto()


Estimates = Mapping[Measure | Origin, Estimate]
"""For an origin, the chance of no set among layouts that came about in that way."""


@dataclass(frozen=True)
class Dot:
    """One layout of 12 cards. A fresh deal has no turn."""

    trial: int
    turn: int | None
    sets: int

    def places(self, seed: int) -> Places:
        """A game's cards lie as they would, so that from one dot to the next most stay put."""
        if self.turn is None:
            return Places.laid(shuffled_deck(seed, self.trial)[:TWELVE])
        turns = replayed(seed, self.trial, "random")[: self.turn + 1]
        return Places.after(turn.layout for turn in turns)


@dataclass(frozen=True)
class Findings:
    deal_dots: tuple[Dot, ...]
    turn_dots: tuple[Dot, ...]
    """The first layouts of each kind, just as they came."""
    games: int
    estimates: Estimates

    def __getitem__(self, key: Measure | Origin) -> Estimate:
        return self.estimates[key]

    @property
    def conclusive(self) -> bool:
        """Whether every comparison that the lesson puts into words is beyond doubt."""
        rising: list[tuple[Measure | Origin, ...]] = [
            (Measure.NO_SET_FRESH, Measure.NO_SET_IN_PLAY),
            (Measure.SETS_IN_LEFTOVERS, Measure.SETS_IN_FRESH_NINE),
            (Measure.NO_SET_IN_FRESH_NINE, Measure.NO_SET_IN_LEFTOVERS),
            (Measure.NO_SET_FRESH, Origin.REFILLED, Origin.SHRUNK),
        ]
        return all(self[a].clearly_below(self[b]) for run in rising for a, b in pairwise(run))


def investigate(seed: int, games: int = GAMES) -> Work[Findings]:
    """Nearly all of the time is spent in kernels, which let go of the GIL."""
    deal_dots, turn_dots = _deal_dots(seed), _turn_dots(seed)
    sums: Estimates = {}
    for first in range(0, games, _BATCH):
        last = min(first + _BATCH, games)
        found = {**_dealt(seed, first, last), **_played(seed, first, last)}
        sums = {key: sums.get(key, Estimate()) + more for key, more in found.items()}
        yield Findings(deal_dots, turn_dots, last, sums)


def _deal_dots(seed: int) -> tuple[Dot, ...]:
    deals = Histogram(TWELVE)
    return tuple(
        Dot(trial, None, int(deals.count(seed, trial, trial + 1).argmax())) for trial in range(DOTS)
    )


def _turn_dots(seed: int) -> tuple[Dot, ...]:
    games = record(seed, 0, DOTS)  # ample, since every game opens with 12 cards
    places = np.argwhere(games.twelves)[:DOTS].tolist()
    return tuple(Dot(game, turn, int(games.sets[game, turn])) for game, turn in places)


def _dealt(seed: int, first: int, last: int) -> Estimates:
    twelves, nines = (
        Histogram(size).count(seed, first * DEALS_PER_GAME, last * DEALS_PER_GAME)
        for size in (TWELVE, NINE)
    )
    return {
        Measure.NO_SET_FRESH: Estimate.of(np.arange(len(twelves)) == 0, 1, twelves),
        Measure.NO_SET_IN_FRESH_NINE: Estimate.of(np.arange(len(nines)) == 0, 1, nines),
        Measure.SETS_IN_FRESH_NINE: Estimate.of(np.arange(len(nines)), 1, nines),
    }


def _played(seed: int, first: int, last: int) -> Estimates:
    games = record(seed, first, last)
    no_set = games.sets == 0
    set_taken = games.twelves & ~no_set

    def average(values: NDArray[np.uint8] | Turns, among: Turns) -> Estimate:
        return Estimate.of((values * among).sum(axis=1, dtype=np.int64), among.sum(axis=1))

    return {
        Measure.NO_SET_IN_PLAY: average(no_set, games.twelves),
        Measure.SETS_IN_LEFTOVERS: average(games.sets_left, set_taken),
        Measure.NO_SET_IN_LEFTOVERS: average(games.sets_left == 0, set_taken),
        **{origin: average(no_set, games.twelves_from(origin)) for origin in Origin},
    }
