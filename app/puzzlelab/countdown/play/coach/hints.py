"""Hints, from idea to detail, that go on from the player's own working."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from puzzlelab.common.errors import InputError, check_range
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.common.work import Work
from puzzlelab.countdown.explain.techniques import Plan, Technique, plan_of
from puzzlelab.countdown.explain.terms import Form
from puzzlelab.countdown.expression import Number, Step, apply
from puzzlelab.countdown.play.checker import judge
from puzzlelab.countdown.play.coach import hint_words as words
from puzzlelab.countdown.play.coach.reading import Reading, Steps, left_after, read_steps
from puzzlelab.countdown.play.coach.routes import (
    Finding,
    all_ranked,
    can_search,
    could_be_tiles,
    results_of,
    routes_from,
    steps_of,
)
from puzzlelab.countdown.play.offers import answer_offered
from puzzlelab.countdown.puzzle import PRODUCT_LIMIT, Puzzle
from puzzlelab.countdown.steps import IllegalError, legal_step


class Stage(IntEnum):
    TECHNIQUE = 1
    KEY_NUMBER = 2
    STEPS = 3


class Standing(StrEnum):
    """How the player's working stands."""

    OPEN = "open"
    """It can still reach the best result, if it has begun at all."""
    STUCK = "stuck"
    MISTAKEN = "mistaken"
    UNCLEAR = "unclear"
    """Some of it cannot be read, or searched from."""
    DONE = "done"


@dataclass(frozen=True)
class Hint:
    puzzle: Puzzle
    goal: int
    """The target, or a number as near to it as can be."""
    standing: Standing
    kept: Steps = ()
    """The player's steps that it goes on from."""
    route: Steps = ()
    """All the steps from there, told or not."""
    undone: int = 0
    """How many more of the player's steps must be taken back."""
    known: int = 0
    """How many of the kept steps came before the idea, which takes their results as given."""
    stage: Stage = Stage.TECHNIQUE
    steps_told: int = 0

    @property
    def told(self) -> Steps:
        return self.route[: self.steps_told]

    @property
    def helps(self) -> bool:
        return self.standing is not Standing.DONE or self.goal != self.puzzle.target

    @property
    def technique(self) -> Technique | None:
        return self._whole_plan.technique if self.route else None

    @cached_property
    def _form(self) -> Form:
        return Form.of(results_of(self.kept[self.known :] + self.route)[-1].expression)

    @cached_property
    def _plan(self) -> Plan:
        return plan_of(self._form.core)

    @cached_property
    def _whole_plan(self) -> Plan:
        """From the tiles on, as the debrief will see it. `_plan` is of what is left to do."""
        return plan_of(Form.of(results_of(self.kept + self.route)[-1].expression).core)

    @property
    def lines(self) -> tuple[Phrase, ...]:
        return tuple(self._lines())

    def _lines(self) -> Iterator[Phrase]:
        target = self.puzzle.target
        if self.standing is Standing.DONE:
            yield words.done(self.goal, target)
            return
        if self.goal != target:
            yield words.out_of_reach(self.goal, target)
        yield from self._standing_lines()
        if not self.route:
            yield words.already_there(self.goal, is_tile=self.goal in self.puzzle.tiles)
        elif len(self.kept) - self.known + len(self.route) == 1:
            yield phrase("One step will do it.")
        else:
            yield from words.technique(self._whole_plan, self._form)
            if self.stage >= Stage.KEY_NUMBER:
                yield words.key_number(self._plan)
        yield from map(words.step, self.told)

    def _standing_lines(self) -> Iterator[Phrase]:
        if self.standing is Standing.OPEN:
            if self.kept and self.route:
                idle = [way.value for way in results_of(self.kept + self.route)[:-1]]
                made = [way.value for way in results_of(self.kept)]
                yield words.going_on([n for n in made if n not in idle], idle)
            return
        if self.standing is Standing.STUCK:
            yield phrase("You cannot make {goal:n} from here.", goal=self.goal)
        elif self.standing is Standing.MISTAKEN:
            yield phrase("Your working has a mistake in it.")
        else:
            yield phrase("The hints cannot follow all of your working.")
        yield words.going_back(self.kept, self.undone if self.standing is Standing.STUCK else 0)

    def to_json(self) -> dict[str, Any]:
        def written(steps: Steps) -> list[list[str]]:
            return [[str(step.left), step.sign, str(step.right)] for step in steps]

        return {
            "goal": self.goal,
            "standing": self.standing.value,
            "kept": written(self.kept),
            "route": written(self.route),
            "undone": self.undone,
            "known": self.known,
            "stage": self.stage.value,
            "steps_told": self.steps_told,
        }

    @classmethod
    def from_json(cls, saved: Mapping[str, Any], puzzle: Puzzle) -> Self:
        misfit = InputError(phrase("A hint does not fit its round."))
        try:
            kept, route = (
                tuple(legal_step(_number(a), s, _number(b), puzzle.rules) for a, s, b in saved[key])
                for key in ("kept", "route")
            )
        except (IllegalError, ZeroDivisionError):
            raise misfit from None
        goal = check_range(phrase("The target"), saved["goal"], 1, PRODUCT_LIMIT)
        if left_after(kept + route, puzzle) is None or (route and route[-1].result != goal):
            raise misfit
        undone, known, told = (
            check_range(phrase("The number of steps"), saved[key], 0, most)
            for key, most in (
                ("undone", len(puzzle.tiles)),
                ("known", len(kept)),
                ("steps_told", len(route)),
            )
        )
        standing, stage = Standing(saved["standing"]), Stage(saved["stage"])
        return cls(puzzle, goal, standing, kept, route, undone, known, stage, told)


