"""The computer as an *opponent*, which plays as the fitted model says that people do.

One throw of its dice says how hard a number it can make in a round. It declares the nearest
number that is no harder. So it gets the target with its rating's chance, and a near miss is always
easier than what it missed.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import count, takewhile
from typing import NamedTuple, Self

import numpy as np

from puzzlelab.common import figures
from puzzlelab.common.seeds import Dice
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.common.work import Subtask, Work
from puzzlelab.countdown.explain.difficulty import shares
from puzzlelab.countdown.explain.ranking import Ranking
from puzzlelab.countdown.expression import Expression
from puzzlelab.countdown.play.attempt import Attempt
from puzzlelab.countdown.play.coach.routes import ranked
from puzzlelab.countdown.play.rating import (
    Ratings,
    chance,
    rated_game,
    rating_at,
    round_rating,
)
from puzzlelab.countdown.puzzle import LARGEST_TARGET, Puzzle
from puzzlelab.countdown.rounds.game import Game
from puzzlelab.countdown.rounds.round import Round
from puzzlelab.storage.values import require

_FACES = 10**9


class Strength(StrEnum):
    GENTLE = "gentle"
    STEADY = "steady"
    STRONG = "strong"
    MATCHED = "matched"

    @property
    def label(self) -> Phrase:
        return _LABELS[self]


_LABELS = {
    Strength.GENTLE: phrase("Gentle computer"),
    Strength.STEADY: phrase("Steady computer"),
    Strength.STRONG: phrase("Strong computer"),
    Strength.MATCHED: phrase("Computer at your rating"),
}
_ABOVE_A_BEGINNER = {Strength.GENTLE: 0, Strength.STEADY: 300, Strength.STRONG: 700}
"""On television, two steady opponents together get about as many rounds as two contestants."""


@dataclass(frozen=True)
class Reply:
    """What the opponent declares in a round."""

    working: Expression | None = None
    """In a person's order. None if it has nothing to declare."""

    @property
    def number(self) -> int | None:
        return int(self.working.value) if self.working else None

    def distance(self, dealt: Round) -> int | None:
        return None if self.number is None else abs(self.number - dealt.puzzle.target)

    def declaration(self, dealt: Round) -> Phrase:
        if self.number is None:
            return phrase("The computer has nothing to declare.")
        if distance := self.distance(dealt):
            return phrase(
                "The computer declares {number:n}, which is {distance:n} away.",
                number=self.number,
                distance=distance,
            )
        return phrase("The computer gets {number:n} exactly.", number=self.number)

    @property
    def steps(self) -> list[str]:
        """Its working, a line for each step. A tile that is declared as it stands needs none."""
        return [step.text(figures.exact) for step in self.working.steps()] if self.working else []

    def check(self, dealt: Round) -> None:
        """Raises ValueError if a stored reply cannot be to this round."""
        if self.working:
            spare = Counter(self.working.tiles) - Counter(dealt.puzzle.tiles)
            require(not spare and self.working.value == self.number, "working from the tiles")


@dataclass(frozen=True)
class Opponent:
    rating: int
    seed: int

    @classmethod
    def of(cls, strength: Strength, game: Game, own_rating: int, seed: int) -> Self:
        """`own_rating` is the player's, in that game."""
        if strength is Strength.MATCHED:
            return cls(own_rating, seed)
        beginner = Ratings(()).of(rated_game(game.size, game.rules)).points
        return cls(beginner + _ABOVE_A_BEGINNER[strength], seed)

    def reply(self, dealt: Round) -> Work[Reply | None]:
        """Yield None until it is known."""
        dice = Dice(f"countdown opponent {dealt.puzzle}", self.seed)
        throw, shift = dice.below(_FACES) / _FACES, 0
        for numbers in _scoring_numbers(dealt):
            ranking = yield from _easiest(numbers, dealt.puzzle)
            if not ranking:
                continue
            rated = rating_at(ranking.difficulty)
            # Beyond six tiles a round is rated by its level, and its near misses go along with it.
            if numbers == [dealt.puzzle.target] and (own := round_rating(dealt)) is not None:
                shift = own - rated
            if throw < chance(self.rating, rated + shift):
                yield Reply(_one_way(ranking, dice))
                return
        yield Reply()


def _scoring_numbers(dealt: Round) -> Iterator[list[int]]:
    """Those at each distance that scores, from the nearest that can be made."""
    target = dealt.puzzle.target
    for distance in takewhile(dealt.points, count(dealt.distance)):
        sides = sorted({target - distance, target + distance})
        yield [number for number in sides if 0 < number <= LARGEST_TARGET]


def _easiest(numbers: Sequence[int], puzzle: Puzzle) -> Subtask[Ranking | None]:
    """Returns the ways to the easiest of the numbers, if the tiles can make any."""
    rankings = []
    for number in numbers:
        if ranking := (yield from ranked(replace(puzzle, target=number), within=0, threads=None)):
            rankings.append(ranking)
    return min(rankings, key=lambda each: each.difficulty, default=None)


def _one_way(ranking: Ranking, dice: Dice) -> Expression:
    """Each as often as people take it."""
    rows = ranking.order
    taken = shares(ranking.weighed["effort"][rows], np.arange(len(rows)))
    return ranking.expression(int(rows[dice.weighted([int(each * _FACES) for each in taken])]))


class HeadToHead(NamedTuple):
    """The points of a round, or of several."""

    player: int
    opponent: int

    @classmethod
    def of(cls, attempt: Attempt, reply: Reply) -> Self:
        """For an attempt that has been scored. Only the nearer scores, or both if they tie."""
        dealt, verdict = attempt.round, attempt.verdict
        distance = int(verdict.distance or 0) if verdict and verdict.points else None
        return cls(*dealt.points_for_nearest([distance, reply.distance(dealt)]))

    @classmethod
    def total(cls, rounds: Sequence["HeadToHead"]) -> Self:
        return cls(sum(each.player for each in rounds), sum(each.opponent for each in rounds))

    def after_round(self) -> Phrase:
        if self.player and self.opponent:
            return phrase("You both score {points:n}.", points=self.player)
        if self.player:
            return phrase("You score {points:n}, and the computer nothing.", points=self.player)
        if self.opponent:
            return phrase("The computer scores {points:n}, and you nothing.", points=self.opponent)
        return phrase("Neither of you scores.")

    def so_far(self) -> Phrase:
        return phrase("You {player:n}, computer {opponent:n}", **self._asdict())

    def after_match(self) -> Phrase:
        if self.player > self.opponent:
            return phrase("You win, by {player:n} to {opponent:n}.", **self._asdict())
        if self.player < self.opponent:
            return phrase("The computer wins, by {opponent:n} to {player:n}.", **self._asdict())
        return phrase("A draw, at {points:n} each.", points=self.player)
