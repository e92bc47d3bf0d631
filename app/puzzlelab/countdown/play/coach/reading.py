"""A player's working as single steps, as far as it can be followed."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from puzzlelab.common.errors import InputError
from puzzlelab.countdown.explain.answers import worked
from puzzlelab.countdown.expression import Number, Step
from puzzlelab.countdown.parser import Line, parse_answer
from puzzlelab.countdown.play.checker import Rack
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.countdown.steps import IllegalError, legal_step

Steps = tuple[Step, ...]

_NO_TILE = 10**19
"""Stands for the number that a half-written line still lacks."""


class Reading(NamedTuple):
    steps: Steps
    mistaken: bool = False
    """Whether it breaks a rule, or has a sum wrong."""
    cut_short: bool = False
    """Whether there is more, which cannot be read or gone on from."""


def left_after(steps: Iterable[Step], puzzle: Puzzle) -> list[Number] | None:
    """The numbers on the rack, unless a step needs one that is not there."""
    numbers: list[Number] = list(puzzle.tiles)
    for step in steps:
        for number in (step.left, step.right):
            if number not in numbers:
                return None
            numbers.remove(number)
        numbers.append(step.result)
    return numbers


def read_steps(text: str, puzzle: Puzzle) -> Reading:
    lines, whole = _readable(text)
    steps: list[Step] = []
    rack = Rack(puzzle)
    for line in lines:
        try:
            tokens, sound = worked(line, rack), True
        except InputError:  # a decimal, where steps are whole
            return Reading(tuple(steps), mistaken=True)
        except IllegalError:
            tokens, sound = list(line.expression.tokens), False
        for step in _steps_in(tokens, puzzle):
            if left_after([*steps, step], puzzle) is None:
                break
            if step.result < 0:  # legal with fractions, but no later line can name it
                return Reading(tuple(steps), cut_short=True)
            steps.append(step)
        if not sound:
            return Reading(tuple(steps), mistaken=_NO_TILE not in tokens)
    return Reading(tuple(steps), cut_short=not whole)


def _steps_in(tokens: Sequence[Number | str], puzzle: Puzzle) -> Iterator[Step]:
    """Up to the first that the rules forbid."""
    stack: list[Number] = []
    with suppress(IllegalError):
        for token in tokens:
            if isinstance(token, str):
                right, left = stack.pop(), stack.pop()
                yield (step := legal_step(left, token, right, puzzle.rules))
            stack.append(step.result if isinstance(token, str) else token)


def _readable(text: str) -> tuple[list[Line], bool]:
    """The lines before any that cannot be read, and whether that is all of them."""
    # A step uses up a number, so no sound working has anything like this many lines.
    rows = text.replace(";", "\n").strip().splitlines()[:100]
    for count in range(len(rows), 0, -1):
        start = "\n".join(rows[:count])
        unclosed = ")" * (start.count("(") - start.count(")"))
        for ending in (unclosed, f" {_NO_TILE}{unclosed}"):
            with suppress(InputError):
                return parse_answer(start + ending), count == len(rows)
    return [], not rows
