import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessibleActionInterface
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from puzzlelab.gui.setgame.marks import IN_SET, PICKED
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.gui.widgets.labels import Problem, Text
from puzzlelab.gui.widgets.layouts import column, holder
from puzzlelab.setgame.notation import parse_layout
from puzzlelab.setgame.play.places import Places
from support.hands import click_card, press
from support.screen_reader import Reader, detail, name

CARDS = parse_layout("1R@0 2R@0 3R@0 1G@0 2G@0 3G@0")


@pytest.fixture
def table(qtbot):
    table = CardTable("Cards", pickable=True, rows=3)
    page = holder(column(QLineEdit("before"), (table, 1), QLineEdit("after")))
    qtbot.addWidget(page)
    table.show_cards(CARDS)
    table.picked.connect(lambda card: table.show_cards(CARDS, {card: PICKED}))
    with qtbot.waitActive(page):
        page.resize(400, 400)
        page.show()
    table.setFocus()
    yield table
    page.close()


def key(name, modifier=Qt.KeyboardModifier.NoModifier):
    press(QApplication.focusWidget(), name, modifier)


def test_cards_are_read_row_by_row_with_their_state_and_place(reader, table):
    table.letters = "QAZWSX"
    table.show_cards(Places((*CARDS[:5], None), frozenset(CARDS[:1])), {CARDS[0]: IN_SET})
    parts = reader.parts(table)
    assert [(name(part), detail(part)) for part in (*parts[:2], parts[-1])] == [
        ("one red solid oval (in this set and new)", "Row 1, column 1. Key: Q"),
        ("one green solid oval", "Row 1, column 2. Key: W"),
        ("Empty place", "Row 3, column 2"),
    ]
    assert parts[1].rect().topLeft() == table.mapToGlobal(table.box_of(CARDS[3]).toRect().topLeft())


def test_the_focus_follows_the_cursor_and_the_keys_still_work(reader, table):
    visited = []
    for arrow in ("Down", "Down", "Right"):
        key(arrow)
        visited.append(name(reader.focus()))
    assert visited == ["one red solid oval", "two red solid ovals", "two green solid ovals"]
    key("Space")
    assert table.marks == {CARDS[4]: PICKED}
    assert (name(reader.focus()), reader.focus().state().checked) == (visited[-1], True)
    assert table.hasFocus()


@pytest.mark.parametrize("notices", [(), ("Paused", "")])
def test_tab_leaves_the_cards_in_one_step_and_comes_back_to_the_cursor(reader, table, notices):
    for arrow in ("Down", "Right"):
        key(arrow)
        reader.catch_up()
    for notice in notices:
        table.show_cards(CARDS, notice=notice)
        reader.catch_up()
    for away, back, field in (("Tab", "Backtab", "after"), ("Backtab", "Tab", "before")):
        key(away)
        assert QApplication.focusWidget().text() == field
        key(back)
        assert name(reader.focus()) == "one green solid oval"


def test_a_reader_can_pick_a_card_and_move_the_cursor(reader, table):
    parts = reader.parts(table)
    parts[2].actionInterface().doAction(QAccessibleActionInterface.toggleAction())
    assert table.marks == {CARDS[1]: PICKED}
    parts[5].actionInterface().doAction(QAccessibleActionInterface.setFocusAction())
    key("Up")
    assert name(reader.focus()) == "two green solid ovals"


def test_the_mouse_still_reaches_the_cards(reader, table):
    key("Down")
    reader.catch_up()
    assert table.childAt(table.box_of(CARDS[2]).center()) is None
    click_card(table, CARDS[2])
    assert (table.marks, name(reader.focus())) == ({CARDS[2]: PICKED}, "Cards")


def test_cards_that_are_face_down_or_out_of_sight_are_not_read(reader, table):
    key("Down")
    reader.catch_up()
    table.show_cards(CARDS, notice="Paused")
    assert [name(part) for part in reader.parts(table)] == ["Paused"]
    assert (name(reader.focus()), detail(reader.focus())) == ("Cards", "Paused")
    table.show_cards(CARDS)
    assert name(reader.focus()) == "one red solid oval"
    table.hide()
    assert reader.parts(table) == []


def test_nothing_is_made_until_a_reader_starts(table, monkeypatch):
    QApplication.processEvents()
    assert table.findChildren(QWidget) == []
    reader = Reader(monkeypatch)
    key("Tab")
    assert len(reader.parts(table)) == 6


def test_news_is_spoken_once_when_it_has_settled_and_is_on_show(reader, qtbot):
    verdict, figure, problem = Text().announcing(), Text(), Problem()
    page = holder(column(verdict, figure, problem))
    page.resize(400, 300)
    qtbot.addWidget(page)
    page.show()
    for text in ("1 set", "2 sets", "3 sets"):
        verdict.say(text)
        figure.say(text)
    assert reader.heard() == ["3 sets"]
    verdict.say("3 sets")
    problem.report("No such card")
    assert reader.heard() == ["No such card"]
    verdict.say("3 sets\nOne is marked")
    problem.report("No room")
    reader.catch_up()
    assert reader.announcements == ["No room\n\nOne is marked"]
    reader.heard()
    page.hide()
    verdict.say("4 sets")
    assert reader.heard() == []
