"""Playing a round: the working, the clock, the declaration and the score."""

import math
from dataclasses import dataclass, field
from enum import Enum, auto

from puzzlelab.common.clock import Clock
from puzzlelab.common.errors import InputError
from puzzlelab.countdown.expression import Number, Step
from puzzlelab.countdown.parser import parse_answer
from puzzlelab.countdown.play.checker import IllegalError, Rack, Verdict, judge, legal_step
from puzzlelab.countdown.play.rounds import Round
from puzzlelab.countdown.puzzle import Puzzle

THINKING_SECONDS = 30


class Working:
    """What a player has written, and the rack that it leaves. Clicking tiles only adds lines."""

    def __init__(self, puzzle: Puzzle, text: str) -> None:
        self.text, self._rules = text.strip(), puzzle.rules
        self.rack = Rack(puzzle)
        self.fault: str | None = None
        self.illegal: str | None = None
        """The fault, unless it is only that the text is unreadable, as it is while being typed."""
        try:
            for line in parse_answer(text) if self.text else []:
                self.rack.work(line)
        except InputError as fault:
            self.fault = str(fault)
        except IllegalError as fault:
            self.fault = self.illegal = str(fault)

    def with_step(self, left: int, sign: str, right: int) -> str:
        """The text with one more line, which joins the numbers at two places."""
        a, b = self.rack.places[left], self.rack.places[right]
        if self.fault:
            raise InputError(f"Mend the working first. {self.fault}")
        if a is None or b is None or left == right:
            raise InputError("A step needs two different numbers from the rack.")
        try:
            step = legal_step(a, sign, b, self._rules)
        except IllegalError as fault:
            raise InputError(str(fault)) from None
        if step.result < 0:  # legal with Fractions, but a later line could not name it
            raise InputError(f"{step.question()} is negative; take them the other way round.")
        return f"{self.text}\n{step}".strip()

    def without_last_step(self) -> str:
        return self.text.rpartition("\n")[0]


class Phase(Enum):
    READY = auto()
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
        if not self.clock.running:
            return Phase.READY
        return Phase.THINKING if self.seconds_left else Phase.DECLARING

    @property
    def just_ran_out(self) -> bool:
        """For a second after zero, a player's hands are still on the working."""
        return self.phase is Phase.DECLARING and self.clock.seconds < (self.seconds or 0) + 1

    def declare(self, number: int) -> None:
        if self.phase not in (Phase.THINKING, Phase.DECLARING):
            raise InputError("This is not the time to declare.")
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
