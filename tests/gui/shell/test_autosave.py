"""What comes back, whatever two windows and the disk do."""

import errno
import os
import random
import shutil
import sqlite3
import time
from contextlib import closing, contextmanager
from unittest.mock import patch

import pytest
from PySide6.QtCore import QEvent, QLockFile, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from puzzlelab.countdown.hosting.match import HostingPhase
from puzzlelab.documents.document import read_document
from puzzlelab.gui.shell.history import play_history
from puzzlelab.gui.shell.worker import stop_all
from puzzlelab.setgame import DECK
from puzzlelab.storage.players import FIRST_PLAYER
from support import playing
from support.hands import answer, click, press, settle, until
from support.histories import store_game
from support.lessons import ReadyLesson
from support.players import add_player, launch_apart, pick, use_history_of
from support.release import RELEASED
from support.set_play import choose_kind, take_sets


@pytest.fixture(autouse=True)
def lessons_need_no_counting():
    with patch("puzzlelab.gui.setgame.lesson.page.Lesson", ReadyLesson):
        yield


@contextmanager
def held(lock="IMMEDIATE"):
    """Another program has the database."""
    with play_history().database.writing():
        pass
    with closing(sqlite3.connect(play_history().database.path)) as holder:
        holder.execute(f"BEGIN {lock}")
        yield


@contextmanager
def failing_writes():
    with held(), patch("os.fsync", side_effect=OSError(errno.ENOSPC, "")):
        yield


def turn_to(window):
    use_history_of(window)
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    return window


def rest(window):
    """For long enough that everything has been written, or tried."""
    settle(window)
    window.games.catch_up()
    window.session.update()
    settle(window)


def kill(window):
    stop_all(window)
    for timer in window.findChildren(QTimer):
        timer.stop()
    window.games.write_now = window.session.close = lambda: None
    window.session.file._lock.unlock()
    window.hide()


def hosting(window):
    window.open_page("host", after_restart=True)
    settle(window)
    return window.page


def host_on(window):
    page, before = hosting(window), window.page.match.slide
    while page.match.slide == before:
        press(page, "E" if before.phase is HostingPhase.CLOCK else "PageDown")
        settle(window)


def lesson(window):
    return window.open_page("lesson")


def set_game(window, kind):
    play = window.open("set/play")
    choose_kind(play, kind)
    return play


def take_a_set(window, kind):
    play = set_game(window, kind)
    if play.game.stage != "playing":
        click(play.side.pause_button)
    take_sets(play, 1)


def write_on(window):
    play = window.open("countdown/play")
    settle(window)
    while not play.match.open_working:  # a worked example may come first
        playing.act(play)
    play.desk.editor.setPlainText(play.desk.editor.toPlainText() + "1")


def working(window):
    play = window.open("countdown/play")
    return [(each.round.puzzle, each.working.text) for each in play.match.played]


GAMES = {
    "game": (lambda w: set_game(w, "game").game.moves, lambda w: take_a_set(w, "game")),
    "five": (lambda w: set_game(w, "five").game.moves, lambda w: take_a_set(w, "five")),
    "round": (working, write_on),
    "hosted": (lambda w: (hosting(w).match.rounds[:], w.page.match.slide), host_on),
    "lesson": (
        lambda w: (lesson(w).lesson.step, w.page.lesson.part),
        lambda w: press(lesson(w), "PageDown"),
    ),
}
"""How to look at each, and how to make a move in it."""
NOT_BEGUN = {"hosted": ([], (0, HostingPhase.CHOOSING, 0)), "lesson": (0, 0)}
"""The games that belong to no player."""
PLAYERS = ("Player 1", "Ann")


def layout(window):
    return window.open("set/explore").exploration.layout


