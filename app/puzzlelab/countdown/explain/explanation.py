"""A puzzle explained: its solutions by family, and someone's answer among them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from puzzlelab.common.wording import Phrase
from puzzlelab.countdown.explain.answers import AnswerRank
from puzzlelab.countdown.explain.ranking import Ranking
from puzzlelab.countdown.explain.solution import Explained
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.search.rows import Indexes


@dataclass(frozen=True, eq=False)
class Family:
    heading: Phrase
    technique: Technique
    share: float
    """Of the people who solve the round."""
    _ranking: Ranking = field(repr=False)
    _rows: Indexes = field(repr=False)

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Explained]:
        """Easiest first. Each is put into words only now, for there may be very many."""
        return map(self._ranking.explained, self._rows.tolist())

    @property
    def solutions(self) -> list[Explained]:
        return list(self)


@dataclass(frozen=True)
class Explanation:
    ranking: Ranking = field(repr=False)
    answer: AnswerRank | None = None

    @property
    def difficulty(self) -> float:
        return self.ranking.difficulty

    @property
    def level(self) -> int:
        return self.ranking.level

    @property
    def chance(self) -> float | None:
        """How often a pair of television contestants gets such a round. None for other games."""
        return self.ranking.chance

    @property
    def easiest(self) -> Explained:
        return self.ranking.explained(int(self.ranking.order[0]))

    @cached_property
    def families(self) -> list[Family]:
        return list(self.each_family())

    def each_family(self) -> Iterator[Family]:
        shares = self.ranking.family_shares.tolist()
        for rows, share in zip(self.ranking.family_rows(), shares, strict=True):
            leader = self.ranking.explained(int(rows[0]))
            yield Family(leader.heading, leader.technique, share, self.ranking, rows)
