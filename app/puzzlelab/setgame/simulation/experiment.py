"""An *experiment* says what one trial is, what it is called, and how its counts are read.

Every experiment reduces a range of trials to one flat array of counts, so results merge by adding.
Whatever differs between experiments is a method here: nothing else asks which one it has.
"""

from abc import ABC, abstractmethod
from typing import ClassVar

from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.setgame.simulation.counts import Counts
from puzzlelab.setgame.simulation.replay import Sample, shuffled_deck
from puzzlelab.setgame.simulation.tally import Tally
from puzzlelab.setgame.variants import Variant

_LOOKUPS_PER_BATCH = 2**23


def general_batch(variant: Variant, size: int, dealt: int) -> int:
    """For the general kernel, where a trial deals this many cards to a table of about this size."""
    lookups = size**2 // 2 if variant.is_superset else size
    return max(16, _LOOKUPS_PER_BATCH // (dealt * (lookups + 8)))


class Experiment(ABC):
    """Unless it says otherwise, a trial is one deal, and takes one step."""

    name: ClassVar[str]
    has_turns: ClassVar[bool] = False
    """Whether its layouts follow from one another. If so, nobody can choose their sizes."""
    variant: Variant

    @abstractmethod
    def count(self, seed: int, first: int, last: int) -> Counts:
        """Run trials `first` to `last - 1`."""

    @abstractmethod
    def tallies(self, counts: Counts) -> tuple[Tally, ...]: ...

    @abstractmethod
    def adds_up(self, counts: Counts, trials: int) -> bool:
        """Whether this many trials could have given these counts, which may be anyone's."""

    @property
    @abstractmethod
    def parameters(self) -> dict[str, object]:
        """What it is told besides its variant, as JSON."""

    @property
    @abstractmethod
    def tallied_sizes(self) -> tuple[int, ...]: ...

    def to_json(self) -> dict[str, object]:
        return {"name": self.name, **self.parameters, **self.variant.record}

    @property
    def batch(self) -> int:
        """Trials in one task: about 15 milliseconds' worth."""
        size = max(self.tallied_sizes)
        return 2**20 if self.variant.has_usual_sets else general_batch(self.variant, size, size)

    @property
    def layouts_per_trial(self) -> int:
        return 1

    @property
    def title(self) -> Phrase:
        return phrase("Fresh deal")

    @property
    def label(self) -> str:
        """Its name in a command's output."""
        return self.name

    def amount(self, count: int) -> Phrase:
        return nphrase("{count:n} deal", "{count:n} deals", count)

    def share(self, layouts: int) -> int:
        """This experiment's part in a run of several, in which each meets about as many layouts."""
        return -(-layouts // self.layouts_per_trial)

    def samples(self, seed: int, trial: int, size: int) -> tuple[Sample, ...]:
        """The layout at each step of a trial. A deal is cut to the size asked for."""
        layout = shuffled_deck(seed, trial, self.variant)[:size]
        return (Sample(layout, trial + 1, variant=self.variant),)

    def steps(self, seed: int, trial: int) -> int:
        return 1

    def count_steps(self, seed: int, trial: int, steps: int) -> Counts:
        """What the first few steps of an unfinished trial add."""
        return self.count(seed, trial, trial)

    def tallies_every_trial(self, size: int) -> bool:
        return True

    def cards_left(self, counts: Counts) -> dict[int, int]:
        """How many games ended with each number of cards."""
        return {}

    def details(self, counts: Counts, turns: int) -> dict[str, object]:
        """What a report says of it besides its tallies."""
        return {}
