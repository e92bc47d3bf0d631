"""A *round* is a puzzle with its best answer."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property

from puzzlelab.common.work import Work, result_of
from puzzlelab.countdown.explain.batch import Solved, solve_in_turn
from puzzlelab.countdown.explain.solution import Explained, explain_solution
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.expression import Expression
from puzzlelab.countdown.puzzle import ROUND_TILES, Puzzle, Scoring
from puzzlelab.countdown.search.solver import search
from puzzlelab.storage.values import require


@dataclass(frozen=True)
class Round:
    puzzle: Puzzle
    answer: Expression
    """One of those that come nearest: the easiest when the round was made, in a person's order."""
    scoring: Scoring
    seed: int | None = None
    """None unless it was drawn."""
    drawn_level: int | None = None
    """Among the rounds of the game that it was drawn from."""

    def __post_init__(self) -> None:
        spare = Counter(self.answer.tiles) - Counter(self.puzzle.tiles)
        require(not spare and self.answer.value.denominator == 1, "an answer from the tiles")

    @property
    def distance(self) -> int:
        return abs(int(self.answer.value) - self.puzzle.target)

    def points(self, distance: int) -> int:
        return self.scoring.points(distance, self.puzzle.target)

    def points_for_nearest(self, distances: Sequence[int | None]) -> list[int]:
        """As on television: only the nearest score, all who tie. None is for no answer."""
        least = min((each for each in distances if each is not None), default=0)
        return [self.points(least) if each == least else 0 for each in distances]

    @property
    def best_points(self) -> int:
        return self.points(self.distance)

    @cached_property
    def explained(self) -> Explained:
        """Its answer, as a way to its own value."""
        return explain_solution(self.answer, int(self.answer.value))

    @cached_property
    def solved(self) -> Solved | None:
        """By today's model of effort. Beyond six tiles, that is too slow to ask again."""
        tiles, target = self.puzzle.tiles, self.puzzle.target
        if len(tiles) > ROUND_TILES:
            return None
        lots = solve_in_turn([(tiles, target)], self.puzzle.rules, 1)
        (solved,) = (each for lot in lots for each in lot)
        return solved

    @property
    def easiest(self) -> Expression:
        return self.solved.easiest if self.solved else self.answer

    @property
    def level(self) -> int | None:
        """From 1 to 5, if it can be solved exactly."""
        if self.distance:
            return None
        return self.drawn_level or (self.solved.level if self.solved else None)

    @property
    def technique(self) -> Technique | None:
        """Of its easiest solution, if it can be solved exactly."""
        return None if self.distance else (self.solved or self.explained).technique

    @cached_property
    def simplest(self) -> Expression:
        """The answer with the fewest tiles."""
        return result_of(_simplest(self.puzzle)) or self.answer


def _simplest(puzzle: Puzzle) -> Work[Expression | None]:
    with closing(search(puzzle, limit=10_000)) as work:
        for found in work:
            solutions = found.solutions
            # Once a longer solution comes, all those with the fewest tiles are in.
            if found.finished or (solutions and len(solutions[-1].tiles) > len(solutions[0].tiles)):
                break
            yield None
    yield solutions.simplest_first()[0]


def prepare_round(puzzle: Puzzle, scoring: Scoring | None = None) -> Work[Round | None]:
    """One that was typed or listed. Yield None until its best answer is known."""
    with closing(_simplest(puzzle)) as work:
        for answer in work:
            if not answer:
                yield None
    assert answer
    easiest = Round(puzzle, answer, puzzle.usual_scoring).easiest
    in_order = explain_solution(easiest, puzzle.target).expression
    yield Round(puzzle, in_order, scoring or puzzle.usual_scoring)
