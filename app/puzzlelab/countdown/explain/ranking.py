"""All of a search's solutions, easiest first and in families."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from puzzlelab.common.pool import Pool
from puzzlelab.common.snapshots import Snapshot
from puzzlelab.common.work import Work
from puzzlelab.countdown.explain._weigh import Scales
from puzzlelab.countdown.explain.difficulty import difficulties, rate, shares
from puzzlelab.countdown.explain.effort import UNIT
from puzzlelab.countdown.explain.solution import Explained, explain_solution
from puzzlelab.countdown.explain.weighing import WEIGHED, ease_keys, run_starts, scales_for, weigh
from puzzlelab.countdown.expression import Expression
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.countdown.search import solver
from puzzlelab.countdown.search.plan import in_pieces, search_threads
from puzzlelab.countdown.search.rows import Indexes, Rows
from puzzlelab.countdown.search.solutions import Solutions
from puzzlelab.countdown.search.solver import Search

_ROWS_PER_TASK = 2000
_ROWS_PER_SCAN = 50_000


@dataclass(frozen=True, eq=False)
class Ranking(Snapshot):
    """A *row* is a place in the search's solutions. Families are numbered easiest first."""

    search: Search
    difficulty: float
    level: int
    chance: float | None
    weighed: Rows = field(repr=False)
    order: Indexes = field(repr=False)
    """The rows, easiest first. Of mirror images, only the first that was found is here."""
    family: Indexes = field(repr=False)
    """By row."""
    family_leaders: Indexes = field(repr=False)
    """By family: its easiest row."""

    @cached_property
    def effort(self) -> NDArray[np.float64]:
        return self.weighed["effort"].astype(np.float64) / UNIT

    @property
    def technique(self) -> NDArray[np.uint8]:
        """By row: a place in TECHNIQUES."""
        return self.weighed["technique"]

    @property
    def largest(self) -> NDArray[np.float64]:
        """By row: the largest step, when they are taken in a person's order."""
        return self.weighed["largest"]

    @cached_property
    def mirror(self) -> NDArray[np.bool_]:
        """By row: whether it is folded into a mirror image of it."""
        folded = np.ones(len(self.weighed), bool)
        folded[self.order] = False
        return folded

    @cached_property
    def family_sizes(self) -> Indexes:
        return np.bincount(self.family[self.order])

    @cached_property
    def family_shares(self) -> NDArray[np.float64]:
        """By family: its share of the people who solve the round."""
        return shares(self.weighed["effort"][self.order], self.family[self.order])

    def family_rows(self) -> Iterator[Indexes]:
        """For each family in turn, easiest first."""
        rows = self.order[np.argsort(self.family[self.order], kind="stable")]
        ends = np.cumsum(self.family_sizes)
        return (rows[end - size : end] for end, size in zip(ends, self.family_sizes, strict=True))

    @cached_property
    def _written(self) -> Solutions:
        return Solutions(self.search.puzzle.tiles, self.weighed)

    def expression(self, row: int) -> Expression:
        """In the order that a person would take."""
        return self._written[row]

    def explained(self, row: int) -> Explained:
        return explain_solution(self.search.solutions[row], self.search.puzzle.target)

    def goes_through(self, number: int) -> Work[NDArray[np.bool_] | None]:
        """By row: whether a step gives the number, when they are taken in a person's order."""
        found, scales = np.zeros(len(self.weighed), bool), _scales(self.search)
        for start in range(0, len(found) if 0 < number < 2**64 else 0, _ROWS_PER_SCAN):
            piece = slice(start, start + _ROWS_PER_SCAN)
            scales.find_steps(self.weighed[piece].view(np.uint8), number, found[piece].view("u1"))
            yield None
        yield found


def _scales(search: Search) -> Scales:
    return scales_for(search.puzzle.tiles, search.puzzle.rules, padded=search.padded)


def rank(search: Search, threads: int | None = None) -> Work[Ranking | None]:
    """Yield None until it is done. The search must have found a solution."""
    weighed = np.empty(len(search.solutions), WEIGHED)

    def weigh_piece(piece: range) -> None:
        rows = slice(piece.start, piece.stop)
        weighed[rows] = weigh(_scales(search), search.solutions.rows[rows])

    if len(weighed) <= _ROWS_PER_TASK:  # sooner done than a thread is started
        weigh_piece(range(len(weighed)))
    else:
        with Pool(search_threads(threads)) as pool:
            pieces = in_pieces(range(len(weighed)), _ROWS_PER_TASK)
            yield from pool.results(partial(weigh_piece, piece) for piece in pieces)

    keys = ease_keys(weighed)
    yield None  # each of these takes a moment with a million rows
    by_ease = np.argsort(keys)
    yield None
    forms = run_starts(keys[by_ease])
    order = np.minimum.reduceat(by_ease, forms)
    yield None
    kin = weighed["family"][order]
    yield None
    by_kin = np.argsort(kin)
    yield None
    families = run_starts(kin[by_kin])
    first_ranks = np.minimum.reduceat(by_kin, families)
    numbers = np.argsort(np.argsort(first_ranks))
    yield None
    by_rank = _spread(numbers, families, by_kin)
    yield None
    family = _spread(by_rank, forms, by_ease)
    yield None
    found = int(difficulties(weighed["effort"][order], np.zeros(1, np.intp))[0])
    puzzle = search.puzzle
    rating = rate(found, puzzle.tiles, puzzle.target, puzzle.rules, exact=not search.distance)
    leaders = order[np.sort(first_ranks)]
    yield Ranking(search, *rating, weighed, order, family, leaders)


def search_and_rank(puzzle: Puzzle, threads: int | None = None) -> Work[Search | Ranking]:
    """Snapshots of the search, and last of all its ranking."""
    with closing(solver.search(puzzle, threads=threads)) as searching:
        for found in searching:
            yield found
    with closing(rank(found, threads)) as work:
        for ranking in work:
            yield ranking or found


def _spread(values: Indexes, starts: Indexes, places: Indexes) -> Indexes:
    """Give each run of places its value."""
    spread = np.empty(len(places), np.intp)
    spread[places] = np.repeat(values, np.diff(starts, append=len(places)))
    return spread
