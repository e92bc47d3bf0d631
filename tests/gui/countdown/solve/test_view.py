"""The wiring of Solve. Its values are tested on the model, in tests/countdown/solving."""

import json

import pytest
from PySide6.QtCore import QLocale, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QWidget,
)

from puzzlelab.common import figures
from puzzlelab.common.wording import use_localisation
from puzzlelab.countdown import check
from puzzlelab.countdown.puzzle import GAME_24, TELEVISION, Puzzle
from puzzlelab.countdown.solving.branches import BranchKind
from puzzlelab.countdown.solving.filters import SortColumn
from puzzlelab.countdown.solving.methods import CHAINS, SolveQuestion
from puzzlelab.gui.countdown.solve.target_map import shade_colour
from puzzlelab.gui.help import TechniquesPage
from puzzlelab.gui.shell.language import localisation_of
from puzzlelab.gui.widgets.theme import appearance
from support.hands import choose, click, click_at, enter, hover, paste, press, settle, until
from support.systems import LEAST

ROUND = "100 25 8 3 5 6 = 792"
HUTTON = "1 3 7 10 25 50 765"
MANY = "1 2 3 5 7 9 25 50 75 100 947"
FRUITLESS = "2 3 5 7 9 11 25 50 75 100 987654319"
CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def view(launch, tmp_path):
    (tmp_path / "settings.ini").write_text('[General]\nview=\\"countdown/solve\\"\n')
    view = launch().view
    settle(view)
    return view


def cells(view, column=SortColumn.SOLUTION):
    rows = view.results.list.rows
    return [rows.index(row, rows.columns.index(column)).data() for row in range(rows.rowCount())]


def solved(view, puzzle):
    view.paste(puzzle)
    settle(view)


def type_and_enter(view, text):
    for character in text:
        QTest.keyClicks(view.window().focusWidget(), character)
    press(view.window().focusWidget(), "Return")
    settle(view)


def export(window, kind, path):
    """Save through the file dialog of the entry that has this file type."""
    (entry,) = (each for each in window.view.exports() if kind in (c.title for c in each.choices))
    window.exporter.choose_file(entry)
    (dialog,) = (each for each in window.findChildren(QFileDialog) if each.isVisible())
    types = dialog.findChild(QComboBox, "fileTypeCombo")
    types.setCurrentIndex(types.findText(kind, Qt.MatchFlag.MatchStartsWith))
    types.activated.emit(types.currentIndex())
    types.textActivated.emit(types.currentText())
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    settle(window)
    return path


def click_line(view, place):
    solutions = view.results.map
    click_at(solutions, solutions.drawing.line(place).center())
    settle(view)


def test_the_easiest_solution_is_on_show_with_its_technique_and_idea(view):
    assert view.results.status.text().startswith("2 solutions in 2 families.")
    assert view.results.chance.text() == "Contestants almost never get such a round."
    solved(view, "75 6 5 2 = 447")
    assert not view.results.chance.isVisible()
    answer = view.answer
    assert (answer.banner.accessibleDescription(), answer.technique.text()) == (
        "75 × 6 − 5 + 2",
        "Near multiple",
    )
    assert (answer.standing.text(), answer.idea.text()[:12]) == (
        f"The easiest of {len(cells(view))}" if cells(view)[1:] else "The only solution",
        "75\xa0×\xa06 is 45",
    )
    assert (view.results.map.isVisible(), view.results.progress.isVisible()) == (True, False)
    assert not view.map.grid.isVisible()


def test_one_round_after_another_can_be_typed_straight_through(view):
    for line in ("100 4 9 1 6 5 812", "3 3 8 8 = 24", "1, 2, 3, 4, 5, 6, 7 99", "75 1,250 2 1325"):
        type_and_enter(view, line)
        numbers = [int(word.replace(",", "")) for word in line.replace("=", "").split()]
        assert [*view.model.question.tiles, view.model.question.target] == numbers
        assert view.input.texts == list(map(str, numbers))


def test_a_click_on_a_tile_replaces_its_number(view):
    view.input.target.setFocus()
    QTest.mouseClick(view.window().windowHandle(), Qt.MouseButton.LeftButton, pos=centre(view, 4))
    type_and_enter(view, "75")
    assert view.model.question.tiles == (25, 50, 75, 100, 75, 6)


def centre(view, place):
    field = view.input.fields[place]
    return field.mapTo(view.window(), field.rect().center())


