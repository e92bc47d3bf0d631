"""No clock runs behind a dialog that has taken the window."""

import pytest
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from puzzlelab.gui.widgets.pictures import svg
from support.hands import click, press, settle
from support.playing import begin, own_clock


@pytest.fixture(params=["Class pack…", "Open…"])
def interrupt(request, window):
    def open_and_close(meanwhile=lambda: None):
        window.menus.actions[request.param].trigger()
        meanwhile()
        window.findChild(QDialog).close()
        settle(window)

    return open_and_close


def test_a_game_of_set_is_paused(window, interrupt):
    play = window.open("set/play")
    click(play.side.pause_button)
    assert play.cards.notice == ""
    interrupt()
    assert (play.cards.notice, play.game.stage) == ("Paused", "paused")


def test_a_countdown_round_keeps_its_seconds(window, interrupt):
    play = window.open("countdown/play")
    begin(play)
    now = own_clock(play)
    now[0] = 12
    interrupt(lambda: now.insert(0, 100))
    assert (play.stage.target, play.first.text()) == ("?", "Go on")
    click(play.first)
    assert (play.stage.target, play.match.attempt.seconds_left) == ("952", 18)


def test_a_hosted_round_is_paused(window):
    window.open_page("host")
    page = window.page
    for _ in range(4):
        press(page, "PageDown")
        settle(window)
    assert page.onward.text() == "Pause"
    window.menus.actions["Open…"].trigger()
    assert page.onward.text() == "Resume"


def test_a_picture_shows_the_cards_as_they_were_when_it_was_asked_for(window, tmp_path):
    play = window.open("set/play")
    click(play.side.pause_button)
    face_up = svg(play.cards, "Cards")
    (picture,) = (each for each in play.exports() if each.suffix == "svg")
    window.exporter.choose_file(picture)
    assert play.cards.notice == "Paused"
    dialog = window.findChild(QFileDialog)
    dialog.findChild(QWidget, "fileNameEdit").setText(str(tmp_path / "cards"))
    dialog.accept()
    settle(window)
    assert (tmp_path / "cards.svg").read_bytes() == face_up != svg(play.cards, "Cards")
