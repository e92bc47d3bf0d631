"""A hosted match in the real window."""

import os
import sys
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLabel

from puzzlelab.countdown.rounds.game import preset
from puzzlelab.gui.countdown.hosting import sound
from puzzlelab.gui.countdown.picker import GamePicker
from puzzlelab.gui.widgets.pictures import svg
from puzzlelab.gui.widgets.theme import appearance
from support.fit import cut_off
from support.hands import click, paste, press, settle, until
from support.histories import store_game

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


def hosted(window, rounds=None, names=""):
    window.open("countdown/solve")
    settle(window)
    click(window.header.host_button)
    if names:
        window.page.setup.names.selectAll()
        paste(window.page.setup.names, names)
    if rounds:
        window.page.setup.picker.opener.open(rounds)
    settle(window)
    return window.page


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
    window.files.open(rounds)
    settle(window)
    click(window.findChild(QDialog).host_button)
    page = window.page
    until(page.hasFocus)
    assert page.setup.note.text().startswith("2 rounds. 1 row cannot be used. Row 3: ")
    appearance().motion = False
    keys("Space Return")
    assert drawn(page.stage) == ["?", "30", "100", "25", "8", "3", "5", "6"]
    keys("Right Down")
    assert drawn(page.stage)[:2] == ["792", "25"]
    keys("PageDown PageDown")
    assert (drawn(page.stage)[0], page.onward.text()) == ("Paused", "Resume")
    keys("E")
    assert ("Time’s up!" in drawn(page.stage), gongs) == (True, ["gong"])
    keys("Space Space Space Space Left")
    assert drawn(page.stage)[-5:] == ["1", "100 × 8 =", "800", "800 − 5 =", "795"]
    assert page.scoreboard.isHidden()


def test_the_clock_runs_out_by_itself_and_the_sound_can_be_off(window, rounds, gongs):
    page = hosted(window, rounds)
    keys("M Space Space Space Space")
    page.match._clock.reset(29.95)
    page.match._clock.start()
    until(lambda: page.onward.text() == "Show the idea")
    assert (page.sound_button.text(), gongs) == ("Sound: off", [])


def test_declarations_are_scored_struck_out_undone_and_kept(launch, rounds, tmp_path):
    window = launch((900, 520))
    page = hosted(window, rounds, f"<b>A&B</b>\n=1+1\n{LONG}")
    keys("PageDown Space Space E Space")
    declare("792", "79o")
    keys("PageDown")
    assert page.aside.text() == "A declaration must be a whole number, not '79o'."
    declare("790")
    click(page.declarations.strikes[0])
    assert drawn(page.declarations)[:5] == ["<b>A&B</b>", "Struck out", "=1+1", "2 away", "+7"]
    assert cut_off(window) == []
    keys("Z", CONTROL)
    assert drawn(page.scoreboard)[:5] == ["Scores", "<b>A&B</b>", "10", "=1+1", "7"]
    point = page.scoreboard._plan()[1][0][1].center().toPoint()
    QApplication.sendEvent(page.scoreboard, QHelpEvent(QEvent.Type.ToolTip, point, point))
    assert page.scoreboard.toolTip() == "<qt>&lt;b&gt;A&amp;B&lt;/b&gt;</qt>"
    QTest.keyClicks(QApplication.focusWidget(), "785")  # and never entered
    window.close()

    rounds.unlink()
    window = launch()
    page = window.page
    assert (page.onward.text(), page.title.text()) == ("Show the idea", "Round 1 of 2")
    click(page.setup_button)
    assert "rescores the rounds already played" in page.setup.rescoring.text()
    keys("Space")
    click(page.finish_button)
    keys("Space")
    assert drawn(page.scoreboard)[:4] == ["First place: <b>A&B</b>", "1", "<b>A&B</b>", "10"]
    click(page.export_button)
    chooser = window.findChild(QFileDialog)
    assert chooser.height() > 300  # and not as low as the button that opened it
    chooser.fileSelected.emit(str(tmp_path / "scores.csv"))
    chooser.close()
    settle(window)
    assert (tmp_path / "scores.csv").read_text().splitlines()[2:] == [
        "1,100 25 8 3 5 6,792,'=1+1,790,false,7,7",
        f"1,100 25 8 3 5 6,792,{LONG},785,false,5,5",
    ]
    assert page.aside.text() == "Saved scores.csv"
    click(page.onward)
    assert (page.onward.text(), page.setup.count.text()) == ("Start", "3 names")


