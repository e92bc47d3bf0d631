from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from puzzlelab.common.work import result_of
from puzzlelab.countdown import check, solve
from puzzlelab.countdown.expression import pretty
from puzzlelab.gui.countdown.tree import lay_out
from support.countdown_figures import CHAINS
from support.hands import choose, click, click_at, enter, paste, press, settle, until

MANY = "1 2 3 5 7 9 25 50 75 100 947"
FRUITLESS = "2 3 5 7 9 11 25 50 75 100 987654319"


@pytest.fixture
def view(window):
    view = window.open("countdown/solve")
    click(view.options.rules_fold)
    click(view.options.options_fold)
    settle(view)
    return view


def column(view, index):
    rows = view.list.rows
    return [rows.index(row, index).data() for row in range(rows.rowCount())]


def solved(view, puzzle):
    paste(view.input.fields[0], puzzle)
    press(view.input.target, "Return")
    settle(view)


def type_through(window, text):
    for character in text:
        QTest.keyClicks(window.focusWidget(), character)


def test_it_opens_on_a_solved_round(view):
    assert column(view, 0)[0] == "75 × 6 ÷ 50 × (100 + 3) + 25"
    assert view.status.text() == "2 solutions."


@pytest.mark.parametrize(
    ("typed", "texts"),
    [
        ("1 3 7 10 25 50 765", "1 3 7 10 25 50 765"),
        ("1, 3, 7, 10, 25, 50 -> 765", "1 3 7 10 25 50 765"),
        ("1 2 3 4 5 6 7 8 = 999", "1 2 3 4 5 6 7 8 999"),
        ("1, 2, 3, 4, 5, 6, 7, 8 999 ", "1 2 3 4 5 6 7 8 999"),
        ("12 1 2 = 4", "12 1 2 4"),
        ("12 1 2=4", "12 1 2 4"),
        ("12 1 2 -> 4", "12 1 2 4"),
        ("12,1,2=4", "12 1 2 4"),
        ("12,1,2,4", "12 1 2 4"),
    ],
)
def test_a_puzzle_can_be_typed_straight_through(window, view, typed, texts):
    view.first.setFocus()
    type_through(window, typed)
    press(window.focusWidget(), "Return")
    settle(view)
    assert view.input.texts == texts.split()
    assert view.search.puzzle.target == int(texts.split()[-1])


@pytest.mark.parametrize("place", [0, 3, -1])
def test_a_puzzle_can_be_pasted_into_any_field(view, place):
    field = [*view.input.shown, view.input.target][place]
    field.deselect()
    paste(field, "[8, 7, 2, 10]\r\n10\t6 = 982\r\n")
    assert view.input.texts == ["8", "7", "2", "10", "10", "6", "982"]


def test_old_answers_are_marked_as_such_once_the_puzzle_is_edited(window, view):
    view.first.setFocus()
    type_through(window, "7")
    assert view.status.text().startswith("Press Enter to solve. Below: 25 50 75 100 3 6 → 952.")


def test_long_figures_are_not_cut_short(view):
    solved(view, "1000 2000 3000 400 500 = 98765432")
    tip = view.list.rows.index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
    assert tip == pretty(str(view.detail.expression))
    assert (
        view.list.columnWidth(1)
        > view.list.fontMetrics().horizontalAdvance(column(view, 1)[0]) + 12
    )
    assert len({field.font().pointSizeF() for field in view.input.shown}) == 1


def test_the_target_takes_digit_grouping(view):
    view.input.target.selectAll()
    paste(view.input.target, "23,850")
    press(view.input.target, "Return")
    settle(view)
    assert view.search.puzzle.target == 23_850


@pytest.mark.parametrize(
    ("text", "cause"), [("2.5", "'2.5'"), ("<i>", "'<i>'"), ("-4", "-4"), ("1,000", "ambiguous")]
)
def test_a_bad_tile_is_named_beside_its_field_and_kept(view, text, cause):
    field = view.input.fields[2]
    enter(field, text)
    assert cause in view.problem.text()
    assert (field.text(), field.property("invalid"), len(column(view, 0))) == (text, True, 2)


def test_the_nearest_solutions_say_how_far_off_they_are(view):
    solved(view, "1 3 7 10 25 50 831")
    assert view.status.text() == "Not exactly possible. The nearest is 1 away: 10 solutions."
    assert (set(column(view, 1)), view.list.isColumnHidden(1)) == ({"830", "832"}, False)


def test_the_selection_stays_put_while_rows_arrive_and_when_they_are_sorted(window, view):
    view.paste(MANY)
    until(lambda: view.list.rows.rowCount() > 10)
    click_at(
        view.list.viewport(), view.list.visualRect(view.list.rows.index(5, 0)).toRectF().center()
    )
    selected = view.detail.expression
    until(lambda: view.list.rows.rowCount() > 30_000)
    press(window.focusWidget(), "Escape")
    assert view.status.text().endswith("Incomplete: stopped.")
    for _ in range(2):
        press(view.list, "4")
        settle(view)
        assert view.detail.expression == selected
        assert view.list.currentIndex().siblingAtColumn(0).data() == pretty(str(selected))
        assert (
            view.list.viewport().rect().intersects(view.list.visualRect(view.list.currentIndex()))
        )


