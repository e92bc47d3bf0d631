"""Step 5: twelve cards left over from fifteen are worse still."""

from puzzlelab.common import figures
from puzzlelab.common.wording import tr
from puzzlelab.setgame.cards import find_sets
from puzzlelab.setgame.lesson.examples import gone
from puzzlelab.setgame.lesson.measurements import Origin, nearest, percent
from puzzlelab.setgame.lesson.screen import (
    BigFigure,
    CardPicture,
    LessonState,
    MultipleChoice,
    Screen,
    ScreenLayout,
    Topic,
)
from puzzlelab.setgame.lesson.steps.shared import against_fresh

_GUESSES = (0.03, 0.1, 0.3, 0.9)


def _how_often() -> MultipleChoice:
    return MultipleChoice("from-fifteen", tuple(map(figures.round_percent, _GUESSES)))


def get_stuck(state: LessonState) -> Screen:
    stuck, _, _ = state.examples.stuck_twice
    return Screen(
        tr("What if there is no set to take?"),
        tr("These 12 cards come from a game, and everyone is stuck.\nWhat can the players do?"),
        ScreenLayout.TABLE,
        cards=(CardPicture(stuck),),
        figures=(
            BigFigure(
                figures.integer(len(find_sets(stuck.cards))),
                tr("sets in these 12 cards"),
                Topic.PLAYED,
            ),
        ),
    )


def guess_from_fifteen(state: LessonState) -> Screen:
    _, fifteen, left = state.examples.stuck_twice
    return Screen(
        tr("They deal three more, to make 15"),
        tr(
            "Taking a set will leave 12, so no new cards will be dealt.\n"
            "How often do 12 cards left in this way hold no set?"
        ),
        ScreenLayout.TABLE,
        cards=(CardPicture(fifteen, marked=gone(fifteen, left)),),
        question=_how_often(),
        onward=tr("Take the set"),
    )


def worse_still(state: LessonState) -> Screen:
    _, _, left = state.examples.stuck_twice
    chance = state.measurements[Origin.SHRUNK]
    return Screen(
        tr("Twelve left from 15 are worse still"),
        tr(
            "Most of them are the very cards that had no set before.\n"
            "So once you have been stuck, you are often stuck again, like this."
        ),
        ScreenLayout.TABLE,
        cards=(CardPicture(left),),
        figures=(BigFigure(percent(chance), tr("of such layouts have no set"), Topic.PLAYED),),
        bars=against_fresh(state, Origin.REFILLED, Origin.SHRUNK),
        aside=state.outcome(_how_often(), nearest(_GUESSES, chance.value)),
    )


SCREENS = (get_stuck, guess_from_fifteen, worse_still)
