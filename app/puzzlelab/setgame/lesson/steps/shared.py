"""What several steps share: a dot for each layout, and bars to compare the chances."""

from dataclasses import replace

from puzzlelab.common import figures
from puzzlelab.common.wording import ntr, phrase, tr
from puzzlelab.setgame.cards import find_sets
from puzzlelab.setgame.facts import BOOKLET_RATIOS
from puzzlelab.setgame.lesson.measurements import (
    TWELVE,
    Dot,
    Estimate,
    Measure,
    Origin,
    one_in,
)
from puzzlelab.setgame.lesson.screen import (
    Bar,
    Bars,
    BigFigure,
    CardPicture,
    Dots,
    LessonState,
    MultipleChoice,
    Screen,
    ScreenLayout,
    Topic,
)

GUESSES = (3, 10, 30, 100, 300)
"""The answers on offer: one deal in so many has no set."""
RULE_BOOK = BOOKLET_RATIOS[TWELVE] + 1
"""33:1 is one deal in 34."""
_USUAL_SCALE = 0.1
"""Room for most counts, so that a bar keeps its length from screen to screen."""


def how_often() -> MultipleChoice:
    return MultipleChoice("how-often", tuple(one_in(1 / count) for count in GUESSES))


def sets_text(count: int) -> str:
    return ntr("{count} set", "{count} sets", count) if count else tr("no set")


def both_chances(state: LessonState) -> tuple[BigFigure, BigFigure]:
    fresh, played = (
        state.measurements[Measure.NO_SET_FRESH],
        state.measurements[Measure.NO_SET_IN_PLAY],
    )
    return (
        BigFigure(one_in(fresh), tr("fresh deals have no set"), Topic.FRESH),
        BigFigure(one_in(played), tr("layouts in a game have no set"), Topic.PLAYED),
    )


def bar(label: str, chance: Estimate | float, topic: Topic = Topic.PLAIN) -> Bar:
    share = chance.value if isinstance(chance, Estimate) else chance
    return Bar(label, share, one_in(chance) if share else tr("never so far"), topic)


def fresh_bar(state: LessonState) -> Bar:
    return bar(tr("Fresh deal"), state.measurements[Measure.NO_SET_FRESH], Topic.FRESH)


def compared(*bars: Bar) -> Bars:
    return Bars(tr("How often 12 cards hold no set"), bars)


def against_claims(state: LessonState, counted: Bar) -> Bars:
    guess = state.guess(how_often())
    guessed = [] if guess is None else [bar(tr("Your guess"), 1 / GUESSES[guess])]
    return compared(*guessed, bar(tr("The rule book says"), 1 / RULE_BOOK), counted)


def count_screen(
    state: LessonState, dots: tuple[Dot, ...], headline: str, text: str, onward: str
) -> Screen:
    """Until a dot is clicked, the cards are those of the newest layout with no set, if any."""
    newest = max(range(len(dots)), key=lambda index: (not dots[index].sets, index))
    chosen = newest if state.dot is None else state.dot
    dot = dots[chosen]
    places = dot.places(state.examples.seed)
    one_set = next(iter(find_sets(places.cards)), ())
    crosses = sum(not each.sets for each in dots)
    if dot.turn is None:
        topic = Topic.FRESH
        label = ntr("After {count:n} deal", "After {count:n} deals", len(dots))
        bars = against_claims(state, bar(label, crosses / len(dots), topic))
        among = ntr("deal had no set", "deals had no set", crosses)
    else:
        topic = Topic.PLAYED
        label = ntr("After {count:n} layout", "After {count:n} layouts", len(dots))
        bars = compared(fresh_bar(state), bar(label, crosses / len(dots), topic))
        among = ntr("layout had no set", "layouts had no set", crosses)
    return Screen(
        headline,
        text,
        ScreenLayout.COUNT,
        cards=(CardPicture(places, _caption(dot), topic, marked=one_set),),
        dots=Dots(dots, topic, chosen),
        figures=(BigFigure(figures.integer(crosses), among, topic),),
        bars=replace(bars, least_full=_USUAL_SCALE),
        aside=tr("Click a dot to see its cards.") if len(dots) > 1 else "",
        onward=onward,
    )


def _caption(dot: Dot) -> str:
    held = sets_text(dot.sets)
    if dot.turn is None:
        return tr("Deal {deal:n}: {sets}", deal=dot.trial + 1, sets=held)
    return tr("Game {game}, turn {turn}: {sets}", game=dot.trial + 1, turn=dot.turn + 1, sets=held)


NAMES = {
    Origin.OPENING: phrase("Opening deal"),
    Origin.REFILLED: phrase("9 left + 3 new"),
    Origin.SHRUNK: phrase("12 left from 15"),
}


def against_fresh(state: LessonState, *origins: Origin) -> Bars:
    played = (bar(NAMES[each].shown(), state.measurements[each], Topic.PLAYED) for each in origins)
    return compared(fresh_bar(state), *played)
