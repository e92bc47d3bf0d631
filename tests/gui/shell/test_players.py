import json
import sqlite3
from contextlib import closing

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QPushButton

from puzzlelab.gui.shell.players import NameDialog
from support import playing
from support.fit import cut_off
from support.hands import answer, click, press, settle, until
from support.players import add_player, give_name, launch_apart, menu_of, pick, use_history_of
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


def test_the_button_is_not_beside_simulate_and_the_only_player_stays(window):
    assert window.players.present.text() == "Player 1"
    assert not menu_of(window)["Remove…"].isEnabled()
    window.open("set/simulate")
    assert not window.players.present.isVisible()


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
    assert (again.players.present.text(), again.view.game.moves) == ("Ann", anns)


def test_the_one_rating_on_show_is_the_players_own_in_the_game_being_played(window):
    miss_a_round(window)
    fallen = window.view.desk.rating.text().split(" (")[0]
    assert (window.players.present.text(), fallen < "Rating 1,300") == ("Player 1", True)
    add_player(window, "Ann")
    assert (window.view.desk.rating.text(), window.history.count()) == ("Rating 1,300", 0)
    playing.pick_game(window.view.setup.picker, "Junior")
    assert (window.players.present.text(), window.view.desk.rating.text()) == ("Ann", "Rating 750")
    pick(window, "Player 1")
    assert window.view.desk.rating.text().startswith(fallen)


def names(window):
    shown = [each for each in window.players.findChildren(QPushButton) if each.isVisible()]
    return {each.text(): each for each in sorted(shown, key=QPushButton.x)}


def test_one_click_adds_a_player_or_turns_to_one_while_their_names_fit(window):
    window.change_language("fr")
    window.open("countdown/play")
    settle(window)
    assert list(names(window)) == ["Joueur 1", "+"]
    for name in ("Zoé", "Ann"):
        click(names(window)["+"])
        dialog = window.findChild(NameDialog)
        dialog.name.insert(name)
        press(dialog.name, "Return")
        settle(window)
    for name in ("Zoé", "Joueur 1"):
        click(names(window)[name])
        settle(window)
        assert window.history.player.shown == window.players.present.text() == name
        assert (list(names(window)), cut_off(window)) == (["Ann", "Joueur 1", "Zoé", "+"], [])
    for name in ("Maximilien", "Bartholomée"):
        window.history.players.add(name)
    window.players.catch_up()
    settle(window)
    assert (list(names(window)), cut_off(window)) == (["Joueur 1", "+"], [])
    window.resize(1280, 720)
    settle(window)
    assert len(names(window)) == 6


def test_a_name_stays_text_and_a_taken_one_is_refused(window):
    assert add_player(window, " <b>R&D  ") == ""
    assert window.players.present.text() == "<b>R&&D"
    assert window.players.present.toolTip() == "<qt>&lt;b&gt;R&amp;D is playing.</qt>"
    assert add_player(window, "<B>r&d") == "There is already a player called '<b>R&D'."
    assert give_name(window, "Rename…", "Bob") == ""
    assert (window.players.present.text(), list(menu_of(window))[:2]) == (
        "Bob",
        ["Bob", "Player 1"],
    )


def test_the_longest_name_fits_in_french(window):
    add_player(window, "W" * 60)
    window.open("countdown/play")
    window.change_language("fr")
    settle(window)
    assert window.players.present.text().startswith("WW")
    assert "…" in window.players.present.text()
    assert (cut_off(window), window.width()) == ([], 900)
    window.header.announce(news := "historique.json est enregistré")
    settle(window)
    assert (window.header.announcement.visible_text, cut_off(window)) == (news, [])
    assert (window.players.present.isVisible(), window.players.present.text()) == (True, "")
    window.header._announcing.timeout.emit()
    settle(window)
    assert window.players.present.text().startswith("WW")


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
    assert rated["name"] == "Ann"
    assert window.view.desk.rating.text().startswith(f"Rating {rated['rating']:,} (")
    assert [each["player"] for each in saved["entries"]] == ["Ann"]
    pick(window, "Remove…")
    assert answer(window, "Cancel").startswith("Remove Ann, with all their history")
    assert window.history.count(everyone=True) == 2
    pick(window, "Remove…")
    answer(window, "Remove")
    assert window.players.present.text() == "Player 1"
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
    assert turn_to(window).players.present.text() == "Anne"
    pick(turn_to(second), "Remove…")
    answer(second, "Remove")
    assert turn_to(window).header.announcement.text() == "Anne has been removed"
    assert (window.players.present.text(), window.view.side.score.text()) == ("Player 1", "0 sets")


def test_play_while_the_file_is_locked_goes_to_the_last_player_chosen(window, launch):
    add_player(window, "Ann")
    assert window.close()
    with closing(sqlite3.connect(window.history.database.path)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        miss_a_round(again := launch_apart(launch))
        assert again.players.present.text() == "Ann"
        assert add_player(again, "Bob").startswith("Another program is holding")
    until(again.trouble.isHidden)
    assert again.history.count() == 1
    pick(again, "Player 1")
    assert again.history.count() == 0