def test_an_impossible_number_is_marked_and_a_match_that_was_left_stays_shut(launch, tmp_path):
    (tmp_path / "hard.txt").write_text("1 1 2 2 3 3 999\n")
    window = launch()
    window.menus.actions["Host a Countdown match"].trigger()
    assert window.page.title.text() == "Host a match"
    page = hosted(window, tmp_path / "hard.txt", f"Owls\n{LONG}")
    keys("PageDown Space Space E Space")
    assert not page.undo_button.isEnabled()
    declare("625")
    QTest.mouseClick(page.declarations.fields[0], Qt.MouseButton.LeftButton)
    declare("999")
    keys("Space")
    assert drawn(page.scoreboard)[:4] == ["Scores", "Impossible", "Owls", "0"]
    assert LONG in " ".join(" ".join(drawn(page.scoreboard)).split())
    keys("Left")
    assert drawn(page.declarations)[:2] == ["Owls", "Impossible"]
    assert page.declarations.fields[0].text() == "999"
    click(page.close_button)
    window.close()
    assert launch().page is None


def test_working_is_typed_or_clicked_out_before_the_room(launch, rounds):
    window = launch((900, 520))
    page = hosted(window, rounds, "Owls\nFoxes")
    keys("PageDown Space Space E Space")
    declare("100 x 8 - 5 - 4")
    keys("PageDown PageDown PageDown")
    assert drawn(page.check_board)[-3:] == ["✗", "There is no tile 4.", "0"]
    assert page.aside.text() == "100 x 8 − 5 − 4"
    keys("PageDown")
    declare("794")
    click(page.declarations.checks[1])
    board = page.check_board
    for piece in (board.places[0], board.signs["*"], board.places[2], board.signs["-"]):
        click(piece)
    assert cut_off(window) == []
    window.close()

    page = launch().page
    board = page.check_board
    assert [each.text() for each in board.shown_places] == ["", "25", "800", "3", "5", "6"]
    click(board.places[4])
    click(page.onward)
    assert board.accessibleDescription().splitlines() == [
        "Foxes declared 794",
        "100 × 8 = 800",
        "800 − 5 = 795",
        "794 was declared, but the working makes 795.",
    ]
    assert page.scoreboard.accessibleDescription() == "Owls: 0\nFoxes: 0"
    click(page.undo_button)
    assert page.scoreboard.accessibleDescription() == "Foxes: 7\nOwls: 0"


def test_the_next_class_starts_afresh_and_every_earlier_class_keeps_its_scores(window, rounds):
    page = hosted(window, rounds, "Owls")
    keys("PageDown Space Space E Space")
    declare("792")
    click(page.finish_button)
    click(page.close_button)
    page = hosted(window, names="Wrens")
    keys("PageDown")
    assert (page.title.text(), drawn(page.scoreboard)) == ("Round 1 of 2", ["Scores", "Wrens", "0"])
    keys("Space Space E Space")
    declare("790")
    click(page.finish_button)
    click(page.close_button)
    page = hosted(window)
    click(page.earlier_button)
    wrens, owls, *_ = page.earlier_menu.actions()
    assert (wrens.text(), owls.text()) == ("After 1 round · Wrens: 7", "After 1 round · Owls: 10")
    page.earlier_menu.close()
    owls.trigger()
    click(page.onward)
    assert drawn(page.scoreboard)[0] == "First place: Owls"


def test_host_is_in_the_header_of_countdown_alone(window):
    for key, shown in (("countdown/census", True), ("set/play", False)):
        window.open(key)
        assert window.header.host_button.isVisible() == shown


def test_the_keys_are_in_the_list_of_shortcuts(window):
    window.menus.actions["Keyboard shortcuts"].trigger()
    lines = [each.text() for each in window.findChild(QDialog).findChildren(QLabel)]
    assert lines[lines.index("E, End") + 1] == "End the clock"


def test_the_large_tiles_are_chosen_by_key_and_leaving_stops_the_clock(window):
    hosted(window)
    keys("Space 3 Up Space Space Space Escape")
    assert window.page is None
    page = hosted(window)
    keys("Space")
    assert page.onward.text() == "Resume"
    assert {25, 50, 75, 100} < set(page.match.round.puzzle.tiles)


def test_what_cannot_be_used_is_named_and_nothing_typed_is_lost(window, tmp_path):
    store_game("hosted match", '{"seed": 1}')
    page = hosted(window)
    assert page.aside.text().startswith("The saved game could not be read")
    paste(page.setup.names, "a,b,c,d,e,f,g,h,i")
    keys("PageDown Escape")
    (tmp_path / "bad.csv").write_text("Tiles;Target\n25 50 x;952\n")
    page = hosted(window, tmp_path / "bad.csv")
    assert page.setup.count.text() == "There is room for 8 players or teams, not 9."
    assert page.setup.note.text().startswith("'bad.csv' has no round that can be played. Row 2: ")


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


