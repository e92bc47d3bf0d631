"""An *experiment* says what one trial is, what it is called, and how its counts are read.

Every experiment reduces a range of trials to one flat array of counts, so results merge by adding.
Whatever differs between experiments is a method here: nothing else asks which one it has.
Under one seed, the experiments that deal fresh cards all see the same deals.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from puzzlelab.common.errors import InputError, check_range, one_of
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.setgame.cards import FEWEST_CARDS, MOST_CARDS
from puzzlelab.setgame.facts import mean_sets, most_sets_bound
from puzzlelab.setgame.simulation.counts import Counts, GameCounts, SizeSums, game_sizes, most_turns
from puzzlelab.setgame.simulation.exact import known_chance_of_no_set
from puzzlelab.setgame.simulation.kernels import kernel_for
from puzzlelab.setgame.simulation.replay import PICKS, Pick, Sample, Turn, replayed, shuffled_deck
from puzzlelab.setgame.simulation.tally import Tally, odds
from puzzlelab.setgame.variants import EXTRA_CARDS, USUAL, Variant


def check_sizes(sizes: Any, most: int = MOST_CARDS) -> tuple[int, ...]:
    """One layout size or several, as Python's own integers in rising order."""
    try:
        several = [sizes] if isinstance(sizes, str | bytes) else iter(sizes)
    except TypeError:
        several = [sizes]
    name = phrase("A layout size")
    if checked := {check_range(name, size, FEWEST_CARDS, most) for size in several}:
        return tuple(sorted(checked))
    raise InputError(phrase("Give at least one layout size, such as 12."))


_LOOKUPS_PER_BATCH = 2**23


def general_batch(variant: Variant, size: int, dealt: int) -> int:
    """Trials in one task of the general kernel, if each deals `dealt` cards to such a table."""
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


def default_sizes(variant: Variant) -> tuple[int, ...]:
    """The table, and the table with three more cards."""
    sizes = (variant.table, variant.table + EXTRA_CARDS)
    return tuple(size for size in sizes if size <= variant.most_cards)


DEFAULT_SIZES = default_sizes(USUAL)


@cache
def _exact_ratio(size: int, variant: Variant, set_free: int = 0) -> float | None:
    """The ratio among layouts whose first `set_free` cards hold no set, if it is known."""
    chance, given = (known_chance_of_no_set(cards, variant) for cards in (size, set_free))
    if chance == 0 and given != 0:
        return math.inf
    return odds(chance / given) if chance and given else None


@dataclass(frozen=True)
class DealExperiment(Experiment):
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
class AfterNoSetExperiment(DealExperiment):
    """Fresh deals, tallied only where the layout held no set before its last three cards."""

    name = "after-no-set"

    def set_free(self, size: int) -> int:
        return size - EXTRA_CARDS

    @property
    def title(self) -> Phrase:
        return phrase("No set, then 3 more")


@dataclass(frozen=True)
class HistogramExperiment(Experiment):
    """Fresh deals, counted by the number of sets in the layout."""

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


LAYOUTS_PER_GAME = 25
"""A rough mean, with the usual deck."""


def check_pick(pick: Pick) -> str:
    return one_of(phrase("The pick rule"), pick, PICKS)


@dataclass(frozen=True)
class GameExperiment(Experiment):
    """Play a whole game, and tally each layout met while the deck has cards. A step is a turn."""

    pick: Pick = "first"
    variant: Variant = USUAL
    name = "game"
    has_turns = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "pick", check_pick(self.pick))

    def read(self, counts: Counts | None = None) -> GameCounts:
        """Its counts with names for their parts, or new ones that are empty."""
        return GameCounts(counts, self.variant)

    def count(self, seed: int, first: int, last: int) -> Counts:
        counts = self.read()
        kernel_for(self.variant, game=True).tally_games(
            seed, first, last, self.pick == "random", counts.by_size, counts.by_turn, counts.endings
        )
        return counts.flat

    def tallies(self, counts: Counts) -> tuple[Tally, ...]:
        return tuple(map(self.read(counts).tally, self.tallied_sizes))

    def adds_up(self, counts: Counts, trials: int) -> bool:
        return self.read(counts).add_up(trials)

    @property
    def parameters(self) -> dict[str, object]:
        return {"pick": self.pick}

    @property
    def tallied_sizes(self) -> tuple[int, ...]:
        return game_sizes(self.variant)

    @property
    def batch(self) -> int:
        variant = self.variant
        size = max(variant.table, variant.usual_table)
        return 2**15 if variant == USUAL else general_batch(variant, size, 2 * len(variant.deck))

    @property
    def layouts_per_trial(self) -> int:
        return LAYOUTS_PER_GAME * len(self.variant.deck) // len(USUAL.deck)

    @property
    def title(self) -> Phrase:
        return phrase("During a game") if self.pick == "first" else phrase("Game, random choice")

    @property
    def label(self) -> str:
        return f"{self.name}, {self.pick} pick"

    def amount(self, count: int) -> Phrase:
        return nphrase("{count:n} game", "{count:n} games", count)

    def _turns(self, seed: int, trial: int) -> tuple[Turn, ...]:
        return replayed(seed, trial, self.pick, self.variant)

    def samples(self, seed: int, trial: int, size: int) -> tuple[Sample, ...]:
        return tuple(
            Sample(turn.layout, trial + 1, number, turn.taken, turn.deck_left, self.variant)
            for number, turn in enumerate(self._turns(seed, trial), 1)
        )

    def steps(self, seed: int, trial: int) -> int:
        return len(self._turns(seed, trial))

    def count_steps(self, seed: int, trial: int, steps: int) -> Counts:
        counts = self.read()
        counts.add_turns(self._turns(seed, trial)[:steps])
        return counts.flat

    def cards_left(self, counts: Counts) -> dict[int, int]:
        return self.read(counts).cards_left

    def details(self, counts: Counts, turns: int) -> dict[str, object]:
        endings = {str(left): games for left, games in self.cards_left(counts).items()}
        return {"pick": self.pick, "extra_turns": turns, "cards_left": endings}


