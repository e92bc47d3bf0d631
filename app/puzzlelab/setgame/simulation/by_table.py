"""The chance of no set against the size of the table, in fresh deals and in play."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.setgame.facts import mean_sets
from puzzlelab.setgame.simulation.counts import Counts, SizeSums, most_turns
from puzzlelab.setgame.simulation.deals import Opening
from puzzlelab.setgame.simulation.experiment import Experiment
from puzzlelab.setgame.simulation.games import Game, check_pick
from puzzlelab.setgame.simulation.replay import Pick, Sample
from puzzlelab.setgame.simulation.tally import Tally
from puzzlelab.setgame.variants import USUAL, Variant

_TELLING_MEAN = 11
"""A table that holds more sets than this on average is too seldom without one to measure."""


class TablePoint(NamedTuple):
    size: int
    fresh: Tally
    in_play: Tally
    """The layouts of this size, in games that fill the table up to it."""


@dataclass(frozen=True)
class ByTable(Experiment):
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
    def _games(self) -> dict[int, Game]:
        return {
            size: Game(self.pick, replace(self.variant, table=size)) for size in self.tallied_sizes
        }

    @cached_property
    def _deals(self) -> Opening:
        return Opening(self.tallied_sizes, self.variant)

    def count(self, seed: int, first: int, last: int) -> Counts:
        games, each = self._games.values(), self.layouts_per_trial
        played = [game.read(game.count(seed, first, last)).by_size[0] for game in games]
        return np.concatenate([*played, self._deals.count(seed, first * each, last * each)])

    def _parts(self, counts: Counts) -> tuple[Counts, Counts]:
        deals_at = len(SizeSums._fields) * len(self._games)
        return counts[:deals_at].reshape(len(self._games), -1), counts[deals_at:]

    def tallies(self, counts: Counts) -> tuple[Tally, ...]:
        """Those in play."""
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
