"""All that a screen is made from: the examples, the findings, and what the class has done."""

from dataclasses import dataclass, field

from puzzlelab.common.wording import tr
from puzzlelab.setgame.cards import Layout
from puzzlelab.setgame.lesson.examples import Examples
from puzzlelab.setgame.lesson.findings import Findings
from puzzlelab.setgame.lesson.screen import Question


class StillCountingError(Exception):
    """A screen needs figures that the simulation has not found yet."""


@dataclass
class Situation:
    examples: Examples
    latest: Findings | None = None
    guesses: dict[str, int] = field(default_factory=dict)
    """The option chosen, by the question's key."""
    picked: Layout = ()
    dot: int | None = None
    pair: int = 0
    """Which fresh cards and leftovers are side by side."""
    beat: int = 0
    """How far the game that plays by itself has got."""

    @property
    def findings(self) -> Findings:
        """Only once they bear out what the lesson says of them."""
        if self.latest is None or not self.latest.conclusive:
            raise StillCountingError
        return self.latest

    def guess(self, question: Question) -> int | None:
        chosen = self.guesses.get(question.key)
        return chosen if chosen in range(len(question.options)) else None

    def outcome(self, question: Question, best: int) -> str:
        chosen = self.guess(question)
        if chosen is None:
            return ""
        if chosen == best:
            return tr("You said “{guess}”. Well done!", guess=question.options[chosen])
        return tr(
            "You said “{guess}”. The best answer was “{best}”.",
            guess=question.options[chosen],
            best=question.options[best],
        )
