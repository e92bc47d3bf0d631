"""The wiring of kept runs, Our class, Repeat and documents."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QStyle, QStyleOptionFrame, QWidget

from support.hands import click, enter, export, paste, press, settle
from support.simulate_view import labels, run_at_full_speed, select


def test_a_run_is_kept_renamed_hidden_removed_and_brought_back(window, tmp_path):
    view = window.view
    assert not view.plots.keep_button.isVisible()
    run_at_full_speed(view, 5000)
    click(view.plots.keep_button)
    assert (view.plots.keep_button.isEnabled(), labels(view)[0]) == (False, "Fresh deal")
    run_at_full_speed(view, 5000)
    assert (view.plots.keep_button.isEnabled(), len(labels(view))) == (True, 4)
    click(view.kept_fold)
    click(view.kept.rename_button)
    enter(QApplication.focusWidget(), "<b>A&B</b>")
    settle(view)
    assert labels(view)[0] == "<b>A&B</b>, fresh"
    assert "&lt;b&gt;A&amp;B" in export(window, "Plot as SVG", tmp_path / "p.svg").read_text(
        "utf-8"
    )
    runs = view.kept.runs
    runs.setFocus()
    press(runs, "Space")
    assert (len(labels(view)), runs.item(0).checkState()) == (2, Qt.CheckState.Unchecked)
    press(runs, "Space")
    press(runs, "Delete")
    assert (len(labels(view)), runs.count()) == (2, 0)
    window.menus.actions["Undo"].trigger()
    assert (labels(view)[0], runs.item(0).text()) == ("<b>A&B</b>, fresh", "<b>A&B</b>")


def test_a_class_is_pasted_in_and_seen_among_the_repeats(window):
    view = window.view
    click(view.class_fold)
    paste(view.our_class.tallies, "Group\tSet\tNo set\nAnn\t48\t2\nBo\t47\t3")
    assert view.our_class.summary.text() == (
        "2 groups: 5 of 100 deals had no set. Our class's count is what luck would give. "
        "Of 100 fresh deals, expect 0 to 7 with no set."
    )
    assert view.plots.figure.chart.dots[0].y == [19]
    select(view.plot_choice, "repeats")
    settle(view)
    samples, groups = view.plots.figure.chart.dots
    assert (len(samples.x), len(groups.x)) == (100, 2)
    click(view.plots.again_button)
    settle(view)
    assert view.plots.figure.chart.dots[0].x != samples.x
    view.plots.deals.setValue(50)
    settle(view)
    assert view.plots.figure.chart.source.endswith("100 samples of 50 deals")


def test_a_saved_study_replaces_all_that_is_on_screen(window):
    view = window.view
    enter(view.run_menu.seed, "5")
    run_at_full_speed(view, 5000)
    click(view.plots.keep_button)
    view.our_class.tallies.paste("Ann 48 2")
    saved, curves = view.saved(), view.plots.figure.chart.curves
    view.clear()
    assert (labels(view), view.run_menu.seed.text(), view.kept.runs.count()) == ([], "", 0)
    click(view.run_button)
    assert view.dealing.running
    view.load(saved)
    assert (view.dealing.running, view.saved()) == (False, saved)
    assert [c.y for c in view.plots.figure.chart.curves] == [c.y for c in curves]
    assert (view.run_menu.trials.text(), view.run_menu.pace.currentData()) == ("5,000", "full")
    assert (view.our_class.tallies.item(0, 1).text(), view.kept.runs.count()) == ("48", 1)


def test_twelve_kept_runs_give_way_to_the_current_one_in_a_small_plot(launch):
    view = launch((900, 520)).view
    for _ in range(12):
        run_at_full_speed(view, 5000)
        click(view.plots.keep_button)
    settle(view)
    figure = view.plots.figure
    names = {note.text for note in figure.words.notes}
    assert {"Fresh deal", "During a game", "rule book 33:1", "Run 11, fresh"} <= names
    assert "Run 1, fresh" not in names
    assert max(note.box.bottom() for note in figure.words.notes) < figure.height()
    figure.cursor_at = figure.chart.stops[-1]
    figure.annotate()
    readout = figure.words.notes[-1]
    lines = readout.text.split("\n")
    assert (lines[1].split(":")[0], lines[-1]) == ("Fresh deal", "…")
    assert readout.box.bottom() < figure.height()


@pytest.fixture
def three_kept(window):
    """Simulate, with Kept runs open and Run 2 chosen."""
    view = window.view
    for _ in range(3):
        run_at_full_speed(view, 5000)
        click(view.plots.keep_button)
    click(view.kept_fold)
    view.kept.runs.setCurrentRow(1)
    return view


def begin_renaming(view, text):
    click(view.kept.rename_button)
    editor = view.kept.runs.findChild(QLineEdit)
    QTest.keyClicks(editor, text)
    return editor


def listed(view):
    settle(view)
    runs = view.kept.runs
    return [runs.item(row).text() for row in range(runs.count())]


def test_a_name_being_typed_outlasts_the_end_of_a_run(three_kept):
    view = three_kept
    click(view.run_button)
    editor = begin_renaming(view, "Mon")
    settle(view)
    QTest.keyClicks(editor, "day")
    press(editor, "Return")
    assert listed(view) == ["Run 1", "Monday", "Run 3"]


def test_rename_pressed_again_goes_on_with_the_name(three_kept, window, qtbot):
    """In an inactive window the editor has no focus to lose, so it is still open."""
    view, other = three_kept, QWidget()
    qtbot.addWidget(other)
    with qtbot.waitActive(other):
        other.show()
        other.activateWindow()
    editor = begin_renaming(view, "Mon")
    assert begin_renaming(view, "day") is editor
    press(editor, "Return")
    assert listed(view) == ["Run 1", "Monday", "Run 3"]


def test_a_name_being_typed_stays_with_its_run_when_another_comes_back(three_kept, window):
    view = three_kept
    view.kept.runs.setCurrentRow(0)
    click(view.kept.remove_button)
    editor = begin_renaming(view, "Monday")
    window.menus.actions["Undo"].trigger()
    press(editor, "Return")
    assert listed(view) == ["Run 1", "Monday", "Run 3"]


def test_a_name_being_typed_goes_with_its_run(three_kept, window):
    view = three_kept
    view.kept.runs.setCurrentRow(2)
    begin_renaming(view, "Monday")
    window.menus.actions["Undo"].trigger()
    assert listed(view) == ["Run 1", "Run 2"]
    window.menus.actions["Redo"].trigger()
    assert listed(view) == ["Run 1", "Run 2", "Run 3"]


def test_a_name_being_typed_is_not_given_to_a_run_of_another_study(three_kept):
    view = three_kept
    saved = view.saved()
    begin_renaming(view, "Monday")
    view.load(saved)
    view.run_button.setFocus()
    assert listed(view) == ["Run 1", "Run 2", "Run 3"]


def test_a_name_being_typed_has_room_for_its_tails(three_kept):
    editor = begin_renaming(three_kept, "Monday")
    option = QStyleOptionFrame()
    editor.initStyleOption(option)
    room = editor.style().subElementRect(QStyle.SubElement.SE_LineEditContents, option, editor)
    assert room.height() >= editor.fontMetrics().height()
