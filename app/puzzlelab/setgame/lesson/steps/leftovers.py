"""Steps 4 and 5: the nine cards that stay are poor in sets, and the pupils say why."""

from puzzlelab.common import figures
from puzzlelab.common.wording import ntr, phrase, tr
from puzzlelab.setgame.cards import Layout, find_sets
from puzzlelab.setgame.lesson.measurements import Measure, Origin, mean, one_in, out_of
from puzzlelab.setgame.lesson.screen import (
    BigFigure,
    CardPicture,
    DotHeap,
    LessonState,
    MultipleChoice,
    Screen,
    ScreenLayout,
    SetOnOffer,
    Topic,
)
from puzzlelab.setgame.lesson.steps.shared import against_fresh, both_chances, sets_text
from puzzlelab.setgame.play.places import Places

SET_LETTERS = "XYZ"
_TRY_ANOTHER = phrase("To take another set, click it or press its letter.")
_FRESH_CARDS = 0


def _how_many_left(taking: int) -> MultipleChoice:
    """A question for each set, so that a guess is never judged by another set's answer."""
    return MultipleChoice(f"sets-left{taking or ''}", tuple(map(sets_text, range(3))))


def _which_nine() -> MultipleChoice:
    return MultipleChoice("which-nine", (tr("Fresh cards"), tr("No difference"), tr("Leftovers")))


def _offered(state: LessonState, *, taken: bool) -> tuple[SetOnOffer, ...]:
    moves, offered = state.examples.three_moves, []
    for move in moves:
        chosen, places, note = move == moves[state.taking], Places.laid(move.taken), ""
        if chosen:
            note = tr("Taken") if taken else tr("To be taken")
        elif taken:
            places = places.then([c for c in move.taken if c not in moves[state.taking].taken])
            note = tr("Still a set") if len(places.cards) == 3 else tr("Broken")
        offered.append(SetOnOffer(places, note, chosen))
    return tuple(offered)


def guess_what_is_left(state: LessonState) -> Screen:
    move = state.examples.three_moves[state.taking]
    return Screen(
        tr("What does taking a set leave behind?"),
        tr(
            "These 12 cards hold three sets: X, Y and Z.\n"
            "If you take set {letter}, how many sets will be left?",
            letter=SET_LETTERS[state.taking],
        ),
        ScreenLayout.SETS,
        cards=(CardPicture(move.before, marked=move.taken),),
        offered=_offered(state, taken=False),
        question=_how_many_left(state.taking),
        aside=_TRY_ANOTHER.shown(),
        onward=tr("Take the set"),
    )


def take_the_set(state: LessonState) -> Screen:
    move = state.examples.three_moves[state.taking]
    sets = find_sets(move.left.cards)
    left = ntr("set is left", "sets are left", len(sets))
    outcome = state.outcome(_how_many_left(state.taking), len(sets))
    return Screen(
        tr("Taking one set can break the others"),
        tr(
            "Sets can share a card. When it goes, the other set is broken.\n"
            "The nine cards that stay behind are the leftovers."
        ),
        ScreenLayout.SETS,
        cards=(CardPicture(move.left, marked=next(iter(sets), ())),),
        offered=_offered(state, taken=True),
        figures=(BigFigure(figures.integer(len(sets)), left, Topic.PLAYED),),
        aside=f"{outcome}\n{_TRY_ANOTHER.shown()}".strip(),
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
            CardPicture(fresh, tr("Nine fresh cards"), Topic.FRESH, sets=()),
            CardPicture(left, tr("Nine leftovers"), Topic.PLAYED, sets=()),
        ),
        question=_which_nine(),
        onward=tr("Count the sets"),
    )


def _with_sets(fresh: Layout, left: Layout) -> tuple[CardPicture, ...]:
    in_fresh, in_left = tuple(find_sets(fresh)), tuple(find_sets(left))
    fresh_caption = tr("These fresh cards: {sets}", sets=sets_text(len(in_fresh)))
    left_caption = tr("These leftovers: {sets}", sets=sets_text(len(in_left)))
    return (
        CardPicture(Places.laid(fresh), fresh_caption, Topic.FRESH, sets=in_fresh),
        CardPicture(Places.laid(left), left_caption, Topic.PLAYED, sets=in_left),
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
            BigFigure(one_in(fresh, 1), tr("groups hold no set, roughly"), Topic.FRESH),
            BigFigure(one_in(left, 1), tr("groups hold no set, roughly"), Topic.PLAYED),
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
        cards=(CardPicture(state.examples.three_moves[0].refilled),),
        figures=(
            BigFigure(
                one_in(state.measurements[Origin.REFILLED]),
                tr("such layouts have no set"),
                Topic.PLAYED,
            ),
        ),
        bars=against_fresh(state, Origin.REFILLED),
    )


def _story(state: LessonState, first: str, second: str, third: str) -> tuple[CardPicture, ...]:
    move = state.examples.three_moves[0]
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
        aside=tr("That is the end. Close the lesson, or move on to go further."),
        onward=tr("Go further"),
    )


FINDING_OUT = (guess_what_is_left, take_the_set, guess_which_nine, fewer_sets, often_none, refill)
EXPLAINING = (say_why, tell_why)
