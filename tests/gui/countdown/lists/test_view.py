import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QMessageBox, QScrollArea

from puzzlelab.countdown.puzzle import GAME_24, Puzzle
from puzzlelab.gui.countdown.lists.view import RoundsDialog
from puzzlelab.gui.packs.dialog import PackDialog
from puzzlelab.gui.widgets.column_preview import ColumnPreview
from support.fit import cut_off
from support.hands import click, press, settle, until
from support.workbooks import xlsx

CLUB = """Who;Tiles;Target
<b>Ann;100 25 8 3 5 6;792
Bo;25 50 x;952
Cy;25 50 75 100 3 6;952
Di;1 1 2 2 3 3;88
"""


@pytest.fixture
def opened(window, tmp_path):
    def opened(text):
        (tmp_path / "club.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        window.files.open(tmp_path / "club.csv")
        settle(window)
        return window.findChild(ColumnPreview) or window.findChild(RoundsDialog)

    return opened


def cells(dialog, role=Qt.ItemDataRole.DisplayRole):
    rows = dialog.table.rows
    shown = [at for at in range(rows.columnCount()) if not dialog.table.isColumnHidden(at)]
    return [
        [rows.index(line, column).data(role) for column in shown] for line in range(rows.rowCount())
    ]


def test_rounds_are_listed_and_their_answers_wait_to_be_asked_for(opened):
    dialog = opened(CLUB)
    assert dialog.summary.text() == "3 rounds. 1 row cannot be used."
    first, bad, famous, _ = cells(dialog)
    assert first[:3] + first[4:] == ["2", "100  25  8  3  5  6", "792", "<b>Ann"]
    assert bad == ["3", "'x' is not a whole number.", "", "", "Bo"]
    assert (first[3][0] in "12", famous[3]) == (True, "5  Very hard")
    assert cells(dialog, Qt.ItemDataRole.ToolTipRole)[0][4] == "<qt>&lt;b&gt;Ann</qt>"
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


def come_back(window):
    until(window.isActiveWindow)
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_L, Qt.KeyboardModifier.ControlModifier)


def test_a_list_is_played_as_a_match_and_its_played_rows_are_marked(opened, window):
    hands = "1 2 3 4 24\n3 3 8 8 24\n1 5 5 5 24\n4 7 8 8 24\n"
    dialog = opened(hands)
    press(dialog.table, "Down")
    press(dialog.table, "Return")
    settle(window)
    view = window.view
    assert (window.key, dialog.isVisible(), view.match.length) == ("countdown/play", False, 3)
    view.desk.editor.setPlainText("8 / (3 - 8 / 3)")
    view.go_on()
    view.go_on()
    settle(window)
    assert view.match.attempt.round.puzzle == Puzzle((1, 5, 5, 5), 24, GAME_24)
    come_back(window)
    assert [line[4] for line in cells(dialog)] == ["", "10 points", "", ""]
    press(dialog.table, "Return")
    settle(window)
    view.give_up()
    assert (view.match.score, view.match.length) == ((10, 20), 3)
    assert [line[4] for line in cells(opened(hands))] == ["", "10 points", "0 points", ""]


def test_the_rules_can_be_changed_and_go_with_a_round_to_solve(opened, window):
    dialog = opened("3 3 8 8 24\n1 5 5 5 24\n")
    click(dialog.reveal)
    assert "away" not in cells(dialog)[0][4]
    click(dialog.rules)
    click(dialog.rules.controls.operations.buttons["+-"])
    dialog.rules.panel.close()
    settle(window)
    assert (dialog.rules.text(), cells(dialog)[0][4][:6]) == ("+ − only; every tile", "2 away")
    click(dialog.solve_button)
    settle(window)
    assert (window.key, dialog.table.currentIndex().row()) == ("countdown/solve", 1)
    assert window.view.as_text() == "8 + 8 + 3 + 3"


def test_a_list_opens_under_the_rules_that_it_states(opened):
    dialog = opened("tiles,target,use_all,fractions,operations\n2 5 7 9,43,false,false,'+-*\n")
    assert (dialog.rules.text(), dialog.rounds.puzzle(0).rules.operations) == ("+ − × only", "+-*")


def test_a_list_is_printed_whole(opened, window):
    dialog = opened(CLUB)
    press(dialog.table, "Down")
    click(dialog.print_button)
    settle(window)
    playlist = window.findChild(PackDialog).forms["countdown"].picker.source.playlist
    assert [each.target for each in playlist.puzzles] == [792, 952, 88]


def test_a_column_of_answers_is_marked(opened, window):
    dialog = opened(
        'Who,Tiles,Target,Working\nAnn,100 8 5 3,792,"100x8=800\n800-5=795"\nBo,3 4,12,12'
    )
    assert cells(dialog)[0][4:] == ["Ann"]
    press(dialog.marking, "End")
    assert [line[3:] for line in cells(dialog)] == [
        [
            "7",
            "Ann",
            "100x8=800; 800-5=795",
            "Near multiple",
            "That makes 795, which is 3 from 792.",
        ],
        ["0", "Bo", "12", "", "That is only a number, with no working."],
    ]
    dialog.resize(900, 520)
    assert cut_off(dialog) == []


