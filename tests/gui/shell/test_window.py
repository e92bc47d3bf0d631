import sys
import threading

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QLabel,
    QMessageBox,
    QWidget,
)

from puzzlelab import __version__
from puzzlelab.countdown import check
from puzzlelab.gui import help as rules
from puzzlelab.gui.plotting.interactive import InteractivePlot
from puzzlelab.gui.selftest import runner as selftest
from puzzlelab.gui.shell.crashes import CrashReporter, log_path
from puzzlelab.gui.shell.registry import VIEWS
from puzzlelab.gui.shell.worker import Worker
from puzzlelab.gui.widgets.tables import TextTable
from puzzlelab.gui.widgets.theme import DARK, LIGHT, appearance
from support.hands import click, press, settle, until

CONTROL = Qt.KeyboardModifier.ControlModifier


def texts(widget):
    return [label.text() for label in widget.findChildren(QLabel)]


def test_shortcuts_reach_every_view(window):
    for number, key in enumerate(VIEWS, 1):
        press(window.focusWidget(), number, CONTROL)
        assert (window.key, window.view.isVisible()) == (key, True)


@pytest.mark.parametrize("key", VIEWS)
def test_a_view_names_its_controls(window, key):
    view = window.open(key)
    settle(window)
    for widget in view.findChildren(QWidget):
        inner = widget.focusProxy() or widget.window() is not window
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.isVisible() and not inner:
            assert widget.accessibleName() or (
                isinstance(widget, QAbstractButton) and widget.text()
            )


@pytest.mark.parametrize("key", VIEWS)
def test_tab_goes_round_a_view_and_every_stop_shows(window, key):
    window.open(key)
    settle(window)
    visited = []
    while (focused := window.focusWidget()) not in visited:
        visited.append(focused)
        before = focused.grab().toImage()
        press(focused, "Tab")
        assert focused.grab().toImage() != before, focused.accessibleName()
    assert focused is visited[0]
    assert window.header.tabs in visited


def test_no_part_flashes_up_as_a_window_of_its_own(launch, qapp):
    shown = []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
                shown.append(type(watched).__name__)
            return False

    watcher = Watcher()
    qapp.installEventFilter(watcher)
    window = launch()
    for key in VIEWS:
        window.open(key)
    qapp.removeEventFilter(watcher)
    assert shown == ["MainWindow"]


def test_the_theme_switches_live_plots_included(window):
    for name, colours in (("Dark", DARK), ("Light", LIGHT)):
        window.menus.actions[name].trigger()
        assert (
            window.view.findChild(InteractivePlot).grab().toImage().pixelColor(2, 100).name()
            == colours.panel
        )
        assert window.grab().toImage().pixelColor(2, 300).name() == colours.window


