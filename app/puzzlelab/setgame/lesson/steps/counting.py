"""Steps 2 and 3: guess how often 12 cards hold no set and count, in deals and then in games."""

from dataclasses import replace

from puzzlelab.common import figures
from puzzlelab.common.wording import nphrase, ntr, tr
from puzzlelab.setgame.cards import find_sets
from puzzlelab.setgame.lesson.examples import gone
from puzzlelab.setgame.lesson.measurements import (
    DOTS,
    RULE_BOOK,
    Dot,
    Measure,
    nearest,
    one_in,
    out_of,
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
from puzzlelab.setgame.lesson.steps.shared import bar, both_chances, compared, fresh_bar, sets_text
from puzzlelab.setgame.play.places import Places

_GUESSES = (3, 10, 30, 100, 300)
"""The answers on offer: one deal in so many has no set."""
_USUAL_SCALE = 0.1
"""Room for most counts, so that a bar keeps its length from screen to screen."""
_MORE_OFTEN = 2


def _how_often() -> MultipleChoice:
    return MultipleChoice("how-often", tuple(one_in(1 / count) for count in _GUESSES))


def _against_claims(state: LessonState, counted: Bar) -> Bars:
    guess = state.guess(_how_often())
    guessed = [] if guess is None else [bar(tr("Your guess"), 1 / _GUESSES[guess])]
    return compared(*guessed, bar(tr("The rule book says"), 1 / RULE_BOOK), counted)


def _count_screen(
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
        bars = _against_claims(state, bar(label, crosses / len(dots), topic))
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
        question=_how_often(),
        onward=tr("Deal once"),
    )


def deal_once(state: LessonState) -> Screen:
    dots = state.measurements.deal_dots[:1]
    if dots[0].sets:
        text = tr("This deal holds a set, so it gets a grey dot.\nA deal with no set gets a cross.")
    else:
        text = tr("This deal holds no set, so it gets a cross.\nA deal with a set gets a grey dot.")
    return _count_screen(
        state, dots, tr("A fresh deal: shuffle, and lay out 12 cards"), text, _deal(10)
    )


def deal_ten(state: LessonState) -> Screen:
    text = tr(
        "The rule book in the game’s box says that 1 deal in {count} has no set.\n"
        "Are ten deals enough to tell if it is right?",
        count=RULE_BOOK,
    )
    dots = state.measurements.deal_dots[:10]
    return _count_screen(state, dots, _deal(10), text, _deal(100))


def deal_a_hundred(state: LessonState) -> Screen:
    dots = state.measurements.deal_dots[:100]
    text = tr(
        "Each dot is a deal, and each cross is a deal with no set.\n"
        "How many crosses do you expect in {count:n} deals?",
        count=DOTS,
    )
    return _count_screen(state, dots, _deal(100), text, _deal(DOTS))


def deal_a_thousand(state: LessonState) -> Screen:
    dots = state.measurements.deal_dots
    text = tr(
        "The more often we deal, the less luck matters.\nDoes the rule book look right so far?"
    )
    return _count_screen(state, dots, _deal(DOTS), text, tr("Keep dealing"))


def fresh_result(state: LessonState) -> Screen:
    fresh = state.measurements[Measure.NO_SET_FRESH]
    found = nphrase(
        "After {count:n} deal, the answer has settled at {chance}.",
        "After {count:n} deals, the answer has settled at {chance}.",
        fresh.count,
        chance=one_in(fresh),
    )
    return Screen(
        tr("A fresh deal nearly always holds a set"),
        tr("{found}\nSo the rule book is not far out.", found=found),
        ScreenLayout.RESULT,
        figures=both_chances(state)[:1],
        bars=_against_claims(state, fresh_bar(state)),
        aside=state.outcome(_how_often(), nearest(_GUESSES, 1 / fresh.value)),
    )


def _as_often() -> MultipleChoice:
    return MultipleChoice("as-often", (tr("Less often"), tr("Just as often"), tr("More often")))


def guess_in_play(state: LessonState) -> Screen:
    """The game moves in two beats to a turn: a set is ticked, and then it is replaced."""
    game = state.examples.game
    turn, replaced = divmod(state.beat % (2 * len(game) - 2), 2)
    before, after = game[turn : turn + 2]
    return Screen(
        tr("Now play a real game"),
        tr(
            "Take a set, fill its gaps with three new cards, and go on.\n"
            "Will you get stuck, with no set, as often as in a fresh deal?"
        ),
        ScreenLayout.TABLE,
        cards=(
            CardPicture(after) if replaced else CardPicture(before, marked=gone(before, after)),
        ),
        question=_as_often(),
        onward=tr("Play one game"),
        playing=True,
    )


def play_one_game(state: LessonState) -> Screen:
    dots = tuple(dot for dot in state.measurements.turn_dots if dot.trial == 0)
    text = tr(
        "At each turn, the cards on the table are called a layout.\n"
        "Each layout of 12 cards gets a dot, until the deck runs out."
    )
    return _count_screen(state, dots, tr("Play one game"), text, tr("Play more games"))


def play_a_thousand(state: LessonState) -> Screen:
    dots = state.measurements.turn_dots
    text = tr(
        "Fresh deals would give about {count} crosses here.\n"
        "Do games really differ, or is it all down to luck?",
        count=out_of(DOTS, state.measurements[Measure.NO_SET_FRESH]),
    )
    headline = tr("Play on, for {count:n} layouts", count=DOTS)
    return _count_screen(state, dots, headline, text, tr("Keep playing"))


def play_result(state: LessonState) -> Screen:
    played = state.measurements[Measure.NO_SET_IN_PLAY]
    return Screen(
        tr("In a game, you get stuck about twice as often"),
        tr(
            "The computer played {games:n} games, so this is not luck.\n"
            "It is the same deck, and still 12 cards, so what has changed?",
            games=state.measurements.games,
        ),
        ScreenLayout.RESULT,
        figures=both_chances(state),
        bars=compared(fresh_bar(state), bar(tr("During a game"), played, Topic.PLAYED)),
        aside=state.outcome(_as_often(), _MORE_OFTEN),
        onward=tr("Find out why"),
    )


DEALING = (guess_how_often, deal_once, deal_ten, deal_a_hundred, deal_a_thousand, fresh_result)
PLAYING = (guess_in_play, play_one_game, play_a_thousand, play_result)
