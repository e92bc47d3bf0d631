"""Step 6: the three kinds of layout, each by its share, make the figure of step 3."""

from dataclasses import replace

from puzzlelab.common import figures
from puzzlelab.common.wording import ntr, tr
from puzzlelab.setgame.lesson.measurements import (
    DOTS,
    Measure,
    Measurements,
    Origin,
    apportioned,
    one_in,
    out_of,
    percent,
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
from puzzlelab.setgame.lesson.steps.shared import NAMES, both_chances


def _which_kind() -> MultipleChoice:
    return MultipleChoice("which-kind", tuple(NAMES[origin].shown() for origin in Origin))


def _notes(layouts: int, chance: str) -> tuple[str, str]:
    return (
        ntr("{count:n} layout", "{count:n} layouts", layouts),
        tr("{percent} have no set", percent=chance),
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
            _notes(count, percent(chance)),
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
        tr(
            "Together: {count} in {whole:n}, which is {chance}",
            count=total,
            whole=DOTS,
            chance=one_in(played),
        ),
        tr(
            "That is just what we counted in step 3.\n"
            "If every layout were a fresh deal, there would be only {count} crosses.",
            count=out_of(DOTS, state.measurements[Measure.NO_SET_FRESH]),
        ),
        ScreenLayout.SUM,
        heaps=(*heaps, _together(percent(played), total)),
        figures=(
            *(
                BigFigure(figures.integer(heap.no_sets), tr("with no set"), heap.topic)
                for heap in heaps
            ),
            BigFigure(figures.integer(total), tr("in every {count:n}", count=DOTS), Topic.PLAYED),
        ),
        aside=state.outcome(_which_kind(), parts.index(max(parts))),
    )


def _story(state: LessonState, first: str, second: str, third: str) -> tuple[CardPicture, ...]:
    move = state.examples.spoiling_move
    return (
        CardPicture(move.before, first, marked=move.taken),
        CardPicture(move.left, second),
        CardPicture(move.refilled, third),
    )


def say_why(state: LessonState) -> Screen:
    return Screen(
        tr("Now you say why"),
        tr(
            "Why do you get stuck more often in a game than in a fresh deal?\n"
            "Tell the person next to you, and use the word “leftovers”."
        ),
        ScreenLayout.SIDE_BY_SIDE,
        cards=_story(state, tr("First…"), tr("Then…"), tr("After that…")),
        figures=both_chances(state),
        onward=tr("Show an answer"),
    )


def tell_why(state: LessonState) -> Screen:
    return Screen(
        tr("A game is played with leftovers"),
        tr(
            "Players keep taking sets, and leaving cards that do not go together.\n"
            "Three new cards cannot undo that, so you get stuck more often."
        ),
        ScreenLayout.SIDE_BY_SIDE,
        cards=_story(state, tr("Sets get taken"), tr("Leftovers stay"), tr("Only three are new")),
        figures=both_chances(state),
        aside=tr("Here, any set was taken. Simulate takes the first, so it differs a little."),
    )


SCREENS = (guess_which_kind, add_up, say_why, tell_why)
