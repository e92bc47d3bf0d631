"""Step 5: the pupils say why, and the lesson ends on a good answer."""

from puzzlelab.common.wording import tr
from puzzlelab.setgame.lesson.screen import CardPicture, LessonState, Screen, ScreenLayout
from puzzlelab.setgame.lesson.steps.shared import both_chances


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
        aside=tr("That is the end. Esc finishes, or move on to go further."),
        onward=tr("Go further"),
    )


SCREENS = (say_why, tell_why)
