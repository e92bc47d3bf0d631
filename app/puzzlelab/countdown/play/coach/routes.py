"""A *route* is the steps that lead from the numbers on the rack to the best result."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from puzzlelab.common.errors import InputError
from puzzlelab.common.work import Subtask, awaited
from puzzlelab.countdown.checker import Rack
from puzzlelab.countdown.explain.answers import worked
from puzzlelab.countdown.explain.ranking import Ranking, rank
from puzzlelab.countdown.explain.terms import Form
from puzzlelab.countdown.explain.ways import Way, effort_of
from puzzlelab.countdown.expression import Number, Step
from puzzlelab.countdown.parser import WorkingLine, parse_answer
from puzzlelab.countdown.puzzle import LARGEST_TILE, Puzzle, Rules
from puzzlelab.countdown.search.solver import search
from puzzlelab.countdown.steps import IllegalError, legal_step

Steps = tuple[Step, ...]

_NO_TILE = 10**19
"""Stands for the number that a half-written line still lacks."""


class StepsRead(NamedTuple):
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


def read_steps(text: str, puzzle: Puzzle) -> StepsRead:
    lines, whole = _readable(text)
    steps: list[Step] = []
    rack = Rack(puzzle)
    for line in lines:
        try:
            tokens, sound = worked(line, rack), True
        except InputError:  # a decimal, where steps are whole
            return StepsRead(tuple(steps), mistaken=True)
        except IllegalError:
            tokens, sound = list(line.expression.tokens), False
        for step in _steps_in(tokens, puzzle):
            if left_after([*steps, step], puzzle) is None:
                break
            if step.result < 0:  # legal with fractions, but no later line can name it
                return StepsRead(tuple(steps), cut_short=True)
            steps.append(step)
        if not sound:
            return StepsRead(tuple(steps), mistaken=_NO_TILE not in tokens)
    return StepsRead(tuple(steps), cut_short=not whole)


def _steps_in(tokens: Sequence[Number | str], puzzle: Puzzle) -> Iterator[Step]:
    """Up to the first that the rules forbid."""
    stack: list[Number] = []
    with suppress(IllegalError):
        for token in tokens:
            if isinstance(token, str):
                right, left = stack.pop(), stack.pop()
                yield (step := legal_step(left, token, right, puzzle.rules))
            stack.append(step.result if isinstance(token, str) else token)


def _readable(text: str) -> tuple[list[WorkingLine], bool]:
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


_MOST_SOLUTIONS = 20_000
"""They come by rising number of tiles, so the easy ones are among the first."""
_MOST_ROUTES = 40
_MOST_BY_HAND = 5
"""Numbers that can be searched in Python, when the solver cannot take one of them for a tile."""


def ranked(
    puzzle: Puzzle, within: int | None = None, threads: int | None = 1
) -> Subtask[Ranking | None]:
    """The nearest solutions, unless they are further from the target than `within`."""
    with closing(search(puzzle, limit=_MOST_SOLUTIONS, threads=threads)) as searching:
        for found in searching:
            if within is not None and not found.provisional and (found.distance or 0) > within:
                return None
            yield None
    if not found.solutions or (within is not None and (found.distance or 0) > within):
        return None
    return (yield from awaited(rank(found, threads)))


def all_ranked(puzzle: Puzzle) -> Subtask[Ranking]:
    ranking = yield from ranked(puzzle)
    assert ranking
    return ranking


def could_be_tiles(numbers: Iterable[Number]) -> bool:
    return all(number.denominator == 1 and 0 < number <= LARGEST_TILE for number in numbers)


def can_search(numbers: Sequence[Number]) -> bool:
    return could_be_tiles(numbers) or len(numbers) <= _MOST_BY_HAND


def results_of(steps: Iterable[Step]) -> list[Way]:
    """What the steps made and did not use again, oldest first, each with how it was made."""
    results: list[Way] = []

    def taken(number: Number) -> Way:
        places = [place for place, way in enumerate(results) if way.value == number]
        return results.pop(places[-1]) if places else Way(number)

    for step in steps:
        right, left = taken(step.right), taken(step.left)
        results.append(left.then(step.sign, right))
    return results


def steps_of(way: Way) -> Steps:
    joins = ((each.last, each.value) for each in way.within() if each.last)
    return tuple(Step(left.value, sign, right.value, value) for (left, sign, right), value in joins)


def routes_from(kept: Steps, puzzle: Puzzle, distance: int) -> Subtask[list[Way]]:
    """Of the routes that use most of what the steps made, the first few, easiest first."""
    numbers = left_after(kept, puzzle)
    assert numbers
    made = Counter(way.value for way in results_of(kept))
    if not could_be_tiles(numbers):
        return (yield from _by_hand(kept, numbers, made, puzzle, distance))
    rack = Puzzle(tuple(map(int, numbers)), puzzle.target, puzzle.rules)
    if not (ranking := (yield from ranked(rack, distance))):
        return []
    # Of equal tiles a solution takes the first, so those stand for the ones that were made.
    mask = sum(
        1 << place
        for place, number in enumerate(numbers)
        if numbers[:place].count(number) < made[number]
    )
    used = np.bitwise_count(ranking.search.solutions.rows["positions"][ranking.order] & mask)
    rows = ranking.order[used == used.max()][:_MOST_ROUTES].tolist()
    return [ranking.expression(row).fold(Way, Way.then) for row in rows]


def _by_hand(
    kept: Steps, numbers: list[Number], made: Counter[Number], puzzle: Puzzle, distance: int
) -> Subtask[list[Way]]:
    found: list[Way] = []
    for tried, (count, way) in enumerate(every_way(numbers, len(numbers), puzzle.rules)):
        scores = way.value.denominator == 1 and way.value > 0
        enough = count == len(numbers) or not puzzle.rules.use_all
        if scores and enough and abs(int(way.value) - puzzle.target) == distance:
            found.append(way)
        if not tried % 500:
            yield None

    def used(way: Way) -> int:
        return (made & Counter(each.value for each in way.within() if not each.last)).total()

    most = max(map(used, found), default=0)
    efforts = {}
    for way in [way for way in found if used(way) == most][:_MOST_ROUTES]:
        whole = results_of(kept + steps_of(way))[-1] if way.last else way
        efforts[way] = effort_of(Form.of(whole.expression))
        yield None
    return sorted(efforts, key=efforts.__getitem__)


def every_way(numbers: Sequence[Number], most: int, rules: Rules) -> Iterator[tuple[int, Way]]:
    """Each value that up to `most` of the numbers make, with how many it takes, fewest first."""
    tables: dict[tuple[int, ...], dict[Number, Way]] = {}
    for place, number in enumerate(numbers):
        tables[place,] = {number: Way(number)}
        yield 1, Way(number)
    for count in range(2, most + 1):
        for group in combinations(range(len(numbers)), count):
            table = tables[group] = {}
            for some in (some for size in range(1, count) for some in combinations(group, size)):
                rest = tuple(place for place in group if place not in some)
                for left, right in product(tables[some].values(), tables[rest].values()):
                    for way in _joins(left, right, rules):
                        table.setdefault(way.value, way)
                        yield count, way


def _joins(left: Way, right: Way, rules: Rules) -> Iterator[Way]:
    if left.value >= right.value:
        yield left.then("+", right)
        if "*" in rules.operations:
            yield left.then("*", right)
        if rules.fractions or left.value > right.value:
            yield left.then("-", right)
    if (
        "/" in rules.operations
        and right.value
        and (rules.fractions or not left.value % right.value)
    ):
        yield left.then("/", right)
