"""Judges an answer, and says what is wrong with it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from puzzlelab.common.errors import listed
from puzzlelab.countdown.expression import Number, Step, apply, number_text
from puzzlelab.countdown.parser import Line, parse_answer
from puzzlelab.countdown.puzzle import Puzzle, Rules, points_for


class IllegalError(Exception):
    """A fault in an answer that could be read."""


@dataclass(frozen=True)
class Verdict:
    legal: bool
    value: Number | None
    distance: Number | None
    points: int
    reason: str


def legal_step(left: Number, sign: str, right: Number, rules: Rules) -> Step:
    question = Step(left, sign, right, 0).question()
    if sign == "/" and not right:
        raise IllegalError(f"{question} divides by zero.")
    result = apply(left, sign, right)
    if not rules.fractions:
        if result.denominator != 1:
            raise IllegalError(f"{question} is not a whole number.")
        if result <= 0:
            kind = "negative" if result else "zero"
            raise IllegalError(f"{question} is {kind}; each step must be positive.")
    return Step(left, sign, right, result)


class _Rack:
    """The tiles not yet used, and the results of earlier lines."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.numbers: Counter[Number] = Counter(puzzle.tiles)
        self.ever = self.numbers.copy()

    def take(self, number: Number) -> Number:
        if not self.ever[number]:
            raise IllegalError(f"There is no tile {number_text(number)}.")
        if not self.numbers[number]:
            times = {1: "once", 2: "twice"}.get(self.ever[number], f"{self.ever[number]} times")
            raise IllegalError(f"{number_text(number)} is used too often: it can be used {times}.")
        self.numbers[number] -= 1
        return number

    def work(self, line: Line) -> Number:
        tokens = list(line.expression.tokens)
        stack: list[Number] = []
        while tokens:
            match tokens:
                case [int(top), int(bottom), "/", *rest] if (stack or rest) and self._holds(
                    top, bottom
                ):
                    stack.append(self.take(Fraction(top, bottom)))
                    del tokens[:2]
                case [int(number), *_]:
                    stack.append(self.take(number))
                case [str(sign), *_]:
                    right = stack.pop()
                    stack[-1] = legal_step(stack[-1], sign, right, self.puzzle.rules).result
            del tokens[0]
        (value,) = stack
        if line.claim is not None and line.claim != value:
            raise IllegalError(
                f"{line.expression} is {number_text(value)}, not {number_text(line.claim)}."
            )
        self.numbers[value] += 1
        self.ever[value] += len(line.expression.tokens) > 1
        return value

    def _holds(self, top: int, bottom: int) -> bool:
        """Whether top/bottom is how an earlier line's fraction is written."""
        if bottom < 2:
            return False
        fraction = Fraction(top, bottom)
        return fraction.denominator == bottom and self.numbers[fraction] > 0


def judge(answer: str, puzzle: Puzzle) -> Verdict:
    rack = _Rack(puzzle)
    try:
        *_, value = map(rack.work, parse_answer(answer))
        rack.take(value)
        if puzzle.rules.use_all and rack.numbers.total():
            spare = listed(map(number_text, rack.numbers.elements()))
            raise IllegalError(f"Every tile must be used, and this leaves out {spare}.")
    except IllegalError as fault:
        return Verdict(False, None, None, 0, str(fault))
    distance = abs(value - puzzle.target)
    if value.denominator != 1 or value <= 0:
        reason = f"That makes {number_text(value)}, and only a positive whole number scores."
        return Verdict(True, value, distance, 0, reason)
    how_near = f"{distance} away from {puzzle.target}" if distance else "exactly"
    reason = f"That makes {value}{',' if distance else ''} {how_near}."
    return Verdict(True, value, distance, points_for(int(distance)), reason)


def check(
    answer: str, tiles: Iterable[int], target: int, *, use_all: bool = False, fractions: bool = False
) -> Verdict:
    """Judge an expression, or steps a line each. Text that is neither raises InputError."""
    return judge(answer, Puzzle(tuple(tiles), target, Rules(use_all, fractions)))