_TELLING_MEAN = 11
"""A table that holds more sets than this on average is too seldom without one to measure."""


class TablePoint(NamedTuple):
    size: int
    fresh: Tally
    in_play: Tally
    """The layouts of this size, in games that fill the table up to it."""


@dataclass(frozen=True)
class TableSizeExperiment(Experiment):
    """A trial is one game at each table size, and about as many fresh deals as they meet layouts.

    Its counts are a `SizeSums` for each size, and then those of the deals.
    """

    pick: Pick = "first"
    variant: Variant = USUAL
    name = "by-table"

    def __post_init__(self) -> None:
        object.__setattr__(self, "pick", check_pick(self.pick))

    @cached_property
    def tallied_sizes(self) -> tuple[int, ...]:
        variant = self.variant
        return tuple(
            size
            for size in variant.table_sizes
            if size == variant.table
            or (size <= variant.set_free_bound and mean_sets(size, variant) <= _TELLING_MEAN)
        )

    @cached_property
    def _games(self) -> dict[int, GameExperiment]:
        return {
            size: GameExperiment(self.pick, replace(self.variant, table=size))
            for size in self.tallied_sizes
        }

    @cached_property
    def _deals(self) -> DealExperiment:
        return DealExperiment(self.tallied_sizes, self.variant)

    def count(self, seed: int, first: int, last: int) -> Counts:
        games, each = self._games.values(), self.layouts_per_trial
        played = [game.read(game.count(seed, first, last)).by_size[0] for game in games]
        return np.concatenate([*played, self._deals.count(seed, first * each, last * each)])

    def _parts(self, counts: Counts) -> tuple[Counts, Counts]:
        deals_at = len(SizeSums._fields) * len(self._games)
        return counts[:deals_at].reshape(len(self._games), -1), counts[deals_at:]

    def tallies(self, counts: Counts) -> tuple[Tally, ...]:
        """The tallies of the layouts met in play."""
        played, dealt = self._parts(counts)
        games = int(dealt.sum()) // self.layouts_per_trial
        rows = zip(self.tallied_sizes, played, strict=True)
        return tuple(SizeSums.of(sums).tally(size, games) for size, sums in rows)

    def points(self, counts: Counts) -> list[TablePoint]:
        fresh = self._deals.tallies(self._parts(counts)[1])
        return list(map(TablePoint, self.tallied_sizes, fresh, self.tallies(counts)))

    def adds_up(self, counts: Counts, trials: int) -> bool:
        return self._deals.adds_up(self._parts(counts)[1], trials * self.layouts_per_trial) and all(
            tally.fits(trials, most_turns(self._games[tally.size].variant))
            for tally in self.tallies(counts)
        )

    @property
    def parameters(self) -> dict[str, object]:
        return {"pick": self.pick}

    @property
    def batch(self) -> int:
        return max(4, min(game.batch for game in self._games.values()) // len(self._games))

    @cached_property
    def layouts_per_trial(self) -> int:
        return sum(game.layouts_per_trial for game in self._games.values())

    @property
    def title(self) -> Phrase:
        return phrase("Games at each table size")

    @property
    def label(self) -> str:
        return f"{self.name}, {self.pick} pick"

    def amount(self, count: int) -> Phrase:
        return nphrase("{count:n} game at each size", "{count:n} games at each size", count)

    def samples(self, seed: int, trial: int, size: int) -> tuple[Sample, ...]:
        """The opening of its game at this table size, or else at the variant's own."""
        game = self._games.get(size, self._games[self.variant.table])
        return game.samples(seed, trial, size)[:1]

    def details(self, counts: Counts, turns: int) -> dict[str, object]:
        return self.parameters


EXPERIMENT_NAMES = (DealExperiment.name, GameExperiment.name, AfterNoSetExperiment.name)


def experiment_named(
    name: str, sizes: Iterable[int] | int | None, pick: Pick, variant: Variant = USUAL
) -> Experiment:
    """With no sizes given, it has the variant's default ones."""
    in_order = default_sizes(variant) if sizes is None else check_sizes(sizes, variant.most_cards)
    offered = (
        DealExperiment(in_order, variant),
        GameExperiment(pick, variant),
        AfterNoSetExperiment(in_order, variant),
    )
    named = {each.name: each for each in offered}
    return named[one_of(phrase("The experiment"), name, EXPERIMENT_NAMES)]
