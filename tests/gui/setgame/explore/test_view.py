import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from puzzlelab.gui.setgame.explore import set_list
from puzzlelab.gui.setgame.marks import IN_SET, ON_TABLE, THIRD
from puzzlelab.setgame import DECK, make_puzzle, parse_cards
from puzzlelab.setgame.cards import layout_text
from support.hands import click, click_at, click_card, enter, press, settle

CARDS = parse_cards("1R@0 1GOS 2R@0 2GOS 3R@0 3GOS 1P@D")


@pytest.fixture
def view(window):
    return window.open("set/explore")


def test_two_cards_show_their_third(view, window):
    a, b, third = parse_cards("1G=D 1R@D 1POD")
    for card in (a, b):
        click_card(view.deck.table, card)
    assert view.deck.table.marks == {a: ON_TABLE, b: ON_TABLE, third: THIRD}
    assert view.deck.advice.text() == (
        "To make a set, the last two cards you added need a third: one purple open diamond "
        "(marked 3)."
    )
    click_card(view.deck.table, third)
    assert (view.answer.text(), view.size_note.text()) == ("1 set", "in 3 cards")
    assert view.table.marks == dict.fromkeys((a, b, third), IN_SET)
    click(view.undo_button)
    assert view.table.cards == (a, b)
    window.menus.actions["Redo"].trigger()
    assert view.table.cards == (a, b, third)


def test_no_card_is_crossed_out_while_a_table_is_entered(view):
    view.paste("1R@0 2R@0 1G@0")
    marked = {str(card): mark for card, mark in view.deck.table.marks.items()}
    assert marked == {"1R@0": ON_TABLE, "2R@0": ON_TABLE, "1G@0": ON_TABLE, "3P@0": THIRD}


def test_cards_lie_row_by_row_and_stay_when_a_set_is_taken(view):
    enter(view.entry, layout_text(CARDS))
    boxes = {card: view.table.box_of(card) for card in CARDS}
    assert sorted(CARDS, key=lambda card: (boxes[card].y(), boxes[card].x())) == list(CARDS)
    assert len({box.y() for box in boxes.values()}) == 2
    click_at(view.sets.viewport(), QPointF(view.sets.visualItemRect(view.sets.item(1)).center()))
    assert tuple(view.table.marks) == CARDS[1:6:2]
    assert view.explanation.reasons[1].text() == "all green"
    click(view.take_button)
    assert view.as_text() == "1R@0 2R@0 3R@0 1P@D"
    press(view.sets, "Return")
    settle(view)
    assert (view.answer.text(), view.take_button.isEnabled()) == ("No set", False)
    assert view.table.box_of(CARDS[6]) == boxes[CARDS[6]]


def test_the_most_sets_that_twelve_cards_hold_show_at_once_in_the_least_window(launch):
    view = launch((900, 520)).open("set/explore")
    puzzle = make_puzzle(12, 14, seed=1)
    view.receive(puzzle.cards)
    settle(view)
    assert (view.answer.text(), tuple(view.sets.sets)) == ("14 sets", puzzle.sets)
    assert view.window().height() == 520
    room = view.sets.viewport().rect()
    assert all(room.contains(view.sets.visualItemRect(view.sets.item(n))) for n in range(14))


def test_gaps_come_back_after_a_restart(view, launch):
    view.receive(DECK[:15])
    click_card(view.table, DECK[1])
    again = launch().open("set/explore")
    assert (again.table.places, again.table.grid.cells) == (
        view.table.places,
        view.table.grid.cells,
    )


def test_a_bad_card_is_named_and_nothing_is_lost(view):
    enter(view.entry, "1R@0")
    enter(view.entry, "2R@0 <b>")
    assert (view.entry.text(), view.as_text()) == ("2R@0 <b>", "1R@0")
    assert view.problem.text().startswith("'<b>' is not a card")


def test_a_card_can_be_typed_while_the_deck_has_the_focus(view):
    QTest.keyClicks(view.deck.table, "3")
    QTest.keyClicks(view.focusWidget(), "r=0\r")
    assert view.as_text() == "3R=0"


def test_ctrl_z_takes_back_a_card_that_was_just_typed(view):
    view.entry.setFocus()
    for card in ("1R@0", "2G=S"):
        enter(view.entry, card)
    press(view.entry, "Z", Qt.KeyboardModifier.ControlModifier)
    assert (view.as_text(), view.entry.text()) == ("1R@0", "")


def test_the_placeholders_two_examples_are_one_card(view):
    name, code = view.entry.placeholderText().partition(": ")[2].split(", or ")
    assert parse_cards(name) == parse_cards(code.split()[0]) == parse_cards("3R=0")


def test_the_facts_of_the_deck(view):
    click(view.deck.fold)
    assert view.deck.facts.text() == (
        "81 cards make 1,080 sets, and each card is in 40. One feature differs in 108 (10%) of "
        "them, two in 324 (30%), three in 432 (40%) and all four in 216 (20%). There are "
        "70,724,320,184,700 layouts of 12."
    )


def test_the_list_draws_every_sets_own_cards(view, monkeypatch):
    view.receive(CARDS)
    settle(view)
    drawn = []
    monkeypatch.setattr(set_list, "draw_face", lambda _, box, card, *size: drawn.append(card))
    view.sets.grab()
    assert tuple(drawn) == CARDS[0:6:2] + CARDS[1:6:2]


def test_shape_and_number_run_across_the_deck_which_fills_its_panel(view):
    deck = view.deck.table
    for card, (row, column) in zip(deck.cards, deck.grid.cells, strict=True):
        assert (row, column) == (3 * card.colour + card.shading, 3 * card.shape + card.number)
    used = deck.grid.boxes[0].united(deck.grid.boxes[-1])
    assert min(used.width() / deck.width(), used.height() / deck.height()) > 0.9


def test_ctrl_c_on_the_table_copies_its_codes_and_its_picture(view, qapp):
    view.receive(CARDS)
    view.table.setFocus()
    press(view.table, "C", Qt.KeyboardModifier.ControlModifier)
    assert qapp.clipboard().text() == layout_text(CARDS)
    assert qapp.clipboard().image().width() >= view.table.width()


def test_loading_a_saved_table_is_one_move(view):
    view.receive(DECK[:15])
    click_card(view.table, DECK[1])
    saved, places = view.saved(), view.table.places
    view.clear()
    view.load(saved)
    assert view.table.places == places
    view.undo()
    assert view.table.cards == ()
