"""The map of solutions as plain data: the target branches into families, and those into solutions.

However many there are, it shows only as many lines as can be read, and counts the rest.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache

import numpy as np

from puzzlelab.common import figures
from puzzlelab.common.wording import Phrase, ntr, tr
from puzzlelab.countdown.explain.ideas import heading_of
from puzzlelab.countdown.explain.ranking import Ranking
from puzzlelab.countdown.explain.techniques import TECHNIQUES, Technique, plan_of
from puzzlelab.countdown.explain.terms import Form
from puzzlelab.countdown.expression import Expression, pretty
from puzzlelab.countdown.solving.findings import Listing

FEWEST_LINES = 4


@dataclass(frozen=True)
class Root:
    """What the solutions make: the target, or the one or two values nearest to it."""

    text: str
    on_target: bool


class BranchKind(Enum):
    FAMILY = auto()
    SOLUTION = auto()
    REST = auto()
    """The solutions of an open family that there is no room for."""
    EASIER = auto()
    HARDER = auto()


@dataclass(frozen=True)
class Branch:
    kind: BranchKind
    text: str
    position: int = -1
    """Among all the lines, seen or not. A count of unseen families has none."""
    family: int | None = None
    technique: Technique | None = None
    count: int = 0
    entry: int | None = None


@lru_cache(maxsize=256)
def _heading(leader: Expression) -> Phrase:
    return heading_of(plan_of(Form.of(leader).core))


class Branches:
    def __init__(self, ranking: Ranking, listing: Listing, room: int) -> None:
        assert listing.family_sizes is not None
        assert listing.order is not None
        self._ranking, self._order, self._sizes = ranking, listing.order, listing.family_sizes
        self.room = max(room, FEWEST_LINES)
        self._families = np.flatnonzero(self._sizes)
        sizes = self._sizes[self._families]
        if (opened := listing.family) is not None:
            self._leaves = np.where(self._families == opened, sizes, 0).clip(0, max(2, room - 4))
        else:
            self._leaves = sizes if len(sizes) + sizes.sum() <= room else np.zeros_like(sizes)
        self._starts = np.r_[0, np.cumsum(self._leaves + 1)]

    @cached_property
    def root(self) -> Root:
        search = self._ranking.search
        made = search.solutions.rows["value"][: None if search.distance else 1]
        values = map(figures.integer, sorted({made.min(), made.max()}))
        return Root(tr("{values:or}", values=list(values)), not search.distance)

    def __len__(self) -> int:
        return int(self._starts[-1])

    def _place(self, position: int) -> int:
        """Among the families, of the one that a line belongs to."""
        return int(np.searchsorted(self._starts, position, "right")) - 1

    def lines_of(self, family: int) -> range:
        place = int(np.searchsorted(self._families, family))
        return range(*self._starts[place : place + 2]) if self._sizes[family] else range(0)

    def at(self, position: int) -> Branch:
        place = self._place(position)
        family, leaf = int(self._families[place]), int(position - self._starts[place])
        count = int(self._sizes[family])
        leader = int(self._ranking.family_leaders[family])
        known = position, family, TECHNIQUES[self._ranking.technique[leader]]
        if not leaf:
            return Branch(
                BranchKind.FAMILY, _heading(self._ranking.expression(leader)).shown(), *known, count
            )
        if leaf == self._leaves[place] < count:
            rest = count - leaf + 1
            text = ntr("{count:n} more, in the list", "{count:n} more, in the list", rest)
            return Branch(BranchKind.REST, text, *known, rest)
        entry = int(self._order[self._ranking.family[self._order] == family][leaf - 1])
        return Branch(
            BranchKind.SOLUTION, pretty(str(self._ranking.expression(entry))), *known, 1, entry
        )

    def _seen(self, first: int) -> range:
        """The counts of what is above and below each take a line."""
        if len(self) <= self.room:
            return range(len(self))
        first = min(max(first, 0), len(self) - self.room + 1)
        stop = first + self.room - bool(first)
        return range(first, stop if stop >= len(self) else stop - 1)

    def first_to_show(self, first: int, wanted: range = range(0)) -> int:
        """Scroll no further than it takes to bring some lines in, or at least the first of them."""
        if wanted and wanted[-1] >= self._seen(first).stop:
            first = wanted.stop - self.room + 2
        return self._seen(min(first, wanted[0]) if wanted else first).start

    def window(self, first: int) -> list[Branch]:
        seen = self._seen(first)
        lines = [self.at(position) for position in seen]
        if seen and seen.start:
            easier = self._place(seen.start - 1) + 1
            text = ntr("{count:n} easier family", "{count:n} easier families", easier)
            lines.insert(0, Branch(BranchKind.EASIER, text, count=self._count(slice(easier))))
        if seen.stop < len(self):
            place = self._place(seen.stop)
            harder = len(self._families) - place
            text = ntr("{count:n} harder family", "{count:n} harder families", harder)
            lines.append(Branch(BranchKind.HARDER, text, count=self._count(slice(place, None))))
        return lines

    def _count(self, places: slice) -> int:
        return int(self._sizes[self._families[places]].sum())
