"""A hosted match in the real window."""

import os
import sys
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLabel, QMessageBox, QPushButton

from puzzlelab.gui.countdown.batch.view import open_rounds
from puzzlelab.gui.countdown.hosting import sound
from puzzlelab.gui.export.pictures import svg
from puzzlelab.gui.widgets.theme import appearance
from support.fit import cut_off
from support.hands import click, paste, press, settle, until

ROUNDS = "Tiles;Target\n100 25 8 3 5 6;792\n25 50 x;952\n1 1 2 2 3 3;88\n"
LONG = "The Extraordinarily Long Team Name of Class 7B"
CONTROL = Qt.KeyboardModifier.ControlModifier
SOUND = sound.Gong.sound


@pytest.fixture(autouse=True)
def gongs(monkeypatch):
    heard = []
    monkeypatch.setattr(sound.Gong, "sound", lambda _: heard.append("gong"))
    return heard


@pytest.fixture
def rounds(tmp_path):
    (tmp_path / "club.csv").write_text(ROUNDS)
    return tmp_path / "club.csv"


def labelled(root, text):
    (found,) = (each for each in root.findChildren(QPushButton) if each.text() == text)
    return found


def hosted(window, rounds=None, names=""):
    view = window.open("countdown/play")
    settle(window)
    view.setup.host_requested.emit()
    if names:
        paste(window.cover.setup.names, names)
    if rounds:
        window.cover.setup.open_list(rounds)
    settle(window)
    return window.cover


def keys(names, *modifier):
    for name in names.split():
        window = QApplication.focusWidget().window()
        press(QApplication.focusWidget(), name, *modifier)
        settle(window)


def declare(*texts):
    for text in texts:
        QTest.keyClicks(QApplication.focusWidget(), text)
        keys("Return")


def drawn(canvas):
    texts = ElementTree.fromstring(svg(canvas, "")).iterfind(".//{*}text")
    return [each.text for each in texts]


def test_a_list_is_hosted_from_its_dialog_with_any_of_the_clicker_keys(window, rounds, gongs):
    dialog = open_rounds(window, rounds)
    settle(window)
    click(dialog.host_button)
    cover = window.cover
    until(cover.hasFocus)
    assert cover.setup.note.text().startswith("2 rounds. 1 row cannot be used. Row 3: ")
    appearance().motion = False
    keys("Space Return")
    assert drawn(cover.stage) == ["?", "30", "100", "25", "8", "3", "5", "6"]
    keys("Right Down")
    assert drawn(cover.stage)[:2] == ["792", "25"]
    keys("PageDown PageDown")
    assert (drawn(cover.stage)[0], cover.onward.text()) == ("Paused", "Resume")
    keys("E")
    assert ("Time’s up!" in drawn(cover.stage), gongs) == (True, ["gong"])
    keys("Space Space Space Space Left")
    assert drawn(cover.stage)[-5:] == ["1", "100 × 8 =", "800", "800 − 5 =", "795"]
    assert cover.scoreboard.isHidden()


def test_the_clock_runs_out_by_itself_and_the_sound_can_be_off(window, rounds, gongs):
    cover = hosted(window, rounds)
    keys("M Space Space Space Space")
    cover.match._spent_before = 29.95
    until(lambda: cover.onward.text() == "Show the idea")
    assert (cover.sound_button.text(), gongs) == ("Sound: off", [])


def test_declarations_are_scored_struck_out_undone_and_kept(launch, rounds, tmp_path):
    window = launch((900, 520))
    cover = hosted(window, rounds, f"<b>A&B</b>\n=1+1\n{LONG}")
    keys("PageDown Space Space E Space")
    declare("792", "79o")
    keys("Space")
    assert cover.aside.text() == "A declaration must be a whole number, not '79o'."
    declare("790")
    click(cover.declarations.strikes[0])
    assert drawn(cover.declarations)[:5] == ["<b>A&B</b>", "Struck out", "=1+1", "2 away", "+7"]
    assert cut_off(window) == []
    keys("Z", CONTROL)
    assert drawn(cover.scoreboard)[:5] == ["Scores", "<b>A&B</b>", "10", "=1+1", "7"]
    point = cover.scoreboard._plan()[1][0][1].center().toPoint()
    QApplication.sendEvent(cover.scoreboard, QHelpEvent(QEvent.Type.ToolTip, point, point))
    assert cover.scoreboard.toolTip() == "<qt>&lt;b&gt;A&amp;B&lt;/b&gt;</qt>"
    QTest.keyClicks(QApplication.focusWidget(), "785")  # and never entered
    window.close()

    rounds.unlink()
    window = launch()
    cover = window.cover
    assert (cover.onward.text(), cover.title.text()) == ("Show the idea", "Round 1 of 2")
    click(cover.setup_button)
    assert "rescores the rounds already played" in cover.setup.rescoring.text()
    keys("Space")
    click(cover.finish_button)
    keys("Space")
    assert drawn(cover.scoreboard)[:4] == ["First place: <b>A&B</b>", "1", "<b>A&B</b>", "10"]
    click(cover.export_button)
    chooser = window.findChild(QFileDialog)
    chooser.fileSelected.emit(str(tmp_path / "scores.csv"))
    chooser.close()
    settle(window)
    assert (tmp_path / "scores.csv").read_text().splitlines()[2:] == [
        "1,100 25 8 3 5 6,792,'=1+1,790,false,7,7",
        f"1,100 25 8 3 5 6,792,{LONG},785,false,5,5",
    ]
    assert cover.aside.text() == "Saved scores.csv"
    click(cover.onward)
    labelled(cover.findChild(QMessageBox), "New match").click()
    assert (cover.onward.text(), cover.setup.count.text()) == ("Start", "3 names")


