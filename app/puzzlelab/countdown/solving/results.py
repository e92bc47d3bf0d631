"""What a search has found so far, as rows to sort, filter, show and export.

An *entry* is a solution's place in the order of finding.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from puzzlelab.common import figures
from puzzlelab.common.report import DataReport, Record
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.common.work import Work, awaited, result_of
from puzzlelab.countdown.explain.difficulty import LEVEL_NAMES
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.ranking import Ranking, rank
from puzzlelab.countdown.explain.solution import explain_solution
from puzzlelab.countdown.explain.techniques import TECHNIQUES, Technique
from puzzlelab.countdown.explain.weighing import scales_for, weigh
from puzzlelab.countdown.expression import pretty
from puzzlelab.countdown.search import reports
from puzzlelab.countdown.search.chains import ChainSearch, chain, chain_text
from puzzlelab.countdown.search.rows import Indexes
from puzzlelab.countdown.search.solutions import Solutions, SortKey
from puzzlelab.countdown.search.solver import Search
from puzzlelab.countdown.search.summaries import chains_summary, search_report, search_summary
from puzzlelab.countdown.solving.filters import SolutionFilter, Sort, SortColumn
from puzzlelab.countdown.solving.shown import ShownSolution


@dataclass(frozen=True)
class SolutionRow:
    cells: dict[SortColumn, str]
    technique: Technique | None = None


@dataclass(frozen=True, eq=False)
class Listing:
    """Results, filtered and sorted."""

    results: "SearchResults"
    order: Indexes | None = None
    """With None, all of them as they were found."""
    family_sizes: Indexes | None = None
    """How many of each family would pass the filter, were it not narrowed to one family."""
    family: int | None = None
    """The one that it is narrowed to."""
    family_bests: Indexes | None = None
    """By family: its easiest entry that would pass."""

    def __len__(self) -> int:
        return len(self.results if self.order is None else self.order)

    def entry_at(self, row: int) -> int:
        return row if self.order is None else int(self.order[row])

    def row_of(self, entry: int) -> int | None:
        if self.order is None:
            return entry if entry < len(self) else None
        return next(iter(np.flatnonzero(self.order == entry).tolist()), None)


class SearchResults(ABC):
    search: Search | ChainSearch
    ranking: Ranking | None = None

    @abstractmethod
    def __len__(self) -> int: ...

    @property
    @abstractmethod
    def columns(self) -> tuple[SortColumn, ...]: ...

    @abstractmethod
    def row(self, entry: int) -> SolutionRow: ...

    @abstractmethod
    def showing(self, entry: int) -> ShownSolution: ...

    @abstractmethod
    def summary(self, *, running: bool) -> Phrase: ...

    @abstractmethod
    def report(self, wanted: SolutionFilter) -> DataReport: ...

    @abstractmethod
    def listed(self, sort: Sort, wanted: SolutionFilter, kept: int | None) -> Work[Listing | None]:
        """None until it is done. The entry `kept` is not folded into its mirror image."""

    def ranked(self) -> Work["SearchResults | None"]:
        """None until it is done."""
        yield self


@dataclass(frozen=True, eq=False)
class ChainResults(SearchResults):
    search: ChainSearch

    def __len__(self) -> int:
        return len(self.search.tries)

    @property
    def columns(self) -> tuple[SortColumn, ...]:
        return SortColumn.CHAIN, SortColumn.TRY

    def row(self, entry: int) -> SolutionRow:
        number = figures.integer(self.search.tries[entry])
        return SolutionRow({SortColumn.CHAIN: self.showing(entry).text, SortColumn.TRY: number})

    def showing(self, entry: int) -> ShownSolution:
        number = int(self.search.tries[entry])
        expression = chain(self.search.tiles, number)
        standing = phrase("Found at try {number:n}", number=number)
        return ShownSolution(
            expression, pretty(chain_text(expression)), self.search.target, standing
        )

    def summary(self, *, running: bool) -> Phrase:
        return chains_summary(self.search, len(self), running=running)

    def report(self, wanted: SolutionFilter) -> DataReport:
        return reports.chains_report(self.search.tiles, self.search.target, [self.search])

    def listed(self, sort: Sort, wanted: SolutionFilter, kept: int | None) -> Work[Listing | None]:
        backwards = sort.descending and sort.column in self.columns
        yield Listing(self, np.arange(len(self))[::-1] if backwards else None)


Mask = NDArray[np.bool_]

_scales = lru_cache(maxsize=1)(scales_for)
_SORT_KEYS: dict[SortColumn, SortKey] = {SortColumn.VALUE: "value", SortColumn.LARGEST: "largest"}


@dataclass(frozen=True, eq=False)
class SolutionResults(SearchResults):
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

    def row(self, entry: int) -> SolutionRow:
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
        return SolutionRow(cells, technique)

    def showing(self, entry: int) -> ShownSolution:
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
        return ShownSolution.of(explained, target, standing)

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

    def ranked(self) -> Work[SearchResults | None]:
        if not self:
            yield self
            return
        ranking = yield from awaited(rank(self.search))
        ranks = np.zeros(len(self), np.intp)
        ranks[ranking.order] = np.arange(1, len(ranking.order) + 1)
        yield replace(self, ranking=ranking, ranks=ranks)

    def report(self, wanted: SolutionFilter) -> DataReport:
        """Mirror images stay, and so does the order of the command: simplest first."""

        def passing() -> Search:
            rows = self.search.solutions.rows[self._in_family(wanted, self._passing_now(wanted))]
            return replace(self.search, solutions=Solutions(self.search.puzzle.tiles, rows))

        return filtered_report(self.search, self.ranking, wanted, passing)

    def _passing_now(self, wanted: SolutionFilter) -> Mask:
        mask = result_of(self._passing(wanted))
        assert mask is not None
        return mask

    def _passing(self, wanted: SolutionFilter) -> Work[Mask | None]:
        """Whatever their family."""
        mask = self.search.solutions.passing(wanted.uses)
        if self.ranking and wanted.technique:
            mask &= self.ranking.technique == TECHNIQUES.index(wanted.technique)
        if self.ranking and wanted.through is not None:
            mask &= yield from awaited(self.ranking.goes_through(wanted.through))
        yield mask

    def _in_family(self, wanted: SolutionFilter, mask: Mask) -> Mask:
        if self.ranking and wanted.family is not None:
            mask = mask & (self.ranking.family == wanted.family)
        return mask

    def listed(self, sort: Sort, wanted: SolutionFilter, kept: int | None) -> Work[Listing | None]:
        if not self.ranking and sort == Sort() and not wanted.uses:
            yield Listing(self)
            return
        mask, sizes, bests = (yield from awaited(self._passing(wanted))), None, None
        if ranking := self.ranking:
            unfolded = mask & ~ranking.mirror
            sizes = np.bincount(ranking.family[unfolded], minlength=len(ranking.family_leaders))
            hardest_first = ranking.order[mask[ranking.order]][::-1]
            bests = ranking.family_leaders.copy()
            bests[ranking.family[hardest_first]] = hardest_first
            if kept is not None and kept < len(self):
                unfolded[kept] = mask[kept]
            mask = self._in_family(wanted, unfolded)
        yield Listing(self, self._sorted(sort, mask), sizes, wanted.family, bests)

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


def filtered_report(
    search: Search, ranking: Ranking | None, wanted: SolutionFilter, passing: Callable[[], Search]
) -> DataReport:
    """`passing` can be slow, so it is called only once the report is being written."""
    whole = search_report(search, wanted.uses)
    if not ranking or not replace(wanted, uses=SolutionFilter().uses):
        return whole
    leader = None if wanted.family is None else int(ranking.family_leaders[wanted.family])
    wishes = {
        "with_technique": wanted.technique,
        "goes_through": wanted.through,
        "in_family": None if leader is None else str(ranking.explained(leader).heading),
    }

    def fields() -> Iterator[tuple[str, object]]:
        yield from search_report(passing(), wanted.uses).fields()
        yield from wishes.items()

    def records() -> Iterator[Record]:
        for record in search_report(passing(), wanted.uses).records():
            yield {**record, **wishes}

    return DataReport(fields, (*whole.columns, *wishes), records)
