import re

import pytest
from pypdf import PdfReader
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QFileDialog, QLabel, QMessageBox

from puzzlelab.common.roster import Group
from puzzlelab.common.work import result_of
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.countdown.rounds.game import preset
from puzzlelab.countdown.rounds.source import Playlist
from puzzlelab.gui.packs.dialog import PackDialog
from puzzlelab.gui.packs.roster_editor import NamesDialog
from support.fit import cut_off
from support.hands import click, enter, press, settle, until
from support.systems import not_on_windows


@pytest.fixture(autouse=True)
def no_real_printer(monkeypatch, tmp_path):
    monkeypatch.setenv("CUPS_SERVER", str(tmp_path / "no-printer"))


def open_pack(window, game):
    window.open(f"{game}/play")
    window.menus.actions["Class pack…"].trigger()
    dialog = window.findChild(PackDialog)
    settle(dialog)
    return dialog


@pytest.fixture
def dialog(window):
    dialog = open_pack(window, "set")
    enter(dialog.roster.rows[0].pupils, "2")
    dialog.form.seed.setText("100")
    return dialog


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "packs").mkdir()
    return tmp_path / "packs"


def save(dialog, path):
    click(dialog.save_button)
    name_file(dialog, path)


def name_file(dialog, path):
    (chooser,) = (each for each in dialog.findChildren(QFileDialog) if each.isVisible())
    chooser.fileSelected.emit(str(path))
    chooser.close()


def answer(dialog, text):
    (box,) = (each for each in dialog.findChildren(QMessageBox) if each.isVisible())
    next(each for each in box.buttons() if each.text() == text).click()


def outcome(dialog):
    until(lambda: not dialog.printer.busy)
    return dialog.status.text()


def test_save_writes_two_files_and_asks_before_it_replaces_a_key(dialog, folder):
    sheets, key = folder / "7b.pdf", folder / "7b-key.pdf"
    key.write_text("mine")
    save(dialog, sheets)
    answer(dialog, "Cancel")
    assert (dialog.printer.busy, sheets.exists()) == (False, False)
    save(dialog, sheets)
    answer(dialog, "Choose another name…")
    name_file(dialog, sheets)
    assert outcome(dialog).startswith("The sheets and the key need a file each")
    assert key.read_text() == "mine"
    save(dialog, sheets)
    answer(dialog, "Replace")
    assert outcome(dialog) == "Saved 7b.pdf and 7b-key.pdf."
    assert [len(PdfReader(path).pages) for path in (sheets, key)] == [2, 1]
    save(dialog, folder / "gone" / "a.pdf")
    assert outcome(dialog).endswith("a.pdf: No such file or directory.")


@pytest.mark.parametrize(("sharing", "doing"), [("different", "Making"), ("same", "Laying out")])
def test_a_large_pack_can_be_cancelled(dialog, folder, sharing, doing):
    enter(dialog.roster.rows[0].pupils, "200")
    dialog.form.sharing.choose(sharing)
    save(dialog, folder / "a.pdf")
    until(lambda: dialog.status.text().startswith(doing))
    assert (dialog.progress.isVisible(), dialog.close_button.text()) == (True, "Cancel")
    press(dialog, "Escape")
    settle(dialog)
    assert (outcome(dialog), dialog.isVisible()) == ("Cancelled. Nothing was saved.", True)
    assert list(folder.iterdir()) == []


own_print_dialog = not_on_windows("its print dialog is the system's own, which a test cannot work")


@pytest.fixture
def printer(dialog, folder):
    """Stands in for a two-sided printer that makes its own copies. Its paper is a PDF."""

    class Printer(QPrinter):
        sides = QPrinter.DuplexMode.DuplexLongSide

        def outputFileName(self):
            return ""

        def supportsMultipleCopies(self):
            return True

        def setDuplex(self, sides):
            self.sides = sides

    printer = Printer()
    printer.setOutputFileName(str(folder / "paper.pdf"))
    dialog._destinations._printer = printer
    return printer


def sheet_numbers(path):
    return [
        int(re.search(r"Sheet\s(\d)", page.extract_text())[1]) for page in PdfReader(path).pages
    ]


@own_print_dialog
def test_each_job_starts_one_sided(dialog, printer):
    for _ in range(2):
        click(dialog.print_button)
        assert printer.sides == QPrinter.DuplexMode.DuplexNone
        printer.sides = QPrinter.DuplexMode.DuplexLongSide
        print_dialog(dialog).done(True)
        assert outcome(dialog) == "Sent 2 pages to the printer."


