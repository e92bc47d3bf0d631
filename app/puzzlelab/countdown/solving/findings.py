"""What a search has found so far. An *entry* is a solution's place in the order of finding."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from puzzlelab.common import figures
from puzzlelab.common.report import Report
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.common.work import Work
from puzzlelab.countdown import reports
from puzzlelab.countdown.explain.ranking import Ranking
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.expression import pretty
from puzzlelab.countdown.search.chains import ChainSearch, chain, chain_text
from puzzlelab.countdown.search.rows import Indexes
from puzzlelab.countdown.search.solver import Search
from puzzlelab.countdown.search.summaries import chains_summary
from puzzlelab.countdown.solving.showing import Showing
from puzzlelab.countdown.solving.sieve import Sieve, Sort, SortColumn


@dataclass(frozen=True)
class Row:
    cells: dict[SortColumn, str]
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
    def columns(self) -> tuple[SortColumn, ...]: ...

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
    def columns(self) -> tuple[SortColumn, ...]:
        return SortColumn.CHAIN, SortColumn.TRY

    def row(self, entry: int) -> Row:
        number = figures.integer(self.search.tries[entry])
        return Row({SortColumn.CHAIN: self.showing(entry).text, SortColumn.TRY: number})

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
