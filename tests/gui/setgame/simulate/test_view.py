"""The wiring of Simulate. Its values are tested on the study and the plots."""

import numpy as np
import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QTabBar,
    QWidget,
)

from puzzlelab.common.work import result_of
from puzzlelab.gui.setgame.lesson.page import LessonPage
from puzzlelab.gui.widgets.theme import appearance
from puzzlelab.setgame import find_sets, parse_cards, simulate
from puzzlelab.setgame.simulation.replay import game_turns
from puzzlelab.setgame.study.plan import PLOTS
from support.fit import cut_off
from support.hands import choose, click, click_at, enter, point_at, press, settle, until
from support.set_figures import LAYOUTS_BY_SETS
from support.simulate_view import ask, cells, figures, run_at_full_speed, select, turn_on_everything
from support.systems import LEAST


@pytest.fixture
def view(window):
    enter(window.view.run_menu.seed, "9")
    return window.view


def test_the_first_screen_has_at_most_twelve_controls_besides_its_question_and_finding(window):
    kinds = (QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QTabBar)
    controls = {
        (isinstance(each, QAbstractButton) and each.group()) or each
        for each in window.findChildren(QWidget)
        if isinstance(each, kinds) and each.isVisible()
        if not window.view.question.isAncestorOf(each) and each != window.view.plots.finding_button
    }
    view = window.view
    assert {view.run_button, view.step_button, view.lesson_button, window.header.tabs} < controls
    assert len(controls) <= 12
    assert view.question.text() == "How often do 12 cards of the usual deck hold a set?"
    assert (len(view.cards.table.cards), view.study.plan.pace) == (12, "watch")


def test_a_run_reaches_the_headline_the_plot_and_the_numbers(view):
    run_at_full_speed(view)
    assert (figures(view), view.run_button.text()) == (["30:1", "15:1"], "Run again")
    assert "Fresh deal: 30:1. 1 layout in 31" in view.plots.headline.accessibleDescription()
    assert "30:1 in a fresh deal and 15:1 during a game" in view.plots.caption.text()
    assert view.status.text() == "1,000,000 deals and 40,000 games"
    assert view.run_menu.seed_now.text() == "This run's seed is 9."
    twelve = result_of(simulate("opening", 10**6, seed=9)).tallies[0]
    assert view.plots.figure.chart.curves[0].y[-1] == twelve.ratio
    assert not view.numbers.isVisible()
    click(view.numbers_fold)
    assert cells(view.numbers)[0][:4] == [
        "Fresh deal", "12", f"{twelve.sets:,}", f"{twelve.no_sets:,}",
    ]  # fmt: skip
    choose(view.step_button, "Start again")
    assert (cells(view.numbers), figures(view)) == ([], ["?", "?"])


def test_pausing_stepping_and_changing_pace_change_no_tally(view):
    click(view.run_button)
    assert view.run_button.text() == "Pause"
    until(lambda: view.study.run.done > 1)
    press(view, "Escape")
    assert (view.dealing.running, view.run_button.text()) == (False, "Run")
    done = view.study.run.done
    choose(view.step_button, "10 steps")
    assert view.study.run.done == done + 10
    click(view.run_button)
    choose(view.show_menu, "Game, random choice")
    view.run_menu.pace.choose("full")
    settle(view)
    assert view.study.results == (
        result_of(simulate("opening", 10**6, seed=9)),
        result_of(simulate("game", 40_000, seed=9)),
        result_of(simulate("game", 40_000, seed=9, pick="random")),
    )


def test_stepping_marks_a_set_and_then_leaves_the_other_nine_where_they_are(view):
    table = view.cards.table
    assert not table.marks
    boxes = table.grid.boxes
    press(view.step_button, "Return")
    settle(view)
    settle(view)
    assert table.grid.boxes == boxes
    assert (tuple(table.marks), figures(view)) == (find_sets(table.cards)[0], ["1:0", "1:0"])
    staying = {card: table.box_of(card) for card in table.cards if card not in table.marks}
    click(view.step_button)
    assert {card: table.box_of(card) for card in staying} == staying
    assert (len(staying), table.places.new) == (9, set(table.cards) - staying.keys())
    assert view.cards.caption.text().startswith("Game 1, turn 2: ")
    sizes = set()
    for _ in range(30):
        click(view.step_button)
        settle(view)
        sizes.add(table.size().toTuple())
    assert len(sizes) == 1


