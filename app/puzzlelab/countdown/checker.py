"""Judges an answer, and says what is wrong with it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Integral
from typing import cast

from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.countdown.expression import (
    OPERATORS,
    Expression,
    Number,
    Token,
    number_text,
    pretty,
)
from puzzlelab.countdown.notation import not_whole
from puzzlelab.countdown.parser import WorkingLine, parse_answer
from puzzlelab.countdown.puzzle import Puzzle, Scoring
from puzzlelab.countdown.steps import IllegalError, legal_step


@dataclass(frozen=True)
class Verdict:
    legal: bool
    value: Number | None
    distance: Number | None
    points: int
    reason: str
    why: Phrase | None = field(default=None, repr=False, compare=False)
    """The reason, for any language."""

    @classmethod
    def because(
        cls,
        why: Phrase,
        *,
        legal: bool = False,
        value: Number | None = None,
        distance: Number | None = None,
        points: int = 0,
    ) -> "Verdict":
        return cls(legal, value, distance, points, str(why), why)

    def shown(self) -> str:
        return self.why.shown() if self.why else self.reason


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

    def work(self, line: WorkingLine) -> None:
        """Use up a line's numbers and put its result back. An illegal line changes nothing."""
        places, tokens, decimals = self.places.copy(), line.expression.tokens, dict(line.decimals)
        stack: list[Number] = []
        at = 0
        while at < len(tokens):
            token, ahead = tokens[at], tokens[at : at + 4]
            if at in decimals:
                fraction: Number | None = self._decimal(decimals[at], ahead, places)
            else:
                fraction = self._earlier_fraction(ahead, places, alone=not stack)
            if fraction:
                place = self._take(fraction, places)
                stack.append(fraction)
            elif isinstance(token, int):
                place = self._take(token, places)
                stack.append(token)
            else:
                right = stack.pop()
                stack[-1] = legal_step(stack[-1], token, right, self._rules).result
            at += 3 if fraction else 1
        (value,) = stack
        if line.claim is not None and line.claim != value:
            raise IllegalError(
                phrase(
                    "{working} is {value}, not {claim}.",
                    working=pretty(str(line.expression)),
                    value=number_text(value),
                    claim=line.claim_text,
                )
            )
        places[place] = value
        self.places, self.latest = places, place
        self._ever[value] += len(line.expression.tokens) > 1

    def _take(self, number: Number, places: list[Number | None]) -> int:
        if number not in places:
            raise IllegalError(_why_missing(number_text(number), self._ever[number]))
        place = places.index(number)
        places[place] = None
        return place

    def _decimal(self, text: str, tokens: Sequence[Token], places: list[Number | None]) -> Number:
        """It can only name an earlier line's result."""
        if not self._rules.fractions:
            raise not_whole(text)
        number = Expression(tuple(tokens[:3])).value
        if number not in places:
            raise IllegalError(_why_missing(text, self._ever[number]))
        return number

    @staticmethod
    def _earlier_fraction(
        tokens: Sequence[Token], places: list[Number | None], *, alone: bool
    ) -> Fraction | None:
        """Inside a line, `8/3` is an earlier line's result if there is one, and else a step."""
        match tokens:
            case [int(top), int(bottom), "/", *rest] if bottom > 1 and (rest or not alone):
                fraction = Fraction(top, bottom)
                as_a_step = fraction.denominator != bottom and top in places and bottom in places
                if fraction.denominator > 1 and fraction in places and not as_a_step:
                    return fraction
        return None


def _why_missing(number: str, uses: int) -> Phrase:
    if not uses:
        return phrase("There is no tile {number}.", number=number)
    if uses == 2:
        return phrase("{number} is used too often: it can be used twice.", number=number)
    return nphrase(
        "{number} is used too often: it can be used once.",
        "{number} is used too often: it can be used {count} times.",
        uses,
        number=number,
    )


def judge(answer: str, puzzle: Puzzle, scoring: Scoring | None = None) -> Verdict:
    rack = Rack(puzzle)
    try:
        for line in parse_answer(answer):
            rack.work(line)
    except IllegalError as fault:
        return Verdict.because(fault.reason)
    spare = [n for place, n in enumerate(rack.places) if n is not None and place != rack.latest]
    if puzzle.rules.use_all and spare:
        unused = [number_text(number) for number in spare]
        return Verdict.because(
            phrase("Every tile must be used, and this leaves out {unused:and}.", unused=unused)
        )
    assert rack.value is not None
    return _scored(rack.value, puzzle.target, scoring or puzzle.usual_scoring)


def _scored(value: Number, target: int, scoring: Scoring) -> Verdict:
    distance, text = max(value - target, target - value), number_text(value)
    scores = value.denominator == 1 and value > 0
    if not scores:
        why = phrase("That makes {value}, and only a positive whole number scores.", value=text)
    elif distance:
        why = phrase(
            "That makes {value}, which is {distance} from {target}.",
            value=text,
            distance=distance,
            target=target,
        )
    else:
        why = phrase("That makes {value} exactly.", value=text)
    points = scoring.points(int(distance), target) if scores else 0
    return Verdict.because(why, legal=True, value=value, distance=distance, points=points)


def check(
    answer: str | int | Expression,
    tiles: Iterable[int],
    target: int,
    *,
    use_all: bool = False,
    fractions: bool = False,
    operations: str = OPERATORS,
) -> Verdict:
    """Judge an expression, or steps a line each. Text that is neither raises InputError."""
    text = str(answer) if isinstance(answer, Integral | Expression) else cast(str, answer)
    puzzle = Puzzle.of(tiles, target, use_all, fractions, operations)
    # Here a near miss scores even with four tiles under the rules of 24.
    return judge(text, puzzle, Scoring.TELEVISION if puzzle.is_hand else None)
