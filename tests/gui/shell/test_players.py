import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from puzzlelab.countdown.play.rating import TELEVISION, television_rating
from puzzlelab.countdown.play.training import Trainee
from support import playing
from support.fit import cut_off
from support.hands import answer, click, settle, until
from support.histories import new_history
from support.players import add_player, give_name, launch_apart, menu_of, pick, use_history_of
from support.release import RELEASED
from support.set_play import take_sets


@pytest.fixture
def window(launch):
    window = launch((900, 520))
    window.open("set/play")
    return window


def take(window, count):
    play = window.view
    click(play.side.pause_button)
    take_sets(play, count)


def miss_a_round(window):
    play = window.open("countdown/play")
    settle(window)
    playing.act(play)
    play.give_up()
    settle(window)


def test_the_button_is_only_beside_play_and_the_only_player_stays(window):
    assert window.player_button.text() == "Player 1"
    assert not menu_of(window)["Remove…"].isEnabled()
    window.open("set/explore")
    assert not window.player_button.isVisible()


def test_each_player_finds_their_game_paused_and_the_last_comes_back(window, launch):
    take(window, 1)
    add_player(window, "Ann")
    assert (window.view.side.score.text(), window.view.game.stage) == ("0 sets", "ready")
    take(window, 1)
    anns = window.view.game.moves
    pick(window, "Player 1")
    assert (window.view.side.score.text(), window.view.game.stage) == ("1 set", "paused")
    assert window.view.game.moves != anns
    assert [name for name, action in menu_of(window).items() if action.isChecked()] == ["Player 1"]
    pick(window, "Ann")
    assert window.close()
    again = launch_apart(launch)
    assert (again.player_button.text(), again.view.game.moves) == ("Ann", anns)


def test_the_rating_is_the_players_own_and_moves_with_a_result(window):
    miss_a_round(window)
    new, fallen = television_rating([]), television_rating(window.history.entries())
    assert fallen < new
    assert window.player_button.text() == f"Player 1: {fallen:,}"
    add_player(window, "Ann")
    assert (window.player_button.text(), window.history.count()) == (f"Ann: {new:,}", 0)
    playing.act(window.view)
    pick(window, "Player 1")
    assert window.player_button.text() == f"Player 1: {fallen:,}"


def test_a_long_history_from_the_last_release_has_the_rating_that_train_gives(launch, tmp_path):
    old = new_history(
        shutil.copy(RELEASED / "fd0ea16" / "history.sqlite", tmp_path / "history.sqlite")
    )
    (won,) = old.entries("countdown", 1)
    old.waiting = [replace(won, id=str(number)) for number in range(1200)]
    old.write()
    (window := launch()).open("countdown/play")
    rating = Trainee.of(old).ratings.of(TELEVISION).points
    assert window.player_button.text() == f"Player 1: {rating:,}"


def test_a_name_stays_text_and_a_taken_one_is_refused(window):
    assert add_player(window, " <b>R&D  ") == ""
    assert window.player_button.text() == "<b>R&&D"
    assert window.player_button.toolTip() == "<qt>&lt;b&gt;R&amp;D is playing.</qt>"
    assert add_player(window, "<B>r&d") == "There is already a player called '<b>R&D'."
    assert give_name(window, "Rename…", "Bob") == ""
    assert (window.player_button.text(), list(menu_of(window))[:2]) == ("Bob", ["Bob", "Player 1"])


def test_the_longest_name_fits_in_french(window):
    add_player(window, "W" * 60)
    window.open("countdown/play")
    window.change_language("fr")
    settle(window)
    assert window.player_button.text().startswith("WW")
    assert "…" in window.player_button.text()
    assert (cut_off(window), window.width()) == ([], 900)
    window.header.announce(news := "historique.json est enregistré")
    settle(window)
    assert (window.header.announcement.visible_text, cut_off(window)) == (news, [])
    assert (window.player_button.isVisible(), window.player_button.text()) == (True, "")
    window.header._announcing.timeout.emit()
    assert window.player_button.text().startswith("WW")


def test_a_player_is_exported_alone_and_removed_once_that_is_agreed(window, tmp_path):
    miss_a_round(window)
    add_player(window, "Ann")
    miss_a_round(window)
    pick(window, "Export history…")
    dialog = window.findChild(QFileDialog)
    dialog.fileSelected.emit(str(tmp_path / "ann.json"))
    dialog.close()
    settle(window)
    saved = json.loads((tmp_path / "ann.json").read_bytes())
    (rated,) = saved["players"]
    assert window.player_button.text() == f"{rated['name']}: {rated['rating']:,}"
    assert [each["player"] for each in saved["entries"]] == ["Ann"]
    pick(window, "Remove…")
    assert answer(window, "Cancel").startswith("Remove Ann, with all their history")
    assert window.history.count(everyone=True) == 2
    pick(window, "Remove…")
    answer(window, "Remove")
    assert window.player_button.text().startswith("Player 1: ")
    assert (window.history.count(everyone=True), "Ann" in menu_of(window)) == (1, False)


def test_a_window_follows_what_another_does_to_its_player(window, launch):
    def turn_to(other):
        use_history_of(other)
        other.activateWindow()
        assert QTest.qWaitForWindowActive(other)
        return other

    add_player(window, "Ann")
    take(window, 1)
    settle(window)
    give_name(second := launch_apart(launch), "Rename…", "Anne")
    assert turn_to(window).player_button.text() == "Anne"
    pick(turn_to(second), "Remove…")
    answer(second, "Remove")
    assert turn_to(window).header.announcement.text() == "Anne has been removed"
    assert (window.player_button.text(), window.view.side.score.text()) == ("Player 1", "0 sets")


def test_play_while_the_file_is_locked_goes_to_the_last_player_chosen(window, launch):
    add_player(window, "Ann")
    assert window.close()
    with closing(sqlite3.connect(window.history.database.path)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        miss_a_round(again := launch_apart(launch))
        assert again.player_button.text() == "Ann"
        assert add_player(again, "Bob").startswith("Another program is holding")
    until(again.trouble.isHidden)
    assert again.history.count() == 1
    pick(again, "Player 1")
    assert again.history.count() == 0
