"""One solution, explained."""

from dataclasses import dataclass

from puzzlelab.common.wording import Phrase
from puzzlelab.countdown.explain.effort import UNIT
from puzzlelab.countdown.explain.ideas import idea_of
from puzzlelab.countdown.explain.phrases import heading_of
from puzzlelab.countdown.explain.techniques import Technique, plan_of
from puzzlelab.countdown.explain.terms import Form
from puzzlelab.countdown.explain.ways import effort_of, written
from puzzlelab.countdown.expression import Expression, Step


@dataclass(frozen=True)
class Explained:
    expression: Expression
    """In the order that a person would take. Mirror images all come out alike."""
    effort: float
    technique: Technique
    idea: Phrase
    heading: Phrase
    """Of its family."""

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(self.expression.steps())


def explain_solution(expression: Expression, target: int) -> Explained:
    """The expression's value must be a positive whole number."""
    form = Form.of(expression)
    plan = plan_of(form.core)
    return Explained(
        written(form),
        effort_of(form) / UNIT,
        plan.technique,
        idea_of(form, plan, target),
        heading_of(plan),
    )