def test_a_puzzle_pasted_into_any_field_is_solved(view):
    for place, target in ((0, 982), (3, 983), (-1, 984)):
        field = view.input.field(place)
        field.setFocus()
        field.end(False)
        QApplication.clipboard().setText(f"R06: [8, 7, 2, 10]\r\n10\t6 = {target}\r\n")
        press(field, "V", CONTROL)
        settle(view)
        assert view.model.results.search.puzzle == Puzzle((8, 7, 2, 10, 10, 6), target)


def test_a_number_as_any_locale_writes_it_is_one_tile_and_one_target(view):
    languages = QLocale.matchingLocales(
        QLocale.Language.AnyLanguage, QLocale.Script.AnyScript, QLocale.Country.AnyCountry
    )
    for locale in {locale.toString(123_456): locale for locale in languages}.values():
        use_localisation(localisation_of(locale))
        for field, number in ((view.input.fields[0], 123_456), (view.input.target, 12_500)):
            field.selectAll()
            paste(field, figures.integer(number))
        view.model.ask()
        assert view.model.entry.texts == ["123456", "50", "75", "100", "3", "6", "12500"]


def test_a_bad_tile_is_named_beside_its_field_and_kept(view):
    field = view.input.fields[2]
    enter(field, "<i>")
    assert "'<i>'" in view.problem.text()
    assert (field.text(), field.property("invalid"), len(cells(view))) == ("<i>", True, 2)
    assert view.results.aside.text().startswith("Press Enter to solve.")
    view.paste("1,250")
    assert "one number" in view.problem.text()


def test_tiles_are_added_and_removed(view):
    click(view.input.add_button)
    type_and_enter(view, "7")
    assert view.model.question.tiles == (25, 50, 75, 100, 3, 6, 7)
    click(view.input.remove_button)
    assert view.input.texts == ["25", "50", "75", "100", "3", "6", "952"]


def test_undo_and_redo_work_from_a_tile(view):
    type_and_enter(view, HUTTON)
    press(view.first, "Z", CONTROL)
    settle(view)
    assert (view.input.texts[-1], view.answer.showing.expression.value) == ("952", 952)
    view.window().menus.actions["Redo"].trigger()
    settle(view)
    assert (view.input.texts[-1], len(cells(view))) == ("765", 12)


def test_the_selection_stays_put_while_rows_arrive_and_when_they_are_sorted(view):
    table = view.results.list
    view.paste(MANY)
    until(lambda: table.rows.rowCount() > 10)
    click_at(table.viewport(), table.visualRect(table.rows.index(5, 1)).toRectF().center())
    picked = view.answer.showing.text
    until(lambda: table.rows.rowCount() > 2000)
    press(view.window().focusWidget(), "Escape")
    assert view.results.status.text().endswith("incomplete: stopped early.")
    assert view.results.aside.text() == "Ranking them, easiest first…"
    for key in ("", "5", "1"):
        QTest.keyClicks(table, key)
        settle(view)
        assert view.answer.showing.text == table.currentIndex().siblingAtColumn(1).data() == picked
        assert table.isVisible()
        assert (
            0 <= table.currentIndex().row() - table.rowAt(0) <= table.verticalScrollBar().pageStep()
        )


def test_a_picked_row_keeps_its_height_on_the_screen(view):
    solved(view, "100 75 50 25 2 4 7 = 300")
    table, bar = view.results.list, view.results.list.verticalScrollBar()
    click(view.results.switch.buttons["list"])
    bar.setValue(middle := bar.maximum() // 3)
    table.selectRow(middle + 3)
    press(table, "1")
    settle(view)
    assert (table.currentIndex().row() - bar.value(), bar.value() > middle) == (3, True)


def test_a_new_search_never_shows_rows_of_the_last(view):
    view.paste(MANY)
    until(lambda: view.results.list.rows.rowCount() > 2000)
    press(view.results.list, "5")
    counts = []
    view.results.changed.connect(lambda: counts.append(view.results.list.rows.rowCount()))
    solved(view, "2 2 4")
    assert (max(counts), sorted(cells(view))) == (2, ["2 + 2", "2 × 2"])


def test_a_stopped_search_keeps_its_provisional_nearest_value(view):
    view.options.controls.fractions.setChecked(True)
    view.paste(FRUITLESS)
    until(lambda: view.model.results is not None and view.model.results.search.nearest)
    assert view.results.progress.isVisible()
    click(view.solve_button)
    settle(view)
    assert "provisional" in view.results.status.text()
    assert view.solve_button.text() == "Solve"


def test_a_header_sorts_and_filters_narrow_the_list_and_its_export(view, tmp_path):
    solved(view, ROUND)
    results, header = view.results, view.results.list.horizontalHeader()
    click(results.switch.buttons["list"])
    for _ in range(2):
        at = QPoint(header.sectionViewportPosition(3) + 30, 8)
        QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=at)
    assert cells(view, SortColumn.TILES) == sorted(cells(view, SortColumn.TILES), reverse=True)
    everything = cells(view)
    click(results.filter_button)
    form = results.filter_button.form
    for chip in (form.operators["/"], form.operators["/"], form.tiles[1]):
        click(chip)
    assert cells(view) == [text for text in everything if "÷" not in text and "25" in text]
    form.technique.setCurrentIndex(form.technique.findData("near-multiple"))
    assert set(cells(view, SortColumn.TECHNIQUE)) == {"Near multiple"}
    enter(form.through, "11")
    results.filter_button.panel.close()
    settle(view)
    passed = len(cells(view))
    saved = json.loads(export(view.window(), "Solutions as JSON", tmp_path / "s.json").read_text())
    assert (len(saved["solutions"]), saved["goes_through"]) == (passed, 11)
    click(results.show_all)
    assert cells(view) == everything


