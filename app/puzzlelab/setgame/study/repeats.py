"""*Repeats*: one small experiment done 100 times over, to show how much its answer varies."""

from dataclasses import dataclass, field, replace

from puzzlelab.common.work import Work
from puzzlelab.setgame.simulation.counts import pooled
from puzzlelab.setgame.simulation.experiments import Experiment
from puzzlelab.setgame.simulation.tally import Tally

REPEATS = 100
FEWEST_DEALS, MOST_DEALS = 10, 10_000


@dataclass(frozen=True)
class Repeats:
    """A hundred stretches of a seed's trials. Equality ignores how many are done."""

    experiment: Experiment
    seed: int
    size: int
    deals: int
    """The deals in one repeat. Games are played until they have met about as many layouts."""
    batch: int = 0
    """Which hundred of the seed's repeats these are."""
    tallies: tuple[Tally, ...] = field(default=(), compare=False)

    @property
    def trials(self) -> int:
        return self.experiment.share(self.deals)

    @property
    def complete(self) -> bool:
        return len(self.tallies) == REPEATS

    def work(self) -> Work["Repeats"]:
        done = self
        while not done.complete:
            first = (self.batch * REPEATS + len(done.tallies)) * self.trials
            counts = self.experiment.count(self.seed, first, first + self.trials)
            (tally,) = (t for t in self.experiment.tallies(counts) if t.size == self.size)
            done = replace(done, tallies=(*done.tallies, tally))
            yield done

    @property
    def exact(self) -> float | None:
        return self.tallies[0].exact if self.tallies else None

    @property
    def truth(self) -> float | None:
        """The true ratio or, where that is not known, the ratio of all the repeats together."""
        return pooled(self.tallies).ratio if self.exact is None else self.exact


def covers(tally: Tally, ratio: float) -> bool:
    return tally.interval is not None and tally.interval[0] <= ratio <= tally.interval[1]
