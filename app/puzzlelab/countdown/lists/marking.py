"""Marks an answer as a pupil or a form wrote it."""

from typing import NamedTuple

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import phrase
from puzzlelab.countdown.checker import Verdict, judge
from puzzlelab.countdown.explain.answers import as_one_expression
from puzzlelab.countdown.explain.solution import explain_solution
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.parser import parse_answer
from puzzlelab.countdown.puzzle import Puzzle

_FLOURISHES = "✓✔✅☑\ufe0f! \n"


class Mark(NamedTuple):
    verdict: Verdict
    technique: Technique | None = None
    """Of legal working that makes a positive whole number."""


def mark(answer: str, puzzle: Puzzle) -> Mark:
    """Text that is no working gets no points, and the reason."""
    answer = answer.rstrip(_FLOURISHES)
    if not answer.strip():
        return Mark(Verdict.because(phrase("No answer was given.")))
    try:
        lines = parse_answer(answer)
        if not any(line.expression.tokens[1:] for line in lines):
            return Mark(Verdict.because(phrase("That is only a number, with no working.")))
        verdict = judge(answer, puzzle)
    except InputError as error:
        return Mark(Verdict.because(phrase("It cannot be read. {reason}", reason=error.reason)))
    if verdict.value is None or verdict.value.denominator != 1 or verdict.value <= 0:
        return Mark(verdict)
    working = as_one_expression(lines, puzzle)
    return Mark(verdict, explain_solution(working, puzzle.target).technique)
