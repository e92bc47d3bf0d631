from puzzlelab.setgame import DECK, parse_cards
from puzzlelab.setgame.cards import layout_text
from support.hands import click, click_card, enter


def test_two_cards_show_their_third(window):
    view = window.open("set/explore")
    a, b, third = parse_cards("1G=D 1R@D 1POD")
    for card in (a, b):
        click_card(view.deck, card)
    assert {card: mark.sign for card, mark in view.deck.marks.items()} == {
        a: "●",
        b: "●",
        third: "3",
    }
    assert "one purple open diamond" in view.third.text()
    click_card(view.deck, third)
    assert view.inspector.caption.text() == "3 cards: 1 set"
    click(view.undo_button)
    assert view.cards == (a, b)


def test_the_largest_set_free_layout_is_recognised(window):
    view = window.open("set/explore")
    # The points of an elliptic quadric: no line meets it three times.
    cap = [c for c in DECK if any(c) and (c[0] * c[1] + c[2] ** 2 + c[3] ** 2) % 3 == 0]
    view.paste(layout_text(cap))
    assert view.safety.text() == "20 cards and no set: that is the most there can be!"
    assert len(view.deck.marks) == 81


def test_a_bad_card_is_named_and_nothing_is_lost(window):
    view = window.open("set/explore")
    enter(view.entry, "1R@0")
    enter(view.entry, "2R@0 <b>")
    assert (view.entry.text(), view.as_text()) == ("2R@0 <b>", "1R@0")
    assert view.problem.text().startswith("'<b>' is not a card")
