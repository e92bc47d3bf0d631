"""Countdown's part in a class pack: the rounds, and what a sheet and the key say of each."""

from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property

from puzzlelab.common import figures
from puzzlelab.common.errors import InputError, check_range
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.common.work import Work
from puzzlelab.countdown.explain.batch import Sieve, Solved
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.solution import Explained, explain_solution
from puzzlelab.countdown.expression import pretty
from puzzlelab.countdown.play.rounds import Game, Grade, Round
from puzzlelab.countdown.play.selection import Selection
from puzzlelab.countdown.puzzle import Puzzle, Tiles

USUAL_ON_A_PAGE, MOST_ON_A_PAGE = 8, 12


@dataclass(frozen=True)
class Exercise:
    seed: int
    puzzle: Puzzle
    easiest: Explained
    """Its easiest solution, or else its nearest miss."""

    @property
    def identity(self) -> tuple[Tiles, int]:
        return tuple(sorted(self.puzzle.tiles)), self.puzzle.target

    @property
    def working(self) -> str:
        expression = self.easiest.expression
        return f"{pretty(str(expression))} = {figures.exact(expression.value)}"

    @property
    def idea(self) -> Phrase:
        if self.easiest.expression.value != self.puzzle.target:
            return phrase("It cannot be made exactly. {idea}", idea=self.easiest.idea)
        technique = GUIDE[self.easiest.technique].name
        return phrase("{technique}: {idea}", technique=technique, idea=self.easiest.idea)


@dataclass(frozen=True)
class CountdownRecipe:
    game: Game = Game.ONE_LARGE
    selection: Selection = field(default_factory=Selection)
    per_page: int = USUAL_ON_A_PAGE

    def __post_init__(self) -> None:
        check_range(phrase("The number of rounds"), self.per_page, 1, MOST_ON_A_PAGE)
        if reason := self.selection.why_never(self.game):
            raise InputError(reason)

    @property
    def title(self) -> Phrase:
        return phrase("The 24 game") if self.game is Game.TWENTY_FOUR else phrase("Countdown")

    @property
    def rules(self) -> Phrase:
        if self.game is Game.TWENTY_FOUR:
            return phrase(
                "Make 24 with + − × ÷, using each of the four numbers exactly once. "
                "Steps may give fractions."
            )
        return phrase(
            "Get as near the target as you can with + − × ÷. Use each tile at most once; "
            "steps are whole and positive."
        )

    @property
    def description(self) -> Phrase:
        level = self.selection.label(self.game)
        return phrase("{tiles} · {level}", tiles=self.game.label, level=level)

    @cached_property
    def _sieve(self) -> Sieve:
        """One for the whole pack, so that its rounds share their tables."""
        return Sieve(self.game.rules)

    def draw(self, seed: int) -> Work[Exercise | None]:
        search: Work[Solved | Round | None]
        if self.selection.grade is Grade.SOLVABLE:
            search = self.selection.sift(seed, self.game, self._sieve)
        else:
            search = self.selection.draw(seed, self.game)
        with closing(search):
            for found in search:
                if found is None:
                    yield None
                    continue
                puzzle = (
                    found.puzzle
                    if isinstance(found, Round)
                    else Puzzle(found.tiles, found.target, self.game.rules)
                )
                yield Exercise(seed, puzzle, explain_solution(found.easiest, puzzle.target))
