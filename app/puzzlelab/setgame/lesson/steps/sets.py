"""Step 1: what is a set?"""

from dataclasses import replace

from puzzlelab.common.wording import ntr, tr
from puzzlelab.setgame.cards import find_sets, is_set
from puzzlelab.setgame.lesson.screen import CardPicture, LessonState, Screen, ScreenLayout
from puzzlelab.setgame.notation import parse_cards
from puzzlelab.setgame.play.places import Places

# They differ in one card's shading, so there is only one thing to notice.
A_SET, NOT_A_SET = parse_cards("1R@D 2G@D 3P@D"), parse_cards("1R@D 2G@D 3POD")


def ask_the_rule(state: LessonState) -> Screen:
    return Screen(
        tr("What makes three cards a set?"),
        tr(
            "Look at the number, the colour, the shading and the shape.\nCan you work out the rule?"
        ),
        ScreenLayout.RULE,
        cards=(
            CardPicture(Places.laid(A_SET), tr("This is a set")),
            CardPicture(Places.laid(NOT_A_SET), tr("This is not a set")),
        ),
        judged=((), ()),
        aside=tr("Arrow keys or a clicker move on."),
        onward=tr("Show the rule"),
    )


def tell_the_rule(state: LessonState) -> Screen:
    return replace(
        ask_the_rule(state),
        headline=tr("All the same, or all different"),
        text=tr(
            "That must be true of the number, the colour, the shading and the shape.\n"
            "Two alike and an odd one out is never a set."
        ),
        judged=(A_SET, NOT_A_SET),
        aside="",
        onward="",
    )


def find_one(state: LessonState) -> Screen:
    if len(state.picked) < 3:
        headline = tr("Can you find a set?")
        text = tr("The game starts with 12 cards on the table.\nClick three that make a set.")
    elif is_set(*state.picked):
        headline = tr("Yes, that is a set!")
        text = tr("Each of the four things is all the same or all different.\nIs there another?")
    else:
        headline = tr("Not quite")
        text = tr("The cross shows where there is an odd one out.\nTry three other cards.")
    return Screen(
        headline,
        text,
        ScreenLayout.TABLE,
        cards=(CardPicture(Places.laid(state.examples.to_search), marked=state.picked),),
        judged=(state.picked,),
        onward=tr("Show me one"),
        pickable=True,
    )


def show_one(state: LessonState) -> Screen:
    cards = state.examples.to_search
    sets = find_sets(cards)
    shown = next(found for found in sets if set(found) != set(state.picked))
    return Screen(
        tr("The cards with ticks are a set"),
        ntr(
            "These 12 cards hold {count} set in all.\nDo you think that 12 cards always hold one?",
            "These 12 cards hold {count} sets in all.\nDo you think that 12 cards always hold one?",
            len(sets),
        ),
        ScreenLayout.TABLE,
        cards=(CardPicture(Places.laid(cards), marked=shown),),
        judged=(shown,),
    )


SCREENS = (ask_the_rule, tell_the_rule, find_one, show_one)
