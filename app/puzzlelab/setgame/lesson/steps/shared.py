"""What several steps share: a dot for each layout, and bars to compare the chances."""

from collections.abc import Sequence

from puzzlelab.common import figures
from puzzlelab.common.wording import ntr, phrase, tr
from puzzlelab.setgame.cards import find_sets
from puzzlelab.setgame.facts import BOOKLET_RATIOS
from puzzlelab.setgame.lesson.measurements import (
    DOTS,
    TWELVE,
    Dot,
    Measure,
    Origin,
    one_in,
    percent,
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
    return MultipleChoice("how-often", tuple(tr("1 in {count}", count=count) for count in GUESSES))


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


def no_sets(dots: Sequence[Dot]) -> int:
    return sum(not dot.sets for dot in dots)


def fresh_bar(state: LessonState) -> Bar:
    fresh = state.measurements[Measure.NO_SET_FRESH]
    return Bar(tr("Fresh deal"), fresh.value, one_in(fresh), Topic.FRESH)


def _claim_text(count: int, whole: int) -> str:
    """Beside a count out of a thousand, a claim is given out of a thousand too."""
    if whole < DOTS:
        return tr("1 in {count}", count=count)
    return tr(
        "1 in {count}, or {part} in {whole:n}", count=count, part=round(whole / count), whole=whole
    )


def against_claims(state: LessonState, *counted: Bar, whole: int = 1) -> Bars:
    claims = [(tr("The rule book says"), RULE_BOOK)]
    if (guess := state.guess(how_often())) is not None:
        claims.insert(0, (tr("Your guess"), GUESSES[guess]))
    bars = (Bar(label, 1 / count, _claim_text(count, whole)) for label, count in claims)
    return Bars(tr("How often 12 cards hold no set"), (*bars, *counted), _USUAL_SCALE)


def count_screen(
    state: LessonState, dots: tuple[Dot, ...], headline: str, text: str, onward: str
) -> Screen:
    """Until a dot is clicked, the cards are those of the newest layout with no set, if any."""
    newest = max(range(len(dots)), key=lambda index: (not dots[index].sets, index))
    chosen = newest if state.dot is None else state.dot
    dot = dots[chosen]
    places = dot.places(state.examples.seed)
    one_set = next(iter(find_sets(places.cards)), ())
    count = tr("{part:n} in {whole:n}", part=no_sets(dots), whole=len(dots))
    share = no_sets(dots) / len(dots)
    if dot.turn is None:
        topic = Topic.FRESH
        bars = [Bar(tr("Fresh deal"), share, count, topic)]
        among = ntr(
            "out of {count:n} deal had no set", "out of {count:n} deals had no set", len(dots)
        )
    else:
        topic = Topic.PLAYED
        bars = [fresh_bar(state), Bar(tr("During a game"), share, count, topic)]
        among = ntr(
            "out of {count:n} layout had no set", "out of {count:n} layouts had no set", len(dots)
        )
    return Screen(
        headline,
        text,
        ScreenLayout.COUNT,
        cards=(CardPicture(places, _caption(dot), topic, marked=one_set),),
        dots=Dots(dots, topic, chosen),
        figures=(BigFigure(figures.integer(no_sets(dots)), among, topic),),
        bars=against_claims(state, *bars, whole=len(dots)),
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
    rows = [(tr("Fresh deal"), state.measurements[Measure.NO_SET_FRESH], Topic.FRESH)]
    rows += [
        (NAMES[origin].shown(), state.measurements[origin], Topic.PLAYED) for origin in origins
    ]
    bars = tuple(Bar(label, chance.value, percent(chance), topic) for label, chance, topic in rows)
    return Bars(tr("How often 12 cards hold no set"), bars)
