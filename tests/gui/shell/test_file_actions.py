import json
import os

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFileDialog,
    QLineEdit,
    QTableView,
    QWidget,
)

from support.hands import answer, click, settle, until
from support.release import pinned
from support.simulate_view import run_at_full_speed


def choose(window, name):
    window.menus.actions[name].trigger()
    settle(window)


def name_file(window, path):
    dialog = window.findChild(QFileDialog)
    dialog.findChild(QWidget, "fileNameEdit").setText(str(path))
    dialog.accept()
    settle(window)


def title(window):
    window.session.update()
    return window.windowHandle().title()


def lay(window, cards):
    window.open("set/explore").paste(cards)


def cards(window):
    return window.open("set/explore").as_text()


def recent(window):
    window.menus.recent_menu.aboutToShow.emit()
    return {each.text(): each for each in window.menus.recent_menu.actions() if each.text()}


@pytest.fixture
def saved(window, tmp_path):
    """A window whose document has just been saved, and the file."""
    run_at_full_speed(window.view, 2000)
    window.open("countdown/solve").paste("2 6 3")
    window.view.results.mine.setText("6 : 2")
    lay(window, "3R=0 2R=S")
    choose(window, "Save")
    name_file(window, tmp_path / "Q&A")
    return window, tmp_path / "Q&A.puzzlelab"


def test_the_title_shows_unsaved_changes_until_they_are_saved_or_undone(window, tmp_path):
    for number in range(1, 7):
        window.open(window.header.switches[number > 3].itemData((number - 1) % 3)).stop()
    assert title(window) == "Untitled"
    lay(window, "3R=0")
    until(window.isWindowModified)
    assert title(window) == "Untitled*"
    choose(window, "Save as…")
    name_file(window, tmp_path / "mine")
    assert title(window) == "mine.puzzlelab"
    lay(window, "1G@D")
    assert title(window) == "mine.puzzlelab*"
    choose(window, "Undo")
    assert title(window) == "mine.puzzlelab"


def test_new_clears_everything_and_a_recent_file_brings_it_all_back(saved):
    window, path = saved
    results = window.built("set/simulate").study.results
    choose(window, "New")
    assert (title(window), cards(window)) == ("Untitled", "")
    assert window.open("set/simulate").study.results[0].trials == 0
    recent(window)[f"Q&&A.puzzlelab in {path.parent.name}"].trigger()
    settle(window)
    assert (window.key, title(window), cards(window)) == ("set/explore", path.name, "3R=0 2R=S")
    assert window.open("set/simulate").study.results == results
    assert (window.open("countdown/solve").as_text(), title(window)) == ("6 / 2", path.name)
    assert window.view.results.mine.text() == "6 : 2"


@pytest.mark.parametrize(
    ("reply", "on_screen", "in_file"),
    [("Cancel", "1G@D", "3R=0 2R=S"), ("Don’t save", "", "3R=0 2R=S"), ("Save", "", "1G@D")],
)
def test_new_asks_before_it_loses_a_change(saved, reply, on_screen, in_file):
    window, path = saved
    lay(window, "1G@D")
    choose(window, "New")
    assert answer(window, reply) == "Save the changes to Q&A.puzzlelab first?"
    assert (cards(window), json.loads(path.read_text())["layout"]["cards"]) == (on_screen, in_file)


def test_a_bad_file_is_named_and_what_is_open_stays(saved, tmp_path):
    window, path = saved
    (tmp_path / "cut.puzzlelab").write_text(path.read_text()[:200])
    choose(window, "Open…")
    name_file(window, tmp_path / "cut.puzzlelab")
    assert answer(window, "OK") == "Cannot open 'cut.puzzlelab': it is cut short."
    assert (title(window), cards(window)) == (path.name, "3R=0 2R=S")