def test_watching_plays_a_real_game_turn_by_turn_until_it_is_paused(view):
    seen = [set(view.cards.table.cards)]
    view.turn_timer.timeout.connect(lambda: seen.append(set(view.cards.table.cards)))
    click(view.run_button)
    until(lambda: view.cards.table.marks)
    view.turn_timer.start(5)
    until(lambda: len(seen) > 6)
    click(view.run_button)
    assert seen == [set(turn.layout) for turn in game_turns(9, 0, "first")][: len(seen)]
    assert not view.turn_timer.isActive()


def test_the_marked_cards_are_each_set_in_turn(view):
    view.paste("3R=0 2R=S 1R=D 1G=D 1P=D")
    assert view.cards.caption.text() == "5 cards: 2 sets"
    for expected in find_sets(view.cards.table.cards):
        assert tuple(view.cards.table.marks) == expected
        click(view.cards.sets_button)
    assert [label.text() for label in view.cards.explanation.reasons] == [
        "all different", "all red", "all striped", "all different",
    ]  # fmt: skip
    view.paste("3R=0 2X=S")
    assert ("2X=S" in view.problem.text(), len(view.cards.table.cards)) == (True, 5)


def offered(view, submenu):
    view.show_menu.fill_submenus()
    return {action.text(): action for action in submenu.actions()}


def test_every_option_takes_effect_and_comes_back(view, launch):
    enter(view.run_menu.sizes, "9-11")
    enter(view.run_menu.trials, "2e3")
    choose(view.show_menu, "No set, then 3 more")
    choose(view.show_menu, "As chance of no set")
    ask(view, 15)
    offered(view, view.show_menu.sources)["No set, then 3 more"].trigger()
    offered(view, view.show_menu.tables)["9 cards"].trigger()
    choose(view.step_button, "Start again")
    for each in (view, launch().view):
        chart, plan = each.plots.figure.chart, each.study.plan
        assert (each.question.cards.value(), chart.title) == (
            15,
            "How often do 15 cards hold a set?",
        )
        assert (chart.y.title, chart.x.high, len(chart.curves)) == ("Chance of no set", 2000, 3)
        assert (plan.sizes, plan.variant.table, each.study.run.seed) == ((9, 10, 11, 12, 15), 9, 9)
        assert offered(each, each.show_menu.sources)["No set, then 3 more"].isChecked()


def test_another_size_is_not_looked_for_where_the_last_was_zoomed(view):
    press(view.plots.figure, "Plus")
    click(view.step_button)
    assert view.plots.figure.zoomed
    ask(view, 15)
    assert not view.plots.figure.zoomed


def test_the_keyboard_goes_through_the_question_and_on_to_the_plot(view):
    view.question.cards.setFocus()
    first_row = (view.run_button, view.run_menu, view.step_button, view.lesson_button)
    cards = (view.cards.table, view.cards.sets_button, view.layout_button, view.class_fold)
    plot = (view.plots.figure, view.plots.finding_button, view.plot_choice, view.show_menu)
    for expected in (view.question.deck, view.question.rule, *first_row, *cards, *plot):
        press(QApplication.focusWidget(), "Tab")
        assert expected.hasFocus()


def test_a_bad_option_is_named_beside_its_field_and_kept(view):
    view.run_menu.trials.setText("lots")
    click(view.run_button)
    assert (view.dealing.running, view.run_menu.trials.text()) == (False, "lots")
    assert view.run_menu.problem.text() == "The number of deals must be a whole number, not 'lots'."
    assert view.run_menu.problem.isVisible()
    view.run_menu.panel.hide()


def test_a_stored_hide_answers_hides_them_until_they_are_revealed(view, launch):
    view.settings.put("hide_answers", True)
    view = launch().view
    run_at_full_speed(view, 10_000)
    assert (view.cards.table.marks, view.cards.sets_button.text()) == ({}, "Reveal")
    assert [guide.label for guide in view.plots.figure.chart.guides] == ["rule book 33:1"]
    click(view.cards.sets_button)
    assert len(view.cards.table.marks) == 3
    choose(view.show_menu, "Hide answers")
    assert len(view.plots.figure.chart.guides) == 2


