"""What the coach makes of an answer, once the round is over."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.common.work import Work
from puzzlelab.countdown.checker import judge
from puzzlelab.countdown.explain.answers import as_one_expression
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.solution import Explained, explain_solution
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.expression import Expression
from puzzlelab.countdown.parser import parse_answer
from puzzlelab.countdown.play.coach.repairs import Repair, smallest_repair
from puzzlelab.countdown.play.coach.routes import all_ranked
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.countdown.steps import IllegalError

REALLY_EASIER = math.log(10)
"""The effort that another way must save: ten times as many people would find it."""


class AnswerKind(Enum):
    EXACT = auto()
    NEAREST = auto()
    """As near as can be, where the target cannot be made."""
    REPAIRED = auto()
    MISSED = auto()
    """With no small repair."""
    UNANSWERED = auto()
    """There is no working, or none that keeps to the rules."""


@dataclass(frozen=True)
class Debrief:
    puzzle: Puzzle
    outcome: AnswerKind
    easiest: Explained
    own: Explained | None = None
    repair: Repair | None = None

    @property
    def other(self) -> Explained | None:
        """The easiest way, if it is worth showing."""
        mended = self.repair and explain_solution(self.repair.expression, self.puzzle.target)
        if not (rival := self.own or mended):
            return self.easiest
        return self.easiest if rival.effort - self.easiest.effort >= REALLY_EASIER else None

    @property
    def other_title(self) -> Phrase:
        return phrase("An easier way") if self.own or self.repair else phrase("The easiest way")

    @property
    def headline(self) -> Phrase:
        target = self.puzzle.target
        if self.own:
            return self._praise(self.own)
        goal = int((self.repair or self.easiest).expression.value)
        if self.repair and len(self.repair.changes) == 1:
            said = phrase("One change makes {goal:n}.", goal=goal)
        elif self.repair:
            said = phrase("Two changes make {goal:n}.", goal=goal)
        elif self.outcome is AnswerKind.MISSED:
            said = phrase("No small change to your answer makes {goal:n}.", goal=goal)
        else:
            said = phrase("Here is how to make {goal:n}.", goal=goal)
        if goal == target:
            return said
        return phrase("{target:n} cannot be made. {then}", target=target, then=said)

    def _praise(self, own: Explained) -> Phrase:
        exact = self.outcome is AnswerKind.EXACT
        said = phrase("Spot on!") if exact else phrase("Nothing gets nearer!")
        if len(own.expression.tokens) == 1:
            return said
        if own.technique is Technique.OTHER:
            return phrase("{praise} You went far past, and came back.", praise=said)
        return phrase(
            "{praise} Your technique: {name}.", praise=said, name=GUIDE[own.technique].name
        )


def debrief(puzzle: Puzzle, text: str) -> Work[Debrief | None]:
    """Yield None until it is known."""
    ranking = yield from all_ranked(puzzle)
    easiest, distance = ranking.explained(int(ranking.order[0])), ranking.search.distance or 0
    answer = _answer_in(text, puzzle)
    if answer is None:
        yield Debrief(puzzle, AnswerKind.UNANSWERED, easiest)
    elif not _is_best(str(answer), puzzle, distance):
        repair = yield from smallest_repair(answer, puzzle, distance)
        outcome = AnswerKind.REPAIRED if repair else AnswerKind.MISSED
        yield Debrief(puzzle, outcome, easiest, repair=repair)
    elif _is_best(text, puzzle, distance):
        outcome = AnswerKind.NEAREST if distance else AnswerKind.EXACT
        yield Debrief(puzzle, outcome, easiest, explain_solution(answer, puzzle.target))
    else:  # the right working, said to make something else
        yield Debrief(puzzle, AnswerKind.UNANSWERED, easiest)


def _answer_in(text: str, puzzle: Puzzle) -> Expression | None:
    """Whatever the player took it to make: a slip in the last sum is a miss like any other."""
    try:
        *lines, last = parse_answer(text)
        return as_one_expression([*lines, replace(last, claim=None)], puzzle)
    except (InputError, IllegalError):
        return None


def _is_best(text: str, puzzle: Puzzle, distance: int) -> bool:
    verdict = judge(text, puzzle)
    return verdict.distance == distance and (verdict.value or 0) > 0