def test_an_impossible_number_is_marked_and_a_match_that_was_left_stays_shut(launch, tmp_path):
    (tmp_path / "hard.txt").write_text("1 1 2 2 3 3 999\n")
    window = launch()
    window.menus.actions["Host a Countdown match"].trigger()
    assert window.cover.title.text() == "Host a match"
    cover = hosted(window, tmp_path / "hard.txt", f"Owls\n{LONG}")
    keys("PageDown Space Space E Space")
    assert not cover.undo_button.isEnabled()
    declare("625")
    QTest.mouseClick(cover.declarations.fields[0], Qt.MouseButton.LeftButton)
    declare("999")
    keys("Space")
    assert drawn(cover.scoreboard)[:4] == ["Scores", "Impossible", "Owls", "0"]
    assert LONG in " ".join(" ".join(drawn(cover.scoreboard)).split())
    keys("Left")
    assert drawn(cover.declarations)[:2] == ["Owls", "Impossible"]
    assert cover.declarations.fields[0].text() == "999"
    click(cover.leave)
    window.close()
    assert launch().cover is None


def test_the_keys_are_in_the_list_of_shortcuts(window):
    window.menus.actions["Keyboard shortcuts"].trigger()
    lines = [each.text() for each in window.findChild(QDialog).findChildren(QLabel)]
    assert lines[lines.index("E, End") + 1] == "End the clock"


def test_the_large_tiles_are_chosen_by_key_and_leaving_stops_the_clock(window):
    hosted(window)
    keys("Space 3 Up Space Space Space Escape")
    assert window.cover is None
    cover = hosted(window)
    keys("Space")
    assert cover.onward.text() == "Resume"
    assert {25, 50, 75, 100} < set(cover.match.round.puzzle.tiles)


def test_what_cannot_be_used_is_named_and_nothing_typed_is_lost(window, tmp_path):
    window.open("countdown/play").settings.put("host_match", '{"seed": 1}')
    cover = hosted(window)
    assert cover.aside.text().startswith("The last hosted match could not be read")
    paste(cover.setup.names, "a,b,c,d,e,f,g,h,i")
    keys("PageDown Escape")
    (tmp_path / "bad.csv").write_text("Tiles;Target\n25 50 x;952\n")
    cover = hosted(window, tmp_path / "bad.csv")
    assert cover.setup.count.text() == "There is room for 8 players or teams, not 9."
    assert cover.setup.note.text().startswith("'bad.csv' has no round that can be played. Row 2: ")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows needs no player")
def test_players_that_fail_give_way_to_the_next_and_at_last_to_the_beep(
    qapp, tmp_path, monkeypatch
):
    beeps, heard = [], tmp_path / "heard"
    scripts = {
        "unfit": "#!/nowhere",
        "mute": "#!/bin/sh\nexit 1",
        "fine": f'#!/bin/sh\ncp "$1" {heard}',
    }
    for name, script in scripts.items():
        (tmp_path / name).write_text(script)
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(QApplication, "beep", lambda: beeps.append(1))
    gong = sound.Gong(qapp)
    monkeypatch.setattr(sound, "PLAYERS", ("unfit", "mute"))
    SOUND(gong)
    until(lambda: beeps)
    monkeypatch.setattr(sound, "PLAYERS", tuple(scripts))
    SOUND(gong)
    until(lambda: heard.exists() and heard.read_bytes() == sound.gong())
    gong.hush()
    assert beeps == [1]
