"""The experiments: what one trial is, what it is called, and how its counts are read.

Every experiment reduces a range of trials to one flat array of counts, so results merge by adding.
Whatever differs between experiments is a method here: nothing else asks which one it has.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from puzzlelab.common.errors import check_range
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.setgame.cards import FEWEST_CARDS, MOST_CARDS
from puzzlelab.setgame.facts import chance_of_no_set
from puzzlelab.setgame.simulation.checks import check_sizes, one_of
from puzzlelab.setgame.simulation.counts import GAME_SIZES, Counts, GameCounts
from puzzlelab.setgame.simulation.kernels import trials
from puzzlelab.setgame.simulation.replay import (
    OPENING_SIZE,
    PICKS,
    Pick,
    Sample,
    replayed,
    shuffled_deck,
)
from puzzlelab.setgame.simulation.tally import Tally, odds

DEFAULT_SIZES = (12, 15)
LAYOUTS_PER_GAME = 25


class Experiment(ABC):
    """Unless it says otherwise, a trial is one deal, and takes one step."""

    name: ClassVar[str]
    batch: ClassVar[int] = 2**20
    """Trials in one task: about 15 milliseconds' worth."""
    layouts_per_trial: ClassVar[int] = 1
    has_turns: ClassVar[bool] = False
    """Whether its layouts follow from one another. If so, nobody can choose their sizes."""

    @abstractmethod
    def count(self, seed: int, first: int, last: int) -> Counts:
        """Run trials `first` to `last - 1`."""

    @abstractmethod
    def tallies(self, counts: Counts) -> tuple[Tally, ...]: ...

    @abstractmethod
    def to_json(self) -> dict[str, object]: ...

    @property
    @abstractmethod
    def tallied_sizes(self) -> tuple[int, ...]: ...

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
        return (Sample(shuffled_deck(seed, trial)[:size], trial + 1),)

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


@dataclass(frozen=True)
class Opening(Experiment):
    """Shuffle, and tally the first cards. Counts are by how many were dealt before a set came."""

    sizes: tuple[int, ...] = DEFAULT_SIZES
    name = "opening"

    def __post_init__(self) -> None:
        object.__setattr__(self, "sizes", check_sizes(self.sizes))

    def set_free(self, size: int) -> int:
        """How many of a layout's first cards must hold no set for it to be tallied."""
        return 0

    def count(self, seed: int, first: int, last: int) -> Counts:
        deals = np.zeros(MOST_CARDS + 1, np.int64)
        trials.tally_deals(seed, first, last, max(self.sizes), deals)
        return deals

    def tallies(self, counts: Counts) -> tuple[Tally, ...]:
        deals = counts.tolist()
        return tuple(
            Tally(size, sum(deals[self.set_free(size) : size]), sum(deals[size:]), self.exact(size))
            for size in self.sizes
        )

    def exact(self, size: int) -> float:
        return odds(chance_of_no_set(size) / chance_of_no_set(self.set_free(size)))

    def to_json(self) -> dict[str, object]:
        return {"name": self.name, "sizes": list(self.sizes)}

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
        return size - 3

    @property
    def title(self) -> Phrase:
        return phrase("No set, then 3 more")


@dataclass(frozen=True)
class Histogram(Experiment):
    """The same deals again. Counts are by the number of sets in the layout."""

    size: int = OPENING_SIZE
    name = "histogram"

    def __post_init__(self) -> None:
        size = check_range(phrase("The number of cards"), self.size, FEWEST_CARDS, MOST_CARDS)
        object.__setattr__(self, "size", size)

    def count(self, seed: int, first: int, last: int) -> Counts:
        deals = np.zeros(most_sets_bound(self.size) + 1, np.int64)
        trials.tally_sets(seed, first, last, self.size, deals)
        return deals

    def tallies(self, counts: Counts) -> tuple[Tally, ...]:
        exact = odds(chance_of_no_set(self.size))
        return (Tally(self.size, int(counts[1:].sum()), int(counts[0]), exact),)

    def to_json(self) -> dict[str, object]:
        return {"name": self.name, "size": self.size}

    @property
    def tallied_sizes(self) -> tuple[int, ...]:
        return (self.size,)


@dataclass(frozen=True)
class Game(Experiment):
    """Play a whole game, and tally each layout met while the deck has cards. A step is a turn."""

    pick: Pick = "first"
    name = "game"
    batch = 2**15
    layouts_per_trial = LAYOUTS_PER_GAME
    has_turns = True

    def __post_init__(self) -> None:
        pick = one_of(phrase("The pick rule"), self.pick, PICKS)
        object.__setattr__(self, "pick", pick)

    def count(self, seed: int, first: int, last: int) -> Counts:
        counts = GameCounts()
        trials.tally_games(
            seed, first, last, self.pick == "random", counts.by_size, counts.by_turn, counts.endings
        )
        return counts.flat

    def tallies(self, counts: Counts) -> tuple[Tally, ...]:
        return tuple(map(GameCounts(counts).tally, GAME_SIZES))

    def to_json(self) -> dict[str, object]:
        return {"name": self.name, "pick": self.pick}

    @property
    def tallied_sizes(self) -> tuple[int, ...]:
        return GAME_SIZES

    @property
    def title(self) -> Phrase:
        return phrase("During a game") if self.pick == "first" else phrase("Game, random choice")

    @property
    def label(self) -> str:
        return f"{self.name}, {self.pick} pick"

    def amount(self, count: int) -> Phrase:
        return nphrase("{count:n} game", "{count:n} games", count)

    def samples(self, seed: int, trial: int, size: int) -> tuple[Sample, ...]:
        turns = enumerate(replayed(seed, trial, self.pick), 1)
        return tuple(Sample(t.layout, trial + 1, turn, t.taken, t.deck_left) for turn, t in turns)

    def steps(self, seed: int, trial: int) -> int:
        return len(replayed(seed, trial, self.pick))

    def count_steps(self, seed: int, trial: int, steps: int) -> Counts:
        counts = GameCounts()
        counts.add_turns(replayed(seed, trial, self.pick)[:steps])
        return counts.flat

    def cards_left(self, counts: Counts) -> dict[int, int]:
        return GameCounts(counts).cards_left

    def details(self, counts: Counts, turns: int) -> dict[str, object]:
        endings = {str(left): games for left, games in self.cards_left(counts).items()}
        return {"pick": self.pick, "extra_turns": turns, "cards_left": endings}


EXPERIMENT_NAMES = (Opening.name, Game.name, AfterNoSet.name)


def experiment_named(name: str, sizes: Iterable[int] | int, pick: Pick) -> Experiment:
    in_order = check_sizes(sizes)
    named = {each.name: each for each in (Opening(in_order), Game(pick), AfterNoSet(in_order))}
    return named[one_of(phrase("The experiment"), name, EXPERIMENT_NAMES)]


def experiment_from_json(stored: Mapping[str, Any]) -> Experiment:
    if stored["name"] == Histogram.name:
        return Histogram(stored["size"])
    sizes, pick = stored.get("sizes", DEFAULT_SIZES), stored.get("pick", "first")
    return experiment_named(stored["name"], sizes, pick)


def most_sets_bound(size: int) -> int:
    """A card's sets share no other card, so it is in at most (size - 1) // 2 of them."""
    return size * ((size - 1) // 2) // 3
