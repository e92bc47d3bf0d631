"""The sentence at the top of Simulate, worked as a user would."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from puzzlelab.gui.widgets.theme import em
from support.hands import click, enter, export, press, settle
from support.simulate_view import ask, figures, labels, select
from support.systems import LEAST


@pytest.fixture
def view(window):
    enter(window.view.run_menu.seed, "9")
    enter(window.view.run_menu.trials, "100000")
    return window.view


def test_the_number_is_stepped_typed_or_dragged_and_all_follows(view):
    stepper, table = view.question.stepper, view.cards.table
    boxes = table.grid.boxes
    click(stepper.fewer)
    settle(view)
    assert (figures(view)[0], table.grid.boxes) == ("11:1", boxes[:11])
    for _ in range(2):
        press(stepper.box, "Down")
    settle(view)
    assert (figures(view), len(table.cards)) == (["2.4:1", "1.1:1"], 9)
    assert view.plots.previous_button.text() == "Keep “11 cards”"
    enter(stepper.box, "99")
    assert (view.study.layout_size, "21" in stepper.box.complaint) == (9, True)
    enter(stepper.box, "6")
    middle = stepper.digits.rect().center()
    QTest.mousePress(stepper.digits, Qt.MouseButton.LeftButton, pos=middle)
    QTest.mouseMove(stepper.digits, middle + QPoint(em(1.2) * 4 + 2, 0))
    QTest.mouseRelease(stepper.digits, Qt.MouseButton.LeftButton, pos=middle)
    settle(view)
    assert (view.plots.figure.chart.title, len(table.cards)) == (
        "How often do 9 and 10 cards hold a set?",
        10,
    )


def test_the_end_of_a_run_leaves_a_number_that_is_half_typed(view):
    box = view.question.cards
    click(view.question.stepper.fewer)
    box.selectAll()
    QTest.keyClicks(box, "1")
    settle(view)
    QTest.keyClicks(box, "4")
    press(box, "Return")
    settle(view)
    assert view.study.layout_size == 14


def test_the_previous_answer_is_kept_or_let_go_and_a_slide_names_them_all(view, window, tmp_path):
    ask(view, 9)
    ask(view, 10)
    click(view.plots.previous_button)
    ask(view, 11)
    assert labels(view)[::2] == ["9 cards, fresh", "10 cards, fresh", "11 cards, fresh"]
    slide = export(window, "Plot as SVG", tmp_path / "p.svg").read_text("utf-8")
    assert "How often do 9, 10 and 11 cards hold a set?" in slide
    click(view.plots.forget_button)
    assert labels(view)[::2] == ["9 cards, fresh", "11 cards, fresh"]
    ask(view, 13)
    click(view.plots.keep_button)
    assert view.kept.runs.item(1).text() == "13 cards"
    click(view.kept_fold)
    view.kept.runs.item(0).setCheckState(Qt.CheckState.Unchecked)
    select(view.question.rule, "superset")
    assert not view.study.comparisons.runs[0].is_named


def test_the_finding_is_not_claimed_of_another_rule(view):
    assert view.plots.finding_button.isVisible()
    select(view.question.rule, "superset")
    assert not view.plots.finding_button.isVisible()


def test_the_finding_is_one_click_from_its_plot_and_two_from_the_whole_result(launch):
    view = launch(LEAST).view
    settle(view)
    assert view.plots.finding_button.text().endswith("claimed 2,500:1, really about 90:1 ›")
    click(view.plots.finding_button)
    settle(view)
    assert view.question.cards.value() == 15
    assert "In a game, once stuck" in labels(view)
    click(view.plots.finding_button)
    settle(view)
    settle(view)
    figure = view.plots.figure
    notes = figure.words.notes
    assert [note.text for note in notes] == [bar.labels[0] for bar in figure.chart.lying_bars]
    assert (len(notes), max(note.box.right() for note in notes) < figure.width()) == (11, True)
