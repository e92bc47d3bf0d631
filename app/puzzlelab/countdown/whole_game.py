"""The whole game: how contestants and a perfect solver fare, and the *advice* that follows.

A census gives the perfect solver's chances exactly. A *sample* of real draws gives contestants'.
Both are over every draw, so a round that cannot be solved counts as missed.
"""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlelab.common import figures
from puzzlelab.common._kernel import Stop
from puzzlelab.common.pool import Pool
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.common.work import Work
from puzzlelab.countdown.explain.difficulty import HANDICAPS, chance_at
from puzzlelab.countdown.explain.tables import TELEVISION_TILES, Tables
from puzzlelab.countdown.notation import parse_numbers
from puzzlelab.countdown.puzzle import (
    LARGE_TILES,
    ROUND_TARGETS,
    ROUND_TILES,
    SMALL_TILES,
    TELEVISION,
    Tiles,
)
from puzzlelab.countdown.search.census import LARGE_COUNTS, Census, check_large, take_census

SPECIAL_TILES = (12, 37, 62, 87)
HARDEST_TARGETS = 10
LISTED_SELECTIONS = 30
SAMPLE_SIZES = (10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 400, 500, 700, *range(1000, 6001, 500))
"""The rounds of each pick after which there is an estimate. The last is good to a point."""
_ENOUGH = 500
"""With fewer rounds, a lead comes and goes."""
_SEED = 1
"""Always the same, so that the view always gives the same figures."""


class CensusPage(StrEnum):
    LARGE = "large"
    TARGETS = "targets"
    HARDEST = "hardest"
    SELECTIONS = "selections"


class RankingEnd(StrEnum):
    WORST = "worst"
    BEST = "best"


def parse_large(text: str) -> Tiles:
    return check_large(parse_numbers(text))


class Estimate(NamedTuple):
    """How often a pair of contestants gets a round, by its number of large tiles."""

    rounds: int
    """Of each number."""
    chances: list[float]
    margins: list[float]
    """Half the width of each chance's 95% range."""

    @property
    def decisive(self) -> bool:
        """Whether the best chance's range is clear of all the others."""
        *others, (best, margin) = sorted(zip(self.chances, self.margins, strict=True))
        clear = all(chance + reach < best - margin for chance, reach in others)
        return clear and self.rounds >= _ENOUGH


Sample = tuple[Estimate, ...]
"""The estimates so far, as they settled."""


def draw_rounds(dice: np.random.Generator, large: int, count: int) -> list[tuple[Tiles, int]]:
    piles = (LARGE_TILES, large), (SMALL_TILES, ROUND_TILES - large)
    tiles = [dice.permuted(np.tile(pile, (count, 1)), axis=1)[:, :taken] for pile, taken in piles]
    targets = dice.integers(ROUND_TARGETS.start, ROUND_TARGETS.stop, count)
    return list(zip(map(tuple, np.hstack(tiles).tolist()), targets.tolist(), strict=True))


def _chances(
    tables: Tables, rounds: list[tuple[Tiles, int]], large: int, stop: Stop
) -> NDArray[np.float64]:
    """In no particular order."""
    # Neighbouring groups have most of their tables in common, which stay in the cache.
    found = sorted((tables.groups.find(tiles), target) for tiles, target in rounds)
    groups, targets = zip(*found, strict=True)
    solved = tables.appraise(groups, targets, 0, stop)
    exact = solved.easiest["value"] == np.take(targets, solved.places)
    chances = np.zeros(len(rounds))
    difficulties = solved.difficulty[exact] + HANDICAPS[large]
    chances[solved.places[exact]] = list(map(chance_at, difficulties.tolist()))
    return chances


