"""Drawing rounds from a seed, which gives the same round in every release."""

from contextlib import closing
from dataclasses import dataclass
from enum import StrEnum

from puzzlelab.common.errors import check_range
from puzzlelab.common.seeds import Dice
from puzzlelab.common.work import Work, result_of
from puzzlelab.countdown.expression import Expression
from puzzlelab.countdown.puzzle import (
    GAME_24,
    LARGE_TILES,
    ROUND_TARGETS,
    ROUND_TILES,
    SMALL_TILES,
    Puzzle,
    points_for,
)
from puzzlelab.countdown.search.solver import Search, search

PLAYING_CARDS = tuple(rank for rank in range(1, 14) for _ in range(4))


class Grade(StrEnum):
    ANY = "any"
    SOLVABLE = "solvable"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True)
class Round:
    """A puzzle with its best answer."""

    puzzle: Puzzle
    simplest: Expression
    distance: int
    level: Grade
    """Easy, medium or hard; any, if it cannot be solved exactly."""
    seed: int | None = None

    @property
    def best_points(self) -> int:
        return points_for(self.distance)


def draw(dice: Dice, large: int) -> Puzzle:
    """As on television."""
    check_range("The number of large tiles", large, 0, len(LARGE_TILES))
    tiles = dice.shuffled(LARGE_TILES)[:large] + dice.shuffled(SMALL_TILES)[: ROUND_TILES - large]
    return Puzzle(tuple(tiles), ROUND_TARGETS[dice.below(len(ROUND_TARGETS))])


def draw_24(dice: Dice) -> Puzzle:
    return Puzzle(tuple(dice.shuffled(PLAYING_CARDS)[:4]), 24, GAME_24)


def _level(found: Search) -> Grade:
    if found.distance:
        return Grade.ANY
    if found.puzzle.rules.use_all:  # every solution has the same tiles, so count them instead
        count = len(found.solutions)
        return Grade.EASY if count >= 4 else Grade.MEDIUM if count >= 2 else Grade.HARD
    fewest = len(found.solutions[0].tiles)
    return Grade.EASY if fewest <= 3 else Grade.MEDIUM if fewest <= 5 else Grade.HARD


def prepare_round(puzzle: Puzzle, seed: int | None = None) -> Work[Round | None]:
    """Yield None until the best answer is known."""
    with closing(search(puzzle, limit=10_000)) as work:
        for found in work:
            solutions = found.solutions
            # Once a longer solution comes, all those with the fewest tiles are in.
            if found.finished or (solutions and len(solutions[-1].tiles) > len(solutions[0].tiles)):
                break
            yield None
    yield Round(puzzle, solutions.simplest_first()[0], found.distance or 0, _level(found), seed)


def draw_round(seed: int, large: int | None, level: Grade = Grade.ANY) -> Work[Round | None]:
    """Draw until a round is of the level. With `large` None, it is a hand of the 24 game."""
    dice = Dice("countdown round", seed)
    while True:
        drawn = result_of(
            prepare_round(draw_24(dice) if large is None else draw(dice, large), seed)
        )
        assert drawn is not None
        if level in (Grade.ANY, drawn.level) or (level is Grade.SOLVABLE and not drawn.distance):
            yield drawn
            return
        yield None
