"""A lesson in progress: which screen is up, and what the class has done on the way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Self

from msgspec import Meta, Struct

from puzzlelab.common.seeds import seed_or_new
from puzzlelab.common.wording import Phrase, phrase, tr
from puzzlelab.common.work import Work
from puzzlelab.setgame.cards import Card, layout_text
from puzzlelab.setgame.lesson.examples import Examples
from puzzlelab.setgame.lesson.measurements import Measurements, measure_games
from puzzlelab.setgame.lesson.screen import LessonState, Screen, ScreenLayout, StillCountingError
from puzzlelab.setgame.lesson.steps import counting, extension, leftovers, sets
from puzzlelab.setgame.notation import parse_cards
from puzzlelab.storage.values import Count, require


@dataclass(frozen=True)
class LessonStep:
    name: Phrase
    screens: Sequence[Callable[[LessonState], Screen]]


STEPS = (
    LessonStep(phrase("Sets"), sets.SCREENS),
    LessonStep(phrase("Deal"), counting.DEALING),
    LessonStep(phrase("Play"), counting.PLAYING),
    LessonStep(phrase("Why"), leftovers.FINDING_OUT),
    LessonStep(phrase("Explain"), leftovers.EXPLAINING),
    LessonStep(phrase("Extension"), extension.SCREENS),
)
_PLACES = [(index, part) for index, step in enumerate(STEPS) for part in range(len(step.screens))]


class Lesson:
    def __init__(self, seed: int | None = None) -> None:
        self.seed = seed_or_new(seed)
        self.step = self.part = 0
        """The screen that is up is this part of this step."""
        self._state = LessonState(Examples(self.seed))

    def measuring(self) -> Work[Measurements]:
        """The simulation, each of whose snapshots is for `learn`."""
        return measure_games(self.seed)

    def learn(self, measurements: Measurements) -> None:
        self._state.latest = measurements

    @property
    def screen(self) -> Screen:
        try:
            return STEPS[self.step].screens[self.part](self._state)
        except StillCountingError:
            return Screen(
                tr("Counting…"), tr("The computer is dealing the cards."), ScreenLayout.RESULT
            )

    @property
    def at_start(self) -> bool:
        return (self.step, self.part) == _PLACES[0]

    @property
    def at_end(self) -> bool:
        return (self.step, self.part) == _PLACES[-1]

    @property
    def finished(self) -> bool:
        """On the last screen, with the extension or without it."""
        return self.at_end or STEPS[self.step].screens[self.part] is leftovers.tell_why

    def go_to(self, step: int, part: int = 0) -> None:
        self.step, self.part = step, part
        self._state.dot, self._state.beat = None, 0

    def move(self, screens: int) -> None:
        """Go on by so many screens, or back if negative, as far as the lesson goes."""
        index = _PLACES.index((self.step, self.part)) + screens
        self.go_to(*_PLACES[min(max(index, 0), len(_PLACES) - 1)])

    @property
    def guess(self) -> int | None:
        """The option chosen on this screen."""
        question = self.screen.question
        return self._state.guess(question) if question else None

    def choose(self, option: int) -> None:
        if (question := self.screen.question) and option in range(len(question.options)):
            self._state.guesses[question.key] = option

    def pick(self, card: Card) -> None:
        """A picked card is put back. A fourth starts another try."""
        if not self.screen.pickable:
            return
        picked = self._state.picked
        if card in picked:
            self._state.picked = tuple(other for other in picked if other != card)
        else:
            self._state.picked = (*picked, card) if len(picked) < 3 else (card,)

    def take(self, offered: int) -> None:
        if offered in range(len(self.screen.offered)):
            self._state.taking = offered

    def look_at(self, dot: int) -> None:
        if (field := self.screen.dots) and dot in range(len(field.dots)):
            self._state.dot = dot

    def deal_again(self) -> None:
        self._state.pair += 1

    def play_on(self) -> None:
        self._state.beat += 1

    class Saved(Struct):
        """The measurements are left out, since they follow from the seed."""

        seed: int
        step: int
        part: int
        guesses: dict[str, Count]
        picked: str
        pair: Annotated[int, Meta(ge=0, le=10**9)]
        taking: Annotated[int, Meta(ge=0, le=2)]

    def saved(self) -> Saved:
        state = self._state
        done = dict(state.guesses), layout_text(state.picked), state.pair, state.taking
        return self.Saved(self.seed, self.step, self.part, *done)

    @classmethod
    def restored(cls, saved: Saved) -> Self:
        require((saved.step, saved.part) in _PLACES, "one of the screens")
        lesson = cls(saved.seed)
        lesson.go_to(saved.step, saved.part)
        state = lesson._state
        state.guesses, state.pair, state.taking = dict(saved.guesses), saved.pair, saved.taking
        picked = parse_cards(saved.picked)
        state.picked = tuple(card for card in picked if card in state.examples.to_search)[:3]
        return lesson