def _number(text: str) -> Number:
    top, _, bottom = str(text).partition("/")
    return apply(Fraction(int(top)), "/", int(bottom or 1))


def next_hint(puzzle: Puzzle, text: str, last: Hint | None = None) -> Work[Hint | None]:
    """Yield None until it is known. `last` is the hint before, in the same round."""
    if last and last.puzzle == puzzle:
        distance = abs(last.goal - puzzle.target)
    else:
        last, distance = None, (yield from all_ranked(puzzle)).search.distance or 0
    with suppress(InputError):
        verdict = judge(answer_offered(text, puzzle), puzzle)
        value = verdict.value or 0
        if verdict.distance == distance and value > 0 and value.denominator == 1:
            yield Hint(puzzle, int(value), Standing.DONE)
            return
    yield (yield from _from_working(puzzle, read_steps(text, puzzle), distance, last))


def _from_working(
    puzzle: Puzzle, reading: Reading, distance: int, last: Hint | None
) -> Finding[Hint]:
    standing = Standing.UNCLEAR if reading.cut_short else Standing.OPEN
    for count in range(len(reading.steps), -1, -1):
        kept, undone = reading.steps[:count], len(reading.steps) - count
        if not can_search(left_after(kept, puzzle) or ()):
            standing = Standing.UNCLEAR if standing is Standing.OPEN else standing
            continue
        hint = yield from _from_steps(puzzle, kept, distance, last)
        # There is no sense in going back to a step that then goes unused.
        if hint and not (undone and kept and _wastes_last_step(hint)):
            break
        standing = Standing.STUCK if standing is Standing.OPEN else standing
    assert hint
    return replace(
        hint, standing=Standing.MISTAKEN if reading.mistaken else standing, undone=undone
    )


def _wastes_last_step(hint: Hint) -> bool:
    if not hint.route:
        return hint.kept[-1].result != hint.goal
    return results_of(hint.kept)[-1] in results_of(hint.kept + hint.route)[:-1]


def _from_steps(
    puzzle: Puzzle, kept: Steps, distance: int, last: Hint | None
) -> Finding[Hint | None]:
    """The last hint's route if the player is on it, or another with its idea, or else a new one."""
    if last and (rest := _rest_of_route(last, kept)):
        return _after(last, replace(last, kept=kept, route=rest))
    known = len(kept) if could_be_tiles(left_after(kept, puzzle) or ()) else 0
    hints = [
        Hint(puzzle, int(way.value), Standing.OPEN, kept, steps_of(way), known=known)
        for way in (yield from routes_from(kept, puzzle, distance))
    ]
    if last and last.route and kept[: last.known] == last.kept[: last.known]:
        for hint in (replace(hint, known=last.known) for hint in hints if hint.route):
            if _has_idea_of(last, hint):
                return _after(last, hint)
            yield None
    return hints[0] if hints else None


def _rest_of_route(last: Hint, kept: Steps) -> Steps:
    """What is left of it, if the player has taken only its steps, in any order."""
    if not last.route or kept[: last.known] != last.kept[: last.known]:
        return ()
    rest = list(last.kept + last.route)
    for step in kept:
        same = [each for each in rest if _either_way(each) == _either_way(step)]
        if not same:
            return ()
        rest.remove(same[0])
    sound = rest and rest[-1].result == last.goal and left_after([*kept, *rest], last.puzzle)
    return tuple(rest) if sound else ()


def _has_idea_of(last: Hint, hint: Hint) -> bool:
    """As far as it has been told."""
    if last.stage is Stage.TECHNIQUE:
        return hint.technique is last.technique
    return hint._plan.family == last._plan.family


def _after(last: Hint, hint: Hint) -> Hint:
    """One thing more than the last hint told."""
    if last.stage is Stage.TECHNIQUE and len(hint.route) > 1:
        return replace(hint, stage=Stage.KEY_NUMBER, steps_told=0)
    heard = Counter(map(_either_way, last.kept + last.told)) - Counter(map(_either_way, hint.kept))
    count = 1
    while count < len(hint.route) and Counter(map(_either_way, hint.route[:count])) <= heard:
        count += 1
    return replace(hint, stage=Stage.STEPS, steps_told=count)


def _either_way(step: Step) -> Step:
    """The same for 4 × 69 and 69 × 4."""
    turn = step.sign in "+*" and step.left < step.right
    return replace(step, left=step.right, right=step.left) if turn else step
