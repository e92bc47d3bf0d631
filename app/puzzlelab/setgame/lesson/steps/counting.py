"""What several steps share: a dot for each layout, and bars to set the count against."""

from collections.abc import Sequence

from puzzlelab.common import figures
from puzzlelab.common.wording import ntr, tr
from puzzlelab.setgame.cards import find_sets
from puzzlelab.setgame.facts import BOOKLET_RATIOS
from puzzlelab.setgame.lesson.findings import DOTS, Dot, Measure
from puzzlelab.setgame.lesson.readings import one_in
from puzzlelab.setgame.lesson.record import TWELVE
from puzzlelab.setgame.lesson.screen import (
    Bar,
    Bars,
    BigFigure,
    Cards,
    Dots,
    Question,
    Scene,
    Screen,
    Tone,
)
from puzzlelab.setgame.lesson.situation import Situation

GUESSES = (3, 10, 30, 100, 300)
"""One deal in so many."""
RULE_BOOK = BOOKLET_RATIOS[TWELVE] + 1
"""33:1 is one deal in 34."""
_USUAL_SCALE = 0.1
"""Room for most counts, so that a bar keeps its length from screen to screen."""


def how_often() -> Question:
    return Question("how-often", tuple(tr("1 in {count}", count=count) for count in GUESSES))


def sets_text(count: int) -> str:
    return ntr("{count} set", "{count} sets", count) if count else tr("no set")


def both_chances(now: Situation) -> tuple[BigFigure, BigFigure]:
    fresh, played = now.findings[Measure.NO_SET_FRESH], now.findings[Measure.NO_SET_IN_PLAY]
    return (
        BigFigure(one_in(fresh), tr("fresh deals have no set"), Tone.FRESH),
        BigFigure(one_in(played), tr("layouts in a game have no set"), Tone.PLAYED),
    )


def no_sets(dots: Sequence[Dot]) -> int:
    return sum(not dot.sets for dot in dots)


def fresh_bar(now: Situation) -> Bar:
    fresh = now.findings[Measure.NO_SET_FRESH]
    return Bar(tr("Fresh deal"), fresh.value, one_in(fresh), Tone.FRESH)


def _claim_text(count: int, whole: int) -> str:
    """Beside a count out of a thousand, a claim is given out of a thousand too."""
    if whole < DOTS:
        return tr("1 in {count}", count=count)
    return tr(
        "1 in {count}, or {part} in {whole:n}", count=count, part=round(whole / count), whole=whole
    )


def against_claims(now: Situation, *counted: Bar, whole: int = 1) -> Bars:
    claims = [(tr("The rule book says"), RULE_BOOK)]
    if (guess := now.guess(how_often())) is not None:
        claims.insert(0, (tr("Your guess"), GUESSES[guess]))
    bars = (Bar(label, 1 / count, _claim_text(count, whole)) for label, count in claims)
    return Bars(tr("How often 12 cards hold no set"), (*bars, *counted), _USUAL_SCALE)


def count_screen(
    now: Situation, dots: tuple[Dot, ...], headline: str, text: str, onward: str
) -> Screen:
    """Until a dot is clicked, the cards are those of the newest layout with no set, if any."""
    newest = max(range(len(dots)), key=lambda index: (not dots[index].sets, index))
    chosen = newest if now.dot is None else now.dot
    dot = dots[chosen]
    places = dot.places(now.examples.seed)
    one_set = next(iter(find_sets(places.cards)), ())
    count = tr("{part:n} in {whole:n}", part=no_sets(dots), whole=len(dots))
    share = no_sets(dots) / len(dots)
    if dot.turn is None:
        tone = Tone.FRESH
        bars = [Bar(tr("Fresh deal"), share, count, tone)]
        among = ntr(
            "out of {count:n} deal had no set", "out of {count:n} deals had no set", len(dots)
        )
    else:
        tone = Tone.PLAYED
        bars = [fresh_bar(now), Bar(tr("During a game"), share, count, tone)]
        among = ntr(
            "out of {count:n} layout had no set", "out of {count:n} layouts had no set", len(dots)
        )
    return Screen(
        headline,
        text,
        Scene.COUNT,
        cards=(Cards(places, _caption(dot), tone, marked=one_set),),
        dots=Dots(dots, tone, chosen),
        figures=(BigFigure(figures.integer(no_sets(dots)), among, tone),),
        bars=against_claims(now, *bars, whole=len(dots)),
        aside=tr("Click a dot to see its cards.") if len(dots) > 1 else "",
        onward=onward,
    )


def _caption(dot: Dot) -> str:
    held = sets_text(dot.sets)
    if dot.turn is None:
        return tr("Deal {deal:n}: {sets}", deal=dot.trial + 1, sets=held)
    return tr("Game {game}, turn {turn}: {sets}", game=dot.trial + 1, turn=dot.turn + 1, sets=held)