class Computer:
    """Real windows, beside a plain model of what is on the disk."""

    def __init__(self, launch, document, dice):
        self.open_window, self.document, self.dice = launch, document, dice
        self.windows = []
        self.games = {(None, name): state for name, state in NOT_BEGUN.items()}
        self.games |= {(p, name): [] for p in PLAYERS for name in GAMES if name not in NOT_BEGUN}
        self.players, self.last_chosen = {}, "Ann"
        self.unwritten = {}
        self.layouts = {}
        """Each window's unsaved one, as it was last written."""
        self.left_behind = set()
        self.failure = None
        self.cards = iter(dice.sample(DECK, 60))

    def launch(self, file=None):
        if len(self.windows) < 2:
            self.windows.append(window := launch_apart(self.open_window, file=file))
            self.players[window] = self.last_chosen
            self.unwritten[window] = {}
            if window.files.workspace.unsaved:
                self.left_behind.remove(layout(window))
                self.layouts[window] = layout(window)
            rest(window)

    def open(self):
        self.launch(self.document)

    def any_window(self):
        self.windows or self.launch()
        return turn_to(self.dice.choice(self.windows))

    def change_player(self):
        window = self.any_window()
        window.open(self.dice.choice(["set/play", "countdown/play"]))
        self.players[window] = self.last_chosen = PLAYERS[self.players[window] == PLAYERS[0]]
        pick(window, self.last_chosen)

    def move(self):
        window, name = self.any_window(), self.dice.choice(list(GAMES))
        look, move = GAMES[name]
        before, key = look(window), (None if name in NOT_BEGUN else self.players[window], name)
        assert before == self.unwritten[window].get(key, self.games[key])
        move(window)
        settle(window)
        assert window.trouble.isVisible() or not self.failure
        (self.unwritten[window] if self.failure else self.games)[key] = after = look(window)
        assert after != before

    def edit(self):
        if not self.failure:
            window = self.any_window()
            window.open("set/explore").receive((next(self.cards), next(self.cards)))
            rest(window)
            self.layouts[window] = layout(window)

    def quit(self):
        window = self.any_window()
        settle(window)
        if not window.close() and self.unwritten[window]:
            assert "your latest play is lost" in answer(window, "Quit anyway")
        if window.isVisible():
            answer(window, "Don’t save")
            self.layouts.pop(window)
        self.gone(window)

    def kill(self):
        rest(window := self.any_window())
        kill(window)
        self.gone(window)

    def gone(self, window):
        self.windows.remove(window)
        if window in self.layouts:
            self.left_behind.add(self.layouts.pop(window))

    def fail_or_mend(self):
        if not self.failure:
            self.failure = failing_writes()
            self.failure.__enter__()
            return
        self.failure = self.failure.__exit__(None, None, None) and None
        for window in self.windows:
            window.games.write_now()
            self.games |= self.unwritten[window]
            self.unwritten[window] = {}
        for window in self.windows:
            rest(window)
            assert not window.trouble.isVisible()


@pytest.mark.parametrize("seed", range(int(os.environ.get("PUZZLELAB_SEQUENCES", 4))))
def test_whatever_happens_what_was_written_comes_back(launch, seed):
    dice = random.Random(seed)
    computer = Computer(launch, RELEASED / "fd0ea16" / "class.puzzlelab", dice)
    happenings = ["launch", "open", "edit", "quit", "kill", "fail_or_mend"]
    happenings += ["change_player"] * 2 + ["move"] * 6
    (first := launch()).open("set/play")
    add_player(first, "Ann")
    assert first.close()
    try:
        for happening in dice.choices(happenings, k=26):
            getattr(computer, happening)()
    finally:
        if computer.failure:
            computer.fail_or_mend()
    while computer.windows:
        computer.kill()
    computer.launch()
    (window,) = computer.windows
    for (player, name), state in computer.games.items():
        if player:
            window.open("set/play")
            pick(window, player)
        assert GAMES[name][0](window) == state
    offered = map(read_document, window.session.file.unsaved_left_behind())
    assert {each.parts["layout"].cards for each in offered} == {
        " ".join(map(str, cards)) for cards in computer.left_behind
    }


def test_an_idle_window_overwrites_nothing(launch):
    host_on(first := launch())
    settle(first)
    second = launch()
    assert second.page.match.slide == (0, HostingPhase.TILES, 0)
    for _ in range(6):
        host_on(turn_to(first))
    slide = first.page.match.slide
    assert first.close()
    second.shut_down()
    assert hosting(launch()).match.slide == slide != (0, HostingPhase.TILES, 0)


def test_a_clock_left_running_overwrites_no_move(launch):
    take_a_set(first := launch(), "game")
    settle(first)
    for _ in range(2):
        take_a_set(second := launch(), "game")
        assert second.close()
    first.shut_down()
    assert set_game(launch(), "game").side.score.text() == "3 sets"


def test_a_clock_in_front_on_another_computer_overwrites_no_move(launch):
    take_a_set(first := launch(), "game")
    settle(first)
    take_a_set(second := launch(), "game")
    assert second.close()
    with patch.object(first, "isActiveWindow", return_value=True):
        first.view.pause_clock()
    first.shut_down()
    assert set_game(launch(), "game").side.score.text() == "2 sets"


