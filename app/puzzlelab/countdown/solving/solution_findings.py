"""The findings of the solver: solutions that can be ranked, sieved and explained."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from puzzlelab.common import figures
from puzzlelab.common.report import Report
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.common.work import Work, result_of
from puzzlelab.countdown.explain.difficulty import LEVEL_NAMES
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.ranking import Ranking, rank
from puzzlelab.countdown.explain.solution import explain_solution
from puzzlelab.countdown.explain.techniques import TECHNIQUES
from puzzlelab.countdown.explain.weighing import scales_for, weigh
from puzzlelab.countdown.expression import pretty
from puzzlelab.countdown.search.rows import Indexes
from puzzlelab.countdown.search.solutions import Solutions, SortKey
from puzzlelab.countdown.search.solver import Search
from puzzlelab.countdown.search.summaries import search_summary
from puzzlelab.countdown.solving.exports import sieved_report
from puzzlelab.countdown.solving.findings import Findings, Listing, Row
from puzzlelab.countdown.solving.showing import Showing
from puzzlelab.countdown.solving.sieve import Sieve, Sort, SortColumn

T = TypeVar("T")
Mask = NDArray[np.bool_]

_scales = lru_cache(maxsize=1)(scales_for)
_SORT_KEYS: dict[SortColumn, SortKey] = {SortColumn.VALUE: "value", SortColumn.LARGEST: "largest"}


@dataclass(frozen=True, eq=False)
class SolutionFindings(Findings):
    search: Search
    ranking: Ranking | None = None
    ranks: Indexes | None = None
    """By entry, from 1. A mirror image has 0."""

    def __len__(self) -> int:
        return len(self.search.solutions)

    @property
    def columns(self) -> tuple[SortColumn, ...]:
        value = (SortColumn.VALUE,) if self.search.distance else ()
        return (
            SortColumn.RANK,
            SortColumn.SOLUTION,
            *value,
            SortColumn.TECHNIQUE,
            SortColumn.TILES,
            SortColumn.LARGEST,
        )

    def _rank(self, entry: int) -> int:
        return 0 if self.ranks is None else int(self.ranks[entry])

    def row(self, entry: int) -> Row:
        """By the kernel, as putting a screenful of long solutions into words would be felt."""
        puzzle = self.search.puzzle
        scales = _scales(puzzle.tiles, puzzle.rules, padded=self.search.padded)
        weighed = weigh(scales, self.search.solutions.rows[entry : entry + 1])
        solution = Solutions(puzzle.tiles, weighed)[0]
        technique = TECHNIQUES[weighed["technique"][0]]
        cells = {
            SortColumn.RANK: figures.integer(place) if (place := self._rank(entry)) else "",
            SortColumn.SOLUTION: pretty(str(solution)),
            SortColumn.VALUE: figures.integer(weighed["value"][0]),
            SortColumn.TECHNIQUE: GUIDE[technique].name.shown(),
            SortColumn.TILES: figures.integer(len(solution.tiles)),
            SortColumn.LARGEST: figures.exact(solution.largest_step),
        }
        return Row(cells, technique)

    def showing(self, entry: int) -> Showing:
        target = self.search.puzzle.target
        explained = explain_solution(self.search.solutions[entry], target)
        count = len(self.ranking.order) if self.ranking else 0
        facts = {"rank": self._rank(entry), "count": count, "family": explained.heading}
        if not facts["rank"]:
            standing = phrase("In the family {family}", **facts)
        elif facts["rank"] == 1 and self.search.distance:
            standing = nphrase(
                "The only way to get this near",
                "Easiest of {count:n} this near",
                count,
            )
        elif count == 1:
            standing = phrase("The only solution") if self.search.complete else phrase("The first")
        elif facts["rank"] == 1:
            standing = phrase("The easiest of {count:n}", **facts)
        else:
            standing = phrase("Rank {rank:n} of {count:n}, in the family {family}", **facts)
        return Showing.of(explained, target, standing)

    def summary(self, *, running: bool) -> Phrase:
        if not (self.ranking and self.search.complete):
            return search_summary(self.search, running=running)
        families = len(self.ranking.family_leaders)
        facts = {
            "solutions": nphrase(
                "{count:n} solution", "{count:n} solutions", len(self.ranking.order)
            ),
            "families": nphrase("{count:n} family", "{count:n} families", families),
            "level": LEVEL_NAMES[self.ranking.level],
            "distance": self.search.distance,
        }
        if self.search.distance:
            return phrase(
                "No exact solution. The nearest is {distance:n} away: {solutions} in {families}.",
                **facts,
            )
        return phrase("{solutions} in {families}. {level}.", **facts)

    def ranked(self) -> Work[Findings | None]:
        if not self:
            yield self
            return
        ranking = yield from _outcome(rank(self.search))
        ranks = np.zeros(len(self), np.intp)
        ranks[ranking.order] = np.arange(1, len(ranking.order) + 1)
        yield replace(self, ranking=ranking, ranks=ranks)

    def report(self, sieve: Sieve) -> Report:
        """Mirror images stay, and so does the order of the command: simplest first."""

        def passing() -> Search:
            rows = self.search.solutions.rows[self._in_family(sieve, self._passing_now(sieve))]
            return replace(self.search, solutions=Solutions(self.search.puzzle.tiles, rows))

        return sieved_report(self.search, self.ranking, sieve, passing)

    def _passing_now(self, sieve: Sieve) -> Mask:
        mask = result_of(self._passing(sieve))
        assert mask is not None
        return mask

    def _passing(self, sieve: Sieve) -> Work[Mask | None]:
        """Whatever their family."""
        mask = self.search.solutions.passing(sieve.uses)
        if self.ranking and sieve.technique:
            mask &= self.ranking.technique == TECHNIQUES.index(sieve.technique)
        if self.ranking and sieve.through is not None:
            mask &= yield from _outcome(self.ranking.goes_through(sieve.through))
        yield mask

    def _in_family(self, sieve: Sieve, mask: Mask) -> Mask:
        if self.ranking and sieve.family is not None:
            mask = mask & (self.ranking.family == sieve.family)
        return mask

    def listed(self, sort: Sort, sieve: Sieve, kept: int | None) -> Work[Listing | None]:
        if not self.ranking and sort == Sort() and not sieve.uses:
            yield Listing(self)
            return
        mask, sizes = (yield from _outcome(self._passing(sieve))), None
        if ranking := self.ranking:
            unfolded = mask & ~ranking.mirror
            sizes = np.bincount(ranking.family[unfolded], minlength=len(ranking.family_leaders))
            if kept is not None and kept < len(self):
                unfolded[kept] = mask[kept]
            mask = self._in_family(sieve, unfolded)
        yield Listing(self, self._sorted(sort, mask), sizes, sieve.family)

    def _sorted(self, sort: Sort, mask: Mask) -> Indexes:
        """Ties go easiest first, or simplest first until that is known."""
        solutions = self.search.solutions
        if not (ranking := self.ranking):
            key = _SORT_KEYS.get(sort.column, "tiles")
            order = solutions.arrange(key, descending=sort.descending)
            return order[mask[order]]
        kept = np.flatnonzero(mask & ranking.mirror)
        order = np.concatenate([ranking.order[mask[ranking.order]], kept])
        keys: NDArray[np.number]
        match sort.column:
            case SortColumn.LARGEST:
                keys = ranking.largest[order]
            case SortColumn.VALUE | SortColumn.TILES | SortColumn.TECHNIQUE:
                keys = ranking.weighed[sort.column.value][order].astype(np.int64)
            case _:
                keys = ranking.weighed["effort"][order]
                order = order[np.argsort(keys, kind="stable")]
                return order[::-1].copy() if sort.descending else order
        return order[np.argsort(-keys if sort.descending else keys, kind="stable")]


def _outcome(work: Work[T | None]) -> Generator[None, None, T]:
    """Pass on the pauses of work that yields None until it is done, and return its result."""
    result = None
    with closing(work):
        for result in work:  # noqa: B007 (the last one is wanted)
            yield None
    assert result is not None
    return result
