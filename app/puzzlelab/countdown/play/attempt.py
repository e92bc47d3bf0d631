"""An *attempt* is one player's go at a round: the clock, the declaration and the verdict."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from typing import Annotated, Self

from msgspec import Meta, Struct

from puzzlelab.common.clock import Clock
from puzzlelab.common.errors import InputError
from puzzlelab.common.numerals import parse_number
from puzzlelab.common.wording import phrase
from puzzlelab.countdown.checker import Verdict, judge
from puzzlelab.countdown.expression import Number
from puzzlelab.countdown.parser import parse_answer
from puzzlelab.countdown.play.coach import Hint
from puzzlelab.countdown.play.working import Working, answer_offered, number_offered
from puzzlelab.countdown.puzzle import MOST_POINTS, PRODUCT_LIMIT, Scoring
from puzzlelab.countdown.rounds.round import Round
from puzzlelab.storage.history.entries import Move, new_id
from puzzlelab.storage.values import Count, Seconds


@dataclass(frozen=True)
class MoveLog:
    """As text that is the same in every language."""

    lines: tuple[Move, ...] = ()
    events: tuple[Move, ...] = ()

    def following(self, working: str, seconds: float) -> "MoveLog":
        """A line has the time when it came to read as it does. Half-typed text changes nothing."""
        with suppress(InputError):
            lines = parse_answer(working) if working.strip() else []
            times, texts = dict(self.lines), (str(line.expression) for line in lines)
            moves = tuple(Move(text, times.get(text, round(seconds, 1))) for text in texts)
            return replace(self, lines=moves)
        return self

    def noting(self, event: str, seconds: float) -> "MoveLog":
        return replace(self, events=(*self.events, Move(event, round(seconds, 1))))

    @property
    def in_order(self) -> tuple[Move, ...]:
        return tuple(sorted(self.events + self.lines, key=lambda move: move.seconds or 0))


THINKING_SECONDS = 30
TIME_LIMITS = range(5, 601)
TimeLimit = Annotated[int, Meta(ge=TIME_LIMITS[0], le=TIME_LIMITS[-1])]
Declared = Annotated[int, Meta(ge=1, le=PRODUCT_LIMIT)]
_DECLARATION = phrase("Your number")
_AS_THEY_ARE = (
    "id",
    "seconds",
    "moves",
    "declared",
    "answer",
    "abandoned",
    "hints",
    "hinted_working",
)
_NO_ANSWER = Verdict.because(phrase("No answer."))


class Phase(Enum):
    """As on television: if time runs out, the player declares a number and then shows how."""

    READY = auto()
    THINKING = auto()
    DECLARING = auto()
    SHOWING = auto()
    SCORED = auto()


class SavedVerdict(Struct):
    legal: bool
    value: tuple[int, int] | None
    """Its numerator and denominator."""
    distance: tuple[int, int] | None
    points: Annotated[int, Meta(ge=0, le=MOST_POINTS)]
    reason: str

    @classmethod
    def of(cls, verdict: Verdict) -> Self:
        value, distance = (
            None if number is None else (number.numerator, number.denominator)
            for number in (verdict.value, verdict.distance)
        )
        return cls(verdict.legal, value, distance, verdict.points, verdict.reason)

    def restored(self) -> Verdict:
        value, distance = (Fraction(*n) if n else None for n in (self.value, self.distance))
        return Verdict(self.legal, value, distance, self.points, self.reason)


class Attempt:
    def __init__(self, drawn: Round, seconds: int | None, clock: Clock | None = None) -> None:
        self.id = new_id()
        self.round = drawn
        self.seconds = seconds
        """None for no limit."""
        self.clock = clock or Clock()
        self.begun = False
        self.moves = MoveLog()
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

    def _take_up(self, working: Working) -> None:
        self.working, working.on_change = working, self._follow

    def _follow(self, text: str) -> None:
        self.moves = self.moves.following(text, self.seconds_spent)

    @property
    def seconds_spent(self) -> float:
        """Thinking time, which ends when the clock runs out."""
        return min(self.clock.seconds, self.seconds or math.inf)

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
        return self.round.best_points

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
    def has_answer(self) -> bool:
        """Whether the working makes the target, or the number that was declared."""
        return self.writing and self.offer == (self.declared or self.round.puzzle.target)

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
        elif self.phase is Phase.DECLARING and self.clock.seconds >= (self.seconds or 0) + 1:
            self.declared = parse_number(declaration, _DECLARATION, 1, PRODUCT_LIMIT)
            self.clock.stop()
            self.moves = self.moves.noting(f"declare {self.declared}", self.seconds_spent)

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
        verdict = judge(answer, self.round.puzzle, self.round.scoring)
        if verdict.legal and self.declared not in (None, verdict.value):
            why = phrase(
                "You declared {declared:n}, but the working makes {value:n}.",
                declared=self.declared,
                value=verdict.value,
            )
            return Verdict.because(why, value=verdict.value)
        if verdict.legal and verdict.distance and self.round.scoring is Scoring.EXACT:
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
            self.moves = self.moves.noting("hint", self.seconds_spent)
        self.hint, self.hinted_working = hint, working

    class Saved(Struct, kw_only=True):
        """Of one that has begun."""

        id: str
        round: Round
        seconds: TimeLimit | None
        seconds_spent: Seconds
        moves: MoveLog
        working: Working.Saved
        declared: Declared | None
        answer: str
        verdict: SavedVerdict | None
        abandoned: bool
        hints: Count
        hint: Hint.Saved | None
        hinted_working: str

    def saved(self) -> Saved:
        return self.Saved(
            round=self.round,
            seconds_spent=self.clock.seconds,
            working=self.working.saved(),
            verdict=SavedVerdict.of(self.verdict) if self.verdict else None,
            hint=self.hint.saved() if self.hint else None,
            **{name: getattr(self, name) for name in _AS_THEY_ARE},
        )

    @classmethod
    def restored(cls, saved: Saved) -> Self:
        """With its clock stopped, so that no time is lost unseen."""
        attempt, puzzle = cls(saved.round, saved.seconds), saved.round.puzzle
        attempt._take_up(Working.restored(saved.working, puzzle))
        for name in _AS_THEY_ARE:
            setattr(attempt, name, getattr(saved, name))
        attempt.begun = True
        attempt.clock.reset(saved.seconds_spent)
        attempt.hint = Hint.restored(saved.hint, puzzle) if saved.hint else None
        if saved.verdict:
            attempt._restore(saved.verdict.restored())
        return attempt

    def _restore(self, kept: Verdict) -> None:
        """A fresh verdict can be said in any language. But another locale may read the answer's
        numbers otherwise, and then the kept one stands."""
        self.verdict = kept
        with suppress(InputError):
            if (fresh := self._judged(self.answer) if self.answer else _NO_ANSWER) == kept:
                self.verdict = fresh