def test_nor_does_a_countdown_clock_there(launch):
    write_on(first := launch())
    settle(first)
    write_on(second := launch())
    assert second.close()
    with patch.object(first, "isActiveWindow", return_value=True):
        first.view.pause_clock()
    first.shut_down()
    assert working(launch())[-1][1] == "11"


def test_a_write_that_fails_is_said_at_once_and_tried_again_unasked(launch):
    window = launch()
    with failing_writes():
        take_a_set(window, "game")
        settle(window)
        assert window.trouble.text().startswith("Not saved. Another program is holding ")
        assert not window.close()
        answer(window, "Cancel")
        window.open("set/explore").paste("3R=0")
    until(window.trouble.isHidden)
    with failing_writes():
        window.open("set/explore").paste("2R=0")
        until(window.trouble.isVisible)
        assert "sessions cannot be written: No space left on device." in window.trouble.text()
    until(window.trouble.isHidden)
    kill(window)
    window = launch()
    assert (window.view.as_text(), set_game(window, "game").side.score.text()) == ("2R=0", "1 set")


def test_a_locked_history_shows_no_wrong_best_and_keeps_the_finish(window):
    play = set_game(window, "sprint")
    for _ in range(10):
        take_a_set(window, "sprint")
    first = play_history().best("set", "sprint")
    click(play.side.pause_button)
    settle(window)
    with held("EXCLUSIVE"):
        take_sets(play, 10)
        assert play.game.standing.message(0).text.shown().startswith("Your history cannot be")
        click(play.pages.button)
        assert play.pages.page.problem.text().startswith("Another program is holding")
        assert play.pages.page.headlines[0][0].text() == "–"
    until(lambda: not play_history().waiting and window.trouble.isHidden())
    best = min(first.value, play.game.spent.seconds)
    assert (play_history().count(), play_history().best("set", "sprint").value) == (2, best)


def test_a_game_that_could_not_be_read_at_first_comes_when_it_can(launch):
    take_a_set(first := launch(), "game")
    assert first.close()
    with held("EXCLUSIVE"):
        window = launch()
        assert (window.view.side.score.text(), window.trouble.isVisible()) == ("0 sets", True)
    until(lambda: window.view.side.score.text() == "1 set")
    assert window.trouble.isHidden()


def test_a_damaged_game_takes_no_other_with_it(launch):
    take_a_set(first := launch(), "game")
    assert first.close()
    store_game("set", '{"id": 3}', "five", FIRST_PLAYER.id)
    window = launch()
    assert window.header.announcement.text().startswith("The saved game could not be read")
    assert window.view.side.score.text() == "1 set"


def test_a_change_of_language_loses_no_move_that_is_still_unwritten(window):
    with failing_writes():
        take_a_set(window, "game")
        window.change_language("fr")
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        assert len(window.view.game.table.found) == 1


@pytest.mark.parametrize(("still_locked", "silent_for"), [(False, 0), (True, 600)])
def test_a_session_of_a_computer_that_lost_power_comes_back(
    launch, tmp_path, still_locked, silent_for
):
    sessions = shutil.copytree(RELEASED / "fd0ea16" / "sessions", tmp_path / "sessions")
    path = next(sessions.glob("*.puzzlelab")).with_suffix(".lock")
    lock = QLockFile(str(path))
    lock.lock() if still_locked else path.write_text("4242\npuzzlelab\nclassroom-7\n")
    os.utime(path, (time.time() - silent_for,) * 2)
    assert launch().open("set/explore").as_text() == "3R=0 1R=D 1G@0 2PO0"
    lock.unlock()


def test_an_open_window_keeps_its_session_however_long_it_stays(launch):
    first = launch()
    first.open("set/explore").paste("3R=0")
    rest(first)
    os.utime(first.session.file.path.with_suffix(".lock"), (0, 0))
    first.session._heartbeat.timeout.emit()
    assert not launch().isWindowModified()


def test_on_a_full_disk_the_unsaved_session_still_comes_back(launch):
    first = launch()
    first.open("set/explore").paste("3R=0")
    assert first.close()
    with failing_writes(), patch.object(QLockFile, "tryLock", return_value=False):
        window = launch()
        assert (window.view.as_text(), window.isWindowModified()) == ("3R=0", True)
        assert not window.findChildren(QMessageBox)
