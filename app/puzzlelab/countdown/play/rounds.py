"""Drawing rounds from a seed, which gives the same round in every release."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, Self

from puzzlelab.common.errors import InputError, check_range
from puzzlelab.common.seeds import Dice, seed_or_new
from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.common.work import Work, result_of
from puzzlelab.countdown.explain.batch import Solved, solve_in_turn
from puzzlelab.countdown.explain.draws import french_draw
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.expression import Expression
from puzzlelab.countdown.parser import parse_expression
from puzzlelab.countdown.play.checker import judge
from puzzlelab.countdown.puzzle import (
    GAME_24,
    HAND_TILES,
    LARGE_TILES,
    ROUND_TARGETS,
    ROUND_TILES,
    SMALL_TILES,
    TELEVISION,
    Puzzle,
    Rules,
    points_for,
)
from puzzlelab.countdown.search.solver import Search, search

PLAYING_CARDS = tuple(rank for rank in range(1, 14) for _ in range(4))


class Game(StrEnum):
    """What a round is drawn from: the television tiles, with so many large or as they come,
    or a pack of cards."""

    NO_LARGE = "0"
    ONE_LARGE = "1"
    TWO_LARGE = "2"
    THREE_LARGE = "3"
    FOUR_LARGE = "4"
    FRENCH = "french"
    TWENTY_FOUR = "24"

    @property
    def label(self) -> Phrase:
        if self is Game.FRENCH:
            return phrase("French draw")
        return phrase("24 game") if self is Game.TWENTY_FOUR else so_many_large(int(self))

    @property
    def rules(self) -> Rules:
        return GAME_24 if self is Game.TWENTY_FOUR else TELEVISION

    def draw(self, dice: Dice) -> Puzzle:
        if self is Game.FRENCH:
            return Puzzle(*french_draw(dice))
        return draw_24(dice) if self is Game.TWENTY_FOUR else draw(dice, int(self))


def so_many_large(count: int) -> Phrase:
    return nphrase("{count:n} large", "{count:n} large", count)


class Grade(StrEnum):
    """By the tiles that a round needs, or the solutions that a hand of the 24 game has."""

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
    grade: Grade
    """Easy, medium or hard; any, if it cannot be solved exactly."""
    seed: int | None = None

    @property
    def distance(self) -> int:
        return abs(int(self.simplest.value) - self.puzzle.target)

    @property
    def is_hand(self) -> bool:
        return self.puzzle.is_hand

    @property
    def kind(self) -> Game | None:
        """The 24 game, or how many large tiles it has. Some rounds of one's own are neither."""
        tiles = self.puzzle.tiles
        if self.is_hand:
            return Game.TWENTY_FOUR
        large = sum(tile > max(SMALL_TILES) for tile in tiles)
        usual = len(tiles) == ROUND_TILES and large <= len(LARGE_TILES)
        return Game(str(large)) if usual else None

    @property
    def best_points(self) -> int:
        return 0 if self.is_hand and self.distance else points_for(self.distance)

    @cached_property
    def solved(self) -> Solved | None:
        """Its easiest solution, or nearest miss. Beyond six tiles, that is too slow to find."""
        tiles, target = self.puzzle.tiles, self.puzzle.target
        if len(tiles) > ROUND_TILES:
            return None
        lots = solve_in_turn([(tiles, target)], self.puzzle.rules, 1)
        (solved,) = (each for lot in lots for each in lot)
        return solved

    @property
    def easiest(self) -> Expression:
        return self.solved.easiest if self.solved else self.simplest

    @property
    def level(self) -> int | None:
        """From 1 to 5, if it can be solved exactly."""
        return self.solved.level if not self.distance and self.solved else None

    @property
    def technique(self) -> Technique | None:
        """Of its easiest solution, if it can be solved exactly."""
        return self.solved.technique if not self.distance and self.solved else None

    def to_json(self) -> dict[str, Any]:
        return {
            "tiles": list(self.puzzle.tiles),
            "target": self.puzzle.target,
            **asdict(self.puzzle.rules),
            "simplest": str(self.simplest),
            "grade": self.grade.value,
            "seed": self.seed,
        }

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        puzzle = Puzzle.of(saved["tiles"], saved["target"], saved["use_all"], saved["fractions"])
        simplest = parse_expression(str(saved["simplest"]))
        if not judge(str(simplest), puzzle).legal:
            raise InputError(phrase("A round's solution does not fit its tiles."))
        seed = None if saved["seed"] is None else seed_or_new(saved["seed"])
        return cls(puzzle, simplest, Grade(saved["grade"]), seed)


def draw(dice: Dice, large: int) -> Puzzle:
    """As on television."""
    check_range(phrase("The number of large tiles"), large, 0, len(LARGE_TILES))
    tiles = dice.top(LARGE_TILES, large) + dice.top(SMALL_TILES, ROUND_TILES - large)
    return Puzzle(tuple(tiles), ROUND_TARGETS[dice.below(len(ROUND_TARGETS))])


def draw_24(dice: Dice) -> Puzzle:
    return Puzzle(tuple(dice.top(PLAYING_CARDS, HAND_TILES)), 24, GAME_24)


def _grade(found: Search) -> Grade:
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
    yield Round(puzzle, solutions.simplest_first()[0], _grade(found), seed)


def draw_round(seed: int, game: Game, grade: Grade = Grade.ANY) -> Work[Round | None]:
    """Yield None until a round of the grade comes up."""
    dice = Dice("countdown round", seed)
    while True:
        drawn = result_of(prepare_round(game.draw(dice), seed))
        assert drawn is not None
        if grade in (Grade.ANY, drawn.grade) or (grade is Grade.SOLVABLE and not drawn.distance):
            yield drawn
            return
        yield None
