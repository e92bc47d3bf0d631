"""A *result* is one experiment's state after some trials. It can be stored, and run on."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import starmap
from typing import Any

import numpy as np

from puzzlelab.common.errors import InputError
from puzzlelab.common.seeds import LARGEST_SEED
from puzzlelab.common.wording import phrase
from puzzlelab.setgame.simulation.checks import stored_count
from puzzlelab.setgame.simulation.counts import Counts, most_turns
from puzzlelab.setgame.simulation.experiments import Experiment, experiment_from_json
from puzzlelab.setgame.simulation.tally import GameSquares, Tally
from puzzlelab.setgame.variants import Variant

MOST_TRIALS = 10**12

CHECKPOINTS = sorted({round(10 ** (step / 30)) for step in range(12 * 30 + 1)})
"""Trial counts at which a result remembers its tallies: evenly spaced on a log axis."""


@dataclass(frozen=True)
class Result:
    """A snapshot of one experiment. `seed`, `trials`, `tallies` and `variant` are public."""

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
        """With the counts of the trials from here up to `trials`."""
        total, history = counts + self.whole_counts, self.history
        if trials == checkpoint_after(trials - 1):
            history += ((trials, self.experiment.tallies(total)),)
        return Result(self.experiment, self.seed, trials, tuple(total.tolist()), history)

    def stepped(self) -> "Result":
        """One deal on, or one turn of a game."""
        if self.turns + 1 < self.experiment.steps(self.seed, self.trials):
            return replace(self, turns=self.turns + 1)
        following = self.trials + 1
        return self.extended(following, self.experiment.count(self.seed, self.trials, following))

    def to_json(self) -> dict[str, object]:
        return {
            "experiment": self.experiment.to_json(),
            "seed": self.seed,
            "trials": self.trials,
            "turns": self.turns,
            "counts": list(self.whole_counts),
            "curve": [
                {"trials": trials, "tallies": list(map(_tally_json, tallies))}
                for trials, tallies in self.history
            ],
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Result":
        """Whatever this accepts is safe to draw and to run on."""
        experiment = experiment_from_json(stored["experiment"])
        seed = stored_count(stored["seed"], LARGEST_SEED)
        trials = stored_count(stored["trials"], MOST_TRIALS)
        turns = stored_count(stored["turns"], experiment.steps(seed, trials) - 1)
        start, counts = cls.start(experiment, seed), tuple(map(stored_count, stored["counts"]))
        if len(counts) != len(start.whole_counts):
            raise InputError(phrase("The stored counts do not fit their experiment."))
        if not experiment.adds_up(np.array(counts, np.int64), trials):
            raise InputError(phrase("The stored counts do not add up to their trials."))
        history = tuple(
            (
                stored_count(point["trials"]),
                tuple(starmap(_stored_tally, zip(point["tallies"], start.tallies, strict=True))),
            )
            for point in stored["curve"]
        )
        result = cls(experiment, seed, trials, counts, history, turns)
        if not _curve_adds_up(result):
            raise InputError(phrase("The stored curve does not lead to the stored counts."))
        return result


def checkpoint_after(trials: int) -> int:
    index = bisect_right(CHECKPOINTS, trials)
    return CHECKPOINTS[index] if index < len(CHECKPOINTS) else 2**63


def _tally_json(tally: Tally) -> dict[str, object]:
    spread = list(vars(tally.spread).values()) if tally.spread else None
    return {"size": tally.size, "sets": tally.sets, "no_sets": tally.no_sets, "spread": spread}


def _stored_tally(stored: Mapping[str, Any], blank: Tally) -> Tally:
    """The exact ratio is not stored: it comes from the experiment's own empty tally."""
    sets, no_sets = stored_count(stored["sets"]), stored_count(stored["no_sets"])
    spread = blank.spread and GameSquares(*map(stored_count, stored["spread"]))
    return Tally(blank.size, sets, no_sets, blank.exact, spread)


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
