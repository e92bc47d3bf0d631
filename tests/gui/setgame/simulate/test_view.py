import math

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from puzzlelab.common.work import result_of
from puzzlelab.gui.setgame.simulate.plot_panel import PLOTS
from puzzlelab.setgame import find_sets, parse_cards, simulate
from puzzlelab.setgame.simulation.experiments import Game, Opening
from support.hands import choose, click, click_at, enter, press, settle, until
from support.set_figures import LAYOUTS_BY_SETS


@pytest.fixture
def view(window):
    view = window.view
    click(view.options.fold)
    enter(view.options.seed, "9")
    return view


def run_at_full_speed(view, trials):
    enter(view.options.trials, str(trials))
    click(view.options.pace.buttons["full"])
    click(view.run_button)
    settle(view)


def cells(table):
    return [
        [table.item(r, c).text() for c in range(table.columnCount())]
        for r in range(table.rowCount())
    ]


def test_it_opens_ready_to_compare_a_fresh_deal_with_a_game(window):
    view = window.view
    assert (view.options.ticked, view.options.pace.currentData()) == ([Opening(), Game()], "watch")
    assert len(view.inspector.table.cards) == 12
    assert [guide.label for guide in view.plots.figure.chart.guides] == [
        "exact 29.96:1",
        "booklet 33:1",
    ]
    click(view.plots.sizes.buttons[15])
    assert len(view.inspector.table.cards) == 15
    assert [guide.label for guide in view.plots.figure.chart.guides] == [
        "exact 2,741:1",
        "booklet 2,500:1",
    ]


def test_pausing_stepping_and_changing_pace_change_no_tally(view):
    click(view.run_button)
    until(lambda: view.lab.done > 1)
    click(view.run_button)
    assert (view.running.running, view.run_button.text()) == (False, "Run")
    click(view.step_buttons[10])
    click(view.run_button)
    for key in ("after_no_set", "game_random"):
        click(view.options.boxes[key])
    click(view.options.pace.buttons["full"])
    settle(view)
    expected = [
        result_of(simulate("opening", 10**6, seed=9)),
        result_of(simulate("game", 40_000, seed=9)),
        result_of(simulate("after-no-set", 10**6, seed=9)),
        result_of(simulate("game", 40_000, seed=9, pick="random")),
    ]
    rows = [
        [str(t.size), f"{t.sets:,}", f"{t.no_sets:,}"]
        for result in expected
        for t in result.tallies
    ]
    assert [row[1:4] for row in cells(view.plots.table)] == rows
    assert view.run_button.text() == "Run again"
    click(view.reset_button)
    assert {row[4] for row in cells(view.plots.table)} == {"no data"}


def test_a_step_is_one_deal_and_one_turn(view):
    for steps in (1, 10):
        click(view.step_buttons[steps])
    opening, game = view.lab.results([Opening(), Game()])
    assert (opening.trials, sum(tally.layouts for tally in game.tallies)) == (11, 11)
    assert view.inspector.caption.text().startswith("Deal 11: ")
    press(view.source, "Down")
    assert view.inspector.caption.text().startswith("Game 1, turn 11: ")


def test_the_marked_cards_are_each_set_in_turn(view):
    view.paste("3R=0 2R=S 1R=D 1G=D 1P=D")
    for expected in view.inspector.sets:
        assert tuple(view.inspector.table.marks) == expected
        click(view.inspector.next)
    assert [label.text() for label in view.inspector.explanation.reasons] == [
        "all different", "all red", "all striped", "all different",
    ]  # fmt: skip


def test_the_plot_has_a_readout_and_can_be_read_as_a_chance(view):
    run_at_full_speed(view, 100_000)
    figure, ratio = view.plots.figure, view.lab.result(Opening()).tally(12).ratio
    QTest.mouseMove(figure.viewport(), figure.point_at(1000).toPoint())
    assert figure.accessibleDescription().startswith("After 1,000 trials; Fresh deal: ")
    assert figure.chart.curves[0].y[-1] == ratio
    click(view.plots.as_chance)
    assert figure.chart.curves[0].y[-1] == pytest.approx(1 / (1 + ratio))


