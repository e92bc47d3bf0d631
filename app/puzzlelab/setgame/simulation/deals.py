"""The experiments in which a trial is one fresh deal. Under one seed they see the same deals."""

import math
from dataclasses import dataclass

import numpy as np

from puzzlelab.common.errors import check_range
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.setgame.cards import FEWEST_CARDS
from puzzlelab.setgame.facts import most_sets_bound
from puzzlelab.setgame.simulation.checks import check_sizes
from puzzlelab.setgame.simulation.counts import Counts
from puzzlelab.setgame.simulation.exact import known_chance_of_no_set
from puzzlelab.setgame.simulation.experiment import Experiment
from puzzlelab.setgame.simulation.kernels import kernel_for
from puzzlelab.setgame.simulation.tally import Tally, odds
from puzzlelab.setgame.variants import EXTRA_CARDS, USUAL, Variant


def default_sizes(variant: Variant) -> tuple[int, ...]:
    """The table, and the table with three more cards."""
    sizes = (variant.table, variant.table + EXTRA_CARDS)
    return tuple(size for size in sizes if size <= variant.most_cards)


DEFAULT_SIZES = default_sizes(USUAL)


def _exact_ratio(size: int, variant: Variant, set_free: int = 0) -> float | None:
    """Among the layouts whose first `set_free` cards hold no set, if it is known."""
    chance, given = (known_chance_of_no_set(cards, variant) for cards in (size, set_free))
    if chance == 0 and given != 0:
        return math.inf
    return odds(chance / given) if chance and given else None


@dataclass(frozen=True)
class Opening(Experiment):
    """Shuffle, and tally the first cards. Counts are by how many were dealt before a set came."""

    sizes: tuple[int, ...] = DEFAULT_SIZES
    variant: Variant = USUAL
    name = "opening"

    def __post_init__(self) -> None:
        object.__setattr__(self, "sizes", check_sizes(self.sizes, self.variant.most_cards))

    def set_free(self, size: int) -> int:
        """How many of a layout's first cards must hold no set for it to be tallied."""
        return 0

    def count(self, seed: int, first: int, last: int) -> Counts:
        deals = np.zeros(self.variant.most_cards + 1, np.int64)
        kernel_for(self.variant, game=False).tally_deals(seed, first, last, max(self.sizes), deals)
        return deals

    def tallies(self, counts: Counts) -> tuple[Tally, ...]:
        deals = counts.tolist()
        return tuple(
            Tally(size, sum(deals[self.set_free(size) : size]), sum(deals[size:]), self.exact(size))
            for size in self.sizes
        )

    def adds_up(self, counts: Counts, trials: int) -> bool:
        deals, longest = counts.tolist(), min(max(self.sizes), self.variant.set_free_bound)
        return bool(sum(deals) == sum(deals[self.variant.set_size - 1 : longest + 1]) == trials)

    def exact(self, size: int) -> float | None:
        return _exact_ratio(size, self.variant, self.set_free(size))

    @property
    def parameters(self) -> dict[str, object]:
        return {"sizes": list(self.sizes)}

    @property
    def tallied_sizes(self) -> tuple[int, ...]:
        return self.sizes

    def tallies_every_trial(self, size: int) -> bool:
        return not self.set_free(size)


@dataclass(frozen=True)
class AfterNoSet(Opening):
    """The same deals, tallied only where the layout held no set before its last three cards."""

    name = "after-no-set"

    def set_free(self, size: int) -> int:
        return size - EXTRA_CARDS

    @property
    def title(self) -> Phrase:
        return phrase("No set, then 3 more")


@dataclass(frozen=True)
class Histogram(Experiment):
    """The same deals again. Counts are by the number of sets in the layout."""

    size: int = USUAL.table
    variant: Variant = USUAL
    name = "histogram"

    def __post_init__(self) -> None:
        name, most = phrase("The number of cards"), self.variant.most_cards
        object.__setattr__(self, "size", check_range(name, self.size, FEWEST_CARDS, most))

    def count(self, seed: int, first: int, last: int) -> Counts:
        deals = np.zeros(most_sets_bound(self.size, self.variant) + 1, np.int64)
        kernel_for(self.variant, game=False).tally_sets(seed, first, last, self.size, deals)
        return deals

    def tallies(self, counts: Counts) -> tuple[Tally, ...]:
        exact = _exact_ratio(self.size, self.variant)
        return (Tally(self.size, int(counts[1:].sum()), int(counts[0]), exact),)

    def adds_up(self, counts: Counts, trials: int) -> bool:
        return bool(sum(counts.tolist()) == trials)

    @property
    def parameters(self) -> dict[str, object]:
        return {"size": self.size}

    @property
    def tallied_sizes(self) -> tuple[int, ...]:
        return (self.size,)
