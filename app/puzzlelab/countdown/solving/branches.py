"""The map of solutions as plain data: the target branches into families, and those into solutions.

Families that more people take come first. If there are too many solutions to show, those that
matter each show their best, and the others are folded into one line.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from puzzlelab.common import figures
from puzzlelab.common.wording import Phrase, ntr, tr
from puzzlelab.countdown.explain.phrases import heading_of
from puzzlelab.countdown.explain.ranking import Ranking
from puzzlelab.countdown.explain.techniques import TECHNIQUES, Technique, plan_of
from puzzlelab.countdown.explain.terms import Form
from puzzlelab.countdown.expression import Expression, pretty
from puzzlelab.countdown.search.rows import Indexes
from puzzlelab.countdown.solving.results import Listing

FEWEST_LINES = 4
_NOTABLE_SHARE = 0.05
_FEWEST_FAMILIES = 3


@dataclass(frozen=True)
class TreeRoot:
    """What the solutions make: the target, or the one or two values nearest to it."""

    text: str
    on_target: bool


class BranchKind(Enum):
    FAMILY = auto()
    SOLUTION = auto()
    REST = auto()
    """The solutions of an open family that there is no room for."""
    FOLD = auto()
    """Stands for the rare families, or folds them away again."""
    ABOVE = auto()
    """The families that are scrolled out of view, as is BELOW."""
    BELOW = auto()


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
    share: float = 0
    """Of the people who solve the round."""

    @property
    def percent(self) -> str:
        if self.share < 0.005:
            return f"<{figures.round_percent(0.01)}"
        return figures.round_percent(round(self.share, 2))


@lru_cache(maxsize=256)
def _heading(leader: Expression) -> Phrase:
    return heading_of(plan_of(Form.of(leader).core))


def _rarer(count: int) -> str:
    return ntr("{count:n} rarer family", "{count:n} rarer families", count)


class Branches:
    def __init__(
        self, ranking: Ranking, listing: Listing, room: int, on_show: int | None, *, unfolded: bool
    ) -> None:
        """The family `on_show` is never folded away."""
        assert listing.family_sizes is not None
        assert listing.family_bests is not None
        self._ranking, self._listing = ranking, listing
        self._sizes, self._bests = listing.family_sizes, listing.family_bests
        self.room, self._unfolded = max(room, FEWEST_LINES), unfolded
        passing = np.flatnonzero(self._sizes)
        families = passing[np.argsort(-ranking.family_shares[passing], kind="stable")]
        self._is_crowded = len(families) + self._sizes.sum() > self.room
        chief = self._chief(families, on_show) if self._is_crowded else np.ones(len(families), bool)
        self._has_fold = bool(np.count_nonzero(~chief) > 1)
        if self._has_fold and not unfolded:
            families, chief = np.r_[families[chief], families[~chief]], chief[chief]
        self._families = families
        listed = families[: len(chief)]
        if listing.family is not None:
            most = max(2, self.room - 4)
            self._leaves = np.where(listed == listing.family, self._sizes[listed], 0).clip(0, most)
        else:
            self._leaves = chief.astype(np.intp) if self._is_crowded else self._sizes[listed]
        self._starts = np.r_[0, np.cumsum(self._leaves + 1)]

    def _chief(self, families: Indexes, on_show: int | None) -> NDArray[np.bool_]:
        """Which of the families matter, as far as there is room for them and their best."""
        notable = np.count_nonzero(self._ranking.family_shares[families] >= _NOTABLE_SHARE)
        most = (self.room - 1) // 2
        count = min(max(int(notable), _FEWEST_FAMILIES), most)
        if on_show in families[count:]:
            count = min(count, most - 1)
        chief = families == on_show
        chief[:count] = True
        return np.asarray(chief)

    @cached_property
    def root(self) -> TreeRoot:
        search = self._ranking.search
        made = search.solutions.rows["value"][: None if search.distance else 1]
        values = map(figures.integer, sorted({made.min(), made.max()}))
        return TreeRoot(tr("{values:or}", values=list(values)), not search.distance)

    def __len__(self) -> int:
        return int(self._starts[-1]) + self._has_fold

    def _place(self, position: int) -> int:
        """Among the families, of the one that a line belongs to."""
        return int(np.searchsorted(self._starts, position, "right")) - 1

    def lines_of(self, family: int) -> range:
        places = np.flatnonzero(self._families[: len(self._leaves)] == family)
        return range(*self._starts[places[0] : places[0] + 2]) if len(places) else range(0)

    def at(self, position: int) -> Branch:
        place = self._place(position)
        if place == len(self._leaves):
            text = tr("Show fewer") if self._unfolded else _rarer(len(self._families) - place)
            return replace(
                self._unseen(BranchKind.FOLD, text, slice(place, None)), position=position
            )
        family, leaf = int(self._families[place]), int(position - self._starts[place])
        count, ranking = int(self._sizes[family]), self._ranking
        best = int(self._bests[family])
        known = position, family, TECHNIQUES[ranking.technique[best]]
        if not leaf:
            heading = _heading(ranking.expression(int(ranking.family_leaders[family])))
            share = ranking.family_shares[family]
            return Branch(BranchKind.FAMILY, heading.shown(), *known, count, share=float(share))
        if family != self._listing.family and self._is_crowded:
            entry = best
        elif leaf == self._leaves[place] < count:
            rest = count - leaf + 1
            text = ntr("{count:n} more, in the list", "{count:n} more, in the list", rest)
            return Branch(BranchKind.REST, text, *known, rest)
        else:
            order = self._listing.order
            assert order is not None
            entry = int(order[ranking.family[order] == family][leaf - 1])
        return Branch(BranchKind.SOLUTION, pretty(str(ranking.expression(entry))), *known, 1, entry)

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
            count = self._place(seen.start - 1) + 1
            text = ntr("{count:n} likelier family", "{count:n} likelier families", count)
            lines.insert(0, self._unseen(BranchKind.ABOVE, text, slice(count)))
        if seen.stop < len(self):
            place = min(self._place(seen.stop - 1) + 1, len(self._families) - 1)
            text = _rarer(len(self._families) - place)
            lines.append(self._unseen(BranchKind.BELOW, text, slice(place, None)))
        return lines

    def _unseen(self, kind: BranchKind, text: str, places: slice) -> Branch:
        families = self._families[places]
        count, share = self._sizes[families].sum(), self._ranking.family_shares[families].sum()
        return Branch(kind, text, count=int(count), share=float(share))
