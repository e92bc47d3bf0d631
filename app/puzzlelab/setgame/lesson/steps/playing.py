"""Step 3: play, and count again."""

from puzzlelab.common import figures
from puzzlelab.common.wording import tr
from puzzlelab.setgame.lesson.examples import gone
from puzzlelab.setgame.lesson.measurements import DOTS, Measure, out_of
from puzzlelab.setgame.lesson.screen import (
    CardPicture,
    LessonState,
    MultipleChoice,
    Screen,
    ScreenLayout,
    Topic,
)
from puzzlelab.setgame.lesson.steps.shared import (
    bar,
    both_chances,
    compared,
    count_screen,
    fresh_bar,
)

_MORE_OFTEN = 2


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
    return count_screen(state, dots, tr("Play one game"), text, tr("Play more games"))


def play_a_thousand(state: LessonState) -> Screen:
    dots = state.measurements.turn_dots
    text = tr(
        "Fresh deals would give about {count} crosses here.\n"
        "Do games really differ, or is it all down to luck?",
        count=out_of(DOTS, state.measurements[Measure.NO_SET_FRESH]),
    )
    headline = tr("Play on, for {count:n} layouts", count=DOTS)
    return count_screen(state, dots, headline, text, tr("Keep playing"))


def play_result(state: LessonState) -> Screen:
    fresh, played = (
        state.measurements[Measure.NO_SET_FRESH],
        state.measurements[Measure.NO_SET_IN_PLAY],
    )
    times = played.value / fresh.value
    if abs(times - 2) < 0.25:
        headline = tr("In a game, you get stuck about twice as often")
    else:
        headline = tr(
            "In a game, you get stuck {times} times as often", times=figures.decimal(times, 1)
        )
    return Screen(
        headline,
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


SCREENS = (guess_in_play, play_one_game, play_a_thousand, play_result)
