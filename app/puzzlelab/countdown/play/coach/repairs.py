"""The smallest *repair* to a miss: the cheapest one or two edits that reach the best result."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import reduce
from itertools import groupby
from typing import NamedTuple

from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.countdown.explain.terms import Form
from puzzlelab.countdown.explain.ways import effort_of
from puzzlelab.countdown.expression import OPERATORS, Expression, pretty
from puzzlelab.countdown.play.checker import judge
from puzzlelab.countdown.play.coach.drafts import (
    Draft,
    Row,
    draft_of,
    expression_of,
    rough,
    text_of,
    within,
)
from puzzlelab.countdown.play.coach.edits import DEEP, SLIGHT, Edit, edits_of
from puzzlelab.countdown.play.coach.routes import Finding
from puzzlelab.countdown.puzzle import Puzzle

BUDGET = 2 * DEEP
"""Beyond this, it is another answer and not the player's own."""

_SIGNS = pretty(OPERATORS)
_WORD = re.compile(r" ?(?:\d+|\S)")


class Run(NamedTuple):
    text: str
    changed: bool


@dataclass(frozen=True)
class Repair:
    expression: Expression
    cost: int
    changes: tuple[Phrase, ...]
    """A sentence for each edit, in the order that they are made."""
    before: tuple[Run, ...]
    after: tuple[Run, ...]

    @property
    def advice(self) -> Phrase:
        return reduce(lambda a, b: phrase("{first} {then}", first=a, then=b), self.changes)


def smallest_repair(answer: Expression, puzzle: Puzzle, distance: int) -> Finding[Repair | None]:
    """`distance` is that of the best result."""

    def mends(draft: Draft) -> bool:
        value = rough(draft)
        if not (value > 0.5 and abs(abs(value - puzzle.target) - distance) < 1e-4):
            return False
        return judge(str(expression_of(draft)), puzzle).distance == distance

    start = draft_of(answer)
    firsts = sorted(edits_of(start, puzzle, BUDGET), key=lambda edit: edit.cost)
    found: list[tuple[Edit, ...]] = [(edit,) for edit in firsts if mends(edit.result)]
    budget = min(map(_cost, found), default=BUDGET)
    for first in firsts:
        if first.cost + SLIGHT > budget:
            break
        yield None
        if rough(first.result) > 0:  # so that each sentence makes sense as it comes
            for second in edits_of(first.result, puzzle, budget - first.cost):
                if mends(second.result):
                    found.append((first, second))
                    budget = min(budget, first.cost + second.cost)
    merits = []
    for edits in (edits for edits in found if _cost(edits) == budget):
        merits.append((_demerits(start, edits), edits))
        yield None
    if not merits:
        return None
    _, edits = min(merits, key=lambda each: each[0])
    end = edits[-1].result
    changes = tuple(edit.advice() for edit in edits)
    return Repair(expression_of(end), budget, changes, *_marked(text_of(start), text_of(end)))


def _cost(edits: Sequence[Edit]) -> int:
    return sum(edit.cost for edit in edits)


def _demerits(start: Draft, edits: Sequence[Edit]) -> tuple[bool, int, int, int, list[bool]]:
    """Of equally small repairs, the easiest is best, and then the one that is plainest to tell:
    in fewest sentences, quoting only what is on show, and from left to right."""
    end = edits[-1].result
    halfway, expression = expression_of(edits[0].result), expression_of(end)
    on_show = {*within(start), *within(end)}
    quoted = (each for edit in edits for each in edit.advice.args if isinstance(each, Row))
    return (
        any(step.result < 0 for step in expression.steps()),
        effort_of(Form.of(expression)),
        len(edits),
        sum(each not in on_show for each in quoted),
        [a != b for a, b in zip(halfway.tokens, expression.tokens, strict=False)],
    )


def _marked(before: str, after: str) -> tuple[tuple[Run, ...], tuple[Run, ...]]:
    old, new = _WORD.findall(before), _WORD.findall(after)
    matcher = SequenceMatcher(None, [*map(str.strip, old)], [*map(str.strip, new)], autojunk=False)
    blocks = matcher.get_matching_blocks()
    same_old = {block.a + offset for block in blocks for offset in range(block.size)}
    same_new = {block.b + offset for block in blocks for offset in range(block.size)}
    return tuple(_runs(old, same_old)), tuple(_runs(new, same_new))


def _runs(words: Sequence[str], same: set[int]) -> Iterator[Run]:
    """A changed run neither starts nor ends with a space, nor parts a sign from its tile."""
    same = {p for p in same if p - 1 in same or not p or words[p - 1].strip() not in _SIGNS}
    letters: list[tuple[str, bool]] = []
    for place, word in enumerate(words):
        changed = place not in same
        letters += ((c, changed and (c != " " or place - 1 not in same)) for c in word)
    for changed, run in groupby(letters, lambda letter: letter[1]):
        yield Run("".join(letter for letter, _ in run), changed)
