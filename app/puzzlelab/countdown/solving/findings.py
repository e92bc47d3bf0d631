"""What a search has found so far. An *entry* is a solution's place in the order of finding."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from puzzlelab.common import figures
from puzzlelab.common.report import Report
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.common.work import Work, result_of
from puzzlelab.countdown import reports
from puzzlelab.countdown.explain.difficulty import LEVEL_NAMES
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.ranking import Ranking, rank
from puzzlelab.countdown.explain.solution import explain_solution
from puzzlelab.countdown.explain.techniques import TECHNIQUES, Technique
from puzzlelab.countdown.expression import pretty
from puzzlelab.countdown.search.chains import ChainSearch, chain, chain_text
from puzzlelab.countdown.search.solutions import Indexes, Solutions, SortKey
from puzzlelab.countdown.search.solver import Search
from puzzlelab.countdown.search.summaries import chains_summary, search_summary
from puzzlelab.countdown.solving.exports import sieved_report
from puzzlelab.countdown.solving.showing import Showing
from puzzlelab.countdown.solving.sieve import Column, Sieve, Sort

T = TypeVar("T")
Mask = NDArray[np.bool_]

_SORT_KEYS: dict[Column, SortKey] = {Column.VALUE: "value", Column.LARGEST: "largest"}


@dataclass(frozen=True)
class Row:
    cells: dict[Column, str]
    technique: Technique | None = None


@dataclass(frozen=True, eq=False)
class Listing:
    """Findings, sieved and sorted."""

    findings: "Findings"
    order: Indexes | None = None
    """With None, all of them as they were found."""
    family_sizes: Indexes | None = None
    """How many of each family would pass the sieve, were it not narrowed to one family."""
    family: int | None = None
    """The one that it is narrowed to."""

    def __len__(self) -> int:
        return len(self.findings if self.order is None else self.order)

    def entry_at(self, row: int) -> int:
        return row if self.order is None else int(self.order[row])

    def row_of(self, entry: int) -> int | None:
        if self.order is None:
            return entry if entry < len(self) else None
        return next(iter(np.flatnonzero(self.order == entry).tolist()), None)


class Findings(ABC):
    search: Search | ChainSearch
    ranking: Ranking | None = None

    @abstractmethod
    def __len__(self) -> int: ...

    @property
    @abstractmethod
    def columns(self) -> tuple[Column, ...]: ...

    @abstractmethod
    def row(self, entry: int) -> Row: ...

    @abstractmethod
    def showing(self, entry: int) -> Showing: ...

    @abstractmethod
    def summary(self, *, running: bool) -> Phrase: ...

    @abstractmethod
    def report(self, sieve: Sieve) -> Report: ...

    @abstractmethod
    def listed(self, sort: Sort, sieve: Sieve, kept: int | None) -> Work[Listing | None]:
        """None until it is done. The entry `kept` is not folded into its mirror image."""

    def ranked(self) -> Work["Findings | None"]:
        """None until it is done."""
        yield self


@dataclass(frozen=True, eq=False)
class ChainFindings(Findings):
    search: ChainSearch

    def __len__(self) -> int:
        return len(self.search.tries)

    @property
    def columns(self) -> tuple[Column, ...]:
        return Column.CHAIN, Column.TRY

    def row(self, entry: int) -> Row:
        number = figures.integer(self.search.tries[entry])
        return Row({Column.CHAIN: self.showing(entry).text, Column.TRY: number})

    def showing(self, entry: int) -> Showing:
        number = int(self.search.tries[entry])
        expression = chain(self.search.tiles, number)
        standing = phrase("Found at try {number:n}", number=number)
        return Showing(expression, pretty(chain_text(expression)), self.search.target, standing)

    def summary(self, *, running: bool) -> Phrase:
        return chains_summary(self.search, len(self), running=running)

    def report(self, sieve: Sieve) -> Report:
        return reports.chains_report(self.search.tiles, self.search.target, [self.search])

    def listed(self, sort: Sort, sieve: Sieve, kept: int | None) -> Work[Listing | None]:
        backwards = sort.descending and sort.column in self.columns
        yield Listing(self, np.arange(len(self))[::-1] if backwards else None)


@dataclass(frozen=True, eq=False)
class SolutionFindings(Findings):
    search: Search
    ranking: Ranking | None = None

    def __len__(self) -> int:
        return len(self.search.solutions)

    @property
    def columns(self) -> tuple[Column, ...]:
        value = (Column.VALUE,) if self.search.distance else ()
        return Column.RANK, Column.SOLUTION, *value, Column.TECHNIQUE, Column.TILES, Column.LARGEST

    @cached_property
    def _ranks(self) -> Indexes:
        """From 1. A mirror image, and anything not yet ranked, has 0."""
        ranks = np.zeros(len(self), np.intp)
        if self.ranking:
            ranks[self.ranking.order] = np.arange(1, len(self.ranking.order) + 1)
        return ranks

    def row(self, entry: int) -> Row:
        solution = self.search.solutions[entry]
        explained = explain_solution(solution, self.search.puzzle.target)
        cells = {
            Column.RANK: figures.integer(place) if (place := self._ranks[entry]) else "",
            Column.SOLUTION: pretty(str(explained.expression)),
            Column.VALUE: figures.exact(solution.value),
            Column.TECHNIQUE: GUIDE[explained.technique].name.shown(),
            Column.TILES: figures.integer(len(solution.tiles)),
            Column.LARGEST: figures.exact(solution.largest_step),
        }
        return Row(cells, explained.technique)

    def showing(self, entry: int) -> Showing:
        target = self.search.puzzle.target
        explained = explain_solution(self.search.solutions[entry], target)
        count = len(self.ranking.order) if self.ranking else 0
        facts = {"rank": int(self._ranks[entry]), "count": count, "family": explained.heading}
        if not facts["rank"]:
            standing = phrase("In the family {family}", **facts)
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
                "No exact solution. {distance:n} away: {solutions} in {families}. {level}.", **facts
            )
        return phrase("{solutions} in {families}. {level}.", **facts)

    def ranked(self) -> Work[Findings | None]:
        yield replace(self, ranking=(yield from _outcome(rank(self.search)))) if self else self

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
        ranking = self.ranking
        if not ranking or sort.column in (Column.TILES, *_SORT_KEYS):
            key = _SORT_KEYS.get(sort.column, "tiles")
            order = self.search.solutions.arrange(key, descending=sort.descending)
            return order[mask[order]]
        order = np.r_[ranking.order[mask[ranking.order]], np.flatnonzero(mask & ranking.mirror)]
        keys = ranking.technique if sort.column is Column.TECHNIQUE else ranking.effort
        order = order[np.argsort(keys[order], kind="stable")]
        return np.ascontiguousarray(order[:: -1 if sort.descending else 1])


def _outcome(work: Work[T | None]) -> Generator[None, None, T]:
    """Pass on the pauses of work that yields None until it is done, and return its result."""
    result = None
    for result in work:  # noqa: B007 (the last one is wanted)
        yield None
    assert result is not None
    return result
