"""Runs experiments. A *result* is one experiment's state after some trials, and can be run on."""

import heapq
import math
import time
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import count

import numpy as np

from puzzlelab.common.errors import check_range
from puzzlelab.common.pool import Pool, thread_count
from puzzlelab.common.seeds import seed_or_new
from puzzlelab.common.wording import phrase
from puzzlelab.common.work import HEARTBEAT, Work
from puzzlelab.setgame.simulation.counts import Counts
from puzzlelab.setgame.simulation.experiments import (
    DEFAULT_SIZES,
    Experiment,
    Histogram,
    experiment_named,
)
from puzzlelab.setgame.simulation.replay import Pick
from puzzlelab.setgame.simulation.tally import Tally

DEFAULT_TRIALS = 100_000
MOST_TRIALS = 10**12
WATCH_SECONDS = 10.0
_STEADY_TRIALS = 50

CHECKPOINTS = sorted({round(10 ** (step / 30)) for step in range(12 * 30 + 1)})
"""Trial counts at which a result remembers its tallies: evenly spaced on a log axis."""


@dataclass(frozen=True)
class Result:
    """A snapshot of one experiment. `seed`, `trials` and `tallies` are public."""

    experiment: Experiment
    seed: int
    trials: int
    whole_counts: tuple[int, ...] = field(repr=False)
    """Of the trials that are complete."""
    history: tuple[tuple[int, tuple[Tally, ...]], ...] = field(default=(), repr=False)
    turns: int = 0
    """Turns stepped through in the next game, which is not yet among `trials`."""

    @classmethod
    def start(cls, experiment: Experiment, seed: int) -> "Result":
        return cls(experiment, seed, 0, tuple(experiment.count(seed, 0, 0).tolist()))

    @cached_property
    def counts(self) -> Counts:
        counts = np.array(self.whole_counts, np.int64)
        if self.turns:
            counts += self.experiment.count_steps(self.seed, self.trials, self.turns)
        counts.flags.writeable = False
        return counts

    @cached_property
    def tallies(self) -> tuple[Tally, ...]:
        return self.experiment.tallies(self.counts)

    @property
    def position(self) -> int:
        """How far on it is in a run of several experiments, where a game counts as 25 trials."""
        per_trial = self.experiment.layouts_per_trial
        return self.trials * per_trial + min(self.turns, per_trial - 1)

    def tally(self, size: int) -> Tally | None:
        return next((tally for tally in self.tallies if tally.size == size), None)

    def extended(self, trials: int, counts: Counts) -> "Result":
        """With the counts of the trials from here up to `trials`."""
        total, history = counts + self.whole_counts, self.history
        if trials == _checkpoint_after(trials - 1):
            history += ((trials, self.experiment.tallies(total)),)
        return Result(self.experiment, self.seed, trials, tuple(total.tolist()), history)

    def stepped(self) -> "Result":
        """One deal on, or one turn of a game."""
        if self.turns + 1 < self.experiment.steps(self.seed, self.trials):
            return replace(self, turns=self.turns + 1)
        following = self.trials + 1
        return self.extended(following, self.experiment.count(self.seed, self.trials, following))


def _checkpoint_after(trials: int) -> int:
    index = bisect_right(CHECKPOINTS, trials)
    return CHECKPOINTS[index] if index < len(CHECKPOINTS) else 2**63


Results = tuple[Result, ...]
Task = Callable[[], tuple[int, int, Counts]]


def _tasks(index: int, result: Result, goal: int) -> Iterator[tuple[float, int, Task]]:
    """The work that takes a result to its goal, each piece after how far along it ends."""

    def run(first: int, last: int) -> tuple[int, int, Counts]:
        return index, last, result.experiment.count(result.seed, first, last)

    done = result.trials
    while done < goal:
        last = min(goal, done + result.experiment.batch, _checkpoint_after(done))
        yield last / goal, index, partial(run, done, last)
        done = last


def _advance(pool: Pool, results: Sequence[Result], goals: Sequence[int]) -> Work[Results]:
    latest = list(results)
    in_step = heapq.merge(*map(_tasks, count(), results, goals))
    for piece in pool.results(task for _, _, task in in_step):
        if piece:
            index, trials, counts = piece
            latest[index] = latest[index].extended(trials, counts)
        yield tuple(latest)


def run(results: Sequence[Result], goals: Sequence[int], threads: int | None) -> Work[Results]:
    """Take each result to its goal at full speed, all in step. One that lags catches up first."""
    with Pool(threads) as pool:
        yield tuple(results)
        yield from _advance(pool, results, goals)


def shares(results: Iterable[Result], trials: int) -> list[int]:
    return [result.experiment.share(trials) for result in results]


def watched_growth(trials: int) -> float:
    """In proportion to the time that `watch` takes to get this far."""
    return math.log1p(trials / _STEADY_TRIALS)


def watch(results: Results, done: int, trials: int) -> Work[Results]:
    """Run slowly enough to see: steadily at first and then geometrically, for ten seconds in all.

    Past ten million trials the growth keeps its rate and takes longer.
    """
    rate = watched_growth(min(trials, 10**7)) / WATCH_SECONDS
    began, start = time.monotonic(), done + _STEADY_TRIALS
    with Pool(None) as pool:
        yield results
        while done < trials:
            growth = min(rate * (time.monotonic() - began), math.log(MOST_TRIALS))
            done = min(trials, math.ceil(start * math.exp(growth)) - _STEADY_TRIALS)
            before = results
            for results in _advance(pool, before, shares(before, done)):
                yield results
            time.sleep(HEARTBEAT)
            yield results


def check_trials(trials: int) -> int:
    return check_range(phrase("The number of trials"), trials, 1, MOST_TRIALS)


def simulate(
    experiment: str = "opening",
    trials: int = DEFAULT_TRIALS,
    *,
    seed: int | None = None,
    sizes: Iterable[int] | int = DEFAULT_SIZES,
    pick: Pick = "first",
    threads: int | None = None,
) -> Work[Result]:
    """Run `opening`, `after-no-set` or `game`, yielding the result so far. Close it to stop."""
    start = Result.start(experiment_named(experiment, sizes, pick), seed_or_new(seed))
    return (result for (result,) in run([start], [check_trials(trials)], thread_count(threads)))


@dataclass(frozen=True)
class SampledCounts:
    cards: int
    seed: int
    trials: int
    layouts: tuple[int, ...]
    """How many of the deals held 0, 1, 2... sets, as far as the most that any held."""

    @classmethod
    def of(cls, histogram: Result) -> "SampledCounts":
        (cards,) = histogram.experiment.tallied_sizes
        layouts = tuple(np.trim_zeros(histogram.counts, "b").tolist()) or (0,)
        return cls(cards, histogram.seed, histogram.trials, layouts)


def histogram(
    cards: int = 12,
    trials: int = DEFAULT_TRIALS,
    *,
    seed: int | None = None,
    threads: int | None = None,
) -> Work[SampledCounts]:
    """Deal layouts of 3 to 21 cards, and count them by their number of sets. Close it to stop."""
    start = Result.start(Histogram(cards), seed_or_new(seed))
    results = run([start], [check_trials(trials)], thread_count(threads))
    return (SampledCounts.of(result) for (result,) in results)
