"""Runs experiments: at full speed, slowly enough to watch, or for a Python program.

A *result* is one experiment's state after some trials. It can be stored, and run on.
"""

import heapq
import math
import time
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import count, starmap
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from puzzlelab.common.errors import check_range
from puzzlelab.common.pool import Pool, thread_count
from puzzlelab.common.seeds import seed_or_new
from puzzlelab.common.wording import phrase
from puzzlelab.common.work import HEARTBEAT, Work
from puzzlelab.setgame.cards import USUAL_FEATURES
from puzzlelab.setgame.simulation.counts import Counts, most_turns
from puzzlelab.setgame.simulation.experiments import (
    DEFAULT_SIZES,
    Experiment,
    HistogramExperiment,
    TableSizeExperiment,
    check_sizes,
    experiment_named,
)
from puzzlelab.setgame.simulation.replay import Pick
from puzzlelab.setgame.simulation.tally import GameSquares, Tally
from puzzlelab.setgame.variants import USUAL, Rule, Variant
from puzzlelab.storage.values import Count, require, typed

MOST_TRIALS = 10**12

CHECKPOINTS = sorted({round(10 ** (step / 30)) for step in range(12 * 30 + 1)})
"""Trial counts at which a result remembers its tallies: evenly spaced on a log axis."""


class SavedExperiment(Struct, omit_defaults=True):
    name: str
    sizes: tuple[int, ...] | None = None
    pick: Pick | None = None
    features: int = USUAL.features
    rule: str = USUAL.rule
    table: int | None = None
    size: int | None = None

    def restored(self) -> Experiment:
        variant, pick = Variant(self.features, self.rule, self.table), self.pick or "first"
        if self.name == HistogramExperiment.name:
            return HistogramExperiment(self.size or 0, variant)
        if self.name == TableSizeExperiment.name:
            return TableSizeExperiment(pick, variant)
        return experiment_named(self.name, self.sizes, pick, variant)


class SavedTally(Struct):
    """The exact ratio is left out, since the experiment knows it."""

    size: int
    sets: Count
    no_sets: Count
    spread: tuple[Count, ...] | None

    @classmethod
    def of(cls, tally: Tally) -> "SavedTally":
        spread = tuple(vars(tally.spread).values()) if tally.spread else None
        return cls(tally.size, tally.sets, tally.no_sets, spread)

    def restored(self, blank: Tally) -> Tally:
        spread = blank.spread and GameSquares(*self.spread or ())
        return Tally(blank.size, self.sets, self.no_sets, blank.exact, spread)


class SavedPoint(Struct):
    trials: Count
    tallies: tuple[SavedTally, ...]


@dataclass(frozen=True)
class Result:
    """A snapshot of one experiment. `seed`, `trials`, `tallies` and `variant` are public."""

    experiment: Experiment
    seed: int
    trials: int
    whole_counts: tuple[int, ...] = field(repr=False)
    """The counts of the trials that are complete."""
    history: tuple[tuple[int, tuple[Tally, ...]], ...] = field(default=(), repr=False)
    turns: int = 0
    """Turns stepped through in the next game, which is not yet among `trials`."""

    @classmethod
    def start(cls, experiment: Experiment, seed: int) -> "Result":
        return cls(experiment, seed, 0, tuple(experiment.count(seed, 0, 0).tolist()))

    @property
    def variant(self) -> Variant:
        return self.experiment.variant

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
        """How far on it is in a run of several experiments, where a game counts as many trials."""
        per_trial = self.experiment.layouts_per_trial
        return self.trials * per_trial + min(self.turns, per_trial - 1)

    def tally(self, size: int) -> Tally | None:
        return next((tally for tally in self.tallies if tally.size == size), None)

    def extended(self, trials: int, counts: Counts) -> "Result":
        """A result with the counts of the trials from here up to `trials` added."""
        total, history = counts + self.whole_counts, self.history
        if trials == checkpoint_after(trials - 1):
            history += ((trials, self.experiment.tallies(total)),)
        return Result(self.experiment, self.seed, trials, tuple(total.tolist()), history)

    def run_to(self, goal: int) -> "Result":
        """On the caller's own thread, so only for a few thousand trials."""
        result = self
        for _, _, task in _tasks(0, self, goal):
            _, trials, counts = task()
            result = result.extended(trials, counts)
        return result

    def stepped(self) -> "Result":
        """One deal on, or one turn of a game."""
        if self.turns + 1 < self.experiment.steps(self.seed, self.trials):
            return replace(self, turns=self.turns + 1)
        following = self.trials + 1
        return self.extended(following, self.experiment.count(self.seed, self.trials, following))

    class Saved(Struct):
        experiment: SavedExperiment
        trials: Annotated[int, Meta(ge=0, le=MOST_TRIALS)]
        turns: Count
        counts: tuple[Count, ...]
        curve: tuple[SavedPoint, ...]
        stepped: bool
        """Whether its run is stepping through it."""

    def saved(self, *, stepped: bool = False) -> Saved:
        told = {"name": self.experiment.name, **self.experiment.parameters, **self.variant.record}
        experiment = typed(told, SavedExperiment)
        curve = tuple(SavedPoint(at, tuple(map(SavedTally.of, each))) for at, each in self.history)
        return self.Saved(experiment, self.trials, self.turns, self.whole_counts, curve, stepped)

    @classmethod
    def restored(cls, saved: Saved, seed: int) -> "Result":
        """Checks the counts, so that the result is safe to draw and to run on."""
        experiment, trials, counts = saved.experiment.restored(), saved.trials, saved.counts
        start = cls.start(experiment, seed)
        require(saved.turns < experiment.steps(seed, trials), "a turn of the game")
        require(len(counts) == len(start.whole_counts), "counts that fit their experiment")
        require(experiment.adds_up(np.array(counts, np.int64), trials), "counts that add up")
        pairs = ((at.trials, zip(at.tallies, start.tallies, strict=True)) for at in saved.curve)
        history = tuple((at, tuple(starmap(SavedTally.restored, each))) for at, each in pairs)
        result = cls(experiment, seed, trials, counts, history, saved.turns)
        require(_curve_adds_up(result), "a curve that leads to the counts")
        return result


