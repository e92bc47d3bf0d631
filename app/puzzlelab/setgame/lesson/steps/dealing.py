"""Step 2: guess how often 12 fresh cards hold no set, and then deal to find out."""

from puzzlelab.common.wording import nphrase, tr
from puzzlelab.setgame.lesson.measurements import DOTS, Measure, nearest, one_in
from puzzlelab.setgame.lesson.screen import CardPicture, LessonState, Screen, ScreenLayout
from puzzlelab.setgame.lesson.steps.shared import (
    GUESSES,
    RULE_BOOK,
    against_claims,
    both_chances,
    count_screen,
    fresh_bar,
    how_often,
)
from puzzlelab.setgame.play.places import Places


def _deal(times: int) -> str:
    return tr("Deal {count:n} times", count=times)


def guess_how_often(state: LessonState) -> Screen:
    return Screen(
        tr("How often do 12 cards hold no set?"),
        tr(
            "There is no set in these 12, so the players are stuck.\n"
            "If you shuffle and deal again and again, how often will that happen?"
        ),
        ScreenLayout.TABLE,
        cards=(CardPicture(Places.laid(state.examples.without_a_set)),),
        question=how_often(),
        onward=tr("Deal once"),
    )


def deal_once(state: LessonState) -> Screen:
    dots = state.measurements.deal_dots[:1]
    if dots[0].sets:
        text = tr("This deal holds a set, so it gets a grey dot.\nA deal with no set gets a cross.")
    else:
        text = tr("This deal holds no set, so it gets a cross.\nA deal with a set gets a grey dot.")
    return count_screen(
        state, dots, tr("A fresh deal: shuffle, and lay out 12 cards"), text, _deal(10)
    )


def deal_ten(state: LessonState) -> Screen:
    text = tr(
        "The rule book in the game’s box says that 1 deal in {count} has no set.\n"
        "Are ten deals enough to tell if it is right?",
        count=RULE_BOOK,
    )
    dots = state.measurements.deal_dots[:10]
    return count_screen(state, dots, _deal(10), text, _deal(100))


def deal_a_hundred(state: LessonState) -> Screen:
    dots = state.measurements.deal_dots[:100]
    text = tr(
        "Each dot is a deal, and each cross is a deal with no set.\n"
        "How many crosses do you expect in {count:n} deals?",
        count=DOTS,
    )
    return count_screen(state, dots, _deal(100), text, _deal(DOTS))


def deal_a_thousand(state: LessonState) -> Screen:
    dots = state.measurements.deal_dots
    text = tr(
        "The more often we deal, the less luck matters.\nDoes the rule book look right so far?"
    )
    return count_screen(state, dots, _deal(DOTS), text, tr("Keep dealing"))


def fresh_result(state: LessonState) -> Screen:
    fresh = state.measurements[Measure.NO_SET_FRESH]
    found = nphrase(
        "After {count:n} deal, the answer has settled at {chance}.",
        "After {count:n} deals, the answer has settled at {chance}.",
        fresh.count,
        chance=one_in(fresh),
    )
    if abs(fresh.value * RULE_BOOK - 1) < 0.15:
        text = tr("{found}\nSo the rule book is not far out.", found=found)
    else:
        text = tr("{found}\nThat is not what the rule book says.", found=found)
    return Screen(
        tr("A fresh deal nearly always holds a set"),
        text,
        ScreenLayout.RESULT,
        figures=both_chances(state)[:1],
        bars=against_claims(state, fresh_bar(state)),
        aside=state.outcome(how_often(), nearest(GUESSES, 1 / fresh.value)),
    )


SCREENS = (guess_how_often, deal_once, deal_ten, deal_a_hundred, deal_a_thousand, fresh_result)
