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
from puzzlelab.countdown.expression import Number
from puzzlelab.countdown.play.checker import Verdict, judge
from puzzlelab.countdown.play.coach import Hint
from puzzlelab.countdown.play.moves import Moves, check_seconds
from puzzlelab.countdown.play.offers import answer_offered, number_offered
from puzzlelab.countdown.play.rounds import Round
from puzzlelab.countdown.play.working import Working
from puzzlelab.countdown.puzzle import PRODUCT_LIMIT, points_for
from puzzlelab.storage.history.entries import new_id

THINKING_SECONDS = 30
TIME_LIMITS = range(5, 601)
_MOST_HINTS = 10**6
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
        self.id = new_id()
        self.round = drawn
        self.seconds = seconds
        """None for no limit."""
        self.clock = clock or Clock()
        self.begun = False
        self.moves = Moves()
        self._take_up(Working(drawn.puzzle))
        self.declared: int | None = None
        self.answer = ""
        """The working for the number that was handed in."""
        self.verdict: Verdict | None = None
        self.abandoned = False
        """Left with no answer while there was still time."""
        self.newly_ended = False
        """Whether the history has yet to be told."""
        self.hints = 0
        self.hint: Hint | None = None
        """The newest, which holds all that still applies."""
        self.hinted_working = ""
        self._spent_before = 0.0
        """On the clock when the attempt was saved."""

    def _take_up(self, working: Working) -> None:
        self.working = working
        working.on_change = lambda text: self.moves.follow(text, self.seconds_spent)

    @property
    def seconds_spent(self) -> float:
        """Thinking time, which ends when the clock runs out."""
        return min(self._elapsed, self.seconds or math.inf)

    @property
    def _elapsed(self) -> float:
        return self._spent_before + self.clock.seconds

    @property
    def seconds_left(self) -> float:
        return self.seconds - self.seconds_spent if self.seconds else math.inf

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
        """Left in mid-round: it is ready to go on from where the clock stood."""
        return self.phase is Phase.READY and self.begun

    @property
    def points(self) -> int:
        return self.verdict.points if self.verdict else 0

    @property
    def best_points(self) -> int:
        """A stored hand may have points for a miss, as hands once did."""
        return max(self.round.best_points, self.points)

    @property
    def exact(self) -> bool:
        return bool(self.points) and self.solved and not self.round.distance

    @property
    def solved(self) -> bool:
        """Whether the answer is as near as any could be."""
        verdict = self.verdict
        return verdict is not None and verdict.legal and verdict.distance == self.round.distance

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
        value = number_offered(self.working.rack, self.round.puzzle)
        return value if isinstance(value, int) and value > 0 else None

    @property
    def offer(self) -> Number | None:
        """The number that would count, if the working were handed in now."""
        try:
            verdict = self._judged(self._answer())
        except InputError:
            return None
        return verdict.value if verdict.legal else None

    @property
    def working_to_coach(self) -> str:
        """What was handed in, or would have been."""
        with suppress(InputError):
            return self.answer or self._answer()
        return self.working.text

    def go_on(self, declaration: str = "") -> None:
        """Start, declare or hand in. A fault in the input raises InputError, and costs nothing."""
        if self.phase is Phase.READY:
            self.begun = True
            self.clock.start()
        elif self.writing:
            self._hand_in()
        # For a second after zero, the player's Enter was still meant for the working.
        elif self.phase is Phase.DECLARING and self._elapsed >= (self.seconds or 0) + 1:
            self.declared = parse_number(declaration, _DECLARATION, 1, PRODUCT_LIMIT)
            self.clock.stop()
            self.moves.note(f"declare {self.declared}", self.seconds_spent)

    def pause(self) -> None:
        self.clock.stop()

    def _answer(self) -> str:
        if not self.working.text.strip():
            raise InputError(phrase("Write your working first, or give up."))
        return answer_offered(self.working.text, self.round.puzzle, self.declared)

    def _hand_in(self) -> None:
        answer = self._answer()
        if not (verdict := judge(answer, self.round.puzzle)).legal:
            raise InputError(verdict.why or verdict.reason)
        self._end(self._judged(answer))
        self.answer = answer

    def _end(self, verdict: Verdict) -> None:
        self.verdict, self.begun, self.newly_ended = verdict, True, True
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
        if verdict.legal and verdict.distance and self.round.is_hand:
            why = phrase(
                "That makes {value:n}, not {target:n}.",
                value=verdict.value,
                target=self.round.puzzle.target,
            )
            return Verdict.because(why, legal=True, value=verdict.value, distance=verdict.distance)
        return verdict

    def give_up(self) -> None:
        if not self.verdict:
            self.abandoned = self.seconds_left > 0
            self._end(_NO_ANSWER)

    def take_hint(self, hint: Hint, working: str) -> None:
        """It counts only if it tells something new."""
        if self.verdict:
            return
        if hint.helps and hint != self.hint:
            self.hints += 1
            self.moves.note("hint", self.seconds_spent)
        self.hint, self.hinted_working = hint, working

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "round": self.round.to_json(),
            "seconds": self.seconds,
            "seconds_spent": self._elapsed,
            "begun": self.begun,
            "abandoned": self.abandoned,
            "moves": self.moves.to_json(),
            "working": self.working.to_json(),
            "declared": self.declared,
            "answer": self.answer,
            "verdict": self.verdict and _verdict_to_json(self.verdict),
            "hints": self.hints,
            "hint": self.hint and self.hint.to_json(),
            "hinted_working": self.hinted_working,
        }

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        """With its clock stopped, so that no time is lost unseen."""
        seconds, declared = saved["seconds"], saved["declared"]
        limit = None if seconds is None else check_time_limit(seconds)
        attempt = cls(Round.from_json(saved["round"]), limit)
        attempt._spent_before = check_seconds(saved["seconds_spent"])
        attempt._take_up(Working.from_json(saved["working"], attempt.round.puzzle))
        attempt.id = str(saved.get("id", attempt.id))
        attempt.begun = any((saved.get("begun"), attempt._elapsed, declared, saved["verdict"]))
        attempt.abandoned = bool(saved.get("abandoned"))
        if "moves" in saved:
            attempt.moves = Moves.from_json(saved["moves"])
        else:
            attempt.moves.follow(attempt.working.text, attempt.seconds_spent)
        if declared is not None:
            attempt.declared = check_range(_DECLARATION, declared, 1, PRODUCT_LIMIT)
        attempt.answer = str(saved["answer"])
        attempt.hints = check_range(phrase("The number of hints"), saved["hints"], 0, _MOST_HINTS)
        if saved.get("hint"):
            attempt.hint = Hint.from_json(saved["hint"], attempt.round.puzzle)
            attempt.hinted_working = str(saved["hinted_working"])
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