def checkpoint_after(trials: int) -> int:
    index = bisect_right(CHECKPOINTS, trials)
    return CHECKPOINTS[index] if index < len(CHECKPOINTS) else 2**63


def _curve_adds_up(result: Result) -> bool:
    """Whether each point is one that its trials could have given, on the way to the next."""
    experiment, trials = result.experiment, 0
    tallies = Result.start(experiment, result.seed).tallies
    for later_trials, later in (*result.history, (result.trials + 1, result.tallies)):
        if later_trials <= trials or any(
            then.sets > now.sets or then.no_sets > now.no_sets
            for then, now in zip(tallies, later, strict=True)
        ):
            return False
        trials, tallies = later_trials, later
    # The smallest table has the longest games.
    longest = most_turns(replace(result.variant, table=result.variant.set_size))
    return all(
        tally.fits(trials, longest if tally.spread else 1)
        for trials, tallies in result.history
        for tally in tallies
    )


DEFAULT_TRIALS = 100_000
WATCH_SECONDS = 10.0
_STEADY_TRIALS = 50

Results = tuple[Result, ...]
Task = Callable[[], tuple[int, int, Counts]]


def _tasks(index: int, result: Result, goal: int) -> Iterator[tuple[float, int, Task]]:
    """The work that takes a result to its goal, each piece after how far along it ends."""

    def run(first: int, last: int) -> tuple[int, int, Counts]:
        return index, last, result.experiment.count(result.seed, first, last)

    done = result.trials
    while done < goal:
        last = min(goal, done + result.experiment.batch, checkpoint_after(done))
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
    features: int = USUAL_FEATURES,
    rule: Rule = "set",
    table: int | None = None,
) -> Work[Result]:
    """Run `opening`, `after-no-set` or `game`, yielding the result so far. Close it to stop.

    Unless sizes are given, they are the variant's table and three cards more.
    """
    variant = Variant(features, rule, table)
    given = None if sizes is DEFAULT_SIZES else check_sizes(sizes, variant.most_cards)
    start = Result.start(experiment_named(experiment, given, pick, variant), seed_or_new(seed))
    return (result for (result,) in run([start], [check_trials(trials)], thread_count(threads)))


@dataclass(frozen=True)
class SampledCounts:
    cards: int
    seed: int
    trials: int
    layouts: tuple[int, ...]
    """How many of the deals held 0, 1, 2... sets, as far as the most that any held."""
    variant: Variant = USUAL

    @classmethod
    def of(cls, histogram: Result) -> "SampledCounts":
        (cards,) = histogram.experiment.tallied_sizes
        layouts = tuple(np.trim_zeros(histogram.counts, "b").tolist()) or (0,)
        return cls(cards, histogram.seed, histogram.trials, layouts, histogram.variant)


def histogram(
    cards: int = 12,
    trials: int = DEFAULT_TRIALS,
    *,
    seed: int | None = None,
    threads: int | None = None,
    features: int = USUAL_FEATURES,
    rule: Rule = "set",
) -> Work[SampledCounts]:
    """Deal layouts, and count them by their number of sets. Close it to stop."""
    start = Result.start(HistogramExperiment(cards, Variant(features, rule)), seed_or_new(seed))
    results = run([start], [check_trials(trials)], thread_count(threads))
    return (SampledCounts.of(result) for (result,) in results)