def test_the_preview_chooses_the_answers_to_mark(opened, window):
    preview = opened("25 50 75 100 3 6,952,950,(100+6)*3*3\n")
    preview.role_boxes[3].setCurrentText("Answers to mark")
    click(preview.accept_button)
    settle(window)
    assert (
        cells(window.findChild(RoundsDialog))[0][-1] == "3 is used too often: it can be used once."
    )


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


def test_a_second_table_keeps_the_rows_before_it(opened):
    dialog = opened("1 2 3\n" * 600 + "Target Tiles\n3 1 2")
    assert "second table" in dialog.problem.text()
    assert dialog.rounds.answered == dialog.table.rows.rowCount() == 600


def listed(window):
    settle(window)
    return [line[1:3] for line in cells(window.findChild(RoundsDialog))]


def test_an_unclear_file_is_listed_as_its_preview_is_told(opened, window):
    preview = opened("25 50 75 100 3 6,952,950,(100+6)*9\n")
    assert window.findChild(RoundsDialog) is None
    assert "(100+6)*9" not in [label.text() for label in preview.findChildren(QLabel)]
    assert preview.results.text() == "25 50 75 100 3 6 = 952"
    preview.role_boxes[2].setCurrentText("Target")
    assert preview.results.text() == "Choose the columns of the tiles, and one target."
    preview.role_boxes[1].setCurrentText("Other")
    click(preview.accept_button)
    assert listed(window) == [["25  50  75  100  3  6", "950"]]


def test_the_preview_takes_one_target_for_every_round(opened, window):
    preview = opened("3 3 8 8\n1 5 5 5\n")
    assert preview.results.text() == "3 3 8 8 = 24\n1 5 5 5 = 24"
    field = preview.findChild(QLineEdit)
    QTest.keyClicks(field, "x")
    assert preview.results.text() == "The target must be a whole number, not '24x'."
    field.selectAll()
    QTest.keyClicks(field, "10")
    press(field, "Return")
    assert listed(window) == [["3  3  8  8", "10"], ["1  5  5  5", "10"]]


def test_a_workbook_s_sheet_is_chosen_and_cancelling_opens_nothing(opened, window):
    data = xlsx(March=[["3 4 = 12"]], April=[["5 6 = 30"]])
    press(opened(data), "Escape")
    settle(window)
    assert window.findChild(RoundsDialog) is None
    preview = opened(data)
    press(preview.sheet_box, "Down")
    click(preview.accept_button)
    assert listed(window) == [["5  6", "30"]]


def test_columns_that_may_give_the_answer_away_are_hidden_with_the_answers(opened):
    dialog = opened("Date,Tiles,Target,Hint,Ann\n01/03/2024,3 4,12,times,3 x 4\n")
    assert cells(dialog)[0][4:] == ["01/03/2024"]
    assert "times" not in dialog.table.clipboard_data().text()
    click(dialog.reveal)
    assert cells(dialog)[0][6:] == ["01/03/2024", "times", "3 x 4"]


def test_working_with_no_heading_is_on_screen_under_one_name_and_can_be_marked(opened, window):
    window.resize(1260, 700)
    preview = opened(
        '1,25,50,3,6,2,8,156,50*3+6\n2,75,10,6,3,1,8,753,"75 x 10 = 750, 750 + 3 = 754"\n'
        "3,100,4,7,2,9,5,428,(100+7)*4\n4,50,25,9,4,4,2,461,50*9+4+4+2\n"
    )
    last = preview.role_boxes[-1]
    assert last.visibleRegion().boundingRect() == last.rect()
    assert (last.accessibleName(), last.accessibleDescription()[:15]) == (
        "Column I",
        "(answer hidden)",
    )
    click(preview.accept_button)
    settle(window)
    dialog = window.findChild(RoundsDialog)
    assert dialog.notes.text() == "Hidden, so as to give no answer away: Column I."
    press(dialog.marking, "End")
    click(dialog.reveal)
    assert dialog.marking.currentText() == "Column I"
    assert cells(dialog)[0][-1] == "That makes 156 exactly."
    assert dialog.table.horizontalHeader().length() <= dialog.table.viewport().width()


def test_a_class_list_with_names_and_answers_fits_the_least_window_in_french(opened, window):
    window.resize(900, 520)
    window.change_language("fr")
    preview = opened(
        '1,Ann,25,50,3,6,2,8,156,50*3+6\n2,Maximilien,75,10,6,3,1,8,753,"75 x 10 = 750, 750 + 3"\n'
        "3,Zoé,100,4,7,2,9,5,428,(100+7)*4\n4,Bo,50,25,9,4,4,2,461,50*9+4+4+2\n"
    )
    preview.role_boxes[-1].setCurrentText("Réponses à corriger")
    settle(window)
    assert preview.findChild(QScrollArea).horizontalScrollBar().maximum() == 0
    click(preview.accept_button)
    settle(window)
    dialog = window.findChild(RoundsDialog)
    for _ in ("hidden", "shown"):
        assert cells(dialog)[0][-1] == "Cela fait 156\u00a0: le compte est bon."
        assert dialog.table.horizontalHeader().length() <= dialog.table.viewport().width()
        click(dialog.reveal)