def type_on(text):
    """Each key goes wherever the keyboard then is."""
    for letter in text:
        QTest.keyClicks(QApplication.focusWidget(), letter)


def test_typing_during_a_check_enters_the_working_and_shows_no_answer(window, rounds):
    page = hosted(window, rounds, "Owls")
    keys("PageDown Space Space E Space")
    declare("792")
    click(page.declarations.checks[0])
    board = page.check_board
    type_on("100 x 8 = ")
    assert (board.field.isVisible(), board.field.text()) == (True, "100 x 8 = ")
    type_on("800")
    keys("Return")
    type_on("800 - (")
    keys("Return PageDown")
    assert (board.field.text(), page.aside.property("role")) == ("800 - (", "error")
    type_on("5 + 3)")
    keys("Return Return")
    assert board.accessibleDescription().splitlines()[1:] == [
        "100 × 8 = 800",
        "5 + 3 = 8",
        "800 − 8 = 792",
        "That makes 792 exactly.",
    ]
    type_on("1 + 1")
    keys("Escape Space")
    type_on("100 x 8 - 5")
    assert page.declarations.fields[0].text() == "100 x 8 - 5"
    assert page.onward.text() == "Show the idea"


def test_tab_goes_down_the_teams_and_then_to_their_checks(window, rounds):
    page = hosted(window, rounds, "Owls\nFoxes")
    keys("PageDown Space Space E Space")
    type_on("792\t790\t")
    assert page.scoreboard.accessibleDescription() == "Owls: 10\nFoxes: 7"
    keys("Space")
    assert page.check_board.accessibleDescription() == "Owls declared 792"


def test_a_wrong_sum_is_shown_as_it_was_written_and_stays_in_view_as_it_is_typed(window, rounds):
    page = hosted(window, rounds, "Owls")
    keys("PageDown Space Space E Space")
    type_on("100 x 8 = 801, 801 - 5 = 796, 796 - 3 = 793, 793 - 1 = 792")
    field = page.declarations.fields[0]
    assert field.fontMetrics().horizontalAdvance(field.text()) < field.width() - 20
    keys("Return Space")
    assert drawn(page.check_board)[-2:] == ["100 × 8 =", "801"]
    assert "800" not in [each.text() for each in page.check_board.shown_places]
    keys("Space")
    assert drawn(page.check_board)[-4:] == ["801", "✗", "100 × 8 is 800, not 801.", "0"]


def test_working_that_slips_at_once_is_shown_before_its_verdict(window, rounds):
    page = hosted(window, rounds, "Owls")
    keys("PageDown Space Space E Space")
    type_on("9x9x9")
    keys("Return")
    assert drawn(page.check_board)[-1] == "9x9x9"


def test_the_teams_names_are_of_one_size(window, rounds):
    names = ["Owls", "Blue Whales", "Green Geckos"]
    page = hosted(window, rounds, "\n".join(names))
    keys("PageDown Space Space E Space")
    declare("792")
    for canvas in (page.scoreboard, page.declarations):
        texts = ElementTree.fromstring(svg(canvas, "")).iterfind(".//{*}text")
        sizes = [int(each.get("font-size")) for each in texts if each.text in names]
        assert sizes == [sizes[0]] * 3


def test_a_match_that_has_not_begun_follows_play_and_says_its_own_bands(window):
    def choose_in_play(name):
        window.open("countdown/play").findChild(GamePicker).menu.chosen.emit(preset(name))

    assert hosted(window).setup.bands.text() == "10 points if exact, 7 within 5, and 5 within 10."
    choose_in_play("junior")
    setup = hosted(window).setup
    assert setup.picker.source.game == preset("junior")
    assert setup.bands.text().endswith("for a target of 20, that is 1 and 2 away.")
    setup.picker.menu.chosen.emit(preset("24"))
    assert hosted(window).setup.bands.text() == "10 points if exact, or else nothing."
    keys("Space Space")
    choose_in_play("starter")
    page = hosted(window)
    assert page.setup.picker.source.game == preset("24")
    click(page.afresh_button)
    assert page.setup.picker.source.game == preset("starter")


def test_closing_ends_the_full_screen_unless_that_was_there_before(launch):
    window = launch()
    click(hosted(window).screen_button)
    click(window.page.close_button)
    assert (window.isFullScreen(), window.presenting) == (False, False)
    window.toggle_presentation()
    click(window.open_page("host").close_button)
    assert window.isFullScreen()
    window.open_page("host")
    window.close()

    window = launch(size=None)
    assert window.isFullScreen()
    click(window.page.close_button)
    assert not window.isFullScreen()
