import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QLineEdit

from puzzlelab.gui.widgets.column_preview import ColumnPreview
from support.fit import cut_off
from support.hands import click, paste, press, settle
from support.simulate_view import run_at_full_speed

BLANK = ["", "", ""]


def open_grid(view):
    click(view.class_fold)
    view.our_class.tallies.setFocus()
    settle(view)
    return view.our_class.tallies


@pytest.fixture
def grid(window):
    return open_grid(window.view)


def keys(text):
    """With no pause between them, as they arrive while the window is busy."""
    for key in text:
        if key in "\t\n":
            press(QApplication.focusWidget(), "Tab" if key == "\t" else "Return")
        else:
            QTest.keyClicks(QApplication.focusWidget(), key)


def cells(grid):
    return [[grid.item(row, place).text() for place in range(3)] for row in range(grid.rowCount())]


def summary(window):
    return window.view.our_class.summary.text().partition(" Our class")[0]


def test_tab_and_enter_move_as_in_a_spreadsheet(window, grid):
    keys("Ann Lee\t48\t2\nBo\t47\t3\t\t1,200\t0\n")
    assert cells(grid) == [["Ann Lee", "48", "2"], ["Bo", "47", "3"], ["", "1,200", "0"], BLANK]
    assert summary(window) == "3 groups: 5 of 1,300 deals had no set."
    assert (grid.currentRow(), grid.currentColumn()) == (3, 0)


def test_a_row_counts_once_it_has_both_counts(window, grid):
    keys("Ann\t48\t2\nBo\t47\n")
    assert summary(window) == "1 group: 2 of 50 deals had no set. 1 row still needs its counts."
    assert window.view.plots.figure.chart.dots[0].y == [24]


def test_tab_leaves_the_grid_at_either_end(grid):
    keys("\t\t")
    assert grid.hasFocus()
    keys("\t")
    assert not grid.hasFocus()
    grid.setFocus()
    for _ in range(3):
        assert grid.hasFocus()
        press(grid, "Tab", Qt.KeyboardModifier.ShiftModifier)
    assert not grid.hasFocus()


def test_a_bad_entry_stays_open_to_be_mended(window, grid):
    keys("Ann\t4o\t")
    assert summary(window) == "A count must be a whole number, not '4o'."
    assert QApplication.focusWidget().selectedText() == "4o"
    keys("48\t2\nTotal\n")
    assert summary(window) == "'Total' would count twice: the groups are added up for you."
    press(QApplication.focusWidget(), "Escape")
    settle(grid)
    assert (cells(grid), grid.hasFocus()) == ([["Ann", "48", "2"], BLANK], True)


def test_delete_clears_cells_and_undo_brings_them_back(window, grid):
    paste(grid, "Ann\t48\t2\nBo\t47\t3")
    grid.setCurrentCell(1, 2)
    press(grid, "Delete")
    assert cells(grid)[1] == ["Bo", "47", ""]
    grid.selectRow(0)
    press(grid, "Delete")
    assert cells(grid) == [["Bo", "47", ""], BLANK]
    for _ in range(2):
        window.menus.actions["Undo"].trigger()
    assert summary(window) == "2 groups: 5 of 100 deals had no set."
    window.menus.actions["Redo"].trigger()
    assert cells(grid) == [["Ann", "48", "2"], ["Bo", "47", ""], BLANK]


def test_columns_are_pasted_one_by_one_and_copied_as_cells(window, grid):
    paste(grid, "Group 1\r\n=Bo\r\nCy\r\n")
    grid.setCurrentCell(0, 1)
    paste(grid, "48\t2\n47\t3")
    grid.setCurrentCell(0, 2)
    paste(grid, "1\n\n5")
    assert cells(grid) == [["Group 1", "48", "1"], ["=Bo", "47", ""], ["Cy", "", "5"], BLANK]
    grid.selectAll()
    window.menus.actions["Copy"].trigger()
    assert QApplication.clipboard().text().startswith("Group 1\t48\t1\n'=Bo\t47\t\n")


def test_cells_pasted_into_an_open_entry_fill_rows(grid):
    keys("A")
    paste(QApplication.focusWidget(), "Ann\t48\t2\n")
    assert cells(grid) == [["Ann", "48", "2"], BLANK]


def test_unclear_cells_wait_for_the_preview(window, grid):
    paste(grid, "Red\t50\t2\nBlue\t50\t3\n7B\t100\t5")
    preview = window.findChild(ColumnPreview)
    assert cells(grid) == [BLANK]
    preview.role_boxes[1].setCurrentText("All deals")
    assert preview.results.text().splitlines() == [
        "2 groups: 5 of 100 deals had no set.",
        "1 row is left out: '7B 95 5'",
        "Red: 48 with a set, 2 with none",
        "Blue: 47 with a set, 3 with none",
    ]
    click(preview.accept_button)
    assert cells(grid) == [["Red", "48", "2"], ["Blue", "47", "3"], BLANK]


def test_the_preview_can_keep_a_seeming_sum_or_be_cancelled(window, grid):
    paste(grid, "Red 24 1\nBlue 23 2\nGreen 47 3")
    preview = window.findChild(ColumnPreview)
    preview.findChild(QCheckBox).click()
    assert preview.results.text().startswith("3 groups: 6 of 100 deals")
    press(preview, "Escape")
    assert cells(grid) == [BLANK]


def test_too_many_groups_are_refused_whole(window, grid):
    paste(grid, "29\t1\n" * 101)
    assert summary(window) == "The number of groups must be from 0 to 100, not 101."
    assert cells(grid) == [BLANK]


def test_an_entry_outlasts_the_end_of_a_run_but_not_its_study(window, grid):
    keys("An")
    window.view.refresh()
    keys("n\t4")
    assert cells(grid)[0][0] == "Ann"
    window.view.clear()
    settle(grid)
    assert cells(grid) == [BLANK]
    assert not any(editor.isVisible() for editor in grid.findChildren(QLineEdit))


def test_it_fits_the_least_window_beside_a_kept_run(launch):
    window = launch((900, 520))
    run_at_full_speed(window.view, 1000)
    click(window.view.plots.keep_button)
    grid = open_grid(window.view)
    assert grid.viewport().height() >= 3 * grid.rowHeight(0)
    assert (cut_off(window), grid.horizontalScrollBar().maximum()) == ([], 0)
