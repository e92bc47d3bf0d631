"""An *attempt* is one player's go at a round: the clock, the declaration and the verdict."""

import math
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum, auto
from fractions import Fraction
from typing import Any, Self

from puzzlelab.common.clock import Clock
from puzzlelab.common.errors import InputError, check_range
from puzzlelab.common.numerals import parse_number
from puzzlelab.common.wording import phrase
from puzzlelab.countdown.expression import Number, Step
from puzzlelab.countdown.play.checker import Verdict, judge
from puzzlelab.countdown.play.rounds import Round
from puzzlelab.countdown.play.working import Working
from puzzlelab.countdown.puzzle import MOST_TILES, PRODUCT_LIMIT, points_for

THINKING_SECONDS = 30
TIME_LIMITS = range(5, 601)
_DECLARATION = phrase("Your number")
_NO_ANSWER = Verdict.because(phrase("No answer."))


class Phase(Enum):
    """As on television: if time runs out, the player declares a number and then shows how."""

    READY = auto()
    THINKING = auto()
    DECLARING = auto()
    SHOWING = auto()
    SCORED = auto()


class Attempt:
    def __init__(self, drawn: Round, seconds: int | None, clock: Clock | None = None) -> None:
        self.round = drawn
        self.seconds = seconds
        """None for no limit."""
        self.clock = clock or Clock()
        self.working = Working(drawn.puzzle)
        self.declared: int | None = None
        self.answer = ""
        """The working, once it has been handed in."""
        self.verdict: Verdict | None = None
        self.hints = 0
        self._spent_before = 0.0
        """On the clock when the attempt was saved."""

    @property
    def seconds_spent(self) -> float:
        return self._spent_before + self.clock.seconds

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.seconds - self.seconds_spent) if self.seconds else math.inf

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
    def paused(self) -> bool:
        """Restored in mid-round: it is ready to go on from where the clock stood."""
        return self.phase is Phase.READY and self.seconds_spent > 0

    @property
    def writing(self) -> bool:
        """Whether the working may be changed."""
        return self.phase in (Phase.THINKING, Phase.SHOWING)

    @property
    def places(self) -> list[Number | None]:
        """The rack as it is shown. At the end the tiles come back, to go with the solution."""
        return list(self.round.puzzle.tiles) if self.verdict else self.working.rack.places

    @property
    def declarable(self) -> int | None:
        """Where the working has got to, if that could be declared."""
        value = self.working.rack.value
        return value if isinstance(value, int) and value > 0 else None

    def go_on(self, declaration: str = "") -> None:
        """Start, declare or hand in. What cannot be read raises InputError, and costs nothing."""
        if self.phase is Phase.READY:
            self.clock.start()
        elif self.writing:
            self._hand_in()
        # For a second after zero, the player's Enter was still meant for the working.
        elif self.phase is Phase.DECLARING and self.seconds_spent >= (self.seconds or 0) + 1:
            self.declared = parse_number(declaration, _DECLARATION, 1, PRODUCT_LIMIT)
            self.clock.stop()

    def _hand_in(self) -> None:
        self.verdict, self.answer = self._judged(self.working.text), self.working.text
        self.clock.stop()

    def _judged(self, answer: str) -> Verdict:
        verdict = judge(answer, self.round.puzzle)
        if verdict.legal and self.declared not in (None, verdict.value):
            why = phrase(
                "You declared {declared:n}, but the working makes {value:n}.",
                declared=self.declared,
                value=verdict.value,
            )
            return Verdict.because(why, value=verdict.value)
        return verdict

    def give_up(self) -> None:
        self.verdict = self.verdict or _NO_ANSWER
        self.clock.stop()

    def take_hint(self) -> None:
        # A solution of one tile has no steps, and its one hint says so.
        self.hints = min(self.hints + 1, max(1, len(self.round.simplest.tiles) - 1))

    @property
    def hinted_steps(self) -> list[Step]:
        """The simplest solution's, one for each hint."""
        return list(self.round.simplest.steps())[: self.hints]

    def to_json(self) -> dict[str, Any]:
        return {
            "round": self.round.to_json(),
            "seconds": self.seconds,
            "seconds_spent": self.seconds_spent,
            "working": self.working.to_json(),
            "declared": self.declared,
            "answer": self.answer,
            "verdict": self.verdict and _verdict_to_json(self.verdict),
            "hints": self.hints,
        }

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        """With its clock stopped, so that no time is lost unseen."""
        seconds, declared = saved["seconds"], saved["declared"]
        limit = None if seconds is None else check_time_limit(seconds)
        attempt = cls(Round.from_json(saved["round"]), limit)
        attempt._spent_before = max(0.0, float(saved["seconds_spent"]))
        attempt.working = Working.from_json(saved["working"], attempt.round.puzzle)
        if declared is not None:
            attempt.declared = check_range(_DECLARATION, declared, 1, PRODUCT_LIMIT)
        attempt.answer = str(saved["answer"])
        attempt.hints = check_range(phrase("The number of hints"), saved["hints"], 0, MOST_TILES)
        if saved["verdict"] is not None:
            attempt._restore(_verdict_from_json(saved["verdict"]))
        return attempt

    def _restore(self, kept: Verdict) -> None:
        """A fresh verdict can be said in any language. But another locale may read the answer's
        numbers otherwise, and then the kept one stands."""
        self.verdict = kept
        with suppress(InputError):
            if (fresh := self._judged(self.answer) if self.answer else _NO_ANSWER) == kept:
                self.verdict = fresh


def check_time_limit(seconds: int) -> int:
    return check_range(phrase("The number of seconds"), seconds, TIME_LIMITS[0], TIME_LIMITS[-1])


def _verdict_to_json(verdict: Verdict) -> dict[str, Any]:
    value, distance = (
        None if number is None else [number.numerator, number.denominator]
        for number in (verdict.value, verdict.distance)
    )
    exact = {"value": value, "distance": distance}
    return {"legal": verdict.legal, **exact, "points": verdict.points, "reason": verdict.reason}


def _verdict_from_json(saved: Mapping[str, Any]) -> Verdict:
    value, distance = (_number_from_json(saved[key]) for key in ("value", "distance"))
    points = check_range(phrase("The number of points"), saved["points"], 0, points_for(0))
    return Verdict(bool(saved["legal"]), value, distance, points, str(saved["reason"]))


def _number_from_json(saved: Any) -> Number | None:
    if saved is None:
        return None
    top, bottom = saved
    return Fraction(top, check_range(phrase("A denominator"), bottom, 1, PRODUCT_LIMIT))