def test_the_system_theme_is_followed(window, qapp, monkeypatch):
    hints = qapp.styleHints()
    monkeypatch.setattr(type(hints), "colorScheme", lambda _: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert appearance().colours is DARK


def test_the_help_examples_are_true(window):
    window.menus.actions["Rules of the games"].trigger()
    said = texts(window.findChild(QDialog))
    assert [text for text in said if text.endswith(" set")] == ["A set", "A set", "Not a set"]
    assert "Shading: two are striped and one is solid" in said
    puzzle = rules.COUNTDOWN_PUZZLE
    assert check(rules.COUNTDOWN_ANSWER, puzzle.tiles, puzzle.target).points == 10
    assert "600 + 42 = 642" in said


@pytest.mark.parametrize(
    ("action", "text"),
    [("About Puzzle Lab", f"Puzzle Lab {__version__}"), ("Keyboard shortcuts", "Ctrl+Q")],
)
def test_the_other_dialogs(window, action, text):
    window.menus.actions[action].trigger()
    assert text in texts(window.findChild(QDialog))


def test_the_shortcuts_begin_with_the_keys_of_the_game_on_show(window):
    window.open("countdown/solve")
    window.menus.actions["Keyboard shortcuts"].trigger()
    said = texts(window.findChild(QDialog))
    assert said.index("Countdown: Solve") < said.index("Set: Simulate") < said.index("Everywhere")


def test_an_unexpected_error_is_logged_and_shown_and_the_app_carries_on(window, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)  # to be put back afterwards
    CrashReporter(window)
    explore = window.open("set/explore")
    QApplication.clipboard().setText("3R=0")
    with monkeypatch.context() as patch:
        patch.setattr(explore, "paste", lambda _: 1 / 0)
        for _ in range(2):
            window.menus.actions["Paste"].trigger()
    settle(window)
    (box,) = window.findChildren(QMessageBox)
    assert str(log_path()) in box.text()
    assert "ZeroDivisionError" in log_path().read_text()
    box.accept()
    window.menus.actions["Paste"].trigger()
    assert explore.as_text() == "3R=0"


def test_closing_in_mid_run_leaves_no_thread(window):
    click(window.view.first)
    window.open("countdown/solve").paste("2 3 5 7 9 11 25 50 75 100 987654319")
    window.open("countdown/census")
    until(lambda: Worker.alive >= 3)
    window.close()
    assert Worker.alive == 0
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("kernel")]


@pytest.fixture
def mapping(window):
    """Solve, with a search and a target map that would both take long."""
    solve = window.open("countdown/solve")
    solve.paste("2 3 5 7 9 11 25 50 75 100 987654319")
    solve.map.fold.setChecked(True)
    assert solve.map.mapping.running
    return solve.map


def test_closing_a_presentation_starts_no_work_afresh(window, mapping):
    """Leaving the full screen rescales the views, and a stopped map would then start again."""
    window.toggle_presentation()
    until(lambda: window.presenting)
    window.close()
    assert Worker.alive == 0


def test_a_view_that_is_replaced_in_another_language_starts_no_work_afresh(window, mapping):
    window.change_language("fr")
    mapping.refresh()
    assert not mapping.mapping.running


def test_the_selftest_fails_when_a_result_is_wrong(window, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(selftest, "CHECKS", {"set/explore": selftest.CHECKS["set/explore"]})
    monkeypatch.setattr("puzzlelab.setgame.explore.find_sets", lambda _: [])
    assert selftest.check_window(window, tmp_path, None) == 1
    assert capsys.readouterr() == ("FAILED set/explore\n", "expected one set\n")


def test_undo_and_redo_follow_the_view_and_are_disabled_when_empty(window):
    undo, redo = (window.menus.actions[name] for name in ("Undo", "Redo"))

    def state():
        return view.as_text(), undo.isEnabled(), redo.isEnabled()

    view = window.open("set/explore")
    assert state() == ("", False, False)
    for cards in ("1R@0", "2G=D"):
        view.paste(cards)
    assert state() == ("2G=D", True, False)
    press(view.first, "Z", CONTROL)
    assert state() == ("1R@0", True, True)
    window.open("countdown/census")
    assert state()[1:] == (False, False)
    window.open("set/explore")
    press(view.first, "Y", CONTROL)
    assert state() == ("2G=D", True, False)


def test_copy_takes_a_plot_as_a_picture_and_a_table_as_cells(window):
    clipboard, said = QApplication.clipboard(), window.header.announcement
    figure = window.view.findChild(InteractivePlot)
    figure.setFocus()
    press(figure, "C", CONTROL)
    assert (said.text(), clipboard.text()) == ("Copied as a picture", "")
    assert clipboard.image().width() == 2 * (figure.width() + 24)
    table = TextTable("Figures")
    table.setParent(window.view)
    table.show_rows(("", "Sets"), [("=1+1", "1,080")])
    table.show()
    table.setFocus()
    press(table, "C", CONTROL)
    assert (said.text(), clipboard.text()) == ("Copied as cells", "\tSets\n'=1+1\t1,080\n")
