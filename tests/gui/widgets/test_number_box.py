import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QLineEdit

from puzzlelab.gui.widgets.controls import number_box
from puzzlelab.gui.widgets.layouts import column, holder
from support.hands import enter, press


@pytest.fixture
def box(qtbot):
    box = number_box("Seconds", 5, 30, 60)
    window = holder(column(box, QLineEdit()))
    qtbot.addWidget(window)
    with qtbot.waitActive(window):
        window.show()
    box.setFocus()
    yield box  # noqa: PT022 (the window must outlive the test)


def notes(box):
    return [label.text() for label in box.window().findChildren(QLabel) if label.isVisible()]


@pytest.mark.parametrize("leave", ["Return", "Tab"])
@pytest.mark.parametrize(
    ("typed", "note"),
    [
        ("90", "Seconds must be from 5 to 60, not 90."),
        ("2", "Seconds must be from 5 to 60, not 2."),
        ("-7", "Seconds must be from 5 to 60, not -7."),
        ("1,5", "Seconds must be a whole number, not '1,5'."),
    ],
)
def test_what_will_not_do_stays_as_typed_and_is_explained(box, typed, note, leave):
    box.selectAll()
    QTest.keyClicks(box, typed)
    press(box, leave)
    assert (box.text(), box.value(), notes(box)) == (typed, 30, [note])
    box.setFocus()
    enter(box, "45")
    assert (box.text(), box.value(), notes(box)) == ("45", 45, [])


def test_a_number_on_its_way_is_not_scolded(box):
    box.selectAll()
    QTest.keyClicks(box, "1")
    assert notes(box) == []
    QTest.keyClicks(box, "2\r")
    assert box.value() == 12


def test_an_arrow_or_a_new_value_ends_the_refusal(box):
    enter(box, "90")
    press(box, "Up")
    assert (box.text(), notes(box)) == ("31", [])
    enter(box, "90")
    box.setValue(31)
    assert (box.text(), notes(box)) == ("31", [])
