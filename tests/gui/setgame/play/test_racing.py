import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from support.fit import cut_off
from support.hands import click, press, settle, until
from support.players import add_player, pick
from support.set_play import choose_kind, take_sets
from support.systems import needs_x11_codes

NAME = "<b>Zoé</b> & " + "W" * 40


def seat(window, *kinds):
    play = window.open("set/play")
    choose_kind(play, "race")
    for box, kind in zip(play.setup.racers.kinds, kinds, strict=False):
        box.setCurrentIndex(box.findData(kind))
    return play


def board(play):
    rows = (row for row in play.side.board.rows if row.isVisible())
    return [(row.name.text(), row.points.text()) for row in rows]


def test_the_present_player_races_under_their_name_and_only_once(window):
    seat(window, "person", "person")
    add_player(window, "Zoé")
    play = seat(window, "person", "person")
    assert board(play) == [("Zoé", "0"), ("Player 2", "0")]
    play.setup.racers.names[1].setText("zoé")
    assert board(play) == [("Player 1", "0"), ("zoé", "0")]
    play.setup.racers.names[1].clear()
    pick(window, "Player 1")
    assert board(window.view) == [("Player 1", "0"), ("Player 2", "0")]


def test_four_people_race_through_a_restart_to_a_summary(launch, tmp_path):
    window = launch((900, 520), sessions=tmp_path)
    play = seat(window, *["person"] * 4)
    play.setup.racers.names[1].setText(NAME)
    click(play.setup.fold)
    click(play.side.pause_button)
    for key in "10470":
        QTest.keyClicks(play.cards, key)
        take_sets(play, 1)
    QTest.keyClicks(play.cards, "7q")
    scores = [("Player 1", "1"), (NAME, "2"), ("Player 3", "1"), ("Player 4", "1")]
    settle(play)
    assert (board(play), cut_off(window)) == (scores, [])
    assert window.close()
    window = launch((900, 520), sessions=tmp_path)
    play = window.open("set/play")
    assert (board(play), play.cards.notice) == (scores, "Paused")
    click(play.side.pause_button)
    assert play.message.text() == "Player 4 calls “Set!”"
    press(play.cards, "Backspace")
    take_sets(play, 1)
    while play.game.stage != "over":
        click(play.side.board.rows[1].key)
        take_sets(play, 1)
    settle(play)
    assert (play.summary.winner.text(), cut_off(window)) == (f"{NAME} wins", [])
    assert play.summary.lanes.accessibleDescription().endswith("Player 4: 2 sets, 0 wrong calls")
    click(play.side.pause_button)
    assert board(play) == [(name, "0") for name, _ in scores]


@pytest.mark.parametrize("held", [False, True])
def test_a_held_key_calls_once(window, held):
    play = seat(window, "person", "person")
    click(play.side.pause_button)
    QTest.keyClicks(play.cards, "0")
    take_sets(play, 1)
    again = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_0, Qt.KeyboardModifier.NoModifier, "0", held)
    QApplication.sendEvent(play.cards, again)
    assert play.side.board.rows[1].time_left.isVisible() != held


@needs_x11_codes
@pytest.mark.parametrize(("milliseconds", "calls"), [(0, False), (80, True)])
def test_a_repeat_that_x11_does_not_flag_calls_nobody(window, milliseconds, calls):
    play = seat(window, "person", "person")
    click(play.side.pause_button)
    for kind, when in ((QEvent.Type.KeyRelease, 0), (QEvent.Type.KeyPress, milliseconds)):
        event = QKeyEvent(kind, Qt.Key.Key_1, Qt.KeyboardModifier.NoModifier, 10, 0, 0, "1")
        event.setTimestamp(9000 + when)
        QApplication.sendEvent(play.cards, event)
    assert (play.message.text() == "Player 1 calls “Set!”") == calls


def test_the_computer_plays_by_itself_and_a_race_keeps_its_players(window):
    play = seat(window, "person", "fast")
    click(play.side.pause_button)
    play.setup.racers.names[0].setText("Ann")
    play.game._clock.reset(3600)
    play.game._clock.start()
    until(play.summary.isVisible)
    assert board(play) == [("Player 1", "0"), ("Computer", str(len(play.game.table.found)))]
    assert play.summary.winner.text() == "Computer wins"
