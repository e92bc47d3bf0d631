import errno
import os
import sys
import threading

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QDialog,
    QFileDialog,
    QLabel,
    QMessageBox,
    QWidget,
)

from puzzlelab import __version__
from puzzlelab.countdown import check
from puzzlelab.gui.plotting.figure import Figure
from puzzlelab.gui.selftest import runner as selftest
from puzzlelab.gui.shell import help as rules
from puzzlelab.gui.shell.crashes import CrashReporter, log_path
from puzzlelab.gui.shell.window import VIEWS
from puzzlelab.gui.shell.worker import Worker
from puzzlelab.gui.widgets.theme import DARK, LIGHT, appearance
from support.hands import click, enter, export, paste, press, settle, until

CONTROL = Qt.KeyboardModifier.ControlModifier


def texts(widget):
    return [label.text() for label in widget.findChildren(QLabel)]


def test_shortcuts_reach_every_view(window):
    for number, key in enumerate(VIEWS, 1):
        press(window.focusWidget(), number, CONTROL)
        assert (window.key, window.view.isVisible()) == (key, True)


@pytest.mark.parametrize("key", VIEWS)
def test_a_view_fits_a_small_screen_and_names_its_controls(window, key):
    view = window.open(key)
    settle(window)
    assert (window.width(), window.height()) == (1264, 680)
    assert window.minimumSizeHint().height() <= 660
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
    assert window.tabs in visited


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
            window.view.findChild(Figure).grab().toImage().pixelColor(2, 100).name()
            == colours.panel
        )
        assert window.grab().toImage().pixelColor(2, 300).name() == colours.window


