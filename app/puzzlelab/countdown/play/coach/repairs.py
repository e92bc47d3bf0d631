"""The smallest *repair* to a miss: the cheapest one or two edits that reach the best result."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from itertools import groupby
from typing import NamedTuple

from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.common.work import Subtask
from puzzlelab.countdown.checker import judge
from puzzlelab.countdown.explain.terms import Form
from puzzlelab.countdown.explain.ways import effort_of
from puzzlelab.countdown.expression import OPERATORS, Expression, pretty
from puzzlelab.countdown.play.coach.drafts import (
    Draft,
    DraftRow,
    draft_of,
    expression_of,
    rough,
    stages,
    text_of,
    tiles_of,
)
from puzzlelab.countdown.play.coach.edits import (
    BUDGET,
    SLIGHT,
    Edit,
    changes_of,
    edits_of,
    finishes_of,
)
from puzzlelab.countdown.puzzle import Puzzle

_WORD = re.compile(r" ?(?:\d+|\S)")


class TextRun(NamedTuple):
    text: str
    changed: bool


def marked(before: str, after: str) -> tuple[tuple[TextRun, ...], tuple[TextRun, ...]]:
    old, new = _WORD.findall(before), _WORD.findall(after)
    pairs = _in_common([*map(str.strip, old)], [*map(str.strip, new)])
    return _runs(old, [a for a, _ in pairs]), _runs(new, [b for _, b in pairs])


def _in_common(old: Sequence[str], new: Sequence[str]) -> tuple[tuple[int, int], ...]:
    """The places of their longest common subsequence. Unlike in difflib's, words have
    weights, and a tile has changed if its sign has."""

    def signed(words: Sequence[str], place: int) -> bool:
        return place > 0 and words[place].isdigit() and words[place - 1] in pretty(OPERATORS)

    @cache
    def best(a: int, b: int) -> tuple[int, tuple[tuple[int, int], ...]]:
        """The score and the pairs, among the first `a` and `b` words."""
        if not (a and b):
            return 0, ()
        choices = [best(a - 1, b), best(a, b - 1)]
        length = 2 if signed(old, a - 1) and signed(new, b - 1) else 1
        if old[a - length : a] == new[b - length : b]:
            score, pairs = best(a - length, b - length)
            more = tuple((a - back, b - back) for back in range(length, 0, -1))
            choices.append((score + sum(map(_weight, old[a - length : a])), pairs + more))
        return max(choices, key=lambda choice: choice[0])

    return best(len(old), len(new))[1]


def _weight(word: str) -> int:
    """A sum is seen to move round a product, and not the other way."""
    return 4 if word.isdigit() else 2 if word in pretty("*/") else 1


def _runs(words: Sequence[str], same: Collection[int]) -> tuple[TextRun, ...]:
    """A changed run neither starts nor ends with a space."""
    letters = (
        (letter, place not in same and (letter != " " or place - 1 not in same))
        for place, word in enumerate(words)
        for letter in word
    )
    runs = groupby(letters, lambda letter: letter[1])
    return tuple(TextRun("".join(letter for letter, _ in run), changed) for changed, run in runs)


@dataclass(frozen=True)
class Repair:
    expression: Expression
    cost: int
    changes: tuple[Phrase, ...]
    """A sentence for each edit, in the order that they are made."""
    before: tuple[TextRun, ...]
    after: tuple[TextRun, ...]

    @property
    def advice(self) -> Phrase:
        return reduce(lambda a, b: phrase("{first} {then}", first=a, then=b), self.changes)


def smallest_repair(answer: Expression, puzzle: Puzzle, distance: int) -> Subtask[Repair | None]:
    """`distance` is that of the best result."""

    def mends(draft: Draft) -> bool:
        value = rough(draft)
        if not (value > 0.5 and abs(abs(value - puzzle.target) - distance) < 1e-4):
            return False
        return judge(str(expression_of(draft)), puzzle).distance == distance

    start = draft_of(answer)
    found: list[tuple[Edit, ...]] = []
    for tried, edit in enumerate(edits_of(start, puzzle, BUDGET)):
        found += [(edit,)] if mends(edit.result) else []
        if not tried % 1000:
            yield None
    budget = min(map(_cost, found), default=BUDGET)
    # What is put at the end must stay there, so only another finish may follow it.
    for firsts, seconds in ((changes_of, edits_of), (finishes_of, finishes_of)):
        for first in firsts(start, puzzle, BUDGET - SLIGHT):
            if first.cost + SLIGHT > budget or not rough(first.result) > 0:
                continue
            yield None
            for second in seconds(first.result, puzzle, budget - first.cost):
                if mends(second.result) and _plain_to_tell(start, first, second):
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
    return Repair(expression_of(end), budget, changes, *marked(text_of(start), text_of(end)))


def _cost(edits: Sequence[Edit]) -> int:
    return sum(edit.cost for edit in edits)


def _plain_to_tell(start: Draft, first: Edit, second: Edit) -> bool:
    """Whether the advice quotes only working that is there to see, before or after, and
    never brings back a tile that it has just taken out."""
    before, halfway, after = (Counter(tiles_of(d)) for d in (start, first.result, second.result))
    if (before - halfway) & (after - halfway):
        return False
    on_show = {*stages(start), *stages(second.result)}
    quoted = (*first.advice.args, *second.advice.args)
    return all(each in on_show for each in quoted if isinstance(each, DraftRow))


def _demerits(start: Draft, edits: Sequence[Edit]) -> tuple[bool, int, int, int, list[bool]]:
    """Of equally small repairs the best brings in fewest tiles, and then is the easiest. It is
    told in fewest sentences, from left to right."""
    halfway, end = expression_of(edits[0].result), expression_of(edits[-1].result)
    return (
        any(step.result < 0 for step in end.steps()),
        (Counter(end.tiles) - Counter(tiles_of(start))).total(),
        effort_of(Form.of(end)),
        len(edits),
        [a != b for a, b in zip(halfway.tokens, end.tokens, strict=False)],
    )
