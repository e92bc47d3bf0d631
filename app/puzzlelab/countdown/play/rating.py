"""*Ratings* of rounds and players, on one scale. A player gets half the rounds of their own rating.

A round's comes from its difficulty. A player has one for each game, worked out from the history.
"""

import math
from collections.abc import Iterable
from datetime import date
from itertools import pairwise
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from puzzlelab.common.wording import phrase
from puzzlelab.countdown.explain import difficulty
from puzzlelab.countdown.explain.batch import Solved
from puzzlelab.countdown.explain.effort import UNIT
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.expression import OPERATORS
from puzzlelab.countdown.puzzle import ROUND_TILES, Rules
from puzzlelab.countdown.rounds.game import PRESETS, Game, preset
from puzzlelab.countdown.rounds.round import Round
from puzzlelab.storage.history.entries import Entry
from puzzlelab.storage.values import DAMAGE, Count, typed

CONTESTANTS = 1800
"""The rating of a pair of television contestants, of whom either may get the round."""
POINTS_PER_LOG_ODDS = 400 / math.log(10)
"""As in chess, 400 points multiply the odds by ten."""

TELEVISION, HOUSE = "television", "house"
RATED_GAMES = {
    TELEVISION: phrase("Television"),
    **{key: PRESETS[key][1] for key in ("24", "junior", "starter")},
    HOUSE: phrase("House rules"),
}
"""The games in which a player has a rating, each with its label."""

_FIRST_RATINGS = {TELEVISION: 1300, "24": 950, "junior": 750, "starter": 600, HOUSE: 1000}
"""At which a player gets about 7 in 10 rounds of level 1."""
_CUTS = {
    "24": difficulty.GAME_24_CUTS,
    "junior": difficulty.JUNIOR_CUTS,
    "starter": difficulty.STARTER_CUTS,
}
_BY_RULES = {
    (Game().size, Game().rules): TELEVISION,
    **{(preset(key).size, preset(key).rules): key for key in _CUTS},
}
_LEAST_STAKE = 40
SETTLED_AFTER = 10
"""Rounds. Until then, one can move a rating by over 100."""

Points = Annotated[int, Meta(ge=-100_000, le=100_000)]


def rated_game(size: int, rules: Rules) -> str:
    """The key in RATED_GAMES for rounds of so many tiles."""
    return _BY_RULES.get((size, rules), HOUSE)


def chance(rating: float, round_rating: float) -> float:
    """That a player gets a round exactly, without a hint."""
    return (1 + math.tanh((rating - round_rating) / (2 * POINTS_PER_LOG_ODDS))) / 2


def rating_at(round_difficulty: float) -> int:
    beyond_even = round_difficulty - difficulty.EVEN_DIFFICULTY / UNIT
    return round(CONTESTANTS + beyond_even * difficulty.SLOPE / UNIT * POINTS_PER_LOG_ODDS)


def _rating_of_level(game: str, level: int) -> int:
    """That of the middle of the level."""
    a, b, c, d = _CUTS.get(game, difficulty.TELEVISION_CUTS)
    low, high = list(pairwise((3 * a - 2 * b, a, b, c, d, 3 * d - 2 * c)))[level - 1]
    return rating_at((low + high) / 2 / UNIT)


def solved_rating(solved: Solved) -> int:
    """Beyond six tiles it goes by the level, which is all that a `Round` keeps."""
    if len(solved.tiles) > ROUND_TILES:
        return _rating_of_level(HOUSE, solved.level)
    return rating_at(solved.difficulty)


def round_rating(drawn: Round) -> int | None:
    """None if it has no exact answer, or has more than six tiles and was not drawn."""
    if not drawn.level:
        return None
    return solved_rating(drawn.solved) if drawn.solved else _rating_of_level(HOUSE, drawn.level)


class Rating(NamedTuple):
    """A player's, in one game."""

    points: Points
    played: Count = 0
    got: Count = 0

    def after(self, round_rating: int, *, got: bool) -> "Rating":
        """Much is at stake in the first rounds, so that the rating soon finds its level."""
        stake = max(_LEAST_STAKE, 1500 / (self.played + 5))
        change = max(1, round(stake * abs(got - chance(self.points, round_rating))))
        return Rating(self.points + (change if got else -change), self.played + 1, self.got + got)


class Result(NamedTuple):
    """Of a round that was rated."""

    id: str
    day: date
    technique: Technique
    round_rating: int
    got: bool
    """Exactly, and without a hint."""
    rating: int
    """The player's, after it."""
    change: int


class _Details(Struct):
    """What ratings need of an entry."""

    tiles: list[int]
    use_all: bool = False
    fractions: bool = False
    operations: str = OPERATORS
    seed: int | None = None
    level: Annotated[int, Meta(ge=1, le=len(difficulty.LEVELS))] | None = None
    technique: Technique | None = None
    rated: bool = True
    rating: Points | None = None
    """The round's. An entry without it is rated by its level."""
    ratings_before: dict[str, Rating] = {}
    """The player's, so that the latest entries are enough to work out today's."""


class Ratings:
    def __init__(self, entries: Iterable[Entry]) -> None:
        """From all of a player's entries or the latest of them, oldest first."""
        self.by_game: dict[str, Rating] = {}
        self.results: dict[str, list[Result]] = {game: [] for game in RATED_GAMES}
        """Oldest first."""
        self.latest_game = TELEVISION
        for entry in entries:
            try:
                details = typed(entry.details, _Details)
                rules = Rules(details.use_all, details.fractions, details.operations)
            except DAMAGE:
                continue
            self.by_game = details.ratings_before | self.by_game
            self._count(entry, details, rated_game(len(details.tiles), rules))

    def _count(self, entry: Entry, details: _Details, game: str) -> None:
        if details.seed is None or not (details.rated and details.level and details.technique):
            return
        rated = _rating_of_level(game, details.level) if details.rating is None else details.rating
        before, got, day = self.of(game), entry.unaided, entry.finished.date()
        after = self.by_game[game] = before.after(rated, got=got)
        change = after.points - before.points
        result = Result(entry.id, day, details.technique, rated, got, after.points, change)
        self.results[game].append(result)
        self.latest_game = game

    def of(self, game: str) -> Rating:
        return self.by_game.get(game) or Rating(_FIRST_RATINGS[game])
