"""A *match* is a run of rounds with one score. Its *setup* says how the next is drawn."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

from puzzlelab.common.clock import Clock
from puzzlelab.common.work import Work
from puzzlelab.countdown.notation import parse_puzzle
from puzzlelab.countdown.play.attempt import THINKING_SECONDS, Attempt, Phase, check_time_limit
from puzzlelab.countdown.play.rounds import Game, Grade, Round, draw_round
from puzzlelab.countdown.play.working import Working
from puzzlelab.countdown.puzzle import Puzzle


@dataclass(frozen=True)
class Setup:
    game: Game = Game.ONE_LARGE
    grade: Grade = Grade.SOLVABLE
    timed: bool = True
    seconds: int = THINKING_SECONDS

    @property
    def time_limit(self) -> int | None:
        return self.seconds if self.timed else None

    def draw(self, seed: int) -> Work[Round | None]:
        return draw_round(seed, self.game, self.grade)

    def read_puzzle(self, text: str) -> Puzzle:
        """A player's own round, under the chosen game's rules."""
        return Puzzle(*parse_puzzle(text), self.game.rules)

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        timed, seconds = bool(saved["timed"]), check_time_limit(saved["seconds"])
        return cls(Game(saved["game"]), Grade(saved["grade"]), timed, seconds)


class Match:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.attempts: list[Attempt] = []
        """Those that were scored, and last of all the present one."""

    @property
    def attempt(self) -> Attempt | None:
        return self.attempts[-1] if self.attempts else None

    @property
    def phase(self) -> Phase:
        return self.attempt.phase if self.attempt else Phase.READY

    @property
    def open_working(self) -> Working | None:
        """The present working, for as long as it may be changed."""
        return self.attempt.working if self.attempt and self.attempt.writing else None

    @property
    def score(self) -> tuple[int, int]:
        """The points in the finished rounds, and the most that could have been."""
        scores = [(a.verdict.points, a.round.best_points) for a in self.attempts if a.verdict]
        return sum(points for points, _ in scores), sum(best for _, best in scores)

    def lay_out(self, drawn: Round, clock: Clock | None = None) -> Attempt:
        """Ready to start. It takes the place of a round that was not finished."""
        attempt = Attempt(drawn, self.setup.time_limit, clock)
        self.attempts = [*(each for each in self.attempts if each.verdict), attempt]
        return attempt

    def change_setup(self, setup: Setup) -> bool:
        """Whether the round should be drawn again. One that has begun is left alone."""
        before, self.setup = self.setup, setup
        if self.attempt and self.phase in (Phase.READY, Phase.THINKING):
            self.attempt.seconds = setup.time_limit
        other_rounds = (before.game, before.grade) != (setup.game, setup.grade)
        paused = self.attempt and self.attempt.paused
        return other_rounds and self.phase is Phase.READY and not paused

    def to_json(self) -> dict[str, Any]:
        return {"setup": asdict(self.setup), "attempts": [a.to_json() for a in self.attempts]}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        match = cls(Setup.from_json(saved["setup"]))
        match.attempts = [Attempt.from_json(each) for each in saved["attempts"]]
        return match
