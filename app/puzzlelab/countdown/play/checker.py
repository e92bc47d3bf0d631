"""Judges an answer, and says what is wrong with it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from puzzlelab.common.errors import listed
from puzzlelab.countdown.expression import Number, Step, Token, apply, number_text, pretty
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


class Rack:
    """The tiles not yet used and the results of earlier lines, each in its place."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.places: list[Number | None] = list(puzzle.tiles)
        self.latest: int | None = None
        """The place of the last line's result."""
        self._rules = puzzle.rules
        self._ever: Counter[Number] = Counter(puzzle.tiles)

    @property
    def value(self) -> Number | None:
        return None if self.latest is None else self.places[self.latest]

    def work(self, line: Line) -> None:
        """Use up a line's numbers and put its result back. An illegal line changes nothing."""
        places = self.places.copy()
        tokens = list(line.expression.tokens)
        stack: list[Number] = []
        while tokens:
            if fraction := self._earlier_fraction(tokens, places, alone=not stack):
                place = self._take(fraction, places)
                stack.append(fraction)
                del tokens[:3]
            elif isinstance(token := tokens.pop(0), int):
                place = self._take(token, places)
                stack.append(token)
            else:
                right = stack.pop()
                stack[-1] = legal_step(stack[-1], token, right, self._rules).result
        (value,) = stack
        if line.claim is not None and line.claim != value:
            written, claim = pretty(str(line.expression)), number_text(line.claim)
            raise IllegalError(f"{written} is {number_text(value)}, not {claim}.")
        places[place] = value
        self.places, self.latest = places, place
        self._ever[value] += len(line.expression.tokens) > 1

    def _take(self, number: Number, places: list[Number | None]) -> int:
        if number not in places:
            if not (count := self._ever[number]):
                raise IllegalError(f"There is no tile {number_text(number)}.")
            times = {1: "once", 2: "twice"}.get(count, f"{count} times")
            raise IllegalError(f"{number_text(number)} is used too often: it can be used {times}.")
        place = places.index(number)
        places[place] = None
        return place

    @staticmethod
    def _earlier_fraction(
        tokens: list[Token], places: list[Number | None], *, alone: bool
    ) -> Fraction | None:
        """Inside a line, `8/3` is an earlier line's result if there is one, and else a step."""
        match tokens[:4]:
            case [int(top), int(bottom), "/", *rest] if bottom > 1 and (rest or not alone):
                fraction = Fraction(top, bottom)
                as_a_step = fraction.denominator != bottom and top in places and bottom in places
                if fraction.denominator > 1 and fraction in places and not as_a_step:
                    return fraction
        return None


def judge(answer: str, puzzle: Puzzle) -> Verdict:
    rack = Rack(puzzle)
    try:
        for line in parse_answer(answer):
            rack.work(line)
        spare = [n for place, n in enumerate(rack.places) if n is not None and place != rack.latest]
        if puzzle.rules.use_all and spare:
            unused = listed(map(number_text, spare))
            raise IllegalError(f"Every tile must be used, and this leaves out {unused}.")
    except IllegalError as fault:
        return Verdict(False, None, None, 0, str(fault))
    value = rack.value
    assert value is not None
    distance = max(value - puzzle.target, puzzle.target - value)
    if value.denominator != 1 or value <= 0:
        reason = f"That makes {number_text(value)}, and only a positive whole number scores."
        return Verdict(True, value, distance, 0, reason)
    how_near = f", which is {distance} from {puzzle.target}" if distance else " exactly"
    return Verdict(
        True, value, distance, points_for(int(distance)), f"That makes {value}{how_near}."
    )


def check(
    answer: str,
    tiles: Iterable[int],
    target: int,
    *,
    use_all: bool = False,
    fractions: bool = False,
) -> Verdict:
    """Judge an expression, or steps a line each. Text that is neither raises InputError."""
    return judge(answer, Puzzle(tuple(tiles), target, Rules(use_all, fractions)))
