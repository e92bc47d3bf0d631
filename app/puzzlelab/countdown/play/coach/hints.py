"""Hints, from idea to detail, that go on from the player's own working."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Self

from msgspec import Meta, Struct

from puzzlelab.common.errors import InputError
from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.common.work import Subtask, Work
from puzzlelab.countdown.checker import judge
from puzzlelab.countdown.explain.techniques import Plan, Technique, plan_of
from puzzlelab.countdown.explain.terms import Form
from puzzlelab.countdown.explain.ways import Way
from puzzlelab.countdown.expression import Number, Step, apply
from puzzlelab.countdown.play.coach import hint_words as words
from puzzlelab.countdown.play.coach.routes import (
    Steps,
    StepsRead,
    all_ranked,
    can_search,
    could_be_tiles,
    left_after,
    read_steps,
    results_of,
    routes_from,
    steps_of,
)
from puzzlelab.countdown.play.working import answer_offered
from puzzlelab.countdown.puzzle import PRODUCT_LIMIT, Puzzle
from puzzlelab.countdown.steps import IllegalError, legal_step
from puzzlelab.storage.values import Count, require

_WrittenSteps = tuple[tuple[str, str, str], ...]


class HintDetail(IntEnum):
    TECHNIQUE = 1
    KEY_NUMBER = 2
    STEPS = 3


class WorkingState(StrEnum):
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
    standing: WorkingState
    kept: Steps = ()
    """The player's steps that it goes on from."""
    route: Steps = ()
    """All the steps from there, told or not."""
    undone: int = 0
    """How many more of the player's steps must be taken back."""
    known: int = 0
    """How many of the kept steps came before the idea, which takes their results as given."""
    stage: HintDetail = HintDetail.TECHNIQUE
    steps_told: int = 0

    @property
    def told(self) -> Steps:
        return self.route[: self.steps_told]

    @property
    def helps(self) -> bool:
        return self.standing is not WorkingState.DONE or self.goal != self.puzzle.target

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
    def _made(self) -> list[Number]:
        return [way.value for way in results_of(self.kept)]

    @cached_property
    def _rest(self) -> Way:
        """The route, without a last × 1 that only uses numbers up."""
        way = results_of(self.route)[-1]
        while way.sign == "*" and way.operands[1].value == 1:
            way = way.operands[0]
        return way

    @property
    def _is_one_step(self) -> bool:
        return len(self.kept) - self.known + len(self.route) == 1

    @property
    def _use(self) -> Phrase | None:
        """It stands in for the technique, some of which the player has already carried out."""
        return words.use_of(self._made, self._rest)

    @property
    def _only_adjusts(self) -> bool:
        """Whether it starts from the player's number, so that the gap is the key number."""
        return not self._rest.lead.last and self._rest.lead.value in self._made

    @cached_property
    def _whole_plan(self) -> Plan:
        """From the tiles on, as the debrief will see it. `_plan` is of what is left to do."""
        return plan_of(Form.of(results_of(self.kept + self.route)[-1].expression).core)

    @property
    def lines(self) -> tuple[Phrase, ...]:
        return tuple(self._lines())

    def _lines(self) -> Iterator[Phrase]:
        target = self.puzzle.target
        if self.standing is WorkingState.DONE:
            yield words.done(self.goal, target)
            return
        if self.goal != target:
            yield words.out_of_reach(self.goal, target)
        yield from self._standing_lines()
        if not self.route:
            yield words.already_there(self.goal, is_tile=self.goal in self.puzzle.tiles)
        elif self._is_one_step:
            yield phrase("One step will do it.")
        else:
            uses = list(words.using_up(self._form))
            yield self._use or words.technique(self._whole_plan, spares=bool(uses))
            yield from uses
            if self.stage >= HintDetail.KEY_NUMBER and not self._only_adjusts:
                yield words.key_number(self._plan)
        yield from map(words.step, self.told)

    def _standing_lines(self) -> Iterator[Phrase]:
        if self.standing is WorkingState.OPEN:
            if self.kept and self.route:
                idle = [way.value for way in results_of(self.kept + self.route)[:-1]]
                if self._made[1:] or self._is_one_step or not self._use:  # or the use says as much
                    yield words.going_on([n for n in self._made if n not in idle], idle)
            return
        if self.standing is WorkingState.STUCK:
            yield phrase("You cannot make {goal:n} from here.", goal=self.goal)
        elif self.standing is WorkingState.MISTAKEN:
            yield phrase("Your working has a mistake in it.")
        else:
            yield phrase("The hints cannot follow all of your working.")
        yield words.going_back(self.kept, self.undone if self.standing is WorkingState.STUCK else 0)

    class Saved(Struct):
        goal: Annotated[int, Meta(ge=1, le=PRODUCT_LIMIT)]
        standing: WorkingState
        kept: _WrittenSteps
        route: _WrittenSteps
        undone: Count
        known: Count
        stage: HintDetail
        steps_told: Count

    def saved(self) -> Saved:
        kept, route = (
            tuple((str(step.left), step.sign, str(step.right)) for step in steps)
            for steps in (self.kept, self.route)
        )
        told = (self.undone, self.known, self.stage, self.steps_told)
        return self.Saved(self.goal, self.standing, kept, route, *told)

    @classmethod
    def restored(cls, saved: Saved, puzzle: Puzzle) -> Self:
        try:
            kept, route = (
                tuple(legal_step(_number(a), sign, _number(b), puzzle.rules) for a, sign, b in each)
                for each in (saved.kept, saved.route)
            )
        except IllegalError as error:
            raise ValueError(error) from None
        require(left_after(kept + route, puzzle) is not None, "steps from the round's tiles")
        require(not route or route[-1].result == saved.goal, "a route to the goal")
        require(saved.known <= len(kept) and saved.steps_told <= len(route), "steps to tell")
        told = (saved.undone, saved.known, saved.stage, saved.steps_told)
        return cls(puzzle, saved.goal, saved.standing, kept, route, *told)


