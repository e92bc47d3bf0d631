from dataclasses import replace

import pytest
from PySide6.QtWidgets import QLabel

from puzzlelab.common.errors import InputError
from puzzlelab.gui.widgets.column_preview import ColumnPreview
from puzzlelab.storage.tables import text_sheet
from support.fit import cut_off
from support.hands import press

SHEETS = [
    replace(text_sheet("<b>Ann,7,secret\nBo,9"), name="March"),
    replace(text_sheet("5," * 30), name="April"),
]


def read(sheet, roles):
    if not roles:
        raise InputError("Choose a column.")
    return [" ".join(f"{roles[at]} {row.cells[at]}" for at in roles) for row in sheet.head]


@pytest.fixture
def preview(window):
    window.resize(900, 520)
    dialog = ColumnPreview(
        window,
        "club.xlsx",
        SHEETS,
        {"name": "Name", "age": "Age"},
        lambda sheet: {0: "name"} if sheet.name == "March" else {29: "age"},
        read,
        shown=lambda sheet, place, text: text.replace("secret", "…"),
    )
    dialog.open()
    return dialog


def test_roles_are_chosen_from_the_keyboard_and_show_their_effect(preview):
    answers = []
    preview.accepted.connect(lambda: answers.append((preview.sheet.name, preview.roles)))
    first, second, _ = preview.role_boxes
    assert preview.results.text() == "name <b>Ann\nname Bo"
    assert (second.accessibleName(), second.accessibleDescription()) == ("Column B", "7; 9")
    press(first, "Up")
    press(first, "Return")
    assert (preview.results.text(), answers) == ("Choose a column.", [])
    press(first, "Tab")
    press(preview.focusWidget(), "End")
    assert preview.results.text() == "age 7\nage 9"
    press(second, "Return")
    assert answers == [("March", {1: "age"})]


# Windows says so when Qt's own timers for 30 combo boxes start at once.
@pytest.mark.qt_log_ignore("Failed to create a precise timer", extend=True)
def test_another_sheet_has_its_own_suggestion_and_fits(preview):
    assert "secret" not in [label.text() for label in preview.findChildren(QLabel)]
    press(preview.sheet_box, "Down")
    assert (preview.roles, preview.results.text()) == ({29: "age"}, "age 5")
    assert (preview.width() <= 900, preview.height() <= 520, cut_off(preview)) == (True, True, [])
