"""Step 4: the nine cards that stay are poorer in sets than nine fresh ones."""

from puzzlelab.common import figures
from puzzlelab.common.wording import tr
from puzzlelab.setgame.cards import Layout, find_sets
from puzzlelab.setgame.lesson.findings import Measure
from puzzlelab.setgame.lesson.readings import mean, out_of, percent
from puzzlelab.setgame.lesson.record import Origin
from puzzlelab.setgame.lesson.screen import BigFigure, Cards, Heap, Question, Scene, Screen, Tone
from puzzlelab.setgame.lesson.situation import Situation
from puzzlelab.setgame.lesson.steps.counting import sets_text
from puzzlelab.setgame.lesson.steps.origins import against_fresh
from puzzlelab.setgame.play.places import Places

_FRESH_CARDS = 0


def _how_many_left() -> Question:
    return Question("sets-left", tuple(map(sets_text, range(3))))


def _which_nine() -> Question:
    return Question("which-nine", (tr("Fresh cards"), tr("No difference"), tr("Leftovers")))


def guess_what_is_left(now: Situation) -> Screen:
    move = now.examples.spoiling_move
    sets = tuple(find_sets(move.before.cards))
    return Screen(
        tr("What does taking a set leave behind?"),
        tr(
            "Here are three sets, each joined by a line.\n"
            "If a player takes the one with ticks, how many sets will be left?"
        ),
        Scene.TABLE,
        cards=(Cards(move.before, marked=move.taken, joined=sets),),
        question=_how_many_left(),
        onward=tr("Take the set"),
    )


def take_the_set(now: Situation) -> Screen:
    move = now.examples.spoiling_move
    sets = len(find_sets(move.left.cards))
    return Screen(
        tr("Taking one set can break the others"),
        tr(
            "Here, each of the other sets needed a card that has gone.\n"
            "The nine cards that stay behind are the leftovers."
        ),
        Scene.TABLE,
        cards=(Cards(move.left, broken=move.broken),),
        figures=(BigFigure(figures.integer(sets), tr("sets in the nine leftovers"), Tone.PLAYED),),
        aside=now.outcome(_how_many_left(), sets),
    )


def guess_which_nine(now: Situation) -> Screen:
    fresh, left = map(Places.laid, now.examples.nines(now.pair))
    return Screen(
        tr("Are leftovers as good as fresh cards?"),
        tr(
            "Fresh cards come from a shuffled deck. Leftovers come from a game.\n"
            "Which nine hold more sets, on average?"
        ),
        Scene.SIDE_BY_SIDE,
        cards=(
            Cards(fresh, tr("Nine fresh cards"), Tone.FRESH),
            Cards(left, tr("Nine leftovers"), Tone.PLAYED),
        ),
        question=_which_nine(),
        onward=tr("Count the sets"),
    )


def _with_sets(fresh: Layout, left: Layout) -> tuple[Cards, ...]:
    in_fresh, in_left = tuple(find_sets(fresh)), tuple(find_sets(left))
    fresh_caption = tr("These fresh cards: {sets}", sets=sets_text(len(in_fresh)))
    left_caption = tr("These leftovers: {sets}", sets=sets_text(len(in_left)))
    return (
        Cards(Places.laid(fresh), fresh_caption, Tone.FRESH, joined=in_fresh),
        Cards(Places.laid(left), left_caption, Tone.PLAYED, joined=in_left),
    )


def fewer_sets(now: Situation) -> Screen:
    fresh, left = now.findings[Measure.SETS_IN_FRESH_NINE], now.findings[Measure.SETS_IN_LEFTOVERS]
    return Screen(
        tr("Leftovers hold fewer sets"),
        tr(
            "Every turn, cards that go together get taken, and awkward ones stay.\n"
            "It is like a box of chocolates once the best have gone."
        ),
        Scene.SIDE_BY_SIDE,
        cards=_with_sets(*now.examples.nines(now.pair)),
        figures=(
            BigFigure(mean(fresh), tr("sets in nine fresh cards, on average"), Tone.FRESH),
            BigFigure(mean(left), tr("sets in nine leftovers, on average"), Tone.PLAYED),
        ),
        aside=now.outcome(_which_nine(), _FRESH_CARDS),
        redealable=True,
    )


def often_none(now: Situation) -> Screen:
    fresh = now.findings[Measure.NO_SET_IN_FRESH_NINE]
    left = now.findings[Measure.NO_SET_IN_LEFTOVERS]
    return Screen(
        tr("Leftovers are more likely to hold no set"),
        tr(
            "Each dot is a group of nine cards, and a cross means no set.\n"
            "Will adding three new cards make up for this?"
        ),
        Scene.SIDE_BY_SIDE,
        heaps=(
            Heap(tr("Nine fresh cards, 100 times"), (), Tone.FRESH, 100, out_of(100, fresh)),
            Heap(tr("Nine leftovers, 100 times"), (), Tone.PLAYED, 100, out_of(100, left)),
        ),
        figures=(
            BigFigure(percent(fresh), tr("of fresh nines have no set"), Tone.FRESH),
            BigFigure(percent(left), tr("of leftover nines have no set"), Tone.PLAYED),
        ),
        onward=tr("Add three cards"),
    )


def refill(now: Situation) -> Screen:
    return Screen(
        tr("Three new cards help, but not enough"),
        tr(
            "This looks like a fresh deal, but 9 of its 12 cards are leftovers.\n"
            "So layouts like this leave you stuck more often."
        ),
        Scene.TABLE,
        cards=(Cards(now.examples.spoiling_move.refilled),),
        figures=(
            BigFigure(
                percent(now.findings[Origin.REFILLED]),
                tr("of such layouts have no set"),
                Tone.PLAYED,
            ),
        ),
        bars=against_fresh(now, Origin.REFILLED),
    )


SCREENS = (guess_what_is_left, take_the_set, guess_which_nine, fewer_sets, often_none, refill)