@pytest.mark.parametrize("sizes", ["3", "21"])
def test_zero_infinite_and_missing_ratios_break_no_plot(view, sizes):
    enter(view.options.sizes, sizes)
    click(view.options.boxes["after_no_set"])
    run_at_full_speed(view, 30)
    for control in (
        view.plots.sizes.buttons[int(sizes)],
        view.plots.as_chance,
        *view.plots.choice.buttons.values(),
    ):
        click(control)
        settle(view)
        y = view.plots.figure.chart.y
        assert 0 <= y.low < y.high < math.inf
        assert not view.grab().isNull()


def test_a_bad_option_is_named_beside_its_field_and_kept(view):
    enter(view.options.trials, "lots")
    click(view.run_button)
    assert (view.running.running, view.options.trials.text()) == (False, "lots")
    assert view.options.problem.text() == "The number of trials must be a whole number, not 'lots'."


def test_answers_stay_hidden_until_revealed(view):
    click(view.plots.hide_answers)
    run_at_full_speed(view, 1000)
    view.paste("3R=0 2R=S 1R=D")
    assert (view.inspector.table.marks, view.inspector.caption.text()) == (
        {},
        "3 cards: is there a set?",
    )
    click(view.inspector.reveal_button)
    assert len(view.inspector.table.marks) == 3
    for key in PLOTS:
        click(view.plots.choice.buttons[key])
        settle(view)
        chart = view.plots.figure.chart
        assert all(guide.claim for guide in chart.guides)
        assert not any(bars.outline for bars in chart.bars)
        assert view.plots.reading.text().endswith("?")


def test_a_class_that_is_guessing_sees_a_deal_before_it_is_tallied(view):
    click(view.plots.hide_answers)
    click(view.step_buttons[1])
    assert (view.lab.done, view.inspector.caption.text()) == (1, "Deal 2: is there a set?")


def test_fewer_trials_give_the_same_run_cut_short(window):
    view = window.view
    click(view.options.fold)
    run_at_full_speed(view, 5000)
    seed = view.lab.seed
    enter(view.options.trials, "1000")
    settle(view)
    assert (
        view.lab.result(Opening()).tallies
        == result_of(simulate("opening", 1000, seed=seed)).tallies
    )


def test_a_rare_size_is_shown_for_what_it_is(view):
    run_at_full_speed(view, 100_000)
    click(view.plots.sizes.buttons[18])
    chart = view.plots.figure.chart
    assert (len(chart.curves), chart.notice) == (1, "Every layout so far has held a set")
    press(view.source, "Down")
    assert len(view.inspector.table.cards) == 18


def test_every_size_at_once_neither_widens_the_window_nor_cuts_a_figure(view, window):
    enter(view.options.sizes, "3-21")
    run_at_full_speed(view, 100_000)
    table = view.plots.table
    assert window.width() == 1264
    for index, texts in enumerate(zip(*cells(table), strict=True)):
        assert (
            table.columnWidth(index) >= max(map(table.fontMetrics().horizontalAdvance, texts)) + 12
        )


def test_a_bar_puts_a_layout_with_that_many_sets_on_the_table(view):
    run_at_full_speed(view, 10_000)
    click(view.plots.choice.buttons["histogram"])
    settle(view)
    assert [row[3] for row in cells(view.plots.table)] == [f"{n:,}" for n in LAYOUTS_BY_SETS[12]]
    figure = view.plots.figure
    for sets in (0, 5, 14):
        click_at(figure.viewport(), figure.point_at(sets))
        settle(view)
        assert len(find_sets(view.inspector.table.cards)) == sets
    press(figure, "Left")
    press(figure, "Return")
    settle(view)
    assert len(view.inspector.sets) == 13


def test_an_exact_count_can_be_cancelled_and_started_again(view):
    click(view.plots.choice.buttons["histogram"])
    view.plots.cards.setValue(15)
    click(view.plots.count_button)
    settle(view)
    assert (15 in view.plots.exact, view.plots.count_button.text()) == (False, "Count exactly")
    click(view.plots.count_button)
    assert view.plots.counting.running


def test_a_layout_moves_through_all_three_views(window):
    layout = window.view.inspector.table.cards
    for name in ("Play", "Explore", "Simulate"):
        (menu,) = (
            each for each in window.view.findChildren(QPushButton) if each.text() == "Layout"
        )
        choose(menu, f"Open in {name}")
        assert window.key == f"set/{name.lower()}"
        window.menus.actions["Copy"].trigger()
        assert parse_cards(QApplication.clipboard().text()) == layout
