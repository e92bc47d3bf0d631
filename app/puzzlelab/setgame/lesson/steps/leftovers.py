"""Step 4: the nine cards that stay are poorer in sets than nine fresh ones."""

from puzzlelab.common import figures
from puzzlelab.common.wording import tr
from puzzlelab.setgame.cards import Layout, find_sets
from puzzlelab.setgame.lesson.measurements import Measure, Origin, mean, out_of, percent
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
from puzzlelab.setgame.lesson.steps.shared import against_fresh, sets_text
from puzzlelab.setgame.play.places import Places

_FRESH_CARDS = 0


def _how_many_left() -> MultipleChoice:
    return MultipleChoice("sets-left", tuple(map(sets_text, range(3))))


def _which_nine() -> MultipleChoice:
    return MultipleChoice("which-nine", (tr("Fresh cards"), tr("No difference"), tr("Leftovers")))


def guess_what_is_left(state: LessonState) -> Screen:
    move = state.examples.spoiling_move
    sets = tuple(find_sets(move.before.cards))
    return Screen(
        tr("What does taking a set leave behind?"),
        tr(
            "Here are three sets, each joined by a line.\n"
            "If a player takes the one with ticks, how many sets will be left?"
        ),
        ScreenLayout.TABLE,
        cards=(CardPicture(move.before, marked=move.taken, joined=sets),),
        question=_how_many_left(),
        onward=tr("Take the set"),
    )


def take_the_set(state: LessonState) -> Screen:
    move = state.examples.spoiling_move
    sets = len(find_sets(move.left.cards))
    return Screen(
        tr("Taking one set can break the others"),
        tr(
            "Here, each of the other sets needed a card that has gone.\n"
            "The nine cards that stay behind are the leftovers."
        ),
        ScreenLayout.TABLE,
        cards=(CardPicture(move.left, broken=move.broken),),
        figures=(BigFigure(figures.integer(sets), tr("sets in the nine leftovers"), Topic.PLAYED),),
        aside=state.outcome(_how_many_left(), sets),
    )


def guess_which_nine(state: LessonState) -> Screen:
    fresh, left = map(Places.laid, state.examples.nines(state.pair))
    return Screen(
        tr("Are leftovers as good as fresh cards?"),
        tr(
            "Fresh cards come from a shuffled deck. Leftovers come from a game.\n"
            "Which nine hold more sets, on average?"
        ),
        ScreenLayout.SIDE_BY_SIDE,
        cards=(
            CardPicture(fresh, tr("Nine fresh cards"), Topic.FRESH),
            CardPicture(left, tr("Nine leftovers"), Topic.PLAYED),
        ),
        question=_which_nine(),
        onward=tr("Count the sets"),
    )


def _with_sets(fresh: Layout, left: Layout) -> tuple[CardPicture, ...]:
    in_fresh, in_left = tuple(find_sets(fresh)), tuple(find_sets(left))
    fresh_caption = tr("These fresh cards: {sets}", sets=sets_text(len(in_fresh)))
    left_caption = tr("These leftovers: {sets}", sets=sets_text(len(in_left)))
    return (
        CardPicture(Places.laid(fresh), fresh_caption, Topic.FRESH, joined=in_fresh),
        CardPicture(Places.laid(left), left_caption, Topic.PLAYED, joined=in_left),
    )


def fewer_sets(state: LessonState) -> Screen:
    fresh, left = (
        state.measurements[Measure.SETS_IN_FRESH_NINE],
        state.measurements[Measure.SETS_IN_LEFTOVERS],
    )
    return Screen(
        tr("Leftovers hold fewer sets"),
        tr(
            "Every turn, cards that go together get taken, and awkward ones stay.\n"
            "It is like a box of chocolates once the best have gone."
        ),
        ScreenLayout.SIDE_BY_SIDE,
        cards=_with_sets(*state.examples.nines(state.pair)),
        figures=(
            BigFigure(mean(fresh), tr("sets in nine fresh cards, on average"), Topic.FRESH),
            BigFigure(mean(left), tr("sets in nine leftovers, on average"), Topic.PLAYED),
        ),
        aside=state.outcome(_which_nine(), _FRESH_CARDS),
        redealable=True,
    )


def often_none(state: LessonState) -> Screen:
    fresh = state.measurements[Measure.NO_SET_IN_FRESH_NINE]
    left = state.measurements[Measure.NO_SET_IN_LEFTOVERS]
    return Screen(
        tr("Leftovers are more likely to hold no set"),
        tr(
            "Each dot is a group of nine cards, and a cross means no set.\n"
            "Will adding three new cards make up for this?"
        ),
        ScreenLayout.SIDE_BY_SIDE,
        heaps=(
            DotHeap(tr("Nine fresh cards, 100 times"), (), Topic.FRESH, 100, out_of(100, fresh)),
            DotHeap(tr("Nine leftovers, 100 times"), (), Topic.PLAYED, 100, out_of(100, left)),
        ),
        figures=(
            BigFigure(percent(fresh), tr("of fresh nines have no set"), Topic.FRESH),
            BigFigure(percent(left), tr("of leftover nines have no set"), Topic.PLAYED),
        ),
        onward=tr("Add three cards"),
    )


def refill(state: LessonState) -> Screen:
    return Screen(
        tr("Three new cards help, but not enough"),
        tr(
            "This looks like a fresh deal, but 9 of its 12 cards are leftovers.\n"
            "So layouts like this leave you stuck more often."
        ),
        ScreenLayout.TABLE,
        cards=(CardPicture(state.examples.spoiling_move.refilled),),
        figures=(
            BigFigure(
                percent(state.measurements[Origin.REFILLED]),
                tr("of such layouts have no set"),
                Topic.PLAYED,
            ),
        ),
        bars=against_fresh(state, Origin.REFILLED),
    )


SCREENS = (guess_what_is_left, take_the_set, guess_which_nine, fewer_sets, often_none, refill)
