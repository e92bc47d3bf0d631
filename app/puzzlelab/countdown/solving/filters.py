"""Which solutions are listed, and in what order."""

from dataclasses import dataclass, field
from enum import StrEnum

from puzzlelab.common.wording import phrase
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.search.solutions import Filter


class SortColumn(StrEnum):
    RANK = "rank"
    SOLUTION = "solution"
    VALUE = "value"
    TECHNIQUE = "technique"
    TILES = "tiles"
    LARGEST = "largest"
    CHAIN = "chain"
    TRY = "try"


COLUMN_TITLES = {
    SortColumn.RANK: phrase("Rank"),
    SortColumn.SOLUTION: phrase("Solution"),
    SortColumn.VALUE: phrase("Makes"),
    SortColumn.TECHNIQUE: phrase("Technique"),
    SortColumn.TILES: phrase("Tiles"),
    SortColumn.LARGEST: phrase("Largest step"),
    SortColumn.CHAIN: phrase("Chain"),
    SortColumn.TRY: phrase("Try"),
}


@dataclass(frozen=True)
class Sort:
    column: SortColumn = SortColumn.RANK
    descending: bool = False

    def by(self, column: SortColumn) -> "Sort":
        """The same column again turns the order round."""
        return Sort(column, column is self.column and not self.descending)


@dataclass(frozen=True)
class SolutionFilter:
    """All that a solution must meet to be listed. All but `uses` wait for the ranking."""

    uses: Filter = field(default_factory=Filter)
    technique: Technique | None = None
    through: int | None = None
    """A number that one of its steps gives."""
    family: int | None = None

    def __bool__(self) -> bool:
        return self != SolutionFilter()

    @property
    def is_a_family(self) -> bool:
        """And nothing else."""
        return self.family is not None and self == SolutionFilter(family=self.family)
