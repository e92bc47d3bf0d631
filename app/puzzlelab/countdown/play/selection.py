"""A *selection* says which rounds are wanted: those of a grade, of a level or of one technique.

    Selection(level=3).draw(seed, Game.TWO_LARGE)

A seed, with the same game and selection, gives the same round in every release.
"""

from dataclasses import dataclass
from typing import Self

from puzzlelab.common.errors import InputError, check_range
from puzzlelab.common.numerals import parse_number
from puzzlelab.common.seeds import Dice
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.common.work import Work
from puzzlelab.countdown.explain.batch import Sieve, Solved
from puzzlelab.countdown.explain.difficulty import LEVEL_NAMES, LEVELS
from puzzlelab.countdown.explain.draws import technique_named
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.techniques import FOUR_LARGE_TRICKS, Technique
from puzzlelab.countdown.play.rounds import Game, Grade, Round, draw_round, prepare_round
from puzzlelab.countdown.puzzle import Puzzle

PATIENCE = 200_000
"""How many draws may fail to fit. The rarest pairing that is allowed fits one in about 4,000."""

_LEVEL = phrase("The level")
_BY_TILES = {
    Grade.ANY: phrase("Any round"),
    Grade.SOLVABLE: phrase("Any solvable round"),
    Grade.EASY: phrase("Up to three tiles needed"),
    Grade.MEDIUM: phrase("Four or five tiles needed"),
    Grade.HARD: phrase("All six tiles needed"),
}
_BY_SOLUTIONS = _BY_TILES | {
    Grade.EASY: phrase("Four or more solutions"),
    Grade.MEDIUM: phrase("Two or three solutions"),
    Grade.HARD: phrase("Only one solution"),
}
_NEED_A_LARGE_TILE = (Technique.SUM, Technique.SUM_OF_PARTS, Technique.SPLIT_MULTIPLICATION)


@dataclass(frozen=True)
class Selection:
    """One of the three. With a level or a technique, which are those of its easiest solution,
    a round can always be solved exactly."""

    grade: Grade = Grade.SOLVABLE
    level: int | None = None
    technique: Technique | None = None

    def __post_init__(self) -> None:
        if self.level is not None:
            check_range(_LEVEL, self.level, LEVELS[0], LEVELS[-1])
        if sum(map(bool, (self.grade != Grade.SOLVABLE, self.level, self.technique))) > 1:
            raise InputError(phrase("Choose only one of a level, a technique and a grade."))

    def label(self, game: Game) -> Phrase:
        """A grade counts tiles, but in the 24 game it counts solutions."""
        if self.level:
            return phrase("Level {level:n}: {name}", level=self.level, name=LEVEL_NAMES[self.level])
        if self.technique:
            return phrase("Drill: {technique}", technique=GUIDE[self.technique].name)
        return (_BY_SOLUTIONS if game is Game.TWENTY_FOUR else _BY_TILES)[self.grade]

    def why_never(self, game: Game) -> Phrase | None:
        """Why the game has no such rounds, or too few to draw from."""
        if self.technique is None:
            return None
        name = GUIDE[self.technique].name
        if self.technique is Technique.FRACTION and game is not Game.TWENTY_FOUR:
            return phrase("Only the 24 game has rounds for “{technique}”.", technique=name)
        if self.technique in FOUR_LARGE_TRICKS and game is not Game.FOUR_LARGE:
            return phrase("Rounds for “{technique}” need four large tiles.", technique=name)
        if (self.technique in _NEED_A_LARGE_TILE and game is Game.NO_LARGE) or (
            self.technique is Technique.SPLIT_MULTIPLICATION and game is Game.TWENTY_FOUR
        ):
            return phrase("Rounds for “{technique}” need a large tile.", technique=name)
        if self.technique is Technique.OTHER:
            return phrase("Rounds that fit no technique cannot be drilled.")
        return None

    def game_for(self, game: Game) -> Game:
        """The game if it has such rounds, or else the first that does."""
        games = (game, Game.TWO_LARGE, Game.FOUR_LARGE, Game.TWENTY_FOUR)
        return next((each for each in games if not self.why_never(each)), game)

    def draw(self, seed: int, game: Game) -> Work[Round | None]:
        """Yield None until one comes up. An impossible pairing raises InputError at once."""
        if reason := self.why_never(game):
            raise InputError(reason)
        if self.level or self.technique:
            return self._sift(seed, game)
        return draw_round(seed, game, self.grade)

    def _sift(self, seed: int, game: Game) -> Work[Round | None]:
        for solved in self.sift(seed, game, Sieve(game.rules)):
            if solved:
                yield from prepare_round(Puzzle(solved.tiles, solved.target, game.rules), seed)
            else:
                yield None

    def sift(self, seed: int, game: Game, sieve: Sieve) -> Work[Solved | None]:
        """The round of `draw`, without the search for its shortest solution. The grade, which
        needs that search, must be `SOLVABLE`."""
        dice = Dice("countdown round", seed)
        for _ in range(PATIENCE):
            puzzle = game.draw(dice)
            solved = sieve.exact(puzzle.tiles, puzzle.target)
            if (
                solved
                and self.level in (None, solved.level)
                and self.technique in (None, solved.technique)
            ):
                yield solved
                return
            yield None
        raise InputError(
            phrase(
                "No such round turned up in {draws:n} tries. Choose other tiles.", draws=PATIENCE
            )
        )

    def to_json(self) -> str:
        """A word, which also serves as a setting: "hard", "level-3" or "near-multiple"."""
        return f"level-{self.level}" if self.level else (self.technique or self.grade).value

    @classmethod
    def from_json(cls, saved: str) -> Self:
        if saved in tuple(Grade):
            return cls(Grade(saved))
        if str(saved).startswith("level-"):
            level = parse_number(saved.removeprefix("level-"), _LEVEL, LEVELS[0], LEVELS[-1])
            return cls(level=level)
        return cls(technique=technique_named(saved))


BY_LEVEL = tuple(Selection(level=level) for level in LEVELS)
DRILLS = tuple(Selection(technique=each) for each in Technique if each is not Technique.OTHER)
