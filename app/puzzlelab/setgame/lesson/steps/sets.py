"""Step 1: what is a set?"""

from dataclasses import replace

from puzzlelab.common.wording import ntr, tr
from puzzlelab.setgame.cards import find_sets, is_set
from puzzlelab.setgame.lesson.screen import Cards, Scene, Screen
from puzzlelab.setgame.lesson.situation import Situation
from puzzlelab.setgame.notation import parse_cards
from puzzlelab.setgame.play.places import Places

# They differ in one card's shading, so there is only one thing to notice.
A_SET, NOT_A_SET = parse_cards("1R@D 2G@D 3P@D"), parse_cards("1R@D 2G@D 3POD")


def ask_the_rule(now: Situation) -> Screen:
    return Screen(
        tr("What makes three cards a set?"),
        tr(
            "Look at the number, the colour, the shading and the shape.\nCan you work out the rule?"
        ),
        Scene.RULE,
        cards=(
            Cards(Places.laid(A_SET), tr("This is a set")),
            Cards(Places.laid(NOT_A_SET), tr("This is not a set")),
        ),
        judged=((), ()),
        aside=tr("Arrow keys or a clicker move on. Esc leaves."),
        onward=tr("Show the rule"),
    )


def tell_the_rule(now: Situation) -> Screen:
    return replace(
        ask_the_rule(now),
        headline=tr("All the same, or all different"),
        text=tr(
            "That must be true of the number, the colour, the shading and the shape.\n"
            "Two alike and an odd one out is never a set."
        ),
        judged=(A_SET, NOT_A_SET),
        aside="",
        onward="",
    )


def find_one(now: Situation) -> Screen:
    if len(now.picked) < 3:
        headline = tr("Can you find a set?")
        text = tr("The game starts with 12 cards on the table.\nClick three that make a set.")
    elif is_set(*now.picked):
        headline = tr("Yes, that is a set!")
        text = tr("Each of the four things is all the same or all different.\nIs there another?")
    else:
        headline = tr("Not quite")
        text = tr("The cross shows where there is an odd one out.\nTry three other cards.")
    return Screen(
        headline,
        text,
        Scene.TABLE,
        cards=(Cards(Places.laid(now.examples.to_search), marked=now.picked),),
        judged=(now.picked,),
        onward=tr("Show me one"),
        pickable=True,
    )


def show_one(now: Situation) -> Screen:
    cards = now.examples.to_search
    sets = find_sets(cards)
    shown = next(found for found in sets if set(found) != set(now.picked))
    return Screen(
        tr("The cards with ticks are a set"),
        ntr(
            "These 12 cards hold {count} set in all.\nDo you think that 12 cards always hold one?",
            "These 12 cards hold {count} sets in all.\nDo you think that 12 cards always hold one?",
            len(sets),
        ),
        Scene.TABLE,
        cards=(Cards(Places.laid(cards), marked=shown),),
        judged=(shown,),
    )


SCREENS = (ask_the_rule, tell_the_rule, find_one, show_one)
