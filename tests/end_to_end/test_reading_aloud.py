"""The games as a screen reader meets them."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from puzzlelab.gui.setgame.groups import group_text
from support.hands import click, enter, paste, press, settle
from support.playing import act, begin, own_clock, pick_game, push, turn_to
from support.screen_reader import name
from support.systems import needs_x11_codes


def test_a_set_is_heard_as_it_is_picked_judged_and_replaced(reader, window):
    play = window.open("set/play")
    play.paste("1R@0 2R@0 3R@0 1G@0 2G@0 3G@0 1P@0 2P@0 3P@0 1R=0 2R=0 3R=0")
    reader.heard()
    press(play.cards, "Q")
    assert reader.heard() == ["one red solid oval (picked)"]
    for key in "AW":
        press(play.cards, key)
    assert reader.heard() == [play.message.text()]
    assert play.message.text().startswith("Not a set")
    taken = play.cards.cards[:3]
    for key in "QAZ":
        press(play.cards, key)
    verdict, *rest = reader.heard()
    assert verdict.startswith("A set!")
    assert set(rest) == {"1 set", f"New: {group_text(play.cards.cards[:3])}"}
    assert reader.names(play.side.found) == [group_text(taken)]
    press(play.cards, "P")
    assert (reader.names(play.cards), reader.heard()) == (["Paused"], [])


@needs_x11_codes
def test_a_key_works_twice_though_a_reader_has_taken_its_time_off(window):
    play, stages = window.open("set/play"), []
    settle(play)
    for _ in range(3):
        for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            key = QKeyEvent(kind, Qt.Key.Key_P, Qt.KeyboardModifier.NoModifier, 33, 0, 0, "p")
            QApplication.sendEvent(play.cards, key)
        stages.append(play.game.stage)
    assert stages == ["playing", "paused", "playing"]


def test_a_round_is_heard_from_its_start_to_its_verdict(reader, window):
    play = window.open("countdown/play")
    turn_to(play, "match")
    assert "Hidden target" in reader.names(play.stage)
    pick_game(play.setup.picker, "24 game")
    assert reader.names(play.stage)[:4] == ["Hidden number"] * 4
    assert not any("from" in news for news in reader.heard())
    begin(play, "100 8 5 3 = 792")
    assert "Make 792 from 100, 8, 5 and 3." in reader.heard()
    now = own_clock(play)
    push(play, "100 * 8")
    assert reader.heard() == ["100 × 8 = 800"]
    assert reader.names(play.stage)[:3] == ["Used", "800, a result (picked)", "5"]
    for now[0], news in ((19, []), (21, ["10 seconds left"]), (22, [])):
        play.stage.show_clock(play.match.attempt)
        assert reader.heard() == news
    push(play, "- 5 - 3")
    if play.match.attempt.writing:
        act(play)
    assert any("You score 10" in news for news in reader.heard())


def test_a_hosted_round_is_heard_no_sooner_than_the_room_sees_it(reader, window, tmp_path):
    (tmp_path / "club.csv").write_text("Tiles;Target\n100 25 8 3 5 6;792\n")
    window.open("countdown/solve")
    click(window.header.host_button)
    page = window.page
    paste(page.setup.names, "Owls")
    page.setup.picker.opener.open(tmp_path / "club.csv")

    def after(key):
        settle(window)
        press(page, key)
        settle(window)
        return reader.heard()

    assert "Here are the tiles" in after("PageDown")
    assert reader.names(page.stage) == ["Here are the tiles"]
    assert after("PageDown") == ["100, 25, 8, 3, 5, 6"]
    assert "792" not in " ".join(reader.names(page.stage))
    assert "Target 792" in after("PageDown")
    assert after("E") == ["Time’s up!"]
    after("PageDown")
    enter(page.declarations.fields[0], "795")
    assert {"Owls: 3 away, 7 points", "Owls: 7"} <= set(reader.heard())
    after("PageDown")
    assert after("PageDown") == ["100 × 8 = 800"]
    assert reader.names(page.stage)[-6:] == ["100 (used)", "25", "8 (used)", "3", "5", "6"]


def test_solve_speaks_its_answer_and_its_map_has_a_cursor(reader, window):
    solve = window.open("countdown/solve")
    settle(window)
    reader.heard()
    solve.paste("100 8 5 3 = 792")
    settle(window)
    (news,) = reader.heard()
    assert news.splitlines()[1] == "100 × 8 − 5 − 3"
    solve.results.map.setFocus()
    assert name(reader.focus()).startswith("800 − 8: Near multiple")
    press(window.focusWidget(), "Down")
    assert name(reader.focus()) == "100 × 8 − 5 − 3"