def test_a_family_of_the_map_opens_and_narrows_the_list(view, tmp_path):
    view.window().resize(1264, 760)
    solved(view, ROUND)
    solutions = view.results.map
    click_line(view, 0)
    twigs = [line.text for line in solutions.lines if line.kind is BranchKind.SOLUTION]
    assert (twigs, view.results.aside.text()) == (cells(view), f"{len(twigs)} in this family.")
    click_line(view, 2)
    assert view.answer.showing.text == twigs[1]
    press(solutions, "Down")
    assert view.answer.showing.text == twigs[2]
    picture = export(view.window(), "Map of solutions as SVG", tmp_path / "map.svg").read_text()
    assert all(text in picture for text in ("792", "800 − 8", "Near multiple", *twigs))
    saved = json.loads(
        export(view.window(), "All families as JSON", tmp_path / "f.json").read_text()
    )
    assert len(saved["families"][0]["solutions"]) == len(twigs)
    press(solutions, "End")
    press(solutions, "Up")
    press(solutions, "Return")
    assert view.model.wanted.family not in (None, 0)


def test_the_map_unfolds_and_pages_through_families_that_do_not_fit(view):
    solved(view, "100 75 50 25 2 4 7 9 = 9473")
    solutions = view.results.map
    folded = solutions.lines
    click_line(view, len(folded) - 1)
    top = solutions.lines[0]
    click_line(view, len(solutions.lines) - 1)
    assert solutions.lines[0].text.endswith(" likelier families")
    click_line(view, 0)
    assert solutions.lines[0] == top
    press(solutions, "End")
    settle(view)
    assert solutions.lines[-1].text == "Show fewer"
    press(solutions, "Return")
    settle(view)
    assert solutions.lines == folded


def test_a_few_exports_give_every_format_by_file_type_or_by_suffix(view, tmp_path):
    solved(view, ROUND)
    click(view.map.fold)
    settle(view)
    assert [each.label for each in view.exports()] == [
        *("Picture of the solution…", "Solutions…", "Map of solutions…", "Target map…")
    ]
    openings = {"png": b"\x89PNG", "svg": b"<?xml", "json": b"{", "csv": b""}
    choices = [choice for each in view.exports() for choice in each.choices]
    for number, choice in enumerate(choices):
        export(view.window(), choice.title, tmp_path / str(number))
        content = (tmp_path / f"{number}.{choice.suffix}").read_bytes()
        assert content.startswith(openings[choice.suffix])
        assert content == b"".join(choice.content())
    assert len(choices) == 14
    typed = export(view.window(), "All families as CSV", tmp_path / "typed.JSON")
    assert json.loads(typed.read_text())["families"]


