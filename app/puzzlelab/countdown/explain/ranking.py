"""All of a search's solutions, easiest first and in families."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from puzzlelab.common.wording import Phrase
from puzzlelab.common.work import Work
from puzzlelab.countdown.explain.difficulty import UNIT, difficulty_of, level_of
from puzzlelab.countdown.explain.solution import Explained, explain_solution
from puzzlelab.countdown.explain.techniques import TECHNIQUES, Technique, plan_of
from puzzlelab.countdown.explain.terms import Form
from puzzlelab.countdown.explain.ways import effort_of, written
from puzzlelab.countdown.expression import Expression
from puzzlelab.countdown.search.solutions import Indexes
from puzzlelab.countdown.search.solver import Search

WEIGHED = np.dtype([("form", "u8"), ("family", "u8"), ("effort", "i4"), ("technique", "u1")])


@dataclass(frozen=True)
class Family:
    heading: Phrase
    technique: Technique
    rows: Indexes


@dataclass(frozen=True, eq=False)
class Ranking:
    search: Search
    weighed: NDArray[np.void]
    order: Indexes
    mirror: NDArray[np.bool_]
    family: Indexes
    family_sizes: Indexes
    family_leaders: Indexes
    difficulty: float
    level: int

    @cached_property
    def effort(self) -> NDArray[np.float64]:
        return self.weighed["effort"].astype(np.float64) / UNIT

    @property
    def technique(self) -> NDArray[np.uint8]:
        return self.weighed["technique"]

    def explained(self, row: int) -> Explained:
        return explain_solution(self.search.solutions[row], self.search.puzzle.target)

    def expression(self, row: int) -> Expression:
        return written(Form.of(self.search.solutions[row]))

    def family_at(self, index: int) -> Family:
        leader = self.explained(int(self.family_leaders[index]))
        return Family(
            leader.heading, leader.technique, self.order[self.family[self.order] == index]
        )

    def goes_through(self, number: int) -> Work[NDArray[np.bool_] | None]:
        rows: Sequence[int] = range(len(self.weighed))
        yield np.array([any(s.result == number for s in self.expression(r).steps()) for r in rows])


def rank(search: Search) -> Work[Ranking | None]:
    weighed = np.zeros(len(search.solutions), WEIGHED)
    for row, expression in enumerate(search.solutions):
        form = Form.of(expression)
        plan = plan_of(form.core)
        technique = TECHNIQUES.index(plan.technique)
        weighed[row] = form.fingerprint, plan.family, effort_of(form), technique
        if row % 20 == 19:
            yield None
    everything = np.lexsort((weighed["form"], weighed["effort"]))
    mirror = np.ones(len(weighed), bool)
    mirror[everything[np.unique(weighed["form"][everything], return_index=True)[1]]] = False
    order = everything[~mirror[everything]]
    keys, first, sizes = np.unique(weighed["family"][order], return_index=True, return_counts=True)
    by_ease = np.argsort(first)
    family = np.argsort(by_ease)[np.searchsorted(keys, weighed["family"]) % len(keys)]
    difficulty = difficulty_of(weighed["effort"][order])
    level = level_of(difficulty, len(search.puzzle.tiles), search.puzzle.rules)
    leaders = order[first[by_ease]]
    yield Ranking(
        search, weighed, order, mirror, family, sizes[by_ease], leaders, difficulty / UNIT, level
    )