def test_a_bar_puts_a_layout_with_that_many_sets_on_the_table(view):
    run_at_full_speed(view, 10_000)
    select(view.plot_choice, "histogram")
    settle(view)
    figure = view.plots.figure
    assert [bars.outline for bars in figure.chart.bars] == [False, True]
    for sets in (0, 5, 14):
        click_at(figure.viewport(), point_at(figure, sets))
        settle(view)
        assert len(find_sets(view.cards.table.cards)) == sets
    press(figure, "Left")
    press(figure, "Return")
    settle(view)
    assert view.cards.caption.text() == "12 cards: 13 sets"
    click(view.numbers_fold)
    assert [row[3] for row in cells(view.numbers)] == [f"{n:,}" for n in LAYOUTS_BY_SETS[12]]


def test_an_exact_count_can_be_cancelled_and_started_again(view):
    select(view.plot_choice, "histogram")
    view.run_menu.trials.setText("100")
    view.run_menu.read()
    view.question.cards.setValue(15)
    until(lambda: view.study.layout_size == 15)
    click(view.plots.count_button)
    click(view.step_button)
    assert (view.plots.counting.running, view.plots.count_button.text()) == (False, "Count exactly")
    click(view.plots.count_button)
    assert view.plots.counting.running
    ask(view, 16)
    assert (view.plots.counting.running, view.plots.count_button.isVisible()) == (False, False)
    assert view.plots.count_note.text() == "Exact counts go up to 15 cards."


def test_show_me_why_pauses_the_run_and_opens_the_lesson(view, window):
    click(view.run_button)
    click(view.lesson_button)
    assert (window.findChild(LessonPage).isVisible(), view.dealing.running) == (True, False)


def test_a_layout_goes_to_another_view_and_comes_back(view, window):
    layout = view.cards.table.cards
    choose(view.layout_button, "Open in Explore")
    assert (window.key, parse_cards(window.view.as_text())) == ("set/explore", layout)
    window.view.handed_over.emit("set/simulate", layout[:9])
    choose(view.layout_button, "Copy as text")
    assert parse_cards(QApplication.clipboard().text()) == layout[:9]


def test_it_fits_the_least_window_with_every_plot_and_fold(launch):
    window = launch((1920, 1080))
    view = window.view
    turn_on_everything(view)
    run_at_full_speed(view, 100_000)
    ask(view, 10)
    click(view.plots.keep_button)
    ask(view, 9)
    window.resize(*LEAST)
    for key in PLOTS:
        select(view.plot_choice, key)
        for fold in (view.kept_fold, view.class_fold, view.numbers_fold, view.numbers_fold):
            click(fold)
            settle(view)
            settle(view)
            assert window.size().toTuple() == LEAST
            assert cut_off(window) == []
            assert not (view.numbers.isVisible() and view.numbers.horizontalScrollBar().maximum())


def test_the_exact_odds_and_the_claim_can_be_told_apart_on_a_small_screen(launch):
    view = launch((1024, 768)).view
    chart = view.plots.figure.chart
    apart = np.log(33 / 29.958) / np.log(chart.y.high / chart.y.low)
    assert apart * 0.75 * view.plots.figure.height() > 12


def tallest_ink(widget, part):
    """The most rows in one unbroken run that have anything but the background in them."""
    image = widget.grab(part).toImage().convertToFormat(QImage.Format.Format_Grayscale8)
    pixels = np.array(image.constBits()).reshape(image.height(), -1)[:, : image.width()]
    inked = "".join("#" if row else " " for row in (pixels != pixels[0, 0]).any(axis=1))
    return max(map(len, inked.split())) / image.devicePixelRatio()


@pytest.mark.parametrize("screen", [(1024, 768), (1920, 1080)])
def test_a_presentation_has_no_setup_and_figures_that_the_back_row_can_read(launch, screen):
    window = launch(screen)
    view = window.view
    run_at_full_speed(view)
    click(view.class_fold)
    try:
        appearance().set_stage(window.size())
        window.menuBar().hide()
        view.present(True)
        settle(view)
        settle(view)
        assert not any(
            part.isVisible() for part in (view.run_menu, view.class_fold, view.our_class)
        )
        assert cut_off(window) == []
        headline = view.plots.headline
        for half in (0, 1):
            part = QRect(half * headline.width() // 2, 0, headline.width() // 2, headline.height())
            assert tallest_ink(headline, part) >= screen[1] / 12
    finally:
        appearance().set_stage(None)
    view.present(False)
    assert view.run_menu.isVisible()