def test_copy_gives_the_round_with_its_solution_and_the_picture(view):
    solved(view, "100 8 7 3 = 759")
    clipboard, answer = QApplication.clipboard(), view.answer
    text = [
        *("100 8 7 3 → 759", "(100 + 8) × 7 + 3 = 759"),
        "100 × 7 is 59 short, and 59 is 8 × 7 + 3. So add 8 to the 100 first: 108 × 7 + 3.",
        *("100 + 8 = 108", "108 × 7 = 756", "756 + 3 = 759"),
    ]
    choose(answer.copy_button, "Text")
    assert (clipboard.text().splitlines(), clipboard.image().isNull()) == (text, True)
    choose(answer.copy_button, "Picture")
    picture = clipboard.image()
    assert (clipboard.text(), picture.isNull()) == ("", False)
    answer.play_button.setFocus()
    view.window().menus.actions["Copy"].trigger()
    assert (clipboard.text().splitlines(), clipboard.image()) == (text, picture)
    view.receive(Puzzle((3, 3, 8, 8), 24, GAME_24))
    settle(view)
    view.copy()
    assert clipboard.text().startswith("3 3 8 8 → 24 (Every tile, fractions allowed)\n")


def test_the_rules_open_with_the_focus_on_the_operations_in_force(view):
    click(view.options)
    assert view.options.panel.focusWidget().text() == "+ − × ÷"
    view.options.panel.hide()


def test_find_mine(view):
    solved(view, ROUND)
    enter(view.results.mine, "8 x (100 + 5 - 6)")
    settle(view)
    assert view.results.verdict.text().endswith("Split multiplication, in the family 99 × 8.")
    assert (view.answer.standing.text(), view.as_text()) == ("Your method", "(100 - 6 + 5) * 8")
    enter(view.results.mine, "7 x 100")
    settle(view)
    assert view.results.verdict.text() == "There is no tile 7."
    assert view.answer.standing.text().startswith("Rank ")


def test_the_solution_on_show_ticks_its_tiles_plays_copies_and_is_taught(view, tmp_path):
    solved(view, "75 9 6 5 2 6 = 450")
    assert [field.ticked for field in view.input.shown] == [True, False, True, False, False, False]
    solved(view, "100 8 7 3 = 759")
    answer, seen = view.answer, []
    appearance().motion = False
    for _ in range(4):
        click(answer.forward)
        seen.append((answer.caption.text(), answer.scene.grab().toImage()))
    appearance().motion = True
    assert [text for text, _ in seen] == ["100 + 8 = 108", "108 × 7 = 756", "756 + 3 = 759", ""]
    assert seen[0][1] != seen[1][1] != seen[2][1]
    click(answer.play_button)
    assert (answer.play_button.text(), answer.scene.step) == ("Pause", 1)
    press(answer.play_button, "Escape")
    assert (answer.play_button.text(), answer.scene.playing) == ("Play", False)
    choose(answer.copy_button, "Expression")
    assert QApplication.clipboard().text() == "(100 + 8) * 7 + 3"
    assert (
        "700 + 56 + 3 = 759" in export(view.window(), "Idea as SVG", tmp_path / "i.svg").read_text()
    )
    click(answer.technique)
    page = view.window().findChild(TechniquesPage)
    assert (page.isVisible(), page.list.currentItem().text()) == (True, "Split multiplication")


def test_rules_and_methods_solve_again_and_come_back(view, launch):
    solved(view, "3 3 8 8 24")
    click(view.options)
    for box in (view.options.controls.use_all, view.options.controls.fractions):
        click(box)
    settle(view)
    assert (cells(view), view.options.brief.isVisible(), view.options.brief.text()) == (
        ["8 ÷ (3 − 8 ÷ 3)"],
        True,
        "Rules: Every tile, fractions allowed",
    )
    click(view.options.methods[CHAINS])
    view.options.panel.close()
    solved(view, "2 3 -> -1")
    assert (cells(view, SortColumn.CHAIN), view.answer.form.currentData()) == (["2−3"], "tree")
    assert (view.map.isVisible(), view.results.mine.isVisible()) == (False, False)
    QTest.keyClicks(view.first, "7 ")
    assert launch().view.model.question == view.model.question


def test_a_document_holds_the_question_and_loading_it_can_be_undone(view):
    saved = SolveQuestion((3, 3, 8, 8), 24, GAME_24).saved()
    view.load(saved)
    settle(view)
    assert (view.saved(), view.as_text()) == (saved, "8 / (3 - 8 / 3)")
    view.load(SolveQuestion(tuple(range(1, 11)), 24, GAME_24).saved())
    assert (view.results.searching.running, view.results.status.text()) == (False, "Press Solve.")
    view.clear()
    assert view.input.texts[-1] == "952"
    for _ in range(2):
        view.undo()
    assert view.saved() == saved


