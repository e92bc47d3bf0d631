"""Where someone's own working stands among the solutions."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from puzzlelab.common.errors import InputError
from puzzlelab.countdown.checker import Rack, judge
from puzzlelab.countdown.explain.ranking import Ranking
from puzzlelab.countdown.explain.solution import Explained, explain_solution
from puzzlelab.countdown.explain.techniques import plan_of
from puzzlelab.countdown.explain.terms import Form
from puzzlelab.countdown.explain.ways import effort_of
from puzzlelab.countdown.expression import Expression, Number, Token
from puzzlelab.countdown.parser import WorkingLine, parse_answer
from puzzlelab.countdown.puzzle import Puzzle


@dataclass(frozen=True)
class AnswerRank:
    explained: Explained
    distance: int
    """From the target."""
    rank: int | None
    """From 1. Working that is not listed, as when it is padded, has the rank that its effort
    would give it. It has none if it ends further from the target than the solutions do."""
    row: int | None
    """Of the same solution or its mirror image, if that is listed."""
    family: int | None
    """Among the ranking's families, if a listed solution shares its idea."""


def read_working(text: str, puzzle: Puzzle) -> Expression:
    """An expression or steps, as one expression of the tiles. Illegal working is an InputError."""
    verdict = judge(text, puzzle)
    if verdict.value is None or verdict.value.denominator != 1 or verdict.value <= 0:
        raise InputError(verdict.why or verdict.reason)
    return as_one_expression(parse_answer(text), puzzle)


def as_one_expression(lines: Iterable[WorkingLine], puzzle: Puzzle) -> Expression:
    """The last line, with the lines that it rests on written into it."""
    rack = Rack(puzzle)
    results: list[Expression] = []

    def earlier(number: Number) -> Expression | None:
        """An earlier result goes before a tile of the same value, so that no work is dropped."""
        found = next((result for result in results if result.value == number), None)
        if found:
            results.remove(found)
        return found

    for line in lines:
        tokens: list[Token] = []
        for number in worked(line, rack):
            if not isinstance(number, str) and (result := earlier(number)):
                tokens += result.tokens
            else:
                assert not isinstance(number, Fraction)
                tokens.append(number)
        results.append(Expression(tuple(tokens)))
    return results[-1]


def worked(line: WorkingLine, rack: Rack) -> list[Number | str]:
    """Work a line on the rack, and give its tokens, with an earlier line's fraction as one."""
    before = rack.places
    rack.work(line)
    fractions = [old for old, new in zip(before, rack.places, strict=True) if old is not new]
    tokens: list[Number | str] = []
    waiting = list(line.expression.tokens)
    while waiting:
        match waiting:
            case [int(top), int(bottom), "/", *_] if (
                top % bottom and Fraction(top, bottom) in fractions
            ):
                tokens.append(Fraction(top, bottom))
                fractions.remove(Fraction(top, bottom))
                del waiting[:3]
            case _:
                tokens.append(waiting.pop(0))
    return tokens


def place_answer(text: str, ranking: Ranking) -> AnswerRank:
    search = ranking.search
    working = read_working(text, search.puzzle)
    explained = explain_solution(working, search.puzzle.target)
    distance = abs(int(working.value) - search.puzzle.target)
    if search.distance is not None and distance > search.distance:
        return AnswerRank(explained, distance, None, None, None)
    form, weighed = Form.of(working), ranking.weighed
    kin = np.flatnonzero(weighed["family"] == np.uint64(plan_of(form.core).family))
    family = int(ranking.family[kin[0]]) if len(kin) else None
    if len(same := kin[weighed["form"][kin] == np.uint64(form.fingerprint)]):
        row = int(same[0])  # of mirror images, the first is the one that is listed
        return AnswerRank(
            explained, distance, int(np.argmax(ranking.order == row)) + 1, row, family
        )
    no_harder = bisect_right(ranking.order, effort_of(form), key=weighed["effort"].__getitem__)
    return AnswerRank(explained, distance, no_harder + 1, None, family)
