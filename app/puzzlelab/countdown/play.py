"""Playing a round: the working, the clock, the declaration and the score."""

import math
from dataclasses import dataclass, field
from enum import Enum, auto

from puzzlelab.common.clock import Clock
from puzzlelab.common.errors import InputError
from puzzlelab.countdown.checker import IllegalError, Verdict, judge, legal_step
from puzzlelab.countdown.expression import Expression, Number, Step
from puzzlelab.countdown.puzzle import Puzzle, Rules
from puzzlelab.countdown.rounds import Round

THINKING_SECONDS = 30


@dataclass(frozen=True)
class Working:
    """An answer being built. A step takes two numbers off the rack and puts its result back."""

    rack: tuple[Expression | None, ...]
    rules: Rules
    steps: tuple[Step, ...] = ()
    latest: int | None = None
    """The place of the last result."""
    before: "Working | None" = None

    @classmethod
    def start(cls, puzzle: Puzzle) -> "Working":
        return cls(tuple(Expression((tile,)) for tile in puzzle.tiles), puzzle.rules)

    def join(self, left: int, sign: str, right: int) -> "Working":
        """Join the numbers at two places. The result takes the second place."""
        a, b = self.rack[left], self.rack[right]
        if a is None or b is None or left == right:
            raise InputError("A step needs two different numbers from the rack.")
        try:
            step = legal_step(a.value, sign, b.value, self.rules)
        except IllegalError as fault:
            raise InputError(str(fault)) from None
        rack = list(self.rack)
        rack[left], rack[right] = None, Expression((*a.tokens, *b.tokens, sign))
        return Working(tuple(rack), self.rules, (*self.steps, step), right, self)

    def undone(self) -> "Working":
        return self.before or self


class Phase(Enum):
    THINKING = auto()
    DECLARING = auto()
    SHOWING = auto()
    SCORED = auto()


@dataclass
class Attempt:
    """One player's go at a round. As on television, at zero they declare and then show how."""

    round: Round
    seconds: int | None = THINKING_SECONDS
    clock: Clock = field(default_factory=Clock)
    declared: Number | None = None
    answer: str = ""
    verdict: Verdict | None = None
    hints: int = 0

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.seconds - self.clock.seconds) if self.seconds else math.inf

    @property
    def phase(self) -> Phase:
        if self.verdict:
            return Phase.SCORED
        if self.declared is not None:
            return Phase.SHOWING
        return Phase.THINKING if self.seconds_left else Phase.DECLARING

    def declare(self, number: int) -> None:
        if self.phase not in (Phase.THINKING, Phase.DECLARING):
            raise InputError("You have declared already.")
        self.declared = number
        self.clock.stop()

    def submit(self, answer: str) -> Verdict:
        """Score the working. Text that cannot be read raises InputError and costs nothing."""
        if self.phase is Phase.DECLARING:
            raise InputError("Time is up: declare your number first.")
        if self.phase is Phase.SCORED:
            raise InputError("This round is over.")
        verdict = judge(answer, self.round.puzzle)
        if verdict.legal and self.declared not in (None, verdict.value):
            reason = f"You declared {self.declared}, but the working makes {verdict.value}."
            verdict = Verdict(False, verdict.value, None, 0, reason)
        self.answer = answer
        return self._end(verdict)

    def give_up(self) -> Verdict:
        return self.verdict or self._end(Verdict(False, None, None, 0, "No answer."))

    def _end(self, verdict: Verdict) -> Verdict:
        self.verdict = verdict
        self.clock.stop()
        return verdict

    def hint(self) -> list[Step]:
        """The simplest solution's steps, one more each time."""
        steps = list(self.round.simplest.steps())
        self.hints = min(self.hints + 1, len(steps))
        return steps[: self.hints]


def total(attempts: list[Attempt]) -> tuple[int, int]:
    """The points scored in the finished rounds, and the most that could have been."""
    scores = [(a.verdict.points, a.round.best_points) for a in attempts if a.verdict]
    return sum(points for points, _ in scores), sum(best for _, best in scores)