def test_draws_and_what_other_views_hand_over(view):
    choose(view.draw_button, "24 game")
    settle(view)
    asked = view.model.question
    assert (len(asked.tiles), asked.target, asked.rules) == (4, 24, GAME_24)
    choose(view.draw_button, "4 large")
    settle(view)
    asked = view.model.question
    assert (sum(tile > 10 for tile in asked.tiles), asked.rules) == (4, TELEVISION)
    assert check(view.as_text(), asked.tiles, asked.target).legal
    view.receive((1, 2, 3))
    view.receive(7)
    settle(view)
    assert view.as_text() == "3 * 2 + 1"


def test_the_target_map_follows_the_puzzle_and_solves_what_is_chosen(view):
    grid = view.map.grid
    click(view.map.fold)
    view.input.fields[5].selectAll()
    QTest.keyClicks(view.input.fields[5], "7")
    settle(view)
    assert grid.reach.found.tiles == (25, 50, 75, 100, 3, 7)
    hover(grid, grid.cell(175).center())
    assert view.map.summary.text().startswith("175 needs 2 tiles.")
    picture = grid.grab().toImage()
    for target, tiles in ((100, 1), (125, 2), (225, 2), (128, 3)):
        drawn = picture.pixelColor(grid.cell(target).center().toPoint())
        assert drawn.name() == shade_colour(tiles - 1, 6).name()
    click_at(grid, grid.cell(175).center())
    for key in ("Down", "Right"):
        press(grid, key)
    settle(view)
    assert (view.input.target.text(), view.answer.showing.expression.value) == ("276", 276)
    view.receive(Puzzle((3, 3, 8, 8), 24, GAME_24))
    view.map.shading.setCurrentIndex(view.map.shading.findData("solutions"))
    settle(view)
    assert view.map.fold.text() == "Every target from 1 to 99"
    assert view.map.summary.text().startswith("24 has 1 solution.")
    enter(view.map.range, "1 to 150")
    settle(view)
    assert len(grid.reach.shades) == 150


@pytest.mark.parametrize(
    "puzzle", [ROUND, "1000 2000 300 400 50 61 7 3 = 987654321", "1 1 1 1 1 1 1 1 100 100 = 9473"]
)
def test_nothing_is_cut_off_in_the_smallest_window(view, puzzle):
    window, table = view.window(), view.results.list
    window.resize(*LEAST)
    solved(view, puzzle)
    click(view.results.switch.buttons["list"])
    for _ in range(2):
        click(view.map.fold)
        settle(view)
        assert (window.width(), window.height()) == LEAST
        assert view.visibleRegion().boundingRect() == view.rect()
        for each in view.findChildren(QWidget):
            if each.isVisible() and isinstance(each, QAbstractButton | QLineEdit):
                assert each.visibleRegion().boundingRect() == each.rect()
                assert each.width() >= each.minimumSizeHint().width()
        assert table.horizontalHeader().length() <= table.viewport().width()
        assert table.rowHeight(0) >= table.sizeHintForRow(0)


@pytest.mark.parametrize("unfolded", [False, True])
def test_the_least_window_keeps_the_solution_and_its_controls_in_sight(window, unfolded):
    def place(widget):
        return widget.rect().translated(widget.mapToGlobal(QPoint()))

    window.resize(900, 520)
    view = window.open("countdown/solve")
    view.paste(ROUND)
    view.map.fold.setChecked(unfolded)
    settle(view)
    answer, filters = view.answer, view.results.filter_button
    for control in (answer.play_button, answer.back, answer.forward, answer.form):
        assert control.isVisible()
        assert place(answer).contains(place(control))
        assert not place(answer.scene).intersects(place(control))
    click(filters)
    assert place(window).contains(place(filters.panel))
    assert not place(answer).intersects(place(filters.panel))
    filters.panel.close()


def test_a_drawn_games_rules_are_on_show_and_go_with_its_number_of_tiles(view):
    choose(view.draw_button, "Starter")
    settle(view)
    solved(view, "9 6 3 2 18")
    assert (view.options.brief.text(), view.as_text()) == ("Rules: + − only", "9 + 6 + 3")
    choose(view.draw_button, "24 game")
    settle(view)
    QTest.keyClicks(view.first, "100")
    for key in " 25 8 3 5 6 792\r":
        QTest.keyClicks(view.focusWidget(), key)
    settle(view)
    assert view.model.question == SolveQuestion((100, 25, 8, 3, 5, 6), 792)
    assert not view.options.brief.isVisible()
    view.undo()
    assert view.options.brief.text() == "Rules: Every tile, fractions allowed"
