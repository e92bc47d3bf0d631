"""Step 6: twelve cards left from fifteen are worse still, and the kinds of layout add up."""

from dataclasses import replace

from puzzlelab.common import figures
from puzzlelab.common.wording import ntr, tr
from puzzlelab.setgame.lesson.examples import gone
from puzzlelab.setgame.lesson.measurements import (
    DOTS,
    Measure,
    Measurements,
    Origin,
    apportioned,
    nearest,
    one_in,
    out_of,
)
from puzzlelab.setgame.lesson.screen import (
    BigFigure,
    CardPicture,
    DotHeap,
    LessonState,
    MultipleChoice,
    Screen,
    ScreenLayout,
    Topic,
)
from puzzlelab.setgame.lesson.steps.shared import NAMES, against_fresh, bar, compared

_GUESSES = (1 / 30, 1 / 10, 1 / 3)


def _how_often() -> MultipleChoice:
    return MultipleChoice("from-fifteen", (*map(one_in, _GUESSES), tr("Nearly always")))


def get_stuck(state: LessonState) -> Screen:
    stuck, _, _ = state.examples.stuck_twice
    played = bar(tr("During a game"), state.measurements[Measure.NO_SET_IN_PLAY], Topic.PLAYED)
    return Screen(
        tr("That is not the whole story"),
        tr(
            "A game is even worse than “9 left + 3 new”, so something is missing.\n"
            "These 12 cards hold no set. What do the players do next?"
        ),
        ScreenLayout.TABLE,
        cards=(CardPicture(stuck),),
        bars=compared(*against_fresh(state, Origin.REFILLED).bars, played),
    )


def guess_from_fifteen(state: LessonState) -> Screen:
    _, fifteen, left = state.examples.stuck_twice
    return Screen(
        tr("They deal three more, to make 15"),
        tr(
            "Taking a set will leave 12, so no new cards will be dealt.\n"
            "How often do 12 cards left in this way hold no set?"
        ),
        ScreenLayout.TABLE,
        cards=(CardPicture(fifteen, marked=gone(fifteen, left)),),
        question=_how_often(),
        onward=tr("Take the set"),
    )


def worse_still(state: LessonState) -> Screen:
    _, _, left = state.examples.stuck_twice
    chance = state.measurements[Origin.SHRUNK]
    return Screen(
        tr("Twelve left from 15 are worse still"),
        tr(
            "Most of them are the very cards that had no set before.\n"
            "So once you have been stuck, you are often stuck again, like this."
        ),
        ScreenLayout.TABLE,
        cards=(CardPicture(left),),
        figures=(BigFigure(one_in(chance), tr("such layouts have no set"), Topic.PLAYED),),
        bars=against_fresh(state, Origin.REFILLED, Origin.SHRUNK),
        aside=state.outcome(_how_often(), nearest(_GUESSES, chance.value)),
    )


def _which_kind() -> MultipleChoice:
    return MultipleChoice("which-kind", tuple(NAMES[origin].shown() for origin in Origin))


def _notes(layouts: int, chance: str) -> tuple[str, str]:
    return (
        ntr("{count:n} layout", "{count:n} layouts", layouts),
        tr("No set: {chance}", chance=chance),
    )


def _heaps(measurements: Measurements) -> tuple[DotHeap, ...]:
    """A thousand layouts in proportion. The rounding is shared out, so that the parts add up."""
    chances = [measurements[origin] for origin in Origin]
    total = out_of(DOTS, measurements[Measure.NO_SET_IN_PLAY])
    layouts = apportioned(DOTS, [chance.count for chance in chances])
    no_sets = apportioned(total, [chance.total for chance in chances])
    # An opening is a fresh deal, whose chance is known better than these few openings tell it.
    chances[0] = measurements[Measure.NO_SET_FRESH]
    return tuple(
        DotHeap(
            NAMES[origin].shown(),
            _notes(count, one_in(chance)),
            Topic.FRESH if origin is Origin.OPENING else Topic.PLAYED,
            count,
            without,
        )
        for origin, chance, count, without in zip(Origin, chances, layouts, no_sets, strict=True)
    )


def _together(chance: str, crosses: int) -> DotHeap:
    return DotHeap(tr("All together"), _notes(DOTS, chance), Topic.PLAYED, crosses, crosses)


def guess_which_kind(state: LessonState) -> Screen:
    return Screen(
        tr("A game has three kinds of layout"),
        tr(
            "Here is how {count:n} layouts from games divide up.\n"
            "Which kind will give the most layouts with no set?",
            count=DOTS,
        ),
        ScreenLayout.SUM,
        heaps=(
            *(replace(heap, no_sets=0) for heap in _heaps(state.measurements)),
            _together(tr("?"), 0),
        ),
        question=_which_kind(),
        onward=tr("Add them up"),
    )


def add_up(state: LessonState) -> Screen:
    heaps, played = _heaps(state.measurements), state.measurements[Measure.NO_SET_IN_PLAY]
    parts = [heap.no_sets for heap in heaps]
    total = sum(parts)
    return Screen(
        tr("Together, they make {chance}", chance=one_in(played)),
        tr(
            "That is where the long run of step 3 settled.\n"
            "If every layout were a fresh deal, there would be only {count} crosses.",
            count=out_of(DOTS, state.measurements[Measure.NO_SET_FRESH]),
        ),
        ScreenLayout.SUM,
        heaps=(*heaps, _together(one_in(played), total)),
        figures=(
            *(
                BigFigure(figures.integer(heap.no_sets), tr("with no set"), heap.topic)
                for heap in heaps
            ),
            BigFigure(figures.integer(total), tr("with no set"), Topic.PLAYED),
        ),
        aside=state.outcome(_which_kind(), parts.index(max(parts))),
    )


SCREENS = (get_stuck, guess_from_fifteen, worse_still, guess_which_kind, add_up)