@own_print_dialog
@pytest.mark.parametrize(
    ("order", "sheets"), [("FirstPageFirst", [1, 2]), ("LastPageFirst", [2, 1])]
)
def test_a_printer_gets_each_page_once_in_the_chosen_order(dialog, printer, folder, order, sheets):
    click(dialog.print_button)
    printer.setPageOrder(QPrinter.PageOrder[order])
    printer.setCopyCount(3)
    print_dialog(dialog).done(True)
    assert outcome(dialog) == "Sent 2 pages to the printer."
    assert sheet_numbers(folder / "paper.pdf") == sheets


@own_print_dialog
@pytest.mark.parametrize(
    ("order", "collate", "sheets"),
    [
        ("FirstPageFirst", True, [1, 2, 1, 2]),
        ("FirstPageFirst", False, [1, 1, 2, 2]),
        ("LastPageFirst", True, [2, 1, 2, 1]),
    ],
)
def test_print_to_file_has_the_copies_and_the_order(dialog, folder, order, collate, sheets):
    click(dialog.print_button)
    printer = print_dialog(dialog).printer()
    printer.setOutputFileName(str(folder / "out.pdf"))
    printer.setCopyCount(2)
    printer.setCollateCopies(collate)
    printer.setPageOrder(QPrinter.PageOrder[order])
    print_dialog(dialog).done(True)
    assert outcome(dialog) == "Saved out.pdf."
    assert sheet_numbers(folder / "out.pdf") == sheets


@own_print_dialog
def test_a_range_of_pages_holds_for_one_job(dialog, printer, folder):
    enter(dialog.roster.rows[0].pupils, "4")
    click(dialog.print_button)
    printer.setFromTo(3, 4)
    printer.setPageOrder(QPrinter.PageOrder.LastPageFirst)
    print_dialog(dialog).done(True)
    assert outcome(dialog) == "Sent 2 pages to the printer."
    assert sheet_numbers(folder / "paper.pdf") == [4, 3]
    click(dialog.key_button)
    assert print_dialog(dialog).maxPage() == 1
    print_dialog(dialog).done(True)
    assert outcome(dialog) == "Sent 1 page to the printer."


def print_dialog(dialog):
    return next(each for each in dialog.findChildren(QPrintDialog) if each.isVisible())


@own_print_dialog
def test_the_key_is_printed_apart(dialog, folder):
    click(dialog.key_button)
    chooser = dialog.findChild(QPrintDialog)
    chooser.printer().setOutputFileName(str(folder / "key.pdf"))
    chooser.done(True)
    assert outcome(dialog) == "Saved key.pdf."
    assert PdfReader(folder / "key.pdf").pages[0].extract_text().split()[:2] == ["Set:", "key"]


