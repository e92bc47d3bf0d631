import pytest
from pypdf import PdfReader
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QFileDialog, QLabel, QMessageBox, QPushButton

from puzzlelab.common.work import result_of
from puzzlelab.gui.packs.dialog import PackDialog
from support.fit import cut_off
from support.hands import choose, click, enter, press, settle, until
from support.systems import not_on_windows


@pytest.fixture(autouse=True)
def no_real_printer(monkeypatch, tmp_path):
    monkeypatch.setenv("CUPS_SERVER", str(tmp_path / "no-printer"))


def open_pack(window, game):
    view = window.open(f"{game}/play")
    if game == "set":
        click(next(b for b in view.findChildren(QPushButton) if b.text() == "Class pack…"))
    else:
        choose(view.setup.for_class, "Class pack…")
    dialog = window.findChild(PackDialog)
    settle(dialog)
    return dialog


@pytest.fixture
def dialog(window):
    dialog = open_pack(window, "set")
    enter(dialog.form.pupils, "2")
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
    until(lambda: not dialog.press.busy)
    return dialog.status.text()


def test_save_writes_two_files_and_asks_before_it_replaces_a_key(dialog, folder):
    sheets, key = folder / "7b.pdf", folder / "7b-key.pdf"
    key.write_text("mine")
    save(dialog, sheets)
    answer(dialog, "Cancel")
    assert (dialog.press.busy, sheets.exists()) == (False, False)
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
    enter(dialog.form.pupils, "200")
    dialog.form.sharing.choose(sharing)
    save(dialog, folder / "a.pdf")
    until(lambda: dialog.status.text().startswith(doing))
    assert (dialog.progress.isVisible(), dialog.close_button.text()) == (True, "Cancel")
    press(dialog, "Escape")
    settle(dialog)
    assert (outcome(dialog), dialog.isVisible()) == ("Cancelled. Nothing was saved.", True)
    assert list(folder.iterdir()) == []


@not_on_windows("its print dialog is the system's own, which a test cannot work")
def test_the_key_is_printed_apart(dialog, folder):
    printer = QPrinter()
    printer.setOutputFileName(str(folder / "paper.pdf"))
    dialog.press.print(dialog.pages, "sheets", printer)
    assert outcome(dialog) == "Sent 2 pages to the printer."
    assert len(PdfReader(folder / "paper.pdf").pages) == 2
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
    enter(dialog.form.pupils, "900")
    assert dialog.status.text() == "Pupils must be from 1 to 200, not 900."
    assert not dialog.save_button.isEnabled()
    assert [each.text() for each in dialog.findChildren(QLabel)].count(dialog.status.text()) == 1
    enter(dialog.form.pupils, "90")
    assert dialog.status.text() == "90 pages, one for each pupil, and a separate key."
    dialog.game.choose("countdown")
    assert dialog.pages.pack.pupils == 90


def test_a_printed_seed_gives_that_puzzle_in_play(window, dialog):
    dialog.form.sets.setValue(4)
    printed = result_of(dialog.pages.pack.draw())[1].exercises[0]
    dialog.close()
    play = window.view
    play.setup.mode.choose("puzzle")
    play.setup.sets.setValue(4)
    enter(play.setup.seed, str(printed.seed))
    settle(play)
    assert (printed.seed, play.sitting.table.layout) == (103, printed.layout)


def test_it_starts_from_the_level_in_play_where_its_seeds_give_the_same_rounds(window):
    play = window.open("countdown/play")
    play.setup.level.setCurrentIndex(play.setup.level.findData("level-3"))
    window.menus.actions["Class pack…"].trigger()
    dialog = window.findChild(PackDialog)
    dialog.form.seed.setText("100")
    printed = result_of(dialog.pages.pack.draw(1))[0].exercises[1]
    assert dialog.form.level.currentText() == "Level 3: Medium"
    dialog.close()
    enter(play.setup.seed, str(printed.seed))
    settle(play)
    assert (printed.seed, play.as_text()) == (101, str(printed.puzzle))


def test_choices_come_back_and_fit_the_least_window(launch):
    dialog = open_pack(launch(size=(900, 520)), "countdown")
    form = dialog.form
    enter(form.pupils, "3")
    enter(form.per_page, "2")
    form.level.setCurrentIndex(form.level.findText("Drill: Through a fraction"))
    assert form.tiles.currentText() == "24 game"
    form.level.setCurrentIndex(form.level.findText("Level 1: Very easy"))
    form.paper.choose("letter")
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
