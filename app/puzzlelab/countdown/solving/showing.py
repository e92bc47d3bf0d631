"""One solution as it is put on show, with all that is said about it."""

from dataclasses import dataclass
from functools import cached_property

from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.countdown.explain.answers import Place
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.solution import Explained
from puzzlelab.countdown.explain.techniques import Technique
from puzzlelab.countdown.expression import Expression, pretty
from puzzlelab.countdown.solving import pictures
from puzzlelab.countdown.solving.parts import Made, shown

_DIVISIONS = (
    Technique.DIVIDE_DOWN,
    Technique.TRICK_937,
    Technique.TRICK_200,
    Technique.TRICK_300,
    Technique.TRICK_150,
)


@dataclass(frozen=True)
class Showing:
    expression: Expression
    text: str
    target: int
    standing: Phrase
    """Where it stands among the others."""
    technique: Technique | None = None
    idea: Phrase | None = None

    @classmethod
    def of(cls, explained: Explained, target: int, standing: Phrase) -> "Showing":
        expression = explained.expression
        text = pretty(str(expression))
        return cls(expression, text, target, standing, explained.technique, explained.idea)

    @cached_property
    def steps(self) -> list[str]:
        return [step.text(shown) for step in self.expression.steps()]

    @property
    def groundwork(self) -> list[pictures.Label]:
        """The steps that the picture takes as done, which are written above it."""
        drawn = pictures.steps_drawn(self.picture) if self.picture else ()
        labels = (pictures.Label(text, step) for step, text in enumerate(self.steps, 1))
        return [label for label in labels if drawn and label.step not in drawn]

    @cached_property
    def picture(self) -> pictures.Picture | None:
        """A chain has no technique, and so no picture."""
        expression = self.expression
        match self.technique:
            case None:
                return None
            case Technique.SPLIT_MULTIPLICATION | Technique.FACTORISE:
                split = self.technique is Technique.SPLIT_MULTIPLICATION
                blocks = pictures.area(expression, split=split) or pictures.shares(expression)
            case Technique.FRACTION if Made.of(expression).bare.sign == "*":
                blocks = pictures.area(expression, split=False)
            case Technique.FRACTION if Made.of(expression).bare.sign == "/":
                blocks = pictures.shares(expression)
            case _:
                blocks = pictures.shares(expression) if self.technique in _DIVISIONS else None
        return blocks or pictures.number_line(expression, self.target)


def verdict_on(place: Place, count: int) -> Phrase:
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
