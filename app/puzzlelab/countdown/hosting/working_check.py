"""A player's working, gone through before the room: step by step, and then the verdict."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple, Self

from msgspec import Struct

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import phrase
from puzzlelab.countdown.checker import Rack, Verdict, judge
from puzzlelab.countdown.expression import Expression, Number, Step, Token
from puzzlelab.countdown.hosting.scores import Declaration
from puzzlelab.countdown.parser import WorkingLine, parse_answer
from puzzlelab.countdown.play.working import Working, answer_offered
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.countdown.rounds.round import Round
from puzzlelab.countdown.steps import IllegalError
from puzzlelab.storage.values import Count, require


class WorkedStep(NamedTuple):
    step: Step
    places: list[Number | None]
    """The rack after it."""
    result_place: int | None


def _tokens(number: Number) -> tuple[Token, ...]:
    return (int(number),) if number.denominator == 1 else (*number.as_integer_ratio(), "/")


def steps_up_to_a_slip(text: str, puzzle: Puzzle) -> list[WorkedStep]:
    """Take each line apart into single steps, and put those to the checker.

    A wrong sum is the last of them, with the result that its writer gave.
    """
    by_line, by_step = Rack(puzzle), Rack(puzzle)
    steps: list[WorkedStep] = []

    def work(left: Number, sign: str, right: Number) -> Number:
        if sign == "/" and right and len(line.expression.tokens) > 3:
            named = Fraction(left, right)
            if named.denominator == right > 1 and named in by_step.places:
                return named  # an earlier line's result, and no step
        by_step.work(WorkingLine(Expression((*_tokens(left), *_tokens(right), sign))))
        result = by_step.value
        assert result is not None
        steps.append(WorkedStep(Step(left, sign, right, result), by_step.places, by_step.latest))
        return result

    with suppress(InputError, IllegalError):
        for line in parse_answer(text):
            before = len(steps)
            value = line.expression.fold(lambda tile: tile, work)
            if steps[before:] and line.claim is not None and line.claim != value:
                step = steps.pop().step
                places = steps[-1].places if steps else Rack(puzzle).places
                written = replace(step, result=line.claim)
                steps.append(WorkedStep(written, places, None))
            by_line.work(line)
    return steps


class WorkingCheck:
    def __init__(self, player: int, dealt: Round, said: Declaration | None, text: str) -> None:
        self.player, self._round, self._said = player, dealt, said or Declaration(None)
        self.working = Working(dealt.puzzle)
        lines = text.splitlines()
        for count in range(len(lines)):  # so that Undo takes back a line at a time
            self.working.write("\n".join(lines[: count + 1]))
        self.steps_shown = 0
        self.judged = False
        """The verdict is on show, and counts in the scores."""

    @property
    def declared(self) -> int | None:
        """The number that the working has to make, if the player gave one."""
        return None if self._said.from_working else self._said.number

    @property
    def steps(self) -> list[WorkedStep]:
        return steps_up_to_a_slip(self.working.text, self._round.puzzle)

    @property
    def all_shown(self) -> bool:
        return self.steps_shown == len(self.steps)

    @property
    def can_pick(self) -> bool:
        left = sum(number is not None for number in self.working.rack.places)
        return left > 1 and self.all_shown and not (self.judged or self.working.illegal)

    @property
    def rack(self) -> tuple[list[Number | None], int | None]:
        """The numbers as the room sees them, and the place of the one that is lit."""
        working = self.working
        if self.all_shown and not working.illegal:
            picked = None if self.judged else working.picked_place
            return working.rack.places, working.rack.latest if picked is None else picked
        if not self.steps_shown:
            return list(self._round.puzzle.tiles), None
        latest = self.steps[self.steps_shown - 1]
        return latest.places, latest.result_place

    @property
    def verdict(self) -> Verdict:
        """It is legal only if the working earns the number."""
        text, puzzle, declared = self.working.text, self._round.puzzle, self.declared
        try:
            if declared and declared in self.working.rack.places:
                text = answer_offered(text, puzzle, declared)
            verdict = judge(text, puzzle, self._round.scoring)
        except InputError as error:
            return Verdict.because(phrase("{name}", name=error.shown()))
        if verdict.legal and declared not in (None, verdict.value):
            return Verdict.because(
                phrase(
                    "{declared:n} was declared, but the working makes {value:n}.",
                    declared=declared,
                    value=verdict.value,
                )
            )
        if verdict.value is not None and (verdict.value < 1 or verdict.value.denominator > 1):
            return Verdict(False, None, None, 0, verdict.reason, verdict.why)
        return verdict

    @property
    def declaration(self) -> Declaration | None:
        """What stands on the score sheet. Until the verdict, only the working is new."""
        text, said = self.working.text, self._said
        if self.judged:
            verdict = self.verdict
            number = self.declared or (int(verdict.value) if verdict.value else None)
            return Declaration(number, not verdict.legal, text, True, not self.declared)
        if text != said.working:
            said = said._replace(working=text, checked=False)
        return said if said.number or said.working else None

    @property
    def at_end(self) -> bool:
        return self.judged or not self.working.text

    def go_on(self) -> None:
        if self.all_shown:
            self.judged = True
        else:
            self.steps_shown += 1

    @property
    def at_start(self) -> bool:
        return not (self.judged or self.steps_shown)

    def go_back(self) -> None:
        if self.judged:
            self.judged = False
        else:
            self.steps_shown -= 1

    def show_every_step(self) -> None:
        self.steps_shown, self.judged = len(self.steps), False

    def add_typed(self, text: str) -> None:
        """After the steps so far. Text that cannot be read raises InputError."""
        working = self.working
        if slip := working.illegal:
            raise InputError(phrase("Undo the slip first. {fault}", fault=slip.reason))
        whole = f"{working.text}\n{text.strip()}".strip()
        judge(whole, self._round.puzzle)
        working.write(whole)
        self.show_every_step()
        self.judged = bool(working.illegal)

    def pick_sign(self, sign: str) -> None:
        self.working.pick_sign(sign)
        self.show_every_step()

    def pick_place(self, place: int) -> None:
        """Play refuses a step that breaks the rules. Here it is the player's slip."""
        working, places = self.working, self.working.rack.places
        first, sign = working.picked_place, working.picked_sign
        try:
            working.pick_place(place)
        except InputError:
            left, right = None if first is None else places[first], places[place]
            if left is None or sign is None or right is None:
                raise
            working.write(f"{working.text}\n{Step(left, sign, right, 0).question()}".strip())
        self.show_every_step()
        self.judged = bool(working.illegal)

    @property
    def can_undo(self) -> bool:
        return self.judged or self.working.can_undo

    def undo(self) -> None:
        """Take back the verdict, with any slip that brought it, or else the last step."""
        if not self.judged or self.working.illegal:
            self.working.undo()
        self.show_every_step()

    def redo(self) -> None:
        self.working.redo()
        self.show_every_step()
        self.judged = bool(self.working.illegal)

    class Saved(Struct):
        player: Count
        working: Working.Saved
        steps_shown: Count
        judged: bool

    def saved(self) -> Saved:
        return self.Saved(self.player, self.working.saved(), self.steps_shown, self.judged)

    @classmethod
    def restored(cls, saved: Saved, dealt: Round, said: Declaration | None) -> Self:
        check = cls(saved.player, dealt, said, "")
        check.working = Working.restored(saved.working, dealt.puzzle)
        require(check.working.text or not saved.judged, "working for a verdict")
        # Another locale may read fewer steps in the same text.
        check.steps_shown, check.judged = min(saved.steps_shown, len(check.steps)), saved.judged
        return check
