"""A lesson in progress: which screen is up, and what the class has done on the way."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from puzzlelab.common.errors import InputError, check_range
from puzzlelab.common.seeds import LARGEST_SEED, seed_or_new
from puzzlelab.common.wording import Phrase, phrase, tr
from puzzlelab.common.work import Work
from puzzlelab.setgame.cards import Card, layout_text
from puzzlelab.setgame.lesson.examples import Examples
from puzzlelab.setgame.lesson.findings import Findings, investigate
from puzzlelab.setgame.lesson.screen import Scene, Screen
from puzzlelab.setgame.lesson.situation import Situation, StillCountingError
from puzzlelab.setgame.lesson.steps import adding, dealing, fifteen, leftovers, playing, sets
from puzzlelab.setgame.notation import parse_cards


@dataclass(frozen=True)
class LessonStep:
    name: Phrase
    screens: Sequence[Callable[[Situation], Screen]]


STEPS = (
    LessonStep(phrase("Sets"), sets.SCREENS),
    LessonStep(phrase("Deal"), dealing.SCREENS),
    LessonStep(phrase("Play"), playing.SCREENS),
    LessonStep(phrase("Why"), leftovers.SCREENS),
    LessonStep(phrase("Fifteen"), fifteen.SCREENS),
    LessonStep(phrase("Add up"), adding.SCREENS),
)
_PLACES = [(index, part) for index, step in enumerate(STEPS) for part in range(len(step.screens))]


class Lesson:
    def __init__(self, seed: int | None = None) -> None:
        self.seed = seed_or_new(seed)
        self.step = self.part = 0
        """The screen that is up is this part of this step."""
        self._now = Situation(Examples(self.seed))

    def investigation(self) -> Work[Findings]:
        """The simulation, each of whose snapshots is for `learn`."""
        return investigate(self.seed)

    def learn(self, findings: Findings) -> None:
        self._now.latest = findings

    @property
    def screen(self) -> Screen:
        try:
            return STEPS[self.step].screens[self.part](self._now)
        except StillCountingError:
            return Screen(tr("Counting…"), tr("The computer is dealing the cards."), Scene.RESULT)

    @property
    def at_start(self) -> bool:
        return (self.step, self.part) == _PLACES[0]

    @property
    def at_end(self) -> bool:
        return (self.step, self.part) == _PLACES[-1]

    def go_to(self, step: int, part: int = 0) -> None:
        self.step, self.part = step, part
        self._now.dot, self._now.beat = None, 0

    def move(self, screens: int) -> None:
        """On, or back if negative, as far as the lesson goes."""
        index = _PLACES.index((self.step, self.part)) + screens
        self.go_to(*_PLACES[min(max(index, 0), len(_PLACES) - 1)])

    @property
    def guess(self) -> int | None:
        """The option chosen on this screen."""
        question = self.screen.question
        return self._now.guess(question) if question else None

    def choose(self, option: int) -> None:
        if (question := self.screen.question) and option in range(len(question.options)):
            self._now.guesses[question.key] = option

    def pick(self, card: Card) -> None:
        """A picked card is put back. A fourth starts another try."""
        if not self.screen.pickable:
            return
        picked = self._now.picked
        if card in picked:
            self._now.picked = tuple(other for other in picked if other != card)
        else:
            self._now.picked = (*picked, card) if len(picked) < 3 else (card,)

    def look_at(self, dot: int) -> None:
        if (field := self.screen.dots) and dot in range(len(field.dots)):
            self._now.dot = dot

    def deal_again(self) -> None:
        self._now.pair += 1

    def play_on(self) -> None:
        self._now.beat += 1

    def to_json(self) -> dict[str, Any]:
        """The findings are left out, since they follow from the seed."""
        return {
            "seed": self.seed,
            "step": self.step,
            "part": self.part,
            "guesses": dict(self._now.guesses),
            "picked": layout_text(self._now.picked),
            "pair": self._now.pair,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        try:
            lesson = cls(_number(data["seed"], LARGEST_SEED))
            lesson.go_to(*_PLACES[_PLACES.index((data["step"], data["part"]))])
            now = lesson._now
            now.guesses = {key: _number(option, 99) for key, option in data["guesses"].items()}
            now.pair = _number(data["pair"], 10**9)
            picked = parse_cards(data["picked"])
            now.picked = tuple(card for card in picked if card in now.examples.to_search)[:3]
        except (KeyError, TypeError, AttributeError, ValueError) as error:
            raise InputError(phrase("The saved lesson is damaged.")) from error
        return lesson


def _number(value: object, most: int) -> int:
    return check_range(phrase("A number"), value, 0, most)