@pytest.mark.parametrize("onto", [QWidget, QLineEdit])
def test_a_file_opens_when_dropped_even_on_a_field(window, tmp_path, onto):
    path = tmp_path / "layout.json"
    path.write_text(json.dumps(pinned("exports")["explore: Layout.json"]))
    target = window.open("countdown/solve").first if onto is QLineEdit else window
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    how = (
        Qt.DropAction.CopyAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    for event in (QDragEnterEvent(QPointF(5, 5), *how), QDropEvent(QPointF(5, 5), *how)):
        QApplication.sendEvent(target, event)
    settle(window)
    assert (window.key, window.view.as_text()) == ("set/explore", "3R=0 2R=S 1R=D 1G@0")
    assert title(window) == "Untitled", "saving must not write over an export"


def test_a_list_of_rounds_opens_as_a_list(window, tmp_path):
    (tmp_path / "rounds.csv").write_text("Tiles;Target\n2 6;3\n25 4;100\n")
    window.files.open(tmp_path / "rounds.csv")
    settle(window)
    rows = window.findChild(QDialog).findChild(QTableView).model()
    cells = [rows.index(1, column).data() for column in range(rows.columnCount())]
    assert (rows.rowCount(), "25 4" in " ".join(" ".join(map(str, cells)).split())) == (2, True)


def test_saving_asks_before_it_writes_over_another_windows_work(saved, launch):
    first, path = saved
    second = launch(file=path)
    lay(second, "1G@D")
    choose(second, "Save")
    lay(first, "1P@S")
    choose(first, "Save")
    assert answer(first, "Cancel") == "Another window or program has changed Q&A.puzzlelab."
    assert json.loads(path.read_text())["layout"]["cards"] == "1G@D"


def test_closing_asks_nothing_and_everything_comes_back(launch, tmp_path):
    first = launch(sessions=tmp_path)
    run_at_full_speed(first.view, 2000)
    results = first.view.study.results
    play = first.open("set/play")
    play.paste("1R@0 2R@0 3R@0")
    layout = play.game.deal
    first.open("countdown/play").paste("2 6 = 3")
    settle(first)
    assert first.close()
    for _ in range(2):  # the second time, from parts that no view had taken up
        again = launch(sessions=tmp_path)
        click(again.view.first)  # the clock waits, with the target hidden
        assert (again.key, again.view.as_text(), title(again)) == (
            "countdown/play",
            "2 6 -> 3",
            "Untitled*",
        )
        assert again.close()
    again = launch(sessions=tmp_path)
    assert again.open("set/simulate").study.results == results
    assert again.open("set/play").game.deal == layout
    assert title(again) == "Untitled*"


def test_two_windows_keep_their_own_work_and_the_first_to_close_asks(launch, tmp_path):
    first = launch(sessions=tmp_path)
    lay(first, "3R=0")
    first.session.update()
    settle(first)
    second = launch(sessions=tmp_path)
    lay(second, "1G@D")
    assert (cards(first), second.close()) == ("3R=0", False)
    assert answer(second, "Don’t save") == "Save the changes to Untitled first?"
    assert (second.isVisible(), first.close()) == (False, True)
    assert cards(launch(sessions=tmp_path)) == "3R=0"


def test_unsaved_work_that_did_not_come_back_is_under_recent(launch, tmp_path):
    windows = [launch(sessions=tmp_path) for _ in range(2)]
    for window, laid in zip(windows, ("3R=0", "1G@D"), strict=True):
        lay(window, laid)
    for window in windows:
        window.shut_down()  # as at logging out
    window = launch(sessions=tmp_path)
    assert cards(window) == "1G@D"
    ((name, entry),) = recent(window).items()
    assert name.startswith("Unsaved work of ")
    entry.trigger()
    answer(window, "Don’t save")
    assert (cards(window), list(recent(window))) == ("3R=0", ["No files yet"])


def test_where_no_session_can_be_kept_closing_asks(launch, tmp_path):
    (tmp_path / "file").touch()
    window = launch(sessions=tmp_path / "file" / "sessions")
    lay(window, "3R=0")
    assert not window.close()
    answer(window, "Cancel")
    choose(window, "Undo")
    assert window.close()


@pytest.mark.parametrize(
    "damage", [{"format_version": 9}, {"study": 3}, {"set_game": 3, "file": 3}, {"unsaved": 3}]
)
def test_a_damaged_session_does_not_stop_the_launch(launch, tmp_path, damage):
    stored = {"format": "Puzzle Lab document", "format_version": 1, "view": "nowhere"} | damage
    (tmp_path / "old.puzzlelab").write_text(json.dumps(stored))
    window = launch(sessions=tmp_path)
    assert (window.key, title(window)) == ("set/simulate", "Untitled")
    assert len(window.open("set/play").cards.cards) == 12


def test_recovered_work_is_saved_once_it_has_been_saved(launch, tmp_path):
    lay(first := launch(), "3R=0")
    assert first.close()
    window = launch()
    choose(window, "Save")
    name_file(window, tmp_path / "mine")
    assert title(window) == "mine.puzzlelab"


def test_a_file_changed_between_launches_is_not_replaced_unasked(saved, launch):
    window, path = saved
    lay(window, "1G@D")
    assert window.close()
    path.write_text(path.read_text().replace("3R=0 2R=S", "1P@S 2R=S"))
    os.utime(path, (1, 1))
    choose(window := launch(), "Save")
    assert answer(window, "Cancel") == "Another window or program has changed Q&A.puzzlelab."