def test_the_system_theme_is_followed(window, qapp, monkeypatch):
    hints = qapp.styleHints()
    monkeypatch.setattr(type(hints), "colorScheme", lambda _: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert appearance().colours is DARK


def test_inputs_and_preferences_come_back(launch):
    first = launch()
    first.menus.actions["Dark"].trigger()
    first.menus.actions["Colour-blind cards"].trigger()
    enter(first.view.options.trials, "12,345")
    first.open("set/explore").paste("3R=0 2R=S")
    paste(first.open("countdown/solve").input.fields[0], "3 3 8 8 24")
    click(first.view.options.rules_fold)
    click(first.view.options.fractions)
    first.close()

    second = launch()
    assert (second.key, second.view.input.texts) == ("countdown/solve", ["3", "3", "8", "8", "24"])
    assert second.view.options.rules.fractions
    assert (appearance().colours, appearance().colour_blind) == (DARK, True)
    assert second.open("set/simulate").options.plan.trials == 12_345
    assert second.open("set/explore").as_text() == "3R=0 2R=S"


def test_the_windows_size_comes_back(launch):
    first = launch()
    first.resize(first.width(), 700)
    first.close()
    assert launch(size=None).height() == 700


def test_settings_of_format_1_open_whole(launch, tmp_path):
    (tmp_path / "settings.ini").write_text(
        '[General]\nformat_version=1\ntheme=\\"dark\\"\nview=\\"countdown/play\\"\n'
        '[countdown]\nplay\\seconds=45\nplay\\level=\\"hard\\"\n'
        'solve\\puzzle="[\\"2\\", \\"6\\", \\"3\\"]"\n'
    )
    window = launch()
    setup = window.view.setup
    assert (setup.seconds.value(), setup.level.currentText(), appearance().colours) == (
        45,
        "Hard",
        DARK,
    )
    assert window.open("countdown/solve").input.texts == ["2", "6", "3"]


@pytest.mark.parametrize(
    "damage",
    [
        '\\"junk\\"',
        "-5",
        "1e999",
        "[1]",
        '[\\"x\\"]',
        "[]",
        "{",
        "a,b",
        "@Variant(\\0\\0)",
        '\\"\\u0000é\\"',
    ],
)
def test_damaged_settings_fall_back_to_their_defaults(launch, tmp_path, damage):
    keys = {
        "General": "format_version theme view geometry colour_blind export_folder",
        "set": r"simulate\trials simulate\sizes simulate\seed simulate\plot simulate\size"
        r" simulate\cards simulate\opening play\mode play\sets play\seed explore\layout",
        "countdown": r"solve\puzzle solve\map_range play\seconds play\level census\large",
    }
    lines = [
        f"[{group}]\n" + "".join(f"{key}={damage}\n" for key in names.split())
        for group, names in keys.items()
    ]
    (tmp_path / "settings.ini").write_text("".join(lines))
    window = launch()
    assert (window.key, window.view.options.plan.trials) == ("set/simulate", 10**6)
    assert window.open("set/play").setup.sets.value() == 6
    assert window.open("set/explore").cards == ()
    assert window.open("countdown/solve").input.texts[-1] == "952"
    assert window.open("countdown/play").setup.seconds.value() == 30
    assert window.open("countdown/census").large.text() == "25 50 75 100"


def test_a_settings_file_of_noise_is_survived_and_written_again(launch, tmp_path):
    (tmp_path / "settings.ini").write_bytes(bytes(range(256)) * 4)
    launch().open("set/explore")
    assert launch().key == "set/explore"


def test_the_export_menu_leads_to_a_file(window, tmp_path):
    window.open("countdown/solve")
    settle(window)
    menu = window.menus.export_menu
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    dialog = window.findChild(QFileDialog)
    dialog.findChild(QWidget, "fileNameEdit").setText(str(tmp_path / "mine"))
    dialog.accept()
    settle(window)
    assert "75 * 6 / 50 * (100 + 3) + 25,952" in (tmp_path / "mine.csv").read_text()


@pytest.mark.parametrize(
    ("step", "code"), [("os.fsync", errno.ENOSPC), ("pathlib.Path.open", errno.EROFS)]
)
def test_a_failed_export_says_why_and_leaves_the_old_file_whole(
    window, tmp_path, monkeypatch, step, code
):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    old = tmp_path / "out" / "<b>old.csv"
    old.parent.mkdir()
    old.write_text("old")
    with monkeypatch.context() as patch:
        patch.setattr(step, refuse)
        export(window, "Tallies as CSV", old)
    box = window.findChild(QMessageBox)
    assert box.text() == f"Could not save {old}: {os.strerror(code)}."
    assert box.textFormat() == Qt.TextFormat.PlainText
    assert [path.read_text() for path in old.parent.iterdir()] == ["old"]


@pytest.mark.parametrize(("key", "pages"), [("set/play", 3), ("countdown/play", 2)])
def test_a_worksheet_has_its_puzzles_and_an_answer_page(window, tmp_path, key, pages):
    window.save(window.open(key).setup.worksheet(), tmp_path / "w.pdf")
    settle(window)
    assert (tmp_path / "w.pdf").read_bytes().count(b"/Type /Page\n") == pages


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


def test_an_unexpected_error_is_logged_and_shown_and_the_app_carries_on(window, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)  # to be put back afterwards
    CrashReporter(window)
    with monkeypatch.context() as patch:
        patch.setattr(window.view.lab, "step", lambda *_: 1 / 0)
        for _ in range(2):
            click(window.view.step_buttons[1])
    settle(window)
    (box,) = window.findChildren(QMessageBox)
    assert str(log_path()) in box.text()
    assert "ZeroDivisionError" in log_path().read_text()
    box.accept()
    click(window.view.step_buttons[1])
    assert window.view.lab.done == 1


def test_closing_in_mid_run_leaves_no_thread(window):
    enter(window.view.options.trials, "1e12")
    click(window.view.run_button)
    solve = window.open("countdown/solve")
    solve.options.fractions.setChecked(True)
    solve.paste("2 3 5 7 9 11 25 50 75 100 987654319")
    window.open("countdown/census")
    until(lambda: solve.search)
    window.close()
    assert Worker.alive == 0
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("kernel")]


def test_the_selftest_fails_when_a_result_is_wrong(window, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(selftest, "CHECKS", {"set/explore": selftest.CHECKS["set/explore"]})
    monkeypatch.setattr("puzzlelab.gui.setgame.inspector.find_sets", lambda _: [])
    assert selftest.check_window(window, tmp_path, None) == 1
    assert capsys.readouterr() == ("FAILED set/explore\n", "expected one set\n")