def test_a_new_search_never_shows_rows_of_the_last(view):
    view.paste(MANY)
    until(lambda: view.list.rows.rowCount() > 20_000)
    press(view.list, "4")
    counts = []
    view.list.rearranged.connect(lambda: counts.append(view.list.rows.rowCount()))
    view.paste("2 2 4")
    assert column(view, 0) == []
    settle(view)
    assert (max(counts), sorted(column(view, 0))) == (2, ["2 + 2", "2 × 2"])


def test_a_stopped_search_keeps_its_provisional_nearest_value(view):
    click(view.options.fractions)
    view.paste(FRUITLESS)
    until(lambda: view.search and view.search.nearest)
    click(view.solve_button)
    assert "provisional" in view.status.text()
    assert view.solve_button.text() == "Solve"


def test_a_header_sorts_and_chips_filter(view):
    solved(view, "1 3 7 10 25 50 765")
    header = view.list.horizontalHeader()
    for _ in range(2):
        QTest.mouseClick(
            header.viewport(),
            Qt.MouseButton.LeftButton,
            pos=QPoint(header.sectionViewportPosition(3) + 30, 8),
        )
    largest = [int(text.replace(",", "")) for text in column(view, 3)]
    assert largest == sorted(largest, reverse=True)
    everything = column(view, 0)
    for chip in (view.filters.operators["/"], view.filters.operators["/"], view.filters.tiles[3]):
        click(chip)
    assert column(view, 0) == [text for text in everything if "÷" not in text and "10" in text]
    assert view.status.text() == f"12 solutions. {len(column(view, 0))} pass the filter."


def test_the_selected_solution_lights_its_tiles_steps_through_and_copies(view):
    solved(view, "1 3 7 10 25 50 765")
    assert [field.text() for field in view.input.shown if field.property("unused")] == ["3", "7"]
    whole = view.detail.tree.grab().toImage()
    for _ in range(3):
        click(view.detail.forward)
    assert view.detail.steps.currentItem().text() == "25 − 10 = 15"
    assert view.detail.tree.grab().toImage() != whole
    for form, text in (
        ("Expression", "(50 + 1) * (25 - 10)"),
        ("Steps", "50 + 1 = 51\n25 − 10 = 15\n51 × 15 = 765"),
    ):
        choose(view.detail.copy_button, form)
        assert QApplication.clipboard().text() == text


def test_no_two_numbers_of_a_tree_overlap(qapp):
    for solution in result_of(solve([2, 3, 5, 7, 9, 25, 50, 100], 9473)).solutions:
        nodes = lay_out(solution)
        assert not any(a.box.intersects(b.box) for a, b in combinations(nodes, 2))
        assert [node.value for node in nodes if node.parts] == [
            step.result for step in solution.steps()
        ]


def test_rules_and_options_solve_again(view):
    solved(view, "3 3 8 8 24")
    for box in (view.options.use_all, view.options.fractions):
        click(box)
    settle(view)
    assert column(view, 0) == ["8 ÷ (3 − 8 ÷ 3)"]
    click(view.options.default_button)
    solved(view, "100 10 5 105")
    click(view.options.padded)
    settle(view)
    assert column(view, 0) == ["100 + 5", "100 − 5 + 10"]
    click(view.options.game_24_button)
    settle(view)
    puzzle = view.search.puzzle
    assert (len(puzzle.tiles), puzzle.target, vars(puzzle.rules)) == (
        4,
        24,
        {"use_all": True, "fractions": True},
    )


def test_chains_show_their_try_numbers(view):
    tiles, target, matches = CHAINS[0]
    click(view.options.chains)
    solved(view, f"{tiles} -> {target}")
    assert column(view, 0) == [pretty(text) for text, _ in matches]
    assert column(view, 1) == [f"{number:,}" for _, number in matches]
    assert view.status.text() == "5 solutions among 77,760 combinations."
    view.paste(MANY)
    assert (view.list.notice[:16], view.searching.running) == ("This takes about", False)
    click(view.solve_button)
    assert view.searching.running


@pytest.mark.parametrize("large", [0, 4])
def test_a_television_draw(view, large):
    choose(view.draw_button, f"{large} large")
    settle(view)
    puzzle = view.search.puzzle
    assert sum(tile > 10 for tile in puzzle.tiles) == large
    assert check(str(view.detail.expression), puzzle.tiles, puzzle.target).legal


def test_the_map_follows_the_tiles_and_solves_what_is_chosen(view):
    grid = view.map.grid
    view.input.fields[5].selectAll()
    QTest.keyClicks(view.input.fields[5], "7")
    settle(view)
    assert grid.found.tiles == (25, 50, 75, 100, 3, 7)
    QTest.mouseMove(grid, grid.cell(175).center().toPoint())
    assert view.map.summary.text().endswith("175 needs 2 tiles.")
    click_at(grid, grid.cell(175).center())
    for key in ("Down", "Right"):
        press(grid, key)
    settle(view)
    assert (view.input.target.text(), view.detail.expression.value) == ("276", 276)
    enter(view.map.range, "1 to 5000")
    settle(view)
    assert len(grid.found.tiles_needed) == 5000
