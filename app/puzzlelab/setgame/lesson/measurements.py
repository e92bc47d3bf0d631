"""The simulation behind the lesson: what it measures, how closely, and how that is written.

*Leftovers* are the nine cards that stay when a set is taken from twelve.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from enum import Enum, auto
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from puzzlelab.common import figures
from puzzlelab.common.wording import tr
from puzzlelab.common.work import Work
from puzzlelab.setgame.facts import BOOKLET_RATIOS
from puzzlelab.setgame.lesson._record import record_games
from puzzlelab.setgame.play.places import Places
from puzzlelab.setgame.simulation.counts import MOST_TURNS
from puzzlelab.setgame.simulation.experiments import HistogramExperiment
from puzzlelab.setgame.simulation.replay import replayed, shuffled_deck
from puzzlelab.setgame.simulation.tally import Z_95


@dataclass(frozen=True)
class Estimate:
    """A total over a count, each summed over trials: no-set layouts over layouts, say.

    One game's turns depend on each other, so the margin comes from the spread between trials.
    """

    total: int = 0
    count: int = 0
    total_squared: int = 0
    product: int = 0
    count_squared: int = 0

    @classmethod
    def of(cls, totals: ArrayLike, counts: ArrayLike, repeats: ArrayLike = 1) -> Self:
        """From each trial's own total and count. `repeats` is how many trials went that way."""
        x, n, times = np.broadcast_arrays(totals, counts, repeats)
        return cls(*(int((term * times).sum()) for term in (x, n, x * x, x * n, n * n)))

    def __add__(self, other: "Estimate") -> "Estimate":
        return Estimate(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    @property
    def value(self) -> float:
        return self.total / self.count if self.count else 0.0

    @property
    def margin(self) -> float:
        """Half of the 95% interval, by the delta method."""
        if not self.total:
            return math.inf
        mean = self.value
        spread = self.total_squared - 2 * mean * self.product + mean**2 * self.count_squared
        return Z_95 * math.sqrt(max(spread, 0)) / self.count

    def clearly_below(self, other: "Estimate") -> bool:
        return self.value + self.margin < other.value - other.margin


def apportioned(whole: int, weights: Sequence[int]) -> list[int]:
    """Whole numbers in proportion to the weights that add up, by largest remainder."""
    shares = [divmod(whole * weight, sum(weights)) for weight in weights]
    spare = whole - sum(floor for floor, _ in shares)
    favoured = sorted(range(len(shares)), key=lambda index: -shares[index][1])[:spare]
    return [floor + (index in favoured) for index, (floor, _) in enumerate(shares)]


def nearest(options: Sequence[float], value: float) -> int:
    """Which option is out by the smallest factor."""
    return min(range(len(options)), key=lambda index: abs(math.log(options[index] / value)))


def _doubt(margin: float, finest: float) -> float:
    """A class sees no doubtful digit, and none finer than it needs."""
    return max(10 * margin, finest)


def mean(estimate: Estimate) -> str:
    """'0.67'."""
    return figures.justified(estimate.value, _doubt(estimate.margin, 0.01))


def one_in(chance: Estimate | float, digits: int = 2) -> str:
    """'1 in 31', '1 in 3.5': the one form in which the lesson writes a chance."""
    value, margin = (chance.value, chance.margin) if isinstance(chance, Estimate) else (chance, 0)
    count = figures.round_justified(1 / value, _doubt(margin / value**2, 0.1), digits)
    return tr("1 in {count}", count=figures.plain(count))


def out_of(whole: int, chance: Estimate) -> int:
    """How many crosses to draw among so many dots."""
    return round(figures.round_justified(whole * chance.value, _doubt(whole * chance.margin, 1)))


TWELVE, NINE = 12, 9
RULE_BOOK = BOOKLET_RATIOS[TWELVE] + 1
"""33:1 is one deal in 34."""

Turns = NDArray[np.bool_]
"""Picks out some turns of recorded games."""


class Origin(Enum):
    OPENING = auto()
    REFILLED = auto()
    """Nine leftovers and three new cards."""
    SHRUNK = auto()
    """Left when a set is taken from fifteen."""


@dataclass(frozen=True)
class GameRecords:
    """Every turn of many games, by [game, turn]. Turns after the deck has run out hold 0."""

    sizes: NDArray[np.uint8]
    sets: NDArray[np.uint8]
    sets_left: NDArray[np.uint8]
    """The sets among the cards that stay when one set is taken."""

    @property
    def twelves(self) -> Turns:
        twelves: Turns = self.sizes == TWELVE
        return twelves

    def twelves_from(self, origin: Origin) -> Turns:
        size_before = {Origin.OPENING: 0, Origin.REFILLED: TWELVE, Origin.SHRUNK: TWELVE + 3}
        before = np.pad(self.sizes[:, :-1], ((0, 0), (1, 0)))
        turns: Turns = self.twelves & (before == size_before[origin])
        return turns


def record(seed: int, first: int, last: int) -> GameRecords:
    """Games `first` to `last - 1`, which take the first set, as Simulate's do."""
    arrays = np.zeros((3, last - first, MOST_TURNS), np.uint8)
    record_games(seed, first, *arrays)
    return GameRecords(*arrays)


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
        turns = replayed(seed, self.trial, "first")[: self.turn + 1]
        return Places.after(turn.layout for turn in turns)


@dataclass(frozen=True)
class Measurements:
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
            (Measure.SETS_IN_LEFTOVERS, Measure.SETS_IN_FRESH_NINE),
            (Measure.NO_SET_IN_FRESH_NINE, Measure.NO_SET_IN_LEFTOVERS),
            (Measure.NO_SET_FRESH, Origin.REFILLED, Measure.NO_SET_IN_PLAY, Origin.SHRUNK),
        ]
        fresh, played = self[Measure.NO_SET_FRESH].value, self[Measure.NO_SET_IN_PLAY].value
        return (
            all(self[a].clearly_below(self[b]) for run in rising for a, b in pairwise(run))
            and abs(fresh * RULE_BOOK - 1) < 0.15  # "not far out"
            and abs(played / fresh - 2) < 0.25  # "about twice"
        )


def measure_games(seed: int, games: int = GAMES) -> Work[Measurements]:
    """Play the games and deal the fresh layouts, yielding the measurements so far."""
    deal_dots, turn_dots = _deal_dots(seed), _turn_dots(seed)
    sums: Estimates = {}
    for first in range(0, games, _BATCH):
        last = min(first + _BATCH, games)
        found = {**_dealt(seed, first, last), **_played(seed, first, last)}
        sums = {key: sums.get(key, Estimate()) + more for key, more in found.items()}
        yield Measurements(deal_dots, turn_dots, last, sums)


def _deal_dots(seed: int) -> tuple[Dot, ...]:
    deals = HistogramExperiment(TWELVE)
    return tuple(
        Dot(trial, None, int(deals.count(seed, trial, trial + 1).argmax())) for trial in range(DOTS)
    )


def _turn_dots(seed: int) -> tuple[Dot, ...]:
    games = record(seed, 0, DOTS)  # ample, since every game opens with 12 cards
    places = np.argwhere(games.twelves)[:DOTS].tolist()
    return tuple(Dot(game, turn, int(games.sets[game, turn])) for game, turn in places)


def _dealt(seed: int, first: int, last: int) -> Estimates:
    twelves, nines = (
        HistogramExperiment(size).count(seed, first * DEALS_PER_GAME, last * DEALS_PER_GAME)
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
