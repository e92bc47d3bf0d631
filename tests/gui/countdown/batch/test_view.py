import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from puzzlelab.countdown.puzzle import GAME_24, Puzzle
from puzzlelab.gui.countdown.batch.view import RoundsDialog, open_rounds
from support.fit import cut_off
from support.hands import click, press, settle, until

CLUB = """Who;Tiles;Target
<b>Ann;100 25 8 3 5 6;792
Bo;25 50 x;952
Cy;25 50 75 100 3 6;952
Di;1 1 2 2 3 3;88
"""


@pytest.fixture
def opened(window, tmp_path):
    def opened(text):
        (tmp_path / "club.csv").write_text(text)
        dialog = open_rounds(window, tmp_path / "club.csv")
        settle(window)
        return dialog

    return opened


def cells(dialog, role=Qt.ItemDataRole.DisplayRole):
    rows = dialog.table.rows
    return [
        [rows.index(line, column).data(role) for column in range(rows.columnCount())]
        for line in range(rows.rowCount())
    ]


def test_rounds_are_listed_and_their_answers_wait_to_be_asked_for(opened):
    dialog = opened(CLUB)
    assert dialog.summary.text() == "3 rounds. 1 row cannot be used."
    first, bad, famous, _ = cells(dialog)
    assert first[:3] + first[4:] == ["2", "100  25  8  3  5  6", "792", "", "", "<b>Ann"]
    assert bad == ["3", "'x' is not a whole number.", "", "", "", "", "Bo"]
    assert (first[3][0] in "12", famous[3]) == (True, "5  Very hard")
    assert cells(dialog, Qt.ItemDataRole.ToolTipRole)[0][6] == "<qt>&lt;b&gt;Ann</qt>"
    click(dialog.reveal)
    first, _, _, miss = cells(dialog)
    assert first[4:6] == ["100 × 8 − 5 − 3", "Near multiple"]
    assert (miss[4][:8], miss[4][-5:]) == ("7 away: ", " = 81")
    QTest.keyClick(dialog.table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert "\t792\t" in QApplication.clipboard().text()
    assert cut_off(dialog) == []


def test_the_list_can_be_narrowed_to_a_level_or_to_its_faults(opened):
    dialog = opened(CLUB)
    levels = {line[0]: line[3] for line in cells(dialog) if line[3]}
    for level in range(1, 6):
        dialog.showing.setCurrentIndex(level)
        wanted = [row for row, text in levels.items() if text.startswith(str(level))]
        assert [line[0] for line in cells(dialog)] == wanted
    press(dialog.showing, "End")
    assert [line[0] for line in cells(dialog)] == ["3"]
    assert (dialog.play_button.isEnabled(), dialog.status.text()[:3]) == (False, "'x'")


def test_a_round_is_played_and_the_list_comes_back_at_the_next(opened, window):
    dialog = opened("3 3 8 8 24\n1 5 5 5 24\n")
    press(dialog.table, "Return")
    settle(window)
    assert (window.key, dialog.isVisible()) == ("countdown/play", False)
    assert window.view.match.attempt.round.puzzle == Puzzle((3, 3, 8, 8), 24, GAME_24)
    until(window.isActiveWindow)
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_L, Qt.KeyboardModifier.ControlModifier)
    click(dialog.reveal)
    assert "away" not in cells(dialog)[1][4]
    click(dialog.fractions)
    settle(window)
    assert "away" in cells(dialog)[1][4]
    handed = []
    dialog.handed_over.connect(lambda _, puzzle: handed.append(puzzle))
    click(dialog.solve_button)
    assert (window.key, handed[0].tiles, handed[0].rules.fractions) == (
        "countdown/solve", (1, 5, 5, 5), False,
    )  # fmt: skip


def test_only_a_file_that_can_be_read_replaces_the_list(opened, window):
    first = opened(CLUB)
    opened("Dear Ann")
    assert "'club.csv' holds no rounds" in window.findChild(QMessageBox).text()
    assert window.findChildren(RoundsDialog) == [first]
    second = opened("Club night\n1 2 3\n")
    assert window.findChildren(RoundsDialog) == [second]
    assert second.notes.text() == "Row 1 was taken for a title."
    press(second.table, "Escape")
    assert "&List of rounds" not in [action.text() for action in window.menuBar().actions()]


def test_a_file_that_breaks_off_keeps_the_rows_before_the_break(opened, monkeypatch):
    monkeypatch.setattr("puzzlelab.storage.sheets.MOST_ROWS", 600)
    dialog = opened("1 2 3\n" * 700)
    assert "too large" in dialog.problem.text()
    assert dialog.rounds.answered == dialog.table.rows.rowCount() >= 600