def test_it_says_so_where_the_system_cannot_print_without_a_printer(dialog, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(QPrinter, "outputFormat", lambda _: QPrinter.OutputFormat.PdfFormat)
        patch.setattr("sys.platform", "win32")
        click(dialog.key_button)
    assert dialog.status.text() == "There is no printer. Add one, or save the pack."


def test_too_many_pupils_make_no_pack(dialog):
    enter(dialog.roster.rows[0].pupils, "900")
    assert dialog.status.text() == "Pupils must be from 1 to 200, not 900."
    assert not dialog.save_button.isEnabled()
    assert [each.text() for each in dialog.findChildren(QLabel)].count(dialog.status.text()) == 1
    enter(dialog.roster.rows[0].pupils, "90")
    assert dialog.status.text() == "90 pages, one for each pupil, and a separate key."
    dialog.game.choose("countdown")
    assert dialog.pages.pack.roster.pupils == 90


def test_a_printed_seed_gives_that_puzzle_in_play(window, dialog):
    dialog.form.sets.setValue(4)
    printed = result_of(dialog.pages.pack.draw())[1].puzzles[0]
    dialog.close()
    play = window.view
    play.setup.mode.choose("puzzle")
    play.setup.sets.setValue(4)
    enter(play.setup.seed, str(printed.seed))
    settle(play)
    assert (printed.seed, play.game.table.layout) == (103, printed.layout)


def test_it_starts_from_the_level_in_play_where_its_seeds_give_the_same_rounds(window):
    play = window.open("countdown/play")
    play.setup.picker.level.setCurrentText("Level 3: Medium")
    window.menus.actions["Class pack…"].trigger()
    dialog = window.findChild(PackDialog)
    dialog.form.seed.setText("100")
    printed = result_of(dialog.pages.pack.draw(1))[0].puzzles[1]
    assert dialog.form.picker.level.currentText() == "Level 3: Medium"
    dialog.close()
    enter(play.setup.seed, str(printed.seed))
    settle(play)
    assert (printed.seed, play.as_text()) == (101, str(printed.puzzle))


def test_choices_come_back_and_fit_the_least_window(launch):
    dialog = open_pack(launch(size=(900, 520)), "countdown")
    form = dialog.form
    enter(dialog.roster.rows[0].pupils, "3")
    enter(form.per_page, "2")
    form.picker.menu.chosen.emit(preset(24))
    form.picker.level.setCurrentIndex(form.picker.level.findText("Level 1: Very easy"))
    dialog.paper.choose("letter")
    click(dialog.fold)
    click(dialog.shuffle_button)
    settle(dialog)
    click(dialog.preview.back)
    settle(dialog)
    assert dialog.preview.caption.text() == "Sheet 3 of 3, and its key"
    pack = dialog.pages.pack
    for game in dialog.forms:
        dialog.game.choose(game)
        settle(dialog)
        assert (cut_off(dialog), dialog.pages.paper) == ([], "letter")
        assert (dialog.width() <= 900, dialog.height() <= 520) == (True, True)
    dialog.close()
    again = open_pack(launch(), "countdown").pages
    assert (again.pack, again.paper) == (pack, "letter")


def names_dialog(dialog, place):
    click(dialog.roster.rows[place].names_button)
    return next(each for each in dialog.findChildren(NamesDialog) if each.isVisible())


def test_names_typed_into_a_second_group_move_there(window):
    dialog = open_pack(window, "countdown")
    names = names_dialog(dialog, 0)
    names.text.setPlainText("Ann\nBo\nCy\nDi\nSam\nSam")
    click(names.done_button)
    click(dialog.roster.add_button)
    names = names_dialog(dialog, 1)
    names.text.setPlainText("Bo\nDi\nSam")
    assert names.status.text().startswith("3 names. 3 move here from other groups.")
    click(names.done_button)
    assert dialog.status.text().startswith("6 pages")


def test_a_mixed_class_serves_both_games_and_has_the_same_key_after_a_restart(launch, folder):
    dialog = open_pack(launch(size=(900, 520)), "countdown")
    enter(dialog.roster.rows[0].pupils, "4")
    enter(dialog.form.per_page, "1")
    click(dialog.roster.add_button)
    assert not dialog.form.picker.level.isVisible()
    dialog.roster.rows[1].level.setCurrentText("Level 5: Very hard")
    names = names_dialog(dialog, 1)
    names.text.setPlainText("Name\nAnn\nBo\nCy")
    assert names.status.text() == "3 names."
    click(names.done_button)
    enter(dialog.roster.rows[1].pupils, "2")
    assert dialog.status.text() == "The number of names is 3, but the number of pupils is 2."
    enter(dialog.roster.rows[1].pupils, "4")
    assert dialog.pages.pack.roster.groups == (Group(2, 2), Group(4, 5, ("Ann", "Bo", "Cy")))
    save(dialog, folder / "a.pdf")
    assert outcome(dialog) == "Saved a.pdf and a-key.pdf."
    dialog.game.choose("set")
    settle(dialog)
    assert (dialog.roster.rows[1].level.currentText(), cut_off(dialog)) == ("Level 5: SuperSet", [])
    dialog.close()
    again = open_pack(launch(), "countdown")
    save(again, folder / "b.pdf")
    assert outcome(again) == "Saved b.pdf and b-key.pdf."
    first, second = (PdfReader(folder / f"{each}-key.pdf").pages[0].extract_text() for each in "ab")
    assert (first, first.split().count("hard"), "Ann" in first) == (second, 4, True)


def test_a_file_with_levels_makes_the_groups(dialog, folder):
    (folder / "7b.csv").write_text("Name,Level\nAnn,3\nBo,1\nCy,3\n", encoding="utf-8")
    names = names_dialog(dialog, 0)
    names.text.setPlainText("Name\tLevel\nAnn\t9")
    assert names.status.text() == "'Ann': A level is from 1 to 5, not '9'."
    assert not names.done_button.isEnabled()
    click(names.open_button)
    name_file(names, folder / "7b.csv")
    click(names.done_button)
    assert dialog.pages.pack.roster.groups == (Group(1, 1, ("Bo",)), Group(2, 3, ("Ann", "Cy")))
    click(dialog.roster.rows[1].remove_button)
    assert dialog.pages.pack.roster.groups == (Group(3, None, ("Bo", "Ann", "Cy")),)
    assert dialog.form.mode.isVisible()


def test_it_opens_on_a_list_and_tells_of_its_faulty_rows(window):
    playlist = Playlist.of("club.csv", [Puzzle((3, 4, 5), 17), "Row 2: no target."])
    dialog = PackDialog(window, window._settings, "countdown", playlist)
    dialog.open()
    settle(dialog)
    said = "1 round. 1 row cannot be used. Row 2: no target. 30 pages to print."
    assert (dialog.status.text(), dialog.preview.caption.text()) == (
        said,
        "Sheet 1 of 1, and its key",
    )
    dialog.close()
