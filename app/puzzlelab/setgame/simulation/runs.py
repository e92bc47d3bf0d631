"""Runs experiments: at full speed, slowly enough to watch, or for a Python program."""

import heapq
import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count

import numpy as np

from puzzlelab.common.errors import check_range
from puzzlelab.common.pool import Pool, thread_count
from puzzlelab.common.seeds import seed_or_new
from puzzlelab.common.wording import phrase
from puzzlelab.common.work import HEARTBEAT, Work
from puzzlelab.setgame.cards import USUAL_FEATURES
from puzzlelab.setgame.simulation.checks import check_sizes
from puzzlelab.setgame.simulation.counts import Counts
from puzzlelab.setgame.simulation.experiments import (
    DEFAULT_SIZES,
    Histogram,
    experiment_named,
)
from puzzlelab.setgame.simulation.replay import Pick
from puzzlelab.setgame.simulation.result import MOST_TRIALS as MOST_TRIALS
from puzzlelab.setgame.simulation.result import Result as Result
from puzzlelab.setgame.simulation.result import checkpoint_after
from puzzlelab.setgame.variants import USUAL, Rule, Variant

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
    start = Result.start(Histogram(cards, Variant(features, rule)), seed_or_new(seed))
    results = run([start], [check_trials(trials)], thread_count(threads))
    return (SampledCounts.of(result) for (result,) in results)
