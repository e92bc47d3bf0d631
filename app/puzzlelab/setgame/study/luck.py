"""Whether a count of deals with no set is what luck would give."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from puzzlelab.common import figures
from puzzlelab.common.wording import Phrase, ntr, phrase, tr
from puzzlelab.setgame.simulation.tally import Tally

_TAIL = 0.025


@lru_cache(maxsize=4)
def usual_counts(deals: int, chance: float) -> range:
    """The binomial's middle: luck gives fewer, or more, at most one time in 40 each."""
    mean = deals * chance
    if chance in (0, 1):
        return range(round(mean), round(mean) + 1)
    reach = 8 * math.sqrt(mean * (1 - chance)) + 8
    counts = np.arange(max(0, math.floor(mean - reach)), min(deals, math.ceil(mean + reach)) + 1)
    steps = np.log((deals - counts[:-1]) / counts[1:] * chance / (1 - chance))
    logs = np.r_[0, steps.cumsum()]
    below = np.exp(logs - logs.max()).cumsum()
    low, high = counts[np.searchsorted(below / below[-1], [_TAIL, 1 - _TAIL])]
    return range(low, high + 1)


@dataclass(frozen=True)
class Luck:
    tally: Tally
    chance: float
    """The true chance of no set."""

    @property
    def expected(self) -> range:
        return usual_counts(self.tally.layouts, self.chance)

    @property
    def finding(self) -> Phrase:
        if self.tally.no_sets in self.expected:
            return phrase("Our class's count is what luck would give.")
        if self.tally.no_sets < self.expected.start:
            return phrase("Our class's count is lower than luck would usually give.")
        return phrase("Our class's count is higher than luck would usually give.")

    @property
    def verdict(self) -> str:
        """The finding, the counts to expect, and what may have gone wrong."""
        low, high, deals = self.expected[0], self.expected[-1], self.tally.layouts
        counts = (
            tr("{low:n} to {high:n}", low=low, high=high) if low < high else figures.integer(low)
        )
        said = [
            self.finding.shown(),
            ntr(
                "Of {count:n} fresh deal, expect {counts} with no set.",
                "Of {count:n} fresh deals, expect {counts} with no set.",
                deals,
                counts=counts,
            ),
        ]
        if self.tally.no_sets > high:
            said.append(tr("Might some sets have been missed?"))
        elif self.tally.no_sets < low:
            said.append(tr("Was every set a real one, and the deck well shuffled?"))
        return " ".join(said)