def take_sample(seed: int = _SEED, threads: int | None = None) -> Work[Sample]:
    """Draw television rounds with each number of large tiles, and average their chances."""
    tables, dice = Tables(TELEVISION_TILES, TELEVISION), np.random.default_rng(seed)

    def tasks() -> Iterator[Callable[[], NDArray[np.float64]]]:
        for count in np.diff(SAMPLE_SIZES, prepend=0).tolist():
            for large in LARGE_COUNTS:
                yield partial(_chances, tables, draw_rounds(dice, large, count), large, pool.stop)

    sample: Sample = ()
    chances, picks = np.zeros((len(LARGE_COUNTS), 0)), []
    with Pool(threads) as pool:
        for pick in pool.results(tasks()):
            if pick is not None:
                picks.append(pick)
            if len(picks) == len(LARGE_COUNTS):
                chances, picks = np.hstack([chances, picks]), []
                rounds = chances.shape[1]
                margins = 1.96 * chances.std(axis=1, ddof=1) / rounds**0.5
                sample += (Estimate(rounds, chances.mean(axis=1).tolist(), margins.tolist()),)
            yield sample


def played_on_television(large: Tiles) -> bool:
    """With other large tiles there is no record of how contestants do."""
    return set(large) == set(LARGE_TILES)


def count_and_sample(large: Tiles) -> Work[tuple[Census, Sample]]:
    with closing(take_census(large)) as counting:
        for census in counting:
            yield census, ()
    if played_on_television(large):
        with closing(take_sample()) as sampling:
            for sample in sampling:
                yield census, sample


def best_pick(chances: list[float]) -> int:
    return chances.index(max(chances))


def whole_percent(chance: float) -> str:
    """As many digits as a sample justifies."""
    return figures.round_percent(round(chance, 2))


class Advice(NamedTuple):
    pick: int
    reason: Phrase

    @property
    def headline(self) -> Phrase:
        return nphrase("Pick {count:n} large", "Pick {count:n} large", self.pick)


@dataclass
class WholeGame:
    census: Census = field(default_factory=lambda: Census.empty(LARGE_TILES))
    sample: Sample = ()
    page: CensusPage = CensusPage.LARGE
    end: RankingEnd = RankingEnd.WORST
    among: int | None = None
    """The number of large tiles in the selections that are listed; None for any."""

    @property
    def for_contestants(self) -> bool:
        return played_on_television(self.census.large)

    @property
    def contestants(self) -> list[float]:
        """Their chances by number of large tiles, as estimated so far."""
        return self.sample[-1].chances if self.sample else []

    @property
    def solver(self) -> list[float]:
        """A perfect solver's, once the census ends: its first selections are no fair sample."""
        return self.census.chance_by_large if self.census.finished else []

    @property
    def advice(self) -> Advice | None:
        """None until one pick is clearly the best."""
        solver = self.solver
        if solver and not self.for_contestants:
            reason = phrase(
                "That is for a perfect solver, who gets {chance}.\n"
                "We have no figures for people with these tiles.",
                chance=figures.percent(max(solver)),
            )
            return Advice(best_pick(solver), reason)
        if solver and self.sample and self.sample[-1].decisive:
            reason = phrase(
                "Contestants get {chance} of those rounds.\n"
                "A perfect solver does best with {best:n} large.",
                chance=whole_percent(max(self.contestants)),
                best=best_pick(solver),
            )
            return Advice(best_pick(self.contestants), reason)
        return None

    @property
    def extent(self) -> Phrase:
        """What the chances are taken over."""
        if self.sample:
            return phrase(
                "Of all draws, even those that cannot be solved. Contestants are a model of "
                "television pairs, on {rounds:n} rounds of each pick.",
                rounds=self.sample[-1].rounds,
            )
        return phrase(
            "{selections:n} selections × {targets:n} targets = {rounds:n} rounds",
            selections=self.census.selections,
            targets=len(ROUND_TARGETS),
            rounds=self.census.selections * len(ROUND_TARGETS),
        )

    @property
    def listed(self) -> list[tuple[Tiles, int]]:
        """Selections from the chosen end of the ranking, and how many targets each reaches."""
        ranking = self.census.ranking(self.among)
        chosen = (ranking if self.end is RankingEnd.WORST else ranking[::-1])[:LISTED_SELECTIONS]
        return [(self.census.tiles(each), int(self.census.reached[each])) for each in chosen]

    @property
    def hardest(self) -> list[tuple[int, int]]:
        """Targets, each with the number of selections that reach it."""
        return self.census.hardest_targets(HARDEST_TARGETS)

    def target_at(self, x: float) -> int:
        """On the present page's plot."""
        return self.hardest[round(x)][0] if self.page is CensusPage.HARDEST else round(x)
