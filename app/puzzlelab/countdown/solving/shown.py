"""One solution as it is put on show, with all that is said about it."""

from dataclasses import dataclass
from functools import cached_property

from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.countdown.explain.answers import AnswerRank
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.solution import Explained
from puzzlelab.countdown.explain.techniques import FOUR_LARGE_TRICKS, Technique, split_in
from puzzlelab.countdown.explain.ways import Way
from puzzlelab.countdown.expression import Expression, pretty
from puzzlelab.countdown.solving import pictures
from puzzlelab.countdown.solving.labels import shown


@dataclass(frozen=True)
class ShownSolution:
    expression: Expression
    text: str
    target: int
    standing: Phrase
    """Where it stands among the others."""
    technique: Technique | None = None
    idea: Phrase | None = None

    @classmethod
    def of(cls, explained: Explained, target: int, standing: Phrase) -> "ShownSolution":
        expression = explained.expression
        text = pretty(str(expression))
        return cls(expression, text, target, standing, explained.technique, explained.idea)

    @cached_property
    def steps(self) -> list[str]:
        return [step.text(shown) for step in self.expression.steps()]

    @property
    def equation(self) -> str:
        return f"{self.text} = {shown(self.expression.value)}"

    @property
    def in_words(self) -> list[str]:
        """The solution, its idea and its steps, a line each."""
        idea = [self.idea.shown()] if self.idea else []
        return [self.equation, *idea, *(self.steps if self.steps[1:] else ())]

    @property
    def groundwork(self) -> list[pictures.PictureLabel]:
        """The steps that the picture takes as done, which are written above it."""
        drawn = pictures.steps_drawn(self.picture) if self.picture else set()
        labels = (pictures.PictureLabel(text, step) for step, text in enumerate(self.steps, 1))
        return [label for label in labels if drawn and label.step not in drawn]

    @cached_property
    def picture(self) -> pictures.Picture | None:
        """A chain has no technique, and so no picture."""
        expression, way = self.expression, Way.of(self.expression).bare
        match self.technique:
            case None:
                return None
            case Technique.SPLIT_MULTIPLICATION | Technique.FACTORISE:
                blocks = pictures.area(expression) or pictures.shares(expression)
            case Technique.TWO_PRODUCTS if split_in(way):
                blocks = pictures.area(expression)
            case Technique.FRACTION if way.sign == "*":
                blocks = pictures.area(expression)
            case Technique.FRACTION if way.sign == "/":
                blocks = pictures.shares(expression)
            case Technique.DIVIDE_DOWN:
                blocks = pictures.cancelled_area(expression) or pictures.shares(expression)
            case _:
                blocks = (
                    pictures.shares(expression) if self.technique in FOUR_LARGE_TRICKS else None
                )
        return blocks or pictures.number_line(expression, self.target)


def verdict_on(place: AnswerRank, count: int) -> Phrase:
    """Where someone's own working stands among so many solutions."""
    facts = {
        "rank": place.rank,
        "count": count,
        "family": place.explained.heading,
        "technique": GUIDE[place.explained.technique].name,
        "distance": place.distance,
    }
    if place.rank is None:
        return phrase(
            "Yours is {distance:n} away, so it has no rank. {technique}, in the family {family}.",
            **facts,
        )
    if place.row is None:
        return phrase(
            "Yours is not listed, but would rank {rank:n}. {technique}, in the family {family}.",
            **facts,
        )
    return phrase(
        "Yours ranks {rank:n} of {count:n}. {technique}, in the family {family}.", **facts
    )