def _number(text: str) -> Number:
    top, _, bottom = str(text).partition("/")
    return apply(Fraction(int(top)), "/", int(bottom or 1))


def next_hint(puzzle: Puzzle, text: str, last: Hint | None = None) -> Work[Hint | None]:
    """Yield None until it is known. `last` is the hint before, in the same round.

    The new hint holds all that still applies, and equals `last` when there is no more to tell.
    """
    if last and last.puzzle == puzzle:
        distance = abs(last.goal - puzzle.target)
    else:
        last, distance = None, (yield from all_ranked(puzzle)).search.distance or 0
    with suppress(InputError):
        verdict = judge(answer_offered(text, puzzle), puzzle)
        value = verdict.value or 0
        if verdict.distance == distance and value > 0 and value.denominator == 1:
            yield Hint(puzzle, int(value), WorkingState.DONE)
            return
    yield (yield from _from_working(puzzle, read_steps(text, puzzle), distance, last))


def _from_working(
    puzzle: Puzzle, reading: StepsRead, distance: int, last: Hint | None
) -> Subtask[Hint]:
    standing = WorkingState.UNCLEAR if reading.cut_short else WorkingState.OPEN
    for count in range(len(reading.steps), -1, -1):
        kept, undone = reading.steps[:count], len(reading.steps) - count
        if not can_search(left_after(kept, puzzle) or ()):
            standing = WorkingState.UNCLEAR if standing is WorkingState.OPEN else standing
            continue
        hint = yield from _from_steps(puzzle, kept, distance, last)
        # There is no sense in going back to a step that then goes unused.
        if hint and not (undone and kept and _wastes_last_step(hint)):
            break
        standing = WorkingState.STUCK if standing is WorkingState.OPEN else standing
    assert hint
    return replace(
        hint, standing=WorkingState.MISTAKEN if reading.mistaken else standing, undone=undone
    )


def _wastes_last_step(hint: Hint) -> bool:
    if not hint.route:
        return hint.kept[-1].result != hint.goal
    return results_of(hint.kept)[-1] in results_of(hint.kept + hint.route)[:-1]


def _from_steps(
    puzzle: Puzzle, kept: Steps, distance: int, last: Hint | None
) -> Subtask[Hint | None]:
    """The last hint's route if the player is on it, or another with its idea, or else a new one."""
    if last and (rest := _rest_of_route(last, kept)):
        return _after(last, replace(last, kept=kept, route=rest))
    known = len(kept) if could_be_tiles(left_after(kept, puzzle) or ()) else 0
    hints = [
        Hint(puzzle, int(way.value), WorkingState.OPEN, kept, steps_of(way), known=known)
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
    if last.stage is HintDetail.TECHNIQUE:
        return hint.technique is last.technique
    return hint._plan.family == last._plan.family


def _after(last: Hint, hint: Hint) -> Hint:
    """One thing more than the last hint told."""
    if last.stage is HintDetail.TECHNIQUE and len(hint.route) > 1 and not hint._only_adjusts:
        return replace(hint, stage=HintDetail.KEY_NUMBER, steps_told=0)
    heard = Counter(map(_either_way, last.kept + last.told)) - Counter(map(_either_way, hint.kept))
    count = 1
    while count < len(hint.route) and Counter(map(_either_way, hint.route[:count])) <= heard:
        count += 1
    return replace(hint, stage=HintDetail.STEPS, steps_told=count)


def _either_way(step: Step) -> Step:
    """The same for 4 × 69 and 69 × 4."""
    turn = step.sign in "+*" and step.left < step.right
    return replace(step, left=step.right, right=step.left) if turn else step
